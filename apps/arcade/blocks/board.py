"""The board of Falling Blocks: the well, and the next pieces beside it."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from deskproof.apps.arcade.blocks import colours
from deskproof.apps.arcade.blocks.colours import CORNER, SPAN
from deskproof.apps.arcade.blocks.pieces import shape, side
from deskproof.apps.arcade.blocks.rules import COLUMNS, EMPTY, FALL, PREVIEW, ROWS, Blocks, Move, MovePiece
from deskproof.apps.arcade.board import Board, paint_words
from deskproof.apps.arcade.grid import cells
from deskproof.apps.kit.menu import Command
from deskproof.core.language import mark, tr
from deskproof.core.ticks import TICK

_WELL = QRectF(*CORNER, COLUMNS, ROWS)
_TRAY = QRectF(_WELL.right() + 1, _WELL.top() + 1.2, 5, 3 * PREVIEW + 0.4)
_FLASH_MS = 400
_FLASH_AT = -0.9, COLUMNS + 0.2
"""A cleared row is marked beside the well, where that hides nothing of what has moved down."""


class BlocksBoard(Board[Blocks]):
    title = mark("Falling Blocks")
    points_name = mark("blocks::Lines")
    span = SPAN

    def commands(self) -> list[Command]:
        tools: dict[Move, tuple[str, str, str]] = {
            "left": (tr("Move left"), "arrow-left", "Left"),
            "right": (tr("Move right"), "arrow-right", "Right"),
            "turn": (tr("blocks::Turn"), "rotate-cw", "Up"),
            "lower": (tr("blocks::Lower"), "arrow-down", "Down"),
            "drop": (tr("blocks::Drop"), "arrow-down-to-line", "Space"),
        }
        return [
            Command(name, partial(self.dispatch, MovePiece(move)), icon, key)
            for move, (name, icon, key) in tools.items()
        ]

    def how_to_play(self) -> list[str]:
        return [
            tr(
                "Left and Right move the piece, and Up turns it clockwise. Down lowers it by a row, and Space drops it "
                "onto its outline. The buttons above do the same."
            ),
            tr(
                "The piece falls a row every {seconds} seconds, and sets when it is due to fall and cannot.",
                seconds=FALL * TICK / 1000,
            ),
            tr("Fill a row to clear it and score a line. The game ends if a new piece has no room."),
        ]

    def headline(self) -> str:
        return tr("Piece {number}", number=self.game.placed + 1)

    def scenery(self) -> object:
        return self.game.placed

    def moving(self) -> list[QRectF]:
        return [QRectF(_WELL.left() + beside, _WELL.top(), 0.7, ROWS) for beside in _FLASH_AT]

    def paint_ground(self, painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, *self.span), QColor(colours.CABINET))
        for hollow in (_WELL, _TRAY):
            painter.setBrush(QColor(colours.EDGE))
            painter.drawRoundedRect(hollow.adjusted(-0.14, -0.14, 0.14, 0.14), 0.2, 0.2)
            painter.fillRect(hollow, QColor(colours.WELL))
        paint_words(painter, QRectF(_TRAY.left(), _WELL.top(), 5, 1), tr("blocks::Next"), colours.WORDS, 0.65)
        for place, letter in enumerate(self.game.coming):
            left, top = _TRAY.center().x() - side(letter) / 2, _TRAY.top() + 0.7 + 3 * place - (letter == "I") / 2
            for x, y in shape(letter, 0):
                _paint_block(painter, left + x, top + y, letter)
        painter.translate(_WELL.topLeft())
        for x in range(COLUMNS):
            painter.fillRect(QRectF(x, 0, 0.04, ROWS), QColor(colours.GRID))
            paint_words(painter, QRectF(x, ROWS + 0.1, 1, 0.9), str(x + 1), colours.WORDS, 0.48)
        for y in range(ROWS):
            painter.fillRect(QRectF(0, y, COLUMNS, 0.04), QColor(colours.GRID))
        for (x, y), letter in cells(self.game.well):
            if letter != EMPTY:
                _paint_block(painter, x, y, letter)

    def paint_countdown(self, painter: QPainter) -> None:
        """The player may plan for the first piece."""
        self.paint_play(painter)

    def paint_play(self, painter: QPainter) -> None:
        game, piece = self.game, self.game.piece
        if game.ending:
            return
        painter.save()
        painter.translate(_WELL.topLeft())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours.PIECES[piece.letter]), 0.07))
        for x, y in piece.landed(game.well).cells:
            painter.drawRect(QRectF(x + 0.1, y + 0.1, 0.8, 0.8))
        painter.setPen(Qt.PenStyle.NoPen)
        for x, y in piece.cells:
            _paint_block(painter, x, y, piece.letter)
        if (left := game.cleared_at * TICK + _FLASH_MS - self.now) > 0:
            painter.setOpacity(left / _FLASH_MS)
            for y in game.cleared:
                for beside in _FLASH_AT:
                    painter.fillRect(QRectF(beside, y + 0.1, 0.7, 0.8), QColor(colours.FLASH))
        painter.restore()


def _paint_block(painter: QPainter, x: float, y: float, letter: str) -> None:
    colour, square = QColor(colours.PIECES[letter]), QRectF(x + 0.03, y + 0.03, 0.94, 0.94)
    painter.fillRect(square, colour.darker(150))
    painter.setBrush(colour.lighter(130))
    painter.drawConvexPolygon([square.bottomLeft(), square.topLeft(), square.topRight()])
    painter.fillRect(QRectF(QPointF(x + 0.16, y + 0.16), QPointF(x + 0.84, y + 0.84)), colour)
