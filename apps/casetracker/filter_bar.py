"""The filters above the list and the board."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.queries import choices
from deskproof.apps.casetracker.state import OPEN, State
from deskproof.apps.kit.layout import looks, row
from deskproof.apps.kit.menu import tool_button
from deskproof.apps.kit.select import Select
from deskproof.core.language import mark, tr

_ANY = "*"
_PARTS = {
    "status": (mark("Status filter"), mark("Any status")),
    "priority": (mark("Priority filter"), mark("Any priority")),
    "owner": (mark("Owner filter"), mark("Any owner")),
    "label": (mark("Label filter"), mark("Any label")),
}


class FilterBar(QFrame):
    def __init__(self, commands: Commands, parts: Sequence[str]) -> None:
        """`parts` are fields of the state's filter."""
        super().__init__()
        looks(self, "top").setAccessibleName(tr("Filters"))
        self._commands = commands
        offered = choices(commands.state)
        offered["status"] = {OPEN: tr("Open (not Closed)")} | offered["status"]
        self._selects: dict[str, Select] = {}
        for part in parts:
            values = {_ANY: tr(_PARTS[part][1])} | offered[part]
            self._selects[part] = Select(tr(_PARTS[part][0]), values, partial(self._choose, part), inline=True)
        self._clear = tool_button(commands.clear)
        self.setLayout(row(*self._selects.values(), self._clear, None, gap=6, margins=(12, 8, 12, 8)))

    def show_state(self, state: State) -> None:
        for part, select in self._selects.items():
            value = getattr(state.filter, part)
            select.show_value(_ANY if value is None else value)
        self._clear.setEnabled(self._commands.clear.enabled())

    def _choose(self, part: str, value: str) -> None:
        self._commands.narrow(**{part: None if value == _ANY else value})
