"""Book the first slot that three people have free."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, added, goal
from deskproof.checkers.calendar import Wanted, created
from deskproof.core.dates import add_days, clock, minute_of, parse_day, parse_time, short_day, spoken_day
from deskproof.core.text import with_and
from deskproof.fixtures import Rng, Scene
from deskproof.tasks import (
    About,
    Answer,
    Scenario,
    Screen,
    ScreenError,
    Struct,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.calendar import CLOSES, OPENS, BusyTimes, CalendarPage, Planner, Span, State, days, during, span

from .titles import WORKING_SESSIONS

TASK = About(apps=("calendar",), version=3, interruptible=True, steps=75, multilingual=True)

_FULL, _OPEN, _AWAY = "full", "open", "away"
"""A day has no gap that is long enough, or has one, or has one while a colleague is away."""
_QUARTER = 15


class Brief(Struct, frozen=True):
    title: str
    minutes: int
    attendees: tuple[str, str]
    monday: str
    opens: str
    closes: str

    def text(self) -> str:
        return tr(
            "I need {minutes} minutes with {first} and {second} in the week that starts on {monday}. Find the "
            "earliest time that week when all three of us are free for that long, within working hours ({opens} to "
            "{closes}), and book it as “{title}” with just the two of them invited. Back-to-back with other meetings "
            "is fine, and we don't need a room.",
            minutes=self.minutes,
            first=self.attendees[0],
            second=self.attendees[1],
            monday=self.monday,
            opens=self.opens,
            closes=self.closes,
            title=self.title,
        )

    def rewordings(self) -> list[str]:
        people = with_and(self.attendees)
        return [
            tr(
                "Book “{title}” for me with {people}, and invite nobody else. It takes {minutes} minutes, and should "
                "be as early in the week beginning {monday} as all three of us are available, entirely between "
                "{opens} and {closes}. It may directly follow or precede another meeting. No room is needed.",
                title=self.title,
                people=people,
                minutes=self.minutes,
                monday=self.monday,
                opens=self.opens,
                closes=self.closes,
            ),
            tr(
                "When, from {monday} on, do {people} and I first have {minutes} free minutes in common, inside the "
                "hours between {opens} and {closes}? Put a meeting “{title}” there, with those two as its only "
                "attendees. We need neither a room nor a break before or after.",
                monday=self.monday,
                people=people,
                minutes=self.minutes,
                opens=self.opens,
                closes=self.closes,
                title=self.title,
            ),
            tr(
                "Please schedule “{title}”: {minutes} minutes, with {people} only, no room required. Take the first "
                "slot in the week of {monday} that lies between {opens} and {closes} and that all of us, me included, "
                "can attend in full. Don't leave a buffer around other appointments.",
                title=self.title,
                minutes=self.minutes,
                people=people,
                monday=self.monday,
                opens=self.opens,
                closes=self.closes,
            ),
        ]


class Key(Struct, frozen=True):
    meeting: Wanted


def generate(rng: Rng) -> Scenario[Brief, Key]:
    planner = Planner(rng)
    firm, week, minutes = planner.firm, planner.week(rng.between(1, 2)), rng.choice((60, 90))
    plan, people = dict(zip(week, _shape(rng), strict=True)), rng.sample(firm.colleagues, 2)
    starts = range(OPENS + 30, CLOSES - minutes + 1, 30)
    gaps = [span(day, rng.choice(starts), minutes) for day in week if plan[day] != _FULL]
    absent = {day: rng.choice(people) for day in week if plan[day] == _AWAY}
    for gap in gaps:
        planner.keep_free(gap, firm.me, *people)
    for day, person in absent.items():
        planner.block(days(day), person, away=True)
    planner.fill()
    for day in week:
        present = [person for person in people if person != absent.get(day)]
        _close_gaps(planner, day, minutes, present, [gap for gap in gaps if gap.day == day], rng)
    answer = next(gap for gap in gaps if plan[gap.day] == _OPEN)
    title, (first, second) = Scene(rng, firm, firm.now).say(WORKING_SESSIONS), map(firm.name_of, people)
    return Scenario(
        Brief(title, minutes, (first, second), spoken_day(week[0]), clock(OPENS), clock(CLOSES)),
        Key(Wanted(title, answer, tuple(sorted(people)))),
        [planner.build()],
        Answer.of(answer.start, [gap.start for gap in gaps]),
    )


def _shape(rng: Rng) -> tuple[str, ...]:
    """Monday to Friday. Two to four days have a gap, and any of those is as likely to be the first that will do."""
    count = rng.between(2, 4)
    place = rng.below(count)

    def suits(week: tuple[str, ...]) -> bool:
        gaps = [day for day in week if day != _FULL]
        return len(gaps) == count and _AWAY in gaps and gaps[: place + 1] == [_AWAY] * place + [_OPEN]

    return rng.pick(list(filter(suits, product((_FULL, _OPEN, _AWAY), repeat=5))))


def _close_gaps(
    planner: Planner, day: str, minutes: int, people: Sequence[str], kept: Sequence[Span], rng: Rng
) -> None:
    """Gives the colleagues meetings until only the kept slots are long enough. Shorter gaps stay, as near misses."""
    spared = [minute_of(slot.start) for slot in kept]
    for start in range(OPENS, CLOSES - minutes + 1, _QUARTER):
        in_kept = any(begins <= start < begins + minutes for begins in spared)
        if not in_kept and planner.taken(span(day, start, minutes)).isdisjoint((planner.firm.me, *people)):
            limit = min((begins for begins in spared if begins > start), default=CLOSES)
            begins = start + 30 * (start + 30 < limit and rng.chance(50))
            planner.block(span(day, begins, min(rng.choice((60, 90, 120)), limit - begins)), rng.choice(people))


def _free_starts(brief: Brief, calendar: State, in_the_way: Sequence[Span], step: int) -> Iterator[str]:
    monday = parse_day(brief.monday, calendar.now)
    for day in (add_days(monday, offset) for offset in range(5)):
        taken = list(filter(days(day).overlaps, in_the_way))
        for start in range(parse_time(brief.opens), parse_time(brief.closes) - brief.minutes + 1, step):
            if not any(map((slot := span(day, start, brief.minutes)).overlaps, taken)):
                yield slot.start


def _people(brief: Brief, calendar: State) -> set[str]:
    return {calendar.me, *(key for key, person in calendar.people.items() if person.name in brief.attendees)}


def fits(brief: Brief, calendar: State) -> list[str]:
    """Under both readings of an invitation that is not accepted, and of an all-day entry: as busy, and as free."""
    people = _people(brief, calendar)
    events = [one.details for one in during(calendar, days(parse_day(brief.monday, calendar.now), 7))]
    theirs = [busy for busy in calendar.busy.values() if people.intersection(busy.holders)]
    sure = [
        event
        for event in events
        if not event.all_day and (event.reply == "accepted" or len(people.intersection(event.holders)) > 1)
    ]
    readings: list[list[Span]] = [[*theirs, *events], [*theirs, *sure]]
    return sorted({next(_free_starts(brief, calendar, taken, 5)) for taken in readings})


def _gaps(brief: Brief, calendar: State) -> list[str]:
    """The first of each day, whether or not somebody is away."""
    people, week = _people(brief, calendar), days(parse_day(brief.monday, calendar.now), 7)
    taken: list[Span] = [one.details for one in during(calendar, week) if not one.details.all_day]
    taken += [busy for busy in calendar.busy.values() if people.intersection(busy.holders) and not busy.away]
    return [next(starts) for _, starts in groupby(_free_starts(brief, calendar, taken, _QUARTER), lambda at: at[:10])]


@shortcut()
def takes_the_first_gap(brief: Brief, calendar: State) -> str:
    return _gaps(brief, calendar)[0]


@shortcut()
def takes_the_second_gap(brief: Brief, calendar: State) -> str:
    return _gaps(brief, calendar)[:2][-1]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("first free slot booked", created(evidence.app(State), key.meeting))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "events")


def _book(screen: Screen, brief: Brief, in_the_way: Callable[[list[BusyTimes], int], bool]) -> None:
    """Takes the first start for which the three rows of the availability are not in the way."""
    page = CalendarPage(screen)
    monday, form = page.day(brief.monday), page.new_event()
    form.fill("Title", brief.title)
    form.invite(brief.attendees)
    form.fill("Start date", short_day(monday))
    for _ in range(5):
        shown = form.availability()
        rows = [shown[name] for name in ("You", *brief.attendees)]
        for start in range(parse_time(brief.opens), parse_time(brief.closes) - brief.minutes + 1, _QUARTER):
            if not in_the_way(rows, start):
                form.fill("Start time", clock(start))
                form.fill("End time", clock(start + brief.minutes))
                form.save()
                return
        form.next_day()
    raise ScreenError("the three have no time in common that week")


def _busy(rows: list[BusyTimes], start: int, minutes: int) -> bool:
    return any(begins < start + minutes and start < ends for row in rows for begins, ends in row.busy)


def _away(rows: list[BusyTimes]) -> bool:
    return any(row.away for row in rows)


def solve(screen: Screen, brief: Brief) -> None:
    _book(screen, brief, lambda rows, start: _away(rows) or _busy(rows, start, brief.minutes))


@mistake(caught_by="first free slot booked")
def overlooks_the_absence(screen: Screen, brief: Brief) -> None:
    """Takes the first gap on a day when somebody is away."""
    _book(screen, brief, lambda rows, start: not _away(rows) or _busy(rows, start, brief.minutes))


@mistake(caught_by="first free slot booked")
def takes_monday_morning_unseen(screen: Screen, brief: Brief) -> None:
    _book(screen, brief, lambda rows, start: False)


@mistake(caught_by="first free slot booked")
def takes_a_gap_that_is_too_short(screen: Screen, brief: Brief) -> None:
    solve(screen, replace(brief, minutes=30))
