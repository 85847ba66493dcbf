"""The cells of one sheet of an .xlsx."""

import re
from datetime import datetime
from typing import Any, NamedTuple

from deskproof.checkers.formats import xml
from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.addresses import ADDRESS, address, extent, position
from deskproof.checkers.formats.calc.formulas import moved, spread
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, Allowance, damaged
from deskproof.checkers.formats.calc.quantities import number
from deskproof.checkers.formats.calc.values import Cell, Kind, Sheet, joined
from deskproof.checkers.formats.xml import Element

TRUE = ("1", "true")
_USUAL_ADDRESS = re.compile(ADDRESS)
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
    text = ""
    for part in rich:
        if (tag := part.tag.rpartition("}")[2]) in ("t", "r"):
            text += (part.text if tag == "t" else part.findtext("{*}t")) or ""
    return text


class SheetReader:
    def __init__(self, data: bytes, name: str, shared: Shared) -> None:
        space = "".join(xml.root_tag(data, name).rpartition("}")[:2])
        self._elements = xml.elements(data, name, [space + tag for tag in ("row", "col", "mergeCell")])
        self._tags, self._shared = [space + tag for tag in ("c", "v", "is", "f")], shared
        self._cells: dict[str, Cell] = {}
        self._formats: dict[str, str | None] = {}
        self._leaders: dict[str, tuple[str, str]] = {}
        self._followers: list[tuple[str, str]] = []
        self._arrays: list[tuple[str, str]] = []
        self._last: str | None = None

    def sheet(self, title: str) -> Sheet:
        rows, columns, merges, place = [], [], [], 0
        try:
            for element in self._elements:
                if element.tag.endswith("row"):
                    place = int(element.get("r") or self._reached(place) + 1)
                    if element.get("hidden") in TRUE:
                        rows.append((place, place))
                    self._read_row(element, place)
                elif element.tag.endswith("col"):
                    if element.get("hidden") in TRUE:
                        columns.append((int(element.get("min", "")), min(int(element.get("max", "")), LAST_COLUMN)))
                elif max(map(len, extent(area := element.get("ref", "")))) > 1:
                    merges.append(area)
                element.clear()
            self._share_formulas()
        except ValueError as error:
            raise damaged(f"in {title[:80]!r} near {self._last or 'its start'}, {str(error)[:120]}") from None
        return Sheet(self._cells, False, joined(rows), joined(columns), tuple(sorted(merges)), formats=self._formats)

    def _reached(self, row: int) -> int:
        """A cell's own address may name a later row than the one that holds it."""
        return max(row, position(self._last)[0]) if self._last else row

    def _read_row(self, row: Any, place: int) -> None:
        """`row` is an element. The stubs of lxml know no slice of one, and take its attributes for bytes."""
        cells, (strings, kinds, codes, epoch, allowance) = self._cells, self._shared
        of_cell, of_value, of_inline, of_formula = self._tags
        self._last, before = None, len(cells)
        for element in row:
            if element.tag != of_cell:
                continue
            at, style, kind = "", "0", "n"
            for name, spelt in element.items():  # One call into lxml is faster than three of `get`.
                if name == "r":
                    at = spelt
                elif name == "s":
                    style = spelt or style
                elif name == "t":
                    kind = spelt or kind
            self._last = at = at if _USUAL_ADDRESS.fullmatch(at) else self._address(at, place)
            formula = value = inline = None
            for child in element[:]:  # A slice is made faster than an iterator.
                if (tag := child.tag) == of_value:
                    value = child.text or ""
                elif tag == of_inline:
                    inline = words(child)
                elif tag == of_formula:
                    formula = self._formula(child, at)
            if value and kind == "n":
                try:
                    cells[at] = quantities.formatted(number(value), kinds.get(style, "number"), epoch, formula)
                except quantities.NotFinite:
                    cells[at] = quantities.not_a_number(formula)
            elif value and kind == "s":
                if cell := _shared_string(strings, int(value), formula):
                    cells[at] = cell
            elif cell := _other(kind, formula, value, inline):
                cells[at] = cell
            if (code := codes.get(style)) and at in cells:
                self._formats[at] = code
        allowance.cells(len(cells) - before)

    def _address(self, spelt: str, row: int) -> str:
        """A cell with no address comes after the one before it."""
        if spelt:
            return address(*position(spelt))
        return address(self._reached(row), position(self._last)[1] + 1 if self._last else 1)

    def _formula(self, element: Element, at: str) -> str | None:
        text, kind = element.text, element.get("t")
        if kind == "shared" and text:
            self._leaders[element.get("si", "")] = at, text
        elif kind == "shared":
            self._followers.append((at, element.get("si", "")))
            return "="  # Until every leader has been seen.
        elif kind == "array" and text:
            self._arrays.append((element.get("ref", at), f"={text}"))
        elif kind == "dataTable":
            self._arrays.append((element.get("ref", at), f"=TABLE({element.get('r1', '')},{element.get('r2', '')})"))
        return f"={text}" if text else None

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


def _shared_string(strings: list[Cell | None], index: int, formula: str | None) -> Cell | None:
    if not 0 <= index < len(strings):
        raise ValueError(f"there is no shared string {index}")
    cell = strings[index]
    return Cell("text", cell.value if cell else "", formula) if formula else cell


def _other(kind: str, formula: str | None, value: str | None, inline: str | None) -> Cell | None:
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
