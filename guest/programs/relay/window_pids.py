"""Has each window of a program bear the id that its process has outside.

Under bubblewrap a program takes itself for process 2, and says so in `_NET_WM_PID`. Drivers go by that.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from Xlib import X, Xatom, error

from deskproof.guest.x11.authority import connect


class WindowPids:
    def __init__(self) -> None:
        self._display = connect(os.environ)
        self._display.set_error_handler(lambda *_: None)  # A window may close between two requests.
        self._label = self._display.get_atom("_NET_WM_PID")
        self._mask: int = self._display.display.info.resource_id_mask
        self._pids: dict[int, list[int]] = {}
        self._display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._display.sync()

    @contextmanager
    def of_connection(self, base: int, pid: int) -> Iterator[None]:
        """`base` is the first of the ids that the server gave it. Another client may get them once it has closed."""
        entry = self._pids[base] = [pid]
        try:
            yield
        finally:
            entry.clear()  # Not the key, which may be the program's next connection's by now.

    def follow(self) -> None:
        with suppress(error.ConnectionClosedError):
            while True:
                event = self._display.next_event()
                if event.type == X.CreateNotify and self._pid(event.window):
                    event.window.change_attributes(event_mask=X.PropertyChangeMask)
                    self._correct(event.window)
                elif event.type == X.PropertyNotify and event.atom == self._label:
                    self._correct(event.window)

    def _pid(self, window: Any) -> int | None:
        return next(iter(self._pids.get(window.id & ~self._mask, ())), None)

    def _correct(self, window: Any) -> None:
        with suppress(error.XError):
            found = window.get_full_property(self._label, Xatom.CARDINAL)
            if found and (pid := self._pid(window)) and list(found.value) != [pid]:
                window.change_property(self._label, Xatom.CARDINAL, 32, [pid])
