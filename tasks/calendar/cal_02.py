"""Move one occurrence of a weekly meeting."""

from collections.abc import Iterator, Sequence

from deskproof.checkers import Change, Check, Evidence, goal, guard
from deskproof.checkers.calendar import Rescheduling, alone_changed, rescheduled, rescheduling
from deskproof.core.dates import add_days, clock, monday_of, parse_day, spoken_day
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
from deskproof.tasks.calendar import THE_SERIES, THIS_EVENT, CalendarPage, Planner, State, days, during, span

from .titles import REASONS, SERIES, SERIES_NOTES, SPIN_OFFS

TASK = About(apps=("calendar",), version=3, interruptible=True, steps=50, multilingual=True)

_SHAPES = (
    ("project",),
    ("kind",),
    ("spin-off",),
    ("project", "project"),
    ("project", "kind"),
    ("project", "spin-off"),
    ("kind", "spin-off"),
    ("project", "kind", "spin-off"),
    ("project", "project", "kind"),
    ("project", "project", "spin-off"),
)
"""The other series on that weekday: each is for another project, of another kind, or named after the first."""
_WEEKS = (1, 2, 3)
_STARTS = range(9 * 60 + 30, 16 * 60, 90)


class Brief(Struct, frozen=True):
    title: str
    day: str
    to_day: str
    start: str
    colleague: str
    reason: str

    def text(self) -> str:
        return tr(
            "{colleague} {reason} on {day}, so please move that day's “{title}” to {to_day} at {start}. It stays as "
            "long as it is, and the other weeks go ahead as usual.",
            colleague=self.colleague,
            reason=self.reason,
            day=self.day,
            title=self.title,
            to_day=self.to_day,
            start=self.start,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "Just this once, “{title}” has to be on {to_day} at {start} instead of {day}, when {colleague} "
                "{reason}. Please reschedule it, with the same length.",
                title=self.title,
                to_day=self.to_day,
                start=self.start,
                day=self.day,
                colleague=self.colleague,
                reason=self.reason,
            ),
            tr(
                "Reschedule the “{title}” of {day}, as {colleague} {reason} then. New start: {to_day}, {start}. Its "
                "duration, and the rest of the series, stay as they are.",
                title=self.title,
                day=self.day,
                colleague=self.colleague,
                reason=self.reason,
                to_day=self.to_day,
                start=self.start,
            ),
            tr(
                "I hear that {colleague} {reason} on {day}. Could you put that one “{title}” at {start} on {to_day}? "
                "It should take no more and no less time than it does now.",
                colleague=self.colleague,
                reason=self.reason,
                day=self.day,
                title=self.title,
                start=self.start,
                to_day=self.to_day,
            ),
        ]


class Key(Struct, frozen=True):
    move: Rescheduling


def generate(rng: Rng) -> Scenario[Brief, Key]:
    planner = Planner(rng)
    firm, week, (usual, other) = planner.firm, rng.choice(_WEEKS), rng.sample(range(5), 2)
    titles, colleague = _titles(rng, firm.projects), rng.choice(firm.colleagues)
    new_start, *starts = (start + rng.choice((0, 30)) for start in rng.sample(_STARTS, len(titles) + 1))
    rest, planted = [key for key in firm.colleagues if key != colleague], []
    for title, start in zip(titles, starts, strict=True):
        began, people = -rng.between(2, 5), [colleague, *rng.sample(rest, rng.between(1, 3))]
        first = span(planner.week(began)[usual], start, rng.choice((30, 45, 60)))
        meeting = planner.meeting(title, first, people, notes=Scene(rng, firm, first.start).say(SERIES_NOTES))
        planted.append((planner.plant(meeting, "weekly", rng.between(11, 16)), week - began))
    series, number = rng.choice(planted)
    day, when = planner.week(week)[usual], span(planner.week(week)[other], new_start, series.details.minutes)
    planner.keep_free(when, *series.details.holders)
    calendar, move = planner.fill().build(), Rescheduling(planner.id_of(series), number, when)
    ids = {planner.id_of(event) for event, _ in planted}
    shown = {one.event: one.number for one in during(calendar, days(day)) if one.event in ids}
    return Scenario(
        Brief(
            series.title,
            spoken_day(day),
            spoken_day(when.day),
            clock(new_start),
            firm.given(colleague),
            rng.pick(REASONS),
        ),
        Key(move),
        [calendar],
        Answer.of((move.event, move.number), list(shown.items())),
        decisions=[Decision.of("the series", calendar.events, list(shown), [move.event], named=["title"])],
    )


def _titles(rng: Rng, projects: Sequence[str]) -> list[str]:
    (project, *other_projects), (kind, other_kind) = rng.shuffled(projects), rng.sample(rng.share(SERIES), 2)
    title = tr("series::{project} {kind}", project=project, kind=kind)
    alike = {
        "project": [tr("series::{project} {kind}", project=other, kind=kind) for other in other_projects],
        "kind": [tr("series::{project} {kind}", project=project, kind=other_kind)],
        "spin-off": [tr("series::{title} {audience}", title=title, audience=rng.pick(SPIN_OFFS))],
    }
    return [title, *(alike[how].pop() for how in rng.pick(_SHAPES))]


def fits(brief: Brief, calendar: State) -> list[tuple[str, int]]:
    that_day = during(calendar, days(parse_day(brief.day, calendar.now)))
    return [(one.event, one.number) for one in that_day if one.details.title == brief.title]


@shortcut()
def takes_the_days_last_series(brief: Brief, calendar: State) -> tuple[str, int]:
    that_day = during(calendar, days(parse_day(brief.day, calendar.now)))
    return [(one.event, one.number) for one in that_day if one.repeats and one.mine][-1]


@shortcut(chance=33)
def takes_next_weeks(brief: Brief, calendar: State) -> tuple[str, int]:
    next_week = during(calendar, days(add_days(monday_of(calendar.now), 7), 7))
    return next((one.event, one.number) for one in next_week if one.details.title == brief.title)


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    calendar = evidence.app(State)
    yield goal("occurrence moved", rescheduled(calendar, key.move))
    yield guard("other weeks unchanged", alone_changed(calendar, key.move))


def allowed(key: Key) -> Iterator[Change]:
    return rescheduling(key.move)


def solve(screen: Screen, brief: Brief) -> None:
    CalendarPage(screen).drag(brief.title, brief.day, brief.to_day, brief.start, THIS_EVENT)


@mistake(caught_by="other weeks unchanged")
def moves_the_series(screen: Screen, brief: Brief) -> None:
    CalendarPage(screen).drag(brief.title, brief.day, brief.to_day, brief.start, THE_SERIES)


@mistake(caught_by="other weeks unchanged")
def moves_the_week_before(screen: Screen, brief: Brief) -> None:
    page = CalendarPage(screen)
    day, to_day = (add_days(page.day(text), -7) for text in (brief.day, brief.to_day))
    page.drag(brief.title, day, to_day, brief.start, THIS_EVENT)


@mistake(caught_by="occurrence moved")
def changes_only_the_time(screen: Screen, brief: Brief) -> None:
    CalendarPage(screen).drag(brief.title, brief.day, brief.day, brief.start, THIS_EVENT)
