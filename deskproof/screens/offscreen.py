"""Real widgets in this process with no display, found through Qt's accessibility and driven with input events."""

import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from types import TracebackType
from typing import Any

from PySide6.QtCore import QEvent, QMessageLogContext, QPoint, QPointF, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QAccessible, QCursor, QHelpEvent, QImage, QKeyEvent, QKeySequence, QPainter, QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPlainTextEdit, QWidget

from deskproof.apps.kit.application import new_application
from deskproof.apps.kit.store import Store
from deskproof.apps.kit.window import AppWindow
from deskproof.core.catalog import app_spec
from deskproof.core.clock import Clock
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.stepping import Stepper
from deskproof.guest.launcher.journal import LauncherJournal
from deskproof.screens.documents import StandIn
from deskproof.screens.pointer import PointerBackend
from deskproof.screens.qt_tree import QtNode
from deskproof.tasks.backend import Button, Point
from deskproof.tasks.screen import ScreenError

NO_DISPLAY_NOISE = "This plugin does not support"
"""How the offscreen platform starts its warning at each call that only a window manager could serve."""

_OUTSIDE = "Mouse event at "
"""How QTest starts its warning at a drag that ends beside the window, as one may."""
_SCREENS = os.path.join(os.path.dirname(__file__), "offscreen.json")
_NOWHERE = QPoint(1919, 1079)
_PLAIN = Qt.KeyboardModifier.NoModifier
_HELD = {"": _PLAIN, "Ctrl": Qt.KeyboardModifier.ControlModifier, "Shift": Qt.KeyboardModifier.ShiftModifier}
_BUTTONS = {"left": Qt.MouseButton.LeftButton, "right": Qt.MouseButton.RightButton}
_TEXT_OF = {Qt.Key.Key_Return: "\r", Qt.Key.Key_Space: " ", Qt.Key.Key_Tab: "\t"}


def application(screens: str = _SCREENS) -> QApplication:
    """This process's one QApplication, made if there is none. `screens` is a file that describes the screen."""
    found = QApplication.instance()
    if found is None:
        if (handler := qInstallMessageHandler(_report)) is not None:
            qInstallMessageHandler(handler)  # The program that we are part of has its own.
        # Qt splits the argument at colons, so a path with one cannot be given; its default screen then serves.
        platform = "offscreen" if ":" in screens else f"offscreen:configfile={screens}"
        return new_application("deskproof", "-platform", platform)
    if not isinstance(found, QApplication) or found.platformName() != "offscreen":
        raise DeskproofError(
            "This process already has Qt windows of another kind", "Solve via x11, or in a new process."
        )
    return found


def _report(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if not message.startswith((NO_DISPLAY_NOISE, _OUTSIDE)):
        print(message, file=sys.stderr)


@contextmanager
def shown_offscreen(guest: Folder, kind: "type[Offscreen] | None" = None) -> Iterator["Offscreen"]:
    """Does all that `launch` and `stop` do, the launcher's journal included. A timed run gets an injected clock."""
    if threading.current_thread() is not threading.main_thread():
        raise DeskproofError(
            "Qt's widgets work only in the main thread", "Use processes to solve several runs at once."
        )
    if any(isinstance(top, AppWindow) and top.isVisible() for top in application().topLevelWidgets()):
        raise DeskproofError(
            "Another run is showing offscreen in this process", "Finish it first, or use a new process."
        )
    kind = kind or Offscreen
    with LauncherJournal(guest) as launcher, ExitStack() as held:
        if launcher.keeps_time():
            raise DeskproofError("This run's clock is running", "`deskproof launch` it again, or `deskproof stop` it.")
        launcher.prepare()
        stores: dict[str, Store[Any]] = {}
        with ExitStack() as opening:
            for app in launcher.journaled:
                stores[app] = Store(guest, app)
                opening.callback(stores[app].close)
            launcher.arm(launcher.apps, stand_ins=True, injected=True, held=kind.moves_the_clock)
            held.callback(launcher.seal, was_running=True, left_open=launcher.documents)
            held.push(opening.pop_all())
        documents = {app: StandIn(guest, app, name) for app, name in launcher.documents.items()}
        backend = kind(guest, stores, documents)
        held.callback(backend.close)
        backend.open()
        yield backend


class Offscreen(PointerBackend):
    """Shows one app at a time, so that no window lies over another."""

    moves_the_clock = False
    """Whether it does so in a run that is not timed, whose clock otherwise goes by the machine's."""

    def __init__(self, guest: Folder, stores: Mapping[str, Store[Any]], documents: Mapping[str, StandIn]) -> None:
        super().__init__(documents)
        self._guest, self._stores, self._clock = guest, stores, Clock(guest)
        self.shown: dict[str, AppWindow[Any]] = {}
        self._front = ""
        self._tree: list[QtNode] | None = None
        self._errors: list[BaseException] = []
        # PySide hands an exception in a slot to this hook, and carries on.
        self._hook_before, sys.excepthook = sys.excepthook, self._note_error

    def open(self) -> None:
        QAccessible.setActive(True)  # Or views would not tell their accessible rows of changes to the model.
        QCursor.setPos(_NOWHERE)
        for app, store in reversed(list(self._stores.items())):
            if self._front:
                self._hide_front()
            self.shown[app] = window = app_spec(app).window.load()(store)
            self._place(window)
            window.start()
            self._front = app
            self._settle()

    def close(self) -> None:
        for store in self._stores.values():
            store.mute()
        for window in self.shown.values():
            while popup := QApplication.activePopupWidget():
                popup.close()
            window.hide()
            window.deleteLater()
        self._tree = None
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        sys.excepthook = self._hook_before

    def windows(self, app: str) -> list[QtNode]:
        if app not in self.shown:
            raise ScreenError(f"{app} has no window offscreen")
        if app != self._front:
            self._hide_front()
            self._front = app
            for window in (self.shown[app], *self._dialogs(app)):
                window.show()
            self._settle()
        if self._tree is None:
            tops = (self.shown[app], *self._dialogs(app))
            self._tree = [QtNode(QAccessible.queryAccessibleInterface(top)) for top in tops if top.isVisible()]
        return self._tree

    def await_change(self, waited: int) -> bool:
        self._settle()
        return waited < 2

    def now(self) -> int:
        return self._clock.now()

    def let_pass(self, most: int) -> None:
        """Goes straight to the next event, with no real waiting."""
        if not self._clock.step:
            raise ScreenError("only a timed task can wait")
        now, due = self.now(), (store.next_event() for store in self._stores.values())
        Stepper(self._guest).advance(min([most, *(max(t - now, 0) for t in due if t is not None)]))
        self._settle()

    def rest(self) -> None:
        at = QCursor.pos()
        if widget := QApplication.widgetAt(at):
            QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, widget.mapFromGlobal(at), at))
        self._settle()

    def picture(self) -> QImage | None:
        if not self.shown:
            return None
        window = self.shown[self._front]
        window.setUpdatesEnabled(True)
        image = window.grab().toImage()
        with QPainter(image) as painter:
            for top in QApplication.topLevelWidgets():
                if top is not window and top.isVisible():
                    top.setUpdatesEnabled(True)
                    painter.drawPixmap(top.geometry().topLeft() - window.geometry().topLeft(), top.grab())
        return image

    def _place(self, window: AppWindow[Any]) -> None:
        window.setUpdatesEnabled(False)  # Painting is half of the time, and `picture` paints when it is asked.
        window.move(0, 0)

    def _dialogs(self, app: str) -> list[QWidget]:
        window = self.shown[app]
        return [top for top in QApplication.topLevelWidgets() if isinstance(top, QDialog) and top.parent() is window]

    def _hide_front(self) -> None:
        self._move((_NOWHERE.x(), _NOWHERE.y()))
        self._settle()
        for window in (*self._dialogs(self._front), self.shown[self._front]):
            window.hide()

    def _under_pointer(self) -> tuple[QWindow, QPoint]:
        # Not `windowHandle()`: PySide would tie the window's life to the wrapper of the widget that was asked.
        at = QCursor.pos()
        visible = [window for window in QApplication.topLevelWindows() if window.isVisible()]
        visible.sort(key=lambda window: (window.type() != Qt.WindowType.Popup, window.type() != Qt.WindowType.Dialog))
        window = next((window for window in visible if window.geometry().contains(at)), visible[-1])
        return window, window.mapFromGlobal(at)

    def _keyboard(self) -> QWindow:
        return QApplication.focusWindow() or self._under_pointer()[0]

    def _move(self, to: Point) -> None:
        QCursor.setPos(*to)

    def _click(self, button: Button, count: int, held: str) -> None:
        window, at = self._under_pointer()
        (QTest.mouseClick if count == 1 else QTest.mouseDClick)(window, _BUTTONS[button], _HELD[held], at)

    def _hold(self, down: bool) -> None:
        window, at = self._under_pointer()
        (QTest.mousePress if down else QTest.mouseRelease)(window, _BUTTONS["left"], _PLAIN, at)

    def _wheel(self, notches: int) -> None:
        window, at = self._under_pointer()
        for _ in range(abs(notches)):
            QTest.wheelEvent(window, QPointF(at), QPoint(0, -120 if notches > 0 else 120))

    def _chord(self, chord: str) -> None:
        keys = QKeySequence(chord.replace("Enter", "Return").replace("Escape", "Esc").replace("Page", "Pg"))[0]  # type: ignore[index]
        key, modifiers = keys.key(), keys.keyboardModifiers()
        if key == Qt.Key.Key_unknown:
            raise ValueError(f"there is no key {chord!r}")
        text = "" if modifiers != _PLAIN else _TEXT_OF.get(key, chord if len(chord) == 1 else "")
        QTest.sendKeyEvent(QTest.KeyAction.Click, self._keyboard(), key, text, modifiers)

    def _text(self, text: str) -> None:
        for letter in text:
            key = Qt.Key(ord(letter.upper())) if " " <= letter <= "~" else Qt.Key.Key_unknown
            if letter in "\n\t":
                self._chord("Enter" if letter == "\n" else "Tab")
                self._settle()
            elif isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit):
                # As a burst comes from a display: the app's other work waits until the last letter is read.
                QApplication.sendEvent(self._keyboard(), QKeyEvent(QEvent.Type.KeyPress, key, _PLAIN, letter))
            else:
                QTest.sendKeyEvent(QTest.KeyAction.Click, self._keyboard(), key, letter, _PLAIN)

    def _settle(self) -> None:
        self._tree = None
        for _ in range(3):  # A queued call may show a window, whose events need a round of their own.
            QApplication.processEvents()
        self._keep_focus()
        if timed := [window for window in self.shown.values() if window.store.timed]:
            for window in timed:
                window.keep_time()
            for _ in range(2):
                QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self._errors:
            raise self._errors.pop(0)
        if fault := next((store.fault for store in self._stores.values() if store.fault), None):
            raise DeskproofError(fault)

    def _keep_focus(self) -> None:
        """As a window manager would. Offscreen, a pop-up takes the focus with it, and then no shortcut works."""
        if self._front and QApplication.activeWindow() is None and QApplication.activePopupWidget() is None:
            if (top := QApplication.activeModalWidget() or self.shown[self._front]).isVisible():
                top.activateWindow()
            QApplication.processEvents()

    def _note_error(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        self._errors.append(error)
        if isinstance(error, Exception) and self._front:
            self._stores[self._front].report_bug(error)
