"""A trial on X11. The server tells of every change and of who made it, so its word is taken before Qt's."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress

from Xlib import X, error

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.layout import Size
from deskproof.core.lock import TASKBAR_LOCK, last_owner
from deskproof.guest.launcher.launch import Launched
from deskproof.guest.trial.action_recorder import ActionRecorder
from deskproof.guest.trial.advances import Advances
from deskproof.guest.trial.camera import Camera
from deskproof.guest.trial.desktops.desktop import CONSOLE_TITLE, Provocation, TrialDesktop
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.input_listener import InputListener
from deskproof.guest.trial.monitor import Monitor
from deskproof.guest.trial.qt_process import QtProcess
from deskproof.guest.trial.user import open_window, seat, settle
from deskproof.guest.x11.client import XClient


class X11Desktop(TrialDesktop):
    def __init__(self, user: QtProcess | None) -> None:
        super().__init__(user)
        with ExitStack() as held:
            self._xclient, self._for_monitor = (held.enter_context(closing(XClient(os.environ))) for _ in range(2))
            if user and not self._xclient.has_manager():
                raise DeskproofError("The background condition needs a window manager", "Start one, such as xfwm4.")
            self._window = open_window(user) if user else None
            self._held = held.pop_all()

    def screen(self) -> Size:
        return self._xclient.screen()

    def settle(self, tasks: Sequence[Launched]) -> None:
        settle(self._xclient, (app.window for app in tasks))

    def seat(self, tasks: Sequence[Launched]) -> None:
        if self._window:
            seat(self._window, self._xclient, [app.window for app in tasks])

    @contextmanager
    def provoked(self, how: Provocation) -> Iterator[bool]:
        xclient, display = self._xclient, self._xclient.display
        window = xclient.root.create_window(0, 0, 8, 8, 0, X.CopyFromParent, override_redirect=how != "activation")
        window.set_wm_name(CONSOLE_TITLE if how == "console" else "Self-test")
        with ExitStack() as undoing:
            undoing.callback(display.sync)
            undoing.callback(window.destroy)
            if how == "copy":
                window.set_selection_owner(display.get_atom("CLIPBOARD"), X.CurrentTime)
            elif how == "pointer":
                at = xclient.root.query_pointer()
                xclient.move((at.root_x - 1, at.root_y))
            elif how == "workspace":
                undoing.enter_context(xclient.on_another_workspace())
            else:
                if how == "dialog":
                    window.set_wm_transient_for(display.create_resource_object("window", self._window))
                window.map()
                if how == "activation":
                    xclient.await_manager()
                    xclient.activate(window.id)
            display.sync()
            yield True

    @contextmanager
    def recording(self, guest: Folder, log: EventLog, tasks: Sequence[Launched]) -> Iterator[ActionRecorder]:
        with ExitStack() as held:
            display = held.enter_context(closing(XClient(os.environ))).display
            windows, taskbar = {app.app: app.window for app in tasks}, last_owner(guest, TASKBAR_LOCK).window
            listener = None
            try:
                listener = held.enter_context(closing(InputListener(display, windows, taskbar)))
            except OSError as problem:
                self.notes += (f"The agent's input was not recorded: {problem}.",)
            camera = Camera(display, listener.follow if listener else lambda _: None)
            yield held.enter_context(closing(ActionRecorder(display, camera, listener, Advances(guest, log.now), log)))

    def had_input(self, since: float) -> bool:
        """The server counts the time since the last for screen savers."""
        passed = time.monotonic() - since
        with suppress(error.ConnectionClosedError, OSError):
            if self._xclient.display.has_extension("MIT-SCREEN-SAVER"):
                return bool(self._xclient.root.screensaver_query_info().idle + 1 < 1000 * passed)
        return False

    def close(self) -> None:
        self._held.close()

    def _monitor(self, log: EventLog, tasks: Sequence[Launched], overlays: Sequence[str]) -> Monitor:
        return Monitor(self._for_monitor, log, [app.window for app in tasks], self._window, overlays)
