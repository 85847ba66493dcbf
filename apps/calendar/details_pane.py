"""All about the selected occurrence, with the buttons that act on it."""

from collections.abc import Iterator

from PySide6.QtWidgets import QBoxLayout, QWidget

from deskproof.apps.calendar.commands import Commands
from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import REPEATS, REPLIES, State
from deskproof.apps.kit.controls import picture
from deskproof.apps.kit.layout import column, frame, row, scrolling
from deskproof.apps.kit.office.commands import tool_button
from deskproof.apps.kit.office.dates import short_day
from deskproof.apps.kit.office.labels import paragraph


def details_pane(state: State, one: Occurrence, commands: Commands) -> QWidget:
    if one.mine:
        buttons = [tool_button(commands.edit._replace(text="Edit"), "")]
        buttons.append(tool_button(commands.delete._replace(text="Delete"), ""))
    else:
        buttons = [tool_button(command._replace(icon=""), "") for command in commands.replies]
    facts = (_fact(icon, text) for icon, text in _facts(state, one))
    content = column(paragraph(one.details.title, "heading"), *facts, None, gap=9, margins=(4, 0, 4, 0))
    return frame(column(scrolling(frame(content)), row(*buttons, gap=4)), name="Event details")


def _facts(state: State, one: Occurrence) -> Iterator[tuple[str, str]]:
    details, event = one.details, state.events[one.event]
    yield "clock", details.when
    if one.repeats:
        yield "repeat", f"{REPEATS[event.repeat]} until {short_day(event.scheduled(event.times - 1).day)}"
    if not one.mine:
        yield "mail", f"From {state.people[details.organiser].name}\nYour reply: {REPLIES[details.reply]}"
    if details.room:
        yield "map-pin", state.rooms[details.room].name
    if details.attendees:
        yield "users", "\n".join(sorted(state.people[key].name for key in details.attendees))
    if details.notes:
        yield "text-align-start", details.notes


def _fact(icon: str, text: str) -> QBoxLayout:
    return row(column(picture(icon), None), (paragraph(text), 1))
