"""LibreOffice Calc, by the keyboard."""

import re
from collections.abc import Mapping

from deskproof.checkers.calc import differences
from deskproof.checkers.formats.calc import Cell, Workbook
from deskproof.checkers.formats.calc.display import result
from deskproof.checkers.formats.calc.tables import Table, table
from deskproof.fixtures.calc.syntax import for_typing
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.pages.calc_edits import Enter, ShowAsPercent, Sort
from deskproof.tasks.screen import Screen

_NAME_BOX = "Ctrl+Shift+F5"


class CalcPage:
    """The steps of a solution in LibreOffice Calc, or in its stand-in."""

    def __init__(self, screen: Screen) -> None:
        self._document: OpenDocument[Workbook] = screen.document("calc")
        self._window = screen.app("calc")

    @property
    def book(self) -> Workbook:
        """What the window shows."""
        return self._document.value

    def table(self, sheet: str, heading: str) -> Table:
        """The table that has this heading, as it stands now."""
        return table(self.book.sheets[sheet], heading)

    def enter(self, sheet: str, at: str, cell: Cell | None) -> None:
        """Types a value or a formula over what the cell holds. None clears it."""
        self._document.edit(Enter(sheet, at, cell))
        if self._document.real:
            self._go_to(sheet, at)
            if cell:
                self._window.type(_keys(cell))
            self._window.press("Enter" if cell else "Delete")

    def enter_beside(self, sheet: str, key: tuple[str, str], heading: str, cell: Cell | None) -> None:
        """Enters it under `heading`, in the one row that has a text under another heading: `("Item", "Toner")`."""
        found = self.table(sheet, key[0])
        (row,) = found.rows_with(*key)
        self.enter(sheet, found.at(row, heading), cell)

    def append(self, sheet: str, cells: Mapping[str, Cell]) -> None:
        """Fills the first empty row under the table that has these headings."""
        found = self.table(sheet, next(iter(cells)))
        for heading, cell in cells.items():
            self.enter(sheet, found.at(found.rows.stop, heading), cell)

    def show_as_percent(self, sheet: str, area: str) -> None:
        self._document.edit(ShowAsPercent(sheet, area))
        if self._document.real:
            self._go_to(sheet, area)
            self._window.press("Ctrl+Shift+5")

    def sort(self, sheet: str, by: str, *, descending: bool = False) -> None:
        """Sorts the whole table by one heading. For two keys, sort by the lesser first."""
        self._document.edit(Sort(sheet, by, descending))
        if self._document.real:
            found = self.table(sheet, by)
            self._go_to(sheet, found.at(found.rows[0], by))
            self._choose_sort(descending)

    def sort_column_alone(self, sheet: str, by: str, *, descending: bool = False) -> None:
        self._document.edit(Sort(sheet, by, descending, alone=True))
        if self._document.real:
            self._go_to(sheet, self.table(sheet, by).area(by))
            self._choose_sort(descending)
            question = self._window.find("Sort Range")
            question.press("Tab", "Enter")  # “Current selection”, which has no shortcut.
            question.await_gone()

    def save(self) -> None:
        self._document.save()
        if self._document.real:
            self._window.press("Ctrl+S")
            self._document.await_saved(lambda saved: not any(differences(self.book, saved)), "the edits")

    def _go_to(self, sheet: str, area: str) -> None:
        self._window.press(_NAME_BOX, "Ctrl+A")
        quoted = sheet.replace("'", "''")
        self._window.type(f"$'{quoted}'.{area}")
        self._window.press("Enter")

    def _choose_sort(self, descending: bool) -> None:
        """The second and third entries of the Data menu."""
        self._window.press("Alt+D", *["Down"] * (2 if descending else 1), "Enter")


def _keys(cell: Cell) -> str:
    if cell.formula:
        return for_typing(cell.formula)
    if cell.type != "text":
        return result(cell)
    # An apostrophe keeps 00742 or 1/2 as text. Before other text, some versions of Calc would keep the apostrophe.
    words = str(cell.value)
    return f"'{words}" if re.fullmatch(r"[-+$(]*[\d.,:/ -]+[%)]?|=.+|true|false", words, re.IGNORECASE) else words
