"""The bar that shows how far a lesson has come, and takes a click or a drag to another time."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit import theme
from deskproof.core.language import tr

_KNOB = 7


class SeekBar(QWidget):
    def __init__(self, length: int, on_seek: Callable[[int], object] | None) -> None:
        """With no `on_seek` it only shows."""
        super().__init__()
        self._length, self._on_seek, self._position = length, on_seek, 0
        self.dragged: int | None = None
        """The time under the pointer, until the button is let go."""
        self.setAccessibleName(tr("Seek bar") if on_seek else tr("Progress of the lesson"))
        self.setMinimumSize(120, 24)

    def show_position(self, position: int) -> None:
        before, self._position = self._position, position
        if self._across(before) != self._across(position):
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._on_seek and event.button() == Qt.MouseButton.LeftButton:
            self.dragged = self._time_at(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.dragged is not None:
            self.dragged = self._time_at(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._on_seek and self.dragged is not None and event.button() == Qt.MouseButton.LeftButton:
            self.dragged = None
            self._on_seek(self._time_at(event))

    def paintEvent(self, event: QPaintEvent) -> None:
        middle, across = self.height() / 2, self._across(self._position)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            # In some looks the two colours are about as dark, so what has played is thicker too.
            for role, end, half in (("outline", self.width() - _KNOB, 1), ("accent", across, 3)):
                painter.setBrush(theme.colour(role))
                painter.drawRoundedRect(QRectF(_KNOB, middle - half, end - _KNOB, 2 * half), half, half)
            if self._on_seek:
                painter.drawEllipse(QPointF(across, middle), _KNOB, _KNOB)

    def _across(self, position: int) -> int:
        return _KNOB + (self.width() - 2 * _KNOB) * position // self._length

    def _time_at(self, event: QMouseEvent) -> int:
        share = (event.position().x() - _KNOB) / (self.width() - 2 * _KNOB)
        return round(self._length * min(max(share, 0), 1))
