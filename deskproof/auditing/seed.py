"""The audit of one seed of one task."""

import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from deskproof.auditing.blind import NEEDED_MISTAKES, SCORED_MISTAKES
from deskproof.auditing.days import DayAudit
from deskproof.auditing.hunt import Hunt
from deskproof.auditing.schemas import violations
from deskproof.auditing.translation import english_left, missing_translations
from deskproof.auditing.variations import Edits, variations
from deskproof.checkers.checks import Check
from deskproof.checkers.evidence import Evidence, Recording
from deskproof.checkers.recorded import RunReader
from deskproof.checkers.verdict import Verdict, outcome, score
from deskproof.core.canonical import digest
from deskproof.core.catalog import is_program
from deskproof.core.errors import DeskproofError
from deskproof.core.garbage import no_collection
from deskproof.core.guest_folder import PLAN, read_world, world_file
from deskproof.core.patch import plain
from deskproof.fixtures.rng import Rng
from deskproof.runs.grading import grade, run_checks
from deskproof.runs.seeding import Instance, Salt, instance, write_run
from deskproof.runs.solving import play_steps
from deskproof.runs.task_file import TASK_FILE, Opened, open_run
from deskproof.tasks.days.task import WorkingDay
from deskproof.tasks.faults import task_error
from deskproof.tasks.protocol import Mistake
from deskproof.tasks.task import IDLE, Options, Task, in_language

_LEAST_MISTAKES = 2


class Fault(NamedTuple):
    words: str
    line: tuple[str, int] | None = None
    """Where the task's code went wrong. Faults of one line are the same fault, though their values differ."""


@dataclass
class SeedResult:
    faults: list[Fault] = field(default_factory=list)
    start: str | None = None
    """A digest of the starting states."""
    place: tuple[int, int] | None = None
    variations: int = 0
    hunt: Hunt | None = None
    blind: dict[str, float] = field(default_factory=dict)
    """In a live task, the score of each way to play without looking."""


@no_collection()
def audit_seed(task: Task, seed: int, salt: Salt, options: Options) -> SeedResult:
    audit = _SeedAudit(task, seed, salt, options)
    with tempfile.TemporaryDirectory(prefix="deskproof-audit-") as folder, in_language(options):
        try:
            for words in audit.faults(folder):
                audit.result.faults.append(Fault(words))  # One by one, so that those before a crash are kept.
            audit.result.faults += map(Fault, missing_translations())
        except Exception as error:  # noqa: BLE001  An app's variations may raise anything for a task's world.
            if not isinstance(told := error, DeskproofError):
                told = task_error(error, f"{audit.stage} raised", (), (None, None))
            audit.result.faults.append(Fault(str(told), (told.file, told.line) if told.file and told.line else None))
    return audit.result


class _SeedAudit:
    def __init__(self, task: Task, seed: int, salt: Salt, options: Options) -> None:
        self._task, self._seed, self._salt, self._options = task, seed, salt, options
        self.stage = "setup"
        self._edits: Mapping[str, Edits] = {}
        self.result = SeedResult()

    def faults(self, folder: str) -> Iterator[str]:
        made, again = (instance(self._task, self._seed, self._salt, self._options) for _ in range(2))
        if made.files != again.files:
            yield "setup gave other bytes the second time"
        yield from self._of_files(made)
        yield from english_left(made)
        yield from (doubts := list(self._of_answer(made)))
        if doubts and isinstance(self._task, WorkingDay):
            return  # All else would fail for the same cause.
        run, verdict = self._played(made, folder, None)
        if not verdict:
            yield f"the solution gets {_told(verdict)}{self._refusal(run)}"
            return
        yield from self._of_variations(run, verdict)
        if isinstance(self._task, WorkingDay):
            self.stage = "the day's composition"
            yield from DayAudit(self._task, made.scenario, self._options, Rng("audit", self._seed)).faults()
            return
        if len(self._task.mistakes({})) <= _LEAST_MISTAKES:
            yield f"the task needs at least {_LEAST_MISTAKES} mistakes of its own"
        for name in NEEDED_MISTAKES if self._task.live_apps else ():
            if name not in self._task.mistakes({}):
                yield f"a live task needs the mistake {name}"
        for mistake in self._task.mistakes(self._options).values():
            verdict = self._played(made, folder, mistake)[1]
            yield from self._of_mistake(mistake, verdict)
            if self._task.live_apps and mistake.name in SCORED_MISTAKES:
                self.result.blind[mistake.name] = verdict.score or 0

    def _of_files(self, made: Instance) -> Iterator[str]:
        schemas = {TASK_FILE: "task", f"guest/{PLAN}": "launch"}
        schemas |= {f"guest/{world_file(app)}": f"world-{app}" for app in self._task.about.apps if not is_program(app)}
        for name, schema in schemas.items():
            for violation in violations(schema, json.loads(made.files[name])):
                yield f"{name} breaks its schema: {violation}"
        others = self._task.wordings(made.scenario.brief)[1:]
        texts = {"text": made.task_file.brief} | {f"rewording {n}": text for n, text in enumerate(others, 1)}
        for (which, text), (name, facts) in product(texts.items(), made.task_file.facts.items()):
            for fact in (fact for fact in _leaves(facts) if fact not in text):
                yield f"the brief's {which} does not state the fact {fact!r}, which is in Brief.{name}"

    def _of_answer(self, made: Instance) -> Iterator[str]:
        scenario = made.scenario
        answer, fitting = scenario.answer, self._task.fitting(scenario, self._options)
        if fitting != [answer.value]:
            yield f"just {answer.value!r} should fit the brief, but these do: {fitting!r}"
        if not 0 <= answer.place < answer.among:
            yield f"the answer cannot be at place {answer.place} among {answer.among}"
        elif answer.among == 1 and not (self._task.about.fixed or self._task.about.kind):
            yield "the Answer has one candidate, so its spread cannot be tested. Give all that `generate` chose among"
        else:
            self.result.place = answer.place, answer.among
        # The plan's date differs between seeds, even if all else is the same.
        self.result.start = digest({name: found for name, found in made.task_file.start.items() if name != PLAN})

    def _played(self, made: Instance, folder: str, mistake: Mistake | None) -> tuple[Opened, Verdict]:
        self.stage = f"the mistake {mistake.name}" if mistake else "the solution"
        run = open_run(write_run(made, os.path.join(folder, self.stage)), made.task_file, self._task)
        self._edits = play_steps(run, mistake)
        return run, grade(run.folder.root, self._task)

    def _refusal(self, run: Opened) -> str:
        """The first action that an app refused is the likeliest cause of a failed solution."""
        reader = RunReader(run.folder, run.file.start)
        for app in (app for app in self._task.about.apps if not is_program(app)):
            for entry in reader.recording(app).entries:
                if entry.refused and entry.actor == "input":
                    return f". {app} refused `{entry.action}`: {entry.refused}"
        return ""

    def _of_variations(self, run: Opened, verdict: Verdict) -> Iterator[str]:
        self.stage = "a variation of the solution"
        reader, key = RunReader(run.folder, run.file.start), run.typed("key", "Key")
        solved = {app: reader.part(app) for app in self._task.about.apps}
        for recording in (part for part in solved.values() if isinstance(part, Recording)):
            for violation in violations("entry", plain(recording.entries[-1])):
                yield f"a journal breaks its schema: {violation}"
        scripts = {
            app: read_world(run.folder.below("start"), app).value.script for app in solved if not is_program(app)
        }
        interrupted = self._options.get("interrupt", "none") != "none"
        rng, version, sampled = Rng("audit", self._seed), run.file.version, isinstance(self._task, WorkingDay)

        free = self._task.allowed(key) if sampled else ()

        def as_good(checks: Sequence[Check]) -> bool:
            """A live task's mark may leave room for a slip, which must still cost points."""
            costs = self._task.live_apps and (score(checks) or 0) < (verdict.score or 0)
            return outcome(checks) == "pass" and not costs

        def passes(evidence: Evidence) -> bool:
            return as_good(run_checks(self._task, key, evidence, self._options))

        for variation in variations(solved, self._edits, scripts, rng, passes, version, interrupted, sampled, free):
            checks = run_checks(self._task, key, variation.evidence, self._options)
            self.result.variations += 1
            if variation.blind:
                self.result.blind[variation.blind] = score(checks) or 0
                if outcome(checks) != "fail":
                    yield f"{variation.blind} gets {outcome(checks)}"
            elif variation.refusal:
                yield f"the solution with {variation.name} could not be played: {variation.refusal}"
            elif variation.must_pass and outcome(checks) != "pass":
                yield f"the solution with {variation.name} does not pass: {_unmet(checks)}"
            elif not variation.must_pass and as_good(checks):
                yield f"the solution with {variation.name} passes"

    def _of_mistake(self, mistake: Mistake, verdict: Verdict) -> Iterator[str]:
        statuses = {check.name: check.status for check in verdict.checks}
        if statuses and mistake is not IDLE and mistake.caught_by not in statuses:
            fix = f"Name one of {', '.join(map(repr, statuses))}."
            yield str(self._task.fault(mistake, f"is to be caught by {mistake.caught_by!r}, which is no check", fix))
        elif verdict.verdict != "fail":
            yield f"the mistake {mistake.name} gets {_told(verdict)}"
        elif mistake is IDLE:
            for check in verdict.checks:
                if check.status != ("fail" if check.kind == "goal" else "pass"):
                    yield f"idle: the {check.kind} {check.name!r} is {check.status} at the start"
        elif statuses.get(mistake.caught_by or "") != "fail":
            yield f"the mistake {mistake.name} is not caught by {mistake.caught_by!r}, but gets {_told(verdict)}"


def _told(verdict: Verdict) -> str:
    return ": ".join(filter(None, (verdict.verdict, _unmet(verdict.checks), *verdict.notes)))


def _unmet(checks: Iterable[Check]) -> str:
    return "; ".join(f"{check.name} ({check.detail})" for check in checks if check.status != "pass")


def _leaves(facts: Any) -> Iterator[str]:
    if isinstance(facts, dict | list):
        for item in facts.values() if isinstance(facts, dict) else facts:
            yield from _leaves(item)
    else:
        yield str(facts)
