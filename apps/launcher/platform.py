"""The few calls that differ between systems."""

import os
import signal
import sys
import time
from collections.abc import MutableMapping
from contextlib import suppress

FINISH: signal.Signals | None = getattr(signal, "SIGUSR1", None)
"""Asks an app to act on the input that it has been sent, and to end. Windows has no such signal."""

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

    def is_free(descriptor: int) -> bool:
        return try_lock(descriptor)

else:
    import fcntl

    def try_lock(descriptor: int) -> bool:
        """Waits for those who only look, and never for an owner."""
        deadline = time.monotonic() + 2
        while not _flock(descriptor, fcntl.LOCK_EX):
            if not is_free(descriptor) or time.monotonic() > deadline:
                return False
            time.sleep(0.001)
        return True

    def is_free(descriptor: int) -> bool:
        """A shared lock, so that two who look at once do not take each other for the owner."""
        return _flock(descriptor, fcntl.LOCK_SH) and _flock(descriptor, fcntl.LOCK_UN)

    def _flock(descriptor: int, operation: int) -> bool:
        try:
            fcntl.flock(descriptor, operation | fcntl.LOCK_NB)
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


def leave_bundle(env: MutableMapping[str, str]) -> None:
    """Undoes what PyInstaller's loader did to the environment, or an outside program would load the bundle's libraries.

    This process is not affected, since the system read its search path when it started.
    """
    if not getattr(sys, "frozen", False):
        return
    for name in [name for name in env if name.startswith("_PYI_")]:
        del env[name]
    if sys.platform == "linux":
        env.pop("LD_LIBRARY_PATH", None)
        if (before := env.pop("LD_LIBRARY_PATH_ORIG", None)) is not None:
            env["LD_LIBRARY_PATH"] = before


def patient(seconds: int) -> int:
    """A time limit, times DESKPROOF_PATIENCE: an emulated machine is ten times slower, or more."""
    factor = os.environ.get("DESKPROOF_PATIENCE", "")
    return seconds * (min(max(int(factor), 1), 100) if factor.isdecimal() else 1)
