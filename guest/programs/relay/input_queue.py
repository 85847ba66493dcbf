"""A program's input, in order. After a command, the rest waits until the program has carried it out."""

import os
from contextlib import suppress
from queue import SimpleQueue

from Xlib import X
from Xlib.error import ConnectionClosedError

from deskproof.core.platform import time_limit
from deskproof.guest.programs.idle import BETWEEN_KEYS, await_idle
from deskproof.guest.programs.relay.events import Event
from deskproof.guest.programs.relay.keymap import Keymap
from deskproof.guest.programs.relay.link import Link
from deskproof.guest.x11.authority import connect

_COMMAND_SECONDS = time_limit(3)
"""A program that is busy for longer, or never rests, gets its input all the same."""
_CLICKS = (1, 2, 3)


class InputQueue:
    def __init__(self, *, hears_releases: bool) -> None:
        self._display = connect(os.environ)
        self._keymap = Keymap(self._display, hears_releases=hears_releases)
        self._xinput = getattr(self._display.query_extension("XInputExtension"), "major_opcode", 0)
        self._waiting: SimpleQueue[tuple[Link, Event]] = SimpleQueue()

    def put(self, link: Link, message: bytes) -> bool:
        """Whether the message was input, and so is now waiting."""
        if event := Event.of_input(message, self._xinput):
            self._waiting.put((link, event))
        return event is not None

    def deliver(self) -> None:
        with suppress(ConnectionClosedError):
            while True:
                link, event = self._waiting.get()
                events = self._keymap.mend(event) if event.kind == X.KeyPress else [event]
                for one in events:
                    link.send(one.data)
                if self._is_command(event):
                    await_idle(self._display.sync, _COMMAND_SECONDS, BETWEEN_KEYS)

    def _is_command(self, event: Event) -> bool:
        if event.kind == X.KeyPress:
            return self._keymap.is_command(event)
        return event.kind == X.ButtonRelease and event.detail in _CLICKS
