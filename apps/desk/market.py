"""The page of a market: for each feed a price, a chart and the newest headline."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from deskproof.apps.desk import actions as do
from deskproof.apps.desk.parts import DeskPage, Readout, Receipt, Receipts, market_sign, two_rows
from deskproof.apps.desk.queries import newest_headline, recent_prices, trading_second
from deskproof.apps.desk.state import PAST, SIDES, Market, Trade
from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import column, frame, row
from deskproof.apps.kit.office.painting import paint_ground, paint_icon, paint_text
from deskproof.apps.kit.office.text import dollars
from deskproof.apps.kit.store import Store
from deskproof.core.dates import time_after
from deskproof.core.language import tr

_SLIDES = 10
"""How often in a second a chart moves on, which is by about a pixel."""
_FRESH = 2
"""For so many seconds a new headline is lit."""
_NEWS_HEIGHT, _NAME_WIDTH, _PRICE_WIDTH = 26, 170, 100


class _Quote(NamedTuple):
    symbol: str
    firm: str
    price: str
    change: str
    time: str
    headline: str
    fresh: bool
    prices: tuple[int, ...]
    slide: int


class MarketPanel(DeskPage[Market]):
    def __init__(self, store: Store[Market]) -> None:
        super().__init__(store)
        self.title = tr("Market watch")
        self.advice = tr("Ctrl+1 buys the first share at once, Alt+1 sells it, and so on.")
        self._receipts = Receipts()
        self._feeds = {symbol: Readout(_paint_quote) for symbol in sorted(store.state.feeds)}
        self._shown: tuple[int, int] | None = None
        rows = []
        for number, (symbol, readout) in enumerate(self._feeds.items(), 1):
            buttons = []
            for side, key, look in zip(SIDES.english, ("Ctrl", "Alt"), ("primary", "danger"), strict=True):
                press = partial(store.dispatch, do.PlaceOrder(side, symbol))
                buttons.append(self.key_button(SIDES.from_english(side), symbol, f"{key}+{number}", press, look))
            rows.append((frame(row((readout, 1), 4, *buttons, margins=(8, 4, 12, 4)), "card"), 1))
        feeds = frame(column(*rows, gap=6), name=tr("Feeds"))
        self.setLayout(row((feeds, 1), self._receipts, gap=12, margins=12))

    def show_state(self, state: Market) -> None:
        self._receipts.show_rows([self._receipt(one) for one in sorted(state.trades.values(), key=lambda it: it.tick)])

    def show_moment(self, state: Market, now: int) -> tuple[str, str]:
        second = trading_second(state)
        slide = now % 1000 * _SLIDES // 1000 if second < state.closes else 0
        if (second, slide) != self._shown:
            self._shown = second, slide
            for symbol, readout in self._feeds.items():
                readout.show_value(quote := self._quote(state, symbol, second, slide), quote[:6])
        return market_sign(state)

    def _quote(self, state: Market, symbol: str, second: int, slide: int) -> _Quote:
        feed = state.feeds[symbol]
        prices, headline = recent_prices(feed, second), newest_headline(feed, second)
        change = f"{(prices[-1] - feed.prices[0]) / feed.prices[0]:+.2%}".replace("-", "−")
        time = time_after(self.store.opened_at, 1000 * headline.second)
        fresh = headline.second > 0 and second < min(headline.second + _FRESH, state.closes)
        return _Quote(symbol, feed.firm, dollars(prices[-1]), change, time, headline.text, fresh, prices, slide)

    def _receipt(self, trade: Trade) -> Receipt:
        filled = tr("Filled at {price}", price=dollars(trade.price))
        return Receipt(f"{SIDES.from_english(trade.side)} {trade.symbol}", self.time_of(trade.tick), filled, "text")


def _paint_quote(painter: QPainter, rect: QRect, quote: _Quote) -> None:
    top, ink = rect.adjusted(0, 0, 0, -_NEWS_HEIGHT - 2), "danger" if quote.change[0] == "−" else "success"
    upper, lower = two_rows(top, 8, _NAME_WIDTH, 24)
    paint_text(painter, upper, quote.symbol, size=17, weight=600)
    paint_text(painter, lower, quote.firm, "muted", 12)
    upper, lower = two_rows(top, upper.right(), _PRICE_WIDTH, 24)
    paint_text(painter, upper, quote.price, size=20, weight=600, right=True)
    paint_text(painter, lower, quote.change, ink, 12, right=True)
    news = QRect(0, rect.height() - _NEWS_HEIGHT, rect.width(), _NEWS_HEIGHT)
    if quote.fresh:
        paint_ground(painter, news, "warning_soft", 4)
    paint_icon(painter, 8, news.center().y() + 1, "newspaper")
    paint_text(painter, news.adjusted(32, 0, 0, 0), quote.time, "muted", 12)
    paint_text(painter, news.adjusted(104, 0, -4, 0), quote.headline)
    _paint_chart(painter, top.adjusted(upper.right() + 20, 6, -6, -4), quote, theme.colour(ink))


def _paint_chart(painter: QPainter, rect: QRect, quote: _Quote, ink: QColor) -> None:
    low, step = min(quote.prices), rect.width() / (PAST - 1)
    rise = rect.height() / max(max(quote.prices) - low, 1)
    line = [
        QPointF(rect.right() - (PAST - at + quote.slide / _SLIDES) * step, rect.bottom() - (price - low) * rise)
        for at, price in enumerate(quote.prices)
    ]
    line.append(tip := QPointF(rect.right(), line[-1].y()))
    (wash := QColor(ink)).setAlpha(36)
    painter.setClipRect(rect.adjusted(0, -6, 6, 4))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(wash)
    painter.drawPolygon([*line, QPointF(tip.x(), rect.bottom() + 4), QPointF(line[0].x(), rect.bottom() + 4)])
    painter.setPen(QPen(ink, 1.5))
    painter.setBrush(ink)
    painter.drawPolyline(line)
    painter.drawEllipse(tip, 2.5, 2.5)
