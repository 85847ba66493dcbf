"""The trials of `run --model`, many at once in one process, since they mostly wait for the model."""

import tempfile
from collections import deque
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing
from typing import get_args

from anyio.from_thread import BlockingPortal, start_blocking_portal

from deskproof.agents import internals
from deskproof.agents.agent import ModelAgent
from deskproof.agents.connection import Connection, Misconfigured, OverBudget, open_model
from deskproof.agents.loop import model_trial, options_for, settings_for
from deskproof.agents.options import ModelOptions
from deskproof.agents.redaction import Redactor
from deskproof.core.errors import DeskproofError, TaskError
from deskproof.core.folder import MIB, StrPath
from deskproof.core.layout import read_screen
from deskproof.episodes.episode import natural_via
from deskproof.episodes.janitor import removed_if_killed
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.guest.needs import require_qt
from deskproof.parallel.capacity import cores, memory
from deskproof.parallel.dispatch import Workers
from deskproof.runs.seeding import Instance, instance
from deskproof.tasks.task import Task
from deskproof.trials.attempt import first_line, require_desktops
from deskproof.trials.episode_record import Via
from deskproof.trials.results import Results
from deskproof.trials.resuming import recorded
from deskproof.trials.running import Batch, PlannedTrial, trials_at_once
from deskproof.trials.transfer import move_run

_MOST_AT_ONCE = 16
"""More would meet most accounts' limits of rate."""
_OFFSCREEN_BYTES = 256 * MIB


def at_once(tasks: Sequence[Task], options: Mapping[str, str]) -> dict[Via, int]:
    """How many trials this machine has room for. A running clock must not wait for the other trials' work."""
    desktops = max(trials_at_once(tasks, {"clock": "paused", **options}), 1)
    if options.get("clock") == "realtime":
        return {"offscreen": desktops, "x11": desktops}
    return {"offscreen": max(min(_MOST_AT_ONCE, 8 * cores(), memory() // 2 // _OFFSCREEN_BYTES), 1), "x11": desktops}


def require_fit(tasks: Sequence[Task], options: Mapping[str, str]) -> None:
    """Refuses options and machines that would fail a task's every trial."""
    if "clock" in options and not any("clock" in task.options for task in tasks):
        tasks[0].require_options(options)
    on_x11 = [task for task in tasks if natural_via(task, options_for(task, options)) == "x11"]
    require_desktops([(task.id, task.about.apps) for task in on_x11]) if on_x11 else require_qt()


class ModelBatch(Batch):
    def __init__(
        self,
        names: Sequence[str],
        seeds: Sequence[int],
        repeat: int,
        model: str,
        asked: ModelOptions,
        labels: Mapping[str, str],
        screen: tuple[int, int],
        options: Mapping[str, str],
        salt_file: StrPath | None,
        jobs: int | None,
    ) -> None:
        self._size, self._jobs = read_screen(screen, options), jobs
        self._redactor = Redactor(asked.base_url, {**asked.generate, **asked.model_args})
        with self._redactor.in_logs():
            opened = open_model(model, asked, self._redactor)
        self._agent = ModelAgent(opened, asked, self._size)
        self.connection = Connection(opened, asked, self._redactor)
        self.ended = 0
        """How many trials are over, in any order."""
        settings = self._agent.settings(labels, self._redactor)
        super().__init__(names, seeds, repeat, settings, read_screen(screen), options, salt_file, Workers(jobs))

    def reusable(self, results: Results) -> tuple[set[str], list[str]]:
        reused, notes = super().reusable(results)
        for one in self.planned:
            if (path := results.folder.path(one.name)) in reused:
                made = instance(one.task, one.seed, self._salt, self._options_for(one.task))
                before, now = recorded(path).limits.steps, settings_for(made, self._settings, 0).limits.steps
                if before != now:
                    raise DeskproofError(
                        f"{path} had {before} steps, and its task now has {now}", "Give another folder."
                    )
        return reused, notes

    def _require_fit(self, workers: Workers) -> None:
        require_fit(self._tasks, self._options)

    def _at_once(self) -> int:
        return max(at_once(self._tasks, self._options).values())

    def _options_for(self, task: Task) -> Mapping[str, str]:
        return options_for(task, self._options)

    def _played(
        self, due: list[PlannedTrial], results: Results, retries: int
    ) -> Generator[tuple[int, str | None], None, None]:
        """The trials are played outside `results`, where a file dialog would soon come upon another's key."""
        with ExitStack() as held:
            held.enter_context(self._redactor.in_logs())
            place = held.enter_context(tempfile.TemporaryDirectory(prefix="deskproof-", ignore_cleanup_errors=True))
            held.enter_context(removed_if_killed(place))
            desktops = [
                held.enter_context(closing(OffscreenDesktop(self._size))) for _ in range(self.workers.jobs or 1)
            ]
            portal = held.enter_context(start_blocking_portal())
            held.callback(portal.call, self.connection.model.api.aclose)
            for end in held.enter_context(closing(self._dispatched(due, results, retries, portal, desktops, place))):
                self.ended += 1
                yield end

    def _dispatched(
        self,
        due: list[PlannedTrial],
        results: Results,
        retries: int,
        portal: BlockingPortal,
        desktops: list[OffscreenDesktop],
        place: str,
    ) -> Generator[tuple[int, str | None], None, None]:
        jobs = len(desktops)
        room = dict.fromkeys(get_args(Via), jobs) if self._jobs else at_once(self._tasks, self._options)
        vias = {task.id: natural_via(task, self._options_for(task)) for task in self._tasks}
        # Those on X11 come first, since fewer of them fit at once.
        waiting = {
            via: deque(number for number, one in enumerate(due) if vias[one.task.id] == via)
            for via in reversed(get_args(Via))
        }
        faults: dict[int, list[str]] = {}
        busy: dict[Future[str], tuple[int, OffscreenDesktop | None]] = {}
        halt = ""
        try:
            while True:
                for via, numbers in waiting.items():
                    while numbers and room[via] and len(busy) < jobs and not (halt := halt or self._halt(retries)):
                        one = due[number := numbers.popleft()]
                        made = instance(one.task, one.seed, self._salt, self._options_for(one.task))
                        desktop = desktops.pop() if via == "offscreen" else None
                        future = portal.start_task_soon(self._play, one, made, desktop, place, faults.get(number, ()))
                        busy[future], room[via] = (number, desktop), room[via] - 1
                if not busy:
                    break
                # Those that were judged come first, so that another's error loses none of them.
                for future in sorted(wait(busy, 1, FIRST_COMPLETED).done, key=lambda one: one.exception() is not None):
                    number, desktop = busy.pop(future)
                    name, via = due[number].name, vias[due[number].task.id]
                    room[via] += 1
                    desktops += filter(None, [desktop])
                    try:
                        path = future.result()
                    except (Misconfigured, TaskError):
                        raise
                    except DeskproofError as fault:
                        (told := faults.setdefault(number, [])).append(first_line(str(fault)))
                        results.keep_unscored(name, f"Attempt {len(told)}: {fault}")
                        if len(told) > retries or isinstance(fault, OverBudget):
                            yield number, told[-1]
                        else:
                            waiting[via].appendleft(number)
                    else:
                        move_run(path, results.folder.path(name))
                        yield number, None
        finally:
            for future in busy:
                future.cancel()
        for number in sorted(number for numbers in waiting.values() for number in numbers):
            yield number, faults[number][-1] if number in faults else halt

    def _halt(self, retries: int) -> str:
        """Why no further trial is to start."""
        try:
            self.connection.require_budget()
        except OverBudget as over:
            return str(over)
        down = self.connection.outages > (retries + 1) * (self.workers.jobs or 1)
        return f"It was not started, since {self._agent.name} stays down." if down else ""

    async def _play(
        self, one: PlannedTrial, made: Instance, desktop: OffscreenDesktop | None, place: str, faults: Sequence[str]
    ) -> str:
        internals.begin_conversation()
        settings = settings_for(made, self._settings, one.repeat)
        async with model_trial(self._agent, self.connection, made, desktop or self._size, settings, place) as trial:
            trial.notes += (f"Attempt {count} was not scored. {fault}" for count, fault in enumerate(faults, 1))
            return await trial.finish(await trial.play())
