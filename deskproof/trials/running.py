"""`run`: trials of one agent on many tasks and seeds, each on a fresh desktop, resumed where an earlier run ended."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from deskproof.apps.errors import Damaged, DeskproofError
from deskproof.apps.journal.folder import StrPath
from deskproof.apps.journal.records import FORMAT
from deskproof.apps.launcher.machine import require_desktop
from deskproof.apps.programs.installed import INSTALLATIONS
from deskproof.apps.trial.order import forbidden_tools, require_startable
from deskproof.apps.trial.records import OVERLAYS, Condition, Limits, Settings
from deskproof.seeding import instance, read_salt, require_seed
from deskproof.tasks.catalog import find_task, task_ids
from deskproof.tasks.task import Task
from deskproof.trials.attempt import NotScored, agent_words, attempt
from deskproof.trials.judging import judge
from deskproof.trials.results import Results, Shared
from deskproof.trials.trial import Trial, read_trial

SUITES = {"cdb": ("MB-", "IR-", "CDB-")}
"""How the ids of a suite's tasks begin."""
_SCREEN_SIDES = range(480, 8193)
_MOST_TRIALS = 1_000_000
_LONGEST_PAUSE = 60


class Slot(NamedTuple):
    task: Task
    seed: int
    repeat: int

    @property
    def name(self) -> str:
        return f"{self.task.id}-seed{self.seed}-{self.repeat}"


class Trials(Struct, frozen=True):
    """What `run` leaves, by the path of each run, in the order of task, seed and repeat."""

    graded: dict[str, Trial]
    reused: int
    """How many of those an earlier run had left."""
    unscored: dict[str, str]
    """Why the last attempt was not scored."""
    left_out: tuple[str, ...]
    """The tasks that cannot be done in the background."""


def run(
    tasks: str | Iterable[str],
    agent: str,
    seeds: Iterable[int],
    out: StrPath,
    *,
    condition: Condition = "foreground",
    driver: str | None = None,
    screen: tuple[int, int] = (1440, 900),
    repeat: int = 1,
    labels: Mapping[str, str] | None = None,
    timeout: int = Limits().seconds,
    max_calls: int | None = None,
    forbid: Iterable[str] | None = None,
    overlays: Iterable[str] = OVERLAYS,
    retries: int = 2,
    jobs: int = 1,
    options: Mapping[str, str] | None = None,
    salt_file: StrPath | None = None,
) -> Trials:
    """Each of `tasks` is an id, or the name of a suite."""
    settings = Settings(
        agent=agent,
        driver=driver,
        condition=condition,
        limits=Limits(timeout, max_calls),
        forbidden_tools=forbidden_tools(driver, forbid),
        overlays=tuple(overlays),
        labels=dict(labels or {}),
    )
    names = [tasks] if isinstance(tasks, str) else list(tasks)
    seeds = seeds if isinstance(seeds, range) else list(dict.fromkeys(seeds))
    batch = Batch(names, seeds, repeat, settings, screen, options or {}, salt_file)
    with Results(out, batch.shared) as results:
        return batch.run(results, batch.reusable(results), retries, jobs, lambda *_: None)


class Batch:
    def __init__(
        self,
        names: Sequence[str],
        seeds: Sequence[int],
        repeat: int,
        settings: Settings,
        screen: tuple[int, int],
        options: Mapping[str, str],
        salt_file: StrPath | None,
    ) -> None:
        """Refuses all that would fail every trial alike."""
        tasks = list({task.id: task for name in names for task in _named(name)}.values())
        kept = [task for task in tasks if task.about.background or settings.condition != "background"]
        self.left_out = tuple(task.id for task in tasks if task not in kept)
        if not tasks or not seeds or repeat < 1:
            raise DeskproofError("There is nothing to run. Give a task or a suite, a seed, and a repeat of 1 or more.")
        for seed in (seeds[0], seeds[-1]) if isinstance(seeds, range) else seeds:
            require_seed(seed)
        if len(tasks) * len(seeds) * repeat > _MOST_TRIALS:
            raise DeskproofError(f"That is more than {_MOST_TRIALS:,} trials. Give fewer seeds to one run.")
        if any(side not in _SCREEN_SIDES for side in screen):
            raise DeskproofError(f"Each side of the screen must be from {_SCREEN_SIDES[0]} to {_SCREEN_SIDES[-1]}.")
        require_startable(settings, agent_words(settings))
        require_desktop()
        for task in kept:
            task.require_options(options)
            for program in (INSTALLATIONS[app] for app in task.about.apps if app in INSTALLATIONS):
                if program.find() is None:
                    raise DeskproofError(f"{task.id} cannot be run. {program.missing()}")
        self.slots = [Slot(task, seed, n) for task in kept for seed in seeds for n in range(repeat)]
        self._settings, self._screen, self._options, self._salt = settings, screen, options, read_salt(salt_file)
        self.shared = Shared(FORMAT, settings, f"{screen[0]}x{screen[1]}", dict(options), self._salt.fingerprint)
        self._cancelled = threading.Event()

    def reusable(self, results: Results) -> dict[str, Trial]:
        """A recorded trial is never run again, or a bad result could be rolled anew by damaging its file."""
        found = {}
        for slot in self.slots:
            if not os.path.lexists(path := results.folder.path(slot.name)):
                continue
            with suppress(Damaged):
                found[path] = read_trial(path)
            try:
                found[path] = found[path] if path in found else judge(path)
            except DeskproofError as error:
                raise DeskproofError(f"{path} cannot be reused: {error} Remove it to run that trial again.") from None
            if found[path].version != slot.task.about.version:
                raise DeskproofError(f"{path} is of another version of {slot.task.id}. Give another folder.")
        return found

    def run(
        self,
        results: Results,
        reused: Mapping[str, Trial],
        retries: int,
        jobs: int,
        on_end: Callable[[str, Trial | str], object],
    ) -> Trials:
        if jobs < 1:
            raise DeskproofError(f"The number of jobs must be at least 1, not {jobs}.")
        paths = {results.folder.path(slot.name): slot for slot in self.slots}
        ends: dict[str, Trial | str] = dict(reused)
        waiting = [path for path in reversed(paths) if path not in reused]
        busy: dict[Future[Trial | str], str] = {}
        # Threads will do, since each only waits for the processes of its trial.
        with ThreadPoolExecutor(jobs) as pool:
            try:
                while waiting or busy:
                    while waiting and len(busy) < jobs:
                        path = waiting.pop()
                        busy[pool.submit(self._trial, results, paths[path], retries)] = path
                    for future in wait(busy, return_when=FIRST_COMPLETED).done:
                        path = busy.pop(future)
                        ends[path] = future.result()
                        on_end(path, ends[path])
            finally:
                self._cancelled.set()
        graded = {path: end for path in paths if isinstance(end := ends[path], Trial)}
        unscored = {path: end for path in paths if isinstance(end := ends[path], str)}
        return Trials(graded, len(reused), unscored, self.left_out)

    def _trial(self, results: Results, slot: Slot, retries: int) -> Trial | str:
        made = instance(slot.task, slot.seed, self._salt, self._options)
        settings, cause = replace(self._settings, repeat=slot.repeat), ""
        for number in range(max(retries, 0) + 1):
            if self._cancelled.wait(min(2 ** (number - 1), _LONGEST_PAUSE) if number else 0):
                break
            with tempfile.TemporaryDirectory(prefix="deskproof-trial-", ignore_cleanup_errors=True) as place:
                try:
                    guest = attempt(made, settings, self._screen, place, self._cancelled)
                except NotScored as fault:
                    cause = str(fault)
                    if not self._cancelled.is_set():
                        results.keep_unscored(slot.name, f"Attempt {number + 1}: {cause}")
                else:
                    return judge(results.keep(slot.name, made, guest))
        return cause.partition("\n")[0]


def _named(name: str) -> list[Task]:
    if starts := SUITES.get(name.lower()):
        return [find_task(one) for start in starts for one in task_ids() if one.startswith(start)]
    return [find_task(name)]
