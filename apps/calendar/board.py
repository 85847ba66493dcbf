"""A grid of tiles that can be selected and dragged. The drag is made of press, move and release."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from deskproof.apps.calendar.commands import Commands
from deskproof.apps.calendar.queries import Occurrence, names
from deskproof.apps.calendar.state import Details, Span, State
from deskproof.apps.calendar.tile import Tile
from deskproof.apps.kit.layout import discard
from deskproof.apps.kit.office.painting import paint_ground, paint_text
from deskproof.core.dates import spoken_day
from deskproof.core.language import tr

_SLACK = 4
_GRIP = 7


class MoreButton(QAbstractButton):
    """Says how many events of a day did not fit, and leads to them."""

    def __init__(self, parent: QWidget, day: str, hidden: int, rect: QRect, on_press: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setText(tr("+{count} more", count=hidden))
        self.setAccessibleName(tr("{count} more on {day}", count=hidden, day=spoken_day(day)))
        self.setGeometry(rect)
        self.clicked.connect(lambda: on_press())
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.hasFocus():
                paint_ground(painter, self.rect(), "hover", 4)
            paint_text(painter, self.rect().adjusted(7, 0, 0, 0), self.text(), "muted", 11, 600)


class Placed(NamedTuple):
    one: Occurrence
    rect: QRect
    row: int = 0
    """An occurrence has a tile in each row of weeks that it reaches."""


class More(NamedTuple):
    """Stands for those of a day that there is no room for, which bounds the number of tiles."""

    day: str
    hidden: int
    rect: QRect


class _Hold(NamedTuple):
    tile: Tile
    at: QPoint
    rect: QRect
    stretching: bool


class Board(QWidget):
    """A subclass paints the grid, and implements `lay_out` and `dragged`."""

    shows_hours = False

    def __init__(self, name: str, commands: Commands, state: State) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.commands, self.state = commands, state
        self.period = Span(start=state.now, end=state.now)
        self.occurrences: Sequence[Occurrence] = ()
        self._tiles: Mapping[tuple[str, int], Tile] = {}
        self._more: list[MoreButton] = []
        self._hold: _Hold | None = None
        self._chosen: str | None = None

    def lay_out(self) -> Iterator[Placed | More]:
        raise NotImplementedError

    def dragged(self, details: Details, rect: QRect, start: QPoint, now: QPoint) -> tuple[Details, QRect]:
        """What the occurrence becomes, and where its tile goes, when the pointer has gone from `start` to `now`."""
        raise NotImplementedError

    def stretched(self, details: Details, rect: QRect, start: QPoint, now: QPoint) -> tuple[Details, QRect]:
        """As `dragged`, by the lower edge. Only a board that shows hours needs it."""
        raise NotImplementedError

    def show_occurrences(self, state: State, period: Span, occurrences: Sequence[Occurrence]) -> None:
        same = state.events is self.state.events and (period, occurrences) == (self.period, self.occurrences)
        self.state, self.period, self.occurrences = state, period, occurrences
        if same:
            self.update()  # Perhaps a minute has passed, which must not put back a tile that is being dragged.
        else:
            self._arrange()

    def show_selection(self, key: str | None) -> None:
        self._chosen = key
        for tile in self._tiles.values():
            tile.show_chosen(tile.one.key == key)

    def rect_of(self, key: str | None) -> QRect | None:
        return next((tile.geometry() for tile in self._tiles.values() if tile.one.key == key), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.window().updatesEnabled():
            self.setUpdatesEnabled(True)  # Under a cover Qt turns them off meanwhile, and new tiles would stay so.
        self._arrange()

    def hideEvent(self, event: QHideEvent) -> None:
        self._let_go()  # Under a prompt, the release would never arrive.

    def eventFilter(self, tile: QObject, event: QEvent) -> bool:
        if not isinstance(tile, Tile):
            return False
        if isinstance(event, QMouseEvent):
            self._on_mouse(tile, event)
            return True
        if isinstance(event, QContextMenuEvent):
            self.commands.select(tile.one)
            self.commands.menu(tile, event.pos())
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                self._let_go()
            elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.commands.open(tile.one)
        return False

    def _on_mouse(self, tile: Tile, event: QMouseEvent) -> None:
        kind, at = event.type(), self.mapFromGlobal(event.globalPosition().toPoint())
        on_edge = self.shows_hours and tile.one.mine and event.position().y() >= tile.height() - _GRIP
        if kind == QEvent.Type.MouseMove:
            if self._hold is None:
                tile.setCursor(Qt.CursorShape.SizeVerCursor if on_edge else Qt.CursorShape.ArrowCursor)
            else:
                self._follow(self._hold, at)
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif kind == QEvent.Type.MouseButtonDblClick:
            self._hold = None
            self.commands.open(tile.one)
        elif kind == QEvent.Type.MouseButtonPress:
            self._hold = _Hold(tile, at, tile.geometry(), on_edge)
        elif self._hold is not None:
            self._drop(self._hold, at)

    def _follow(self, hold: _Hold, at: QPoint) -> None:
        if hold.tile.preview or (at - hold.at).manhattanLength() > _SLACK:
            follow = self.stretched if hold.stretching else self.dragged
            hold.tile.preview, rect = follow(hold.tile.one.details, hold.rect, hold.at, at)
            hold.tile.setGeometry(rect)
            hold.tile.raise_()
            hold.tile.update()

    def _drop(self, hold: _Hold, at: QPoint) -> None:
        self._follow(hold, at)
        one, details = hold.tile.one, hold.tile.preview
        self._let_go()
        if details is None or details == one.details:
            self.commands.select(one)
        elif hold.stretching:
            self.commands.resize(one, details.minutes)
        else:
            self.commands.move(one, details.start)

    def _let_go(self) -> None:
        hold, self._hold = self._hold, None
        if hold is not None and hold.tile.preview:
            hold.tile.preview = None
            self._arrange()

    def _arrange(self) -> None:
        parts = list(self.lay_out())
        placed = {(part.one.key, part.row): part for part in parts if isinstance(part, Placed)}
        named = names({part.one.key: part.one for part in placed.values()}.values())
        for widget in (*self._more, *(tile for key, tile in self._tiles.items() if key not in placed)):
            discard(widget)
        self._tiles = {key: self._tiles.get(key) or self._new_tile(part.one) for key, part in placed.items()}
        for key, (one, rect, row) in placed.items():
            tile = self._tiles[key]
            name = tr("{event}, continued", event=named[one.key]) if (one.key, row - 1) in placed else named[one.key]
            tile.show_occurrence(one, name, self.state.rooms[one.details.room].name if one.details.room else "")
            tile.setGeometry(rect)
            tile.raise_()  # The stacking order is the order in the accessibility tree.
            tile.show()
        self._more = [
            MoreButton(self, part.day, part.hidden, part.rect, partial(self.commands.show, "agenda", part.day))
            for part in parts
            if isinstance(part, More)
        ]
        for first, second in pairwise(self._tiles.values()):
            self.setTabOrder(first, second)
        self.show_selection(self._chosen)
        self.update()

    def _new_tile(self, one: Occurrence) -> Tile:
        tile = Tile(self, one, timed=not self.shows_hours)
        tile.clicked.connect(lambda: self.commands.select(tile.one))
        tile.installEventFilter(self)
        return tile
