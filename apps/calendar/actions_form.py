"""What is typed into the event form, and how it is read."""

from deskproof.apps.calendar.queries import days
from deskproof.apps.calendar.state import Details, Event, Span, State, Typed
from deskproof.core.dates import at, full_day, parse_day, parse_time, weekday
from deskproof.core.language import tr
from deskproof.core.office import people_in
from deskproof.core.rules import Refused, lookup

LONGEST_TITLE = 200
LONGEST_EVENT = 366 * 24 * 60
MOST_TIMES = 260
_USUAL_TIMES = 10


def as_typed(state: State, event: Event) -> Typed:
    """What the form holds when it opens. Reading it gives the event back, but for its exceptions."""
    details = event.details
    return Typed(
        title=details.title,
        start_day=full_day(details.start),
        start_time="09:00" if details.all_day else details.start[11:],
        end_day=full_day(details.last_day if details.all_day else details.end),
        end_time="10:00" if details.all_day else details.end[11:],
        all_day=details.all_day,
        attendees="".join(f"{state.people[key].address}, " for key in details.attendees),
        room=details.room,
        repeat=event.repeat,
        times=str(_USUAL_TIMES if event.repeat == "never" else event.times),
        notes=details.notes,
    )


def read_event(state: State, typed: Typed) -> Event:
    title = " ".join(typed.title.split())
    if not title:
        raise Refused(tr("Give the event a title."))
    if len(title) > LONGEST_TITLE:
        raise Refused(
            tr("The title is longer than {limit} characters. Put the rest in the notes.", limit=LONGEST_TITLE)
        )
    span = read_span(state, typed)
    if typed.room is not None:
        lookup(state.rooms, typed.room, "room")
    details = Details(
        title=title,
        start=span.start,
        end=span.end,
        all_day=typed.all_day,
        organiser=state.me,
        attendees=tuple(sorted(key for key in people_in(typed.attendees, state.people) if key != state.me)),
        room=typed.room,
        notes=typed.notes.strip(),
    )
    if typed.repeat == "never":
        return Event(details)
    if typed.repeat == "weekdays" and weekday(span.start) > 4:
        raise Refused(tr("An event that repeats every weekday must start on a weekday."))
    times = typed.times.strip()
    if not (times.isdecimal() and len(times) < 4 and 2 <= int(times) <= MOST_TIMES):
        raise Refused(tr("The number of occurrences must be from 2 to {limit}.", limit=MOST_TIMES))
    return Event(details, typed.repeat, int(times))


def read_span(state: State, typed: Typed) -> Span:
    first, last = parse_day(typed.start_day, state.now), parse_day(typed.end_day, state.now)
    if typed.all_day:
        span = Span(start=days(first).start, end=days(last).end)
    else:
        span = Span(start=at(first, parse_time(typed.start_time)), end=at(last, parse_time(typed.end_time)))
    require_length(span.minutes)
    return span


def read_moment(state: State, moment: str) -> str:
    day, _, time = moment.partition("T")
    return at(parse_day(day, state.now), parse_time(time))


def require_length(minutes: int) -> None:
    if minutes <= 0:
        raise Refused(tr("The event must end after it starts."))
    if minutes > LONGEST_EVENT:
        raise Refused(tr("An event cannot last longer than a year."))
