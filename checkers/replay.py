"""An app with no window, no files and no clock: actions at given times go through its rules, beside its script."""

from collections.abc import Sequence
from typing import Any

from deskproof.checkers.evidence import Progress, Recording
from deskproof.core.catalog import app_spec
from deskproof.core.patch import diff, plain
from deskproof.core.records import Actor, Entry, Event
from deskproof.core.rules import Action, Refused
from deskproof.core.schedule import Schedule
from deskproof.core.script import Script
from deskproof.core.state import AppState

Timed = Sequence[tuple[int, Action]]


class Replay:
    """Answers an interruption whenever it shows, since added actions move the moment."""

    def __init__(self, start: AppState, events: Sequence[Event], answers: Sequence[Action]) -> None:
        self.start = self.state = start
        self.entries = [Entry(0, 0, "app", "ready", {}, None, (), "")]
        self._script = Script(Schedule(events), app_spec(start.app).rules.load())
        self._answers = answers
        self._now = 0
        self._attend()

    def take(self, actions: Timed, stop_at: int) -> "Replay":
        for t, action in actions:
            self._wait_for(t)
            self._input(action)
            self._attend()
        self._wait_for(stop_at)
        return self

    def recording(self) -> Recording:
        schedule = self._script.schedule
        progress = Progress(schedule.fired, self._now, True, schedule.has_deadlines) if schedule.events else None
        return Recording(self.start, self.state, self.entries, progress)

    def refusal(self) -> str | None:
        refused = (entry for entry in self.entries if entry.refused and entry.actor == "input")
        return next((f"{entry.action}: {entry.refused}" for entry in refused), None)

    def _attend(self) -> None:
        if self.state.showing():
            answers, self._answers = self._answers, ()
            for answer in answers:
                self._input(answer)

    def _wait_for(self, t: int) -> None:
        self._now = max(self._now, t)
        for due, action, args in self._script.due(self._now):
            self._apply(due, "script", action, args)

    def _input(self, action: Action) -> None:
        self._apply(self._now, "input", action, plain(action))

    def _apply(self, t: int, actor: Actor, action: Action, args: dict[str, Any]) -> None:
        before, refusal = self.state, None
        try:
            self.state = self._script.rules.apply(before.at(t), action)
        except Refused as refused:
            refusal = str(refused)
        patch = tuple(diff(before, self.state))
        self.entries.append(Entry(len(self.entries), t, actor, action.journal_name(), args, refusal, patch, ""))
        self._script.schedule.note(self.entries[-1])
