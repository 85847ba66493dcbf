"""Which cells a formula reads."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deskproof.checkers.formats.calc.addresses import address, column_number, extent, position
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, LAST_ROW
from deskproof.checkers.formats.calc.values import Place, Workbook

_NAME = r"(?:'[^']*')+|[^\W\d][\w.]*"
_CELL = r"\$?[A-Z]{1,3}\$?[1-9][0-9]{0,7}"
_TOKEN = re.compile(
    rf'"[^"]*"|(?:(?P<sheet>{_NAME})!)?(?:(?P<area>{_CELL}(?::{_CELL})?)'
    r"|(?P<columns>\$?[A-Z]{1,3}:\$?[A-Z]{1,3})|(?P<rows>\$?[0-9]{1,8}:\$?[0-9]{1,8}))(?![\w.(])"
    rf"|[\d.]+(?:[Ee][-+]?\d+)?|(?P<name>{_NAME})(?P<call>\()?"
)
REFERENCE = re.compile(
    rf"(?:(?:{_NAME})!)?(?:{_CELL}(?::(?:(?:{_NAME})!)?{_CELL})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d+:\$?\d+)"
)


class Area(NamedTuple):
    sheet: str | None
    """None is any."""
    rows: range = range(1, LAST_ROW + 1)
    columns: range = range(1, LAST_COLUMN + 1)


def may_read(formula: str, sheet: str, at: str) -> bool:
    """Of a formula on that sheet."""
    row, column = position(at)
    return any(
        one.sheet in (None, sheet) and row in one.rows and column in one.columns for one in areas(formula, sheet)
    )


def dependents(book: Workbook, places: Iterable[Place]) -> dict[Place, None]:
    """The formulas that are among these cells, or may read one, however indirectly."""
    changed = {(sheet, *position(at)) for sheet, at in places}

    def is_changed(area: Area) -> bool:
        if area.sheet is None:
            return True
        if len(area.rows) * len(area.columns) < len(changed):
            return any((area.sheet, row, column) in changed for row in area.rows for column in area.columns)
        return any(name == area.sheet and row in area.rows and column in area.columns for name, row, column in changed)

    sheets = book.sheets.items() if changed else ()
    waiting = {
        (name, at): list(areas(cell.formula, name))
        for name, sheet in sheets
        for at, cell in sheet.cells.items()
        if cell.formula
    }
    found: dict[Place, None] = {}
    while True:
        known = len(found)
        for (name, at), read in list(waiting.items()):
            if (place := (name, *position(at))) in changed or any(map(is_changed, read)):
                changed.add(place)
                found[name, at] = None
                del waiting[name, at]
        if len(found) == known:
            return found


def precedents(book: Workbook, places: Iterable[Place]) -> dict[Place, None]:
    """The formulas that are among these cells, or that one of those may read, however indirectly."""
    found: dict[Place, None] = {}
    waiting, seen = list(places)[::-1], set[Area]()
    while waiting:
        name, at = place = waiting.pop()
        if place not in found and (cell := book.sheets[name].cells.get(at)) and cell.formula:
            found[place] = None
            fresh = [area for area in areas(cell.formula, name) if area not in seen]
            seen.update(fresh)
            waiting += (one for area in fresh for one in _within(book, area))
    return found


def _within(book: Workbook, area: Area) -> Iterator[Place]:
    for name, sheet in book.sheets.items():
        if area.sheet == name and len(area.rows) * len(area.columns) < len(sheet.cells):
            yield from ((name, address(row, column)) for row in area.rows for column in area.columns)
        elif area.sheet in (None, name):
            spots = ((at, *position(at)) for at, cell in sheet.cells.items() if cell.formula)
            yield from ((name, at) for at, row, column in spots if row in area.rows and column in area.columns)


def areas(formula: str, sheet: str) -> Iterator[Area]:
    """What a formula on that sheet may read. A named range, a label, INDIRECT and OFFSET may lead anywhere."""
    for token in _TOKEN.finditer(formula):
        named = token["sheet"] or ""
        there = named[1:-1].replace("''", "'") if named.startswith("'") else named or sheet
        if name := token["name"]:
            if name in ("INDIRECT", "OFFSET") if token["call"] else name not in ("TRUE", "FALSE"):
                yield Area(None)
        elif token["area"]:
            yield Area(there, *extent(token["area"]))
        elif lines := token["columns"] or token["rows"]:
            ends = [int(end) if end.isdigit() else column_number(end) for end in lines.replace("$", "").split(":")]
            span = range(min(ends), max(ends) + 1)
            yield Area(there, rows=span) if token["rows"] else Area(there, columns=span)
