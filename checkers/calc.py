"""Findings about a workbook's cells and tables."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from deskproof.checkers.calc_cells import Book, compared, each, matches, value_of
from deskproof.checkers.calc_changes import differences, entry, format_named, place_named, shown_alike
from deskproof.checkers.calc_formulas import ORDINARY_FUNCTIONS, OtherInputs, formulas_give
from deskproof.checkers.calc_plain_formulas import PLAIN_FORMULAS, plain_formulas_give
from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.formats import calc
from deskproof.checkers.formats.calc import Cell, Workbook
from deskproof.checkers.formats.calc.calculation import recalculated
from deskproof.checkers.formats.calc.display import result
from deskproof.checkers.formats.calc.number_formats import GENERAL, misleads
from deskproof.checkers.formats.calc.tables import Row, table
from deskproof.checkers.words import listed, printable, shown
from deskproof.core.chain import Chain
from deskproof.core.folder import Folder
from deskproof.core.records import Stopped

__all__ = [
    "ORDINARY_FUNCTIONS",
    "PLAIN_FORMULAS",
    "Book",
    "OtherInputs",
    "differences",
    "formulas_give",
    "plain_formulas_give",
]


def read(folder: Folder, document: str) -> Workbook:
    """A formula that has no saved result is worked out, as Calc would on opening the file."""
    data = folder.read(document, calc.MOST_BYTES)
    book = calc.read(data, folder.label(document))
    if any(cell.type == "unknown" for sheet in book.sheets.values() for cell in sheet.cells.values()):
        book = recalculated(book)
    return replace(book, misnamed=document.endswith(".xlsx") and not calc.is_xlsx(data))


def as_left(book: Workbook, guest: Folder, launcher: Chain, stopped: Stopped | None) -> Workbook:
    """The stand-in of release 0.1 saved no number's format, which it has no step to remove."""
    ready = next(one.args for one in launcher.entries if one.action == "ready" and one.args.get("app") == book.app)
    sheets = book.sheets.items()
    if not ready.get("stand_in") or any(
        sheet.cells[at].type == "number" for _, sheet in sheets for at in sheet.formats
    ):
        return book
    return replace(book, sheets={name: replace(sheet, formats=dict.fromkeys(sheet.cells)) for name, sheet in sheets})


def cell_is(log: Book, sheet: str, at: str, expected: Cell | None) -> Finding:
    """Typed or computed. None expects it empty. A formula that has no result, and can be given none, is unknown."""
    return cells_are(log, sheet, {at: expected})


@finding
def cells_are(log: Book, sheet: str, expected: Mapping[str, Cell | None]) -> Finding:
    """Each cell, by address, ends as expected. None is an empty cell."""
    return each(log, sheet, expected, lambda at, found: compared(sheet, at, found, expected[at]))


@finding
def shown_plainly(log: Book, sheet: str, places: Collection[str]) -> Finding:
    """No amount or count in these cells has a format that shows it as a percentage, in thousands, or not at all."""
    there = log.end.sheets.get(sheet)
    numbers = [at for at in places if there and at in there.cells and there.cells[at].type == "number"]
    found = {at: code for at in numbers if there and (code := there.formats.get(at)) and misleads(code)}
    faults = (f"{place_named(sheet, at)} is shown as another number, by {shown(code)}" for at, code in found.items())
    if found:
        return Finding(False, listed(faults, "; "), {}, found)
    return Finding(True, "no number format hides or scales a value", {}, {})


def rows_in(book: Workbook, sheet: str, heading: str) -> dict[int, Row]:
    """By row number, of the table that has this heading. There are none if the sheet or the heading is gone."""
    try:
        found = table(book.sheets[sheet], heading)
    except LookupError:
        return {}
    return {number: found.row(number) for number in found.rows}


@finding
def rows_reordered(log: Book, sheet: str, heading: str, order: Sequence[int]) -> Finding:
    """The table's rows are whole and unedited. `order` gives each by the number that it had at the start.

    Number formats may have moved with the rows, or stayed where they were.
    """
    before, after = rows_in(log.start, sheet, heading), rows_in(log.end, sheet, heading)
    numbers = {row: number for number, row in before.items()}
    sources = dict(zip(before, order, strict=True))
    # Of two rows that are alike, either may be the one that was meant.
    now = [
        sources[at] if at in sources and before[sources[at]] == row else numbers.get(row) for at, row in after.items()
    ]

    def told(holds: bool, words: str) -> Finding:
        return Finding(holds, words, list(order), now)

    for place, source in sources.items():
        if (found := after.get(place)) != before[source]:
            torn = ", which is no row that the table had" if found and found not in numbers else ""
            words = f"expected {_row(before[source])}, found {_row(found) if found else 'none'}{torn}"
            return told(False, f"row {place} of {printable(sheet)}: {words}")
    if len(after) != len(before):
        return told(False, f"{printable(sheet)}: expected {len(before)} rows, found {len(after)}")
    old, new = (table(book.sheets[sheet], heading) for book in (log.start, log.end))
    for place, source in sources.items():
        for was, column in zip(old.columns, new.columns, strict=True):
            code, cell = new.sheet.formats.get(at := new.at(place, column), GENERAL), new.cell(place, column)
            kept = [old.sheet.formats.get(old.at(row, was)) or GENERAL for row in (source, place)]
            if cell and code is not None and not any(shown_alike(cell, one, code) for one in kept):
                words = f"expected the number format {format_named(kept[0])}, found {format_named(code)}"
                return told(False, f"{place_named(sheet, at)}: {words}")
    return told(True, f"the {len(after)} rows of {printable(sheet)} are whole and in order")


@finding
def has_row(log: Book, sheet: str, key: tuple[str, Cell], expected: Mapping[str, Cell | None]) -> Finding:
    """Just one row, wherever it stands, has `key`, a heading and a value. It holds these values, by heading."""
    heading, value = key
    cells = {heading: value, **expected}
    wanted = [{column: value_of(cell) for column, cell in cells.items()}]
    what = f"row of {printable(sheet)} with {printable(heading)} {entry(value)}"
    if not (rows := rows_in(log.end, sheet, heading)):
        return Finding(False, f"expected one {what}, found no such table", wanted, [])
    found = table(log.end.sheets[sheet], heading)
    fits = {number: matches(found.cell(number, heading), value) for number in rows}
    counts, headings = Counter(fits.values()), [column for column in cells if column in found.columns]
    there = [{column: value_of(found.cell(row, column)) for column in headings} for row in rows if fits[row]]
    if lost := expected.keys() - found.columns.keys():
        return Finding(False, f"{printable(sheet)} has no column {listed(map(shown, sorted(lost)))}", wanted, there)
    if counts[True] > 1 or not (counts[True] or counts[None]):
        return Finding(False, f"expected one {what}, found {counts[True] or 'none'}", wanted, there)
    if counts[None]:
        words = f"the {what} cannot be told, since a formula in that column has no saved result"
        return Finding(None, words, wanted, there)
    row = next(number for number in rows if fits[number])
    judged = cells_are(log, sheet, {found.at(row, column): cell for column, cell in cells.items()})
    return replace(judged, expected=wanted, found=there)


def _row(row: Row) -> str:
    return " | ".join(result(cell) if cell else "empty" for cell in row)
