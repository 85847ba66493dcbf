"""One person's calendar, and what it knows of when colleagues and rooms are taken."""

from collections.abc import Iterator
from typing import Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from deskproof.core.dates import add_days, add_minutes, full_day, minutes_between, weekday, with_time
from deskproof.core.language import mark, tr
from deskproof.core.office import OfficeState
from deskproof.core.state import Record

Reply = Literal["pending", "accepted", "tentative", "declined"]
Repeat = Literal["never", "weekdays", "weekly", "fortnightly"]
View = Literal["week", "month", "agenda", "invitations", "bookings"]
ServiceStatus = Literal["up", "slow", "down"]

REPLIES: dict[Reply, str] = {
    "pending": mark("not answered"),
    "accepted": mark("accepted"),
    "tentative": mark("maybe"),
    "declined": mark("declined"),
}
REPEATS: dict[Repeat, str] = {
    "never": mark("Does not repeat"),
    "weekdays": mark("Every weekday"),
    "weekly": mark("Every week"),
    "fortnightly": mark("Every two weeks"),
}


def _in_words(moment: str) -> str:
    return with_time(full_day(moment), moment)


class Room(Record, frozen=True):
    name: str
    seats: int


class Span(Record, frozen=True, kw_only=True):
    """Two moments. The end is not part of it, so a whole day runs from midnight to the next midnight."""

    start: str
    end: str

    @property
    def minutes(self) -> int:
        return minutes_between(self.start, self.end)

    @property
    def day(self) -> str:
        return self.start[:10]

    @property
    def last_day(self) -> str:
        return add_days(self.end[:10], -1) if self.end.endswith("T00:00") else self.end[:10]

    @property
    def when(self) -> str:
        if self.day == self.last_day:
            return f"{_in_words(self.start)}–{self.end[11:]}"
        return tr("span::{start} to {end}", start=_in_words(self.start), end=_in_words(self.end))

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Details(Span, frozen=True, kw_only=True):
    """All that there is to one occurrence."""

    title: str
    organiser: str
    attendees: tuple[str, ...] = ()
    """Sorted, and without the organiser."""
    room: str | None = None
    all_day: bool = False
    notes: str = ""
    reply: Reply = "accepted"
    """That of the calendar's owner."""

    @property
    def when(self) -> str:
        if not self.all_day:
            return super().when
        first, last = full_day(self.day), full_day(self.last_day)
        days = first if first == last else tr("span::{start} to {end}", start=first, end=last)
        return tr("{days}, all day", days=days)

    @property
    def holders(self) -> tuple[str, ...]:
        """Its people and its room."""
        return (self.organiser, *self.attendees, *((self.room,) if self.room else ()))

    def starting(self, start: str) -> "Details":
        return replace(self, start=start, end=add_minutes(start, self.minutes))

    def lasting(self, minutes: int) -> "Details":
        return replace(self, end=add_minutes(self.start, minutes))


class Event(Record, frozen=True):
    """A single event, or a series whose occurrences are numbered from 0."""

    details: Details
    """Of the first occurrence, as scheduled."""
    repeat: Repeat = "never"
    times: int = 1
    exceptions: dict[str, Details | None] = {}
    """By number, the occurrences that differ from the schedule. Null is one that was deleted."""

    @property
    def title(self) -> str:
        return self.details.title

    def scheduled(self, number: int) -> Details:
        first = self.details
        if number == 0:
            return first
        if self.repeat == "weekdays":
            days = number + 2 * ((weekday(first.start) + number) // 5)
        else:
            days = number * (14 if self.repeat == "fortnightly" else 7)
        return replace(first, start=add_days(first.start, days), end=add_days(first.end, days))

    def occurrence(self, number: int) -> Details | None:
        if str(number) in self.exceptions:
            return self.exceptions[str(number)]
        return self.scheduled(number) if 0 <= number < self.times else None

    def occurrences(self) -> Iterator[tuple[int, Details]]:
        return ((number, found) for number in range(self.times) if (found := self.occurrence(number)))


class Busy(Span, frozen=True, kw_only=True):
    """Something in other people's calendars, of which only the time is known."""

    holders: tuple[str, ...]
    """Ids of people and rooms."""
    away: bool = False


class Offer(Span, frozen=True, kw_only=True):
    """A room's slot, or a session. The calendar's owner can hold one place in it, so no request counts twice."""

    title: str
    place: str
    seats: int
    stock: int
    """The places that nobody else has taken. A room's slot is one place."""
    released: bool = True
    booked: bool = False
    barred: bool = False
    """It was requested before its release, and so cannot be had."""

    @property
    def left(self) -> int:
        return self.stock - self.booked

    @property
    def available(self) -> bool:
        return self.released and self.left > 0 and not (self.booked or self.barred)

    @property
    def label(self) -> str:
        return f"{self.title}, {self.when}"


class Service(Record, frozen=True, kw_only=True):
    """A booking service. What it offers lies outside the company's own rooms and events."""

    title: str
    kind: Literal["rooms", "sessions"]
    offers: dict[str, Offer]
    status: ServiceStatus = "up"
    """When it is slow it takes a request, but gives no answer. When it is down it takes none."""
    unconfirmed: tuple[str, ...] = ()
    """The offers that are booked, though no answer has said so."""


class Selection(Record, frozen=True):
    event: str
    number: int


class NewForm(Record, frozen=True, tag="new", tag_field="kind"):
    start: str
    minutes: int


class EditForm(Record, frozen=True, tag="edit", tag_field="kind"):
    event: str
    number: int
    series: bool


class DateForm(Record, frozen=True, tag="date", tag_field="kind"):
    pass


class Typed(Record, frozen=True, kw_only=True):
    """What the event form holds."""

    title: str
    start_day: str
    start_time: str
    end_day: str
    end_time: str
    all_day: bool = False
    attendees: str = ""
    room: str | None = None
    repeat: Repeat = "never"
    times: str = ""
    notes: str = ""


class Question(Record, frozen=True):
    """A change that waits for "this event or the series", for a deletion to be confirmed, or for whether to notify."""

    about: Literal["edit", "save", "move", "resize", "delete", "reply"]
    event: str
    number: int
    start: str = ""
    minutes: int = 0
    reply: Reply = "pending"
    typed: Typed | UnsetType = UNSET
    series: bool | UnsetType = UNSET
    """Once this is settled, what is left to ask is whether to notify the attendees."""


class Notice(Record, frozen=True):
    """Word of a change or a deletion that went out to attendees."""

    event: str
    title: str
    told: tuple[str, ...]
    """Sorted ids of people."""


class Step(Record, frozen=True):
    """What Undo puts back. `before` is null if the step created the event."""

    event: str
    before: Event | None


class State(OfficeState, frozen=True, kw_only=True):
    app = "calendar"
    browsing = ("view", "day", "selected", "query", "form", "question")
    bookkeeping = ("history", "service/unconfirmed")
    lasting = ("notices",)

    rooms: dict[str, Room]
    events: dict[str, Event]
    busy: dict[str, Busy]
    day: str
    """The day that the view is at."""
    view: View = "week"
    selected: Selection | None = None
    query: str = ""
    form: NewForm | EditForm | DateForm | None = None
    question: Question | None = None
    history: dict[str, Step] = {}
    """By number, from 0."""
    service: Service | UnsetType = UNSET
    asks_to_notify: bool | UnsetType = UNSET
    notices: dict[str, Notice] | UnsetType = UNSET
    """`n1`, `n2`, … in the order of sending."""
    reserved_ids: int | UnsetType = UNSET
    """New events are numbered above it, so that none takes the id of a deleted one and passes for a change to that."""
