"""Waits until a program has nothing left to do. It answers a ping as it reads its input, and acts on that later."""

import os
import time
from contextlib import suppress

from deskproof.apps.programs.descendants import descendants
from deskproof.apps.programs.hand import Hand

_LOOK_SECONDS = 0.015
_QUIET_LOOKS = 2
_MOST_WORK = 1_000_000
"""Nanoseconds of processor time between two looks. A blinking caret takes less."""


def await_idle(hand: Hand, pid: int, seconds: float) -> bool:
    """Whether the process and those below it came to rest in time. One that waits for a processor has not."""
    deadline, quiet, before = time.monotonic() + seconds, 0, None
    processes = {pid, *descendants(pid)}
    while quiet < _QUIET_LOOKS:
        if time.monotonic() > deadline:
            return False
        hand.await_manager()  # It may be asleep only until the X server or the window manager answers.
        worked = _work(processes)
        if worked is not None and before is not None and worked - before < _MOST_WORK:
            quiet += 1
        elif quiet or worked is None:
            quiet, processes = 0, {pid, *descendants(pid)}
        before = worked
        time.sleep(_LOOK_SECONDS * (quiet < _QUIET_LOOKS))
    return True


def _work(processes: set[int]) -> int | None:
    """The processor time used so far, or None if a thread is running or writing to a disk."""
    total = 0
    for pid in processes:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{pid}/task"):
                with suppress(OSError):
                    if _read(f"/proc/{pid}/task/{thread}/stat").rpartition(b") ")[2][:1] in (b"R", b"D"):
                        return None
                    total += int(_read(f"/proc/{pid}/task/{thread}/schedstat").split()[0])
    return total


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read(1024)
