"""`inspect eval deskproof/cdb` and `deskproof/all`. Inspect finds this module by its entry point."""

import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack, closing
from typing import Any

import inspect_ai
from anyio import CancelScope, get_cancelled_exc_class, to_thread
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, get_model
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import LimitExceededError, concurrency, sample_limits

from deskproof.agents.agent import ModelAgent
from deskproof.agents.batch import at_once, require_fit
from deskproof.agents.connection import Connection
from deskproof.agents.loop import ModelTrial, model_trial, options_for, settings_for
from deskproof.agents.options import HISTORY, ModelOptions, read_options
from deskproof.agents.redaction import Redactor
from deskproof.core.errors import DeskproofError
from deskproof.core.layout import USUAL_SCREEN, Size, read_screen
from deskproof.episodes.episode import natural_via
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.guest.trial.records import How
from deskproof.runs.seeding import Salt, instance, read_salt
from deskproof.tasks.catalog import SUITES, find_task, named_tasks
from deskproof.trials.transfer import move_run
from deskproof.trials.trial import read_trial

_RESULT = "deskproof"
"""A key of the sample's store."""


def _suite(suite: str) -> Callable[..., inspect_ai.Task]:
    def make(
        tasks: str | Sequence[str] = suite,
        seeds: int | str | Sequence[int | str] = 0,
        dialect: str | None = None,
        observe: str = "pixels",
        coordinates: str | None = None,
        history: int = HISTORY,
        max_steps: int | None = None,
        screen: str = str(USUAL_SCREEN),
        options: Mapping[str, str] | None = None,
        salt_file: str | None = None,
        out: str | None = None,
    ) -> inspect_ai.Task:
        """The arguments are those of `deskproof run --model`. With `out`, each sample leaves a trial there."""
        chosen, salt, options = (
            named_tasks([tasks] if isinstance(tasks, str) else tasks),
            read_salt(salt_file),
            options or {},
        )
        shown = {"dialect": dialect, "observe": observe, "coordinates": coordinates, "history": history}
        asked = read_options(shown | {"max_steps": max_steps})
        require_fit(chosen, options)
        samples = [
            Sample(
                instance(task, seed, salt, options_for(task, options)).task_file.brief,
                id=f"{task.id}-seed{seed}",
                metadata={"task": task.id, "seed": seed},
            )
            for task in chosen
            for seed in _seeds(seeds)
        ]
        player = _Player(asked, read_screen(screen, options), options, salt, out and os.path.abspath(out))
        return inspect_ai.Task(samples, solver=_solver(player), scorer=full_pass())

    make.__name__ = suite
    return inspect_ai.task(name=suite)(make)


def _seeds(given: int | str | Sequence[int | str]) -> list[int]:
    """Inspect has split `1,5-9` at its commas."""
    seeds: list[int] = []
    for part in given if isinstance(given, list | tuple | range) else str(given).split(","):
        first, dash, last = str(part).partition("-")
        ends = first, last if dash else first
        if not all(end.isdecimal() for end in ends) or not 0 <= int(ends[1]) - int(first) < 1_000_000:
            raise DeskproofError(f"{part!r} is not a seed or a rising range of seeds", "Give such as 1,5-9.")
        seeds += range(int(first), int(ends[1]) + 1)
    return list(dict.fromkeys(seeds))


class _Player:
    def __init__(self, asked: ModelOptions, screen: Size, options: Mapping[str, str], salt: Salt, out: str | None):
        self._asked, self._screen, self._options, self._salt, self._out = asked, screen, options, salt, out

    async def play(self, state: TaskState) -> None:
        model, task = get_model(), find_task(state.metadata["task"])
        redactor = Redactor(model.api.base_url, {**model.config.model_dump(), **model.model_args})
        agent = ModelAgent(model, self._asked, self._screen)
        connection = Connection(model, self._asked, redactor, proven=True)
        via = natural_via(task, options := options_for(task, self._options))
        async with concurrency(f"deskproof-{via}", at_once([task], options)[via]), AsyncExitStack() as held:
            place = held.enter_context(tempfile.TemporaryDirectory(prefix="deskproof-", ignore_cleanup_errors=True))
            screen = held.enter_context(closing(OffscreenDesktop(self._screen))) if via == "offscreen" else self._screen
            made = instance(task, state.metadata["seed"], self._salt, options)
            settings = settings_for(made, agent.settings({}, redactor), state.epoch - 1)
            trial = await held.enter_async_context(model_trial(agent, connection, made, screen, settings, place))

            def shown(output: ModelOutput) -> None:
                state.output = output

            try:
                how = await trial.play(shown)
            except LimitExceededError:  # Inspect scores a sample that has met a limit.
                await self._keep(trial, "call_limit", state)
                raise
            except get_cancelled_exc_class():
                limits = sample_limits()
                if any(one.remaining is not None and one.remaining <= 0 for one in (limits.time, limits.working)):
                    await self._keep(trial, "timeout", state)
                raise
            await self._keep(trial, how, state)
            state.messages = trial.conversation.messages()

    async def _keep(self, trial: ModelTrial, how: How, state: TaskState) -> None:
        with CancelScope(shield=True):
            judged = read_trial(path := await trial.finish(how))
            kept = self._out and os.path.join(self._out, os.path.basename(path))
            if kept:
                await to_thread.run_sync(move_run, path, kept)
        failed = (f"{check.name}: {check.detail}" for check in judged.checks if check.status == "fail")
        result = {"outcome": judged.outcome, "score": judged.score, "ended": judged.ended, "trial": kept}
        state.store.set(_RESULT, result | {"why": "\n".join((*failed, *judged.notes))})


def _solver(player: _Player) -> Solver:
    """It takes no argument, since Inspect would log the salt."""

    @solver
    def desktop() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            await player.play(state)
            return state

        return solve

    return desktop()


@scorer(metrics=[accuracy(), stderr()])
def full_pass() -> Scorer:
    """An unknown verdict is the sample's error, and never a 0."""

    async def score(state: TaskState, target: Target) -> Score:
        result: dict[str, Any] = dict(state.store.get(_RESULT) or {"outcome": "unknown", "why": "It was cut short."})
        why = result.pop("why")
        if result["outcome"] == "unknown":
            raise DeskproofError(f"The trial has no score, since its verdict is unknown. {why}")
        return Score(value=CORRECT if result["outcome"] == "full_pass" else INCORRECT, explanation=why, metadata=result)

    return score


TASKS = {suite: _suite(suite) for suite in SUITES}
