"""The records of a guest folder, as they are stored."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct

FORMAT = 1
MOST_EVENTS = 10_000

Actor = Literal["input", "script", "app"]
Confinement = Literal["bubblewrap", "landlock", "none"]
Digests = dict[str, str]
"""Of the files of a document, by their names within the guest folder."""
Count = Annotated[int, Meta(ge=0)]


class Trigger(Struct, frozen=True, omit_defaults=True):
    """An action that input takes, with at least these arguments."""

    action: str
    args: dict[str, Any] = {}
    words: str = ""
    """Each must be somewhere in its texts, as for a search."""


class Event(Struct, frozen=True, omit_defaults=True):
    """One action of a world's script. It fires once, `at` milliseconds after the start, or after what it waits for."""

    at: Count
    action: str
    args: dict[str, Any]
    name: str = ""
    since: str = ""
    """The name of an event that it waits for."""
    after: Trigger | None = None
    """An action that it waits for next."""


class World(Struct, frozen=True, omit_defaults=True):
    """An app's starting state and options, and in a timed task its script."""

    format: int
    app: str
    options: dict[str, str]
    state: dict[str, Any]
    script: Annotated[tuple[Event, ...], Meta(max_length=MOST_EVENTS)] = ()


class Pickup(Struct, frozen=True):
    at: Count
    app: str


LEAST_PACE, FULL_PACE = 5, 100
Pace = Annotated[int, Meta(ge=LEAST_PACE, le=FULL_PACE)]


class Timing(Struct, frozen=True, omit_defaults=True):
    clock: Literal["realtime", "paused"]
    step: Annotated[int, Meta(ge=1, le=60_000)]
    """Milliseconds that each action takes, where the clock does not run by itself."""
    length: Count
    """With no more input, every deadline has passed after this long."""
    pickups: Annotated[tuple[Pickup, ...], Meta(max_length=100)] = ()
    """In order of time."""
    pace: Pace = FULL_PACE
    """In per cent of real speed: how fast the clock runs, where it runs by itself."""


class Plan(Struct, frozen=True, omit_defaults=True):
    """What `launch` opens, by name."""

    format: int
    apps: Annotated[tuple[str, ...], Meta(min_length=1, max_length=16)]
    documents: dict[str, Annotated[str, Meta(pattern=r"^(\w+|documents/\w[\w .-]*)$")]] = {}
    """What each outside program among the apps opens: a file, or the folder that has the program's name."""
    timing: Timing | None = None
    now: Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d$")] | None = None
    """The world's date and time at the start, for the outside programs. Without it they show the machine's."""
    scale: Literal[100, 125, 150, 200] = 100
    """In per cent: how many pixels the apps and the taskbar draw for each point."""

    @property
    def journaled(self) -> list[str]:
        """The apps that are not outside programs."""
        return [app for app in self.apps if app not in self.documents]

    @property
    def pace(self) -> int:
        return self.timing.pace if self.timing else FULL_PACE

    @property
    def keeps_real_time(self) -> bool:
        """Whether the run's clock can also time a trial."""
        return self.timing is None or (self.timing.clock == "realtime" and self.timing.pace == FULL_PACE)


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

    @property
    def failed(self) -> bool:
        """Whether it is a save that the world had set to fail: see `OfficeState.failing`."""
        return any(step.op == "remove" and step.path == f"/failing/{self.action}" for step in self.patch)

    @property
    def taken(self) -> bool:
        """Whether it is input that took effect: it was not refused, and did not fail."""
        return self.actor == "input" and self.refused is None and not self.failed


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
    confinement: Confinement | None = None
    """What kept an outside program from the rest of the machine."""


class Died(Struct, frozen=True):
    """The `args` of the launcher's `died`: an app ended, though nobody closed it."""

    app: str
    cause: str

    def __str__(self) -> str:
        return f"{self.app} died: {self.cause}."


class Stopped(Struct, frozen=True):
    """The `args` of the launcher's `stopped`: where each journal ended, or what was wrong with it."""

    journals: dict[str, Tip]
    problems: dict[str, str] = {}
    documents: dict[str, dict[str, str]] = {}
    """For each outside program, the digest of each file of its document that was there."""
    left_open: tuple[str, ...] = ()
    """The outside programs that were still running, or had died."""


class PickedUp(Struct, frozen=True, omit_defaults=True):
    """The `args` of the launcher's `pickup`."""

    number: int
    """From 1."""
    app: str
    files: dict[str, str]
    """The digest of the copy, by the document's name. Empty if the document was gone."""
    late: bool = False
    """Nobody was there at the time, so no copy was made."""


def pickup_folder(number: int) -> str:
    return f"pickups/{number}"


def moment(entry: Entry) -> str:
    """When it happened, as messages give it: `0:04.1 (entry 3)`."""
    return f"{clock_face(entry.t)} (entry {entry.seq})"


def clock_face(t: int) -> str:
    return f"{t // 60_000}:{t // 1000 % 60:02}.{t // 100 % 10}"
