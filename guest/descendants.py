"""Keeps hold of every process that this one starts, however far it forks, so that none is left behind. Linux only."""

import ctypes
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_PR_SET_CHILD_SUBREAPER = 36
_ENDING = ("SIGTERM", "SIGHUP", "SIGINT")


@contextmanager
def subreaper(grace: float = 3) -> Iterator[None]:
    """Orphans become this process's children, and all end with the block.

    The first signal to end raises KeyboardInterrupt. Later ones are ignored, so that none cuts the clearing up short.
    """
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for name in _ENDING:
        signal.signal(signal.Signals[name], _interrupt)
    try:
        yield
    finally:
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
                    os.kill(pid, signal.SIGKILL if overdue else signal.SIGTERM)
                os.waitpid(pid, os.WNOHANG)
            except PermissionError:
                beyond_reach |= {pid, *descendants(pid)}
            except (ProcessLookupError, ChildProcessError):
                continue  # Its own parent, or another thread, has it.
        asked |= left
        time.sleep(0.005)


def descendants(of: int = 0) -> set[int]:
    """By default of this process."""
    top, parents = of or os.getpid(), {}
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as stat:
            parents[int(pid)] = int(stat.read().rpartition(b")")[2].split()[1])
    found = {top}
    while more := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {top}
