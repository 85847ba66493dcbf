"""Decline the invitations that clash with a trip."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from deskproof.checkers import Change, Check, Evidence, goal
from deskproof.checkers.calendar import replied, replying
from deskproof.core.dates import add_days, add_minutes, at, minute_of, weekday
from deskproof.fixtures import Rng, Scene
from deskproof.tasks import (
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Struct,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.calendar import CLOSES, OPENS, CalendarPage, Planner, Span, State, days, during, span

from .titles import CITIES, TRIP_NOTES, TRIPS

TASK = About(apps=("calendar",), version=3, interruptible=True, steps=60, multilingual=True)

_COUNTS = ((2, 4), (2, 5), (2, 6), (3, 4), (4, 3))
"""So many invitations clash, and so many times as many are unanswered. The clashes are one of those runs in the list,
so no place in it is likelier than another."""
_CROSSINGS = ((True, False), (False, True), (True, True))
"""Whether an invitation runs across the trip's start, and whether one runs across its end."""


class Brief(Struct, frozen=True):
    trip: str

    def text(self) -> str:
        return tr(
            "“{trip}” is in my calendar, and its times are door to door. Please decline every unanswered invitation "
            "that I would miss all or part of because of it. Leave the other invitations as they are.",
            trip=self.trip,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "I'm out of the office for exactly the time of “{trip}”, travel included. Of the invitations that I "
                "haven't answered yet, decline those of which I would miss any part, and touch no others.",
                trip=self.trip,
            ),
            tr(
                "Go through the invitations marked as not answered, and decline each one that overlaps “{trip}”, "
                "whose times already allow for the journey. All other invitations stay as they are.",
                trip=self.trip,
            ),
            tr(
                "Could you send my regrets, with Decline, for any invitation that is not answered and falls wholly or "
                "partly within “{trip}”? I need no extra time before or after it. Don't change any other reply.",
                trip=self.trip,
            ),
        ]


class Key(Struct, frozen=True):
    invitations: tuple[str, ...]


class _Edge(NamedTuple):
    """The unanswered invitations on the day of the departure, or of the return."""

    crossing: bool
    """One lies partly within the trip."""
    touching: bool
    """One ends just as the trip starts, or starts just as it ends."""
    clear: int
    """So many more lie outside it."""

    @property
    def spared(self) -> int:
        return self.touching + self.clear


def generate(rng: Rng) -> Scenario[Brief, Key]:
    planner = Planner(rng)
    firm, nights, (count, runs) = planner.firm, rng.between(1, 3), rng.choice(_COUNTS)
    ahead = [firm.workday(offset) for offset in range(1, 24)]
    first = rng.choice([day for day in ahead[4:11] if weekday(day) + nights < 5])
    last = add_days(first, nights)
    place = rng.below(runs)
    earlier, later = count * place, count * (runs - 1 - place)
    leaving, returning = _shape(rng, earlier, later)
    # Any quarter of an hour that leaves room for the near misses, or the clashes would mostly be in the afternoon.
    leaves = rng.choice(range(OPENS + 60 + 30 * leaving.clear, CLOSES - 120, 15))
    returns = rng.choice(range(OPENS + 60, CLOSES - 60 - 30 * returning.clear, 15))
    trip = Span(start=at(first, leaves), end=at(last, returns))
    titles = [Scene(rng, firm, firm.now, city=city).say(TRIPS) for city in rng.sample(rng.share(CITIES), 3)]
    _plant_trip(rng, planner, titles[0], trip)

    within = _starts_within(trip)
    crossing = [add_minutes(trip.start, -15)] * leaving.crossing + [add_minutes(trip.end, -15)] * returning.crossing
    # An invitation lasts from 30 to 60 minutes.
    clashing = [planner.invite_at(start) for start in (*crossing, *rng.sample(within, count - len(crossing)))]
    for start in rng.sample(within, rng.between(0, 2)):
        planner.invite_at(start, rng.choice(("accepted", "tentative")))
    _plant_near_misses(rng, planner, trip, leaving, returning)
    before, after = [day for day in ahead if day < first], [day for day in ahead if day > last][:8]
    _plant_apart(rng, planner, before, earlier - leaving.spared, titles[1])
    _plant_apart(rng, planner, after, later - returning.spared, titles[2])

    calendar = planner.fill(unanswered=0).build()
    ids = tuple(map(planner.id_of, sorted(clashing, key=lambda event: event.details.start)))
    unanswered = [key for key, event in calendar.events.items() if event.details.reply == "pending"]
    return Scenario(
        Brief(titles[0]),
        Key(ids),
        [calendar],
        Answer(ids, place, runs),
        decisions=[Decision.of("the clashes", calendar.events, unanswered, ids)],
    )


def _shape(rng: Rng, earlier: int, later: int) -> tuple[_Edge, _Edge]:
    """The two edges, with at most so many invitations before and after the trip. One crosses, and one touches."""
    outside = list(product((False, True), range(4)))
    fitting = [
        (before, after)
        for before, after in product(outside, outside)
        if (before[0] or after[0]) and sum(before) <= earlier and sum(after) <= later
    ]
    # A lone near miss is the easiest to guess, so it is half as likely as the others.
    before, after = rng.choice(fitting + [pair for pair in fitting if sum(map(sum, pair)) > 1])
    # Both splits have every number of near misses, each with other crossings.
    turn = (sum(before) + sum(after)) % len(_CROSSINGS)
    at_start, at_end = rng.pick(_CROSSINGS[turn:] + _CROSSINGS[:turn])
    return _Edge(at_start, *before), _Edge(at_end, *after)


def _starts_within(trip: Span) -> list[str]:
    on = (add_days(trip.day, offset) for offset in range(weekday(trip.end) - weekday(trip.start) + 1))
    hours = (span(day, start, 60) for day in on for start in range(OPENS, CLOSES - 30, 30))
    return [hour.start for hour in hours if trip.start <= hour.start and hour.end <= trip.end]


def _plant_trip(rng: Rng, planner: Planner, title: str, when: Span) -> None:
    planner.plant(planner.meeting(title, when, notes=Scene(rng, planner.firm, when.start).say(TRIP_NOTES)))


def _plant_near_misses(rng: Rng, planner: Planner, trip: Span, leaving: _Edge, returning: _Edge) -> None:
    if leaving.touching:
        planner.invite_until(trip.start)
    if returning.touching:
        planner.invite_at(trip.end)
    for start in rng.sample(range(OPENS, minute_of(trip.start) - 60, 30), leaving.clear):
        planner.invite_at(at(trip.day, start))
    for start in rng.sample(range(CLOSES - 60, minute_of(trip.end), -30), returning.clear):
        planner.invite_at(at(trip.last_day, start))


def _plant_apart(rng: Rng, planner: Planner, among: Sequence[str], count: int, other_trip: str) -> None:
    """So many invitations on these days. One of them may clash with another trip, which the brief is not about."""
    if count and rng.chance(40):
        day, count = rng.choice(among), count - 1
        _plant_trip(rng, planner, other_trip, span(day, 30 * rng.between(16, 20), 30 * rng.between(12, 16)))
        planner.invite_at(at(day, 30 * rng.between(20, 26)))
    for _ in range(count):
        planner.invite_on(among)


def _unanswered(calendar: State, when: Span) -> tuple[str, ...]:
    return tuple(one.event for one in during(calendar, when) if one.details.reply == "pending")


def _trips(brief: Brief, calendar: State) -> list[Span]:
    return [event.details for event in calendar.events.values() if event.title == brief.trip]


def fits(brief: Brief, calendar: State) -> list[tuple[str, ...]]:
    return [_unanswered(calendar, trip) for trip in _trips(brief, calendar)]


def _on_its_days(brief: Brief, calendar: State) -> tuple[str, ...]:
    (trip,) = _trips(brief, calendar)
    return _unanswered(calendar, Span(start=days(trip.day).start, end=days(trip.last_day).end))


@shortcut(chance=5)
def declines_all_on_its_days_but_the_last(brief: Brief, calendar: State) -> tuple[str, ...]:
    return _on_its_days(brief, calendar)[:-1]


@shortcut(chance=5)
def declines_all_on_its_days_but_the_first(brief: Brief, calendar: State) -> tuple[str, ...]:
    return _on_its_days(brief, calendar)[1:]


@shortcut(chance=5)
def declines_all_on_its_days_but_the_outermost(brief: Brief, calendar: State) -> tuple[str, ...]:
    return _on_its_days(brief, calendar)[1:-1]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("clashing invitations declined", replied(evidence.app(State), key.invitations, "declined"))


def allowed(key: Key) -> Iterator[Change]:
    return replying(key.invitations)


def _reply(screen: Screen, brief: Brief, clashes: Callable[[Span, Span], bool], button: str = "Decline") -> None:
    page = CalendarPage(screen)
    (trip,) = (found for found in page.search(brief.trip) if found.title == brief.trip)
    for invitation in page.invitations(until=trip.when.end):
        if invitation.unanswered and clashes(invitation.when, trip.when):
            page.reply(invitation, button)


def solve(screen: Screen, brief: Brief) -> None:
    _reply(screen, brief, Span.overlaps)


@mistake(caught_by="clashing invitations declined")
def declines_the_one_that_touches(screen: Screen, brief: Brief) -> None:
    _reply(screen, brief, lambda one, trip: one.start <= trip.end and trip.start <= one.end)


@mistake(caught_by="clashing invitations declined")
def keeps_a_partial_clash(screen: Screen, brief: Brief) -> None:
    _reply(screen, brief, lambda one, trip: trip.start <= one.start and one.end <= trip.end)


@mistake(caught_by="clashing invitations declined")
def answers_maybe(screen: Screen, brief: Brief) -> None:
    _reply(screen, brief, Span.overlaps, "Maybe")
