"""When each event of a world's script falls due. It follows from the journal alone, so apps and checkers agree."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Any

from deskproof.core.chain import Chain
from deskproof.core.patch import plain
from deskproof.core.records import Entry, Event, clock_face
from deskproof.core.text import matches

DEADLINE = "deadline"
"""The action of an event that changes nothing, and marks the first millisecond after a deadline."""


class Schedule:
    """Give it every entry of the app's journal, in order."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self.fired: dict[str, Entry] = {}
        """The entry of each named event so far."""
        self._due: list[tuple[int, int]] = []
        self._listening: dict[str, list[int]] = {}
        """By the action that they wait for."""
        self._waiting: dict[str, list[int]] = {}
        """By the name of the event that they wait for."""
        for place, event in enumerate(events):
            self._waiting.setdefault(event.since, []).append(place)
        self._deadlines = sum(event.action == DEADLINE for event in events)
        self._release("", 0)

    @property
    def next(self) -> tuple[int, int] | None:
        """The time of the next event and its place in the script. Events of one time keep the script's order."""
        return self._due[0] if self._due else None

    @property
    def has_deadlines(self) -> bool:
        """Whether any is still to come, one that waits for an action too."""
        return self._deadlines > 0

    def note(self, entry: Entry) -> None:
        if entry.actor == "script":
            event = self.events[heappop(self._due)[1]]
            self._deadlines -= event.action == DEADLINE
            if event.name:
                self.fired[event.name] = entry
                self._release(event.name, entry.t)
        elif (listening := self._listening.get(entry.action)) and entry.taken:
            args = plain(entry.args)  # As stored, since an entry that an app has just made still holds tuples.
            for place in [place for place in listening if _sets_off(args, self.events[place])]:
                listening.remove(place)
                heappush(self._due, (entry.t + self.events[place].at, place))

    def _release(self, name: str, t: int) -> None:
        for place in self._waiting.get(name, ()):
            if (event := self.events[place]).after is None:
                heappush(self._due, (t + event.at, place))
            else:
                self._listening.setdefault(event.after.action, []).append(place)


def _sets_off(args: dict[str, Any], event: Event) -> bool:
    after = event.after
    assert after is not None
    for name, value in after.args.items():
        if args.get(name) != value:
            return False
    return not after.words or matches(after.words, *(text for text in args.values() if isinstance(text, str)))


def follow(events: Sequence[Event], journal: Chain) -> Schedule:
    """Raises Damaged unless the journal holds just the events that fell due, each at its own time."""
    schedule = Schedule(events)
    for entry in journal.entries:
        due = schedule.next
        if entry.actor == "script":
            event = events[due[1]] if due and due[0] == entry.t else None
            if event is None or (event.action, event.args) != (entry.action, entry.args):
                raise journal.damage(entry.seq, f"the world's script has no such `{entry.action}` at this point")
        elif entry.actor == "input" and due and due[0] <= entry.t:
            raise journal.damage(entry.seq, f"{missing(schedule)} before this entry")
        schedule.note(entry)
    return schedule


def missing(schedule: Schedule) -> str:
    assert schedule.next is not None
    t, place = schedule.next
    return f"the script's `{schedule.events[place].action}` of {clock_face(t)} is missing"
