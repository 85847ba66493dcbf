"""Asks whether a change is to one event or to its series, or whether to delete an event."""

from collections.abc import Callable

from deskproof.apps.calendar.actions import CancelQuestion
from deskproof.apps.calendar.commands import settled
from deskproof.apps.calendar.state import REPLIES, Details, Event, Question
from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import column, row
from deskproof.apps.kit.panel import Panel, message
from deskproof.core.rules import Action


def question_panel(question: Question, event: Event, dispatch: Callable[[Action], object]) -> Panel:
    details = event.occurrence(question.number) or event.details
    one = settled(question, series=False)
    cancel = button("Cancel", lambda: dispatch(CancelQuestion()))
    if event.repeat == "never":
        panel = Panel("Confirm deletion")
        top = message("trash-2", "danger", "Delete this event?", f"“{details.title}”, {details.when}.")
        panel.default = button("Delete", lambda: dispatch(one), "primary")
        buttons = row(None, cancel, panel.default)
    else:
        panel = Panel("Repeating event")
        top = message("repeat", "accent_text", *_wording(question, details))
        panel.default = button("This event", lambda: dispatch(one), "primary")
        series = button("The series", lambda: dispatch(settled(question, series=True)))
        buttons = row(None, cancel, series, panel.default)
    panel.on_escape = cancel.click
    panel.setLayout(column(top, buttons, gap=20, margins=24))
    return panel


def _wording(question: Question, details: Details) -> tuple[str, str]:
    title = f"“{details.title}”"
    match question.about:
        case "move":
            return "Move this event, or the series?", f"{title} goes to {details.starting(question.start).when}."
        case "resize":
            return "Change this event, or the series?", f"{title} becomes {details.lasting(question.minutes).when}."
        case "reply":
            return "Reply for this event, or the series?", f"Your reply to {title}: {REPLIES[question.reply]}."
    return f"{question.about.capitalize()} this event, or the series?", f"{title}, {details.when}."
