"""The board of Snake."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from deskproof.apps.arcade.board import Board, paint_disc, paint_words
from deskproof.apps.arcade.grid import WAYS, Cell, Way, beside, cells
from deskproof.apps.arcade.snake import colours
from deskproof.apps.arcade.snake.rules import COLUMNS, MOVE, PORTALS, ROWS, WALL, Snake, Steer, exits
from deskproof.apps.kit.menu import Command
from deskproof.core.language import mark, tr
from deskproof.core.ticks import TICK

_INSET = 0.2
_ANGLES: dict[Way, int] = {"right": 0, "down": 90, "left": 180, "up": 270}


class SnakeBoard(Board[Snake]):
    title = mark("Portal Snake")
    points_name = mark("snake::Fruit")
    span = COLUMNS, ROWS

    def commands(self) -> list[Command]:
        names: dict[Way, str] = {
            "left": tr("Go left"),
            "up": tr("Go up"),
            "down": tr("Go down"),
            "right": tr("Go right"),
        }
        return [
            Command(name, partial(self.dispatch, Steer(way)), f"arrow-{way}", way.title())
            for way, name in names.items()
        ]

    def how_to_play(self) -> list[str]:
        return [
            tr(
                "Steer with the arrow keys or the buttons above. The snake moves one cell every {seconds} seconds, and "
                "cannot reverse.",
                seconds=MOVE * TICK / 1000,
            ),
            tr("The frame marks the cell that the head is in. Its arrow shows which way the head will leave."),
            tr("Enter a portal, and the head is on the other one with that letter, heading the same way."),
            tr("Each fruit makes the snake longer. Hitting a wall or the snake itself ends the game."),
        ]

    def headline(self) -> str:
        return tr("Fruit {number} of {count}", number=self.game.points + 1, count=len(self.game.fruit))

    def paint_ground(self, painter: QPainter) -> None:
        for (x, y), letter in cells(self.game.maze):
            painter.fillRect(square := QRectF(x, y, 1, 1), QColor(colours.FLOOR[(x + y) % 2]))
            if letter == WALL:
                painter.fillRect(square, QColor(colours.WALL))
                painter.fillRect(QRectF(x, y, 1, 0.08), QColor(colours.WALL_EDGE))
                painter.fillRect(QRectF(x, y, 0.05, 1), QColor(colours.WALL_EDGE))
                if (x == 0 and 0 < y < ROWS - 1) or (y == 0 and 0 < x < COLUMNS - 1):
                    paint_words(painter, square, str(x + y), colours.NUMBER, 0.38)
            elif letter in PORTALS:
                paint_disc(painter, square.center(), 0.5, colours.PORTALS[letter])
                paint_disc(painter, square.center(), 0.33, colours.HOLE)
                paint_words(painter, square, letter, colours.PORTALS[letter], 0.5)

    def moving(self) -> list[QRectF]:
        return [QRectF(x - 1, y - 1, 3, 3) for x, y in (self.game.body[0], self.game.body[-1])]

    def paint_countdown(self, painter: QPainter) -> None:
        """The player needs that time to find the snake."""
        self.paint_play(painter)

    def paint_play(self, painter: QPainter) -> None:
        game, since = self.game, self.now - self.game.starts * TICK
        # The head waits for the start in the middle of its cell.
        share = 0.5 if game.ending or since < 0 else _share(since % (MOVE * TICK))
        share = max(share, 0.5) if since < MOVE * TICK else share
        way = game.came if share < 0.5 else game.heading
        head = _middle(game.body[0]) + QPointF(*WAYS[way]) * (share - 0.5)
        spine = self._spine(share, head)
        for colour, width in ((colours.BODY_EDGE, 0.7), (colours.BODY, 0.56)):
            pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(spine, pen)
        _paint_head(painter, head, way)
        if game.points < len(game.fruit):
            _paint_fruit(painter, _middle(game.fruit[game.points]))
        _paint_frame(painter, _middle(game.body[0]), game.heading)

    def _spine(self, share: float, head: QPointF) -> QPainterPath:
        """From the tail, which follows by that share of a cell unless the snake is about to grow."""
        game, path = self.game, QPainterPath()
        grows = not game.ending and game.ahead == game.fruit[game.points]
        for index, (cell, following) in enumerate(pairwise(reversed(game.body))):
            way = next(way for way, to in exits(game.maze)[cell].items() if to == following)
            step = QPointF(*WAYS[way])
            if index == 0:
                path.moveTo(_middle(cell) + step * (0 if grows else min(share, 1)))
            is_neck = index == len(game.body) - 2
            if beside(cell, way) != following:
                path.lineTo(_middle(cell) + step * max(0.5, min(share, 1) * (index == 0)))
                path.moveTo(head if is_neck and share < 0.5 else _middle(following))
            elif not (is_neck and share < 0.5):
                path.lineTo(_middle(following))
        path.lineTo(head)
        return path


def _share(ms: int) -> float:
    """How far the head is across its cell, so long after a move.

    It passes the edge within the last tick, so that a picture of a paused game never leaves its cell in doubt.
    """
    last = (MOVE - 1) * TICK
    return _INSET + (1 - 2 * _INSET) * min(ms / last, 1) + 2 * _INSET * max(ms - last, 0) / TICK


def _middle(cell: Cell) -> QPointF:
    return QPointF(cell[0] + 0.5, cell[1] + 0.5)


def _paint_head(painter: QPainter, middle: QPointF, way: Way) -> None:
    painter.save()
    painter.translate(middle)
    painter.rotate(_ANGLES[way])
    paint_disc(painter, QPointF(), 0.4, colours.BODY_EDGE)
    paint_disc(painter, QPointF(), 0.35, colours.HEAD)
    for side in (-0.16, 0.16):
        paint_disc(painter, QPointF(0.1, side), 0.11, "#ffffff")
        paint_disc(painter, QPointF(0.14, side), 0.06, colours.HOLE)
    painter.restore()


def _paint_fruit(painter: QPainter, middle: QPointF) -> None:
    for side in (-0.09, 0.09):
        paint_disc(painter, middle + QPointF(side, 0.06), 0.3, colours.FRUIT)
    paint_disc(painter, middle + QPointF(-0.21, -0.05), 0.06, "#ffb4ad")
    painter.setBrush(QColor(colours.LEAF))
    painter.drawEllipse(middle + QPointF(0.12, -0.3), 0.16, 0.08)


def _paint_frame(painter: QPainter, middle: QPointF, heading: Way) -> None:
    painter.save()
    painter.translate(middle)
    painter.rotate(_ANGLES[heading])
    painter.setBrush(colour := QColor(colours.FRAME))
    painter.drawConvexPolygon([QPointF(0.52, -0.2), QPointF(0.84, 0), QPointF(0.52, 0.2)])
    for _ in range(4):
        painter.fillRect(QRectF(-0.5, -0.5, 0.32, 0.13), colour)
        painter.fillRect(QRectF(-0.5, -0.5, 0.13, 0.32), colour)
        painter.rotate(90)
    painter.restore()
