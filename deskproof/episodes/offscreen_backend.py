"""The screen of an offscreen episode, inside its worker. Nothing on it depends on how long an agent takes to answer."""

import mmap
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QColor, QCursor, QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from deskproof.apps.kit.application import ignore_desktop_settings
from deskproof.apps.kit.window import AppWindow
from deskproof.core.folder import Folder
from deskproof.core.stepping import Stepper
from deskproof.episodes.actions import HEIGHT, WIDTH, Action, Press, Wait
from deskproof.episodes.backend import ActionBackend
from deskproof.episodes.demonstration import demonstrate
from deskproof.episodes.outline import outline
from deskproof.episodes.qt_clock import qt_clock
from deskproof.runs.task_file import open_run
from deskproof.screens.offscreen import Offscreen, application, shown_offscreen
from deskproof.tasks.backend import Button

_STEP_SECONDS = 0.6
"""How long the windows get after an action. That is past a double click and the scrolling that Qt puts off until one is
ruled out, and short of a tooltip.
"""
_BACKDROP = "#3b4252"
_LAYERS = (Qt.WindowType.Dialog, Qt.WindowType.Popup, Qt.WindowType.ToolTip)
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))


@contextmanager
def shown_for_episode(guest: Folder) -> Iterator["OffscreenBackend"]:
    qt_clock().begin()
    qt = application(os.path.join(os.path.dirname(__file__), "screen.json"))
    qt.processEvents()
    qt.clipboard().clear()
    with shown_offscreen(guest, OffscreenBackend) as backend:
        assert isinstance(backend, OffscreenBackend)
        yield backend


class _PaintGate(QObject):
    """Holds back a window's painting, so that a step paints once however many events it takes."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._open = False
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return not self._open and event.type() == QEvent.Type.UpdateRequest

    def paint(self, window: QWidget) -> None:
        self._open = True
        QApplication.sendEvent(window, QEvent(QEvent.Type.UpdateRequest))
        self._open = False


class OffscreenBackend(ActionBackend, Offscreen):
    moves_the_clock = True

    def open(self) -> None:
        self._gates: dict[QWidget, _PaintGate] = {}
        self._covered = QRect(0, 0, WIDTH, HEIGHT)
        """Outside it, the last picture shows the backdrop."""
        super().open()

    @property
    def front(self) -> str:
        return self._front

    def perform(self, action: Action) -> None:
        if action == Press("Alt+Tab"):
            apps = list(self._stores)
            self._switch(apps[(apps.index(self._front) + 1) % len(apps)])
        else:
            super().perform(action)
        if not isinstance(action, Wait):
            self._let_windows_run(_STEP_SECONDS)

    def see(self, picture: mmap.mmap) -> str:
        """Paints the screen into `picture` as RGB, and gives the tree."""
        window = self.shown[self._front]
        self._gates[window].paint(window)
        self._settle()
        screen = QImage(memoryview(picture), WIDTH, HEIGHT, 3 * WIDTH, QImage.Format.Format_RGB888)
        frame, painted = window.geometry(), window.backingStore().paintDevice()
        assert isinstance(painted, QImage)
        with QPainter(screen) as painter:
            if not frame.contains(self._covered):
                painter.fillRect(self._covered, QColor(_BACKDROP))
            painter.drawImage(frame.topLeft(), painted.convertToFormat(screen.format()))
            self._covered = frame
            for top in self._above(window):
                painter.drawPixmap(top.geometry().topLeft(), top.grab())
                self._covered = self._covered.united(top.geometry())
        return outline(self._stores, self._front, self.windows(self._front))

    def _place(self, window: AppWindow[Any]) -> None:
        self._gates[window] = _PaintGate(window)
        window.move((WIDTH - window.width()) // 2, (HEIGHT - window.height()) // 2)

    def _above(self, window: QWidget) -> list[QWidget]:
        tops = [top for top in QApplication.topLevelWidgets() if top is not window and top.isVisible()]
        return sorted(tops, key=lambda top: (_LAYERS.index(top.windowType()), top.winId()))

    def _switch(self, app: str) -> None:
        if app in self.shown and app != self._front:
            while popup := QApplication.activePopupWidget():
                popup.close()
            self.windows(app)

    def _pass(self, seconds: float) -> None:
        if self._clock.step:
            Stepper(self._guest).advance(round(1000 * seconds))
        self._let_windows_run(seconds)

    def _let_windows_run(self, seconds: float) -> None:
        """A timed run's clock has rules of its own. Any other keeps this time, which the journals then record."""
        ms = round(1000 * seconds)
        if not self._clock.step:
            self._clock.hold(self._clock.now() + ms)
        qt_clock().run(ms, QApplication.processEvents)
        self._settle()

    def _on_a_window(self) -> bool:
        at = QCursor.pos()
        return QApplication.activePopupWidget() is not None or QApplication.topLevelAt(at) is not None

    def _click(self, button: Button, count: int, held: str) -> None:
        if self._on_a_window():
            super()._click(button, count, held)

    def _hold(self, down: bool) -> None:
        if self._on_a_window() if down else QApplication.mouseButtons():
            super()._hold(down)

    def _wheel(self, notches: int) -> None:
        if self._on_a_window():
            super()._wheel(notches)

    def _chord(self, chord: str) -> None:
        *held, key = chord.split("+")
        if len(key) == 1 and held in ([], ["Shift"]):
            self._text(_SHIFTED.get(key, key) if held else key.lower())
        else:
            super()._chord(chord)


class _WorkerEnd:
    """What `OffscreenDesktop` calls."""

    def __init__(self) -> None:
        self._held = ExitStack()

    def begin(self, picture_file: str) -> None:
        ignore_desktop_settings()
        with open(picture_file, "r+b") as file:
            self._picture = mmap.mmap(file.fileno(), 0)
        with suppress(OSError):  # Where the system lets it go now, it is not left behind if the caller is killed.
            os.remove(picture_file)

    def open(self, guest: str) -> None:
        self._backend = self._held.enter_context(shown_for_episode(Folder(guest)))
        self._held.callback(delattr, self, "_backend")

    def perform(self, action: Action) -> None:
        self._backend.perform(action)

    def see(self) -> str:
        return self._backend.see(self._picture)

    def stop(self) -> None:
        self._held.close()

    def demonstrate(self, path: str) -> tuple[Action, ...]:
        run = open_run(path)
        self.open(run.folder.below("guest").root)
        with self._held:
            return demonstrate(run.task, run.typed("facts", "Brief"), run.file.options, self._backend, self.perform)


WORKER_END = _WorkerEnd()
