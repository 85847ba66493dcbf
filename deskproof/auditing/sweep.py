"""`audit`: tasks over ranges of seeds."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from itertools import groupby, islice
from types import ModuleType
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from deskproof.auditing.blind import blind_faults, mean_scores
from deskproof.auditing.hunt import HUNTED_SEEDS, Hunt, hunt
from deskproof.auditing.phrases import phrase_faults
from deskproof.auditing.seed import Fault, SeedResult, audit_seed
from deskproof.auditing.spread import ENOUGH_SEEDS, spread_faults
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.guest.needs import require_qt
from deskproof.parallel.dispatch import Workers, cores_for, ordered_map
from deskproof.runs.seeding import Salt, distinct_seeds, read_salt
from deskproof.tasks.catalog import find_task, task_ids
from deskproof.tasks.loading import task_of
from deskproof.tasks.task import Options, Task

_SEEDS_PER_WORKER = 2


class AuditReport(Struct, frozen=True):
    """What the audit found in one task. It passed if `faults` is empty."""

    task: str
    seeds: int
    faults: tuple[str, ...]
    distinct: int
    """How many different starting states the seeds gave."""
    variations: int
    spread_tested: bool
    """False below 100 seeds, and for a fixed task."""
    fixed: bool = False
    """The task declares that every seed starts alike."""
    hunt: Hunt | None = None
    """The figures of the hunt for shortcuts, which is made from 100 seeds on, unless the task is fixed."""
    blind: dict[str, float] = {}
    """For a live task: the mean score of each way to play without looking."""


class _TaskName(NamedTuple):
    """A task as another process can find it: by its id, or else by the name of its module."""

    id: str
    module: str | None


_Work = tuple[Task | _TaskName, int | Sequence[int]]
"""One seed to audit, or the seeds to hunt on."""


def audit(
    tasks: Iterable[str | ModuleType] | str | ModuleType = (),
    seeds: Sequence[int] = range(10),
    *,
    options: Mapping[str, str] | None = None,
    salt_file: StrPath | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    only_shortcuts: bool = False,
) -> list[AuditReport]:
    """Tests that tasks are graded rightly.

    A task is an id, or the module of one that is being written. With none, all that take the options are audited.
    `only_shortcuts` makes just the hunt for shortcuts, on those seeds of each split, which opens no window.
    """
    named = [tasks] if isinstance(tasks, str | ModuleType) else list(tasks)
    if jobs is None and cluster is None and any(isinstance(task, ModuleType) for task in named):
        jobs = 1  # Another process would import the module anew, which need not give this one.
    workers = Workers(jobs, cluster)
    audited = hunts if only_shortcuts else sweep
    return list(audited(chosen(named, options or {}), seeds, read_salt(salt_file), options or {}, workers))


def chosen(named: Sequence[str | ModuleType], options: Options) -> list[Task]:
    tasks = [find_task(task) if isinstance(task, str) else task_of(task) for task in named or task_ids()]
    if not named:
        tasks = [task for task in tasks if options.keys() <= task.options.keys()] or tasks
    for task in tasks:
        task.require_options(options)
    return tasks


def sweep(
    tasks: Sequence[Task],
    seeds: Sequence[int],
    salt: Salt,
    options: Options,
    workers: Workers,
    on_seed: Callable[[], object] = lambda: None,
) -> Generator[AuditReport, None, None]:
    seeds = _some(seeds)
    total = len(tasks) * len(seeds)
    workers = workers.settled(total, lambda: cores_for(total, _SEEDS_PER_WORKER))
    if workers.alone:
        require_qt()
    hunted = [task for task in tasks if len(seeds) >= ENOUGH_SEEDS and not task.about.fixed]
    hunted_on = seeds if len(seeds) >= HUNTED_SEEDS else range(HUNTED_SEEDS)

    def pieces() -> Iterator[_Work]:
        for task in tasks:
            sent = task if workers.alone else _named(task)
            yield from ((sent, seed) for seed in seeds)
            yield from [(sent, hunted_on)] if task in hunted else ()

    with closing(ordered_map(partial(_one, salt, dict(options)), pieces(), workers, _lost)) as results:
        for task in tasks:
            report = _report(task, seeds, options, islice(results, len(seeds)), on_seed)
            yield _with_hunt(report, next(results)) if task in hunted else report


def hunts(
    tasks: Sequence[Task],
    seeds: Sequence[int],
    salt: Salt,
    options: Options,
    workers: Workers,
    on_seed: Callable[[], object] = lambda: None,
) -> Generator[AuditReport, None, None]:
    """The part of `sweep` that opens no window."""
    seeds, workers = _some(seeds), workers.settled(len(tasks), lambda: cores_for(len(tasks), 1))
    pieces = ((task if workers.alone else _named(task), seeds) for task in tasks if not task.about.fixed)
    with closing(ordered_map(partial(_one, salt, dict(options)), pieces, workers, _lost)) as results:
        for task in tasks:
            report = AuditReport(
                task.id, len(seeds), tuple(phrase_faults(task, options)), 0, 0, False, task.about.fixed
            )
            yield report if task.about.fixed else _with_hunt(report, next(results))
            for _ in seeds:
                on_seed()


def _some(seeds: Sequence[int]) -> Sequence[int]:
    if not (seeds := distinct_seeds(seeds)):
        raise DeskproofError("There are no seeds to audit", "Give a range such as 0-99.")
    return seeds


def _with_hunt(report: AuditReport, result: SeedResult) -> AuditReport:
    return replace(report, faults=(*report.faults, *(fault.words for fault in result.faults)), hunt=result.hunt)


def _report(
    task: Task, seeds: Sequence[int], options: Options, results: Iterator[SeedResult], on_seed: Callable[[], object]
) -> AuditReport:
    found: dict[object, tuple[str, list[int]]] = {}
    starts, places, varied, scores = set(), [], 0, []
    for seed, result in zip(seeds, results, strict=True):
        for fault in dict.fromkeys(result.faults):
            found.setdefault(fault.line or fault.words, (fault.words, []))[1].append(seed)
        starts |= {result.start} - {None}
        places += [result.place] if result.place else []
        varied += result.variations
        scores.append(result.blind)
        on_seed()
    faults, fixed = [f"{_spelt(where)}: {words}" for words, where in found.values()], task.about.fixed
    faults += phrase_faults(task, options)
    faults += () if fixed else spread_faults(places, len(starts))
    faults += blind_faults(blind := mean_scores(scores), len(seeds))
    spread_tested = not fixed and len(places) >= ENOUGH_SEEDS
    return AuditReport(task.id, len(seeds), tuple(faults), len(starts), varied, spread_tested, fixed, blind=blind)


def _spelt(seeds: Sequence[int]) -> str:
    """Such as `seed 3`, or `seeds 0-4, 7`."""
    runs = ([seed for _, seed in run] for _, run in groupby(enumerate(seeds), lambda one: one[1] - one[0]))
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"seeds {ranges}" if seeds[1:] else f"seed {ranges}"


def _named(task: Task) -> _TaskName:
    with suppress(DeskproofError):
        if find_task(task.id).module is task.module:
            return _TaskName(task.id, None)
    return _TaskName(task.id, task.module.__name__)


def _one(salt: Salt, options: Options, work: _Work) -> SeedResult:
    task, seed = work
    if isinstance(task, _TaskName):
        if isinstance(seed, int):
            require_qt()
        task = find_task(task.id) if task.module is None else _imported(task.module)
    if isinstance(seed, int):
        return audit_seed(task, seed, salt, options)
    figures, faults = hunt(task, seed, salt.secret, options)
    return SeedResult(list(map(Fault, faults)), hunt=figures)


def _imported(module: str) -> Task:
    try:
        return task_of(import_module(module))
    except ImportError as error:
        raise DeskproofError(
            f"A worker cannot import {module} ({error})", "Audit it with jobs=1, or give its folder to `add_tasks`."
        ) from None


def _lost(_: object, cause: str) -> SeedResult:
    return SeedResult([Fault(f"it could not be audited: {cause}")])
