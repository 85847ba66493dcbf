"""The records of a guest folder, as they are stored."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct

FORMAT = 1

Actor = Literal["input", "script", "app"]
Count = Annotated[int, Meta(ge=0)]


class World(Struct, frozen=True):
    """An app's starting state and options."""

    format: int
    app: str
    options: dict[str, str]
    state: dict[str, Any]


class Plan(Struct, frozen=True, omit_defaults=True):
    """What `launch` opens, by name."""

    format: int
    apps: Annotated[tuple[str, ...], Meta(min_length=1, max_length=16)]
    documents: dict[str, Annotated[str, Meta(pattern=r"^(chrome|documents/\w[\w .-]*)$")]] = {}
    """What each outside program among the apps opens."""


class Operation(Struct, frozen=True, gc=False):
    """One step of an RFC 6902 patch."""

    op: Literal["add", "replace", "remove"]
    path: str
    value: Any = UNSET


class Entry(Struct, frozen=True, gc=False):
    """One line of a journal."""

    seq: Count
    t: Count
    actor: Actor
    action: str
    args: dict[str, Any]
    refused: str | None
    patch: tuple[Operation, ...]
    hash: str


class Tip(Struct, frozen=True):
    """The last entry of a journal."""

    seq: Count
    hash: str


class Ready(Struct, frozen=True, omit_defaults=True):
    """The `args` of the launcher's `ready`."""

    app: str
    files: dict[str, str] = {}
    """For an outside program: the digest of each file of its document, just before it was started."""
    stand_in: bool = False


class Stopped(Struct, frozen=True):
    """The `args` of the launcher's `stopped`: where each journal ended, or what was wrong with it."""

    journals: dict[str, Tip]
    problems: dict[str, str] = {}
    documents: dict[str, dict[str, str]] = {}
    """For each outside program, the digest of each file of its document that was there."""
    left_open: tuple[str, ...] = ()
    """The outside programs that were still running."""


def moment(entry: Entry) -> str:
    """When it happened, as messages give it: `0:04.1 (entry 3)`."""
    return f"{clock_face(entry.t)} (entry {entry.seq})"


def clock_face(t: int) -> str:
    return f"{t // 60_000}:{t // 1000 % 60:02}.{t // 100 % 10}"
