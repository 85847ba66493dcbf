"""The desktop of an offscreen episode, inside its worker. It does a window manager's part too.

Nothing on it depends on how long an agent takes to answer.
"""

import gc
import mmap
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, ClassVar

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QCursor, QImage, QPainter, QWindow
from PySide6.QtWidgets import QApplication, QWidget

from deskproof.apps.kit.application import ignore_desktop_settings, top_widgets
from deskproof.apps.kit.taskbar import taskbar_picture
from deskproof.apps.kit.window import AppWindow
from deskproof.core.actions import Action, MouseButton, Single, Wait
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_plan
from deskproof.core.language import language
from deskproof.core.layout import BACKDROP, USUAL_SCREEN, Box, Size, taskbar_button, work_area
from deskproof.episodes.backend import ActionBackend
from deskproof.episodes.demonstration import demonstrate
from deskproof.episodes.open_files import movable, move_to
from deskproof.episodes.outline import outline
from deskproof.episodes.qt_clock import qt_clock
from deskproof.parallel.worker import fork_worker
from deskproof.runs.task_file import open_run
from deskproof.screens.offscreen import Offscreen, application, shown_offscreen
from deskproof.screens.qt_tree import InView

_STEP_SECONDS = 0.6
"""How long the windows get after an action. That is past a double click and the scrolling that Qt puts off until one is
ruled out, and short of a tooltip.
"""
_LAYERS = (Qt.WindowType.Dialog, Qt.WindowType.Popup, Qt.WindowType.ToolTip)


@contextmanager
def shown_for_episode(guest: Folder, screen: Size = USUAL_SCREEN) -> Iterator["OffscreenBackend"]:
    """A process has one size of screen, and one scale, for its life."""
    qt_clock().begin()
    scale = read_plan(guest).value.scale
    qt = application(Size(*work_area(screen, scale)[2:]), scale)  # Qt then keeps its pop-ups off the taskbar, as on X.
    qt.processEvents()
    qt.clipboard().clear()
    with shown_offscreen(guest, OffscreenBackend, screen) as backend:
        assert isinstance(backend, OffscreenBackend)
        yield backend


def _copy(painter: QPainter, to: QPoint, image: QImage) -> QRect:
    """Pixel for pixel, whatever the image's scale. Gives what it covered."""
    painter.drawImage(covered := QRect(to, image.size()), image)
    return covered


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
    """Qt shows only the app in front, since it knows no order of windows. Those behind it are pictures."""

    moves_the_clock = True
    _bare: ClassVar[tuple[object, QImage] | None] = None
    """The last desktop with no window behind, which the next episode most likely has too."""

    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        self._order = list(self.apps)
        """Those that are not closed, with the last to be in front first."""
        self._minimised: set[str] = set()
        self._gates: dict[QWidget, _PaintGate] = {}
        self._behind: QImage | None = None
        """All but the app in front."""
        self._covered = QRect()
        """Outside it, the last picture shows what is behind."""

    @property
    def front(self) -> str:
        return self._front

    def open(self) -> None:
        super().open()
        self._move((0, 0))
        self._settle()

    def see(self, picture: mmap.mmap) -> str:
        """Paints the screen into `picture` as RGB, and gives the tree."""
        self.paint(picture)
        return self.tree()

    def paint(self, picture: mmap.mmap) -> None:
        """`picture` must still hold what was last painted."""
        width, height = self.screen
        screen = QImage(memoryview(picture), width, height, 3 * width, QImage.Format.Format_RGB888)
        if window := self.shown.get(self._front):
            self._gates[window].paint(window)
        self._settle()
        if self._behind is None or any(self._stores[app].timed for app in self._in_the_back()):
            self._behind, self._covered = self._paint_behind(), screen.rect()
        frame = self._frame(window) if window else QRect()
        with QPainter(screen) as painter:
            if not frame.contains(self._covered):
                painter.drawImage(self._covered, self._behind, self._covered)
            painter.setClipRect(QRect(*work_area(self.screen, self.scale)))
            self._covered = frame
            if window:
                painted = window.backingStore().paintDevice()
                assert isinstance(painted, QImage)
                _copy(painter, frame.topLeft(), painted)
                for top in self._above(window):
                    self._covered = self._covered.united(self._paint_top(painter, top))
        self._covered &= screen.rect()

    def _grab(self, window: QWidget, area: QRect) -> QImage:
        return window.grab(area).toImage()

    def tree(self) -> str:
        windows = map(InView.of, self.windows(self._front) if self._front else ())
        return outline(self.screen, self.apps, self._order, self._front, windows, self.scale)

    def _frame(self, top: QWidget) -> QRect:
        """In pixels."""
        box = top.geometry()
        return QRect(*Box(box.x(), box.y(), box.width(), box.height()).scaled(self.scale))

    def _paint_top(self, painter: QPainter, top: QWidget) -> QRect:
        return _copy(painter, self._frame(top).topLeft(), top.grab().toImage())

    def _paint_behind(self) -> QImage:
        if self._in_the_back():
            return self._desktop_picture()
        key = self.screen, self.apps, tuple(self._order), self._front, language()
        if (kept := OffscreenBackend._bare) is None or kept[0] != key:
            OffscreenBackend._bare = kept = key, self._desktop_picture()
        return kept[1]

    def _desktop_picture(self) -> QImage:
        behind = QImage(*self.screen, QImage.Format.Format_RGB32)
        behind.fill(QColor(BACKDROP))
        with QPainter(behind) as painter:
            for app in reversed(self._in_the_back()):
                for top in (self.shown[app], *self._dialogs(app)):
                    self._paint_top(painter, top)
            taskbar = taskbar_picture(self._points, self.apps, self._order, self._front)
            _copy(painter, QPoint(0, work_area(self.screen, self.scale).height), taskbar)
        return behind.convertToFormat(QImage.Format.Format_RGB888)

    def _in_the_back(self) -> list[str]:
        return [app for app in self._order if app != self._front and app not in self._minimised]

    def _hold_back_painting(self, window: AppWindow[Any]) -> None:
        self._gates[window] = _PaintGate(window)

    def _above(self, window: QWidget) -> list[QWidget]:
        tops = [top for top in top_widgets() if top is not window and top.isVisible()]
        return sorted(tops, key=lambda top: (_LAYERS.index(top.windowType()), top.winId()))

    def _perform(self, action: Single) -> None:
        super()._perform(action)
        self._manage()
        if not isinstance(action, Wait):
            self._let_windows_run(_STEP_SECONDS)
            self._manage()

    def _manage(self) -> None:
        """Follows what the apps did to their windows."""
        if (window := self.shown.get(self._front)) and (window.isMinimized() or not window.isVisible()):
            self._minimised.add(self._front) if window.isMinimized() else self._order.remove(self._front)
            window.setWindowState(Qt.WindowState.WindowNoState)
            self._bring(next(iter(self._in_the_back()), ""))
        for app in self.apps:
            if app != self._front and (opened := [one for one in self._dialogs(app) if one.isVisible()]):
                for dialog in opened:
                    dialog.hide()
                self._switch(app)  # A new dialog brings its app forward.

    def _switch(self, app: str) -> None:
        if app in self._order and app != self._front:
            self._bring(app)

    def _bring(self, app: str) -> None:
        """With no app, it only takes away the one in front."""
        while popup := QApplication.activePopupWidget():
            popup.close()
        at, self._behind = QCursor.pos(), None
        if app:
            self._minimised.discard(app)
            self._order.sort(key=lambda one: one != app)
            self.windows(app)
        else:
            self._hide_front()
            (backdrop := QWindow()).show()  # A hidden window keeps Qt's focus, and would not hear of getting it again.
            QApplication.processEvents()
            backdrop.destroy()
        self._point_at(at)
        self._settle()

    def _pass(self, seconds: float) -> None:
        if self._clock.step:
            self._stepper.advance(round(1000 * seconds))
        self._let_windows_run(seconds)

    def _let_windows_run(self, seconds: float) -> None:
        """A timed run's clock has rules of its own. Any other keeps this time, which the journals then record."""
        ms = round(1000 * seconds)
        if not self._clock.step:
            self._clock.hold(self._clock.now() + ms)
        qt_clock().run(ms, QApplication.processEvents)
        self._settle()

    def _reaches_a_window(self) -> bool:
        """For a button or the wheel. Either brings forward the app that it is over, or whose button it is over."""
        at = QCursor.pos()
        if QApplication.activePopupWidget() or QApplication.mouseButtons():
            return True
        if not work_area(self._points).holds(point := (at.x(), at.y())):
            return False
        for app in (*filter(None, [self._front]), *self._in_the_back()):
            if any(top.geometry().contains(*point) for top in (self.shown[app], *self._dialogs(app))):
                self._switch(app)
                return True
        return False

    def _press_lands(self) -> bool:
        if self._reaches_a_window():
            return True
        for place, app in enumerate(self.apps):
            if taskbar_button(self._points, place, len(self.apps)).holds((QCursor.pos().x(), QCursor.pos().y())):
                self._switch(app)
        return False

    def _click(self, button: MouseButton, count: int, held: str) -> None:
        if self._press_lands():
            super()._click(button, count, held)

    def _button(self, button: MouseButton, down: bool) -> None:
        if down != self._is_down(button) and (not down or self._press_lands()):
            super()._button(button, down)

    def _wheel(self, notches: int, across: int = 0) -> None:
        if self._reaches_a_window():
            super()._wheel(notches, across)

    def _key(self, name: str, down: bool) -> None:
        if self.keys_down == {"Alt", "Tab"} and name == "Tab":
            self._switch(next((app for app in self._order if app != self._front), ""))
        elif self.keys_down == {"Alt", "F4"} and name == "F4":
            if window := QApplication.activeWindow():
                window.close()
        elif self._front:
            self._send_key(name, down)

    def _text(self, text: str) -> None:
        if self._front:
            super()._text(text)


class _WorkerEnd:
    """What `OffscreenDesktop` calls."""

    def __init__(self) -> None:
        self._held = ExitStack()

    def begin(self, picture_file: str, screen: Size) -> None:
        ignore_desktop_settings()
        gc.freeze()  # Each full collection would go through all that is imported, in the middle of some step.
        self._screen = screen
        self._share(picture_file)

    def _share(self, picture_file: str) -> None:
        with open(picture_file, "r+b") as file:
            self._picture = mmap.mmap(file.fileno(), 0)
        with suppress(OSError):  # Where the system lets it go now, it is not left behind if the caller is killed.
            os.remove(picture_file)

    def open(self, guest: str) -> None:
        self._guest = self._held.enter_context(movable(guest))
        self._backend = self._held.enter_context(shown_for_episode(self._guest, self._screen))
        self._held.callback(delattr, self, "_backend")

    def perform(self, action: Action) -> None:
        self._backend.perform(action)

    def see(self, screenshot: bool, tree: bool) -> str:
        if screenshot:
            self._backend.paint(self._picture)
        return self._backend.tree() if tree else ""

    def fork(self, pipes: str, picture_file: str, guest: str) -> int | OSError:
        """The error is not raised, since that would end the original too."""

        def prepare() -> None:
            move_to(self._guest, guest)
            self._share(picture_file)

        try:
            return fork_worker(pipes, prepare)
        except OSError as error:
            return error

    def ready(self) -> None:
        """A fork answers once it is prepared."""

    def stop(self) -> None:
        self._held.close()

    def demonstrate(self, path: str, mistake: str | None) -> tuple[Action, ...]:
        run = open_run(path)
        self.open(run.folder.below("guest").root)
        with self._held:
            brief = run.typed("facts", "Brief")
            return demonstrate(run.task, brief, run.file.options, self._backend, self.perform, mistake)


WORKER_END = _WorkerEnd()
