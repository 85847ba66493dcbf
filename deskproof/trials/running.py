"""Trials of one agent on many tasks and seeds, each on a fresh desktop, resumed where an earlier run ended."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB, StrPath
from deskproof.core.layout import Size, read_scale
from deskproof.core.records import FORMAT
from deskproof.core.task_folders import task_folders
from deskproof.guest.trial.records import Limits, Settings
from deskproof.guest.trial.request import REFERENCE
from deskproof.parallel.capacity import cores, memory
from deskproof.parallel.dispatch import Workers, as_ready, in_order
from deskproof.runs.seeding import Instance, instance, read_salt
from deskproof.runs.task_file import TaskFile
from deskproof.tasks.catalog import named_tasks
from deskproof.tasks.task import Task
from deskproof.trials.attempt import JobResult, TrialJob, files_for_agent, first_line, play, require_machine
from deskproof.trials.results import Results, SharedSettings
from deskproof.trials.resuming import hold_to_tasks, recorded
from deskproof.trials.trial import NotScored, Trial

_SCREEN_SIDES = range(480, 8193)
_MOST_TRIALS = 1_000_000
_DESKTOP_BYTES = 1024 * MIB
"""Allowed for a desktop, its apps and the agent."""


class PlannedTrial(NamedTuple):
    task: Task
    seed: int
    repeat: int

    @property
    def name(self) -> str:
        return f"{self.task.id}-seed{self.seed}-{self.repeat}"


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
        workers: Workers,
    ) -> None:
        """Refuses all that would fail every trial alike."""
        tasks = named_tasks(names)
        kept = [task for task in tasks if task.about.background or settings.condition != "background"]
        self.left_out = tuple(task.id for task in tasks if task not in kept)
        if not tasks or not seeds or repeat < 1:
            raise DeskproofError(
                "There is nothing to run", "Give a task or a suite, a seed, and a repeat of 1 or more."
            )
        if len(tasks) * len(seeds) * repeat > _MOST_TRIALS:
            raise DeskproofError(f"That is more than {_MOST_TRIALS:,} trials", "Give fewer seeds to one run.")
        screen = Size(*screen).scaled(read_scale(options))
        if any(side not in _SCREEN_SIDES for side in screen):
            raise DeskproofError(f"Each side of the screen must be from {_SCREEN_SIDES[0]} to {_SCREEN_SIDES[-1]}.")
        self._tasks, self._settings, self._screen, self._options = kept, settings, screen, options
        self._require_fit(workers)
        self.workers = workers.settled(len(kept) * len(seeds) * repeat, self._at_once)
        self.planned = [PlannedTrial(task, seed, n) for task in kept for seed in seeds for n in range(repeat)]
        self._salt = read_salt(salt_file)
        self.shared = SharedSettings(
            FORMAT, settings, f"{screen[0]}x{screen[1]}", dict(options), self._salt.fingerprint
        )

    def reusable(self, results: Results) -> tuple[set[str], list[str]]:
        """The paths of the planned trials that an earlier run left, and what there is to tell of them."""

        def made_now(task: Task, seed: int) -> TaskFile:
            return instance(task, seed, self._salt, self._options_for(task)).task_file

        notes = hold_to_tasks(results.folder, self._tasks, made_now, by_reference=self._settings.agent == REFERENCE)
        reused = {path: one for one in self.planned if os.path.lexists(path := results.folder.path(one.name))}
        for path, one in reused.items():
            if one.task.about.timed and (had := recorded(path).limits).by_task != self._settings.limits.by_task:
                raise DeskproofError(
                    f"{path} had a timeout of {had.seconds} seconds, and would now have another",
                    f"{'Leave out --timeout' if had.by_task is True else f'Give --timeout {had.seconds}'} to resume, "
                    "or give another folder.",
                )
        return set(reused), notes

    def ends(self, results: Results, reused: set[str], retries: int) -> Generator[tuple[str, Trial | str], None, None]:
        """The path of each planned trial, in their order, with its trial or with why it was not scored."""
        due = [one for one in self.planned if results.folder.path(one.name) not in reused]
        with closing(self._played(due, results, retries)) as played:
            faults = in_order(played)
            for one in self.planned:
                path = results.folder.path(one.name)
                fault = None if path in reused else next(faults)
                yield path, recorded(path) if fault is None else fault

    def _require_fit(self, workers: Workers) -> None:
        if workers.cluster is None:  # Otherwise each worker looks at its own machine.
            require_machine(self._settings, [(task.id, task.about.apps) for task in self._tasks])
        for task in self._tasks:
            task.require_options(self._options)

    def _at_once(self) -> int:
        return trials_at_once(self._tasks, self._options)

    def _options_for(self, task: Task) -> Mapping[str, str]:
        return self._options

    def _played(
        self, due: list[PlannedTrial], results: Results, retries: int
    ) -> Generator[tuple[int, str | None], None, None]:
        """Keeps each trial as soon as it ends, so that a slow one before it neither holds it up nor puts it at risk."""
        faults: dict[int, tuple[str, ...]] = dict.fromkeys(range(len(due)), ())
        waiting = deque(faults)
        while waiting:
            with closing(self._round(due, waiting, faults, retries)) as ends:
                for number, made, (guest, new) in ends:
                    name, again = due[number].name, False
                    if guest is not None:
                        try:
                            results.keep(name, made, guest)
                        except NotScored as fault:  # Only the key tells, and no worker has that.
                            guest, new, again = None, [*new, str(fault)], True
                    for cause in new:
                        faults[number] += (first_line(cause),)
                        results.keep_unscored(name, f"Attempt {len(faults[number])}: {cause}")
                    if again and len(faults[number]) <= retries:
                        waiting.appendleft(number)
                    else:
                        yield number, faults[number][-1] if guest is None else None

    def _round(
        self, due: list[PlannedTrial], waiting: deque[int], faults: Mapping[int, tuple[str, ...]], retries: int
    ) -> Generator[tuple[int, Instance, JobResult], None, None]:
        """Plays the trials whose numbers are waiting. More may be added until it has taken the last."""
        under_way: dict[int, tuple[int, Instance]] = {}

        def jobs() -> Iterator[TrialJob]:
            numbers = count()
            while waiting:
                one = due[number := waiting.popleft()]
                made = instance(one.task, one.seed, self._salt, self._options)
                under_way[next(numbers)] = number, made
                settings = replace(
                    self._settings, repeat=one.repeat, limits=_limits(self._settings.limits, one.task, made)
                )
                files = files_for_agent(made.files, settings)
                yield TrialJob(one.task.id, one.task.about.apps, files, settings, self._screen, retries, faults[number])

        # A task's folder holds its solution, so no other agent is told where it is.
        folders = task_folders() if self._settings.agent == REFERENCE else ()
        with closing(as_ready(play, jobs(), self.workers, _lost, folders, lead=len(due))) as ends:
            for sent, played in ends:
                yield *under_way.pop(sent), played


def _limits(asked: Limits, task: Task, made: Instance) -> Limits:
    """A working day has no deadline to go by, and is as long as its requests make it."""
    return replace(asked, seconds=made.seconds) if asked.by_task is True and task.about.kind else asked


def trials_at_once(tasks: Iterable[Task], options: Mapping[str, str]) -> int:
    """A core each. Against a running clock two, or another desktop's start would eat into the agent's seconds."""
    real_time = any(task.about.timed and task.settled(options).get("clock") != "paused" for task in tasks)
    return min(cores() // (2 if real_time else 1), memory() // _DESKTOP_BYTES)


def _lost(_: TrialJob, cause: str) -> JobResult:
    return JobResult(None, [cause])
