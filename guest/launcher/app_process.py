"""The process of one app."""

import ctypes
import faulthandler
import gc
import linecache
import os
import signal
import sys
from contextlib import closing, suppress
from types import TracebackType
from typing import Any

if __name__ == "__main__":
    gc.disable()  # Nearly all that start-up makes lives to the end.

from deskproof.apps.kit.store import Store
from deskproof.core.catalog import app_spec
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_plan
from deskproof.core.layout import SMALLEST_SCREEN, Size
from deskproof.core.lock import app_lock, last_owner
from deskproof.core.platform import FINISH
from deskproof.guest.launcher.children import announce_window, assignment
from deskproof.guest.launcher.deaths import note_exit
from deskproof.guest.x11.authority import NO_DISPLAY
from deskproof.guest.x11.client import NoAnswer, XClient

# isort: split
# Qt comes last: PySide reads the source of every module that is imported after it, and linecache keeps that.
from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtGui import QGuiApplication

from deskproof.apps.kit.application import ignore_desktop_settings, new_application
from deskproof.apps.kit.keyboard import keyboard
from deskproof.apps.kit.script_timer import ScriptTimer


def main() -> int:
    app, guest = assignment()
    ignore_desktop_settings()
    try:
        plan = read_plan(guest).value
        application = new_application(app, scale=plan.scale)
        screen = application.primaryScreen().geometry()
        _require_room(size := Size(screen.width(), screen.height()), plan.scale)
        store: Store[Any] = Store(guest, app)
        log = guest.open(f"{app}/app.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    except (DeskproofError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    window_class = app_spec(app).window.load()
    linecache.clearcache()
    window = window_class(store)
    window.place(size, plan.apps.index(app), len(plan.apps), screen.topLeft())
    window.start()
    if on_x11 := application.platformName() == "xcb":
        keyboard().follow_remapping(window.winId())

        # If the connection breaks in the middle of a call, Xlib ends the process with no word.
        def cut_off(_: object) -> int:
            note_exit(store.lock, os.environ)
            os._exit(1)

        handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(cut_off)  # It must outlive the event loop.
        ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(handler)
    if FINISH:
        _finish_on(FINISH, on_x11=on_x11)
    else:
        _finish_when_noted(guest, app)
    if store.timed:
        ScriptTimer(window)

    def report_bug(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            store.lock.note(closed=True)  # An interrupt by hand is no bug and no death.
            os._exit(130)
        sys.__excepthook__(kind, error, trace)
        store.report_bug(error)

    def report_when_drawn() -> None:
        if all(shown.isExposed() for shown in application.topLevelWindows() if shown.isVisible()):
            watch.stop()
            store.lock.note_window(window.winId(), os.environ if on_x11 else {})
            try:
                announce_window(window.winId(), log, os.getpid())  # Windows may start Python through a relay.
            except BrokenPipeError:
                application.exit(2)  # The launcher is gone, so this launch was never recorded.
            gc.freeze()
            gc.enable()

    sys.excepthook = report_bug
    watch = QTimer(interval=1)
    watch.timeout.connect(report_when_drawn)
    watch.start()
    faulthandler.enable(log)
    if status := application.exec():  # As Qt does when its connection to X breaks.
        note_exit(store.lock, os.environ) if on_x11 else store.lock.note(death="its display went away")
    else:
        store.lock.note(closed=True)
    return status


def _require_room(points: Size, scale: int) -> None:
    if scale != 100 and (points.width < SMALLEST_SCREEN.width or points.height < SMALLEST_SCREEN.height):
        cause = (
            f"A scale of {scale} needs a screen of {SMALLEST_SCREEN.scaled(scale)}, and this is {points.scaled(scale)}"
        )
        raise DeskproofError(cause, "Use a larger screen, or set the run up with a lower scale.")


def _finish_on(number: signal.Signals, *, on_x11: bool) -> None:
    """At that signal, the app acts on the input that it has been sent, and ends."""
    # Python's handler may run in the middle of an action, so it only wakes the event loop.
    signals, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    signal.signal(number, lambda *_: None)

    def finish() -> None:
        if number in os.read(signals, 64):
            if on_x11:  # The window manager sees a click first, and may still be holding it.
                with suppress(*NO_DISPLAY, NoAnswer), closing(XClient(os.environ)) as xclient:
                    xclient.await_manager()
            QGuiApplication.sync()
            os._exit(0)

    QSocketNotifier(signals, QSocketNotifier.Type.Read, QGuiApplication.instance()).activated.connect(finish)


def _finish_when_noted(guest: Folder, app: str) -> None:
    """The same for Windows, where `stop` can only note in the lock that the app is closed."""

    def look() -> None:
        if last_owner(guest, app_lock(app)).closed:
            QGuiApplication.sync()
            os._exit(0)

    glance = QTimer(QGuiApplication.instance(), interval=100)
    glance.timeout.connect(look)
    glance.start()


if __name__ == "__main__":
    # The journal is already whole, and Qt's teardown can only add delay.
    os._exit(main())
