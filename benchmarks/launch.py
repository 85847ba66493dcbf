"""Launch to ready, and a whole trial, against an empty PySide6 window on the same isolated desktop."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

import deskproof
from benchmarks.measure import COMMAND, Ratio, Sample, compared, in_turns, on_the_clock
from deskproof.desktop.isolated import isolated_desktop

TASKS = ("IR-02", "IR-04", "MB-09", "MAIL-01", "CHAT-01", "CAL-01", "CASE-01")
ROUNDS = 15
FROZEN = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "dist/deskproof-apps/deskproof-apps")


def peak_megabytes(pid: int) -> float:
    with open(f"/proc/{pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def empty_window(env: dict[str, str]) -> Sample:
    began = time.perf_counter()
    command = [sys.executable, "-P", os.path.join(os.path.dirname(__file__), "empty_window.py")]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as child:
        assert child.stdout
        child.stdout.readline()
        sample = 1000 * (time.perf_counter() - began), peak_megabytes(child.pid)
        child.kill()
    return sample


def launched(task: str, env: dict[str, str], command: str = COMMAND) -> Sample:
    """The whole `deskproof launch` command, from its start to its exit."""
    with tempfile.TemporaryDirectory() as folder:
        deskproof.setup(task, 7, folder)
        try:
            began = time.perf_counter()
            output = subprocess.run([command, "launch", folder, "--json"], env=env, capture_output=True, check=True)
            return 1000 * (time.perf_counter() - began), peak_megabytes(json.loads(output.stdout)[0]["pid"])
        finally:
            deskproof.stop(folder)


def launches() -> Iterator[Ratio]:
    with isolated_desktop() as env:
        for task in TASKS:
            taken, held = in_turns(partial(launched, task, env), partial(empty_window, env), ROUNDS)
            yield Ratio(f"launch {task}, time / empty window", *taken, "ms", 3)
            yield Ratio(f"launch {task}, memory / empty window", *held, "MB", 1.7)


def frozen_launches() -> Iterator[Ratio]:
    """The bundle against the installed package."""
    with isolated_desktop() as env:
        for task in ("IR-02", "MAIL-01", "FLOW-01"):
            frozen, unfrozen = (partial(launched, task, env, command) for command in (FROZEN, COMMAND))
            yield compared(f"launch {task}, frozen / unfrozen", frozen, unfrozen, ROUNDS, most=1.2)


def trial_overhead(condition: str) -> Sample:
    """What `deskproof run` adds to the agent's own time: setup, the desktop, the apps, the record and the judgement."""
    with tempfile.TemporaryDirectory() as folder:
        flags = "--agent", "true", "--seeds", "7", "--condition", condition, "--out", folder
        (taken,) = on_the_clock(COMMAND, "run", "IR-02", *flags)
        return (taken - 1000 * deskproof.read_trial(f"{folder}/IR-02-seed7-0").seconds,)


def trials() -> Iterator[Ratio]:
    with isolated_desktop() as env:
        for condition in ("foreground", "background"):
            trial, window = partial(trial_overhead, condition), partial(empty_window, env)
            yield compared(f"trial IR-02, {condition} / empty window", trial, window, rounds=9, most=14)
