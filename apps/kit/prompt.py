"""Puts a panel in front of a window: as a sheet inside it, or as a real modal dialog."""

from typing import cast

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication, QDialog, QLayout, QWidget

from deskproof.apps.kit.cover import Cover
from deskproof.apps.kit.layout import column, looks, row
from deskproof.apps.kit.panel import Panel
from deskproof.apps.kit.title_bar import frame_window, paint_border
from deskproof.core.language import tr


class Sheet:
    def __init__(self, cover: Cover, panel: Panel) -> None:
        self.panel, self._cover = looks(panel, "panel"), cover
        self._layer = cover.lay(column(None, row(None, panel, None), None, None, margins=(12, 4, 12, 4)))
        panel.take_focus()

    def close(self) -> None:
        self._cover.lift(self._layer)


class _Frame(QDialog):
    def __init__(self, parent: QWidget, panel: Panel) -> None:
        super().__init__(parent)
        self._panel = panel
        self.setWindowTitle(panel.accessibleName())
        self.setAccessibleName(tr("{name} dialog", name=panel.accessibleName()))
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self._box = column(looks(panel, "dialog"))
        self._box.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        frame_window(self, self._box, "message-square-warning")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        """Qt's own fixed size wraps text as if the border were room for it, and so may cut a line off."""
        size = self._box.totalSizeHint()
        self.setFixedSize(size.width(), max(size.height(), self._box.totalHeightForWidth(size.width())))

    def open_over_parent(self) -> None:
        """Each window manager would choose another place."""
        self.ensurePolished()
        self._fit()
        self.move(cast(QWidget, self.parent()).geometry().center() - self.rect().center())
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_border(self)

    def reject(self) -> None:
        self._panel.on_escape()  # Only the state closes a prompt.


class Dialog:
    def __init__(self, cover: Cover, panel: Panel) -> None:
        self.panel, self._cover = panel, cover
        self._layer = cover.lay(column())
        self._frame = _Frame(cover.window(), panel)
        panel.take_focus()
        # Queued, so that a prompt that is there from the start opens over its window and not before it.
        self._opening = QTimer(self._frame, singleShot=True, interval=0)
        self._opening.timeout.connect(self._frame.open_over_parent)
        self._opening.start()

    def close(self) -> None:
        self._opening.stop()
        had_keyboard = QApplication.activeWindow() is self._frame
        self._frame.hide()
        if had_keyboard:
            self._cover.activateWindow()  # With no window manager, nobody else would hand the keyboard back.
        self._frame.deleteLater()
        self._cover.lift(self._layer)
