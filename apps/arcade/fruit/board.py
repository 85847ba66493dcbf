"""The board of Fruit Slice, which makes strokes of the pointer's moves.

What is drawn over one picture is one input. So under a paused clock a whole drag is one, however many moves it comes
in. Under a running clock, a part of a stroke is handed in with the next picture, and only if it cuts something.
"""

from math import atan2, degrees

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from deskproof.apps.arcade.board import Board, paint_words
from deskproof.apps.arcade.fruit import colours
from deskproof.apps.arcade.fruit.figures import paint_blast, paint_halves, paint_whole
from deskproof.apps.arcade.fruit.rules import (
    CELL,
    HEIGHT,
    PENALTY,
    RADIUS,
    WIDTH,
    Cut,
    Fruit,
    Point,
    Slice,
    Throw,
    is_stroke,
)
from deskproof.apps.kit.store import Dispatch
from deskproof.apps.kit.window import AppWindow
from deskproof.core.language import mark, tr
from deskproof.core.ticks import TICK

_TRAIL_MS, _FADE_MS = 250, 700


class FruitBoard(Board[Fruit]):
    title = mark("Fruit Slice")
    points_name = mark("fruit::Points")
    span = WIDTH // CELL, HEIGHT // CELL

    _drawn = Signal(object)

    def __init__(self, game: Fruit, dispatch: Dispatch) -> None:
        super().__init__(game, dispatch)
        self._path: list[Point] = []
        """What has been drawn over this picture. It is empty while the button is up."""
        self._trail: list[tuple[int, Point, Point]] = []
        # A new picture may come of a scripted event, and the store takes no input while it tells of one.
        self._drawn.connect(self._hand_in, Qt.ConnectionType.QueuedConnection)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def how_to_play(self) -> list[str]:
        return [
            tr("Press the left mouse button on the board, and drag through a fruit to slice it. A click cuts nothing."),
            tr("The blade cuts all that it touches. Each fruit scores a point, and one that falls costs nothing."),
            tr("A bomb is black, with a cross and a fuse. Cutting one costs {points} points.", points=PENALTY),
        ]

    def headline(self) -> str:
        kinds = [self.game.throws[int(number)].kind for number in self.game.cuts]
        bombs = kinds.count("bomb")
        return tr("Fruit sliced: {fruit} · Bombs hit: {bombs}", fruit=len(kinds) - bombs, bombs=bombs)

    def show_moment(self, game: Fruit, now: int) -> None:
        if now != self.now:
            stroke, self._path = Slice(self.now, tuple(self._path)), self._path[-1:]
            if not game.ending and game.sliced(stroke, now // TICK) is not game:
                self._drawn.emit(stroke)
            self._trail = [line for line in self._trail if now - line[0] < _TRAIL_MS]
        super().show_moment(game, now)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            if isinstance(window := self.window(), AppWindow):
                window.keep_time()  # Another process may just have moved a paused clock.
            self._path = [self._point(event)]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._path and is_stroke([self._path[-1], point := self._point(event)]):
            self._draw_to(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._path:
            if (point := self._point(event)) != self._path[-1] and is_stroke([*self._path, point]):
                self._draw_to(point)
            path, self._path = tuple(self._path), []
            if is_stroke(path):
                self._hand_in(Slice(self.now, path))

    def paint_ground(self, painter: QPainter) -> None:
        for plank, x in enumerate(range(0, self.span[0], 2)):
            painter.fillRect(QRectF(x, 0, 2, self.span[1]), QColor(colours.PLANKS[plank % 3]))
            painter.fillRect(QRectF(x, 0, 0.05, self.span[1]), QColor(colours.SEAM))
            painter.fillRect(QRectF(x, 1 + plank * 7 % 9, 2, 0.03), QColor(colours.SEAM))

    def paint_play(self, painter: QPainter) -> None:
        for number, cut in self.game.cuts.items():
            if self.now - cut.at < _FADE_MS:
                self._paint_cut(painter, self.game.throws[int(number)], cut)
        for _, throw in self.game.flying(self.now):
            painter.save()
            painter.translate(_in_cells(throw.place(self.now)))
            painter.scale(RADIUS / CELL, RADIUS / CELL)
            painter.rotate((self.now - throw.leaves) / (12 if throw.to_x > throw.from_x else -12))
            paint_whole(painter, throw.kind)
            painter.restore()
        for t, start, end in () if self.game.ending else self._trail:
            width = 0.12 * (1 - (self.now - t) / _TRAIL_MS)
            painter.setPen(QPen(QColor(colours.BLADE), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(_in_cells(start), _in_cells(end))

    def _paint_cut(self, painter: QPainter, throw: Throw, cut: Cut) -> None:
        share, middle = (self.now - cut.at) / _FADE_MS, _in_cells(throw.place(cut.at))
        painter.save()
        painter.setOpacity(1 - share**2)
        words = QRectF(middle.x() - 1, middle.y() - 1.6 - share / 2, 2, 1)
        paint_words(painter, words, f"−{PENALTY}" if throw.kind == "bomb" else "+1", colours.BLADE, 0.55)
        painter.translate(middle + QPointF(0, 0 if throw.kind == "bomb" else 2 * share**2))
        painter.scale(RADIUS / CELL, RADIUS / CELL)
        if throw.kind == "bomb":
            paint_blast(painter, share)
        else:
            painter.rotate(degrees(atan2(cut.blade[1], cut.blade[0])))
            paint_halves(painter, throw.kind, share)
        painter.restore()

    def _point(self, event: QMouseEvent) -> Point:
        place = self.place_of(event) * CELL
        return round(place.x()), round(place.y())

    def _draw_to(self, point: Point) -> None:
        self._trail.append((self.now, self._path[-1], point))
        self._path.append(point)
        self.update()

    def _hand_in(self, stroke: Slice) -> None:
        self.dispatch(stroke)


def _in_cells(point: Point) -> QPointF:
    return QPointF(*point) / CELL
