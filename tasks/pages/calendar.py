"""Harbour Calendar. Days and times go in as a brief spells them, such as `Tuesday 9 March` and `14:30`."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from deskproof.apps.calendar.state import REPEATS, REPLIES, Repeat, Reply, Span
from deskproof.checkers.slots import DAY
from deskproof.core.dates import (
    MONTHS,
    WEEKDAYS,
    add_days,
    at,
    clock,
    full_day_pattern,
    monday_of,
    parse_day,
    parse_time,
    spoken_day,
)
from deskproof.core.language import fields_of, mark, tr, tr_pattern, untranslated
from deskproof.core.office import given_and_family
from deskproof.tasks.pages.prompts import BANNER, COOKIES, PERMISSION, place, retried, search_for
from deskproof.tasks.screen import Control, Screen, ScreenError, any_of

THIS_EVENT, THE_SERIES = "This event", "The series"
"""The two answers to the question that a change of a repeating event brings up."""

_TIME = r"\d\d:\d\d"
_STATUS = mark("Today is {day} {year}, {time}  ·  {count}")
_NOTIFY = "Notify attendees"
_AFTER_A_CHANGE = _NOTIFY, "Toolbar", "Availability", "Repeating event", PERMISSION, BANNER, COOKIES
_LETTERS_TO_TYPE = 4
"""Three could be part of the company's domain, and then suggest everybody."""


class ListedEvent(NamedTuple):
    """An event with times, as its tile or row says it."""

    name: str
    title: str
    when: Span
    unanswered: bool
    repeats: bool


class BusyTimes(NamedTuple):
    """A row of the form's availability."""

    busy: list[tuple[int, int]]
    """In minutes since midnight."""
    away: bool


class EventFacts(NamedTuple):
    """What the details pane says of an event. People and the room go by name."""

    organiser: str
    attendees: tuple[str, ...]
    """In alphabetical order, and without the organiser."""
    room: str | None
    notes: str
    repeat: Repeat
    reply: Reply
    """The user's own."""


class EventForm:
    def __init__(self, window: Control) -> None:
        self._window = window

    def fill(self, field: str, text: str) -> None:
        self._window.find(field, "field").fill(text)

    def invite(self, names: Iterable[str]) -> None:
        """Types the start of each family name, and takes the suggestion."""
        field = self._window.find("Attendees", "field")
        field.click()
        for name in names:
            letters = given_and_family(name)[1][:_LETTERS_TO_TYPE]
            if field.quiet:
                field.fill(", ".join(filter(None, (field.text.rstrip(", "), letters))))
            else:
                self._window.press("End")
                self._window.type(letters)
            self._window.find("Attendees suggestions").find(re.compile(f"^{re.escape(name)} <")).click()

    def set_attendees(self, names: Iterable[str]) -> None:
        """Replaces them all, by full names."""
        self.fill("Attendees", "".join(f"{name}," for name in names))

    def repeat(self, choice: str, times: int) -> None:
        self._window.find("Repeat").choose(choice)
        self.fill("Occurrences", str(times))

    def cancel(self) -> None:
        self._window.find("Cancel", "button").click()

    def schedule(self, day: str, start: str, end: str) -> None:
        """The end date follows the start date by itself."""
        self.fill("Start date", day)
        self.fill("Start time", start)
        self.fill("End time", end)

    def choose_room(self, room: str) -> None:
        self._window.find("Room").choose(room)

    def next_day(self) -> None:
        self._window.find("Next day").click()

    def availability(self) -> dict[str, BusyTimes]:
        """On the start date: `You`, then the attendees and the rooms by name."""
        rows = (name.partition(": ") for name in self._window.find("Availability").names())
        return {
            fields_of("{room} ({count} seats)", who).get("room", untranslated(who, ["You"])): BusyTimes(
                [(parse_time(start), parse_time(end)) for start, end in re.findall(f"({_TIME})–({_TIME})", said)],
                said.startswith(tr("Away all day").lower()),
            )
            for who, _, said in rows
        }

    def rooms(self) -> dict[str, int]:
        """The seats of each room, by its name."""
        names = (name.partition(": ")[0] for name in self._window.find("Availability").names())
        rooms = (fields_of("{room} ({count} seats)", name) for name in names)
        return {found["room"]: int(found["count"]) for found in rooms if found}

    def save(self, *, notify: bool = False) -> None:
        """`notify` answers the question whether to notify the attendees, if it comes."""
        retried(self._window, self._window.find("Save").click)
        _answer_notify(self._window, notify)


class CalendarPage:
    """The steps of a solution in Harbour Calendar."""

    def __init__(self, screen: Screen) -> None:
        self.window = screen.app("calendar")
        self._today = ""

    def today(self) -> str:
        if not self._today:
            status = self.window.find(tr_pattern(_STATUS)).name
            found = fields_of(_STATUS, status, year=r"\d{4}")
            self._today = parse_day(found["day"], found["year"])
        return self._today

    def day(self, text: str) -> str:
        """As `2027-03-09`."""
        return parse_day(text, self.today())

    def show_week(self, day: str) -> None:
        self.window.find("View: Week").set_checked(True)
        monday = monday_of(self.day(day))
        # A heading has no year, and the week may lie in the next one.
        while (shown := DAY.read(self._heading(WEEKDAYS[0]).name.removesuffix(tr("{day}, today", day="")))) != monday:
            self.window.find("Next" if shown < monday else "Previous").click()

    def events_on(self, day: str) -> list[ListedEvent]:
        """Goes to its week. They are in order of time."""
        self.show_week(day)
        found, day = _entries(self.window.find("Hours").names("button")), self.day(day)
        return sorted((one for one in found if one.when.day == day), key=lambda one: (one.when.start, one.title))

    def listed(self, title: str, day: str) -> ListedEvent:
        """Goes to its week."""
        if len(found := [one for one in self.events_on(day) if one.title == title]) != 1:
            raise ScreenError(f"{len(found)} events are called {title!r} on {self.day(day)}")
        return found[0]

    def tile(self, title: str, day: str) -> Control:
        """Goes to its week."""
        return self.window.find("Hours").find(self.listed(title, day).name)

    def new_event(self) -> EventForm:
        self.window.find("New event", "button").click()
        return EventForm(self.window)

    def create(
        self, title: str, day: str, start: str, end: str, attendees: Iterable[str] = (), room: str | None = None
    ) -> None:
        """`attendees` are full names."""
        form = self.new_event()
        form.fill("Title", title)
        form.schedule(day, start, end)
        form.invite(attendees)
        if room:
            form.choose_room(room)
        form.save()

    def edit(self, title: str, day: str, scope: str | None = None) -> EventForm:
        """For a repeating event, `scope` is THIS_EVENT or THE_SERIES."""
        self.tile(title, day).click()
        self.window.find("Event details").find("Edit").click()
        self._answer(scope)
        return EventForm(self.window)

    def drag(
        self, title: str, day: str, to_day: str, start: str, scope: str | None = None, *, notify: bool = False
    ) -> None:
        """To another time of the same week. With no pointer, the form moves it."""
        if self.window.quiet:
            self._reschedule(self.listed(title, day), to_day, start, 0, scope).save(notify=notify)
            return
        tile = self.tile(title, day)
        box, when = tile.box, next(_entries([tile.name])).when
        across = self._heading(spoken_day(self.day(to_day))).box.point()[0] - box.point()[0]
        minutes = parse_time(start) - parse_time(when.start[11:])
        tile.drag_by(across, minutes * box.height // when.minutes, (0.5, 0.3))
        self._answer(scope)
        _answer_notify(self.window, notify)

    def lengthen(self, title: str, day: str, minutes: int, scope: str | None = None, *, notify: bool = False) -> None:
        """Drags its lower edge down by so many minutes. With no pointer, the form lengthens it."""
        if self.window.quiet:
            event = self.listed(title, day)
            self._reschedule(event, day, event.when.start[11:], minutes, scope).save(notify=notify)
            return
        tile = self.tile(title, day)
        height, when = tile.box.height, next(_entries([tile.name])).when
        tile.drag_by(0, minutes * height // when.minutes, (0.5, 1 - 3 / height))
        self._answer(scope)
        _answer_notify(self.window, notify)

    def delete(self, title: str, day: str, scope: str | None = None, *, notify: bool = False) -> None:
        self.tile(title, day).click()
        self.window.find("Event details").find("Delete", "button").click()
        if scope:
            self._answer(scope)
        else:
            self.window.find("Confirm deletion").find("Delete", "button").click()
        _answer_notify(self.window, notify)

    def details(self, title: str, day: str) -> EventFacts:
        """Selects the event."""
        self.tile(title, day).click()
        pane = self.window.find("Event details")
        lines = (pane.find(name, "other") for name in ("Invitation", "Who", "Where", "About", "Repeats"))
        invitation, who, room, notes, repeats = ("".join(one.names("label")) if one.exists() else "" for one in lines)
        invited = fields_of("From {organiser}\nYour reply: {reply}", invitation)
        organiser, said = invited.get("organiser"), invited.get("reply")
        organiser = organiser or self.window.find("Status line").find(re.compile(" <.*>$")).name.partition(" <")[0]
        repeat: Repeat = next((key for key, words in REPEATS.items() if repeats.startswith(tr(words))), "never")
        reply: Reply = next((key for key, words in REPLIES.items() if tr(words) == said), "accepted")
        return EventFacts(organiser, tuple(who.splitlines()), room or None, notes, repeat, reply)

    def search(self, words: str) -> list[ListedEvent]:
        search_for(self.window, "Search events", words)
        return list(_entries(self.window.find("Events found").names()))

    def invitations(self, until: str = "9999") -> list[ListedEvent]:
        """In order of time. It scrolls no further than to those that start at the moment `until`."""
        self.window.find("Inbox").find(place("Invitations")).click()
        listed = _entries(self.window.find("Invitations received").scan())
        return list(takewhile(lambda one: one.when.start <= until, listed))

    def reply(self, invitation: ListedEvent, button: str) -> None:
        """In the list of invitations. `button` is Accept, Maybe or Decline."""
        self.window.find("Invitations received").find(invitation.name).click()
        self.window.find("Event details").find(button).click()

    def _reschedule(self, event: ListedEvent, day: str, start: str, longer: int, scope: str | None) -> EventForm:
        form = self.edit(event.title, event.when.day, scope)
        form.schedule(day, start, clock(parse_time(start) + event.when.minutes + longer))
        return form

    def _heading(self, day: str) -> Control:
        """By its weekday, or its whole day."""
        today = tr("{day}, today", day="")
        named = tr("{day} {month}", day=r"\d\d?", month=f"(?:{'|'.join(MONTHS)})")
        whole = tr("{weekday} {date}", weekday=day, date=named)
        return self.window.find("Week view").find(re.compile(f"^({day}|{whole})({today})?$"))

    def _answer(self, scope: str | None) -> None:
        if scope:
            self.window.find("Repeating event").find(scope).click()


def _answer_notify(window: Control, notify: bool) -> None:
    # A dialog shows a moment after the window has gone behind it, so its absence alone proves nothing.
    after = window.find(re.compile(f"^{any_of(*_AFTER_A_CHANGE)}$"))
    window.await_until(after.exists, "show the calendar, its form or a question")
    if (question := window.find(_NOTIFY, "other")).exists():
        retried(window, question.find("Notify" if notify else "Don't notify", "button").click)


def _entries(names: Iterable[str]) -> Iterator[ListedEvent]:
    date, to = full_day_pattern(), tr("span::{start} to {end}", start="", end="")
    timed = re.compile(rf"(.*), ({date})\D+({_TIME})(?:–|{to}({date})\D+)({_TIME})(.*)")
    for found in filter(None, map(timed.fullmatch, names)):
        title, day, start, last_day, end, marks = found.groups()
        first = parse_day(day, "2000")
        last = parse_day(last_day, first) if last_day else add_days(first, end == "00:00")
        when = Span(start=at(first, parse_time(start)), end=at(last, parse_time(end)))
        yield ListedEvent(found[0], title, when, tr("not answered") in marks, tr("event::repeats") in marks)
