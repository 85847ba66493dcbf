"""What the apps of a run recorded, as typed values. Nothing is read until a check asks for it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from deskproof.apps.errors import Damaged
from deskproof.apps.journal.records import Entry
from deskproof.apps.kit.rules import Action
from deskproof.apps.kit.state import AppState

S = TypeVar("S", bound=AppState)
A = TypeVar("A", bound=Action)


class Recording(NamedTuple):
    start: AppState
    end: AppState
    entries: Sequence[Entry]


class AppLog(Generic[S]):
    """One app's part of the evidence. Every member raises Damaged if that part cannot be trusted."""

    def __init__(self, app: str, load: Callable[[], Recording]) -> None:
        self.app, self._load = app, load
        self._loaded: Recording | Damaged | None = None

    @property
    def start(self) -> S:
        state: Any = self._recording().start
        return state  # type: ignore[no-any-return]

    @property
    def end(self) -> S:
        state: Any = self._recording().end
        return state  # type: ignore[no-any-return]

    @property
    def entries(self) -> Sequence[Entry]:
        return self._recording().entries

    def taken(self, kind: type[A]) -> Iterator[tuple[Entry, A]]:
        """The actions of one kind that input made and the rules took, in order."""
        name = kind.journal_name()
        for entry in self.entries:
            if entry.action == name and entry.actor == "input" and entry.refused is None:
                try:
                    action = msgspec.convert(entry.args, kind)
                except msgspec.ValidationError as error:
                    raise Damaged(
                        f"guest/{self.app}/journal.jsonl, entry {entry.seq}: not a `{name}`: {error}."
                    ) from None
                yield entry, action

    def _recording(self) -> Recording:
        if self._loaded is None:
            try:
                self._loaded = self._load()
            except Damaged as damage:
                self._loaded = damage
        if isinstance(self._loaded, Damaged):
            raise self._loaded
        return self._loaded


class Evidence:
    def __init__(self, loaders: Mapping[str, Callable[[], Recording]]) -> None:
        self.logs: dict[str, AppLog[Any]] = {app: AppLog(app, load) for app, load in loaders.items()}

    def app(self, state: type[S]) -> AppLog[S]:
        return self.logs[state.app]
