"""Wakes the window of a timed run for each event of its script, and for each second or frame of its clock."""

from typing import Any

from PySide6.QtCore import Qt, QTimer

from deskproof.apps.kit.window import AppWindow

_GLANCE = 20
"""Milliseconds between looks at a clock that stands, since another process will move it."""


class ScriptTimer(QTimer):
    def __init__(self, window: AppWindow[Any]) -> None:
        super().__init__(window, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._window, self._store = window, window.store
        self.timeout.connect(self._wake)
        self._store.listen(self._set)  # An action may set off an event that is due sooner.
        self._set()

    def _wake(self) -> None:
        self._window.keep_time()
        self._set()

    def _set(self) -> None:
        if self._store.fault is not None:
            return
        clock, frame = self._store.clock, self._window.frame_ms
        now, due = clock.now(), self._store.next_event()
        # Frames go by real time, so that a slow world moves as smoothly as a fast one.
        wait = min(frame - clock.at_full_pace() % frame, clock.real_ms(1000 - now % 1000)) if clock.runs else _GLANCE
        self.start(wait if due is None else max(min(wait, clock.real_ms(due - now)), 0))
