"""Findings about Harbour Calendar. They compare the occurrences that result, never the route that led to them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from deskproof.apps.calendar.state import REPLIES, Details, Reply, Span, State
from deskproof.checkers.changes import Change, added, field
from deskproof.checkers.checks import Finding, all_of, finding
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.state import compared, exactly
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, shown


class Wanted(Struct, frozen=True):
    """An event that a brief asks for, fit to be a task's key. Its notes are left open."""

    title: str
    when: Span
    attendees: tuple[str, ...]
    """Ids, without the calendar's owner."""
    room: str | None = None
    """None leaves it open: any room will do, and so will none."""


class Rescheduling(Struct, frozen=True):
    """An occurrence and its new time, fit to be a task's key."""

    event: str
    number: int
    when: Span


@finding
def created(log: AppLog[State], wanted: Wanted) -> Finding:
    """Exactly one new event, which happens once and is as wanted. Allow it with `added(State, "events")`."""
    state, new = log.end, list(_occurrences(log.end, _new_events(log)))
    if len(new) != 1:
        found = f"{len(new)}: {listed(map(_told, new))}" if new else "none"
        return Finding(
            False, f"expected one new event, {shown(wanted.title)} on {wanted.when.when}; found {found}", [wanted], new
        )
    event = new[0]
    room = _room(state, event.room)
    return all_of(
        compared("title", wanted.title, event.title, _title(event.title) == _title(wanted.title)),
        compared(
            "time", wanted.when.when, event.when, (event.start, event.end) == (wanted.when.start, wanted.when.end)
        ),
        exactly("attendees", wanted.attendees, event.attendees, lambda key: state.people[key].name),
        compared("room", _room(state, wanted.room), room, wanted.room in (None, event.room)),
    )


@finding
def rescheduled(log: AppLog[State], move: Rescheduling) -> Finding:
    """The occurrence is at its new time and not at its old one, and is otherwise as it was."""
    old = log.start.events[move.event].occurrence(move.number)
    if old is None:
        raise ValueError(f"{move.event} has no occurrence {move.number}")
    new = replace(old, start=move.when.start, end=move.when.end)
    gone, come = _differences(log, move.event)
    if old in gone and _normal(new) in map(_normal, come):
        return Finding(True, f"{shown(old.title)} is on {new.when}", new, new)
    expected = f"{shown(old.title)}: expected {new.when}"
    if old not in gone:
        return Finding(False, f"{expected}; it is still on {old.when}", new, old)
    if there := next((one for one in come if (one.start, one.end) == (new.start, new.end)), None):
        return Finding(
            False,
            f"{expected} and no other change; found a change of {_changed(_normal(new), _normal(there))}",
            new,
            there,
        )
    return Finding(
        False, f"{expected}, found {listed((one.when for one in come), '; ') if come else 'it deleted'}", new, come
    )


@finding
def alone_changed(log: AppLog[State], move: Rescheduling) -> Finding:
    """The other occurrences of its event are as they were, and nothing was added beside it."""
    event = log.start.events[move.event]
    own = event.occurrence(move.number)
    gone, come = _differences(log, move.event)
    others = [one for one in gone if one != own]
    if others:
        days = listed((one.when for one in others), "; ")
        return Finding(False, f"other occurrences of {shown(event.title)} were changed or deleted: {days}", [], others)
    if len(come) > len(gone):
        return Finding(
            False, f"expected no more events than at the start; new are {listed(map(_told, come), '; ')}", [], come
        )
    return Finding(True, f"no other occurrence of {shown(event.title)} changed, and none was added", [], [])


def rescheduling(move: Rescheduling) -> Iterator[Change]:
    """What `alone_changed` watches over. One may delete the occurrence and create it again at the new time."""
    yield field(State, "events", move.event)
    yield added(State, "events")


@finding
def replied(log: AppLog[State], events: Iterable[str], reply: Reply) -> Finding:
    """These single invitations, and no others, got this reply. Allow it with `replying`."""
    before, after = log.start.events, log.end.events
    found = (key for key in before if key in after and after[key].details.reply == reply != before[key].details.reply)
    return exactly(REPLIES[reply], events, found, lambda key: _told(before[key].details))


def replying(events: Iterable[str]) -> Iterator[Change]:
    """For `allowed`: these invitations may be answered."""
    return (field(State, "events", key, "details", "reply") for key in events)


def _new_events(log: AppLog[State]) -> list[str]:
    return sorted(log.end.events.keys() - log.start.events.keys())


def _occurrences(state: State, events: Iterable[str]) -> Iterator[Details]:
    return (one for key in events if key in state.events for _, one in state.events[key].occurrences())


def _differences(log: AppLog[State], event: str) -> tuple[list[Details], list[Details]]:
    """The occurrences of an event that are gone, and those that came, in it or in a new event.

    Only what was typed in again as a new event may differ in spelling.
    """
    before, after = (Counter(_occurrences(state, [event])) for state in (log.start, log.end))
    gone, retyped = list((before - after).elements()), list(_occurrences(log.end, _new_events(log)))
    return _less(gone, retyped), [*(after - before).elements(), *_less(retyped, gone)]


def _less(these: Sequence[Details], those: Sequence[Details]) -> list[Details]:
    spelt = {_normal(one): one for one in these}
    return [spelt[one] for one in (Counter(map(_normal, these)) - Counter(map(_normal, those))).elements()]


def _title(title: str) -> str:
    return folded(title).strip("\"'. ")


def _normal(details: Details) -> Details:
    return replace(details, title=_title(details.title), notes=folded(details.notes))


def _changed(old: Details, new: Details) -> str:
    return listed(name.replace("_", " ") for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name))


def _told(details: Details) -> str:
    return f"{shown(details.title)} ({details.when})"


def _room(state: State, room: str | None) -> str | None:
    return state.rooms[room].name if room else None
