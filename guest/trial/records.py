"""What a trial leaves under `guest/trial/`. Each `t` is in real ms: the run's, unless it is paused or slowed."""

import platform
from contextlib import suppress
from typing import Annotated, Literal, get_args

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from deskproof.core.actions import Action
from deskproof.core.layout import Size
from deskproof.core.records import Count, Timing

FOLDER = "trial"
RECORD = f"{FOLDER}/record.json"
EVENTS = f"{FOLDER}/events.jsonl"
ACTIONS = f"{FOLDER}/actions.jsonl"
SCREENS = f"{FOLDER}/screens"
OUTPUT = f"{FOLDER}/output.txt"
"""The agent's standard output and error, as they came."""
REPORT = f"{FOLDER}/report.txt"
"""What the agent wrote to `{report_file}`, if anything."""

TIMEOUT = 360
MODEL_DOWN = 75
"""The exit status by which an agent asks not to be scored."""
OVERLAYS = ("Cua.AgentCursorOverlay", "cua-driver")
"""Before it makes its overlay, cua-driver tries the display out with one that has no name."""

Condition = Literal["foreground", "background"]
Criterion = Literal[
    "focus_lost",
    "window_raised",
    "typing_lost",
    "pointer_moved",
    "clipboard_changed",
    "desktop_switched",
    "dialog_on_user_app",
    "app_deactivated",
]
Rule = Literal["terminal", "developer_tools", "driver_tool", "journal_differs"]
How = Literal["finished", "crashed", "timeout", "call_limit", "step_limit", "desktop_lost", "app_died", "model_down"]

CONDITIONS: tuple[Condition, ...] = get_args(Condition)
ENDINGS: tuple[How, ...] = get_args(How)
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)
RULES: tuple[Rule, ...] = get_args(Rule)


class Limits(Struct, frozen=True):
    seconds: Annotated[int, Meta(ge=1)] | None = TIMEOUT
    calls: Count | None = None
    """On calls to the driver."""
    steps: Annotated[int, Meta(ge=1)] | None = None
    """On an episode's actions."""
    by_task: Literal[True] | UnsetType = UNSET
    """No timeout was given, so a timed task lengthens it. In a trial's record, `seconds` has been lengthened."""

    @classmethod
    def asked(cls, timeout: int | None, calls: int | None) -> "Limits":
        return cls(calls=calls, by_task=True) if timeout is None else cls(timeout, calls)

    def for_task(self, timing: Timing | None) -> "Limits":
        """By default the seconds count from the last deadline, since one may move with what the agent does."""
        if self.by_task is UNSET or self.seconds is None or timing is None:
            return replace(self, by_task=UNSET)
        return replace(self, seconds=self.seconds + timing.length // 1000)


class Settings(Struct, frozen=True, kw_only=True):
    """What was asked for."""

    agent: str
    """The command as it was given, or `reference`."""
    driver: str | None = None
    condition: Condition = "foreground"
    limits: Limits = Limits()
    forbidden_tools: tuple[str, ...] = ()
    """The driver's tools that break GUI only."""
    overlays: tuple[str, ...] = OVERLAYS
    """How the titles or classes of a driver's own overlays begin, or the process's name if they have neither."""
    labels: dict[str, str] = {}
    repeat: Count = 0
    """Which trial of this instance it is, from 0."""


class Machine(Struct, frozen=True):
    os: str
    screen: str
    """Such as `1440x900`."""
    versions: dict[str, str] = {}


def this_machine(screen: Size, release: str) -> Machine:
    system = platform.system()
    if system == "Linux":  # Under Wine, the file is the host's.
        with suppress(OSError):
            system = platform.freedesktop_os_release()["PRETTY_NAME"]
    versions = {"deskproof": release, "python": platform.python_version(), "kernel": platform.release()}
    return Machine(f"{system} {platform.machine()}", str(screen), versions)


class Ending(Struct, frozen=True):
    t: Count
    how: How
    status: int | None = None
    """The agent's exit status, negative for a signal, or null if it was stopped."""


class Screenshot(Struct, frozen=True):
    t: Count
    file: Annotated[str, Meta(pattern=r"^trial/screens/\w+\.png$")]
    """Within the guest folder."""


class Acted(Struct, frozen=True):
    """One line of `actions.jsonl`: an action that was read from the display's input. Lines are in the order of `t`."""

    t: Count
    end: Count
    """When its last input came."""
    action: Action
    screenshot: str | None = None
    """The `file` of one of the record's screenshots: the screen before it."""


class Record(Struct, frozen=True, kw_only=True):
    """`record.json`. It is written last, so a trial without it was cut short."""

    format: int
    settings: Settings
    machine: Machine
    brief: str
    """As the agent got it."""
    started: Count
    """When the agent was started."""
    ending: Ending
    screenshots: tuple[Screenshot, ...] = ()
    destroyed: tuple[str, ...] = ()
    """What was wrong, once the agent had ended, with evidence that was whole when it started."""
    fault: str | None = None
    """What went wrong that the agent does not answer for, such as an app's death. A missed goal is then unknown."""
    notes: tuple[str, ...] = ()
    sealed: dict[str, str] = {}
    """The digests of the trial's other files, by their names within the guest folder."""


class Window(Struct, frozen=True):
    """What could be learned of a window. One that lasts a moment may leave only its id."""

    id: int
    title: str = ""
    program: str = ""
    pid: int | None = None

    def __str__(self) -> str:
        name = f"“{self.title}”" if self.title else f"window {self.id:#x}"
        return f"{name} ({self.program})" if self.program else name


class Watching(Struct, frozen=True, tag="watching", tag_field="event"):
    """From now on, the monitor would see any of these fire."""

    t: Count
    names: tuple[Criterion | Rule, ...]


class Watched(Struct, frozen=True, tag="watched", tag_field="event"):
    """The monitor has seen all up to now. What has not fired is clear only if this follows the agent's end."""

    t: Count
    names: tuple[Criterion | Rule, ...]


class Fired(Struct, frozen=True, tag="fired", tag_field="event"):
    """The user was disturbed, or a rule of GUI only was broken."""

    t: Count
    name: Criterion | Rule
    detail: str = ""
    window: Window | None = None
    """The one that did it, where that is known."""
    exempt: bool = False
    """True for a driver's own overlay, which is logged and not counted."""


class Reported(Struct, frozen=True, tag="reported", tag_field="event"):
    """An app told the recorder that it had written this entry."""

    t: Count
    app: str
    seq: Count
    hash: str


Event = Watching | Watched | Fired | Reported
"""One line of `events.jsonl`."""
