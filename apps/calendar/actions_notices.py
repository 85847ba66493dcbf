"""Telling attendees of a change to an event."""

from msgspec.structs import replace

from deskproof.apps.calendar.state import Notice, State
from deskproof.core.rules import next_id


def concerned(before: State, after: State, event: str) -> tuple[str, ...]:
    """The attendees of the occurrences that differ, with those who were added or taken off."""
    old, new = (dict(state.events[event].occurrences()) if event in state.events else {} for state in (before, after))
    differing = (one for these, those in ((old, new), (new, old)) for n, one in these.items() if one != those.get(n))
    return tuple(sorted({person for one in differing for person in one.attendees}))


def notified(before: State, after: State, event: str, number: int) -> State:
    """A change that concerns nobody sends nothing."""
    if not (before.asks_to_notify and (told := concerned(before, after, event))):
        return after
    versions = (state.events[event].occurrence(number) for state in (after, before) if event in state.events)
    title, notices = next(filter(None, versions)).title, after.notices or {}
    return replace(after, notices={**notices, next_id(notices, "n"): Notice(event, title, told)})
