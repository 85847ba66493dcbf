"""The cells of one sheet of an .xlsx."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.addresses import ADDRESS, address, extent, position
from deskproof.checkers.formats.calc.formulas import moved, spread
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, Allowance, damaged
from deskproof.checkers.formats.calc.shortcut import MARKER, SPACE, TEXT, Fields, Shortened
from deskproof.checkers.formats.calc.values import Cell, Kind, Sheet, joined
from deskproof.checkers.formats.xml import Element

TRUE = ("1", "true")
_WORDS = rf'<t(?: xml:space="preserve")?>({TEXT})</t>'
PLAIN_STRING = re.compile(f"<si>{_WORDS}</si>{SPACE}")
# Address, style, type, formula, the shared formula that it follows, value, inline text.
_PLAIN = re.compile(
    rf'<c r="({ADDRESS})"(?: s="(?(2)(?!))([0-9]+)"| t="(?(3)(?!))([A-Za-z]+)")*'
    rf'(?:>(?:<f(?: a?ca="[a-z01]+")?>({TEXT})</f>|<f t="shared" si="([0-9]+)"/>)?'
    rf"(?:<v>({TEXT})</v>|<is>{_WORDS}</is>)?</c>| ?/>){SPACE}"
)
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class Shared(NamedTuple):
    """What the sheets of a workbook have in common."""

    strings: list[Cell | None]
    kinds: dict[str, Kind]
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
        return Sheet(self._cells, hidden_rows=joined(rows), hidden_columns=joined(columns), merges=merges)

    def _read_rows(self, root: Element) -> list[tuple[int, int]]:
        space = root.tag[: root.tag.rfind("}") + 1]
        hidden, number, run, cell = [], 0, space + MARKER, f"{space}c"
        for row in root.iterfind(f"{space}sheetData/{space}row"):
            number = int(row.get("r") or number + 1)
            if row.get("hidden") in TRUE:
                hidden.append((number, number))
            self._last, before = None, len(self._cells)
            for child in row:
                if child.tag == run:
                    self._take(self._document.run(child))
                elif child.tag == cell:
                    self._take((self._fields(child, number, space),))
            self._shared.allowance.cells(len(self._cells) - before)
        return hidden

    def _fields(self, cell: Element, row: int, space: str) -> Fields:
        """A cell with no address comes after the one before it."""
        at = cell.get("r") or address(row, position(self._last)[1] + 1 if self._last else 1)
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
        return at, cell.get("s"), cell.get("t"), formula, follows, value, inline

    def _take(self, run: Iterable[Fields]) -> None:
        cells, kinds, number = self._cells, self._shared.kinds, quantities.number
        at = self._last
        try:
            for at, style, kind, formula, follows, value, inline in run:
                # `_cell` would give the same. Most cells are such, and the call is much of their cost.
                if value and not formula and (kind is None or kind == "n") and (style or "0") not in kinds:
                    cells[at] = Cell("number", number(value))
                elif cell := self._cell(style, kind, f"={formula}" if formula else None, value, inline):
                    cells[at] = cell
                if follows is not None:
                    self._followers.append((at, follows))
                    if value == "" and kind == "str":
                        cells[at] = Cell("text", "")
        finally:
            self._last = at

    def _cell(
        self, style: str | None, kind: str | None, formula: str | None, value: str | None, inline: str | None
    ) -> Cell | None:
        if kind == "s" and value:
            strings = self._shared.strings
            if not 0 <= (index := int(value)) < len(strings):
                raise ValueError(f"there is no shared string {index}")
            cell = strings[index]
            return Cell("text", cell.value if cell else "", formula) if formula else cell
        text = inline if inline is not None and (kind == "inlineStr" or not value) else None
        if text is None and kind in ("str", "inlineStr"):
            text = value
        if text is not None:
            return Cell("text", unescaped(text), formula) if text or formula else None
        if not value or not (value := value.strip()):
            return Cell("unknown", None, formula) if formula else None
        if kind == "e":
            return Cell("error", value, formula)
        if kind == "b":
            return Cell("bool", value.lower() not in ("0", "false"), formula)
        if kind == "d":
            return _from_iso(value, formula)
        number = quantities.number(value)
        match self._shared.kinds.get(style or "0"):
            case "date":
                return quantities.from_serial(number, self._shared.epoch, formula)
            case "duration":
                return quantities.duration(number * quantities.DAY, formula)
            case "bool" if number in (0, 1):
                return Cell("bool", bool(number), formula)
        return Cell("number", number, formula)

    def _share_formulas(self) -> None:
        allowance = self._shared.allowance
        for at, index in self._followers:
            if index not in self._leaders:
                raise ValueError(f"{at} follows a shared formula that is not there")
            allowance.letters(len(self._leaders[index][1]))
        for at, index in self._followers:
            origin, formula = self._leaders[index]
            (row, column), (top, left) = position(at), position(origin)
            saved = self._cells.get(at) or Cell("unknown", None)
            self._cells[at] = Cell(saved.type, saved.value, "=" + moved(formula, row - top, column - left))
        for area, formula in self._arrays:
            spread(self._cells, area, formula, allowance)


def _from_iso(value: str, formula: str | None) -> Cell:
    if clock := re.fullmatch(r"T?(\d+):(\d\d)(?::([\d.]+))?Z?", value):
        return quantities.from_period(f"PT{clock[1]}H{clock[2]}M{clock[3] or 0}S", formula)
    return quantities.from_period(value, formula) if "P" in value else quantities.from_iso(value, formula)
