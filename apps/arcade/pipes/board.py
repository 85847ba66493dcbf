"""The board of Pipes."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen

from deskproof.apps.arcade.board import Board, paint_disc, paint_words, tenths
from deskproof.apps.arcade.grid import OPPOSITE, WAYS, Cell, Way, beside, cells
from deskproof.apps.arcade.pipes import colours
from deskproof.apps.arcade.pipes.colours import SLOT_SIZE, TRAY_ROWS, slot
from deskproof.apps.arcade.pipes.rules import COLUMNS, DRAIN, FLOW, PIECES, ROCK, ROWS, TANK, Pipes, UseCell, tile_at
from deskproof.apps.kit.menu import Command
from deskproof.core.language import mark, tr
from deskproof.core.ticks import TICK

_BORE = 0.17
_BAR = QRectF(0, TRAY_ROWS - 0.07, COLUMNS, 0.07)
"""It shrinks until the water comes."""


class PipesBoard(Board[Pipes]):
    title = mark("Pipeworks")
    points_name = mark("pipes::Levels")
    span = COLUMNS, TRAY_ROWS + ROWS

    _cursor: Cell | None = None
    """It shows once the keyboard is used."""

    def commands(self) -> list[Command]:
        names: dict[Way, str] = {
            "left": tr("Cursor left"),
            "up": tr("Cursor up"),
            "down": tr("Cursor down"),
            "right": tr("Cursor right"),
        }
        moves = (Command(name, partial(self._move, way), f"arrow-{way}", way.title()) for way, name in names.items())
        return [*moves, Command(tr("Lay or take back"), self._use_cursor, "wrench", "Space")]

    def how_to_play(self) -> list[str]:
        return [
            tr("Join the tank's spout to any side of the drain. Pieces come in the order shown, and cannot be turned."),
            tr("Click an empty cell to lay the next piece. Click a dry piece to take it back."),
            tr("Not every piece is needed. Lay a spare one out of the way."),
            tr(
                "The water takes {seconds} seconds through a piece. If it leaks, the level is lost.",
                seconds=FLOW * TICK / 1000,
            ),
            tr("The arrow keys move a cursor, and Space acts as a click."),
        ]

    def headline(self) -> str:
        game, number = self.game, self.game.level + 1
        if game.result:
            left = tenths(game.levels[number].opens * TICK - self.now)
            if game.result == "drained":
                return tr("Level {number} is complete. The next opens in {seconds} s", number=number, seconds=left)
            return tr("Level {number} leaked. The next opens in {seconds} s", number=number, seconds=left)
        if (wait := game.current.flows * TICK - self.now) > 0:
            return tr("Level {number}: the water comes in {seconds} s", number=number, seconds=tenths(wait))
        return tr("Level {number}: the water is running", number=number)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.place_of(event)
        cell = int(place.x()), int(place.y()) - TRAY_ROWS
        if event.button() == Qt.MouseButton.LeftButton and tile_at(self.game.tiles, cell):
            self.dispatch(UseCell(cell))

    def scenery(self) -> object:
        return self.countdown or (self.game.tiles, self.game.queue, self.game.level)

    def paint_ground(self, painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, *self.span), QColor(colours.GROUT))
        painter.fillRect(QRectF(0, 0, COLUMNS, TRAY_ROWS), QColor(colours.TRAY))
        for (x, y), _ in cells(self.game.tiles):
            _paint_square(painter, _middle((x, y)), 0.96, colours.GROUND[(x + y) % 2])
        if self.countdown:
            return
        paint_words(painter, QRectF(0, 0, 1.15, 0.92), tr("pipes::Next"), colours.NEXT, 0.26)
        _paint_square(painter, QPointF(*slot(0)), SLOT_SIZE + 0.1, colours.NEXT)
        _paint_square(painter, QPointF(*slot(0)), SLOT_SIZE, colours.SLOT)
        for place, piece in enumerate(self.game.queue):
            painter.save()
            painter.translate(*slot(place))
            painter.scale(SLOT_SIZE, SLOT_SIZE)
            _paint_square(painter, QPointF(), 1, colours.SLOT)
            _paint_pipe(painter, _bend(QPointF(), *PIECES[piece]))
            painter.restore()
        for cell, tile in cells(self.game.tiles):
            if tile in PIECES:
                _paint_pipe(painter, _bend(_middle(cell), *PIECES[tile]))
            elif tile == TANK:
                _paint_tank(painter, _middle(cell), self.game.current.spout)
            elif tile in (ROCK, DRAIN):
                (_paint_rock if tile == ROCK else _paint_drain)(painter, _middle(cell))

    def moving(self) -> list[QRectF]:
        return [_around(_middle(self.game.course[-1][0]), 1.2) if self.game.water else _BAR.adjusted(0, -0.1, 0, 0.1)]

    def paint_play(self, painter: QPainter) -> None:
        level = self.game.current
        if (since := self.now / TICK - level.flows) < 0:
            gone = 1 - since / (level.opens - level.flows)
            painter.fillRect(_BAR.adjusted(0, 0, -COLUMNS * gone, 0), QColor(colours.WATER))
        else:
            self._paint_water(painter, since / FLOW)
        if self._cursor is not None:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(colours.TRAY), 0.06, Qt.PenStyle.DashLine))
            painter.drawRect(_around(_middle(self._cursor), 0.92))
            painter.setPen(Qt.PenStyle.NoPen)

    def _paint_water(self, painter: QPainter, pieces: float) -> None:
        """`pieces` is how far it has come."""
        course = self.game.course
        edge = _edge(_middle(course[0][0]), course[0][1])
        path = QPainterPath(edge - QPointF(*WAYS[course[0][1]]) * 0.16)
        path.lineTo(edge)
        for index, (cell, way) in enumerate(course[1:]):
            path.connectPath(_bend(_middle(cell), OPPOSITE[course[index][1]], way, min(pieces - index, 1)))
        _stroke(painter, path, colours.WATER, _BORE)
        end = _edge(_middle(course[-1][0]), course[-1][1])
        if self.game.result == "drained":
            paint_disc(painter, _middle(beside(*course[-1])) - QPointF(0, 0.12), 0.2, colours.WATER)
        elif self.game.result == "leaked":
            paint_disc(painter, end, 0.34, colours.WATER)
            paint_disc(painter, end, 0.19, colours.LEAK)
            paint_words(painter, _around(end, 1), "!", "#ffffff", 0.3)

    def _move(self, way: Way) -> None:
        if self._cursor is None:
            self._cursor = COLUMNS // 2, ROWS // 2
        elif tile_at(self.game.tiles, to := beside(self._cursor, way)):
            self._cursor = to
        self.update()

    def _use_cursor(self) -> None:
        if self._cursor is None:
            self._move("up")
        else:
            self.dispatch(UseCell(self._cursor))


def _middle(cell: Cell) -> QPointF:
    return QPointF(cell[0] + 0.5, TRAY_ROWS + cell[1] + 0.5)


def _edge(middle: QPointF, side: Way) -> QPointF:
    return middle + QPointF(*WAYS[side]) * 0.5


def _around(middle: QPointF, size: float) -> QRectF:
    return QRectF(middle.x() - size / 2, middle.y() - size / 2, size, size)


def _bend(middle: QPointF, start: Way, end: Way, share: float = 1) -> QPainterPath:
    """That share of the line through a piece."""
    first, last = _edge(middle, start), _edge(middle, end)
    path = QPainterPath(first)
    # A quadratic curve that is cut short is one itself, with its control point on the first tangent.
    inner, outer = first + (middle - first) * share, middle + (last - middle) * share
    path.quadTo(inner, inner + (outer - inner) * share)
    return path


def _stroke(painter: QPainter, path: QPainterPath, colour: str, width: float) -> None:
    painter.strokePath(path, QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin))


def _paint_square(painter: QPainter, middle: QPointF, size: float, colour: str) -> None:
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(_around(middle, size), size / 12, size / 12)


def _paint_pipe(painter: QPainter, path: QPainterPath) -> None:
    layers = (colours.PIPE_EDGE, 0.44), (colours.PIPE, 0.38), (colours.PIPE_SHINE, 0.27), (colours.BORE, _BORE)
    for colour, width in layers:
        _stroke(painter, path, colour, width)


def _paint_tank(painter: QPainter, middle: QPointF, spout: Way) -> None:
    path = QPainterPath(middle)
    path.lineTo(_edge(middle, spout))
    _paint_pipe(painter, path)
    _paint_square(painter, middle, 0.68, colours.PIPE_EDGE)
    _paint_square(painter, middle, 0.62, colours.TANK)
    paint_words(painter, _around(middle, 1), tr("pipes::Tank"), "#ffffff", 0.2)


def _paint_drain(painter: QPainter, middle: QPointF) -> None:
    _paint_square(painter, middle, 1, colours.DRAIN)
    paint_disc(painter, hole := middle - QPointF(0, 0.12), 0.27, colours.PIPE_SHINE)
    paint_disc(painter, hole, 0.23, colours.GRATE)
    for across, half in ((-0.12, 0.2), (0, 0.24), (0.12, 0.2)):
        painter.fillRect(QRectF(hole.x() + across - 0.02, hole.y() - half, 0.04, 2 * half), QColor(colours.PIPE_SHINE))
    paint_words(painter, _around(middle + QPointF(0, 0.31), 1), tr("pipes::Drain"), "#ffffff", 0.2)


def _paint_rock(painter: QPainter, middle: QPointF) -> None:
    faces = {
        colours.ROCK_SHADE: ((-40, 14), (-30, -24), (2, -38), (32, -22), (42, 16), (22, 36), (-24, 36)),
        colours.ROCK: ((-36, 10), (-28, -22), (2, -34), (28, -20), (28, 12), (-4, 26)),
        colours.ROCK_LIGHT: ((-28, -22), (2, -34), (10, -20), (-18, -10)),
    }
    for colour, corners in faces.items():
        painter.setBrush(QColor(colour))
        painter.drawConvexPolygon([middle + QPointF(*corner) / 100 for corner in corners])
