"""The one workbook of a day, to which errands add sheets and rows."""

from collections.abc import Sequence
from typing import NamedTuple

from deskproof.checkers.formats.calc import Cell, Workbook
from deskproof.checkers.formats.calc.cells import formula, text
from deskproof.checkers.formats.calc.values import joined
from deskproof.fixtures.calc.builder import FIRST_ROW, Column, SheetLayout, table_sheet, workbook
from deskproof.fixtures.calc.looks import Look, Style
from deskproof.fixtures.document import Document

SCRATCH = "Scratch"
"""The sheet on which the agent may do as it likes."""
_FILE, _CONTENTS = "desk.ods", "Contents"


def in_row(cell: Cell | None, row: int) -> Cell | None:
    """With the row's number for each `{row}` of a formula."""
    return formula(cell.formula.replace("{row}", str(row))) if cell and cell.formula else cell


class _Row(NamedTuple):
    cells: Sequence[Cell | None]
    hidden: bool


class SheetRows:
    """A sheet with one table, while it is filled."""

    def __init__(self, remark: str, columns: Sequence[Column], sorted_by: str | None) -> None:
        self.remark, self.columns, self._sorted_by = remark, tuple(columns), sorted_by
        self._rows: list[_Row] = []

    def add(self, *cells: Cell | str | None, hidden: bool = False) -> int:
        """A cell for each column, where a string is text. `{row}` in a formula is the row's own number.

        Gives that number, which holds unless the sheet is sorted.
        """
        if len(cells) != len(self.columns) or not any(cells):
            raise ValueError(f"a row needs {len(self.columns)} cells, not all of them empty")
        self._rows.append(_Row([text(one) if isinstance(one, str) else one for one in cells], hidden))
        return FIRST_ROW + len(self._rows) - 1

    def laid_out(self, title: str) -> SheetLayout:
        rows = self._rows
        if self._sorted_by:
            place = [column.heading for column in self.columns].index(self._sorted_by)
            rows = sorted(rows, key=lambda row: _rank(row.cells[place]))
        numbered = list(enumerate(rows, FIRST_ROW))
        cells = [[in_row(cell, number) for cell in row.cells] for number, row in numbered]
        laid = table_sheet(title, self.remark, self.columns, cells)
        hidden = joined([(number, number) for number, row in numbered if row.hidden])
        # An amount that is stored as text then stands out to the left, as in any workbook.
        styles = {
            at: Style(one.role, "money", "right" if one.role == "heading" else "") if one.format == "money" else one
            for at, one in laid.look.styles.items()
        }
        return SheetLayout(laid.cells, Look(laid.look.widths, styles, hidden))


class Binder:
    """It opens on a list of its sheets."""

    def __init__(self) -> None:
        self._sheets: dict[str, SheetRows] = {}

    def sheet(self, name: str, remark: str, columns: Sequence[Column], sorted_by: str | None = None) -> SheetRows:
        """The first call makes it, and errands that give the same name share it.

        Rows stand as they were added, or in the order of the column `sorted_by`, which mixes those of all errands.
        """
        found = self._sheets.setdefault(name, SheetRows(remark, columns, sorted_by))
        if found.columns != tuple(columns) or name in (SCRATCH, _CONTENTS):
            raise ValueError(f"there is another sheet called {name!r}")
        return found

    def build(self) -> Document[Workbook]:
        names, free = sorted(self._sheets), "For your own sums. Nothing on this sheet is kept."
        listed = [(SCRATCH, free), *((name, self._sheets[name].remark) for name in names)]
        columns = Column("Sheet"), Column("What it holds")
        contents = table_sheet(
            _CONTENTS, "The sheets of this workbook.", columns, [[*map(text, one)] for one in listed]
        )
        scratch = SheetLayout({"A1": text(free)}, Look((16,) * 8, {"A1": Style("remark")}))
        own = {name: self._sheets[name].laid_out(name) for name in names}
        return workbook(_FILE, {_CONTENTS: contents, SCRATCH: scratch, **own})


def _rank(cell: Cell | None) -> tuple[str, float]:
    value = cell.value if cell else None
    return (value, 0) if isinstance(value, str) else ("", value or 0)
