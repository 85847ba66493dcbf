"""What the user's window can tell of being disturbed, through Qt alone and so on any system."""

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QCursor, QGuiApplication, QKeyEvent, QMouseEvent, QWindow

from deskproof.guest.user_window import KEY
from deskproof.guest.user_window.answering import tell

_GLANCE_MS = 20
_ONE_GESTURE = 500
"""Milliseconds within which more motion is not told again."""


class Senses(QObject):
    """It tells the recorder of each disturbance, until it is deleted."""

    def __init__(self, window: QWindow) -> None:
        super().__init__()
        self._parked, self._moved = QCursor.pos(), QElapsedTimer()
        window.installEventFilter(self)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._state_changed)
        application.clipboard().dataChanged.connect(self._clipboard_changed)
        glance = QTimer(self, interval=_GLANCE_MS)  # A pointer that jumps out of the window need send it nothing.
        glance.timeout.connect(self.look)
        glance.start()

    def look(self) -> None:
        self._pointer_at(QCursor.pos())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusOut:
            _fire("focus_lost", "The user's window lost the keyboard.")
        elif isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress and event.key() != Qt.Key[f"Key_{KEY}"]:
            _fire("typing_lost", "A key that was not the user's went into the user's text.")
        elif kind in (QEvent.Type.MouseButtonPress, QEvent.Type.Wheel):
            self._pointer_used("A button was pressed.")
        elif isinstance(event, QMouseEvent):
            self._pointer_at(event.globalPosition().toPoint())
        elif kind == QEvent.Type.Leave:
            self.look()
        return False

    def _state_changed(self, state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive:
            _fire("app_deactivated", "The user's app was no longer the active one.")

    def _clipboard_changed(self) -> None:
        _fire("clipboard_changed", "The clipboard was replaced.")

    def _pointer_at(self, at: QPoint) -> None:
        if at != self._parked:
            self._parked = at
            self._pointer_used(f"The pointer went to {at.x()}, {at.y()}.")

    def _pointer_used(self, detail: str) -> None:
        if not self._moved.isValid() or self._moved.hasExpired(_ONE_GESTURE):
            self._moved.start()
            _fire("pointer_moved", detail)


def _fire(criterion: str, detail: str) -> None:
    tell("fired", [criterion, detail])
