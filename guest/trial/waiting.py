"""Time in a trial whose run is paused or slowed: the trial keeps its own, and the agent can let the run's pass."""

import os
import shlex
import subprocess
import sys
import time

from deskproof.core.folder import Folder
from deskproof.core.platform import child_command
from deskproof.core.whole import write_whole

_SLEEP = tuple(child_command("deskproof.guest.trial.waiting")) if sys.platform == "win32" else ("sleep",)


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
    words = (sys.executable, *module, "advance", guest.root) if paused else _SLEEP
    if sys.platform == "win32":
        name, script = "wait.cmd", f"@chcp 65001 >nul\r\n@{subprocess.list2cmdline(words).replace('%', '%%')} %*\r\n"
    else:
        name, script = "wait", f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n'
    write_whole(scratch, name, os.fsencode(script), executable=True)
    return scratch.path(name)


if __name__ == "__main__":
    time.sleep(float(sys.argv[1]))
