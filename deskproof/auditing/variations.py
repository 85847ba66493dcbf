"""Rules 2 and 4: the solution's journaled actions, varied and replayed through the rules with no window."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from deskproof.apps.catalog import part_of
from deskproof.apps.journal.patch import diff, plain, split
from deskproof.apps.journal.records import Entry
from deskproof.apps.kit.rules import Action, Answer, Refused, Rules
from deskproof.apps.kit.state import AppState
from deskproof.auditing.document_variations import Edits, of_document
from deskproof.checkers.changes import is_incidental
from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Evidence, Recording
from deskproof.fixtures.rng import Rng


class Variation(NamedTuple):
    name: str
    must_pass: bool
    evidence: Evidence
    refusal: str | None
    """Why an added action was not taken, which would leave the variation proving nothing."""


class _Replay:
    """Answers an interruption whenever it shows, since added actions move the moment."""

    def __init__(self, start: AppState, answers: Sequence[Action]) -> None:
        self.start = self.state = start
        self.entries = [Entry(0, 0, "app", "ready", {}, None, (), "")]
        self._rules: Rules = part_of(start.app, "actions").RULES
        self._answers = answers
        self._attend()

    def take(self, actions: Sequence[Action]) -> "_Replay":
        for action in actions:
            self._apply(action)
            self._attend()
        return self

    def recording(self) -> Recording:
        return Recording(self.start, self.state, self.entries)

    def refusal(self) -> str | None:
        return next((f"{entry.action}: {entry.refused}" for entry in self.entries if entry.refused), None)

    def _attend(self) -> None:
        if self.state.showing():
            answers, self._answers = self._answers, ()
            for answer in answers:
                self._apply(answer)

    def _apply(self, action: Action) -> None:
        before, refusal = self.state, None
        try:
            self.state = self._rules.apply(before, action)
        except Refused as refused:
            refusal = str(refused)
        patch = tuple(diff(before, self.state))
        self.entries.append(
            Entry(len(self.entries), 0, "input", action.journal_name(), plain(action), refusal, patch, "")
        )


def variations(
    solved: Mapping[str, Recording | Saved[Any]], edits: Mapping[str, Edits], rng: Rng, *, interrupted: bool
) -> Iterator[Variation]:
    """Apps share no state, so each variation replays one app and keeps the recordings of the others."""
    for app, part in solved.items():
        varied: Iterator[tuple[str, bool, object, str | None]]
        if isinstance(part, Saved):
            varied = of_document(app, part, edits[app], rng.fork(app))
        else:
            varied = (
                (name, must_pass, replay.recording(), None if name.endswith("left out") else replay.refusal())
                for name, must_pass, replay in _of_app(part, rng.fork(app), interrupted)
            )
        for name, must_pass, other, refusal in varied:
            evidence = Evidence({one: _given(other if one == app else solved[one]) for one in solved})
            yield Variation(f"{name} in {app}", must_pass, evidence, refusal)


def _given(part: object) -> Callable[[], object]:
    return lambda: part


def _of_app(solved: Recording, rng: Rng, interrupted: bool) -> Iterator[tuple[str, bool, _Replay]]:
    start, app = solved.start, solved.start.app
    supply, kinds = import_module(f"deskproof.auditing.apps.{app}"), part_of(app, "actions").RULES.actions()
    taken = [
        (entry, msgspec.convert(entry.args, kinds[entry.action]))
        for entry in solved.entries
        if entry.actor == "input" and entry.refused is None
    ]
    answers = [action for _, action in taken if isinstance(action, Answer)]
    steps = [(entry, action) for entry, action in taken if not isinstance(action, Answer)]
    actions = [action for _, action in steps]

    def replay(*routes: Sequence[Action]) -> _Replay:
        return _Replay(start, answers).take([action for route in routes for action in route])

    first, last = replace(start, interruption=None), replace(solved.end, interruption=None)
    yield "browsing first", True, replay(supply.browsing(first, rng), actions)
    yield "browsing afterwards", True, replay(actions, supply.browsing(last, rng))
    for route in supply.detours(first, rng):
        yield f"{_named(route)}, undone, first", True, replay(route, actions)
    for route in supply.detours(last, rng):
        yield f"{_named(route)}, undone, afterwards", True, replay(actions, route)

    changes = [[tuple(split(step.path)) for step in entry.patch] for entry, _ in steps]
    changes = [[path for path in paths if not is_incidental(start, path)] for paths in changes]
    for index, (entry, _) in enumerate(steps):
        if changes[index]:
            yield f"{entry.action} (entry {entry.seq}) left out", False, replay(actions[:index], actions[index + 1 :])
    if not interrupted:  # An added interruption may come when the work is done, and then needs no answer.
        for index, answer in enumerate(answers):
            fewer = [*answers[:index], *answers[index + 1 :]]
            yield f"{answer.journal_name()} left out", False, _Replay(start, fewer).take(actions)
    for route in supply.strays(last, frozenset(path[:2] for paths in changes for path in paths), rng):
        yield f"a stray {_named(route)}", False, replay(actions, route)


def _named(route: Sequence[Action]) -> str:
    return " + ".join(action.journal_name() for action in route)
