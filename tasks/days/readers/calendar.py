"""Reading Harbour Calendar."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.apps.calendar import queries
from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import Span, State
from deskproof.core.dates import full_day, minute_of
from deskproof.tasks.days.notes import Note
from deskproof.tasks.pages.calendar import BusyTimes, CalendarPage, EventFacts, ListedEvent
from deskproof.tasks.screen import Screen

_DAY = 24 * 60


class Availability(NamedTuple):
    """What the event form shows of one day."""

    busy: dict[str, BusyTimes]
    """By name: `You`, the people who were asked about, and the rooms."""
    seats: dict[str, int]

    def is_free(self, who: str, start: int, minutes: int) -> bool:
        times = self.busy[who]
        return not times.away and all(end <= start or start + minutes <= begin for begin, end in times.busy)


class CalendarInState:
    def __init__(self, state: Callable[[], State]) -> None:
        self._state = state

    def invitations(self) -> list[Note]:
        """Those that are not answered."""
        state = self._state()
        pending = (one.details for one in queries.invitations(state) if one.details.reply == "pending")
        return [Note("calendar", state.people[one.organiser].name, one.start, one.notes, one.title) for one in pending]

    def search(self, words: str) -> list[ListedEvent]:
        """The occurrences with every word in their title, notes, people or room, in order. None lasts all day."""
        return _listed(queries.shown(replace(self._state(), query=words)))

    def on(self, day: str) -> list[ListedEvent]:
        """The user's events of one day, declined ones too, in order. None lasts all day."""
        return _listed(queries.during(self._state(), queries.days(day)))

    def read(self, title: str, day: str) -> EventFacts:
        state = self._state()
        found = occurrence(state, title, day)
        one, repeat = found.details, state.events[found.event].repeat
        guests = tuple(sorted(state.people[key].name for key in one.attendees))
        room = state.rooms[one.room].name if one.room else None
        return EventFacts(state.people[one.organiser].name, guests, room, one.notes, repeat, one.reply)

    def availability(self, day: str, people: Sequence[str]) -> Availability:
        state, whole = self._state(), queries.days(day)
        names = {state.me: "You"} | {key: one.name for key, one in state.people.items() if one.name in people}
        taken, busy = [one for _, one in queries.taken(state, whole)], {}
        for key, name in (names | {key: room.name for key, room in state.rooms.items()}).items():
            own = [one for one in taken if key in one.holders]
            away = any(one.away for one in own)
            spans = () if away else queries.merged(own, whole)
            busy[name] = BusyTimes([(minute_of(one.start), minute_of(one.end) or _DAY) for one in spans], away)
        return Availability(busy, {room.name: room.seats for room in state.rooms.values()})


class CalendarOnScreen:
    def __init__(self, screen: Screen) -> None:
        self._page = CalendarPage(screen)

    def invitations(self) -> list[Note]:
        notes = []
        for one in [one for one in self._page.invitations() if one.unanswered]:
            facts = self.read(one.title, one.when.day)
            notes.append(Note("calendar", facts.organiser, one.when.start, facts.notes, one.title))
        return notes

    def search(self, words: str) -> list[ListedEvent]:
        return self._page.search(words)

    def on(self, day: str) -> list[ListedEvent]:
        return self._page.events_on(day)

    def read(self, title: str, day: str) -> EventFacts:
        facts = self._page.details(title, day)
        return facts._replace(attendees=tuple(sorted(facts.attendees)))

    def availability(self, day: str, people: Sequence[str]) -> Availability:
        form = self._page.new_event()
        form.fill("Start date", full_day(day))
        form.set_attendees(people)
        found = Availability(form.availability(), form.rooms())
        form.cancel()
        return found


def occurrence(state: State, title: str, day: str) -> Occurrence:
    likely = {key: one for key, one in state.events.items() if one.title == title or one.exceptions}
    that_day = queries.during(replace(state, events=likely), queries.days(day))
    found = [one for one in that_day if one.details.title == title]
    if len(found) != 1:
        raise ValueError(f"{len(found)} events are called {title!r} on {day}")
    return found[0]


def _listed(found: Iterable[Occurrence]) -> list[ListedEvent]:
    timed = ((one.name, one.details, one.repeats) for one in found if not one.details.all_day)
    return [
        ListedEvent(name, one.title, Span(start=one.start, end=one.end), one.reply == "pending", repeats)
        for name, one, repeats in timed
    ]
