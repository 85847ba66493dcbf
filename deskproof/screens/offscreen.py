"""Real widgets in this process with no display, found through Qt's accessibility and driven with input events."""

import json
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager
from functools import reduce
from operator import or_
from pathlib import Path
from types import TracebackType
from typing import Any, get_args

from PySide6.QtCore import QEvent, QMessageLogContext, QPoint, QPointF, QRect, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QAccessible, QCursor, QHelpEvent, QImage, QKeyEvent, QPainter, QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPlainTextEdit, QWidget

from deskproof.apps.kit.application import new_application, screen_scale, top_widgets, top_windows
from deskproof.apps.kit.store import Store
from deskproof.apps.kit.window import AppWindow
from deskproof.core.actions import MouseButton
from deskproof.core.catalog import app_spec
from deskproof.core.clock import Clock
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_plan
from deskproof.core.keys import SHIFTED, chord as spelled_chord
from deskproof.core.layout import LARGEST_SCREEN, USUAL_SCREEN, Box, Point, Size, in_points
from deskproof.core.stepping import Stepper
from deskproof.guest.launcher.journal import LauncherJournal
from deskproof.screens.documents import StandIn
from deskproof.screens.pointer import PointerBackend
from deskproof.screens.qt_tree import QtNode
from deskproof.screens.scaled_pointer import ScaledPointer
from deskproof.tasks.picture import Picture
from deskproof.tasks.screen import ScreenError

NO_DISPLAY_NOISE = "This plugin does not support"
"""How the offscreen platform starts its warning at each call that only a window manager could serve."""

_OUTSIDE = "Mouse event at "
"""How QTest starts its warning at a drag that ends beside the window, as one may."""
_NOWHERE = QPoint(-100, -100)
_PLAIN = Qt.KeyboardModifier.NoModifier
_MODIFIERS = {
    "Ctrl": Qt.KeyboardModifier.ControlModifier,
    "Alt": Qt.KeyboardModifier.AltModifier,
    "Shift": Qt.KeyboardModifier.ShiftModifier,
    "Super": Qt.KeyboardModifier.MetaModifier,
}
_BUTTONS = {name: Qt.MouseButton[f"{name.title()}Button"] for name in get_args(MouseButton)}
_QT_NAMES = {"Ctrl": "Control", "Super": "Meta", "Enter": "Return"}
_TEXT_OF = {"Enter": "\r", "Space": " ", "Tab": "\t"}


def application(screen: Size | None = None, scale: int | None = None) -> QApplication:
    """This process's one QApplication, made if there is none. `screen` is in pixels."""
    found = QApplication.instance()
    if found is None:
        screen, scale = screen or LARGEST_SCREEN.scaled(scale or 100), scale or 100
        if (handler := qInstallMessageHandler(_report)) is not None:
            qInstallMessageHandler(handler)  # The program that we are part of has its own.
        screens = [{"name": "offscreen", "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1, **screen._asdict()}]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "screen.json")
            file.write_text(json.dumps({"windowFrameMargins": False, "screens": screens}))
            if ":" not in folder:
                return new_application("deskproof", "-platform", f"offscreen:configfile={file}", scale=scale)
            with chdir(folder):  # Qt splits the argument at colons, and every path on Windows has one.
                return new_application("deskproof", "-platform", f"offscreen:configfile={file.name}", scale=scale)
    if not isinstance(found, QApplication) or found.platformName() != "offscreen":
        raise DeskproofError(
            "This process already has Qt windows of another kind", "Solve via x11, or in a new process."
        )
    if scale not in (None, screen_scale()):
        cause = f"This process has shown windows at a scale of {screen_scale()}, and Qt cannot change that to {scale}"
        raise DeskproofError(cause, "Use a new process for each scale.")
    return found


def _report(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if not message.startswith((NO_DISPLAY_NOISE, _OUTSIDE)):
        print(message, file=sys.stderr)


@contextmanager
def shown_offscreen(
    guest: Folder, kind: "type[Offscreen] | None" = None, screen: Size | None = None
) -> Iterator["Offscreen"]:
    """Does all that `launch` and `stop` do, the launcher's journal included. A timed run gets an injected clock."""
    if threading.current_thread() is not threading.main_thread():
        raise DeskproofError(
            "Qt's widgets work only in the main thread", "Use processes to solve several runs at once."
        )
    application(scale=(scale := read_plan(guest).value.scale))
    if any(isinstance(top, AppWindow) and top.isVisible() for top in top_widgets()):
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
        backend = kind(guest, stores, documents, screen or USUAL_SCREEN.scaled(scale))
        held.callback(backend.close)
        backend.open()
        yield backend


class Offscreen(PointerBackend):
    """Shows one app at a time, so that no window lies over another."""

    moves_the_clock = False
    """Whether it does so in a run that is not timed, whose clock otherwise goes by the machine's."""

    def __init__(
        self, guest: Folder, stores: Mapping[str, Store[Any]], documents: Mapping[str, StandIn], screen: Size
    ) -> None:
        super().__init__(documents)
        self.screen, self.apps = screen, read_plan(guest).value.apps
        self.scale = screen_scale()
        self._points = screen.unscaled(self.scale)
        """Qt measures in these. Whatever an agent or a solution gives or gets is in pixels."""
        self._scaled_pointer = None if self.scale == 100 else ScaledPointer()
        self._guest, self._stores, self._clock = guest, stores, Clock(guest)
        self._stepper = Stepper(guest)
        self.shown: dict[str, AppWindow[Any]] = {}
        self._front = ""
        self._tree: list[QtNode] | None = None
        self._kept: object = None
        self._errors: list[BaseException] = []
        # PySide hands an exception in a slot to this hook, and carries on.
        self._hook_before, sys.excepthook = sys.excepthook, self._note_error

    def open(self) -> None:
        QAccessible.setActive(True)  # Or views would not tell their accessible rows of changes to the model.
        QCursor.setPos(_NOWHERE)
        for app, store in reversed(list(self._stores.items())):
            self._hide_front()
            self.shown[app] = window = app_spec(app).window.load()(store)
            window.place(self._points, self.apps.index(app), len(self.apps))
            self._hold_back_painting(window)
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
        self._stepper.advance(min([most, *(max(t - now, 0) for t in due if t is not None)]))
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
            for top in top_widgets():
                if top is not window and top.isVisible():
                    top.setUpdatesEnabled(True)
                    painter.drawPixmap(top.geometry().topLeft() - window.geometry().topLeft(), top.grab())
        return image

    def pixels(self, box: Box) -> Picture:
        window = self.shown[self._front]
        area = QRect(*(in_points(one, self.scale) for one in box)).translated(-window.geometry().topLeft())
        image = self._grab(window, area).convertToFormat(QImage.Format.Format_RGB888)
        bits, width, step = image.constBits(), 3 * image.width(), image.bytesPerLine()
        rows = (bits[start : start + width] for start in range(0, step * image.height(), step))
        return Picture(image.width(), image.height(), b"".join(rows))

    def _grab(self, window: QWidget, area: QRect) -> QImage:
        window.setUpdatesEnabled(True)
        image = window.grab(area).toImage()
        window.setUpdatesEnabled(False)
        return image

    def _hold_back_painting(self, window: AppWindow[Any]) -> None:
        window.setUpdatesEnabled(False)  # Painting is half of the time, and `picture` paints when it is asked.

    def _dialogs(self, app: str) -> list[QWidget]:
        return [one for one in self.shown[app].children() if isinstance(one, QDialog)]

    def _hide_front(self) -> None:
        if self._front:
            self._point_at(_NOWHERE)
            self._settle()
            for window in (*self._dialogs(self._front), self.shown[self._front]):
                window.hide()
            self._front = ""

    def _under_pointer(self) -> tuple[QWindow, QPoint]:
        # Not `windowHandle()`: PySide would tie the window's life to the wrapper of the widget that was asked.
        at = QCursor.pos()
        visible = [window for window in top_windows() if window.isVisible()]
        visible.sort(key=lambda window: (window.type() != Qt.WindowType.Popup, window.type() != Qt.WindowType.Dialog))
        window = next((window for window in visible if window.geometry().contains(at)), visible[-1])
        return window, window.mapFromGlobal(at)

    def _keyboard(self) -> QWindow:
        return QApplication.focusWindow() or self._under_pointer()[0]

    def _move(self, to: Point) -> None:
        self._point_at(QPoint(in_points(to[0], self.scale), in_points(to[1], self.scale)))

    def _point_at(self, to: QPoint) -> None:
        if self._scaled_pointer is not None:
            if to != QCursor.pos():
                self._scaled_pointer.place(to)
                over = self._has_window() and (QApplication.mouseButtons() or QApplication.topLevelAt(to))
                self._scaled_pointer.announce(self._under_pointer()[0] if over else None)
            return
        QCursor.setPos(to)
        if QApplication.mouseButtons() and self._has_window() and QApplication.topLevelAt(to) is None:
            QTest.mouseMove(*self._under_pointer())  # X gives a drag to the window that it began in, wherever it goes.

    def _modifiers(self, also: str = "") -> Qt.KeyboardModifier:
        return reduce(or_, (_MODIFIERS.get(key, _PLAIN) for key in (*self.keys_down, also)))

    def _click(self, button: MouseButton, count: int, held: str) -> None:
        for click in {1: [QTest.mouseClick], 2: [QTest.mouseDClick], 3: [QTest.mouseDClick, QTest.mouseClick]}[count]:
            if self._has_window():  # The click before may have closed it.
                window, at = self._under_pointer()
                click(window, _BUTTONS[button], self._modifiers(held), at)

    def _button(self, button: MouseButton, down: bool) -> None:
        if self._has_window():
            window, at = self._under_pointer()
            (QTest.mousePress if down else QTest.mouseRelease)(window, _BUTTONS[button], self._modifiers(), at)

    def _has_window(self) -> bool:
        return any(window.isVisible() for window in top_windows())

    def _is_down(self, button: MouseButton) -> bool:
        return _BUTTONS[button] in QApplication.mouseButtons()

    def _wheel(self, notches: int, across: int = 0) -> None:
        window, at = self._under_pointer()
        turns = [QPoint(0, -120 if notches > 0 else 120)] * abs(notches)
        for turn in turns + [QPoint(-120 if across > 0 else 120, 0)] * abs(across):
            QTest.wheelEvent(window, QPointF(at), turn, QPoint(), self._modifiers())

    def _chord(self, chord: str) -> None:
        keys = spelled_chord(chord).split("+")
        for key, down in (*((key, True) for key in keys), *((key, False) for key in reversed(keys))):
            self.keys_down ^= {key}
            self._send_key(key, down)

    def _send_key(self, name: str, down: bool) -> None:
        """As X would, with the modifiers in `keys_down`."""
        shifted, text = "Shift" in self.keys_down, _TEXT_OF.get(name, "")
        if len(name) == 1:
            text = SHIFTED.get(name, name) if shifted else name.lower()
            key = ord(text.upper())
        else:
            key = Qt.Key["Key_Backtab" if shifted and name == "Tab" else f"Key_{_QT_NAMES.get(name, name)}"].value
        if self._has_window():  # The press may have closed it.
            text = "" if "Ctrl" in self.keys_down else text
            QTest.simulateEvent(self._keyboard(), down, key, self._modifiers(), text, False)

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
            self._keep_time(timed)
            for _ in range(2):
                QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self._errors:
            raise self._errors.pop(0)
        if fault := next((store.fault for store in self._stores.values() if store.fault), None):
            raise DeskproofError(fault)

    def _keep_time(self, windows: list[AppWindow[Any]]) -> None:
        """A paused clock moves only with an action, and each window would read it from its file."""
        if (moment := (self._clock.now(), windows)) != self._kept:
            self._kept = moment
            for window in windows:
                window.keep_time()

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
