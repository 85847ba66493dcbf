"""Working days at their highest level: `setup`, `check`, and a step that pays for progress."""

import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from math import isclose

import gymnasium

import deskproof
from benchmarks.gym import ENVIRONMENT
from benchmarks.measure import Ratio, compared, on_the_processor
from deskproof.core.actions import as_json
from deskproof.episodes.offscreen_desktop import OffscreenDesktop

DAYS = [f"WORK-0{number}" for number in range(1, 9)]
HARDEST = {"level": "5"}
BASELINE = "FLOW-03"
ROUNDS, SEEDS = 3, range(3)


def _set_up(task: str, options: Mapping[str, str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for seed in SEEDS:
            deskproof.setup(task, seed, f"{folder}/{seed}", options=options)


def setups() -> Iterator[Ratio]:
    baseline = partial(on_the_processor, _set_up, BASELINE, {})
    for day in DAYS:
        ours = partial(on_the_processor, _set_up, day, HARDEST)
        yield compared(f"setup {day}, level 5 / {BASELINE}", ours, baseline, ROUNDS, most=10)


def _solved(task: str, options: Mapping[str, str], folder: str) -> str:
    deskproof.solve(run := deskproof.setup(task, 0, tempfile.mkdtemp(dir=folder), options=options))
    if not deskproof.check(run):  # A check that gives up early would be quick.
        raise RuntimeError(f"The solution of {task} does not pass")
    return run.path


def checks() -> Iterator[Ratio]:
    with tempfile.TemporaryDirectory() as folder:
        baseline = partial(on_the_processor, deskproof.check, _solved(BASELINE, {}, folder))
        for day in DAYS:
            ours = partial(on_the_processor, deskproof.check, _solved(day, HARDEST, folder))
            yield compared(f"check {day}, level 5 / {BASELINE}", ours, baseline, 5 * ROUNDS, most=10)


def _mean_steps(envs: Sequence[gymnasium.Env], actions: Sequence[dict]) -> list[float]:
    """They take turns at each action, so all meet the same load and one pass is enough.

    `done` is not timed: it grades the run in the same way for every reward.
    """
    taken, earned = [0.0] * len(envs), [0.0] * len(envs)
    for env in envs:
        env.reset(seed=0)
    for action in actions:
        for place, env in enumerate(envs):
            began = time.perf_counter()
            earned[place] += env.step(action)[1]
            taken[place] += time.perf_counter() - began
    for env, so_far in zip(envs, earned, strict=True):
        if not isclose(total := so_far + env.step({"kind": "done"})[1], 1):
            raise RuntimeError(f"The solution earned {total}")
    return [1000 * seconds / len(actions) for seconds in taken]


def steps() -> Iterator[Ratio]:
    day = DAYS[0]
    with tempfile.TemporaryDirectory() as folder, closing(OffscreenDesktop()) as desktop:
        run = deskproof.setup(day, 0, folder, options=HARDEST)
        actions = [as_json(action) for action in desktop.demonstrate(run.path)]
    make = partial(gymnasium.make, ENVIRONMENT, task=day, options=HARDEST, max_steps=len(actions) + 1)
    with make(reward="progress") as paying, make() as plain:
        ours, theirs = _mean_steps((paying, plain), actions)
        yield Ratio(f"step of {day} with progress / plain", ours, theirs, "ms", most=1.5)


def ratios() -> Iterator[Ratio]:
    yield from setups()
    yield from checks()
    yield from steps()
