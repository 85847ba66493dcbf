"""Launch to ready with the frozen bundle, against the installed package on the same isolated desktop."""

import os
from collections.abc import Iterator
from functools import partial

from benchmarks.launch import ROUNDS, launched
from benchmarks.measure import Ratio, in_turns
from deskproof.desktop.isolated import isolated_desktop

TASKS = ("IR-02", "MAIL-01", "FLOW-01")
MOST = 1.2
FROZEN = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "dist/deskproof-apps/deskproof-apps")


def ratios() -> Iterator[Ratio]:
    with isolated_desktop() as env:
        for task in TASKS:
            taken, _ = in_turns(partial(launched, task, env, FROZEN), partial(launched, task, env), ROUNDS)
            yield Ratio(f"launch {task}, frozen / unfrozen", *taken, "ms", MOST)
