"""Edits of a workbook for the audit's variations."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.formats.calc import Cell, Sheet, Workbook
from deskproof.checkers.formats.calc.addresses import address, position
from deskproof.checkers.formats.calc.cells import count, text
from deskproof.checkers.formats.calc.number_formats import PERCENT
from deskproof.fixtures.rng import Rng
from deskproof.tasks.documents import Edit
from deskproof.tasks.pages.calc_edits import Enter, ShowAsPercent

Edits = list[Edit[Workbook]]


class AddSheet(Struct, frozen=True):
    name: str

    def __call__(self, book: Workbook) -> Workbook:
        return replace(book, sheets=book.sheets | {self.name: Sheet({})})


class HideRow(Struct, frozen=True):
    sheet: str
    row: int

    def __call__(self, book: Workbook) -> Workbook:
        """If it is the one that is hidden already, this shows it."""
        sheet, rows = book.sheets[self.sheet], ((self.row, self.row),)
        hiding = replace(sheet, hidden_rows=() if sheet.hidden_rows == rows else rows)
        return replace(book, sheets=book.sheets | {self.sheet: hiding})


def browsing(book: Workbook, rng: Rng) -> Edits:
    """Moving about leaves nothing in a workbook's value. What is left is to open a cell and confirm it as it is."""
    return [Enter(*rng.choice(constants))] if (constants := _constants(book)) else []


def detours(book: Workbook, rng: Rng) -> Iterator[Edits]:
    if not (constants := _constants(book)):
        return
    sheet, at, cell = rng.choice(constants)
    yield [Enter(sheet, at, None), Enter(sheet, at, cell)]
    yield [Enter(sheet, _aside(book, sheet), count(42)), Enter(sheet, _aside(book, sheet), None)]


def strays(book: Workbook, touched: frozenset[tuple[str, ...]], rng: Rng) -> Iterator[Edits]:
    """Cells that the solution changed are fair game too: spoiling one must fail a goal."""
    constants = _constants(book)
    for wanted in (False, True):
        if cells := [one for one in constants if (("cells", *one[:2]) in touched) is wanted]:
            sheet, at, cell = rng.choice(cells)
            yield [Enter(sheet, at, _other_than(cell))]
            sheet, at, _ = rng.choice(cells)
            yield [Enter(sheet, at, None)]
    sheet, at = rng.choice(constants)[:2] if constants else (next(iter(book.sheets)), "A1")
    yield [Enter(sheet, _aside(book, sheet), text("check this"))]
    yield [HideRow(sheet, position(at)[0])]
    yield [AddSheet("Spare")]
    plain = [
        (name, at)
        for name, one in book.sheets.items()
        for at, cell in one.cells.items()
        if cell.type == "number"
        and ("cells", name, at) not in touched
        and one.formats.get(at, "") not in (None, PERCENT)
        # Calc may give a formula the format of its inputs.
        if not cell.formula or at in one.formats
    ]
    if plain:
        yield [ShowAsPercent(*rng.choice(plain))]


def _constants(book: Workbook) -> list[tuple[str, str, Cell]]:
    sheets = book.sheets.items()
    return [(name, at, cell) for name, sheet in sheets for at, cell in sheet.cells.items() if not cell.formula]


def _aside(book: Workbook, sheet: str) -> str:
    """An empty cell well to the right of everything."""
    return address(2, 5 + max((position(at)[1] for at in book.sheets[sheet].cells), default=0))


def _other_than(cell: Cell) -> Cell:
    return text(f"{cell.value} x") if isinstance(cell.value, str) else Cell("number", (cell.value or 0) + 1)
