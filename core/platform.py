"""Processes, threads and time limits, on every system."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from typing import Any

FINISH: signal.Signals | None = getattr(signal, "SIGUSR1", None)
"""Asks an app to act on the input that it has been sent, and to end. Windows has no such signal."""
_NEW_GROUP, _NO_WINDOW = 0x200, 0x8000000
APART: dict[str, Any] = {"creationflags": _NEW_GROUP | _NO_WINDOW} if os.name == "nt" else {"start_new_session": True}
"""For `Popen`: the child does not end with our terminal, or at its Ctrl+C."""
KILL: signal.Signals = getattr(signal, "SIGKILL", signal.SIGTERM)
AS_CHILD = "--as-child"
"""What a frozen executable takes in place of Python's `-m`."""


def child_command(module: str) -> list[str]:
    """-P keeps a checkout in the working folder from shadowing the installed package."""
    return [sys.executable, *((AS_CHILD,) if getattr(sys, "frozen", False) else ("-P", "-m")), module]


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


def ended_by(status: int) -> str:
    """`status` is as `subprocess` gives it."""
    if status >= 0:
        return f"it exited with status {status}"
    name = next((one.name for one in signal.Signals if one == -status), f"signal {-status}")
    return f"it was ended by {name}" + (", as when memory runs out" if name == "SIGKILL" else "")


def time_limit(seconds: int) -> int:
    """A time limit, times DESKPROOF_PATIENCE: an emulated machine is ten times slower, or more."""
    factor = os.environ.get("DESKPROOF_PATIENCE", "")
    return seconds * (min(max(int(factor), 1), 100) if factor.isdecimal() else 1)


def wait_for(condition: Callable[[], object], seconds: float, pause: float = 0.002) -> bool:
    """Whether the condition came to hold in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
    return True


def start_thread(work: Callable[..., object], *arguments: object) -> threading.Thread:
    """The process does not wait for it at its end."""
    (thread := threading.Thread(target=work, args=arguments, daemon=True)).start()
    return thread
