"""All about the selected occurrence, with the buttons that act on it."""

from PySide6.QtWidgets import QFrame

from deskproof.apps.calendar.commands import Commands
from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import REPEATS, REPLIES, State
from deskproof.apps.kit.controls import picture
from deskproof.apps.kit.layout import Slot, column, frame, row, scrolling
from deskproof.apps.kit.menu import tool_button
from deskproof.apps.kit.office.labels import paragraph
from deskproof.core.dates import short_day

_ICONS = {
    "When": "clock",
    "Repeats": "repeat",
    "Invitation": "mail",
    "Where": "map-pin",
    "Who": "users",
    "About": "text-align-start",
}
"""One for each of `_facts`, by what it stands for."""


class DetailsPane(QFrame):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setAccessibleName("Event details")
        self._commands = commands
        self._mine: bool | None = None
        self._title, self._buttons = paragraph("", "heading"), Slot()
        self._facts = [paragraph() for _ in _ICONS]
        self._rows = [
            frame(row(column(picture(icon), None), (text, 1)), name=name)
            for (name, icon), text in zip(_ICONS.items(), self._facts, strict=True)
        ]
        content = frame(column(self._title, *self._rows, None, gap=9, margins=(4, 0, 4, 0)))
        self.setLayout(column(scrolling(content), self._buttons))

    def show_occurrence(self, state: State, one: Occurrence) -> None:
        self._title.setText(one.details.title)
        for line, text, fact in zip(self._rows, self._facts, _facts(state, one), strict=True):
            text.setText(fact)
            line.setVisible(bool(fact))
        if one.mine != self._mine:
            self._mine, commands = one.mine, self._commands
            own = [commands.edit._replace(text="Edit"), commands.delete._replace(text="Delete")]
            shown = own if one.mine else [reply._replace(icon="") for reply in commands.replies]
            self._buttons.put(frame(row(*(tool_button(command, "") for command in shown), gap=4)))


def _facts(state: State, one: Occurrence) -> tuple[str, ...]:
    details, event = one.details, state.events[one.event]
    last = event.scheduled(event.times - 1)
    return (
        details.when,
        f"{REPEATS[event.repeat]} until {short_day(last.day)}" if one.repeats else "",
        "" if one.mine else f"From {state.people[details.organiser].name}\nYour reply: {REPLIES[details.reply]}",
        state.rooms[details.room].name if details.room else "",
        "\n".join(sorted(state.people[key].name for key in details.attendees)),
        details.notes,
    )
