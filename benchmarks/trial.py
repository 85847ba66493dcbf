"""What a whole `deskproof run` of one trial costs on top of the agent's own time, against an empty PySide6 window."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial

import deskproof
from benchmarks.launch import COMMAND, empty_window
from benchmarks.measure import Ratio, Sample, in_turns
from deskproof.desktop.isolated import isolated_desktop

MOST = 14
ROUNDS = 9
TASK = "IR-02"


def overhead(condition: str) -> Sample:
    """From the start of the command to its exit: setup, the desktop, the apps, the record and the judgement."""
    with tempfile.TemporaryDirectory() as folder:
        command = [COMMAND, "run", TASK, "--agent", "true", "--seeds", "7", "--condition", condition, "--out", folder]
        began = time.perf_counter()
        subprocess.run(command, capture_output=True, check=True)
        taken = time.perf_counter() - began
        return (1000 * (taken - deskproof.read_trial(f"{folder}/{TASK}-seed7-0").seconds),)


def ratios() -> Iterator[Ratio]:
    with isolated_desktop() as env:
        for condition in ("foreground", "background"):
            (taken,) = in_turns(partial(overhead, condition), partial(empty_window, env), ROUNDS)
            yield Ratio(f"trial {TASK}, {condition} / empty window", *taken, "ms", MOST)
