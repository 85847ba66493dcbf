"""Keeps hold of every process that this one starts, however far it forks, so that none is left behind.

On macOS, one whose parent has ended gets away.
"""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from deskproof.core.platform import KILL
from deskproof.guest.win32 import job

_PR_SET_CHILD_SUBREAPER = 36
_ENDING = tuple(name for name in ("SIGTERM", "SIGHUP", "SIGINT") if hasattr(signal, name))


@contextmanager
def subreaper(grace: float = 3) -> Iterator[None]:
    """Orphans become this process's children, and all end with the block.

    The first signal to end raises KeyboardInterrupt. Later ones are ignored, so that none cuts the clearing up short.
    """
    if sys.platform == "win32":
        job.join()
    elif sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for name in _ENDING:
        signal.signal(signal.Signals[name], _interrupt)
    try:
        yield
    finally:
        with suppress(KeyboardInterrupt):  # A first signal may come just now.
            ignore_ending_signals()
        end_descendants(grace)


def ignore_ending_signals() -> None:
    for name in _ENDING:
        signal.signal(signal.Signals[name], signal.SIG_IGN)


def _interrupt(*_: object) -> None:
    ignore_ending_signals()
    raise KeyboardInterrupt


def end_descendants(grace: float = 3) -> None:
    """Asks them all at once, or a child could act on while its parent takes its time. Kills after `grace` seconds."""
    deadline, asked, beyond_reach = time.monotonic() + grace, set[int](), set[int]()
    while left := descendants() - beyond_reach:
        overdue = time.monotonic() > deadline
        for pid in left:
            try:
                if overdue or pid not in asked:
                    os.kill(pid, KILL if overdue else signal.SIGTERM)
                if sys.platform != "win32":
                    os.waitpid(pid, os.WNOHANG)
            except PermissionError:
                beyond_reach |= {pid, *descendants(pid)}
            except OSError:
                continue  # Its own parent, or another thread, has it.
        asked |= left
        time.sleep(0.005)


def descendants(of: int = 0) -> set[int]:
    """By default of this process."""
    if sys.platform == "win32":
        return set() if of else job.members() - {os.getpid()}
    top, parents = of or os.getpid(), _parents()
    found = {top}
    while more := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {top}


def _parents() -> dict[int, int]:
    if sys.platform == "linux":
        return {int(pid): int(fields[1]) for pid in filter(str.isdigit, os.listdir("/proc")) if (fields := _stat(pid))}
    with subprocess.Popen(["ps", "-A", "-o", "pid=", "-o", "ppid="], stdout=subprocess.PIPE) as listing:
        pairs = (map(int, line.split()) for line in listing.communicate()[0].splitlines())
        return {pid: parent for pid, parent in pairs if pid != listing.pid}


def is_working(task: int | str) -> bool:
    """Whether a process, or the thread `PID/task/ID`, is running or waiting for a disk."""
    return _stat(task)[:1] in ([b"R"], [b"D"])


def _stat(task: int | str) -> list[bytes]:
    """Its state, its parent's id, and the rest. Nothing if it is gone."""
    with suppress(OSError), open(f"/proc/{task}/stat", "rb", buffering=0) as stat:
        return stat.read(1024).rpartition(b")")[2].split(maxsplit=2)
    return []
