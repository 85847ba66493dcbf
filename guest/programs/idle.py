"""Waits until a program has nothing left to do. It answers a ping as it reads its input, and acts on that later."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from deskproof.core.platform import time_limit
from deskproof.guest.descendants import descendants, is_working

_QUIET_LOOKS = 2


class Rest(NamedTuple):
    look_seconds: float
    most_work: int
    """Nanoseconds of processor time between two looks."""


SETTLED = Rest(0.015, time_limit(1_000_000))
"""A blinking caret takes less."""
BETWEEN_KEYS = Rest(0.003, 1)
"""Short enough to fall between two frames of an animation."""


def await_idle(round_trip: Callable[[], object], seconds: float, rest: Rest = SETTLED) -> bool:
    """Whether the processes below this one came to rest in time. One that waits for a processor has not."""
    deadline, quiet, before = time.monotonic() + seconds, 0, None
    processes = descendants()
    while quiet < _QUIET_LOOKS:
        if time.monotonic() > deadline:
            return False
        round_trip()  # It may be asleep only until the X server or the window manager answers.
        worked = _work(processes)
        if worked is not None and before is not None and worked - before < rest.most_work:
            quiet += 1
        elif quiet:
            quiet, processes = 0, descendants()
        before = worked
        time.sleep(rest.look_seconds * (quiet < _QUIET_LOOKS))
    return True


def _work(processes: set[int]) -> int | None:
    """The processor time used so far, or None if a thread is running or writing to a disk."""
    total, looking = 0, {str(os.getpid()), str(threading.get_native_id())}
    for pid in (*processes, os.getpid()):  # Our other threads carry its input, and serve its pages.
        with suppress(OSError):
            for thread in set(os.listdir(f"/proc/{pid}/task")) - looking:
                if is_working(task := f"{pid}/task/{thread}"):
                    return None
                with suppress(OSError), open(f"/proc/{task}/schedstat", "rb", buffering=0) as times:
                    total += int(times.read(1024).split()[0])
    return total
