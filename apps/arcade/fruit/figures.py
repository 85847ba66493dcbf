"""Fruit and bombs, whole and cut. Each is painted about (0, 0), with a radius of 1."""

from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from deskproof.apps.arcade.board import paint_disc
from deskproof.apps.arcade.fruit import colours
from deskproof.apps.arcade.fruit.rules import Kind


def paint_whole(painter: QPainter, kind: Kind) -> None:
    skin = QColor(colours.SKINS[kind])
    if kind == "bomb":
        _line(painter, QPointF(0, -1.1), QPointF(0.22, -1.42), colours.STEEL, 0.1)
        _star(painter, QPointF(0.24, -1.46), 0.28, colours.SPARK)
        painter.fillRect(QRectF(-0.24, -1.18, 0.48, 0.3), QColor(colours.STEEL))
        paint_disc(painter, QPointF(), 1, colours.STEEL)
        paint_disc(painter, QPointF(), 0.92, skin.name())
        for side in (-0.3, 0.3):
            _line(painter, QPointF(side, -0.3), QPointF(-side, 0.3), colours.FIRE, 0.17)
        return
    paint_disc(painter, QPointF(), 1, skin.darker(135).name())
    paint_disc(painter, QPointF(-0.05, -0.06), 0.89, skin.name())
    painter.setBrush(skin.lighter(150))
    painter.drawEllipse(QPointF(-0.42, -0.4), 0.16, 0.22)
    _line(painter, QPointF(0, -0.8), QPointF(0.06, -1.12), colours.STALK, 0.11)
    painter.setBrush(QColor(colours.LEAF))
    painter.drawEllipse(QPointF(0.36, -1), 0.3, 0.13)


def paint_halves(painter: QPainter, kind: Kind, share: float) -> None:
    """Of a cut from left to right. `share` goes from 0 to 1 as they part."""
    skin = QColor(colours.SKINS[kind])
    for half in range(2):
        painter.save()
        painter.rotate(180 * half)
        painter.translate(0, -0.12 - 0.8 * share)
        painter.rotate(30 * share)
        for radius, colour in ((1, skin.darker(120)), (0.84, QColor(colours.FLESH[kind])), (0.2, skin.darker(170))):
            painter.setBrush(colour)
            painter.drawPie(QRectF(-radius, -radius, 2 * radius, 2 * radius), 0, 180 * 16)
        for drop in (-1, -0.3, 0.6):
            paint_disc(painter, QPointF(drop * (1 + share), 0.3 * drop * share), 0.09, skin.lighter(120).name())
        painter.restore()


def paint_blast(painter: QPainter, share: float) -> None:
    _star(painter, QPointF(), 1.3 + share, colours.FIRE)
    _star(painter, QPointF(), 0.8 + 0.6 * share, colours.SPARK)


def _line(painter: QPainter, start: QPointF, end: QPointF, colour: str, width: float) -> None:
    painter.setPen(QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(start, end)
    painter.setPen(Qt.PenStyle.NoPen)


def _star(painter: QPainter, middle: QPointF, radius: float, colour: str) -> None:
    painter.setBrush(QColor(colour))
    ways = (QPointF(cos(pi * corner / 9), sin(pi * corner / 9)) for corner in range(18))
    painter.drawPolygon([middle + way * radius / (1 + corner % 2) for corner, way in enumerate(ways)])
