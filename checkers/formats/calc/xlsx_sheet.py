"""The cells of one sheet of an .xlsx."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from deskproof.checkers.formats import xml
from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.addresses import address, extent, letters, position
from deskproof.checkers.formats.calc.formulas import moved, spread
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, LAST_ROW, Allowance, damaged
from deskproof.checkers.formats.calc.quantities import number
from deskproof.checkers.formats.calc.values import Cell, Kind, Sheet, joined
from deskproof.checkers.formats.xml import Element, PlainElement

TRUE = ("1", "true")
_COLUMNS = frozenset(map(letters, range(1, 79)))
"""Up to BZ. An address in these, and in its own row, needs no closer look."""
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


def words(rich: Element | PlainElement) -> str:
    """Without the phonetic runs, which are not part of the value."""
    text = ""
    for part in rich:
        if (tag := part.tag.rpartition("}")[2]) in ("t", "r"):
            text += (part.text if tag == "t" else part.findtext("{*}t")) or ""
    return text


class SheetReader:
    def __init__(self, data: bytes, name: str, shared: Shared) -> None:
        self._source, self._shared = (data, name), shared
        self._space = "".join(xml.root_tag(data, name).rpartition("}")[:2])
        self._cell_tag, self._value_tag = f"{self._space}c", f"{self._space}v"
        self._cells: dict[str, Cell] = {}
        self._formats: dict[str, str | None] = {}
        self._leaders: dict[str, tuple[str, str]] = {}
        self._followers: list[tuple[str, str]] = []
        self._arrays: list[tuple[str, str]] = []
        self._hidden_rows: list[tuple[int, int]] = []
        self._hidden_columns: list[tuple[int, int]] = []
        self._merges: list[str] = []
        self._row = self._counted = 0
        self._at = ""
        """The cell that is being read."""

    def sheet(self, title: str) -> Sheet:
        try:
            self._read(xml.branches(*self._source, f"{self._space}sheetData"))
            self._share_formulas()
        except ValueError as error:
            raise damaged(f"in {title[:80]!r} near {self._at or 'its start'}, {str(error)[:120]}") from None
        layout = joined(self._hidden_rows), joined(self._hidden_columns), tuple(sorted(self._merges))
        return Sheet(self._cells, False, *layout, formats=self._formats)

    def _read(self, elements: Iterable[PlainElement]) -> None:
        cells, cell_tag, value_tag = self._cells, self._cell_tag, self._value_tag
        strings, kinds, codes, epoch, _ = self._shared
        row = str(self._row) if 0 < self._row <= LAST_ROW else ""
        for element in elements:
            if element.tag != cell_tag:
                self._read_other(element)
                continue
            attributes = element.attrib
            at = attributes.get("r", "")
            if (column := at.removesuffix(row)) == at or column not in _COLUMNS:
                at = self._address(at)
            self._at = at
            formula = value = inline = None
            for part in element[:]:  # A slice is quicker to walk.
                if part.tag == value_tag:
                    value = part.text or ""
                elif (name := part.tag.removeprefix(self._space)) == "f":
                    formula = self._read_formula(part.text or "", part.attrib)
                elif name == "is":
                    inline = words(part)
            style, kind = attributes.get("s") or "0", attributes.get("t") or "n"
            cell: Cell | None
            if value and kind == "n":
                try:
                    if style in kinds:
                        cell = quantities.formatted(number(value), kinds[style], epoch, formula)
                    else:
                        cell = Cell("number", number(value), formula)
                except quantities.NotFinite:
                    cell = quantities.not_a_number(formula)
            elif value and kind == "s":
                cell = _shared_string(strings, int(value), formula)
            else:
                cell = _other(kind, formula, value, inline)
            if cell is not None:
                cells[at] = cell
            if style in codes and at in cells:
                self._formats[at] = codes[style]

    def _read_other(self, element: PlainElement) -> None:
        name = element.tag.removeprefix(self._space)
        if name == "row":
            self._row, self._at = int(element.get("r") or self._reached() + 1), ""
            if element.get("hidden") in TRUE:
                self._hidden_rows.append((self._row, self._row))
        elif name == "col" and element.get("hidden") in TRUE:
            first, last = int(element.get("min", "")), int(element.get("max", ""))
            self._hidden_columns.append((first, min(last, LAST_COLUMN)))
        elif name == "mergeCell" and max(map(len, extent(area := element.get("ref", "")))) > 1:
            self._merges.append(area)
        self._read(element[:])
        if name == "row":
            self._shared.allowance.cells(len(self._cells) - self._counted)
            self._counted = len(self._cells)

    def _reached(self) -> int:
        """A cell's own address may name a later row than the one that holds it."""
        return max(self._row, position(self._at)[0]) if self._at else self._row

    def _address(self, spelt: str) -> str:
        """A cell with no address comes after the one before it."""
        if spelt:
            return address(*position(spelt))
        return address(self._reached(), position(self._at)[1] + 1 if self._at else 1)

    def _read_formula(self, text: str, attributes: Mapping[str, str]) -> str | None:
        kind, area, index = attributes.get("t"), attributes.get("ref", self._at), attributes.get("si", "")
        if kind == "shared" and text:
            self._leaders[index] = self._at, text
        elif kind == "shared":
            self._followers.append((self._at, index))
            return "="  # Until every leader has been seen.
        elif kind == "array" and text:
            self._arrays.append((area, f"={text}"))
        elif kind == "dataTable":
            self._arrays.append((area, f"=TABLE({attributes.get('r1', '')},{attributes.get('r2', '')})"))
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
