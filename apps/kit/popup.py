"""What menus and pickers have in common: they open inside the window, and so take no keyboard grab."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit.layout import discard, refocus


class Popup(QWidget):
    """It spans the window, to catch a dismissing click. A subclass makes its box and calls `open`."""

    def __init__(self, anchor: QWidget) -> None:
        window = anchor.window()
        for other in window.findChildren(Popup):  # AT-SPI can press an anchor while a popup is open.
            other.dismiss()
        super().__init__(window)
        self._anchor, self._focus_before = anchor, window.focusWidget()

    def open(self, box: QWidget, width: int, height: int, at: QPoint | None = None) -> None:
        """Below the anchor, or at a point of it."""
        anchor, window = self._anchor, self._anchor.window()
        box.setParent(self)
        self.setGeometry(window.rect())
        width, height = min(width, window.width() - 8), min(height, window.height() - 8)
        corner = anchor.mapTo(window, QPoint(0, anchor.height() + 2) if at is None else at)
        x, y = min(corner.x(), window.width() - width - 4), min(corner.y(), window.height() - height - 4)
        box.setGeometry(x, y, width, height)
        self.show()
        anchor.installEventFilter(self)

    def dismiss(self) -> None:
        self._anchor.removeEventFilter(self)
        refocus(self._focus_before)
        discard(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._anchor and event.type() == QEvent.Type.Hide:
            self.dismiss()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # The window's shortcuts rest while it is open.
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.childAt(event.position().toPoint()) is None:
            self.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
