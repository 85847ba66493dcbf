"""The offscreen pointer on a scaled screen.

Qt's own compares its place in pixels with the windows' in points, and so tells the wrong widgets of it. Here it only
keeps the place, and its events are replaced.
"""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QCursor, QEnterEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from deskproof.apps.kit.application import top_windows

_OF_THE_POINTER = (QEvent.Type.Enter, QEvent.Type.Leave, QEvent.Type.MouseMove)


class ScaledPointer(QObject):
    _inside: QWindow | None = None

    def place(self, at: QPoint) -> None:
        """It tells no window."""
        for window in (windows := top_windows()):
            window.installEventFilter(self)
        QCursor.setPos(at)
        QApplication.processEvents()
        for window in filter(isValid, windows):
            window.removeEventFilter(self)

    def announce(self, window: QWindow | None) -> None:
        """`window` is the one that it is over, or that has its drag."""
        at = QPointF(QCursor.pos())
        before, self._inside = self._inside, window
        if before is not window and before is not None and isValid(before):
            QApplication.sendEvent(before, QEvent(QEvent.Type.Leave))
        if window is not None:
            local, held = window.mapFromGlobal(at), (QApplication.mouseButtons(), QApplication.keyboardModifiers())
            if before is not window:
                QApplication.sendEvent(window, QEnterEvent(local, local, at))
            QApplication.sendEvent(
                window, QMouseEvent(QEvent.Type.MouseMove, local, at, Qt.MouseButton.NoButton, *held)
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() in _OF_THE_POINTER
