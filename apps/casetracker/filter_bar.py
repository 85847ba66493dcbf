"""The filters above the list and the board."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.queries import owners
from deskproof.apps.casetracker.state import NOBODY, OPEN, PRIORITIES, STATUSES, State
from deskproof.apps.kit.layout import looks, row
from deskproof.apps.kit.office.commands import tool_button
from deskproof.apps.kit.select import Select

_ANY = "*"


class FilterBar(QFrame):
    def __init__(self, commands: Commands, parts: Sequence[str]) -> None:
        """`parts` are fields of the state's filter."""
        super().__init__()
        looks(self, "top").setAccessibleName("Filters")
        self._commands, state = commands, commands.state
        choices: dict[str, dict[str, str]] = {
            "status": {OPEN: "Open (not Closed)"} | {status: status for status in STATUSES},
            "priority": {priority: priority for priority in PRIORITIES},
            "owner": {NOBODY: state.owner_name(NOBODY)} | owners(state),
            "label": {label: label for label in state.labels},
        }
        self._selects = {
            part: Select(
                f"{part.title()} filter",
                {_ANY: f"Any {part}"} | choices[part],
                partial(self._choose, part),
                inline=True,
            )
            for part in parts
        }
        self._clear = tool_button(commands.clear)
        self.setLayout(row(*self._selects.values(), self._clear, None, gap=6, margins=(12, 8, 12, 8)))

    def show_state(self, state: State) -> None:
        for part, select in self._selects.items():
            value = getattr(state.filter, part)
            select.show_value(_ANY if value is None else value)
        self._clear.setEnabled(self._commands.clear.enabled())

    def _choose(self, part: str, value: str) -> None:
        self._commands.narrow(**{part: None if value == _ANY else value})
