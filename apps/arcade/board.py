"""What the board of every game does alike. It is painted, and has nothing below it in the accessibility tree."""

from typing import ClassVar, Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from deskproof.apps.arcade.game import Game
from deskproof.apps.kit import theme
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.store import Dispatch
from deskproof.core.language import tr
from deskproof.core.looks import STANDARD
from deskproof.core.ticks import TICK

G = TypeVar("G", bound=Game)

_VEIL, _BAND = QColor(8, 12, 24, 170), QColor(8, 12, 24, 230)
_FONT_SIZE = 48


class Board(QWidget, Generic[G]):
    """A subclass paints in cells: (0, 0) is the top left corner, and `span` the bottom right one.

    Its colours are its own, whatever the look.
    """

    title: ClassVar[str]
    points_name: ClassVar[str]
    """What the score counts. Both are in English, and marked for the catalogues."""
    span: ClassVar[tuple[int, int]]

    def __init__(self, game: G, dispatch: Dispatch) -> None:
        super().__init__()
        self.game, self.dispatch = game, dispatch
        self.now = 0
        """In milliseconds. It stands still once the game is over."""
        self._ground: tuple[object, QPixmap] | None = None
        self.setAccessibleName(tr("Game board"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def commands(self) -> list[Command]:
        """The game's keys, which work wherever the focus is. Each is also a tool, and an item of the menu."""
        return []

    def how_to_play(self) -> list[str]:
        raise NotImplementedError

    def headline(self) -> str:
        """What stands above the board while the game is on."""
        raise NotImplementedError

    def scenery(self) -> object:
        """Stands for all that `paint_ground` shows."""
        return None

    def paint_ground(self, painter: QPainter) -> None:
        """Fills the whole board with what seldom changes. Its picture is kept while `scenery` stays the same."""
        raise NotImplementedError

    def paint_play(self, painter: QPainter) -> None:
        """What moves, as it is at `now`."""
        raise NotImplementedError

    def moving(self) -> list[QRectF]:
        """Where `paint_play` may change with the clock, while the game's record stays as it is."""
        return [QRectF(0, 0, *self.span)]

    def paint_countdown(self, painter: QPainter) -> None:
        """In place of `paint_play`, before the start."""
        self._paint_notice(painter, str(self.countdown), 4)

    @property
    def countdown(self) -> int:
        """The seconds to the start, rounded up. It is 0 from then on."""
        return max(-((self.now - self.game.starts * TICK) // 1000), 0)

    def outcome(self) -> str:
        if self.game.points >= self.game.target:
            return tr("You win")
        return tr("Time is up") if self.game.ending == "time" else tr("Game over")

    def show_moment(self, game: G, now: int) -> None:
        before, then = (self.game, self.countdown), self.now
        self.game, self.now = game, now if game.ended is None else game.ended * TICK
        if (self.game, self.countdown) != before:
            self.update()
        elif self.now != then and not self.countdown:
            for area in self.moving():
                cell = self.width() / self.span[0]
                self.update(QRectF(area.topLeft() * cell, area.size() * cell).toAlignedRect())

    def place_of(self, event: QMouseEvent) -> QPointF:
        """In cells."""
        return event.position() * self.span[0] / self.width()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        key = self.size(), ratio, self.scenery()
        if self._ground is None or self._ground[0] != key:
            self._ground = key, (ground := QPixmap(self.size() * ratio))
            ground.setDevicePixelRatio(ratio)
            ground.fill(Qt.GlobalColor.black)
            with QPainter(ground) as painter:
                self.paint_ground(self._in_cells(painter))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._ground[1])
            (self.paint_countdown if self.countdown else self.paint_play)(self._in_cells(painter))
            if self.game.ending:
                self._paint_notice(painter, self.outcome(), 1, banded=True)

    def _in_cells(self, painter: QPainter) -> QPainter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.scale(cell := self.width() / self.span[0], cell)
        return painter

    def _paint_notice(self, painter: QPainter, text: str, size: int, *, banded: bool = False) -> None:
        painter.fillRect(whole := QRectF(0, 0, *self.span), _VEIL)
        height = size * min(self.span) / 11
        if banded:
            painter.fillRect(QRectF(0, whole.center().y() - height, whole.width(), 2 * height), _BAND)
        paint_words(painter, whole, text, "#ffffff", height)


class Stage(QWidget):
    """Gives a board all the room that it can fill with square cells of whole pixels."""

    def __init__(self, board: QWidget, span: tuple[int, int]) -> None:
        super().__init__()
        self._board, self._span = board, span
        board.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        cell = max(min(self.width() // self._span[0], self.height() // self._span[1]), 1)
        width, height = cell * self._span[0], cell * self._span[1]
        self._board.setGeometry((self.width() - width) // 2, (self.height() - height) // 2, width, height)


def tenths(ms: int) -> str:
    """A time that is left, in seconds, rounded up."""
    return f"{-(-ms // 100) / 10:.1f}"


def paint_disc(painter: QPainter, middle: QPointF, radius: float, colour: str) -> None:
    painter.setBrush(QColor(colour))
    painter.drawEllipse(middle, radius, radius)


def paint_words(painter: QPainter, rect: QRectF, text: str, colour: str, size: float) -> None:
    """Centred, and `size` cells high. A font's size is a whole number, so the painter is scaled to suit it."""
    painter.save()
    painter.translate(rect.center())
    painter.scale(shrink := size / _FONT_SIZE, shrink)
    painter.setFont(_font())
    painter.setPen(QColor(colour))
    room = QRectF(0, 0, rect.width() / shrink, rect.height() / shrink)
    painter.drawText(room.translated(-room.center()), Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


@theme.kept
def _font() -> QFont:
    return theme.font_of(STANDARD.font, _FONT_SIZE, 500)  # Bold would clog small ideographs.
