"""What the apps of a run recorded, as typed values. Nothing is read until a check asks for it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from deskproof.apps.catalog import PROGRAMS
from deskproof.apps.errors import Damaged
from deskproof.apps.journal.records import Entry
from deskproof.apps.kit.rules import Action
from deskproof.apps.kit.state import AppState
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.lazy import once


class OfApp(Protocol):
    """An app's state, or the value of a program's document."""

    app: ClassVar[str]


D = TypeVar("D", bound=OfApp)
S = TypeVar("S", bound=AppState)
A = TypeVar("A", bound=Action)


class Recording(NamedTuple):
    start: AppState
    end: AppState
    entries: Sequence[Entry]


class AppLog(Generic[S]):
    """One app's part of the evidence. Every member raises Damaged if that part cannot be trusted."""

    def __init__(self, app: str, load: Callable[[], Recording]) -> None:
        self.app, self._recording = app, once(load)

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


class Evidence:
    def __init__(self, loaders: Mapping[str, Callable[[], Any]]) -> None:
        """A loader gives an app's `Recording`, or an outside program's `Saved`."""
        self.logs = {app: AppLog[Any](app, load) for app, load in loaders.items() if app not in PROGRAMS}
        self.documents = {app: DocumentLog[Any](app, load) for app, load in loaders.items() if app in PROGRAMS}

    def app(self, state: type[S]) -> AppLog[S]:
        return self.logs[state.app]

    def document(self, value: type[D]) -> DocumentLog[D]:
        return self.documents[value.app]
