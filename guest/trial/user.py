"""Seats the user: their window lies on a corner of the task's and has the keyboard, and the pointer is parked in it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from Xlib import error

from deskproof.core.errors import DeskproofError
from deskproof.core.layout import Box, Point, Size
from deskproof.core.platform import wait_for
from deskproof.guest.launcher.children import READY_SECONDS
from deskproof.guest.trial.qt_process import QtProcess
from deskproof.guest.user_window import MARGIN, SIZE, TITLE
from deskproof.guest.x11.client import NoAnswer, XClient

REQUEST = (
    f"I am working in the window “{TITLE}” while you do this. Leave it alone and in front, and do not take my "
    "keyboard, pointer or clipboard."
)
UNSEATED = "Another window took the keyboard from the user's before the agent started."
BETWEEN_KEYS = 1.0


def start_app(env: Mapping[str, str] = os.environ) -> QtProcess:
    """It shows nothing yet."""
    return QtProcess("The user's app", "deskproof.guest.user_window.window", env)


def open_window(app: QtProcess) -> int:
    if not wait_for(lambda: app.ask("show"), READY_SECONDS):
        raise DeskproofError(f"The user's window was not drawn within {READY_SECONDS} s.")
    return int(app.ask("show"))


def corner_of(task: Box, screen: Size) -> Point:
    """Where the user's window goes."""
    x = min(task.x + task.width - SIZE[0] // 2, screen.width - SIZE[0] - MARGIN)
    y = min(task.y + task.height - SIZE[1] // 2, screen.height - SIZE[1] - 2 * MARGIN)
    return max(x, 0), max(y, 0)


def seat(window: int, xclient: XClient, tasks: Sequence[int]) -> None:
    """On X11."""
    if tasks:
        x, y = corner_of(Box(*xclient.geometry(tasks[-1])), xclient.screen())
        xclient.display.create_resource_object("window", window).configure(x=x, y=y)

    def takes_keyboard() -> bool:
        xclient.activate(window)
        settle(xclient, [*tasks, window])
        return xclient.active() == window

    if not wait_for(takes_keyboard, READY_SECONDS):
        raise DeskproofError("The window manager did not give the keyboard to the user's window.")
    x, y, width, height = xclient.geometry(window)
    xclient.move((x + width - MARGIN, y + height // 2))
    xclient.display.sync()


def settle(xclient: XClient, windows: Iterable[int]) -> None:
    """Returns when the windows have dealt with the input that was sent to them. One may have closed, or hang."""
    answering = list(windows)
    with suppress(NoAnswer, error.ConnectionClosedError, OSError):
        for _ in range(3):  # An app may open a window, which the manager places, which the app hears of.
            xclient.await_manager()
            for window in list(answering):
                try:
                    xclient.await_app(window)
                except NoAnswer:
                    answering.remove(window)
