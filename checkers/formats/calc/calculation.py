"""Works out formulas with formualizer: for seeded workbooks, for the stand-in, and with other inputs for a check."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import isclose
from typing import Any, TypeVar

import formualizer
from msgspec.structs import replace

from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.addresses import address, position
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, LAST_ROW, USUAL_ROWS
from deskproof.checkers.formats.calc.parsing import DENOISED, EACH, parsed
from deskproof.checkers.formats.calc.references import dependents
from deskproof.checkers.formats.calc.values import Cell, Place, Workbook
from deskproof.checkers.formats.calc.xlsx_styles import kind_of

T = TypeVar("T")

_ERRORS = {
    "Div": "#DIV/0!",
    "Na": "#N/A",
    "Name": "#NAME?",
    "Null": "#NULL!",
    "Num": "#NUM!",
    "Ref": "#REF!",
    "Value": "#VALUE!",
}
"""By formualizer's names. Its other errors, such as a circle or a feature that it lacks, are no result."""
_KINDS = {code: kind for kind, code in _ERRORS.items()}


def recalculated(book: Workbook, changed: Iterable[Place] = ()) -> Workbook:
    """With new results for the formulas that have none, are among the changed cells, or may read one of those.

    Any other keeps its saved result, whatever functions it calls. One that cannot be worked out is left with none.
    """
    sheets = book.sheets.items()
    unsaved = [(name, at) for name, sheet in sheets for at, cell in sheet.cells.items() if cell.type == "unknown"]
    if not dependents(book, changed := [*changed, *unsaved]):
        return book
    calculation = Calculation(book, changed)
    cells = {name: dict(sheet.cells) for name, sheet in sheets}
    for name, at in calculation.formulas:
        cells[name][at] = calculation.result(name, at)
    return replace(book, sheets={name: replace(sheet, cells=cells[name]) for name, sheet in sheets})


def require_results(book: Workbook, places: Iterable[Place]) -> Workbook:
    for name, at in places:
        if (cell := book.sheets[name].cells.get(at)) and cell.type == "unknown":
            raise ValueError(f"{name}!{at}: {cell.formula} cannot be worked out without Calc")
    return book


class Calculation:
    """A workbook in which these cells may change. Formulas that do not depend on them stand as their saved results."""

    def __init__(
        self, book: Workbook, changing: Collection[Place], largest: tuple[int, int] = (LAST_ROW, LAST_COLUMN)
    ) -> None:
        self._book = book
        self.formulas = {place: parsed(book, *place, largest) for place in dependents(book, changing)}
        self._engine = _engine()
        self._engine.register_function(EACH, _each, min_args=2)
        self._engine.register_function(DENOISED, denoised, min_args=1)
        for name in book.sheets:
            self._engine.add_sheet(name)
        places = [(name, at) for name, sheet in book.sheets.items() for at in sheet.cells]
        # The formulas go last, so that no value makes the engine look for what depends on it.
        refused = [place for place in sorted(places, key=self.formulas.__contains__) if not self._load(*place)]
        self._beyond = dependents(book, refused)

    def result(self, sheet: str, at: str) -> Cell:
        """Of one of `formulas`."""
        old = self._book.sheets[sheet].cells[at]
        try:
            value = None if (sheet, at) in self._beyond else self._engine.evaluate_cell(sheet, *position(at))
        except (RuntimeError, formualizer.ExcelEvaluationError):
            value = None
        if isinstance(value, dict) and (code := _ERRORS.get(value.get("kind", ""))):
            return Cell("error", code, old.formula)
        if isinstance(value, str | bool):
            return Cell("text" if isinstance(value, str) else "bool", value, old.formula)
        if not isinstance(value, int | float):
            return Cell("unknown", None, old.formula)
        shown_as = kind_of(self._book.sheets[sheet].formats.get(at) or "") if old.type == "unknown" else old.type
        # Calc saves 15 digits, and so 0.1 + 0.2 as 0.3.
        return quantities.formatted(quantities.number(f"{value:.15g}"), shown_as, quantities.EPOCH, old.formula)

    @contextmanager
    def with_inputs(self, sheet: str, cells: Mapping[str, Cell | None]) -> Iterator[None]:
        for at, cell in cells.items():
            self._engine.set_value(sheet, *position(at), _value(cell))
        yield
        for at in cells:
            self._load(sheet, at)

    def _load(self, sheet: str, at: str) -> bool:
        """False for a formula that is needed and cannot be worked out."""
        if (formula := self.formulas.get((sheet, at))) is None:
            cell = self._book.sheets[sheet].cells.get(at)
            self._engine.set_value(sheet, *position(at), _value(cell))
            return cell is None or cell.type != "unknown"
        try:
            if formula.computable:
                self._engine.set_formula(sheet, *position(at), formula.text)
        except (RuntimeError, formualizer.ExcelEvaluationError):  # Such as one that reads its own cell.
            return False
        return formula.computable


def _engine() -> formualizer.Workbook:
    settings = formualizer.EvaluationConfig()
    settings.enable_parallel = False  # Its threads would not survive a worker's fork.
    config = formualizer.WorkbookConfig(mode=formualizer.WorkbookMode.Ephemeral, eval_config=settings)
    engine = formualizer.Workbook(config=config)
    engine.set_temporal_egress("serial")
    return engine


def _each(function: str, *arguments: Any) -> object:
    """Arrays are lists of rows. A single value, row or column goes with every member of the others."""
    engine, known = _engine(), dict[str, object]()
    engine.add_sheet("S")
    engine.set_formula("S", 2, 1, f"={function}({','.join(address(1, 1 + place) for place in range(len(arguments)))})")
    grids = [one if isinstance(one, list) else [[one]] for one in arguments]

    def applied(row: int, column: int) -> object:
        members = [grid[row % len(grid)][column % len(grid[0])] for grid in grids]
        if (key := repr(members)) not in known:
            for place, member in enumerate(members, 1):
                engine.set_value("S", 1, place, member)
            known[key] = engine.evaluate_cell("S", 2, 1)
        return known[key]

    height, width = max(map(len, grids)), max(len(grid[0]) for grid in grids)
    if height * width > USUAL_ROWS:
        raise ValueError("the array is too large")
    return (
        [[applied(row, column) for column in range(width)] for row in range(height)]
        if height * width > 1
        else applied(0, 0)
    )


def denoised(value: T) -> T | float:
    """To round every number would put 8:00, which is a third, short of its hour."""
    if isinstance(value, float) and isclose(short := round(value, 6), value, rel_tol=1e-14, abs_tol=1e-12):
        return short
    return value


def _value(cell: Cell | None) -> object:
    if cell is None or cell.value is None:
        return None
    if cell.type == "error":
        return formualizer.LiteralValue.error(_KINDS.get(str(cell.value), "Value"), None)
    if isinstance(cell.value, str):
        return cell.value if cell.type == "text" else quantities.serial(cell.value)
    return cell.value if cell.type == "bool" else cell.value / (quantities.DAY if cell.type == "duration" else 1)
