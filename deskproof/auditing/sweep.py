"""`audit`: tasks over ranges of seeds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from itertools import islice
from types import ModuleType

from msgspec import Struct

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import StrPath
from deskproof.apps.launcher.machine import doctor, require
from deskproof.auditing.seed import SeedResult, audit_seed
from deskproof.auditing.spread import ENOUGH_SEEDS, spread_faults
from deskproof.parallel import ordered_map
from deskproof.seeding import Salt, read_salt, require_seed
from deskproof.tasks.catalog import find_task, task_ids
from deskproof.tasks.task import Options, Task


class AuditReport(Struct, frozen=True):
    task: str
    seeds: int
    faults: tuple[str, ...]
    distinct: int
    """How many different starting states the seeds gave."""
    variations: int
    spread_tested: bool
    """False below 100 seeds."""


def audit(
    tasks: Iterable[str | ModuleType] | str | ModuleType = (),
    seeds: Sequence[int] = range(10),
    *,
    options: Mapping[str, str] | None = None,
    salt_file: StrPath | None = None,
    jobs: int = 1,
) -> list[AuditReport]:
    """A task is an id, or the module of one that is being written. With none, all that take the options are audited."""
    named = [tasks] if isinstance(tasks, str | ModuleType) else list(tasks)
    return list(sweep(chosen(named, options or {}), seeds, read_salt(salt_file), options or {}, jobs))


def chosen(named: Sequence[str | ModuleType], options: Options) -> list[Task]:
    tasks = [find_task(task) if isinstance(task, str) else Task(task) for task in named or task_ids()]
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
    jobs: int,
    on_seed: Callable[[], object] = lambda: None,
) -> Iterator[AuditReport]:
    if not seeds:
        raise DeskproofError("There are no seeds to audit. Give a range such as 0-99.")
    for seed in (seeds[0], seeds[-1]) if isinstance(seeds, range) else seeds:
        require_seed(seed)
    require((need for need in doctor() if need.use == "windows"), "Qt")
    work = (
        (task if jobs == 1 else task.module.__name__, seed, salt, dict(options)) for task in tasks for seed in seeds
    )
    results = ordered_map(_one, work, min(jobs, len(tasks) * len(seeds)))
    for task in tasks:
        faults, starts, places, varied = [], set(), [], 0
        for seed, result in zip(seeds, islice(results, len(seeds)), strict=True):
            faults += [f"seed {seed}: {fault}" for fault in result.faults]
            starts |= {result.start} - {None}
            places += [result.place] if result.place else []
            varied += result.variations
            on_seed()
        faults += spread_faults(places, len(starts))
        yield AuditReport(task.id, len(seeds), tuple(faults), len(starts), varied, len(places) >= ENOUGH_SEEDS)


def _one(work: tuple[Task | str, int, Salt, Options]) -> SeedResult:
    """Another process gets the name of the task's module."""
    task, seed, salt, options = work
    return audit_seed(Task(import_module(task)) if isinstance(task, str) else task, seed, salt, options)
