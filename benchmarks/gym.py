"""The offscreen Gymnasium environment: resets, steps, forks, and the memory of each further environment."""

import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import cache, partial
from itertools import count, cycle, islice, tee
from statistics import fmean, median
from typing import NamedTuple

import gymnasium

import deskproof
from benchmarks.launch import empty_window
from benchmarks.measure import Ratio, Sample, compared
from benchmarks.miniwob_inbox import browsing_clicks, email_inbox
from deskproof.core.actions import as_json, ending, read_action
from deskproof.core.folder import Folder
from deskproof.episodes.offscreen_backend import shown_for_episode
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.tasks.catalog import named_tasks

ENVIRONMENT = "deskproof.gym:Deskproof-v0"
ONE_OF_EACH_APP = ("IR-02", "MAIL-01", "CHAT-01", "CAL-01", "CASE-01")
OFFICE = {"mail": "MAIL", "chat": "CHAT", "casetracker": "CASE", "calendar": "CAL"}
OBSERVED = {("screenshot", "tree"): ("whole", 2), "tree": ("tree alone", 1)}
"""Each with its name and its target."""
OFFSCREEN = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
SEED = 7
ROUNDS = 9
STEP_ROUNDS = 3
FURTHER = 4


class Solution(NamedTuple):
    task: str
    actions: list[dict]


def resets() -> Iterator[Ratio]:
    """Each to a new seed, in an environment that has been reset before. It includes ending the episode before."""

    def reset(env: gymnasium.Env, seeds: Iterator[int]) -> Sample:
        began = time.perf_counter()
        env.reset(seed=next(seeds))
        return (1000 * (time.perf_counter() - began),)

    for task in ONE_OF_EACH_APP:
        with gymnasium.make(ENVIRONMENT, task=task) as env:
            ours, window = partial(reset, env, count()), partial(empty_window, OFFSCREEN)
            yield compared(f"gym reset {task} / empty window", ours, window, ROUNDS, most=0.3)


@cache
def _solutions(app: str) -> list[Solution]:
    solutions = []
    with tempfile.TemporaryDirectory() as folder, closing(OffscreenDesktop()) as desktop:
        for task in (one.id for one in named_tasks(["all"]) if one.id.startswith(f"{OFFICE[app]}-")):
            deskproof.setup(task, SEED, run := os.path.join(folder, task))
            solutions.append(Solution(task, [as_json(one) for one in desktop.demonstrate(run) if not ending(one)]))
    return solutions


def steps() -> Iterator[Ratio]:
    """The steps of each office app's solutions, leaving out those that change no pixel."""
    with ExitStack() as held:
        envs = [held.enter_context(gymnasium.make(ENVIRONMENT, task="IR-02", observe=one)) for one in OBSERVED]
        for app in OFFICE:
            timed = [step for solution in _solutions(app) for step in _step_times(app, solution, envs)]
            # The mean over the steps, since a median would hide the dear ones.
            grab, *means = map(fmean, zip(*timed, strict=True))
            for mean, (what, most) in zip(means, OBSERVED.values(), strict=True):
                yield Ratio(f"gym step in {app}, {what} / grab", mean, grab, "ms", most)


def _step_times(app: str, solution: Solution, envs: list[gymnasium.Env]) -> Iterator[Sample]:
    """For each step that changes a pixel, the median time of a grab, and of the step in each environment."""
    rounds = [[[*_grabs(app, solution)], *([*_played(env, [solution])] for env in envs)] for _ in range(STEP_ROUNDS)]
    sides = (zip(*side, strict=True) for side in zip(*rounds, strict=True))
    for grabs, *others in zip(*sides, strict=True):
        if all(grabs):
            yield tuple(map(median, (grabs, *others)))


def _played(env: gymnasium.Env, solutions: list[Solution]) -> Iterator[float]:
    for task, actions in solutions:
        env.reset(seed=SEED, options={"task": task})
        for action in actions:
            yield _timed(env.step, action)


def _grabs(app: str, solution: Solution) -> Iterator[float | None]:
    """A twin of the window takes the actions in this process. None stands for a step that changes no pixel."""
    with tempfile.TemporaryDirectory() as run:
        deskproof.setup(solution.task, SEED, run)
        with shown_for_episode(Folder(run).below("guest")) as twin:
            before = twin.picture()
            for action in solution.actions:
                twin.perform(read_action(action, twin.screen))
                after = twin.picture()  # This also lays out what is new, which is no part of a grab.
                yield None if after == before else _timed(twin.shown[app].grab)
                before = after


def _timed(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - began)


def _browsing(env: gymnasium.Env) -> Iterator[dict]:
    """Starts an episode in mail, and gives clicks on one message after another, for ever."""
    seen, _ = env.reset(seed=SEED)
    rows = re.findall(r"^ +item .* \[(\d+),(\d+),(\d+),(\d+)\]", seen["tree"].partition('list "Messages')[2], re.M)
    return cycle({"kind": "click", "x": int(x) + int(w) // 2, "y": int(y) + int(h) // 2} for x, y, w, h in rows[:6])


def forks() -> Iterator[Ratio]:
    """After 200 steps, against the mean of those steps."""
    with gymnasium.make(ENVIRONMENT, task="MAIL-01", max_steps=300) as env:
        step = fmean(_timed(env.step, click) for click in islice(_browsing(env), 200))
        times = []
        for _ in range(ROUNDS):
            began = time.perf_counter()
            with env.unwrapped.fork():
                times.append(1000 * (time.perf_counter() - began))
    yield Ratio("gym fork after 200 steps / step", median(times), step, "ms", 5)


def two_at_once() -> Iterator[Ratio]:
    """The time for each step of two `async` environments, against that of a plain one."""
    how = {"task": "MAIL-01", "max_steps": 1000}
    # The vector comes first: its processes are forks, which would hold the pipes of the other's worker open.
    with closing(gymnasium.make_vec(ENVIRONMENT, 2, "async", **how)) as two, gymnasium.make(ENVIRONMENT, **how) as one:
        two.reset(seed=[SEED, SEED])
        clicks, again = tee(_browsing(one))

        def together() -> Sample:
            return (fmean(_timed(two.step, (click, click)) for click in islice(clicks, 30)) / 2,)

        def alone() -> Sample:
            return (fmean(_timed(one.step, click) for click in islice(again, 30)),)

        yield compared("gym step of two at once / of one", together, alone, 5, most=1 / 1.7)


def against_miniwob() -> Iterator[Ratio]:
    """Every step of the mail tasks' solutions, against clicks in MiniWoB++. Both give pixels and a tree."""
    with gymnasium.make(ENVIRONMENT, task="MAIL-01") as env, email_inbox() as inbox:

        def ours() -> Sample:
            return (fmean(_played(env, _solutions("mail"))),)

        def theirs() -> Sample:
            return (fmean(_timed(inbox.step, click) for click in browsing_clicks(inbox)),)

        yield compared("gym step in mail / in MiniWoB++", ours, theirs, 3, most=1 / 5)


def memory() -> Iterator[Ratio]:
    """What each environment after the second adds, against the resident memory of the empty window.

    That is all that this process grows by, and the pages that a worker shares with no other process.
    """
    for task in ONE_OF_EACH_APP:
        with ExitStack() as held:
            totals = []
            for _ in range(2 + FURTHER):
                env = held.enter_context(gymnasium.make(ENVIRONMENT, task=task))
                for seed in range(3):
                    env.reset(seed=seed)
                    env.step({"kind": "click", "x": 500, "y": 300})
                totals.append(_megabytes("self", "Rss") + sum(_megabytes(pid, "Private_") for pid in _children()))
        each = (totals[-1] - totals[1]) / FURTHER
        yield Ratio(f"gym memory {task} / empty process", each, empty_window(OFFSCREEN)[1], "MB", 1.5)


def _children() -> list[str]:
    with open(f"/proc/self/task/{os.getpid()}/children") as children:
        return children.read().split()


def _megabytes(pid: str, kind: str) -> float:
    with open(f"/proc/{pid}/smaps_rollup") as sums:
        return sum(int(line.split()[1]) for line in sums if line.startswith(kind)) / 1024


def ratios() -> Iterator[Ratio]:
    yield from resets()
    yield from steps()
    yield from forks()
    yield from two_at_once()
    yield from against_miniwob()
    yield from memory()
