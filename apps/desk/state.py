"""The three pages of Harbour Desk. A world has one of them. Money is in cents."""

from typing import ClassVar, Literal

from deskproof.core.language import Texts
from deskproof.core.state import Record
from deskproof.core.ticks import LiveState

MOST_TICKETS = 6
PAST = 45
"""How many seconds of a feed's prices lie before the run's start, and how many its chart shows."""
Side = Literal["Buy", "Sell"]
SIDES: Texts[Side] = Texts("Buy", "Sell", context="trade")
Outcome = Literal["bought", "early", "late", "unavailable"]


def side_of(shown: str) -> Side:
    """From its word in the run's language."""
    return "Buy" if shown == SIDES[0] else "Sell"


class _Page(LiveState, frozen=True, kw_only=True, tag_field="page"):
    app: ClassVar[str] = "desk"
    bookkeeping: ClassVar[tuple[str, ...]] = ("tick",)

    rules: Literal[1] = 1


class Offer(Record, frozen=True):
    price: int
    """Of one ticket."""
    most: int
    """Tickets in one order."""


class Sale(Record, frozen=True):
    offers: dict[str, Offer]
    """By tier. One that is missing is not on offer."""
    opened: int
    sold_out: int
    """The first tick with no stock."""


class Purchase(Record, frozen=True):
    """One press of Buy, whatever came of it."""

    tick: int
    session: str
    tier: str
    count: int
    outcome: Outcome


class BoxOffice(_Page, frozen=True, kw_only=True, tag="tickets"):
    browsing: ClassVar[tuple[str, ...]] = ("session", "count")

    show: str
    venue: str
    sessions: tuple[str, ...]
    """Moments such as `2027-03-05T19:30`."""
    tiers: tuple[str, ...]
    """From the best down."""
    session: str
    count: int = 1
    sale: Sale | None = None
    purchases: dict[str, Purchase] = {}


class Headline(Record, frozen=True):
    second: int
    text: str


class Feed(Record, frozen=True):
    firm: str
    prices: tuple[int, ...]
    """One for each second, from `PAST` before the start up to the close."""
    headlines: tuple[Headline, ...]
    """In order of time. The first is there from the start."""


class Trade(Record, frozen=True):
    tick: int
    side: Side
    symbol: str
    price: int


class Market(_Page, frozen=True, kw_only=True, tag="market"):
    feeds: dict[str, Feed]
    """By symbol."""
    closes: int
    """In seconds. Then the feeds stand still."""
    trades: dict[str, Trade] = {}


class Strategy(Record, frozen=True):
    name: str
    mandate: tuple[str, ...]
    """The symbols that it is meant to trade."""
    stopped: int | None = None
    """The last tick at which it could send an order."""


class StrategyOrder(Record, frozen=True):
    tick: int
    strategy: str
    side: Side
    symbol: str
    shares: int
    price: int
    market: int
    """The market's price when it was sent."""


class OrderFlow(_Page, frozen=True, kw_only=True, tag="strategies"):
    strategies: dict[str, Strategy]
    orders: tuple[StrategyOrder, ...]
    """All that they send if none is stopped, in order of time."""
    closes: int
    """In seconds."""


State = BoxOffice | Market | OrderFlow
