"""Follows a program's windows as they are made, and has each bear the id that its process has outside."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from Xlib import X, Xatom, error
from Xlib.ext import res

from deskproof.apps.programs.descendants import descendants


def owner(display: Any, window: int) -> int | None:
    """The id of the process that made the window, as the X server sees it. None if it is on another machine."""
    if not display.has_extension(res.extname):
        return None
    with suppress(error.XError):
        for found in display.res_query_client_ids([{"client": window, "mask": res.LocalClientPIDMask}]).ids:
            return int(found.value[0])
    return None


def is_local(display: Any) -> bool:
    """Whether the X server knows processes by the ids that we do."""
    return owner(display, display.display.info.resource_id_base) == os.getpid()


class OwnWindows:
    """Under bubblewrap a program takes itself for process 2, and says so in `_NET_WM_PID`. Drivers go by that."""

    def __init__(self, display: Any, on_new: Callable[[Any], None]) -> None:
        self._display, self._on_new = display, on_new
        self._label = display.get_atom("_NET_WM_PID")
        self._owners: dict[int, int] = {}
        self._ours: dict[int, bool] = {}
        display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        display.sync()

    def handle(self, event: Any) -> None:
        if event.type == X.CreateNotify and (pid := owner(self._display, event.window.id)) and self._is_ours(pid):
            self._owners[event.window.id] = pid
            event.window.change_attributes(event_mask=X.PropertyChangeMask)
            self._correct(event.window)
            self._on_new(event.window)
        elif event.type == X.PropertyNotify and event.atom == self._label and event.window.id in self._owners:
            self._correct(event.window)

    def _is_ours(self, pid: int) -> bool:
        if pid not in self._ours:
            self._ours[pid] = pid in descendants()
        return self._ours[pid]

    def _correct(self, window: Any) -> None:
        pid = self._owners[window.id]
        with suppress(error.XError):
            if (found := window.get_full_property(self._label, Xatom.CARDINAL)) and list(found.value) != [pid]:
                window.change_property(self._label, Xatom.CARDINAL, 32, [pid])
