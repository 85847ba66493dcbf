"""Qt's sense of time, in a worker's process. It stands still until the episode moves it.

Every timer, animation and stopwatch of Qt reads `std::chrono::steady_clock::now`, and Qt has no setting for another
clock. So QtCore's link to that function is pointed at one of ours, as a preloaded library would do it, but with nothing
to compile or install. The rest of the process keeps the machine's clock.
"""

import ctypes
import mmap
import os
import sys
import time
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QElapsedTimer, QLibraryInfo

from deskproof.core.errors import DeskproofError

_NOW = "_ZNSt6chrono3_V212steady_clock3nowEv"
_TICK = 50
"""Milliseconds between two looks at the timers, so that one which starts another is not held up."""
_MILLION = 1_000_000
_HOUR = 3_600_000


class QtClock:
    def __init__(self) -> None:
        self._ms = _HOUR
        self._now = ctypes.CFUNCTYPE(ctypes.c_int64)(lambda: self._ms * _MILLION)
        self._ours = sys.platform == "linux"
        if self._ours:
            # A thread of Qt's that asked for the time would wait for Python's lock, whose holder waits for the thread.
            os.environ["QT_NO_GUI_THREADPOOL"] = "1"
            _relink(self._now)
            if not self._is_read():
                raise DeskproofError(
                    f"The clock of Qt {QLibraryInfo.version().toString()} cannot be stopped, so episodes would not "
                    "repeat",
                    "Install PySide6-Essentials with pip, or use via x11.",
                )

    def begin(self) -> None:
        """Goes on to a full hour. What the last episode left running falls due, and Qt rounds its timers alike."""
        self._ms += 2 * _HOUR - self._ms % _HOUR

    def run(self, ms: int, fire_timers: Callable[[], object]) -> None:
        for left in range(ms, 0, -_TICK):
            self._ms += (tick := min(left, _TICK))
            if not self._ours:
                time.sleep(tick / 1000)
            fire_timers()

    def _is_read(self) -> bool:
        (watch := QElapsedTimer()).start()
        self._ms += _HOUR
        return watch.nsecsElapsed() == _HOUR * _MILLION


@cache
def qt_clock() -> QtClock:
    """Call it before there is a QApplication. It holds for the life of the process."""
    return QtClock()


def _relink(ours: "ctypes._CFunctionType") -> None:
    """The loader has written the function's address into QtCore's table of links, which nothing else there equals."""
    old, new = (bytes(ctypes.cast(one, ctypes.c_void_p)) for one in (ctypes.CDLL("libstdc++.so.6")[_NOW], ours))
    with open("/proc/self/maps", "rb") as maps:
        parts = [line.split()[:2] for line in maps if b"/libQt6Core.so" in line]
    protect = ctypes.CDLL(None).mprotect
    for span, mode in parts:
        start, end = (int(address, 16) for address in span.split(b"-"))
        if mode in (b"r--p", b"rw-p") and (at := ctypes.string_at(start, end - start).find(old)) >= 0:
            pages = ctypes.c_void_p(start), ctypes.c_size_t(end - start)
            if protect(*pages, mmap.PROT_READ | mmap.PROT_WRITE) == 0:
                ctypes.memmove(start + at, new, len(new))
                if mode == b"r--p":
                    protect(*pages, mmap.PROT_READ)
