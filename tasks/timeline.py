"""What happens in a timed task, and when. Times are whole milliseconds of the run's clock."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from deskproof.checkers.evidence import OfApp, Window
from deskproof.core.catalog import is_program, program_spec
from deskproof.core.dates import add_minutes
from deskproof.core.office import OfficeState
from deskproof.core.patch import plain
from deskproof.core.records import Event, Pickup, Timing, Trigger
from deskproof.core.rules import Action, Scripted
from deskproof.core.script import Deadline, NextMinute
from deskproof.core.state import AppState

STEP = 500
"""What each action takes under a paused or an injected clock, but for a live task's tick."""

_MINUTE = 60_000


class _Planned(NamedTuple):
    app: str | None
    """None for every app."""
    action: Scripted
    event: Event


class Timeline:
    """The events and deadlines of a timed task.

    Events of one time fire in the order in which they were declared, and before any input of that time.
    What is sent gets the present minute as its time, until `minutes` after the last event.
    """

    def __init__(self, *, minutes: int = 10) -> None:
        self._minutes = minutes
        self._cues: list[_Planned] = []
        self._pickups: list[Pickup] = []

    def at(self, t: int, app: type[AppState], action: Scripted, *, name: str = "") -> None:
        self._add(app.app, t, action, name)

    def after(
        self,
        kind: type[Action],
        delay: int,
        app: type[AppState],
        action: Scripted,
        *,
        where: Mapping[str, Any] | None = None,
        words: str = "",
        since: str = "",
        name: str = "",
    ) -> None:
        """After the first action of this kind, with these arguments, that input takes once `since` has fired.

        With `words`, its texts must have each of them.
        """
        if unknown := (where or {}).keys() - set(kind.__struct_fields__):
            raise ValueError(f"{kind.__name__} has no field {min(unknown)!r}")
        self._add(app.app, delay, action, name, since, Trigger(kind.journal_name(), plain(dict(where or {})), words))

    def following(self, since: str, delay: int, app: type[AppState], action: Scripted, *, name: str = "") -> None:
        """After another event of the same app."""
        self._add(app.app, delay, action, name, since)

    def window(self, opens: int, closes: int) -> Window:
        """Declares a deadline, and gives the window for the key."""
        if closes < opens:
            raise ValueError(f"a window cannot close at {closes} and open at {opens}")
        self._add(None, closes + 1, Deadline())
        return Window(opens, closes)

    def deadline(self, since: str, after: int) -> None:
        """Declares a deadline so long after a named event, whenever that fires."""
        self._add(self._app_of(since), after + 1, Deadline(), since=since)

    def pickup(self, t: int, document: type[OfApp]) -> int:
        """The document is copied as it is saved at that moment, which is a deadline. Gives the pickup's number."""
        if not (is_program(document.app) and program_spec(document.app).user_saves):
            raise ValueError("only a document that its user saves can be picked up")
        if self._pickups and t < self._pickups[-1].at:
            raise ValueError("pickups must be declared in order of time")
        self.window(0, t)
        self._pickups.append(Pickup(t, document.app))
        return len(self._pickups)

    def actions(self) -> list[tuple[int, Action]]:
        """For a task's `fits`: each event's time, or its delay, with its action."""
        return [(cue.event.at, cue.action) for cue in self._cues if not isinstance(cue.action, Deadline)]

    def timing(self, clock: Literal["realtime", "paused"], step: int = STEP) -> Timing:
        return Timing(clock, step, self._length(), tuple(self._pickups))

    def script(self, world: AppState) -> tuple[Event, ...]:
        minutes = range(1, self._length() // _MINUTE + self._minutes + 1)
        ticks = []
        if isinstance(world, OfficeState):
            ticks = [_event(n * _MINUTE, NextMinute(add_minutes(world.now, n))) for n in minutes]
        return (*ticks, *(cue.event for cue in self._cues if cue.app in (None, world.app)))

    def misfit(self, apps: Sequence[str], *, needs_deadline: bool = True) -> str | None:
        """What is wrong with a `generate` that gives this timeline for these apps, if anything."""
        used = {cue.app for cue in self._cues if cue.app} | {pickup.app for pickup in self._pickups}
        if strangers := used - set(apps):
            return f"gives a timeline that uses {min(strangers)}, which is not among the task's apps"
        if all(map(is_program, apps)):
            return "gives a timeline, but a timed task needs one of Deskproof's own apps, whose journal shows the time"
        if needs_deadline and not any(isinstance(cue.action, Deadline) for cue in self._cues):
            return (
                "gives a timeline, but a timed task needs a deadline: declare one with `window`, `deadline` or `pickup`"
            )
        return None

    def _length(self) -> int:
        """As if each action that an event waits for came at once."""
        times: dict[str, int] = {"": 0}
        latest = 0
        for _, _, event in self._cues:
            t = times[event.since] + event.at
            latest = max(latest, t)
            if event.name:
                times[event.name] = t
        return latest

    def _add(
        self, app: str | None, t: int, action: Scripted, name: str = "", since: str = "", after: Trigger | None = None
    ) -> None:
        if type(t) is not int or t < 0:
            raise ValueError(f"a time is a whole number of milliseconds from 0, not {t!r}")
        if not isinstance(action, Scripted):
            raise TypeError(f"{type(action).__name__} is not an action for a script")
        if name and any(cue.event.name == name for cue in self._cues):
            raise ValueError(f"two events are named {name!r}")
        if since and self._app_of(since) != app:
            raise ValueError(f"{since!r} is an event of another app, and an app knows only its own")
        self._cues.append(_Planned(app, action, _event(t, action, name, since, after)))

    def _app_of(self, name: str) -> str | None:
        for cue in self._cues:
            if name and cue.event.name == name:
                return cue.app
        raise ValueError(f"no event so far is named {name!r}")


def _event(t: int, action: Scripted, name: str = "", since: str = "", after: Trigger | None = None) -> Event:
    return Event(t, action.journal_name(), plain(action), name, since, after)
