"""Deeds in the day's workbook. A row goes by its key: a heading, and the text or whole number under it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from deskproof.checkers.calc import Book, OtherInputs, cells_are, formulas_give, shown_plainly
from deskproof.checkers.calc_cells import matches, value_of
from deskproof.checkers.calc_changes import entry, retyped
from deskproof.checkers.checks import Finding, all_of
from deskproof.checkers.documents import DocumentLog, Saved
from deskproof.checkers.formats.calc import Cell
from deskproof.checkers.formats.calc.addresses import address, position
from deskproof.checkers.formats.calc.references import areas, precedents
from deskproof.checkers.formats.calc.tables import Table, table
from deskproof.checkers.state import Path
from deskproof.fixtures.calc.builder import HEADINGS_ROW
from deskproof.tasks.days.deeds.deed import Deed, Traces
from deskproof.tasks.days.errand import just_one
from deskproof.tasks.days.workbook import SCRATCH, in_row
from deskproof.tasks.pages.calc import CalcPage
from deskproof.tasks.screen import Screen

C = TypeVar("C", bound=Cell | None)

FREE: tuple[Path, ...] = (
    ("cells", SCRATCH),
    ("comments", SCRATCH),
    ("layout", SCRATCH),
    ("layout", "*", "hidden_rows"),
)


def _spell(holder: Struct) -> None:
    """A stored key has only whole numbers, so a deed's cells keep any other as its figures. `_meant` undoes that."""

    def spelt(one: object) -> object:
        if isinstance(one, dict):
            return {heading: spelt(cell) for heading, cell in one.items()}
        return replace(one, value=repr(one.value)) if isinstance(one, Cell) and isinstance(one.value, float) else one

    for field in holder.__struct_fields__:
        force_setattr(holder, field, spelt(getattr(holder, field)))


def _meant(cell: C) -> C | Cell:
    if isinstance(cell, Cell) and cell.type in ("number", "duration") and isinstance(cell.value, str):
        return Cell(cell.type, float(cell.value))
    return cell


class _Trace(NamedTuple):
    table: Table
    """As it was at the start."""
    row: int


def _edited(log: Book) -> Iterator[tuple[str, Table, list[str]]]:
    """Each sheet in which something was entered, with its table at the start, and those addresses."""
    for name, old in log.start.sheets.items():
        if name != SCRATCH and name in log.end.sheets and (places := retyped(old, log.end.sheets[name])):
            yield name, table(old, str(old.cells[address(HEADINGS_ROW, 1)].value)), places


def _as_typed(found: Cell | None, wanted: Cell | None) -> Cell | None:
    """Calc makes a number of figures that are typed, which will do for a text unless that loses a leading zero."""
    is_figures = found and found.type == "number" and wanted and wanted.type == "text"
    return found if is_figures and str(value_of(found)) == value_of(wanted) else wanted


def _hold(log: Book, sheet: str, wanted: dict[str, Cell | None]) -> Finding:
    cells = log.end.sheets[sheet].cells
    right = cells_are(log, sheet, {at: _as_typed(cells.get(at), cell) for at, cell in wanted.items()})
    return all_of(right, shown_plainly(log, sheet, wanted))


class _InCell(Deed, frozen=True):
    app = "calc"

    sheet: str
    key: tuple[str, str | int]
    """Such as `("Invoice", "INV-204")`. Just one row has it at the start."""
    heading: str

    def __post_init__(self) -> None:
        _spell(self)

    def __str__(self) -> str:
        return f"the {self.heading} of {self.key[1]} on the sheet {self.sheet}"

    @staticmethod
    def traces(log: Book) -> Traces:
        cells = ((name, old, at, position(at)[0]) for name, old, places in _edited(log) for at in places)
        return {("cells", name, at): _Trace(old, row) for name, old, at, row in cells if row in old.rows}

    def resembles(self, log: Book, path: Path, trace: _Trace) -> bool:
        if path[1] != self.sheet:
            return False
        key = trace.table.at(trace.row, self.key[0])
        keys = (value_of(book.sheets[self.sheet].cells.get(key)) for book in (log.start, log.end))
        return path[2] == trace.table.at(trace.row, self.heading) and all(one == self.key[1] for one in keys)

    def _enter(self, screen: Screen, cell: Cell | None) -> None:
        found = (page := CalcPage(screen)).table(self.sheet, self.key[0])
        rows = (row for row in found.rows if value_of(found.cell(row, self.key[0])) == self.key[1])
        row = just_one(rows, f"the row of {self.key[1]}")
        page.enter(self.sheet, found.at(row, self.heading), in_row(cell, row))
        page.save()


class SetCell(_InCell, frozen=True):
    """Gives a cell another value, typed or as a formula's result. A day has at most one such deed for each cell."""

    value: Cell | None
    """None clears it."""

    def judge(self, log: Book, path: Path, trace: _Trace) -> Finding:
        return _hold(log, self.sheet, {path[2]: _meant(self.value)})

    def perform(self, screen: Screen) -> None:
        self._enter(screen, _meant(self.value))


class Trial(Struct, frozen=True):
    """What a formula must give if its row held these values, by heading."""

    inputs: dict[str, Cell]
    gives: Cell

    def __post_init__(self) -> None:
        _spell(self)


class RepairFormula(_InCell, frozen=True):
    """Any formula will do that has the right results. The page must say `ORDINARY_FUNCTIONS`."""

    formula: Cell
    """A right one, in which `{row}` is its row's number."""
    gives: Cell
    """With the row as it stands."""
    trials: tuple[Trial, ...]

    def judge(self, log: Book, path: Path, trace: _Trace) -> Finding:
        at, others = path[2], []
        for trial in self.trials:
            inputs = {trace.table.at(trace.row, heading): _meant(cell) for heading, cell in trial.inputs.items()}
            others.append(OtherInputs(self.sheet, inputs, {at: _meant(trial.gives)}))
        book = _as_read(log, self.sheet, at)
        right = formulas_give(book, self.sheet, {at: _meant(self.gives)}, also=others, ordinary=True)
        return all_of(right, shown_plainly(log, self.sheet, [at]))

    def perform(self, screen: Screen) -> None:
        self._enter(screen, self.formula)


def _as_read(log: Book, sheet: str, at: str) -> Book:
    """Without the other sheets, which take long to load, if the formula reads none of them."""
    end = log.end
    formulas = (end.sheets[name].cells[one].formula or "" for name, one in precedents(end, [(sheet, at)]))
    if any(area.sheet != sheet for spelt in formulas for area in areas(spelt, sheet)):
        return log
    return DocumentLog(log.app, lambda: Saved(log.start, replace(end, sheets={sheet: end.sheets[sheet]}, names={})))


class AppendRow(Deed, frozen=True):
    """A new row, anywhere among those that have been added directly under a sheet's table."""

    app = "calc"

    sheet: str
    cells: dict[str, Cell]
    """By heading. Other columns stay empty. The first tells this row from those of other requests."""
    first: str = ""
    """That one's heading, which is filled in, since a stored key keeps no order of headings."""

    def __post_init__(self) -> None:
        _spell(self)
        force_setattr(self, "first", self.first or next(iter(self.cells)))

    @property
    def row(self) -> dict[str, Cell]:
        """The cells as they were given."""
        return {heading: _meant(cell) for heading, cell in self.cells.items()}

    def __str__(self) -> str:
        return f"a row for {entry(self.row[self.first])} on the sheet {self.sheet}"

    @staticmethod
    def traces(log: Book) -> Traces:
        found: dict[Path, _Trace] = {}
        for name, old, places in _edited(log):
            filled = {row for row, column in map(position, places) if column in old.columns.values()}
            row = old.rows.stop
            while row in filled:
                found["rows", name, str(row)] = _Trace(old, row)
                row += 1
        return found

    @staticmethod
    def places(path: Path, trace: _Trace) -> Iterable[Path]:
        return (("cells", path[1], trace.table.at(trace.row, heading)) for heading in trace.table.columns)

    def resembles(self, log: Book, path: Path, trace: _Trace) -> bool:
        if path[1] != self.sheet:
            return False
        heading, wanted = self.first, self.row[self.first]
        found = log.end.sheets[self.sheet].cells.get(trace.table.at(trace.row, heading))
        return matches(found, _as_typed(found, wanted)) is not False

    def judge(self, log: Book, path: Path, trace: _Trace) -> Finding:
        wanted = dict.fromkeys(trace.table.columns) | self.row
        return _hold(log, self.sheet, {trace.table.at(trace.row, heading): cell for heading, cell in wanted.items()})

    def perform(self, screen: Screen) -> None:
        (page := CalcPage(screen)).append(self.sheet, self.row)
        page.save()
