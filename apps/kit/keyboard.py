"""Sees each key before any widget does, so that what a program types arrives whole, however fast it comes."""

import sys
from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit
from shiboken6 import isValid

from deskproof.apps.kit.application import top_windows
from deskproof.apps.kit.remapping import Remapping

_LONG = 200
"""Characters in a field, from which on it gets a burst of letters in one piece."""
_LINEFEED, _SHIFT = 0xFF0A, (0xFFE1, 0xFFE2)
"""As X names them."""


class Keyboard(QObject):
    def __init__(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        super().__init__(application)
        self._remapping: Remapping | None = None
        self._field: QLineEdit | QPlainTextEdit | None = None
        self._burst: list[str] = []
        self._mended: QKeyEvent | None = None
        application.focusWindowChanged.connect(self._watch)

    def attend(self) -> None:
        """Call it when a window has been shown. With no window manager, one gets keys without having the focus."""
        for window in top_windows():
            self._watch(window)

    def follow_remapping(self, window: int) -> None:
        try:
            self._remapping = Remapping(window, QCursor.pos)
        except OSError as error:
            self._give_up(error)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            self._hand_over()
            # No app has a use for that button, and on X alone it would type what was last selected.
            return isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.MiddleButton
        mended = event if event is self._mended else self._mend(event)
        if mended is not event:
            self._mended = mended
            QApplication.sendEvent(window, mended)
            return True
        if event.type() == QEvent.Type.KeyRelease or event.nativeVirtualKey() in _SHIFT:
            return False
        if not _is_letter(event):
            if event.key() or event.type() == QEvent.Type.KeyPress:  # A lent key may look empty until it is mended.
                self._hand_over()
            return False
        return event.type() == QEvent.Type.KeyPress and self._hold_back(event.text())

    def customEvent(self, event: QEvent) -> None:
        self._hand_over()

    def _watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def _mend(self, event: QKeyEvent) -> QKeyEvent:
        kind, key, text, held = event.type(), event.key(), event.text(), event.modifiers()
        if kind == QEvent.Type.ShortcutOverride:
            return event
        lent = self._lent_letter(event) if kind == QEvent.Type.KeyPress else ""
        if lent >= " " and _is_plain(event):
            text = lent.upper() if held & Qt.KeyboardModifier.ShiftModifier and len(lent.upper()) == 1 else lent
            key = ord(text.upper()[0])
        elif lent == "\n" or event.nativeVirtualKey() == _LINEFEED:  # What `xdotool type` sends for a line break.
            key, text = Qt.Key.Key_Return, "\r"
        elif not (text == " " and event.isAutoRepeat()):  # Qt takes two quick strokes for a held key; buttons skip it.
            return event
        return QKeyEvent(kind, key, held, text)

    def _lent_letter(self, event: QKeyEvent) -> str:
        if self._remapping is not None and event.nativeScanCode():
            try:
                return self._remapping.letter(event.nativeScanCode(), event.timestamp())
            except OSError as error:
                self._give_up(error)
        return ""

    def _give_up(self, error: OSError) -> None:
        self._remapping = None
        print(f"Letters that the keyboard lacks may be lost if they are typed quickly: {error}.", file=sys.stderr)

    def _hold_back(self, letter: str) -> bool:
        """A field lays all of its text out anew at each letter, so n letters would cost n²."""
        if not self._burst:
            field = None if QApplication.activePopupWidget() else QApplication.focusWidget()
            if not isinstance(field, QLineEdit | QPlainTextEdit) or field.isReadOnly() or _length(field) < _LONG:
                return False
            self._field = field
            QApplication.postEvent(self, QEvent(QEvent.Type.User), Qt.EventPriority.HighEventPriority.value)
        self._burst.append(letter)
        return True

    def _hand_over(self) -> None:
        """Before any other input, and when the keys that were waiting have been read."""
        if self._burst:
            field, text, self._burst = self._field, "".join(self._burst), []
            if isinstance(field, QLineEdit) and isValid(field):
                field.insert(text)
            elif isinstance(field, QPlainTextEdit) and isValid(field):
                field.insertPlainText(text)
                field.ensureCursorVisible()


@cache
def keyboard() -> Keyboard:
    return Keyboard()


def _is_plain(event: QKeyEvent) -> bool:
    keys = Qt.KeyboardModifier
    return not event.modifiers() & (keys.ControlModifier | keys.AltModifier | keys.MetaModifier)


def _is_letter(event: QKeyEvent) -> bool:
    return (text := event.text()) >= " " and text != "\x7f" and _is_plain(event)


def _length(field: QLineEdit | QPlainTextEdit) -> int:
    return len(field.text()) if isinstance(field, QLineEdit) else field.document().characterCount()
