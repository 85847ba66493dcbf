"""What the pages of Harbour Desk share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

from deskproof.apps.desk.queries import trading_second
from deskproof.apps.desk.state import Market, OrderFlow
from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import button, label
from deskproof.apps.kit.layout import column, looks
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.painting import paint_text
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.apps.kit.store import Store
from deskproof.core.dates import time_after
from deskproof.core.language import tr
from deskproof.core.ticks import TICK, LiveState

S = TypeVar("S", bound=LiveState)
T = TypeVar("T")


class DeskPage(QFrame, Generic[S]):
    """The body of the window. A subclass sets `title`, `advice` and `commands`."""

    title: str
    advice: str
    """How to work it, for the status line."""

    def __init__(self, store: Store[S]) -> None:
        super().__init__()
        self.store = store
        self.commands: list[Command] = []

    def show_state(self, state: S) -> None:
        """Shows what only an action changes."""

    def show_moment(self, state: S, now: int) -> tuple[str, str]:
        """Shows what moves. Gives the words and the tint of the toolbar's sign."""
        raise NotImplementedError

    def key_button(self, verb: str, subject: str, keys: str, run: Callable[[], object], look: str = "") -> QPushButton:
        """It is in the menu too."""
        result = button(verb, run, look)
        result.setAccessibleName(name := tr("control::{name}: {value}", name=verb, value=subject))
        self.commands.append(Command(name, run, keys=keys, enabled=result.isEnabled))
        return result

    def time_of(self, tick: int) -> str:
        return time_after(self.store.opened_at, tick * TICK)


class Readout(QLabel, Generic[T]):
    """A painted value. It is one node of the accessibility tree, so that a page is quick to read and never half new."""

    def __init__(self, paint: Callable[[QPainter, QRect, T], object]) -> None:
        super().__init__()
        self._paint = paint
        self._value: T | None = None

    def show_value(self, value: T, texts: Sequence[str]) -> None:
        """`texts` are all those that are painted for it."""
        if value != self._value:
            self._value = value
            self.setAccessibleName(" · ".join(filter(None, texts)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._value is not None:
            with QPainter(self) as painter:
                self._paint(painter, self.rect(), self._value)


class Receipt(NamedTuple):
    what: str
    detail: str
    outcome: str
    ink: str


class Receipts(QFrame):
    """The sidebar with the user's own orders, the newest first."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: Mapping[str, Receipt] = {}
        self._list = RecordList(tr("Your orders"), 70, self._paint, empty=tr("No orders yet"))
        self._list.setSelectionMode(RecordList.SelectionMode.NoSelection)
        heading = column(label(tr("Your orders"), "heading"), margins=(12, 4, 0, 0))
        looks(self, "card").setLayout(column(heading, self._list, margins=(4, 8, 4, 8)))
        self.setFixedWidth(220 + 10 * theme.look().text)

    def show_rows(self, oldest_first: Sequence[Receipt]) -> None:
        self._rows = {str(place): one for place, one in reversed(list(enumerate(oldest_first)))}
        self._list.show_rows({key: " · ".join(one[:3]) for key, one in self._rows.items()})

    def _paint(self, painter: QPainter, rect: QRect, key: str) -> None:
        receipt, line = self._rows[key], QRect(rect.x() + 8, rect.y() + 4, rect.width() - 12, 20)
        painter.fillRect(line.x(), rect.bottom() + 1, rect.width() - 16, 1, theme.colour("border"))
        paint_text(painter, line, receipt.what, weight=600)
        paint_text(painter, line.translated(0, 20), receipt.detail, "muted", 12)
        paint_text(painter, line.translated(0, 40), receipt.outcome, receipt.ink, 12)


def market_sign(state: Market | OrderFlow) -> tuple[str, str]:
    if left := state.closes - trading_second(state):
        return tr("Market closes in {seconds} s", seconds=left), "success"
    return tr("Market closed"), "muted"


def two_rows(rect: QRect, left: int, width: int, height: int = 22) -> tuple[QRect, QRect]:
    """Room for two lines of text, about the middle of `rect`."""
    upper = QRect(left, rect.center().y() - height + 1, width, height)
    return upper, upper.translated(0, height)
