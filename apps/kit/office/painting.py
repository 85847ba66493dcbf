"""Strokes for rows and tiles that paint themselves. Colours are roles of the theme."""

from zlib import crc32

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.shapes import Shape, paint_shape
from deskproof.core.text import words_in

TINTS = ("accent", "success", "warning", "violet", "teal", "danger")
CHIP_HEIGHT = 20
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def tint_of(text: str) -> str:
    """The same for the same text, in every run."""
    return TINTS[crc32(text.encode()) % len(TINTS)]


def inks(tint: str) -> tuple[str, str]:
    """The roles of a tint's text and of its ground. `muted` is grey."""
    return {"accent": ("accent_text", "accent_soft"), "muted": ("muted", "hover")}.get(tint, (tint, f"{tint}_soft"))


def paint_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    role: str = "text",
    size: int = 13,
    weight: int = 400,
    *,
    right: bool = False,
) -> int:
    """One line, cut with an ellipsis. Returns the width that it took."""
    line, width = _cut(text[:400], rect.width(), size, weight)
    painter.setFont(theme.font(size, weight))
    painter.setPen(theme.colour(role))
    painter.drawText(rect, _RIGHT if right else _LEFT, line)
    return width


@theme.kept
def _cut(text: str, room: int, size: int, weight: int) -> tuple[str, int]:
    metrics, line = QFontMetrics(theme.font(size, weight)), " ".join(text.split())
    if (width := metrics.horizontalAdvance(line)) < room:
        return line, width
    line = metrics.elidedText(line, Qt.TextElideMode.ElideRight, room)
    return line, metrics.horizontalAdvance(line)


def two_lines(text: str, width: int, size: int = 13, weight: int = 400) -> tuple[str, str]:
    """As many words as fit the width, and the rest."""
    words, metrics, count = words_in(text), QFontMetrics(theme.font(size, weight)), 1
    while count < len(words) and metrics.horizontalAdvance("".join(words[: count + 1]).rstrip()) <= width:
        count += 1
    return "".join(words[:count]).rstrip(), "".join(words[count:])


def paint_ground(painter: QPainter, rect: QRect, role: str, radius: float = 6) -> None:
    """A look with heavy outlines draws one round what is selected, too."""
    outlined = role == "accent_soft" and radius == 6 and theme.look().edge > 1
    paint_shape(painter, rect, Shape(role, "accent" if outlined else None, radius, pill=radius >= 6))


def paint_icon(painter: QPainter, x: int, middle: int, name: str, role: str = "muted", *, filled: bool = False) -> None:
    painter.drawPixmap(x, middle - 8, icons.pixmap(name, role, filled=filled))


def paint_centred(painter: QPainter, rect: QRect, text: str, role: str, size: int, weight: int = 600) -> None:
    painter.setFont(theme.font(size, weight))
    painter.setPen(theme.colour(role))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)


def paint_badge(painter: QPainter, rect: QRect, text: str, tint: str, size: int) -> None:
    ink, ground = inks(tint)
    paint_ground(painter, rect, ground, rect.height() / 2)
    paint_centred(painter, rect, text, ink, size)


def paint_avatar(painter: QPainter, rect: QRect, name: str) -> None:
    initials = "".join(word[0] for word in name.split() if word[0].isalnum())
    paint_badge(painter, rect, initials[:2].upper(), tint_of(name), 11 if rect.height() < 36 else 13)


@theme.kept
def chip_width(text: str) -> int:
    return QFontMetrics(theme.font(11, 600)).horizontalAdvance(text) + 16


def paint_chip(painter: QPainter, x: int, middle: int, text: str, tint: str) -> int:
    """Returns its width."""
    paint_badge(painter, QRect(x, middle - CHIP_HEIGHT // 2, width := chip_width(text), CHIP_HEIGHT), text, tint, 11)
    return width
