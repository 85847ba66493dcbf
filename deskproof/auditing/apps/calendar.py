"""The variations of Harbour Calendar."""

from collections.abc import Iterator

from msgspec.structs import replace

from deskproof.apps.calendar import actions as do, queries
from deskproof.apps.calendar.actions_form import as_typed
from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import Question, State, Typed
from deskproof.auditing.apps import Touched
from deskproof.core.dates import add_days, add_minutes
from deskproof.core.rules import Action
from deskproof.fixtures.rng import Rng


def browsing(state: State, rng: Rng) -> list[Action]:
    one = rng.choice([one for one in _near(state) if one.mine])
    return [
        do.Show("month", add_days(state.day, 31)),
        do.Search("review"),
        *([do.Show("bookings", state.day)] if state.service else []),
        do.Show("invitations", state.day),
        do.SelectEvent(one.event, one.number),
        do.Ask(Question("delete", one.event, one.number)),
        do.CancelQuestion(),
        do.OpenEvent(event=one.event, number=one.number),
        do.CloseForm(),
        do.OpenNewEvent(state.now, 30),
        do.CloseForm(),
        do.Show("week", state.day),
    ]


def detours(state: State, rng: Rng) -> Iterator[list[Action]]:
    near = _near(state)
    for repeats in sorted({one.repeats for one in near if _movable(one)}):  # A calendar may hold no such series.
        one = rng.choice([one for one in near if _movable(one) and one.repeats == repeats])
        there, back = add_minutes(one.details.start, 30), one.details.start
        yield [do.MoveEvent(start, event=one.event, number=one.number) for start in (there, back)]
    key, number = rng.choice([(one.event, one.number) for one in near if one.mine])
    typed = as_typed(state, state.events[key])
    forms = replace(typed, title="A slip"), typed
    yield [do.SaveEvent(form, event=key, number=number, series=True) for form in forms]
    yield [do.DeleteEvent(event=key, number=number, series=True), do.Undo()]
    yield [_reminder(state), do.DeleteEvent(event=do.new_event_id(state))]
    one = rng.choice([one for one in near if not one.mine])
    yield [do.ReplyToEvent(reply, event=one.event, number=one.number) for reply in ("tentative", one.details.reply)]


def strays(state: State, touched: Touched, rng: Rng) -> Iterator[list[Action]]:
    near = [one for one in _near(state) if ("events", one.event) not in touched]
    yield [_reminder(state)]
    one = rng.choice([one for one in near if _movable(one)])
    yield [do.ResizeEvent(one.details.minutes + 15, event=one.event, number=one.number)]
    one = rng.choice([one for one in near if one.mine])
    yield [do.DeleteEvent(event=one.event, number=one.number)]
    one = rng.choice([one for one in near if not one.mine and one.details.reply != "tentative"])
    yield [do.ReplyToEvent("tentative", event=one.event, number=one.number)]


def _near(state: State) -> list[Occurrence]:
    return queries.during(state, queries.days(add_days(state.now, -14), 42))


def _movable(one: Occurrence) -> bool:
    """A room might be taken at the other time."""
    return one.mine and one.details.room is None and not one.details.all_day


def _reminder(state: State) -> do.CreateEvent:
    day = state.now[:10]
    return do.CreateEvent(
        Typed(title="Water the plants", start_day=day, start_time="18:00", end_day=day, end_time="18:15")
    )
