"""Time in a trial whose run is paused: the trial keeps its own, and the agent can let the run's pass."""

import os
import shlex
import sys
import time

from deskproof.core.folder import Folder
from deskproof.core.whole import write_whole


class Stopwatch:
    """Whole milliseconds since `start`, and 0 before it."""

    def __init__(self) -> None:
        self._since: int | None = None

    def start(self) -> None:
        self._since = time.monotonic_ns()

    def now(self) -> int:
        return 0 if self._since is None else (time.monotonic_ns() - self._since) // 1_000_000


def wait_command(scratch: Folder, guest: Folder, *, paused: bool) -> str:
    """The path of a program that takes a number of seconds. One agent then serves under either clock."""
    module = () if getattr(sys, "frozen", False) else ("-P", "-m", "deskproof.guest.cli")
    words = (sys.executable, *module, "advance", guest.root) if paused else ("sleep",)
    write_whole(scratch, "wait", os.fsencode(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n'), executable=True)
    return scratch.path("wait")
