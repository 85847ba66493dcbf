"""One `deskproof check --json` process against `python -c pass`."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

import deskproof
from benchmarks.launch import COMMAND
from benchmarks.measure import Ratio, Sample, in_turns

TASKS = ("IR-02", "MB-09", "MAIL-01")
ROUNDS = 31


def timed(*command: str) -> Sample:
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return (1000 * (time.perf_counter() - began),)


def ratios() -> Iterator[Ratio]:
    for task in TASKS:
        with tempfile.TemporaryDirectory() as folder:
            deskproof.solve(deskproof.setup(task, 7, folder))
            check, nothing = (
                partial(timed, COMMAND, "check", folder, "--json"),
                partial(timed, sys.executable, "-c", "pass"),
            )
            yield Ratio(f"check {task} / python -c pass", *in_turns(check, nothing, ROUNDS)[0], "ms", 12)
