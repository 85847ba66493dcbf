"""Compares a workbook's cells with what a task expects of them."""

from collections.abc import Callable, Collection
from math import isclose

from deskproof.checkers.calc_changes import entry, outcome, place_named
from deskproof.checkers.checks import Finding, by_key
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.formats.calc import Cell, Workbook
from deskproof.checkers.text import folded
from deskproof.checkers.words import shown

Book = DocumentLog[Workbook]


def matches(found: Cell | None, expected: Cell | None) -> bool | None:
    """Text in any letter case and spacing, and numbers but for the noise of binary fractions. Empty is not 0."""
    if found is None or expected is None:
        return found is expected
    if found.type == "unknown":
        return None
    if found.type != expected.type:
        return False
    if isinstance(found.value, str) or isinstance(expected.value, str):
        return folded(str(found.value)) == folded(str(expected.value))
    return isclose(found.value or 0, expected.value or 0, rel_tol=1e-13, abs_tol=1e-9)


def value_of(cell: Cell | None) -> object:
    return cell and cell.value


def compared(sheet: str, at: str, found: Cell | None, expected: Cell | None) -> Finding:
    place, data = place_named(sheet, at), (value_of(expected), value_of(found))
    if holds := matches(found, expected):
        return Finding(True, f"{place} is {outcome(found)}", *data)
    advice = ". Open the workbook in Calc and save it" if holds is None else ""
    return Finding(holds, f"{place}: expected {entry(expected)}, found {outcome(found)}{advice}", *data)


def each(log: Book, sheet: str, places: Collection[str], judge: Callable[[str, Cell | None], Finding]) -> Finding:
    """Its data are by address. On a sheet that is gone, every cell is judged as empty, and none holds."""
    if not places:
        raise ValueError("a finding about no cells could not fail")
    there = log.end.sheets.get(sheet)
    found = by_key({at: judge(at, there.cells.get(at) if there else None) for at in places})
    return found if there else Finding(False, f"the sheet {shown(sheet)} is gone", found.expected, found.found)
