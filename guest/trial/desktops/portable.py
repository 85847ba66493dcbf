"""A trial where there is no X11: Qt does all that it can, and a back end the rest."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.layout import Box, Size
from deskproof.core.platform import time_limit, wait_for
from deskproof.guest.launcher.launch import Launched
from deskproof.guest.trial.desktops.back_end import BackEnd
from deskproof.guest.trial.desktops.desktop import CONSOLE_TITLE, Provocation, TrialDesktop
from deskproof.guest.trial.desktops.sampling import SamplingMonitor
from deskproof.guest.trial.desktops.snapshots import Snapshots
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.qt_process import QtProcess
from deskproof.guest.trial.records import Window
from deskproof.guest.trial.user import corner_of, open_window
from deskproof.guest.user_window import SIZE

_SEATING_SECONDS, _ASKING_SECONDS = time_limit(20), time_limit(1)


class PortableDesktop(TrialDesktop):
    def __init__(self, user: QtProcess | None, back_end: BackEnd) -> None:
        super().__init__(user)
        self._back_end, self.can_strike = back_end, back_end.present
        self._other = QtProcess("The self-test's app", "deskproof.guest.user_window.other_app", os.environ)
        self._window = open_window(user) if user else 0
        self._pid: int | None = user.ask("pid") if user else None  # Windows may start Python through another process.
        self._box = Box(100, 100, *SIZE)

    def screen(self) -> Size:
        return Size(*self._other.ask("screen"))

    def settle(self, tasks: Sequence[Launched]) -> None:
        """No system but X11 tells when. `stop` still lets the apps take their input."""

    def seat(self, tasks: Sequence[Launched]) -> None:
        if (user := self.user) is None:
            return
        for box in [one.box for one in self._back_end.windows() if tasks and one.seen.pid == tasks[-1].pid][-1:]:
            self._box = Box(*corner_of(Box(box.x, box.y, box.width, box.height), self.screen()), *SIZE)

        def takes_keyboard() -> bool:
            user.ask("sit", self._box.x, self._box.y)
            self._back_end.activate(self._window)
            return wait_for(lambda: user.ask("is_seated") and not self._in_front(), _ASKING_SECONDS, 0.02)

        if not wait_for(takes_keyboard, _SEATING_SECONDS):
            raise DeskproofError("The system did not give the keyboard to the user's window.")

    @contextmanager
    def provoked(self, how: Provocation) -> Iterator[bool]:
        with ExitStack() as undoing:
            undoing.callback(self._other.ask, "undo")
            match how:
                case "workspace":
                    yield undoing.enter_context(self._back_end.on_another_workspace(self._window))
                    return
                case "copy":
                    self._other.ask("copy")
                case "pointer":
                    self._other.ask("move_pointer")
                case "popup":
                    self._other.ask("show_popup", self._box)
                case "console":
                    self._other.ask("show_window", self._box, CONSOLE_TITLE)
                case "dialog":
                    self._back_end.activate(self._other.ask("show_dialog", self._box))
                case "activation":
                    self._back_end.activate(self._other.ask("show_window", self._box))
            yield True

    def recording(self, guest: Folder, log: EventLog, tasks: Sequence[Launched]) -> "closing[Snapshots]":
        return closing(Snapshots(self._other, log))

    def close(self) -> None:
        self._other.end()

    def _monitor(self, log: EventLog, tasks: Sequence[Launched], overlays: Sequence[str]) -> SamplingMonitor:
        return SamplingMonitor(self._back_end, log, [app.pid for app in tasks], self._pid, overlays)

    def _strike(self) -> None:
        self._back_end.strike()

    def _in_front(self) -> Window | None:
        others = (one.seen for one in self._back_end.windows() if one.active and one.seen.pid != self._pid)
        return next((seen.record() for seen in others), None)
