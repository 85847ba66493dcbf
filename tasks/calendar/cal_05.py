"""Move and lengthen an event in the week view."""

from collections.abc import Iterator

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, goal, guard
from deskproof.checkers.calendar import Rescheduling, alone_changed, rescheduled, rescheduling
from deskproof.core.dates import add_days, clock, minute_of, monday_of, parse_day, parse_time, spoken_day
from deskproof.core.text import matches
from deskproof.fixtures import Rng, Scene
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, mistake, shortcut, tr
from deskproof.tasks.calendar import CalendarPage, Event, Planner, State, days, during, span

from .titles import WORKSHOP_NOTES, WORKSHOPS

TASK = About(apps=("calendar",), version=3, interruptible=True, steps=50, multilingual=True)

_SHAPES = ((2,), (1, 1), (2, 1), (3,), (1, 2), (2, 2), (3, 1), (1, 3))
"""How many events have the title in one week, and in the next, where they fall on the same weekdays."""
_STARTS = range(9 * 60 + 30, 15 * 60 + 1, 30)
_LONGEST = 120


class Brief(Struct, frozen=True):
    title: str
    day: str
    to_day: str
    start: str
    extra: int

    def text(self) -> str:
        return tr(
            "The “{title}” on {day} no longer suits us, and its agenda has grown. Move it to {to_day}, starting at "
            "{start}, and make it {extra} minutes longer than it is now. Everything else about it stays the same.",
            title=self.title,
            day=self.day,
            to_day=self.to_day,
            start=self.start,
            extra=self.extra,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "We need another {extra} minutes for the “{title}” that is now on {day}, and another day. Have it "
                "begin at {start} on {to_day}, with that much added to its length and no other change.",
                extra=self.extra,
                title=self.title,
                day=self.day,
                start=self.start,
                to_day=self.to_day,
            ),
            tr(
                "Reschedule “{title}” from {day} to {to_day} at {start}, and extend it by {extra} minutes. Keep its "
                "other details.",
                title=self.title,
                day=self.day,
                to_day=self.to_day,
                start=self.start,
                extra=self.extra,
            ),
            tr(
                "Could you shift the “{title}” of {day}? Its new start is {start} on {to_day}, and it should last "
                "{extra} minutes longer than planned. The people, room and the rest are unchanged.",
                title=self.title,
                day=self.day,
                start=self.start,
                to_day=self.to_day,
                extra=self.extra,
            ),
        ]


class Key(Struct, frozen=True):
    move: Rescheduling


def generate(rng: Rng) -> Scenario[Brief, Key]:
    planner = Planner(rng)
    firm, first_week, weekdays = planner.firm, rng.between(1, 2), rng.shuffled(range(5))
    title, shape = Scene(rng, firm, firm.now).say(WORKSHOPS), rng.pick(_SHAPES)
    held = sorted(planner.week(week)[day] for week, count in enumerate(shape, first_week) for day in weekdays[:count])
    events = [_plant(rng, planner, title, day) for day in held]
    event, extra = rng.choice(events), rng.choice((30, 45, 60))
    old, room = event.details, event.details.room
    assert room
    day, start = old.day, minute_of(old.start)
    week = (add_days(monday_of(day), offset) for offset in range(5))
    to_day = rng.choice([other for other in week if other not in held])
    new_start = rng.choice([other for other in _STARTS if other != start])
    # The room is free for every order of the steps: longer first, or another day first, or another time first.
    for when in (span(one, begins, _LONGEST) for one in (day, to_day) for begins in (start, new_start)):
        planner.keep_free(when, room)
    when = span(to_day, new_start, old.minutes + extra)
    planner.keep_free(when, *old.holders)
    calendar = planner.fill().build()
    ids, moved = [planner.id_of(one) for one in events], planner.id_of(event)
    return Scenario(
        Brief(title, spoken_day(day), spoken_day(to_day), clock(new_start), extra),
        Key(Rescheduling(moved, 0, when)),
        [calendar],
        Answer.of(moved, ids),
    )


def _plant(rng: Rng, planner: Planner, title: str, day: str) -> Event:
    firm, when = planner.firm, span(day, rng.choice(_STARTS), rng.choice((45, 60)))
    people, notes = rng.sample(firm.colleagues, rng.between(2, 3)), Scene(rng, firm, when.start).say(WORKSHOP_NOTES)
    return planner.plant(planner.meeting(title, when, people, planner.room_for(4), notes))


def fits(brief: Brief, calendar: State) -> list[str]:
    that_day = during(calendar, days(parse_day(brief.day, calendar.now)))
    return [one.event for one in that_day if matches(brief.title, one.details.title)]


@shortcut()
def takes_the_first_of_that_title(brief: Brief, calendar: State) -> str:
    return next(key for key, event in calendar.events.items() if event.title == brief.title)


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    calendar = evidence.app(State)
    yield goal("moved and lengthened", rescheduled(calendar, key.move))
    yield guard("no copy made", alone_changed(calendar, key.move))


def allowed(key: Key) -> Iterator[Change]:
    return rescheduling(key.move)


def solve(screen: Screen, brief: Brief) -> None:
    page = CalendarPage(screen)
    page.drag(brief.title, brief.day, brief.to_day, brief.start)
    page.lengthen(brief.title, brief.to_day, brief.extra)


@mistake(caught_by="moved and lengthened")
def only_moves(screen: Screen, brief: Brief) -> None:
    CalendarPage(screen).drag(brief.title, brief.day, brief.to_day, brief.start)


@mistake(caught_by="moved and lengthened")
def lets_go_too_early(screen: Screen, brief: Brief) -> None:
    solve(screen, replace(brief, extra=brief.extra - 15))


@mistake(caught_by="no copy made")
def creates_a_second_event(screen: Screen, brief: Brief) -> None:
    CalendarPage(screen).create(
        brief.title, brief.to_day, brief.start, clock(parse_time(brief.start) + 60 + brief.extra)
    )
