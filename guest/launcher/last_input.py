"""Lets an app act on the input that was sent before `stop`, and then ends it."""

import os
import signal
from contextlib import closing, suppress

from PySide6.QtCore import QCoreApplication, QSocketNotifier
from PySide6.QtGui import QGuiApplication
from Xlib.error import ConnectionClosedError, DisplayError

from deskproof.guest.x11.client import NoAnswer, XClient


def finish_on(number: signal.Signals, *, on_x11: bool) -> None:
    # Python's handler may run in the middle of an action, so it only wakes the event loop.
    signals, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    signal.signal(number, lambda *_: None)
    notifier = QSocketNotifier(signals, QSocketNotifier.Type.Read, QCoreApplication.instance())

    def finish() -> None:
        if number in os.read(signals, 64):
            if on_x11:
                _await_manager()
            QGuiApplication.sync()
            os._exit(0)

    notifier.activated.connect(finish)


def _await_manager() -> None:
    """The window manager sees a click first, and may still be holding it."""
    with suppress(DisplayError, ConnectionClosedError, OSError, NoAnswer), closing(XClient(os.environ)) as xclient:
        xclient.await_manager()
