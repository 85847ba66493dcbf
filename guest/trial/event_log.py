"""The events of a trial. They stay in memory until the agent has ended, so that it cannot edit them."""

import threading
from collections import Counter
from collections.abc import Callable

from msgspec import json
from msgspec.structs import replace

from deskproof.guest.trial.records import Criterion, Event, Fired, Rule, Watched, Watching, Window

_MOST_OF_A_NAME = 1000


class EventLog:
    def __init__(self, now: Callable[[], int]) -> None:
        self.now = now
        self.news = threading.Event()
        """Set by each event, for the camera."""
        self.unproven: set[Criterion | Rule] = set()
        """What the self-test missed. It may still fire, but is never logged as watched."""
        self._events: list[Event] = []
        self._counts = Counter[tuple[str, bool]]()

    def add(self, event: Event) -> None:
        if isinstance(event, Watching | Watched):
            event = replace(event, names=tuple(name for name in event.names if name not in self.unproven))
        self._events.append(event)
        self.news.set()

    def fire(self, name: Criterion | Rule, detail: str, window: Window | None = None, *, exempt: bool = False) -> None:
        self._counts[name, exempt] += 1
        if self._counts[name, exempt] <= _MOST_OF_A_NAME:
            self.add(Fired(self.now(), name, detail, window, exempt))

    def count(self, name: Criterion | Rule) -> int:
        return self._counts[name, False]

    def has_fired(self) -> bool:
        return any(not exempt for _, exempt in self._counts)

    def lines(self) -> bytes:
        return json.Encoder().encode_lines(sorted(self._events, key=lambda event: event.t))
