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
from deskproof.core.language import mark, tr
from deskproof.core.text import spelled

_ICONS = {
    mark("event::When"): "clock",
    mark("event::Repeats"): "repeat",
    mark("event::Invitation"): "mail",
    mark("event::Where"): "map-pin",
    mark("event::Who"): "users",
    mark("event::About"): "text-align-start",
}
"""One for each of `_facts`, by what it stands for."""


class DetailsPane(QFrame):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setAccessibleName(tr("Event details"))
        self._commands = commands
        self._mine: bool | None = None
        self._title, self._buttons = paragraph("", "heading"), Slot()
        self._facts = [paragraph() for _ in _ICONS]
        self._rows = [
            frame(row(column(picture(icon), None), (text, 1)), name=tr(name))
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
            own = [commands.edit._replace(text=tr("button::Edit")), commands.delete._replace(text=tr("Delete"))]
            shown = own if one.mine else [reply._replace(icon="") for reply in commands.replies]
            self._buttons.put(frame(row(*(tool_button(command, "") for command in shown), gap=4)))


def _facts(state: State, one: Occurrence) -> tuple[str, ...]:
    details, event = one.details, state.events[one.event]
    last = event.scheduled(event.times - 1)
    return (
        details.when,
        tr("{repeat} until {day}", repeat=tr(REPEATS[event.repeat]), day=short_day(last.day)) if one.repeats else "",
        ""
        if one.mine
        else tr(
            "From {organiser}\nYour reply: {reply}",
            organiser=state.people[details.organiser].name,
            reply=tr(REPLIES[details.reply]),
        ),
        state.rooms[details.room].name if details.room else "",
        "\n".join(sorted((state.people[key].name for key in details.attendees), key=spelled)),
        details.notes,
    )
