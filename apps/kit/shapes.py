"""A ground with an outline, as the look shapes it. Colours are roles of the theme."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from deskproof.apps.kit import theme

_SMOOTH, _NO_PEN, _NO_BRUSH = QPainter.RenderHint.Antialiasing, Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_ROUNDEST = 1.75
_BEVELS = {
    "raised": (("shine", "shadow"), ("face", "outline")),
    "sunken": (("outline", "shine"), ("shadow", "face")),
}
"""The outer ring and the inner one, each with its top left and its bottom right."""


class Shape(NamedTuple):
    ground: str | None = None
    line: str | None = None
    radius: float = 0
    """In the standard look."""
    sides: str = "ltrb"
    """Those that have the line."""
    relief: Literal["raised", "sunken"] | None = None
    """It takes the line's place in a look with bevels."""
    pill: bool = False
    """Whether a round look may make its ends half circles. Others keep their corners clear of what they hold."""


def corner(radius: float) -> float:
    """A radius of the standard look, in this one."""
    return radius * min(theme.look().roundness, _ROUNDEST)


def paint_shape(painter: QPainter, rect: QRect, shape: Shape) -> None:
    """It leaves its pen and brush in the painter."""
    ground, line, radius, sides, relief, pill = shape
    look = theme.look()
    if (radius := min(radius * look.roundness if pill else corner(radius), rect.height() / 2)) and (ground or line):
        half = look.edge / 2 if line else 0
        painter.setRenderHint(_SMOOTH)
        painter.setPen(_pen(line) if line else _NO_PEN)
        painter.setBrush(theme.colour(ground) if ground else _NO_BRUSH)
        painter.drawRoundedRect(QRectF(rect).adjusted(half, half, -half, -half), radius - half, radius - half)
        return
    if ground:
        painter.fillRect(rect, theme.colour(ground))
    if relief and look.bevels:
        for inset, (lit, shaded) in enumerate(_BEVELS[relief]):
            ring = rect.adjusted(inset, inset, -inset, -inset)
            _paint_sides(painter, ring, "lt", lit, 1)
            _paint_sides(painter, ring, "rb", shaded, 1)
    elif line:
        _paint_sides(painter, rect, sides, line, look.edge if len(sides) == 4 else 1)


def _paint_sides(painter: QPainter, rect: QRect, sides: str, role: str, thick: int) -> None:
    x, y, width, height = rect.x(), rect.y(), rect.width(), rect.height()
    for side in sides:
        if side in "lr":
            painter.fillRect(x if side == "l" else x + width - thick, y, thick, height, theme.colour(role))
        else:
            painter.fillRect(x, y if side == "t" else y + height - thick, width, thick, theme.colour(role))


@theme.kept
def _pen(role: str) -> QPen:
    return QPen(theme.colour(role), theme.look().edge)
