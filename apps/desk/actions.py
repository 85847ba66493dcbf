"""Every action of Harbour Desk, and its rules. An order that should not be placed is taken too, so that it counts."""

from msgspec.structs import replace

from deskproof.apps.desk.queries import recent_prices, sale_phase, trading_second
from deskproof.apps.desk.state import (
    MOST_TICKETS,
    BoxOffice,
    Market,
    Offer,
    OrderFlow,
    Outcome,
    Purchase,
    Sale,
    Side,
    Trade,
)
from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, Scripted, changed, next_id
from deskproof.core.ticks import TICK

RULES = Rules(INTERRUPTIONS)


class ChooseSession(Action, frozen=True):
    session: str


class ChooseCount(Action, frozen=True):
    count: int


class BuyTickets(Action, frozen=True):
    """For the session and the count that are chosen."""

    tier: str


class OpenSale(Scripted, frozen=True):
    offers: dict[str, Offer]
    ms: int
    """How long the stock lasts."""


class PlaceOrder(Action, frozen=True):
    side: Side
    symbol: str


class StopStrategy(Action, frozen=True):
    strategy: str


@RULES.add
def choose_session(state: BoxOffice, action: ChooseSession) -> BoxOffice:
    if action.session not in state.sessions:
        raise Refused(tr("The show has no such session."))
    return replace(state, session=action.session)


@RULES.add
def choose_count(state: BoxOffice, action: ChooseCount) -> BoxOffice:
    if not 1 <= action.count <= MOST_TICKETS:
        raise Refused(tr("An order is for 1 to {most} tickets.", most=MOST_TICKETS))
    return replace(state, count=action.count)


@RULES.add
def open_sale(state: BoxOffice, action: OpenSale) -> BoxOffice:
    return replace(state, sale=Sale(action.offers, state.tick, state.tick + action.ms // TICK))


@RULES.add
def buy_tickets(state: BoxOffice, action: BuyTickets) -> BoxOffice:
    if action.tier not in state.tiers:
        raise Refused(tr("The show has no such tier."))
    purchase = Purchase(state.tick, state.session, action.tier, state.count, _outcome(state, action.tier))
    return replace(state, purchases=state.purchases | {next_id(state.purchases, "b"): purchase})


def _outcome(state: BoxOffice, tier: str) -> Outcome:
    if (phase := sale_phase(state)) != "open":
        return phase
    offer = state.sale.offers.get(tier) if state.sale else None
    return "bought" if offer and state.count <= offer.most else "unavailable"


@RULES.add
def place_order(state: Market, action: PlaceOrder) -> Market:
    if action.symbol not in state.feeds:
        raise Refused(tr("An order buys or sells one of the listed shares."))
    price = recent_prices(state.feeds[action.symbol], trading_second(state))[-1]
    trade = Trade(state.tick, action.side, action.symbol, price)
    return replace(state, trades=state.trades | {next_id(state.trades, "t"): trade})


@RULES.add
def stop_strategy(state: OrderFlow, action: StopStrategy) -> OrderFlow:
    if action.strategy not in state.strategies or state.strategies[action.strategy].stopped is not None:
        raise Refused(tr("No such strategy is running."))
    return replace(state, strategies=changed(state.strategies, action.strategy, stopped=state.tick))
