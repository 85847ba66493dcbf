"""The three pages of Harbour Desk."""

from collections.abc import Iterator
from typing import NamedTuple

from deskproof.apps.desk.state import SIDES, Offer, Side, side_of
from deskproof.checkers.slots import AMOUNT
from deskproof.core.language import fields_of, tr
from deskproof.core.text import with_commas
from deskproof.tasks.screen import Control, Screen


class Quote(NamedTuple):
    """A feed as it shows at one moment."""

    price: int
    headline: str


class ListedOrder(NamedTuple):
    """An order that a strategy has sent, as its row says it."""

    time: str
    strategy: str
    side: Side
    symbol: str
    shares: int
    price: int
    market: int


class _Page:
    def __init__(self, screen: Screen) -> None:
        self.window = screen.app("desk")

    def _rows(self, part: str) -> list[list[str]]:
        return [name.split(" · ") for name in self.window.find(part, "other").names("label")]

    def _control(self, name: str, value: str, role: str = "button") -> Control:
        return self.window.find(tr("control::{name}: {value}", name=name, value=value), role)


class TicketsPage(_Page):
    """The steps of a solution at the box office."""

    def prepare(self, session: str, count: int) -> None:
        """`session` is as it shows."""
        self._control(tr("tickets::Session"), session, "radio").set_checked(True)
        self._control(tr("Tickets"), str(count), "radio").set_checked(True)

    def tiers(self) -> list[str]:
        """From the best down."""
        return [row[0] for row in self._rows("Tiers")]

    def offers(self) -> dict[str, Offer]:
        """By tier, from the best down. It is empty unless the sale is open."""
        rows = self._rows("Tiers")
        # The sale may open between the reading of one row and that of the next.
        if any(row[1] == tr("Price to be announced") for row in rows):
            return {}
        return {row[0]: _offer(row[1], row[3]) for row in rows if len(row) > 2}

    def buy(self, tier: str) -> None:
        self._control(tr("tickets::Buy"), tier).click()


def _offer(limit: str, each: str) -> Offer:
    price, most = fields_of("{price} each", each)["price"], fields_of("Up to {most} per order", limit)["most"]
    return Offer(AMOUNT.read(price), int(most))


class _TradingPage(_Page):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._screen = screen

    def looks(self, every: float) -> Iterator[None]:
        """Comes back so many seconds apart, less what the caller took, until the market closes."""
        while not self.window.find("Market closed").exists():
            began = self._screen.seconds
            yield
            self._screen.wait(began + every - self._screen.seconds)


class MarketPage(_TradingPage):
    """The steps of a solution among the feeds."""

    def quotes(self) -> dict[str, Quote]:
        """By symbol."""
        return {row[0]: Quote(AMOUNT.read(row[2]), row[5]) for row in self._rows("Feeds")}

    def order(self, side: Side, symbol: str) -> None:
        self._control(SIDES.from_english(side), symbol).click()


class StrategiesPage(_TradingPage):
    """The steps of a solution in the monitor of strategies."""

    def mandates(self) -> dict[str, list[str]]:
        """The symbols of each strategy, by its name."""
        rows, comma = self._rows("Strategies"), with_commas(("", ""))
        return {row[0]: fields_of("Mandate: {symbols}", row[1])["symbols"].split(comma) for row in rows}

    def orders(self) -> list[ListedOrder]:
        """The latest ones, the newest first."""
        return [
            ListedOrder(time, name, side_of(side), symbol, int(shares), *map(AMOUNT.read, prices))
            for time, name, side, symbol, shares, *prices in self._rows("Latest orders")
        ]

    def stop(self, name: str) -> None:
        self._control(tr("strategy::Stop"), name).click()
