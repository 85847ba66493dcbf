"""Wakes the window of a timed run for each event of its script, and for each second or frame of its clock."""

from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

from deskproof.apps.kit.window import AppWindow
from deskproof.core.ticks import LiveState

_GLANCE = 20
"""Milliseconds between looks at a clock that stands, since another process will move it."""


class ScriptTimer(QTimer):
    def __init__(self, window: AppWindow[Any]) -> None:
        super().__init__(window, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._window, self._store = window, window.store
        self._shown: int | None = None
        self.timeout.connect(self._wake)
        self._store.listen(self._set)  # An action may set off an event that is due sooner.
        self._set()

    def _wake(self) -> None:
        clock = self._store.clock
        standing = clock.now() if isinstance(self._store.state, LiveState) and not clock.runs else None
        self._window.keep_time()
        if standing is not None and standing != self._shown:
            self._shown = standing
            QGuiApplication.sync()  # Whoever moved the clock waits to look at the screen.
            self._store.lock.note(shown=standing)
        self._set()

    def _set(self) -> None:
        if self._store.fault is not None:
            return
        clock, frame = self._store.clock, self._window.frame_ms
        now, due = clock.now(), self._store.next_event()
        # Frames go by real time, so that a slow world moves as smoothly as a fast one.
        wait = min(frame - clock.at_full_pace() % frame, clock.real_ms(1000 - now % 1000)) if clock.runs else _GLANCE
        self.start(wait if due is None else max(min(wait, clock.real_ms(due - now)), 0))
