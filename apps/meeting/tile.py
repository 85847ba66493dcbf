"""One person's tile, with the level of their voice while they speak."""

from math import sin

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.office.painting import inks, paint_icon, paint_text, two_lines
from deskproof.apps.kit.shapes import Shape, corner, paint_shape
from deskproof.core.language import tr

_BADGE = 24
_LOW, _NARROW = 60, 230
"""A lower tile has its name beside the figure, and one that is also narrower has no room for the figure."""


class SpeakerTile(QWidget):
    def __init__(self, parent: QWidget, name: str, tint: str) -> None:
        super().__init__(parent)
        self._name, self._tint = name, tint
        self._speaks_at: int | None = None
        self.setAccessibleName(name)

    def show_voice(self, now: int | None) -> None:
        """None is silence."""
        before, self._speaks_at = self._speaks_at, now
        if (before is None) != (now is None):
            self.setAccessibleName(self._name if now is None else tr("{name}, speaking", name=self._name))
            self.update()
        elif now != before:
            self.update(self._badge())

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, ground = inks(self._tint)
        with QPainter(self) as painter:
            paint_shape(painter, self.rect(), Shape(ground, "border", 8))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            (self._paint_beside if self.height() < _LOW else self._paint_below)(painter, ink)
            if self._speaks_at is None:
                paint_icon(painter, self._badge().x() + 4, self._badge().center().y() + 1, "mic-off", ink)
            else:
                self._paint_voice(painter, self._speaks_at)

    def _badge(self) -> QRect:
        top = (self.height() - _BADGE) // 2 if self.height() < _LOW else 6
        return QRect(self.width() - _BADGE - 6, top, _BADGE, _BADGE)

    def _paint_below(self, painter: QPainter, ink: str) -> None:
        radius = min(self.width() * 0.26, (self.height() - 26) * 0.36)
        self._paint_figure(painter, QPointF(self.width() / 2, (self.height() - 18) / 2), radius, ink)
        paint_text(painter, QRect(10, self.height() - 26, self.width() - 20, 22), self._name, ink, 13, 600)

    def _paint_beside(self, painter: QPainter, ink: str) -> None:
        left, middle = 9, self.height() // 2
        if self.width() >= _NARROW:
            self._paint_figure(painter, QPointF(left + 14, middle), 14, ink)
            left += 36
        room = self._badge().x() - left
        lines = [line for line in two_lines(self._name, room, 11, 600) if line]
        for at, line in enumerate(lines):
            paint_text(painter, QRect(left, middle - 8 * len(lines) + 16 * at, room, 16), line, ink, 11, 600)

    def _paint_figure(self, painter: QPainter, centre: QPointF, radius: float, ink: str) -> None:
        """Head and shoulders, in a disc."""
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(ink))
        painter.drawEllipse(centre, radius, radius)
        painter.setBrush(theme.colour("surface"))
        painter.drawEllipse(centre - QPointF(0, radius * 0.27), radius * 0.3, radius * 0.3)
        shoulders = QRectF(centre.x() - radius * 0.56, centre.y() + radius * 0.13, radius * 1.12, radius * 0.94)
        painter.drawChord(shoulders, 0, 180 * 16)

    def _paint_voice(self, painter: QPainter, now: int) -> None:
        painter.setPen(QPen(theme.colour("accent"), 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), corner(7), corner(7))
        badge = QRectF(self._badge())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("accent"))
        painter.drawEllipse(badge)
        painter.setBrush(theme.colour("on_accent"))
        for bar, period in enumerate((110, 75, 135)):
            height = 4 + 10 * abs(sin(now / period + bar))
            painter.drawRoundedRect(QRectF(badge.x() + 5.5 + 5 * bar, badge.center().y() - height / 2, 3, height), 1, 1)
