"""OpenDocument spreadsheets: .ods, and the flat .fods."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache

from deskproof.checkers.formats import Unreadable, xml
from deskproof.checkers.formats.archive import Archive
from deskproof.checkers.formats.calc import odf_cells, quantities
from deskproof.checkers.formats.calc.addresses import address, area_from, letters, position
from deskproof.checkers.formats.calc.formulas import from_odf, moved, spread
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, LAST_ROW, Allowance, damaged, encrypted, too_much
from deskproof.checkers.formats.calc.odf_cells import DRAW, FORMULA, OFFICE, STYLE, TABLE, cell_of
from deskproof.checkers.formats.calc.odf_styles import CellFormats
from deskproof.checkers.formats.calc.values import Cell, Contents, Sheet, joined
from deskproof.checkers.formats.xml import Element

MANIFEST = "META-INF/manifest.xml"
_ROW, _COLUMN = f"{TABLE}table-row", f"{TABLE}table-column"
_CELLS = (f"{TABLE}table-cell", f"{TABLE}covered-table-cell")
_GROUPS = frozenset(
    f"{TABLE}table-{group}"
    for group in ("row-group", "header-rows", "rows", "column-group", "header-columns", "columns")
)
_ROWS_REPEATED, _VISIBILITY = f"{TABLE}number-rows-repeated", f"{TABLE}visibility"
_COLUMNS_REPEATED, _NOTE = f"{TABLE}number-columns-repeated", f"{OFFICE}annotation"
_STYLE, _DEFAULT_STYLE = f"{TABLE}style-name", f"{TABLE}default-cell-style-name"
_MERGED = (f"{TABLE}number-rows-spanned", f"{TABLE}number-columns-spanned")
_ARRAY = (f"{TABLE}number-matrix-rows-spanned", f"{TABLE}number-matrix-columns-spanned")
_SPANS = frozenset((*_MERGED, *_ARRAY))
_OTHER_FILE = re.compile(r"'.+'#")


def packed_book(archive: Archive, name: str, allowance: Allowance) -> Contents:
    if "encrypted-package" in archive or (MANIFEST in archive and b"encryption-data" in archive.read(MANIFEST)):
        raise encrypted()
    content = archive.read("content.xml")
    styles = [xml.parse(archive.read("styles.xml"), f"{name}: styles.xml")] if "styles.xml" in archive else []
    return book(content, f"{name}: content.xml", allowance, styles)


def book(data: bytes, name: str, allowance: Allowance, styles: Sequence[Element] = ()) -> Contents:
    root = xml.parse(data, name)
    body = root.find(f"{OFFICE}body/{OFFICE}spreadsheet")
    if body is None:
        raise Unreadable("this document is not a spreadsheet", "Give an .ods, .fods, .xlsx or .csv file.")
    return _sheets(root, body, CellFormats([*styles, root]), allowance), dict(_names(body))


def _names(body: Element) -> Iterator[tuple[str, str]]:
    for holder in (body, *body.iterchildren(f"{TABLE}table")):
        scope = "" if holder is body else f"{holder.get(f'{TABLE}name')}!"
        for one in holder.iterfind(f"{TABLE}named-expressions/*"):
            area, base = one.get(f"{TABLE}cell-range-address"), one.get(f"{TABLE}base-cell-address", "")
            formula = from_odf(f"[{area}]" if area else one.get(f"{TABLE}expression", ""))
            with suppress(ValueError):  # Its relative references count from that cell.
                row, column = position(base.rpartition(".")[2])
                formula = moved(formula, 1 - row, 1 - column)
            yield f"{scope}{one.get(f'{TABLE}name')}".lower(), formula[1:]


def _sheets(root: Element, body: Element, formats: CellFormats, allowance: Allowance) -> Iterator[tuple[str, Sheet]]:
    hiding = {
        style.get(f"{STYLE}name")
        for style in root.iterfind(f"{OFFICE}*/{STYLE}style")
        if style.find(f"{STYLE}table-properties[@{TABLE}display='false']") is not None
    }
    epoch = _epoch(body)
    for number, table in enumerate(body.iterchildren(f"{TABLE}table"), 1):
        title = table.get(f"{TABLE}name") or f"Sheet{number}"
        # What formulas have read from other files is kept in tables that are not sheets.
        if not (_OTHER_FILE.match(title) and table.find(f"{TABLE}table-source") is not None):
            reader = _SheetReader(epoch, formats, allowance)
            try:
                yield title, reader.sheet(table, hidden=table.get(_STYLE, "") in hiding)
            except ValueError as error:
                raise damaged(f"in row {reader.row} of {title[:80]!r}, {str(error)[:120]}") from None


def _epoch(body: Element) -> datetime:
    setting = body.find(f"{TABLE}calculation-settings/{TABLE}null-date[@{TABLE}date-value]")
    try:
        return (
            quantities.EPOCH if setting is None else datetime.fromisoformat(setting.get(f"{TABLE}date-value", "")[:10])
        )
    except ValueError:
        raise damaged("its null date is not a date") from None


class _SheetReader:
    def __init__(self, epoch: datetime, codes: CellFormats, allowance: Allowance) -> None:
        self._epoch, self._allowance = epoch, allowance
        self.row = 1
        self._codes, self._formats = codes, dict[str, str | None]()
        self._column_starts, self._column_styles = [1], list[str]()
        self._column_code = cache(self._code_of_column)
        self._cells: dict[str, Cell] = {}
        self._merges: list[str] = []
        self._arrays: list[tuple[str, str]] = []
        self._comments: dict[str, str] = {}
        self._drawings = 0

    def sheet(self, table: Element, *, hidden: bool) -> Sheet:
        rows, columns, column = [], [], 1
        # One search of the table is much faster than a look into each cell.
        decorated = {one.getparent() for one in table.iter(_NOTE, f"{DRAW}*")}
        for line in lines(table):
            if line.tag == _ROW:
                count = count_in(line.get(_ROWS_REPEATED))
                if line.get(_VISIBILITY) not in (None, "visible"):
                    rows.append((self.row, self.row + count - 1))
                self._read_row(line, count, decorated)
            elif line.tag == _COLUMN:
                count = count_in(line.get(_COLUMNS_REPEATED))
                if line.get(_VISIBILITY) not in (None, "visible") and column <= LAST_COLUMN:
                    columns.append((column, min(column + count - 1, LAST_COLUMN)))
                column += count
                self._column_starts.append(column)
                self._column_styles.append(line.get(_DEFAULT_STYLE) or "Default")
            elif line.tag == f"{TABLE}shapes":
                self._drawings += len(line)
        for area, formula in self._arrays:
            spread(self._cells, area, formula, self._allowance)
        merges = tuple(sorted(self._merges))
        layout = joined(rows), joined(columns), merges
        return Sheet(self._cells, hidden, *layout, self._comments, self._drawings, self._formats)

    def _code_of_column(self, column: int) -> str:
        place = bisect_right(self._column_starts, column) - 1
        return self._codes[self._column_styles[place] if place < len(self._column_styles) else "Default"]

    def _read_row(self, row: Element, count: int, decorated: Container[object]) -> None:
        column, digits, singles, row_style = 1, str(self.row), 0, row.get(_DEFAULT_STYLE)
        for child in row:
            if child.tag not in _CELLS:
                continue
            attributes: dict[str, str] = dict(child.items())  # type: ignore[arg-type]
            cell, style = cell_of(child, attributes, self._epoch, self._allowance), attributes.get(_STYLE) or row_style
            if child in decorated or not _SPANS.isdisjoint(attributes):
                self._read_extras(child, column)
            if _COLUMNS_REPEATED in attributes or count > 1 or column > LAST_COLUMN or self.row > LAST_ROW:
                column = self._fill(cell, style, column, count_in(attributes.get(_COLUMNS_REPEATED)), count)
                continue
            if cell is not None:
                self._cells[at := letters(column) + digits] = cell
                singles += 1
                if code := self._codes[style] if style else self._column_code(column):
                    self._formats[at] = code
            column += 1
        self.row += count
        self._allowance.cells(singles)

    def _fill(self, cell: Cell | None, style: str | None, column: int, across: int, down: int) -> int:
        """Gives the next column. However often an empty cell is repeated, it costs nothing."""
        if cell is not None:
            self._allowance.cells(across * down)
            self._allowance.copies((cell,), across * down)
            if column + across - 1 > LAST_COLUMN or self.row + down - 1 > LAST_ROW:
                raise too_much(f"{LAST_ROW:,} rows and {LAST_COLUMN:,} columns")
            names = list(map(letters, columns := range(column, column + across)))
            codes = [self._codes[style] if style else self._column_code(one) for one in columns]
            for row in range(self.row, self.row + down):
                for name, code in zip(names, codes, strict=True):
                    self._cells[at := f"{name}{row}"] = cell
                    if code:
                        self._formats[at] = code
        return column + across

    def _read_extras(self, cell: Element, column: int) -> None:
        if column > LAST_COLUMN:
            return
        if (size := _size(cell, *_MERGED)) and size != (1, 1):
            self._merges.append(area_from(self.row, column, *size))
        if (size := _size(cell, *_ARRAY)) and (formula := cell.get(FORMULA)):
            self._arrays.append((area_from(self.row, column, *size), from_odf(formula)))
        for child in cell:
            if child.tag == _NOTE:
                self._comments[address(self.row, column)] = odf_cells.comment(child, self._allowance)
            elif child.tag.startswith(DRAW):
                self._drawings += 1


def lines(table: Element) -> Iterator[Element]:
    for child in table:
        if child.tag in _GROUPS:
            yield from lines(child)
        else:
            yield child


def _size(cell: Element, down: str, across: str) -> tuple[int, int] | None:
    rows, columns = cell.get(down), cell.get(across)
    return (min(count_in(rows), LAST_ROW), min(count_in(columns), LAST_COLUMN)) if rows or columns else None


def count_in(spelt: str | None) -> int:
    """Calc takes 0 and less as 1."""
    return max(int(spelt), 1) if spelt else 1
