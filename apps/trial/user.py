"""Seats the user: their window lies on a corner of the task's and has the keyboard, and the pointer is parked in it."""

import os
import re
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from Xlib import error

from deskproof.apps.errors import DeskproofError
from deskproof.apps.launcher.launch import READY_SECONDS
from deskproof.apps.launcher.standby import Standby
from deskproof.apps.programs.hand import Hand, NoAnswer
from deskproof.apps.useractivity.facts import SIZE, TITLE

REQUEST = (
    f"I am working in the window “{TITLE}” while you do this. Leave it alone and in front, and do not take my "
    "keyboard, pointer or clipboard."
)
_MARGIN = 30


class UserApp(Standby):
    MODULE = "deskproof.apps.useractivity.main"

    def show(self) -> int:
        """Gives its window."""
        self.become(os.curdir, "useractivity")
        deadline = threading.Timer(READY_SECONDS, self.kill)
        deadline.start()
        try:
            with self.output as output:
                said = output.read().decode(errors="replace").strip()
        finally:
            deadline.cancel()
        if not (ready := re.search(r"^ready (\d+)$", said, re.MULTILINE)):
            raise DeskproofError(f"The user's app did not open its window. {said[-2000:]}")
        return int(ready[1])


def seat(window: int, hand: Hand, tasks: Sequence[int]) -> None:
    left, top, width, height = hand.geometry(tasks[-1])
    screen = hand.root.get_geometry()
    x = max(min(left + width - SIZE[0] // 2, screen.width - SIZE[0] - _MARGIN), 0)
    y = max(min(top + height - SIZE[1] // 2, screen.height - SIZE[1] - 2 * _MARGIN), 0)
    hand.display.create_resource_object("window", window).configure(x=x, y=y)
    deadline = time.monotonic() + READY_SECONDS
    while True:
        hand.activate(window)
        settle(hand, [*tasks, window])
        if hand.active() == window:
            break
        if time.monotonic() > deadline:
            raise DeskproofError("The window manager did not give the keyboard to the user's window.")
    x, y, width, height = hand.geometry(window)
    hand.move((x + width - _MARGIN, y + height // 2))
    hand.display.sync()


def settle(hand: Hand, windows: Iterable[int]) -> None:
    """Returns when the windows have dealt with the input that was sent to them. One may have closed, or hang."""
    answering = list(windows)
    with suppress(NoAnswer, error.ConnectionClosedError, OSError):
        for _ in range(3):  # An app may open a window, which the manager places, which the app hears of.
            hand.await_manager()
            for window in list(answering):
                try:
                    hand.await_app(window)
                except NoAnswer:
                    answering.remove(window)
