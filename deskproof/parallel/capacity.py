"""What this process may use of its machine. A container often sees far more than it is allowed."""

import os
from contextlib import suppress

_CGROUP = "/sys/fs/cgroup"


def cores() -> int:
    seen = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    match _limit("cpu.max"):
        case [quota, period] if period:
            return max(min(seen, -(-quota // period)), 1)
    return seen


def memory() -> int:
    """In bytes. Linux only, as desktops are."""
    return min([os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *_limit("memory.max")])


def _limit(name: str) -> list[int]:
    """The numbers in a file of cgroup v2. It has none where the limit reads `max`."""
    with suppress(OSError, ValueError), open(os.path.join(_CGROUP, name), "rb") as file:
        return [int(word) for word in file.read().split()]
    return []
