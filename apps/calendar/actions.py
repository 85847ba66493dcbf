"""The rules of the calendar."""

from msgspec.structs import replace

from deskproof.apps.calendar import queries
from deskproof.apps.calendar.actions_booking import BOOKING, service_of
from deskproof.apps.calendar.actions_form import read_event, read_moment, require_length
from deskproof.apps.calendar.actions_notices import notified
from deskproof.apps.calendar.actions_series import with_occurrence, with_schedule
from deskproof.apps.calendar.state import (
    DateForm,
    Details,
    EditForm,
    Event,
    NewForm,
    Question,
    Reply,
    Selection,
    Span,
    State,
    Step,
    Typed,
    View,
)
from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.core.dates import add_days, as_date, parse_day
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, next_id, without

RULES = Rules(INTERRUPTIONS, BOOKING)


class Show(Action, frozen=True):
    """Goes to a view and a day, which may be typed text."""

    view: View
    day: str


class Search(Action, frozen=True):
    query: str


class SelectEvent(Action, frozen=True):
    event: str | None
    number: int = 0


class OpenDateForm(Action, frozen=True):
    pass


class OpenNewEvent(Action, frozen=True):
    start: str
    minutes: int


class CloseForm(Action, frozen=True):
    pass


class Ask(Action, frozen=True):
    question: Question


class CancelQuestion(Action, frozen=True):
    pass


class CreateEvent(Action, frozen=True):
    typed: Typed


class Undo(Action, frozen=True):
    pass


class OnEvent(Action, frozen=True, kw_only=True):
    """Names an occurrence. With `series`, the action applies to all the others too."""

    event: str
    number: int = 0
    series: bool = False


class OpenEvent(OnEvent, frozen=True):
    pass


class ChangeEvent(OnEvent, frozen=True, kw_only=True):
    """With `notify`, the attendees are told, in a calendar that offers it."""

    notify: bool = False


class SaveEvent(ChangeEvent, frozen=True):
    typed: Typed


class MoveEvent(ChangeEvent, frozen=True):
    start: str


class ResizeEvent(ChangeEvent, frozen=True):
    minutes: int


class DeleteEvent(ChangeEvent, frozen=True):
    pass


class ReplyToEvent(OnEvent, frozen=True):
    reply: Reply


@RULES.add
def show(state: State, action: Show) -> State:
    if action.view == "bookings":
        service_of(state)
    return replace(state, view=action.view, day=parse_day(action.day, state.now), query="", form=None)


@RULES.add
def search(state: State, action: Search) -> State:
    return replace(state, query=action.query.strip())


@RULES.add
def select(state: State, action: SelectEvent) -> State:
    if action.event is None:
        return replace(state, selected=None)
    _existing(state, action.event, action.number)
    return replace(state, selected=Selection(action.event, action.number))


@RULES.add
def open_date_form(state: State, action: OpenDateForm) -> State:
    return replace(state, form=DateForm())


@RULES.add
def open_new(state: State, action: OpenNewEvent) -> State:
    require_length(action.minutes)
    return replace(state, form=NewForm(read_moment(state, action.start), action.minutes))


@RULES.add
def open_event(state: State, action: OpenEvent) -> State:
    event, _ = _own(state, action)
    form = EditForm(action.event, action.number, _whole(event, action))
    return replace(state, form=form, question=None, selected=Selection(action.event, action.number))


@RULES.add
def close_form(state: State, action: CloseForm) -> State:
    return replace(state, form=None)


@RULES.add
def ask(state: State, action: Ask) -> State:
    question = action.question
    _existing(state, question.event, question.number)
    if question.about != "reply":
        _own(state, OnEvent(event=question.event, number=question.number))
    if question.about == "save" and not question.typed:
        raise Refused(tr("There is nothing to save."))
    if question.about == "move":
        question = replace(question, start=read_moment(state, question.start))
    if question.about == "resize":
        require_length(question.minutes)
    return replace(state, question=question, selected=Selection(question.event, question.number))


@RULES.add
def cancel_question(state: State, action: CancelQuestion) -> State:
    return replace(state, question=None)


@RULES.add
def create(state: State, action: CreateEvent) -> State:
    return _changed(state, new_event_id(state), 0, read_event(state, action.typed))


def new_event_id(state: State) -> str:
    return next_id({**state.events, f"e{state.reserved_ids or 0}": None}, "e")


@RULES.add
def save(state: State, action: SaveEvent) -> State:
    (event, _), typed = _own(state, action), action.typed
    if _whole(event, action):
        after: Event | None = with_schedule(event, read_event(state, typed))
    else:
        after = with_occurrence(event, action.number, read_event(state, replace(typed, repeat="never")).details)
    return _told(state, action, _changed(state, action.event, action.number, after))


@RULES.add
def move(state: State, action: MoveEvent) -> State:
    (event, details), start = _own(state, action), read_moment(state, action.start)
    if details.all_day:
        start = queries.days(start).start
    first = event.details
    if action.series:
        days = (as_date(start) - as_date(event.scheduled(action.number).start)).days
        if days and event.repeat == "weekdays":
            raise Refused(tr("A series that repeats every weekday can move to another time, but not to another day."))
        time = (first.start if first.all_day or details.all_day else start)[10:]
        first = first.starting(read_moment(state, add_days(first.day, days) + time))
    return _told(state, action, _revised(state, action, details.starting(start), first))


@RULES.add
def resize(state: State, action: ResizeEvent) -> State:
    event, details = _own(state, action)
    require_length(action.minutes)
    if details.all_day or (action.series and event.details.all_day):
        raise Refused(tr("Edit an all-day event to change its last day."))
    after = _revised(state, action, details.lasting(action.minutes), event.details.lasting(action.minutes))
    return _told(state, action, after)


@RULES.add
def delete(state: State, action: DeleteEvent) -> State:
    event, _ = _own(state, action)
    left = None if action.series else with_occurrence(event, action.number, None)
    return _told(state, action, _changed(state, action.event, action.number, left))


@RULES.add
def reply(state: State, action: ReplyToEvent) -> State:
    event, details = _existing(state, action.event, action.number)
    if details.organiser == state.me:
        raise Refused(tr("You organise this event, so there is no invitation to answer."))
    return _revised(state, action, replace(details, reply=action.reply), replace(event.details, reply=action.reply))


@RULES.add
def undo(state: State, action: Undo) -> State:
    last = str(len(state.history) - 1)
    if last not in state.history:
        raise Refused(tr("There is nothing to undo."))
    step = state.history[last]
    return replace(_put(state, step.event, step.before), history=without(state.history, last))


def _existing(state: State, event: str, number: int) -> tuple[Event, Details]:
    if (found := queries.find(state, event, number)) is None:
        raise Refused(tr("There is no such event."))
    return state.events[event], found.details


def _own(state: State, action: OnEvent) -> tuple[Event, Details]:
    event, details = _existing(state, action.event, action.number)
    if details.organiser != state.me:
        raise Refused(
            tr("Only {name}, who organises this event, can change it.", name=state.people[details.organiser].name)
        )
    return event, details


def _whole(event: Event, action: OnEvent) -> bool:
    return action.series or event.repeat == "never"


def _told(before: State, action: ChangeEvent, after: State) -> State:
    return notified(before, after, action.event, action.number) if action.notify else after


def _revised(state: State, action: OnEvent, occurrence: Details, first: Details) -> State:
    """`first` is what the series then starts with, if the action is for the series."""
    event = state.events[action.event]
    if action.series:
        event = with_schedule(event, replace(event, details=first))
    return _changed(state, action.event, action.number, with_occurrence(event, action.number, occurrence))


def _changed(state: State, key: str, number: int, event: Event | None) -> State:
    """Every change ends here: it can be undone, and the view goes to where the occurrence now is."""
    before, event = state.events.get(key), event if event and any(event.occurrences()) else None
    if event == before:
        return replace(state, form=None, question=None)
    if event is not None:
        _require_rooms(state, key, event)
    state = replace(_put(state, key, event), history={**state.history, str(len(state.history)): Step(key, before)})
    if event is None or (details := event.occurrence(number)) is None:
        return replace(state, selected=None)
    in_view = details.overlaps(queries.period(state))
    return replace(state, selected=Selection(key, number), day=state.day if in_view else details.day)


def _put(state: State, key: str, event: Event | None) -> State:
    events = without(state.events, key) if event is None else {**state.events, key: event}
    return replace(state, events=events, form=None, question=None)


def _require_rooms(state: State, key: str, event: Event) -> None:
    before = state.events[key].occurrences() if key in state.events else ()
    held = {(one.room, one.start, one.end) for _, one in before}
    wanted = [one for _, one in event.occurrences() if one.room and (one.room, one.start, one.end) not in held]
    if not wanted:
        return
    span = Span(start=min(one.start for one in wanted), end=max(one.end for one in wanted))
    others = [busy for source, busy in queries.taken(state, span) if source is None or source.event != key]
    for one in wanted:
        if clashes := [busy for busy in others if one.room in busy.holders and busy.overlaps(one)]:
            room, first = state.rooms[one.room or ""], min(clashes, key=lambda busy: (busy.start, busy.end))
            raise Refused(
                tr("{room} is already booked on {span}. Choose another room or time.", room=room.name, span=first.when)
            )
