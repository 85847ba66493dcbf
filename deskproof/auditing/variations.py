"""Rules 2 and 4: the solution's journaled actions, varied and replayed through the rules with no window."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from deskproof.auditing.document_variations import Edits, of_document
from deskproof.auditing.replay import Replay, Timed
from deskproof.auditing.rewordings import UNRELATED, rewordings, texts_of
from deskproof.checkers.changes import is_incidental
from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Evidence, Recording
from deskproof.core.catalog import app_spec
from deskproof.core.patch import split
from deskproof.core.records import Event
from deskproof.core.rules import Action, PromptAction
from deskproof.fixtures.rng import Rng

_LATE = "every step an hour late"
_AN_HOUR = 3_600_000


class Variation(NamedTuple):
    name: str
    must_pass: bool
    evidence: Evidence
    refusal: str | None
    """Why an added action was not taken, which would leave the variation proving nothing."""


def variations(
    solved: Mapping[str, Recording | Saved[Any]],
    edits: Mapping[str, Edits],
    scripts: Mapping[str, Sequence[Event]],
    rng: Rng,
    passes: Callable[[Evidence], bool],
    *,
    version: int,
    interrupted: bool,
) -> Iterator[Variation]:
    """Apps share no state, so each variation replays one app and keeps the recordings of the others."""

    def with_part(app: str, other: object) -> Evidence:
        return Evidence({one: _given(other if one == app else solved[one]) for one in solved}, version)

    def passes_with(replay: Replay) -> bool:
        return passes(with_part(replay.start.app, replay.recording()))

    for app, part in solved.items():
        varied: Iterator[tuple[str, bool, object, str | None]]
        if isinstance(part, Saved):
            varied = of_document(app, part, edits[app], rng.fork(app))
        else:
            varied = (
                (name, must_pass, replay.recording(), None if name.endswith(("left out", _LATE)) else replay.refusal())
                for name, must_pass, replay in _of_app(part, scripts[app], rng.fork(app), interrupted, passes_with)
            )
        for name, must_pass, other, refusal in varied:
            yield Variation(f"{name} in {app}", must_pass, with_part(app, other), refusal)


def _given(part: object) -> Callable[[], object]:
    return lambda: part


def _of_app(
    solved: Recording, script: Sequence[Event], rng: Rng, interrupted: bool, passes: Callable[[Replay], bool]
) -> Iterator[tuple[str, bool, Replay]]:
    start, app = solved.start, solved.start.app
    supply, kinds = app_spec(app).variations.load(), app_spec(app).rules.load().actions()
    taken = [
        (entry, msgspec.convert(entry.args, kinds[entry.action]))
        for entry in solved.entries
        if entry.actor == "input" and entry.refused is None
    ]
    answers = [action for _, action in taken if isinstance(action, PromptAction)]
    steps = [(entry, action) for entry, action in taken if not isinstance(action, PromptAction)]
    actions = [(entry.t, action) for entry, action in steps]
    end = solved.progress.until if solved.progress else 0

    def replay(first: Sequence[Action] = (), own: Timed = actions, after: Sequence[Action] = ()) -> Replay:
        added = [[(t, action) for action in route] for t, route in ((0, first), (end, after))]
        return Replay(start, script, answers).take([*added[0], *own, *added[1]], end)

    first, last = replace(start, interruption=None), replace(solved.end, interruption=None)
    yield "browsing first", True, replay(first=supply.browsing(first, rng))
    yield "browsing afterwards", True, replay(after=supply.browsing(last, rng))
    for route in supply.detours(first, rng):
        yield f"{_named(route)}, undone, first", True, replay(first=route)
    for route in supply.detours(last, rng):
        yield f"{_named(route)}, undone, afterwards", True, replay(after=route)

    changes = [[tuple(split(step.path)) for step in entry.patch] for entry, _ in steps]
    changes = [[path for path in paths if not is_incidental(start, path)] for paths in changes]
    for index, (entry, _) in enumerate(steps):
        if changes[index]:
            yield (
                f"{entry.action} (entry {entry.seq}) left out",
                False,
                replay(own=actions[:index] + actions[index + 1 :]),
            )
            t, before, after = entry.t, actions[:index], actions[index + 1 :]
            for name, text, with_text in texts_of(actions[index][1]):
                # What the rules refuse to take as any text, such as an id, is no message.
                unrelated = replay(own=[*before, (t, with_text(UNRELATED)), *after])
                if unrelated.refusal() is None and not passes(unrelated):
                    for how, other in rewordings(text):
                        reworded = replay(own=[*before, (t, with_text(other)), *after])
                        if reworded.refusal() is None:
                            yield f"the {name} of {entry.action} (entry {entry.seq}) {how}", False, reworded
    if script and any(changes):
        yield _LATE, False, replay(own=[(t + _AN_HOUR, action) for t, action in actions])
    if not interrupted:  # An added interruption may come when the work is done, and then needs no answer.
        for index, answer in enumerate(answers):
            fewer = [*answers[:index], *answers[index + 1 :]]
            yield f"{answer.journal_name()} left out", False, Replay(start, script, fewer).take(actions, end)
    for route in supply.strays(last, frozenset(path[:2] for paths in changes for path in paths), rng):
        yield f"a stray {_named(route)}", False, replay(after=route)


def _named(route: Sequence[Action]) -> str:
    return " + ".join(action.journal_name() for action in route)
