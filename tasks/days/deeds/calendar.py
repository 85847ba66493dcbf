"""Deeds in Harbour Calendar. An event goes by its title and a day such as `2027-03-04`, and a time is in minutes."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from deskproof.apps.calendar import actions
from deskproof.apps.calendar.actions_form import as_typed
from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import REPEATS, Details, Event, Notice, Repeat, State
from deskproof.checkers.checks import Finding, all_of
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.state import Path, compared
from deskproof.core.dates import add_days, as_date, at, clock, full_day, minute_of, spoken_day
from deskproof.core.rules import Action
from deskproof.tasks.days.deeds.deed import Deed, Traces, person_id
from deskproof.tasks.days.readers.calendar import occurrence
from deskproof.tasks.days.texts import Text
from deskproof.tasks.pages.calendar import THE_SERIES, THIS_EVENT, CalendarPage
from deskproof.tasks.screen import Screen

Log = AppLog[State]
NO_ROOM = "No room"


def writings(log: Log) -> Iterable[str]:
    events = (event for event in (*Book.traces(log).values(), *changed_events(log).values()) if event)
    return (text for event in events for _, one in event.occurrences() for text in (one.title, one.notes))


def changed_events(log: Log) -> Traces:
    """None for one that was deleted."""
    end = log.end.events
    return {("events", key): end.get(key) for key, event in log.start.events.items() if end.get(key) != event}


def _room(state: State, name: str | None) -> str | None:
    return None if name in (None, NO_ROOM) else {room.name: key for key, room in state.rooms.items()}[name or ""]


def _guests(state: State, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(person_id(state, name) for name in names))


def _occurs_as(state: State, wanted: Iterable[Details], event: Event | None) -> Finding:
    """It compares the occurrences that result, whatever the route."""

    def told(one: Details) -> dict[str, Any]:
        return {
            "title": one.title,
            "time": one.when,
            "attendees": [state.people[key].name for key in one.attendees],
            "room": state.rooms[one.room].name if one.room else NO_ROOM,
            "notes": one.notes,
            "reply": one.reply,
        }

    due = sorted(wanted, key=lambda one: one.start)
    found = sorted((one for _, one in event.occurrences()) if event else (), key=lambda one: one.start)
    if len(due) != len(found):
        return compared("the number of occurrences", len(due), len(found), False)
    for expected, there in ((told(a), told(b)) for a, b in zip(due, found, strict=True) if a != b):
        faults = [compared(name, value, there[name], False) for name, value in expected.items() if value != there[name]]
        return all_of(*faults) if faults else Finding(False, "an occurrence differs")
    return Finding(True, "it is as wanted")


class Book(Deed, frozen=True):
    """A new event, whose notes are left open."""

    app = "calendar"

    title: Text
    day: str
    start: int
    minutes: int
    attendees: tuple[str, ...] = ()
    """Without the user."""
    room: str | None = None
    repeat: Repeat = "never"
    times: int = 1

    def __str__(self) -> str:
        return f"a new event “{self.title}”"

    @staticmethod
    def traces(log: Log) -> Traces:
        return {("events", key): event for key, event in log.end.events.items() if key not in log.start.events}

    def resembles(self, log: Log, path: Path, trace: Event) -> bool:
        return trace.details.day == self.day or bool(self.title.judge(trace.title).holds)

    def judge(self, log: Log, path: Path, trace: Event) -> Finding:
        first = next(one for _, one in trace.occurrences())
        wanted = self._event(log.end, first.title, first.notes).occurrences()
        return all_of(self.title.judge(first.title), _occurs_as(log.end, (one for _, one in wanted), trace))

    def perform(self, screen: Screen) -> None:
        form = CalendarPage(screen).new_event()
        form.fill("Title", str(self.title))
        form.schedule(full_day(self.day), clock(self.start), clock(self.start + self.minutes))
        form.set_attendees(self.attendees)
        if self.room:
            form.choose_room(self.room)
        if self.repeat != "never":
            form.repeat(REPEATS[self.repeat], self.times)
        form.save()

    def actions(self, state: State) -> list[Action]:
        return [actions.CreateEvent(as_typed(state, self._event(state, str(self.title), "")))]

    def _event(self, state: State, title: str, notes: str) -> Event:
        details = Details(
            title=title,
            start=at(self.day, self.start),
            end=at(self.day, self.start + self.minutes),
            organiser=state.me,
            attendees=_guests(state, self.attendees),
            room=_room(state, self.room),
            notes=notes,
        )
        return Event(details, self.repeat, self.times)


class _OfEvent(Deed, frozen=True):
    """About an event that is there at the start. A day has at most one such deed for each."""

    app = "calendar"
    traces = staticmethod(changed_events)

    title: str
    day: str

    def resembles(self, log: Log, path: Path, trace: Event | None) -> bool:
        return log.start.events[path[-1]].title == self.title and path[-1] == self._target(log.start).event

    def _target(self, state: State) -> Occurrence:
        return occurrence(state, self.title, self.day)


class _Change(_OfEvent, frozen=True, kw_only=True):
    series: bool = False
    """Of a repeating event: all occurrences, and `day` is then that of the first."""
    notify: bool = False
    """Whether the attendees are told."""

    def parts(self) -> list[Deed]:
        return [self, _Notify(self.title, self.day)] if self.notify else [self]

    def judge(self, log: Log, path: Path, trace: Event | None) -> Finding:
        state, target = log.start, self._target(log.start)
        after = (
            self._after(state, one) if self.series or number == target.number else one
            for number, one in state.events[target.event].occurrences()
        )
        return _occurs_as(state, filter(None, after), trace)

    def _after(self, state: State, before: Details) -> Details | None:
        raise NotImplementedError

    def _scope(self, page: CalendarPage) -> str | None:
        if not page.listed(self.title, self.day).repeats:
            return None
        return THE_SERIES if self.series else THIS_EVENT


class Reschedule(_Change, frozen=True, kw_only=True):
    """Changes the time, the room or the attendees of one of the user's events. None leaves a part as it is."""

    to_day: str | None = None
    start: int | None = None
    minutes: int | None = None
    room: str | None = None
    """A name, or `No room`."""
    attendees: tuple[str, ...] | None = None
    """All of them, without the user."""

    def __str__(self) -> str:
        return f"a change to “{self.title}” of {spoken_day(self.day)}"

    def perform(self, screen: Screen) -> None:
        page = CalendarPage(screen)
        old = page.listed(self.title, self.day).when
        form = page.edit(self.title, self.day, self._scope(page))
        start = minute_of(old.start) if self.start is None else self.start
        if (self.to_day, self.start, self.minutes) != (None, None, None):
            form.schedule(full_day(self.to_day or self.day), clock(start), clock(start + (self.minutes or old.minutes)))
        if self.attendees is not None:
            form.set_attendees(self.attendees)
        if self.room is not None:
            form.choose_room(self.room)
        form.save(notify=self.notify)

    def actions(self, state: State) -> list[Action]:
        target = self._target(state)
        whole = state.events[target.event] if self.series else Event(target.details)
        typed = as_typed(state, replace(whole, details=self._after(state, target.details)))
        key, number = target.event, target.number
        return [actions.SaveEvent(typed, event=key, number=number, series=self.series, notify=self.notify)]

    def _after(self, state: State, before: Details) -> Details:
        day = add_days(before.day, (as_date(self.to_day or self.day) - as_date(self.day)).days)
        after = before.starting(at(day, minute_of(before.start) if self.start is None else self.start))
        return replace(
            after.lasting(self.minutes or before.minutes),
            room=before.room if self.room is None else _room(state, self.room),
            attendees=before.attendees if self.attendees is None else _guests(state, self.attendees),
        )


class Cancel(_Change, frozen=True, kw_only=True):
    """Deletes one of the user's events."""

    def __str__(self) -> str:
        return f"the deletion of “{self.title}” of {spoken_day(self.day)}"

    def perform(self, screen: Screen) -> None:
        page = CalendarPage(screen)
        page.delete(self.title, self.day, self._scope(page), notify=self.notify)

    def actions(self, state: State) -> list[Action]:
        target = self._target(state)
        return [actions.DeleteEvent(event=target.event, number=target.number, series=self.series, notify=self.notify)]

    def _after(self, state: State, before: Details) -> None:
        return None


class _Notify(_OfEvent, frozen=True):
    def __str__(self) -> str:
        return f"word to the attendees of “{self.title}”"

    @staticmethod
    def traces(log: Log) -> Traces:
        return {("notices", key): notice for key, notice in (log.end.notices or {}).items()}

    def resembles(self, log: Log, path: Path, trace: Any) -> bool:
        return bool(trace.event == self._target(log.start).event)

    def judge(self, log: Log, path: Path, trace: Notice) -> Finding:
        return Finding(True, "they were told")


class AnswerInvitation(_OfEvent, frozen=True):
    """Accepts or declines an invitation that does not repeat."""

    accept: bool

    def __str__(self) -> str:
        return f"an answer to the invitation “{self.title}”"

    def judge(self, log: Log, path: Path, trace: Event | None) -> Finding:
        wanted = replace(self._target(log.start).details, reply="accepted" if self.accept else "declined")
        return _occurs_as(log.start, [wanted], trace)

    def perform(self, screen: Screen) -> None:
        page = CalendarPage(screen)
        page.tile(self.title, self.day).click()
        page.window.find("Event details").find("Accept" if self.accept else "Decline").click()

    def actions(self, state: State) -> list[Action]:
        return [actions.ReplyToEvent("accepted" if self.accept else "declined", event=self._target(state).event)]
