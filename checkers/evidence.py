"""What the apps of a run recorded, as typed values. Nothing is read until a check asks for it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar, cast

import msgspec

from deskproof.checkers.documents import DocumentLog, once
from deskproof.core import patch
from deskproof.core.catalog import is_program
from deskproof.core.errors import Damaged
from deskproof.core.records import Entry
from deskproof.core.rules import Action
from deskproof.core.state import AppState


class OfApp(Protocol):
    """An app's state, or the value of a program's document."""

    app: ClassVar[str]


D = TypeVar("D", bound=OfApp)
S = TypeVar("S", bound=AppState)
A = TypeVar("A", bound=Action)


class Window(msgspec.Struct, frozen=True):
    """A span of the run's clock, in milliseconds. It includes both its ends."""

    opens: int
    closes: int

    def __contains__(self, t: int) -> bool:
        return self.opens <= t <= self.closes


class Progress(NamedTuple):
    """How far a timed run has come, for one app."""

    fired: Mapping[str, Entry]
    until: int
    """The journal holds all that happened before this time; in a stopped run, all that ever did."""
    stopped: bool
    has_deadlines: bool


class Recording(NamedTuple):
    start: AppState
    end: AppState
    entries: Sequence[Entry]
    progress: Progress | None = None


class AppLog(Generic[S]):
    """One app's part of the evidence. Every member raises Damaged if that part cannot be trusted."""

    def __init__(self, app: str, load: Callable[[], Recording]) -> None:
        self.app, self._load, self._recording = app, load, once(load)
        self.asked: set[str] = set()
        """The actions that were looked for, by their names in the journal, which tells what the checks rest on."""
        self._states: dict[int, S] = {}
        self._replayed: tuple[int, dict[str, Any]] | None = None
        """How many entries the last state took, and that state as JSON. Checks mostly go on from there."""

    def reload(self) -> None:
        """For a journal that has grown. The states on the way to here still hold."""
        self._recording = once(self._load)
        self.asked.clear()
        for name in ("start", "end"):
            vars(self).pop(name, None)

    @cached_property
    def start(self) -> S:
        return cast(S, self._recording().start)

    @cached_property
    def end(self) -> S:
        return cast(S, self._recording().end)

    @property
    def entries(self) -> Sequence[Entry]:
        return self._recording().entries

    def taken(self, kind: type[A]) -> Iterator[tuple[Entry, A]]:
        """The actions of one kind that input made and the rules took, in order. One that failed is left out."""
        self.asked.add(name := kind.journal_name())
        for entry in self.entries:
            if entry.action == name and entry.taken:
                try:
                    action = msgspec.convert(entry.args, kind)
                except msgspec.ValidationError as error:
                    raise self.damage(f"not a `{name}`: {error}", entry.seq) from None
                yield entry, action

    def within(self, kind: type[A], window: Window) -> Iterator[tuple[Entry, A]]:
        return ((entry, action) for entry, action in self.taken(kind) if entry.t in window)

    def at(self, t: int) -> S:
        """The state at the end of that millisecond."""
        return self._state_after(sum(entry.t <= t for entry in self.entries))

    def before(self, entry: Entry) -> S:
        return self._state_after(entry.seq)

    def after(self, entry: Entry) -> S:
        return self._state_after(entry.seq + 1)

    @property
    def timed(self) -> bool:
        return self._recording().progress is not None

    def fired(self, name: str) -> Entry | None:
        """The entry of a named event of the script, even if the rules refused it."""
        return self._progress().fired.get(name)

    def window_after(self, name: str, length: int) -> Window | None:
        """The window that a named event opened, or None if it has not fired."""
        entry = self.fired(name)
        return None if entry is None else Window(entry.t, entry.t + length)

    @property
    def stopped(self) -> bool:
        return self._progress().stopped

    @property
    def until(self) -> int:
        """When the run was stopped, or how far its clock is known to have come."""
        return self._progress().until

    @property
    def has_deadlines(self) -> bool:
        return self._progress().has_deadlines

    def has_passed(self, t: int) -> bool:
        """Whether nothing more can happen at or before that time."""
        return self.stopped or self.until > t

    def damage(self, cause: str, seq: int | None = None) -> Damaged:
        """For a journal whose chain holds, but which no app wrote."""
        return Damaged(cause, file=f"guest/{self.app}/journal.jsonl" + ("" if seq is None else f", entry {seq}"))

    def _progress(self) -> Progress:
        if (progress := self._recording().progress) is None:
            raise TypeError(f"{self.app} has no script. Only a timed task can ask how far the run has come.")
        return progress

    def _state_after(self, count: int) -> S:
        if count not in self._states:
            last, self._replayed = self._replayed, None
            done, state = last if last and last[0] <= count else (0, patch.plain(self.start))
            try:
                for entry in self.entries[done:count]:
                    patch.apply(state, entry.patch)
                self._replayed = count, state
                self._states[count] = msgspec.convert(state, type(self.start))
            except (patch.BadPatch, msgspec.ValidationError) as error:
                raise self.damage(f"no state: {error}", count - 1) from None
        return self._states[count]


class Evidence:
    """What a run recorded, as `check` gets it: the log of each app, and each outside program's document."""

    def __init__(self, loaders: Mapping[str, Callable[[], Any]], version: int) -> None:
        """A loader gives an app's `Recording`, or an outside program's `Saved`."""
        self.version = version
        """Of the task, when the run was set up. A run is graded by what its own brief asked."""
        self.notes: list[str] = []
        """What the checks want the verdict to say."""
        self.logs = {app: AppLog[Any](app, load) for app, load in loaders.items() if not is_program(app)}
        self.documents = {app: DocumentLog[Any](app, load) for app, load in loaders.items() if is_program(app)}

    def app(self, state: type[S]) -> AppLog[S]:
        return self.logs[state.app]

    def document(self, value: type[D]) -> DocumentLog[D]:
        return self.documents[value.app]
