"""The picture of a lesson. Like any video it is the same in every look, and tells the tree nothing."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPaintEvent, QPen, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit import icons, theme
from deskproof.apps.meeting.lesson import (
    HEIGHT,
    TYPED_FONT,
    TYPED_MARGIN,
    TYPED_WEIGHT,
    WIDTH,
    Thing,
    baseline,
    cell_edges,
    pitch,
)
from deskproof.core.language import tr
from deskproof.core.looks import STANDARD

_GROUND, _ICON = "#15181d", "#9aa3b2"
_ALIGNED = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


class LessonView(QWidget):
    """The picture is as large as it can be in the room, and has the middle."""

    def __init__(self) -> None:
        super().__init__()
        self.picture = _Picture(self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = min(self.width(), self.height() * WIDTH // HEIGHT) // 16 * 16
        height = width * HEIGHT // WIDTH
        self.picture.setGeometry((self.width() - width) // 2, (self.height() - height) // 2, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(_GROUND))


class _Picture(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(tr("Lesson video"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._things: list[Thing] = []

    def show_things(self, things: list[Thing]) -> None:
        if things != self._things and self.updatesEnabled():
            changed = QRegion()
            for thing in set(things) ^ set(self._things):
                changed = changed.united(self._reach(thing))
            self.update(changed if things and self._things else QRegion(self.rect()))
        self._things = things

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(area := event.rect(), QColor(_GROUND))
            if not self._things:
                painter.drawPixmap(self.width() // 2 - 32, self.height() // 2 - 32, icons.drawn("video-off", _ICON, 64))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.width() / WIDTH, self.width() / WIDTH)
            for thing in self._things:
                if area.intersects(self._reach(thing)):
                    _paint(painter, thing)

    def _reach(self, thing: Thing) -> QRect:
        (x, y, width, height), edge, zoom = thing.place, thing.stroke + 2, self.width() / WIDTH
        x, y, width, height = (int(zoom * one) for one in (x - edge, y - edge, width + 2 * edge, height + 2 * edge))
        return QRect(x - 1, y - 1, width + 3, height + 3)


def _paint(painter: QPainter, thing: Thing) -> None:
    rect = QRectF(*thing.place)
    if thing.kind == "typed":
        _paint_typed(painter, thing)
        return
    if thing.kind == "words":
        painter.setFont(_font(thing.size, thing.bold))
        painter.setPen(QColor(thing.fill))
        flags = _ALIGNED[thing.align] | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(rect, flags, thing.text)
        return
    pen = QPen(QColor(thing.outline), thing.stroke, j=Qt.PenJoinStyle.RoundJoin) if thing.outline else None
    painter.setPen(pen or Qt.PenStyle.NoPen)
    painter.setBrush(QColor(thing.fill) if thing.fill else Qt.BrushStyle.NoBrush)
    if thing.kind == "box":
        painter.drawRoundedRect(rect, thing.radius, thing.radius)
    elif thing.kind == "ellipse":
        painter.drawEllipse(rect)
    else:
        x, y, width, height = thing.place
        points = [QPointF(x + width * across / 1000, y + height * down / 1000) for across, down in thing.points]
        (painter.drawPolygon if thing.kind == "polygon" else painter.drawPolyline)(points)


def _paint_typed(painter: QPainter, thing: Thing) -> None:
    (x, _, width, _), size, ink = thing.place, thing.size, QColor(thing.fill)
    taken = cell_edges(thing.text)[-1] * pitch(size)
    left = x + {"left": TYPED_MARGIN, "centre": (width - taken) / 2, "right": width - TYPED_MARGIN - taken}[thing.align]
    base = baseline(thing.place, size)
    painter.fillPath(_outlines(thing.text, size).translated(left, base), ink)
    if thing.letters is not None:
        painter.fillRect(QRectF(left + taken + 1, base - 0.8 * size, 1.5, size), ink)


@theme.kept
def _font(size: int, bold: bool) -> QFont:
    return theme.font_of(STANDARD.font, size, 600 if bold else 400)


@theme.kept
def _outlines(text: str, size: int) -> QPainterPath:
    """Unlike drawn text, a path is never moved onto whole pixels, so each letter lies in its cell at every zoom."""
    path, font, edges = QPainterPath(), theme.font_of(TYPED_FONT, 10 * size, TYPED_WEIGHT), cell_edges(text)
    path.setFillRule(Qt.FillRule.WindingFill)
    for letter, edge in zip(text, edges, strict=False):
        path.addText(10 * edge * pitch(size), 0, font, letter)
    return QTransform.fromScale(0.1, 0.1).map(path)
