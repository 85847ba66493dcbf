"""The list: filters, one page of the table, and the way to the other pages."""

from PySide6.QtWidgets import QFrame

from deskproof.apps.casetracker.case_table import CaseTable
from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.filter_bar import FilterBar
from deskproof.apps.casetracker.queries import PAGE_SIZE
from deskproof.apps.casetracker.state import State
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, looks, row
from deskproof.apps.kit.menu import tool_button
from deskproof.core.language import tr


class ListPage(QFrame):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        looks(self, "surface").setAccessibleName(tr("Case list"))
        self._commands = commands
        self._filters = FilterBar(commands, ("status", "priority", "owner", "label"))
        self._table = CaseTable(commands)
        self._range, self._page = label("", "muted"), label()
        self._turns = {turn: tool_button(turn, icon_only=True) for turn in (commands.previous_page, commands.next_page)}
        back, on = self._turns.values()
        pager = frame(
            row(self._range, None, back, self._page, on, margins=(14, 5, 12, 4)), "bottom", tr("pager::Pages")
        )
        self.setLayout(column(self._filters, (self._table, 1), pager, gap=0))
        self.setFocusProxy(self._table)

    def show_state(self, state: State) -> None:
        listing = self._commands.listing
        self._filters.show_state(state)
        self._table.show_cases(state, listing.shown)
        skipped = listing.page * PAGE_SIZE
        span = tr(
            "Showing {first}–{last} of {count}",
            first=skipped + 1,
            last=skipped + len(listing.shown),
            count=len(listing.matching),
        )
        self._range.setText(span if listing.shown else tr("Nothing to show"))
        self._page.setText(tr("Page {page} of {count}", page=listing.page + 1, count=listing.pages))
        for command, button in self._turns.items():
            button.setEnabled(command.enabled())
