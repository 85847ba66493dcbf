"""The small panels that lie over the calendar."""

from msgspec import UNSET

from deskproof.apps.calendar.actions import CancelQuestion, CloseForm
from deskproof.apps.calendar.commands import Commands, next_step, settled, to_notify
from deskproof.apps.calendar.date_picker import with_picker
from deskproof.apps.calendar.state import REPLIES, Details, Question, State
from deskproof.apps.kit.controls import button, line_field
from deskproof.apps.kit.layout import column, row
from deskproof.apps.kit.panel import Form, Panel, message
from deskproof.apps.kit.store import Dispatch
from deskproof.core.dates import full_day

_NAMED = 6


def date_form(state: State, commands: Commands) -> Form:
    """Asks for a day to go to."""
    field = line_field("Date", full_day(state.day))
    field.selectAll()
    return Form("Go to date", 320).arrange(
        with_picker(field, state.now[:10]),
        submit=("Go", lambda: commands.go_to(field.text())),
        cancel=lambda: commands.dispatch(CloseForm()),
        first=field,
    )


def question_panel(state: State, dispatch: Dispatch) -> Panel:
    """Asks whether a change is to one event or to its series, whether to delete an event, or whether to notify."""
    assert state.question
    question, event = state.question, state.events[state.question.event]
    details = event.occurrence(question.number) or event.details
    cancel = button("Cancel", lambda: dispatch(CancelQuestion()))

    def go_on(*, series: bool) -> None:
        dispatch(next_step(state, question, series=series))

    if (whole := question.series) is not UNSET:
        panel = Panel("Notify attendees")
        names = sorted(state.people[key].name for key in to_notify(state, question, series=whole))
        who = ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if names[_NAMED:] else "")
        news = "is cancelled" if question.about == "delete" else "has changed"
        top = message("mail", "accent_text", "Notify the attendees?", f"Tell {who} that “{details.title}” {news}.")
        panel.default = button("Notify", lambda: dispatch(settled(question, series=whole, notify=True)), "primary")
        quietly = button("Don't notify", lambda: dispatch(settled(question, series=whole)))
        buttons = row(None, cancel, quietly, panel.default)
    elif event.repeat == "never":
        panel = Panel("Confirm deletion")
        top = message("trash-2", "danger", "Delete this event?", f"“{details.title}”, {details.when}.")
        panel.default = button("Delete", lambda: go_on(series=False), "primary")
        buttons = row(None, cancel, panel.default)
    else:
        panel = Panel("Repeating event")
        top = message("repeat", "accent_text", *_wording(question, details))
        panel.default = button("This event", lambda: go_on(series=False), "primary")
        series = button("The series", lambda: go_on(series=True))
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
