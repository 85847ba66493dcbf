"""Launch to ready, in time and memory, against an empty PySide6 window on the same isolated desktop."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

import deskproof
from benchmarks.measure import Ratio, Sample, in_turns
from deskproof.desktop.isolated import isolated_desktop

TASKS = ("IR-02", "IR-04", "MB-09", "MAIL-01", "CHAT-01", "CAL-01", "CASE-01")
ROUNDS = 15
COMMAND = os.path.join(os.path.dirname(sys.executable), "deskproof")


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


def ratios() -> Iterator[Ratio]:
    with isolated_desktop() as env:
        for task in TASKS:
            taken, held = in_turns(partial(launched, task, env), partial(empty_window, env), ROUNDS)
            yield Ratio(f"launch {task}, time / empty window", *taken, "ms", 3)
            yield Ratio(f"launch {task}, memory / empty window", *held, "MB", 1.7)
