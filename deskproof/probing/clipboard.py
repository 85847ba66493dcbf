"""X's clipboard, from both ends: holding a text on it, and reading what it holds."""

import os
import select
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from Xlib import X, Xatom, error
from Xlib.protocol.event import SelectionNotify

from deskproof.core.platform import start_thread, time_limit, wait_for
from deskproof.guest.x11.authority import connect

_SECONDS = time_limit(5)


class Clipboard:
    def __init__(self, env: Mapping[str, str]) -> None:
        self._display = display = connect(env)
        display.set_error_handler(lambda *_: None)  # Whoever asked for the text may have gone.
        self._window = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        self._selection, self._utf8, self._targets = map(display.get_atom, ("CLIPBOARD", "UTF8_STRING", "TARGETS"))
        self._text, self._answers, self._turn = "", list[Any](), threading.Lock()
        self._ending, self._end = os.pipe()
        self._thread = start_thread(self._serve)

    def hold(self, text: str) -> None:
        with self._turn:
            self._text = text
            self._window.set_selection_owner(self._selection, X.CurrentTime)
            self._display.sync()
            self._drain()

    def read(self) -> str | None:
        """None if it holds no text, or its owner does not answer."""
        with self._turn:
            self._answers.clear()
            self._window.convert_selection(self._selection, self._utf8, self._utf8, X.CurrentTime)
            self._display.flush()
            if not wait_for(self._drain, _SECONDS) or self._answers[0].property == X.NONE:
                return None
            found = self._window.get_full_property(self._utf8, X.AnyPropertyType)
            self._drain()
        return bytes(found.value).decode(errors="replace") if found and found.format == 8 else None

    def close(self) -> None:
        os.close(self._end)
        self._thread.join()
        os.close(self._ending)
        with suppress(error.ConnectionClosedError):
            self._display.close()

    def _serve(self) -> None:
        with suppress(error.ConnectionClosedError, OSError):
            while self._ending not in select.select([self._display, self._ending], [], [])[0]:
                with self._turn:
                    self._drain()

    def _drain(self) -> bool:
        """Whether `read` has its answer."""
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.SelectionRequest:
                self._give(event)
            elif event.type == X.SelectionNotify:
                self._answers.append(event)
        return bool(self._answers)

    def _give(self, asked: Any) -> None:
        where = asked.property or asked.target
        if asked.target == self._targets:
            asked.requestor.change_property(where, Xatom.ATOM, 32, [self._targets, self._utf8, Xatom.STRING])
        elif asked.target in (self._utf8, Xatom.STRING):
            asked.requestor.change_property(where, asked.target, 8, self._text.encode())
        else:
            where = X.NONE
        about = {name: getattr(asked, name) for name in ("time", "requestor", "selection", "target")}
        asked.requestor.send_event(SelectionNotify(property=where, **about))
        self._display.flush()
