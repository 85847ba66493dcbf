"""What changed in a workbook, and findings about its cells and tables."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import isclose

from deskproof.apps.journal.folder import Folder
from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.documents import Difference, DocumentLog
from deskproof.checkers.formats import calc
from deskproof.checkers.formats.calc import Cell, Sheet, Workbook
from deskproof.checkers.formats.calc.addresses import position
from deskproof.checkers.formats.calc.display import columns_named, result, rows_named
from deskproof.checkers.formats.calc.references import may_read
from deskproof.checkers.formats.calc.tables import Row, table
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, printable, shown

Book = DocumentLog[Workbook]
_CONSTANT = re.compile(r'=[-+( ]*(?:[\d.]+(?:E[-+]?\d+)?%?|"[^"]*")[) ]*')
# Calc turns a plain TRUE into this formula when it opens an .xlsx.
_TRUTHS = {"=TRUE()": Cell("bool", True), "=FALSE()": Cell("bool", False)}


def read(folder: Folder, document: str) -> Workbook:
    data = folder.read(document, calc.MOST_BYTES)
    sheets = calc.read(data, folder.label(document)).sheets
    return Workbook(sheets, misnamed=document.endswith(".xlsx") and not calc.is_xlsx(data))


def differences(start: Workbook, end: Workbook) -> Iterator[Difference]:
    """A formula's result is not compared, since it follows from other cells; nor are fonts, colours and sizes."""
    if end.misnamed and not start.misnamed:
        yield Difference(("format",), "the workbook is still named .xlsx, but was saved in another format")
    for name in start.sheets:
        if name in end.sheets:
            yield from _in_sheet(name, start.sheets[name], end.sheets[name])
        else:
            yield Difference(("sheets", name), f"the sheet {shown(name)} was removed or renamed")
    for name in end.sheets:
        if name not in start.sheets:
            yield Difference(("sheets", name), f"the sheet {shown(name)} was added", added=True)
    before, after = ([name for name in one.sheets if name in two.sheets] for one, two in ((start, end), (end, start)))
    if before != after:
        yield Difference(("order",), f"the order of the sheets changed from {shown(before)} to {shown(after)}")


def _in_sheet(name: str, old: Sheet, new: Sheet) -> Iterator[Difference]:
    for at in sorted({at for at, _ in old.cells.items() ^ new.cells.items()}, key=position):
        before, after = _entered(old.cells.get(at)), _entered(new.cells.get(at))
        if before != after:
            words = f"{_place(name, at)} changed from {_entry(before)} to {_entry(after)}"
            yield Difference(("cells", name, at), words)
    for at in sorted({at for at, _ in old.comments.items() ^ new.comments.items()}):
        notes = f"from {shown(old.comments.get(at))} to {shown(new.comments.get(at))}"
        yield Difference(("comments", name, at), f"the comment on {_place(name, at)} changed {notes}")
    for (aspect, was), now in zip(_layout(old).items(), _layout(new).values(), strict=True):
        if was != now:
            words = f"{printable(name)}: {aspect.replace('_', ' ')} changed from {_value(was)} to {_value(now)}"
            yield Difference(("layout", name, aspect), words)


def _layout(sheet: Sheet) -> dict[str, int | Sequence[str]]:
    return {
        "hidden": sheet.hidden,
        "hidden_rows": rows_named(sheet.hidden_rows),
        "hidden_columns": columns_named(sheet.hidden_columns),
        "merges": sheet.merges,
        "drawings": sheet.drawings,
    }


def _value(aspect: int | Sequence[str]) -> str:
    return shown(aspect) if isinstance(aspect, int) else listed(aspect)


def _entered(cell: Cell | None) -> Cell | None:
    """What was put into it, to the 15 digits that Calc saves."""
    if cell is None:
        return None
    if cell.formula:
        return _TRUTHS.get(cell.formula) or Cell("unknown", None, cell.formula)
    return Cell(cell.type, float(f"{cell.value:.15g}")) if isinstance(cell.value, float) else cell


def _entry(cell: Cell | None) -> str:
    if cell is None:
        return "empty"
    return printable(cell.formula[:160]) if cell.formula else result(cell)


def _outcome(cell: Cell | None) -> str:
    return f"{result(cell)} ({_entry(cell)})" if cell and cell.formula else _entry(cell)


def _place(sheet: str, at: str) -> str:
    return printable(f"{sheet}!{at}")


def _row(row: Row) -> str:
    return " | ".join(result(cell) if cell else "empty" for cell in row)


def _is(found: Cell | None, expected: Cell | None) -> bool | None:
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


def _all(outcomes: Iterable[bool | None]) -> bool | None:
    seen = set(outcomes)
    return False if False in seen else None if None in seen else True


def _gone(sheet: str) -> Finding:
    return Finding(False, f"the sheet {shown(sheet)} is gone")


def _each(
    log: Book, sheet: str, expected: Mapping[str, Cell | None], judge: Callable[[str, Cell | None], Finding]
) -> Finding:
    if not expected:
        raise ValueError("a finding about no cells could not fail")
    if sheet not in log.end.sheets:
        return _gone(sheet)
    found = [judge(at, log.end.sheets[sheet].cells.get(at)) for at in expected]
    holds = _all(one.holds for one in found)
    return Finding(holds, listed((one.detail for one in found if one.holds is holds), "; "))


def _compared(place: str, found: Cell | None, expected: Cell | None) -> Finding:
    if holds := _is(found, expected):
        return Finding(True, f"{place} is {_outcome(found)}")
    advice = ". Open the workbook in Calc and save it" if holds is None else ""
    return Finding(holds, f"{place}: expected {_entry(expected)}, found {_outcome(found)}{advice}")


def cell_is(log: Book, sheet: str, at: str, expected: Cell | None) -> Finding:
    """Typed or computed. None expects it empty. A formula with no saved result is unknown."""
    return cells_are(log, sheet, {at: expected})


@finding
def cells_are(log: Book, sheet: str, expected: Mapping[str, Cell | None]) -> Finding:
    return _each(log, sheet, expected, lambda at, found: _compared(_place(sheet, at), found, expected[at]))


@finding
def formulas_give(log: Book, sheet: str, expected: Mapping[str, Cell], *, following: str | None = None) -> Finding:
    """Any formula with the right result will do. A constant is none, even with `=` before it.

    `following` heads a column of the starting table. Each formula must then read that column's cell in its own row.
    """

    def judge(at: str, found: Cell | None) -> Finding:
        if found and (not found.formula or _CONSTANT.fullmatch(found.formula)):
            wanted = f"a formula that gives {_entry(expected[at])}"
            return Finding(False, f"{_place(sheet, at)}: expected {wanted}, found the constant {_entry(found)}")
        if found and found.formula and following:
            source = table(log.start.sheets[sheet], following).at(position(at)[0], following)
            if not may_read(found.formula, sheet, source):
                wanted = f"a formula that follows the {printable(following)} in {source}"
                return Finding(False, f"{_place(sheet, at)}: expected {wanted}, found {_entry(found)}")
        return _compared(_place(sheet, at), found, expected[at])

    return _each(log, sheet, expected, judge)


def rows_in(book: Workbook, sheet: str, heading: str) -> dict[int, Row]:
    """By row number, of the table that has this heading. There are none if the sheet or the heading is gone."""
    try:
        found = table(book.sheets[sheet], heading)
    except LookupError:
        return {}
    return {number: found.row(number) for number in found.rows}


@finding
def rows_reordered(log: Book, sheet: str, heading: str, order: Sequence[int]) -> Finding:
    """The table's rows are whole and unedited. `order` gives each by the number that it had at the start."""
    before, after = rows_in(log.start, sheet, heading), rows_in(log.end, sheet, heading)
    for place, source in zip(before, order, strict=True):
        if (found := after.get(place)) != before[source]:
            torn = ", which is no row that the table had" if found and found not in before.values() else ""
            words = f"expected {_row(before[source])}, found {_row(found) if found else 'none'}{torn}"
            return Finding(False, f"row {place} of {printable(sheet)}: {words}")
    if len(after) != len(before):
        return Finding(False, f"{printable(sheet)}: expected {len(before)} rows, found {len(after)}")
    return Finding(True, f"the {len(after)} rows of {printable(sheet)} are whole and in order")


@finding
def has_row(log: Book, sheet: str, key: tuple[str, Cell], expected: Mapping[str, Cell | None]) -> Finding:
    """Just one row, wherever it stands, has `key`, a heading and a value. It holds these values, by heading."""
    heading, value = key
    what = f"row of {printable(sheet)} with {printable(heading)} {_entry(value)}"
    if not (rows := rows_in(log.end, sheet, heading)):
        return Finding(False, f"expected one {what}, found no such table")
    found = table(log.end.sheets[sheet], heading)
    if lost := expected.keys() - found.columns.keys():
        return Finding(False, f"{printable(sheet)} has no column {listed(map(shown, sorted(lost)))}")
    fits = {number: _is(found.cell(number, heading), value) for number in rows}
    counts = Counter(fits.values())
    if counts[True] > 1 or not (counts[True] or counts[None]):
        return Finding(False, f"expected one {what}, found {counts[True] or 'none'}")
    if counts[None]:
        return Finding(None, f"the {what} cannot be told, since a formula in that column has no saved result")
    row = next(number for number in rows if fits[number])
    return cells_are(log, sheet, {found.at(row, column): cell for column, cell in {heading: value, **expected}.items()})
