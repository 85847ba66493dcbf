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
from deskproof.core.language import tr
from deskproof.core.text import spelled, with_commas

_NAMED = 6


def date_form(state: State, commands: Commands) -> Form:
    """Asks for a day to go to."""
    field = line_field(tr("field::Date"), full_day(state.day))
    field.selectAll()
    return Form(tr("Go to date"), 320).arrange(
        with_picker(field, state.now[:10]),
        submit=(tr("button::Go"), lambda: commands.go_to(field.text())),
        cancel=lambda: commands.dispatch(CloseForm()),
        first=field,
    )


def question_panel(state: State, dispatch: Dispatch) -> Panel:
    """Asks whether a change is to one event or to its series, whether to delete an event, or whether to notify."""
    assert state.question
    question, event = state.question, state.events[state.question.event]
    details = event.occurrence(question.number) or event.details
    cancel = button(tr("Cancel"), lambda: dispatch(CancelQuestion()))

    def go_on(*, series: bool) -> None:
        dispatch(next_step(state, question, series=series))

    if (whole := question.series) is not UNSET:
        panel = Panel(tr("Notify attendees"))
        names = sorted((state.people[key].name for key in to_notify(state, question, series=whole)), key=spelled)
        who = with_commas(names[:_NAMED])
        who = tr("{names} and {count} more", names=who, count=len(names) - _NAMED) if names[_NAMED:] else who
        if question.about == "delete":
            news = tr("Tell {names} that “{title}” is cancelled.", names=who, title=details.title)
        else:
            news = tr("Tell {names} that “{title}” has changed.", names=who, title=details.title)
        top = message("mail", "accent_text", tr("Notify the attendees?"), news)
        panel.default = button(tr("Notify"), lambda: dispatch(settled(question, series=whole, notify=True)), "primary")
        quietly = button(tr("Don't notify"), lambda: dispatch(settled(question, series=whole)))
        buttons = row(None, cancel, quietly, panel.default)
    elif event.repeat == "never":
        panel = Panel(tr("Confirm deletion"))
        top = message(
            "trash-2",
            "danger",
            tr("Delete this event?"),
            tr("“{title}”, {span}.", title=details.title, span=details.when),
        )
        panel.default = button(tr("Delete"), lambda: go_on(series=False), "primary")
        buttons = row(None, cancel, panel.default)
    else:
        panel = Panel(tr("Repeating event"))
        top = message("repeat", "accent_text", *_wording(question, details))
        panel.default = button(tr("This event"), lambda: go_on(series=False), "primary")
        series = button(tr("The series"), lambda: go_on(series=True))
        buttons = row(None, cancel, series, panel.default)
    panel.on_escape = cancel.click
    panel.setLayout(column(top, buttons, gap=20, margins=24))
    return panel


def _wording(question: Question, details: Details) -> tuple[str, str]:
    title = details.title
    match question.about:
        case "move":
            return tr("Move this event, or the series?"), tr(
                "“{title}” goes to {span}.", title=title, span=details.starting(question.start).when
            )
        case "resize":
            return tr("Change this event, or the series?"), tr(
                "“{title}” becomes {span}.", title=title, span=details.lasting(question.minutes).when
            )
        case "reply":
            return tr("Reply for this event, or the series?"), tr(
                "Your reply to “{title}”: {reply}.", title=title, reply=tr(REPLIES[question.reply])
            )
        case "delete":
            return tr("Delete this event, or the series?"), tr("“{title}”, {span}.", title=title, span=details.when)
    return tr("Edit this event, or the series?"), tr("“{title}”, {span}.", title=title, span=details.when)
