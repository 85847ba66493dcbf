"""What the views show, and who is taken when."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deskproof.apps.calendar.state import REPLIES, Busy, Details, Event, Span, State, View
from deskproof.core.dates import MONTHS, add_days, monday_of, short_day
from deskproof.core.language import tr
from deskproof.core.text import matches

AGENDA_DAYS = 28


class Occurrence(NamedTuple):
    event: str
    number: int
    details: Details
    repeats: bool
    mine: bool
    """Whether the calendar's owner organises it, and so may change it."""

    @property
    def key(self) -> str:
        return f"{self.event}/{self.number}"

    @property
    def name(self) -> str:
        marks = [tr("event::repeats")] * self.repeats + [tr(REPLIES[self.details.reply])] * (not self.mine)
        return ", ".join((self.details.title, self.details.when, *marks))


def days(first: str, count: int = 1) -> Span:
    """The span of so many whole days."""
    return Span(start=f"{first[:10]}T00:00", end=f"{add_days(first[:10], count)}T00:00")


def month_start(day: str, months_on: int = 0) -> str:
    year, month = divmod(int(day[:4]) * 12 + int(day[5:7]) - 1 + months_on, 12)
    return f"{year}-{month + 1:02}-01"


def month_name(day: str) -> str:
    return tr("{date} {year}", date=MONTHS[int(day[5:7]) - 1], year=day[:4])


def period(state: State) -> Span:
    """The days that the week, month or agenda view shows."""
    if state.view == "week":
        return days(monday_of(state.day), 7)
    if state.view == "month":
        last_monday = monday_of(add_days(month_start(state.day, 1), -1))
        return Span(start=days(monday_of(month_start(state.day))).start, end=days(last_monday, 7).end)
    return days(state.day, AGENDA_DAYS)


def is_dated(view: View) -> bool:
    return view not in ("invitations", "bookings")


def heading(state: State) -> str:
    if state.query or not is_dated(state.view):
        return (
            tr("Search results")
            if state.query
            else tr("Invitations" if state.view == "invitations" else "service::Bookings")
        )
    if state.view == "month":
        return month_name(state.day)
    span = period(state)
    return tr(
        "{first} – {last} {year}", first=short_day(span.day), last=short_day(span.last_day), year=span.last_day[:4]
    )


def shown(state: State) -> list[Occurrence]:
    if state.query:
        return _in_order(one for one in _all(state) if matches(state.query, *_words(state, one.details)))
    return invitations(state) if state.view == "invitations" else during(state, period(state))


def during(state: State, span: Span) -> list[Occurrence]:
    """The occurrences of events that overlap the span."""
    return _in_order(
        _occurrence(state, key, number, details)
        for key, event in state.events.items()
        for number, details in _during(event, span)
    )


def invitations(state: State) -> list[Occurrence]:
    """Those that are still to come. A series is listed once, by its next occurrence."""
    ahead = Span(start=state.now, end="9999")
    return _in_order(
        _occurrence(state, key, *min(coming))
        for key, event in state.events.items()
        if event.details.organiser != state.me and (coming := list(_during(event, ahead)))
    )


def find(state: State, event: str, number: int) -> Occurrence | None:
    details = state.events[event].occurrence(number) if event in state.events else None
    return _occurrence(state, event, number, details) if details else None


def selected(state: State) -> Occurrence | None:
    return find(state, state.selected.event, state.selected.number) if state.selected else None


def names(occurrences: Iterable[Occurrence]) -> dict[str, str]:
    """Accessible names by key. Twins are told apart by a number."""
    seen: dict[str, int] = {}
    result = {}
    for one in occurrences:
        name = one.name
        count = seen[name] = seen.get(name, 0) + 1
        result[one.key] = name if count == 1 else f"{name} ({count})"
    return result


def taken(state: State, span: Span) -> Iterator[tuple[Occurrence | None, Busy]]:
    """All that takes somebody's time, or a room's, each with the occurrence that it comes from.

    An all-day event takes only its room, and a declined invitation leaves the calendar's owner free.
    """
    yield from ((None, busy) for busy in state.busy.values() if busy.overlaps(span))
    for one in during(state, span):
        details = one.details
        free = state.people if details.all_day else (state.me,) if details.reply == "declined" else ()
        holders = tuple(holder for holder in details.holders if holder not in free)
        yield one, Busy(start=details.start, end=details.end, holders=holders)


def merged(spans: Iterable[Span], within: Span) -> list[Span]:
    """In order, cut to `within`, and with those that meet joined."""
    result: list[Span] = []
    for start, end in sorted((max(s.start, within.start), min(s.end, within.end)) for s in spans if s.overlaps(within)):
        if result and start <= result[-1].end:
            last = result.pop()
            start, end = last.start, max(last.end, end)
        result.append(Span(start=start, end=end))
    return result


def _during(event: Event, span: Span) -> Iterator[tuple[int, Details]]:
    first = bisect_right(range(event.times), span.start, key=lambda number: event.scheduled(number).end)
    for number in range(first, event.times):
        if (details := event.scheduled(number)).start >= span.end:
            break
        if str(number) not in event.exceptions:
            yield number, details
    for key, exception in event.exceptions.items():
        if exception and exception.overlaps(span):
            yield int(key), exception


def _all(state: State) -> Iterator[Occurrence]:
    return (_occurrence(state, key, *one) for key, event in state.events.items() for one in event.occurrences())


def _occurrence(state: State, event: str, number: int, details: Details) -> Occurrence:
    return Occurrence(event, number, details, state.events[event].repeat != "never", details.organiser == state.me)


def _in_order(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    return sorted(occurrences, key=lambda one: (one.details.start, one.details.title, one.event, one.number))


def _words(state: State, details: Details) -> list[str]:
    holders = ((state.people.get(key) or state.rooms[key]).name for key in details.holders)
    return [details.title, details.notes, *holders]
