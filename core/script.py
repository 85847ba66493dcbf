"""A world's script as actions, and the two that every timed world has."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from deskproof.core.office import OfficeState
from deskproof.core.rules import Action, Rules, Scripted
from deskproof.core.schedule import Schedule
from deskproof.core.state import AppState

_TIME = Rules()


class Deadline(Scripted, frozen=True):
    """Shows a reader of a live journal that the millisecond before it has passed."""


class NextMinute(Scripted, frozen=True):
    now: str


@_TIME.add
def deadline(state: AppState, action: Deadline) -> AppState:
    return state


@_TIME.add
def next_minute(state: OfficeState, action: NextMinute) -> OfficeState:
    return replace(state, now=action.now)


def timed_rules(rules: Rules) -> Rules:
    return Rules(rules, _TIME)


class Script:
    def __init__(self, schedule: Schedule, rules: Rules) -> None:
        """Raises ValueError for a script that cannot be played in this app."""
        self.schedule, self.rules = schedule, timed_rules(rules)
        kinds = {name: kind for name, kind in self.rules.actions().items() if issubclass(kind, Scripted)}
        if unknown := next((event.action for event in schedule.events if event.action not in kinds), None):
            raise ValueError(f"a script cannot take the action {unknown!r}")
        names = [event.name for event in schedule.events if event.name]
        if len(set(names)) < len(names):  # Or an event could wait for itself, and fire for ever.
            raise ValueError("two events of the script have one name")
        self._actions = [msgspec.convert(event.args, kinds[event.action]) for event in schedule.events]

    def due(self, now: int) -> Iterator[tuple[int, Action, dict[str, object]]]:
        """Each event with its time and stored arguments. Note its entry in `schedule` before taking the next."""
        while (upcoming := self.schedule.next) and upcoming[0] <= now:
            t, place = upcoming
            yield t, self._actions[place], self.schedule.events[place].args
