"""The few calls that differ between systems."""

import os
import sys
from contextlib import suppress

if sys.platform == "win32":
    import msvcrt

    def try_lock(descriptor: int) -> bool:
        # Windows locks are mandatory, so the locked byte lies far past the content.
        os.lseek(descriptor, 1 << 30, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


def process_space() -> str:
    """Names the machine or container within which a process id means something."""
    if sys.platform == "win32":
        return os.environ.get("COMPUTERNAME", "")
    with suppress(OSError):
        return f"{os.uname().nodename} {os.readlink('/proc/self/ns/pid')}"
    return os.uname().nodename
