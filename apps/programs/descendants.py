"""Keeps hold of every process that this one starts, however far it forks, so that none is left behind. Linux only."""

import ctypes
import os
import signal
import time
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36
_END_SECONDS = 3


def adopt_orphans() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def descendants(of: int = 0) -> set[int]:
    """By default of this process."""
    top = of or os.getpid()
    parents, found = _parents(), {top}
    while more := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {top}


def end_descendants() -> None:
    """A child's id is ours until we reap it, so no other process can be hit. Its own children then become ours."""
    deadline, asked = time.monotonic() + _END_SECONDS, set()
    while children := [pid for pid, parent in _parents().items() if parent == os.getpid()]:
        for pid in children:
            if pid not in asked or time.monotonic() > deadline:
                os.kill(pid, signal.SIGKILL if pid in asked else signal.SIGTERM)
                asked.add(pid)
            os.waitpid(pid, os.WNOHANG)
        time.sleep(0.005)


def _parents() -> dict[int, int]:
    parents = {}
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as stat:
            parents[int(pid)] = int(stat.read().rpartition(b")")[2].split()[1])
    return parents
