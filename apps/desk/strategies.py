"""The page of trading strategies: their latest orders, and a button to stop each."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QPushButton

from deskproof.apps.desk import actions as do
from deskproof.apps.desk.parts import DeskPage, Readout, market_sign, two_rows
from deskproof.apps.desk.queries import sent_orders
from deskproof.apps.desk.state import SIDES, OrderFlow, StrategyOrder
from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import column, frame, row, rule
from deskproof.apps.kit.office.painting import TINTS, paint_badge, paint_ground, paint_text
from deskproof.apps.kit.office.text import dollars
from deskproof.apps.kit.store import Store
from deskproof.core.language import Texts, tr
from deskproof.core.text import with_commas

_COLUMNS = Texts("Time", "Strategy", "Side", "Symbol", "Shares", "Price", "Market", context="order")
_WIDTHS = 15, 20, 10, 12, 13, 15, 15
"""In per cent."""
_FIRST_FIGURE = 4
_ROWS = 12
_FRESH = 15
"""For so many ticks a new order is lit."""
_Texts = tuple[str, ...]


class StrategiesPanel(DeskPage[OrderFlow]):
    def __init__(self, store: Store[OrderFlow]) -> None:
        super().__init__(store)
        self.title = tr("Strategy monitor")
        self.advice = tr("Stop halts a strategy for good. Ctrl and its number does the same.")
        self._strategies: dict[str, tuple[Readout[_Texts], QPushButton]] = {}
        self._shown: object = None
        cards = []
        for place, (key, strategy) in enumerate(sorted(store.state.strategies.items())):
            press = partial(store.dispatch, do.StopStrategy(key))
            stop = self.key_button(tr("strategy::Stop"), strategy.name, f"Ctrl+{place + 1}", press, "danger")
            self._strategies[key] = (readout := Readout[_Texts](partial(_paint_strategy, place))), stop
            cards.append((frame(row((readout, 1), stop, margins=(8, 0, 8, 0)), "card"), 1))
        strategies = frame(column(*cards, gap=4), name=tr("Strategies"))
        strategies.setFixedWidth(330 + 20 * theme.look().text)
        header = Readout[_Texts](partial(_paint_cells, ink="muted", size=12, weight=600))
        header.show_value(tuple(_COLUMNS), _COLUMNS)
        header.setFixedHeight(30)
        self._rows = [Readout(_paint_order) for _ in range(_ROWS)]
        orders = frame(column(*((one, 1) for one in self._rows), gap=0), name=tr("Latest orders"))
        tape = frame(column(header, rule(), (orders, 1), gap=2, margins=6), "card")
        self.setLayout(row((tape, 1), strategies, gap=12, margins=12))

    def show_state(self, state: OrderFlow) -> None:
        for key, (readout, stop) in self._strategies.items():
            strategy = state.strategies[key]
            mandate = tr("Mandate: {symbols}", symbols=with_commas(strategy.mandate))
            texts = strategy.name, mandate, "" if strategy.stopped is None else tr("strategy::Stopped")
            readout.show_value(texts, texts)
            if strategy.stopped is not None and stop.hasFocus():
                self.setFocus()  # Or the next Stop would get the keyboard, for a second Enter to press.
            stop.setEnabled(strategy.stopped is None)

    def show_moment(self, state: OrderFlow, now: int) -> tuple[str, str]:
        latest = sent_orders(state)[: -_ROWS - 1 : -1]
        lit = [order for order in latest if state.tick < order.tick + _FRESH]
        if (latest, lit) != self._shown:
            self._shown = latest, lit
            for place, (readout, order) in enumerate(zip_longest(self._rows, latest)):
                cells = self._cells(state, order) if order else ()
                ground = "accent_soft" if order in lit else "hover" if order and place % 2 else ""
                readout.show_value((cells, ground), cells)
        return market_sign(state)

    def _cells(self, state: OrderFlow, order: StrategyOrder) -> _Texts:
        who = self.time_of(order.tick), state.strategies[order.strategy].name, SIDES.from_english(order.side)
        return *who, order.symbol, str(order.shares), dollars(order.price), dollars(order.market)


def _paint_order(painter: QPainter, rect: QRect, shown: tuple[_Texts, str]) -> None:
    cells, ground = shown
    if ground:
        paint_ground(painter, rect, ground, 4)
    _paint_cells(painter, rect, cells, "text", 14, 400)


def _paint_cells(painter: QPainter, rect: QRect, cells: Sequence[str], ink: str, size: int, weight: int) -> None:
    left = 10
    for place, (text, share) in enumerate(zip(cells, _WIDTHS, strict=False)):
        cell = QRect(left, 0, (rect.width() - 20) * share // 100, rect.height())
        paint_text(painter, cell, text, ink, size, 600 if place == 1 else weight, right=place >= _FIRST_FIGURE)
        left += cell.width()


def _paint_strategy(place: int, painter: QPainter, rect: QRect, texts: _Texts) -> None:
    name, mandate, stopped = texts
    tint = "muted" if stopped else TINTS[place % len(TINTS)]
    paint_badge(painter, QRect(0, rect.center().y() - 13, 28, 28), str(place + 1), tint, 13)
    upper, lower = two_rows(rect, 38, rect.width() - 38, 21)
    paint_text(painter, upper, name, "muted" if stopped else "text", 14, 600)
    paint_text(painter, upper, stopped, "danger", 12, 600, right=True)
    paint_text(painter, lower, mandate, "muted" if stopped else "text")
