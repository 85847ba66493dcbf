"""Side-by-side measurement: the subject and its baseline take turns, so both meet the same load."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from deskproof.core.folder import Folder
from deskproof.core.whole import write_whole
from deskproof.fixtures.document import Document

COMMAND = os.path.join(os.path.dirname(sys.executable), "deskproof")


class Ratio(NamedTuple):
    what: str
    subject: float
    baseline: float
    unit: str
    most: float

    @property
    def met(self) -> bool:
        return self.subject <= self.most * self.baseline

    def __str__(self) -> str:
        figures = f"{self.subject:8.1f} / {self.baseline:7.1f} {self.unit:3}= {self.subject / self.baseline:5.2f}"
        return f"{self.what:46}{figures}  (at most {self.most:g})  {'met' if self.met else 'MISSED'}"


Sample = tuple[float, ...]


def in_turns(subject: Callable[[], Sample], baseline: Callable[[], Sample], rounds: int) -> list[tuple[float, float]]:
    """For each figure of a sample, the medians of subject and baseline. A first round warms the caches."""
    pairs = [(subject(), baseline()) for _ in range(rounds + 1)][1:]
    return [
        (median(ours[index] for ours, _ in pairs), median(theirs[index] for _, theirs in pairs))
        for index in range(len(pairs[0][0]))
    ]


def compared(
    what: str, subject: Callable[[], Sample], baseline: Callable[[], Sample], rounds: int, most: float
) -> Ratio:
    """By the first figure of a sample, which is in milliseconds."""
    return Ratio(what, *in_turns(subject, baseline, rounds)[0], "ms", most)


def on_the_clock(*command: str, status: int = 0) -> Sample:
    """A whole process, from its start to its exit."""
    began = time.perf_counter()
    ended = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
    if ended != status:  # A run that is `unknown` was not graded to its end.
        raise RuntimeError(f"{command} ended with status {ended}, not {status}")
    return (1000 * (time.perf_counter() - began),)


def on_the_processor(work: Callable[..., object], *arguments: object) -> Sample:
    gc.collect()
    began = time.process_time()
    work(*arguments)
    return (1000 * (time.process_time() - began),)


def written(document: Document, folder: str | Path) -> Path:
    for name, data in document.files().items():
        write_whole(Folder(folder), name, data)
    return Path(folder, document.name)
