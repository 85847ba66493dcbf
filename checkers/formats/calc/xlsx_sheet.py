"""The cells of one sheet of an .xlsx."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from deskproof.checkers.formats import xml
from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.addresses import ADDRESS, address, extent, position
from deskproof.checkers.formats.calc.formulas import moved, spread
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, Allowance, damaged
from deskproof.checkers.formats.calc.quantities import number
from deskproof.checkers.formats.calc.values import Cell, Kind, Sheet, joined
from deskproof.checkers.formats.xml import Element

TRUE = ("1", "true")
_is_usual_address = re.compile(ADDRESS).fullmatch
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
    """The parser's target. Making an element of each cell, and asking that for its parts, is a third slower."""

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
        # Of the cell that is being read.
        self._at = ""
        self._attributes: Mapping[str, str] = {}
        self._of_formula: Mapping[str, str] = {}
        self._formula: str | None = None
        self._value: str | None = None
        self._inline: str | None = None
        self._phonetic = False
        self._text: list[str] = []
        self.data = self._text.append

    def sheet(self, title: str) -> Sheet:
        try:
            xml.feed(*self._source, self)
            self._share_formulas()
        except ValueError as error:
            raise damaged(f"in {title[:80]!r} near {self._at or 'its start'}, {str(error)[:120]}") from None
        layout = joined(self._hidden_rows), joined(self._hidden_columns), tuple(sorted(self._merges))
        return Sheet(self._cells, False, *layout, formats=self._formats)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._text.clear()
        if tag == self._cell_tag:
            at = attributes.get("r", "")
            self._at, self._attributes = at if _is_usual_address(at) else self._address(at), attributes
            self._formula = self._value = self._inline = None
        elif tag != self._value_tag:
            self._start_other(tag.removeprefix(self._space), attributes)

    def end(self, tag: str) -> None:
        if tag == self._value_tag:
            self._value = "".join(self._text)
        elif tag != self._cell_tag:
            self._end_other(tag.removeprefix(self._space))
        else:
            at, value, formula, shared = self._at, self._value, self._formula, self._shared
            style, kind = self._attributes.get("s") or "0", self._attributes.get("t") or "n"
            cell: Cell | None
            if value and kind == "n":
                try:
                    if style in shared.kinds:
                        cell = quantities.formatted(number(value), shared.kinds[style], shared.epoch, formula)
                    else:
                        cell = Cell("number", number(value), formula)
                except quantities.NotFinite:
                    cell = quantities.not_a_number(formula)
            elif value and kind == "s":
                cell = _shared_string(shared.strings, int(value), formula)
            else:
                cell = _other(kind, formula, value, self._inline)
            if cell is not None:
                self._cells[at] = cell
            if style in shared.codes and at in self._cells:
                self._formats[at] = shared.codes[style]

    def close(self) -> None:
        pass

    def _start_other(self, name: str, attributes: Mapping[str, str]) -> None:
        if name == "f":
            self._of_formula = attributes
        elif name == "row":
            self._row, self._at = int(attributes.get("r") or self._reached() + 1), ""
            if attributes.get("hidden") in TRUE:
                self._hidden_rows.append((self._row, self._row))
        elif name == "is":
            self._inline = ""
        elif name == "rPh":
            self._phonetic = True
        elif name == "col" and attributes.get("hidden") in TRUE:
            first, last = int(attributes.get("min", "")), int(attributes.get("max", ""))
            self._hidden_columns.append((first, min(last, LAST_COLUMN)))
        elif name == "mergeCell" and max(map(len, extent(area := attributes.get("ref", "")))) > 1:
            self._merges.append(area)

    def _end_other(self, name: str) -> None:
        if name == "f":
            self._formula = self._read_formula("".join(self._text), self._of_formula)
        elif name == "row":
            self._shared.allowance.cells(len(self._cells) - self._counted)
            self._counted = len(self._cells)
        elif name == "t" and self._inline is not None and not self._phonetic:
            self._inline += "".join(self._text)
        elif name == "rPh":
            self._phonetic = False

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
