"""The solution's steps, varied and replayed with no window.

An app's journaled actions go through its rules, and an outside program's edits are applied to its document's value.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat
from operator import itemgetter
from types import ModuleType
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from deskproof.auditing.rewordings import UNRELATED, rewordings, texts_of
from deskproof.checkers.changes import Change, is_incidental, within_any
from deskproof.checkers.documents import Copy, Saved
from deskproof.checkers.evidence import Evidence, Recording
from deskproof.checkers.replay import Replay, Timed
from deskproof.checkers.state import Path
from deskproof.core.catalog import app_spec, program_spec
from deskproof.core.office import OfficeState
from deskproof.core.patch import split
from deskproof.core.records import Event
from deskproof.core.rules import Action, PromptAction, Refused
from deskproof.core.schedule import DEADLINE
from deskproof.fixtures.rng import Rng
from deskproof.tasks.documents import Edit

Route = Sequence[Action]
Edits = Sequence[Edit[Any]]
_Outcome = tuple[Recording | Saved[Any], str | None]
"""What a replay leaves of one app, and the first of its steps that was refused."""
_Varied = Iterator[tuple[str, bool, _Outcome]]
"""Each with its name, and whether it must pass."""
_AN_HOUR = 3_600_000
_SAMPLED_STEPS = 2


class Variation(NamedTuple):
    name: str
    must_pass: bool
    evidence: Evidence
    refusal: str | None
    """Why an added action was not taken, which would leave the variation proving nothing."""
    blind: str | None = None
    """The name of the play that it has in place of the solution, which does not look at the screen."""


def variations(
    solved: Mapping[str, Recording | Saved[Any]],
    edits: Mapping[str, Edits],
    scripts: Mapping[str, Sequence[Event]],
    rng: Rng,
    passes: Callable[[Evidence], bool],
    version: int,
    interrupted: bool,
    sampled: bool,
    free: Sequence[Change],
) -> Iterator[Variation]:
    """Apps share no state, so each variation replays one app and keeps the recordings of the others.

    A long task is `sampled`: each seed varies one of the apps that it changes, and a few of the steps there.
    `free` are places of documents that its rules leave to the agent, such as a sheet for scratch work.
    """

    def with_part(app: str, other: object) -> Evidence:
        return Evidence({one: partial({**solved, app: other}.get, one) for one in solved}, version)

    def passes_with(recording: Recording) -> bool:
        return passes(with_part(recording.start.app, recording))

    for app in [rng.choice([app for app in solved if edits.get(app) or _has_work(solved[app])])] if sampled else solved:
        part = solved[app]
        if isinstance(part, Saved):
            varied = _of_document(
                app,
                part,
                edits[app],
                rng.fork(app),
                [one.path for one in free if (one.app, one.kind) == (app, "field")],
            )
        else:
            varied = _of_app(part, scripts[app], rng.fork(app), interrupted, passes_with, sampled)
        for name, must_pass, (other, refusal) in varied:
            yield Variation(f"{name} in {app}", must_pass, with_part(app, other), refusal)
        if isinstance(part, Recording) and app_spec(app).live and scripts[app]:
            end = max((event.at for event in scripts[app] if event.action == DEADLINE), default=0)
            for name, timed in app_spec(app).variations.load().blind(part.start, end, rng.fork("blind")):
                played = Replay(part.start, scripts[app], ()).take(sorted(timed, key=itemgetter(0)), end).recording()
                yield Variation(f"{name} in its place in {app}", False, with_part(app, played), None, name)


def _has_work(part: Recording | Saved[Any]) -> bool:
    if isinstance(part, Saved):
        return False
    paths = (tuple(split(step.path)) for entry in part.entries if entry.taken for step in entry.patch)
    return not all(is_incidental(part.start, path) for path in paths)


def _harmless(supply: ModuleType, first: object, last: object, rng: Rng, replay: Callable[..., _Outcome]) -> _Varied:
    """Browsing, and changes that are undone, from the first state and from the last."""
    yield "browsing first", True, replay(first=supply.browsing(first, rng))
    yield "browsing afterwards", True, replay(after=supply.browsing(last, rng))
    for route in supply.detours(first, rng):
        yield f"{_named(route)}, undone, first", True, replay(first=route)
    for route in supply.detours(last, rng):
        yield f"{_named(route)}, undone, afterwards", True, replay(after=route)


def _of_app(
    solved: Recording,
    script: Sequence[Event],
    rng: Rng,
    interrupted: bool,
    passes: Callable[[Recording], bool],
    sampled: bool,
) -> _Varied:
    start, app = solved.start, solved.start.app
    supply, kinds = app_spec(app).variations.load(), app_spec(app).rules.load().actions()
    if isinstance(start, OfficeState):  # An added or missing action would move a failure to one that nobody retries.
        start = replace(start, failing=msgspec.UNSET)
    taken = [(entry, msgspec.convert(entry.args, kinds[entry.action])) for entry in solved.entries if entry.taken]
    answers = [action for _, action in taken if isinstance(action, PromptAction)]
    steps = [(entry, action) for entry, action in taken if not isinstance(action, PromptAction)]
    actions = [(entry.t, action) for entry, action in steps]
    end = solved.progress.until if solved.progress else 0

    def replay(
        first: Route = (), own: Timed = actions, after: Route = (), answers: Route = answers
    ) -> tuple[Recording, str | None]:
        played = Replay(start, script, answers).take([*zip(repeat(0), first), *own, *zip(repeat(end), after)], end)
        return played.recording(), played.refusal()

    last = replace(solved.end, interruption=None)
    yield from _harmless(supply, replace(start, interruption=None), last, rng, replay)
    changes = [[tuple(split(step.path)) for step in entry.patch] for entry, _ in steps]
    changes = [[path for path in paths if not is_incidental(start, path)] for paths in changes]
    changing = [index for index, paths in enumerate(changes) if paths]
    for index in rng.fork("steps").shuffled(changing)[:_SAMPLED_STEPS] if sampled else changing:
        entry, action = steps[index]
        step, before, after = f"{entry.action} (entry {entry.seq})", actions[:index], actions[index + 1 :]
        yield f"{step} left out", False, (replay(own=before + after)[0], None)
        for how, route in supply.slips(last, action) if hasattr(supply, "slips") else ():
            yield f"{step} {how}", False, replay(own=[*before, *zip(repeat(entry.t), route), *after])
        for name, text, with_text in texts_of(action):
            # What the rules refuse to take as any text, such as an id, is no message.
            unrelated, refusal = replay(own=[*before, (entry.t, with_text(UNRELATED)), *after])
            for how, other in () if refusal or passes(unrelated) else rewordings(text):
                if not (reworded := replay(own=[*before, (entry.t, with_text(other)), *after]))[1]:
                    yield f"the {name} of {step} {how}", False, reworded
    if (changing or (actions and app_spec(app).live)) and any(event.action == DEADLINE for event in script):
        yield "every step an hour late", False, (replay(own=[(t + _AN_HOUR, one) for t, one in actions])[0], None)
    if not interrupted:  # An added interruption may come when the work is done, and then needs no answer.
        for index, answer in enumerate(answers):
            fewer = [*answers[:index], *answers[index + 1 :]]
            yield f"{answer.journal_name()} left out", False, (replay(answers=fewer)[0], None)
    for route in supply.strays(last, frozenset(path[:2] for paths in changes for path in paths), rng):
        yield f"a stray {_named(route)}", False, replay(after=route)


def _of_document(app: str, solved: Saved[Any], edits: Edits, rng: Rng, free: Sequence[Path]) -> _Varied:
    supply, differences = program_spec(app).variations.load(), program_spec(app).comparison.load()

    def applied(route: Edits) -> tuple[Any, str | None]:
        value, refusal = solved.start, None
        for edit in route:
            try:
                value = edit(value)
            except Refused as refused:
                refusal = refusal or f"{edit!r}: {refused}"
        return value, refusal

    def saved_by(copy: Copy[Any]) -> int:
        """How many of the edits a pickup found."""
        counts = range(len(edits) + 1)
        return next(count for count in counts if not any(differences(applied(edits[:count])[0], copy.value)))

    counts = [None if copy.value is None else saved_by(copy) for copy in solved.pickups]

    def replay(first: Edits = (), after: Edits = (), without: int = -1) -> _Outcome:
        def route(count: int) -> Edits:
            """What is added afterwards comes before the last pickup, since only the copies may count."""
            own = (edit for index, edit in enumerate(edits[:count]) if index != without)
            return [*first, *own, *(after if count == len(edits) else ())]

        copies = tuple(
            copy if count is None else Copy(copy.at, applied(route(count))[0])
            for copy, count in zip(solved.pickups, counts, strict=True)
        )
        value, refusal = applied(route(len(edits)))
        return Saved(solved.start, value, pickups=copies), refusal

    last = applied(edits)[0]
    yield from _harmless(supply, solved.start, last, rng, replay)
    for index, edit in enumerate(edits):
        before, after = (applied(edits[:count])[0] for count in (index, index + 1))
        if any(differences(before, after)):
            without = replay(without=index)[0]
            # A later edit of the same record may leave nothing of this one.
            if solved.pickups or any(differences(last, without.end)):
                yield f"{edit!r} left out", False, (without, None)
    for route in supply.strays(last, frozenset(one.path for one in differences(solved.start, last)), rng):
        strayed = differences(last, applied([*edits, *route])[0]) if free else ()
        is_free = {within_any(one.path, free) for one in strayed} == {True}
        yield f"a stray {_named(route)}", is_free, replay(after=route)


def _named(route: Route | Edits) -> str:
    return " + ".join(step.journal_name() if isinstance(step, Action) else repr(step) for step in route)
