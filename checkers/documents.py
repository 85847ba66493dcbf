"""The part of the evidence that an outside program leaves: a document, before and after."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from deskproof.core.errors import Damaged

V = TypeVar("V")


def once(load: Callable[[], V]) -> Callable[[], V]:
    """Evidence is read when a check first asks for it. Damage is remembered too, and raised to each caller."""
    kept: list[V | Damaged] = []

    def loaded() -> V:
        if not kept:
            try:
                kept.append(load())
            except Damaged as damage:
                kept.append(damage)
        if isinstance(found := kept[0], Damaged):
            raise found
        return found

    return loaded


class Destroyed(Damaged):
    """The document was whole at `ready`, and gone or unreadable at `stopped`. That fails; it is no way to unknown."""

    @classmethod
    def by(cls, damage: Damaged, when: str) -> "Destroyed":
        return cls(damage.cause, f"{damage.fix} {when}".lstrip(), file=damage.file, line=damage.line)


class Difference(NamedTuple):
    """One way in which a document has changed, beyond what its program rewrites on opening and saving."""

    path: tuple[str, ...]
    """What `field` and `added` are matched against, such as ("cells", "Budget", "B4")."""
    words: str
    """In the terms of the program: `Budget!B4 changed from 120 to 210`."""
    added: bool = False
    """The last part of the path is a new member of the table that the rest names."""


class Copy(NamedTuple, Generic[V]):
    """What a pickup found. With neither a value nor damage, it has not been made."""

    at: int
    value: V | None = None
    damage: Damaged | None = None


class Saved(NamedTuple, Generic[V]):
    start: V
    end: V
    left_open: bool = False
    """The program still had it open at the end, so it may have held edits that were never saved."""
    pickups: tuple[Copy[V], ...] = ()
    stopped: bool = True


class DocumentLog(Generic[V]):
    """An outside program's document at its `start` and `end`, which raise Damaged if the files cannot be trusted."""

    def __init__(self, app: str, load: Callable[[], Saved[V]]) -> None:
        self.app, self._load = app, once(load)
        self.reads = 0
        """How often it was consulted, which tells whether a check rests on it."""

    @property
    def start(self) -> V:
        return self.saved().start

    @property
    def end(self) -> V:
        return self.saved().end

    def as_picked_up(self, number: int) -> "DocumentLog[V]":
        """Its `end` is the copy of a pickup that was made."""
        start, value = self.start, self.saved().pickups[number - 1].value
        assert value is not None
        return DocumentLog(self.app, lambda: Saved(start, value))

    def saved(self) -> Saved[V]:
        self.reads += 1
        return self._load()
