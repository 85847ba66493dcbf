"""The process of a run's taskbar on an X display. `stop` ends it, and so does the end of the run's last app."""

import gc
import os
import sys
from contextlib import suppress

if __name__ == "__main__":
    gc.disable()  # Nearly all that start-up makes lives to the end.

from Xlib import X, Xatom, error

from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_plan
from deskproof.core.layout import TASKBAR, Size, in_pixels, taskbar_button
from deskproof.core.lock import LAUNCHER, TASKBAR_LOCK, Lock, app_lock, is_held, last_owner
from deskproof.guest.launcher.children import announce_window, assignment
from deskproof.guest.launcher.journal import running
from deskproof.guest.x11.client import NoAnswer, XClient

# isort: split
from PySide6.QtCore import QSocketNotifier, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.application import ignore_desktop_settings, new_application, screen_scale
from deskproof.apps.kit.taskbar import taskbar_picture
from deskproof.core.catalogues import ENGLISH
from deskproof.core.guest_folder import read_world
from deskproof.core.language import set_language

_GLANCE_MS = 250


class Taskbar(QWidget):
    def __init__(self, guest: Folder) -> None:
        super().__init__(None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowDoesNotAcceptFocus)
        self._guest, self._apps = guest, read_plan(guest).value.apps
        self._shown: tuple[dict[str, int], str] = {}, ""
        """The main window of each app that is open, and the app in front."""
        screen = self.screen().geometry()
        self._screen = Size(screen.width(), screen.height())
        self.setWindowTitle("Taskbar")
        self.setAttribute(Qt.WidgetAttribute.WA_X11NetWmWindowTypeDock)
        self.setGeometry(screen.x(), screen.bottom() + 1 - TASKBAR, screen.width(), TASKBAR)
        self._xclient, self._watcher = XClient(os.environ), XClient(os.environ).display
        self._watcher.screen().root.change_attributes(event_mask=X.PropertyChangeMask)
        self._watcher.flush()
        QSocketNotifier(self._watcher.fileno(), QSocketNotifier.Type.Read, self).activated.connect(self.follow)
        # What a window manager keeps maximised windows out of.
        display = self._xclient.display
        own = display.create_resource_object("window", self.winId())
        own.change_property(
            display.get_atom("_NET_WM_STRUT"), Xatom.CARDINAL, 32, [0, 0, 0, in_pixels(TASKBAR, screen_scale())]
        )
        display.sync()

    def follow(self) -> None:
        try:
            while self._watcher.pending_events():
                self._watcher.next_event()
            pids, active = {window.id: window.pid for window in self._xclient.windows()}, self._xclient.active()
        except (error.ConnectionClosedError, OSError):
            os._exit(0)
        apps = running(self._guest, self._apps)
        if not is_held(self._guest, LAUNCHER) and not (apps or running(self._guest, self._apps)):
            os._exit(0)
        windows = {app: last_owner(self._guest, app_lock(app)).window or 0 for app in apps}
        if self._xclient.has_manager():  # It hears of a closed window before the app's lock is free.
            windows = {app: window for app, window in windows.items() if window in pids}
        front = next((app for app, window in windows.items() if pids.get(window, 0) == pids.get(active)), "")
        if (windows, front) != self._shown:
            self._shown = windows, front
            self.repaint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, taskbar_picture(self._screen, self._apps, *self._shown))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = round(event.position().x()), round(event.position().y()) + self._screen.height - TASKBAR
        for app, window in self._shown[0].items():
            if taskbar_button(self._screen, self._apps.index(app), len(self._apps)).holds(at):
                with suppress(NoAnswer, error.XError):
                    self._xclient.activate(window)
                    self._xclient.await_manager()


def main() -> int:
    _, guest = assignment()
    lock = Lock(guest, TASKBAR_LOCK, "This run has a taskbar already.")
    ignore_desktop_settings()
    application = new_application("taskbar", "-platform", "xcb", scale=read_plan(guest).value.scale)
    for app in read_plan(guest).value.journaled[:1]:
        set_language(read_world(guest, app).value.options.get("language", ENGLISH))
    theme.use("light")
    taskbar = Taskbar(guest)
    taskbar.show()

    def look() -> None:
        if watch.interval() < _GLANCE_MS and taskbar.windowHandle().isExposed():
            watch.setInterval(_GLANCE_MS)
            lock.note_window(taskbar.winId(), os.environ)
            announce_window(taskbar.winId())
            gc.freeze()
            gc.enable()
        taskbar.follow()

    watch = QTimer(interval=5)
    watch.timeout.connect(look)
    watch.start()
    return application.exec()


if __name__ == "__main__":
    sys.exit(main())
