"""The cells of one sheet of an .xlsx."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.addresses import ADDRESS, address, extent, position
from deskproof.checkers.formats.calc.formulas import moved, spread
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, Allowance, damaged
from deskproof.checkers.formats.calc.quantities import number
from deskproof.checkers.formats.calc.shortcut import BARE, MARKER, SPACE, TEXT, Fields, Shortened
from deskproof.checkers.formats.calc.values import Cell, Kind, Sheet, joined
from deskproof.checkers.formats.xml import Element

TRUE = ("1", "true")
_WORDS = rf'<t(?: xml:space="preserve"|)>(?P<words>{TEXT})</t>'
PLAIN_STRING = re.compile(f"<si>{_WORDS}</si>{SPACE}")
# Every cell here has its address, so the start of a row that is not hidden tells nothing, and a run goes on past it.
_NEXT_ROW = r'</row><row r="(?![^>]*hidden=(?!"false"))[ ".0-:=A-Za-z]*+>(?=<c r=")'
# Address, style, type, formula, the shared formula that it follows, value, inline text.
_PLAIN = re.compile(
    rf'<c r="({ADDRESS})"(?: s="([0-9]++)"|)(?: t="([A-Za-z]++)"|)'
    rf'(?:>(?:<f(?: a?ca="[a-z01]++"|)>(?P<formula>{TEXT})</f>|<f t="shared" si="([0-9]++)"/>|)'
    rf"(?:<v>({BARE})</v>|<is>{_WORDS}</is>|)</c>| ?/>){SPACE}(?:{_NEXT_ROW}|)"
)
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class Shared(NamedTuple):
    """What the sheets of a workbook have in common."""

    strings: list[Cell | None]
    kinds: dict[str, Kind]
    codes: dict[str, str]
    epoch: datetime
    allowance: Allowance


def unescaped(text: str) -> str:
    """`_x000D_` stands for a character that XML cannot hold. Two may be the halves of one."""
    if "_x" in text:
        units = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
        text = units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\r\n", "\n")  # Calc shows one line break for the two.


def words(rich: Element) -> str:
    """Without the phonetic runs, which are not part of the value."""
    return "".join(
        (part.text if part.tag.rpartition("}")[2] == "t" else part.findtext("{*}t")) or ""
        for part in rich.iterchildren("{*}t", "{*}r")
    )


class SheetReader:
    def __init__(self, data: bytes, name: str, shared: Shared) -> None:
        self._document, self._shared = Shortened(data, name, _PLAIN), shared
        self._cells: dict[str, Cell] = {}
        self._formats: dict[str, str | None] = {}
        self._leaders: dict[str, tuple[str, str]] = {}
        self._followers: list[tuple[str, str]] = []
        self._arrays: list[tuple[str, str]] = []
        self._last: str | None = None

    def sheet(self, title: str) -> Sheet:
        root = self._document.root
        try:
            rows = self._read_rows(root)
            self._share_formulas()
            columns = [
                (int(one.get("min", "")), min(int(one.get("max", "")), LAST_COLUMN))
                for one in root.iterfind("{*}cols/{*}col")
                if one.get("hidden") in TRUE
            ]
            areas = (one.get("ref", "") for one in root.iterfind("{*}mergeCells/{*}mergeCell"))
            merges = tuple(sorted(area for area in areas if max(map(len, extent(area))) > 1))
        except ValueError as error:
            raise damaged(f"in {title[:80]!r} near {self._last or 'its start'}, {str(error)[:120]}") from None
        return Sheet(self._cells, False, joined(rows), joined(columns), merges, formats=self._formats)

    def _read_rows(self, root: Element) -> list[tuple[int, int]]:
        space = root.tag[: root.tag.rfind("}") + 1]
        hidden, place, run, cell = [], 0, space + MARKER, f"{space}c"
        for row in root.iterfind(f"{space}sheetData/{space}row"):
            place = int(row.get("r") or self._reached(place) + 1)
            if row.get("hidden") in TRUE:
                hidden.append((place, place))
            self._last, before = None, len(self._cells)
            for child in row:
                if child.tag == run:
                    self._take(self._document.run(child))
                elif child.tag == cell:
                    self._take((self._fields(child, place, space),))
            self._shared.allowance.cells(len(self._cells) - before)
        return hidden

    def _reached(self, row: int) -> int:
        """A run may have gone on from that row into later ones."""
        return max(row, position(self._last)[0]) if self._last else row

    def _fields(self, cell: Element, row: int, space: str) -> Fields:
        """A cell with no address comes after the one before it."""
        at = cell.get("r") or address(self._reached(row), position(self._last)[1] + 1 if self._last else 1)
        at = address(*position(at))
        formula = follows = value = inline = None
        for child in cell:
            if child.tag == f"{space}v":
                value = child.text or ""
            elif child.tag == f"{space}is":
                inline = words(child)
            elif child.tag == f"{space}f":
                formula, kind, area = child.text, child.get("t"), child.get("ref", at)
                if kind == "shared" and formula:
                    self._leaders[child.get("si", "")] = at, formula
                elif kind == "shared":
                    follows = child.get("si", "")
                elif kind == "array" and formula:
                    self._arrays.append((area, f"={formula}"))
                elif kind == "dataTable":
                    self._arrays.append((area, f"=TABLE({child.get('r1', '')},{child.get('r2', '')})"))
        return at, cell.get("s"), cell.get("t") or None, formula, follows, value, inline

    def _take(self, run: Iterable[Fields]) -> None:
        cells, formats, (strings, kinds, codes, epoch, _), at = self._cells, self._formats, self._shared, self._last
        try:
            for at, style, kind, formula, follows, value, inline in run:
                formula = f"={formula}" if formula else None
                if follows is not None:
                    self._followers.append((at, follows))
                    formula = "="  # Until every leader has been seen.
                if value and (kind == "n" or kind is None):
                    try:
                        if (shown_as := kinds.get(style or "0")) is None:
                            cells[at] = Cell("number", number(value), formula)
                        else:
                            cells[at] = quantities.formatted(number(value), shown_as, epoch, formula)
                    except quantities.NotFinite:
                        cells[at] = quantities.not_a_number(formula)
                elif value and kind == "s":
                    if not 0 <= (index := int(value)) < len(strings):
                        raise ValueError(f"there is no shared string {index}")
                    cell = strings[index]
                    if formula:
                        cells[at] = Cell("text", cell.value if cell else "", formula)
                    elif cell is not None:
                        cells[at] = cell
                elif (cell := _other(kind, formula, value, inline)) is not None:
                    cells[at] = cell
                if (code := codes.get(style or "0")) and at in cells:
                    formats[at] = code
        finally:
            self._last = at

    def _share_formulas(self) -> None:
        allowance = self._shared.allowance
        for at, index in self._followers:
            if index not in self._leaders:
                raise ValueError(f"{at} follows a shared formula that is not there")
            allowance.letters(len(self._leaders[index][1]))
        for at, index in self._followers:
            origin, formula = self._leaders[index]
            (row, column), (top, left) = position(at), position(origin)
            saved = self._cells[at]
            self._cells[at] = Cell(saved.type, saved.value, "=" + moved(formula, row - top, column - left))
        for area, formula in self._arrays:
            spread(self._cells, area, formula, allowance)


def _other(kind: str | None, formula: str | None, value: str | None, inline: str | None) -> Cell | None:
    text = inline if inline is not None and (kind == "inlineStr" or not value) else None
    if text is None and kind in ("str", "inlineStr"):
        text = value
    if text is not None:
        return Cell("text", unescaped(text), formula) if text or formula else None
    if not value:
        return Cell("unknown", None, formula) if formula else None
    if kind == "e":
        return Cell("error", value, formula)
    if kind == "b":
        return Cell("bool", value.lower() not in ("0", "false"), formula)
    if kind == "d":
        return _from_iso(value, formula)
    raise ValueError(f"{kind!r} is not a type of cell")


def _from_iso(value: str, formula: str | None) -> Cell:
    if clock := re.fullmatch(r"T?(\d+):(\d\d)(?::([\d.]+))?Z?", value):
        return quantities.from_period(f"PT{clock[1]}H{clock[2]}M{clock[3] or 0}S", formula)
    return quantities.from_period(value, formula) if "P" in value else quantities.from_iso(value, formula)
