"""What shows at a state's tick. The state also holds what is still to come, so windows read it only through these."""

from typing import Literal

from deskproof.apps.desk.state import PAST, BoxOffice, Feed, Headline, Market, OrderFlow, StrategyOrder
from deskproof.core.dates import short_day, with_time
from deskproof.core.ticks import TICK


def session_words(session: str) -> str:
    return with_time(short_day(session[:10]), session)


def sale_phase(state: BoxOffice) -> Literal["early", "open", "late"]:
    if state.sale is None:
        return "early"
    return "open" if state.tick < state.sale.sold_out else "late"


def trading_second(state: Market | OrderFlow) -> int:
    return min(state.tick * TICK // 1000, state.closes)


def recent_prices(feed: Feed, second: int) -> tuple[int, ...]:
    """The last is the price in that second."""
    return feed.prices[second : second + PAST + 1]


def newest_headline(feed: Feed, second: int) -> Headline:
    return next(one for one in reversed(feed.headlines) if one.second <= second)


def sent_orders(state: OrderFlow) -> list[StrategyOrder]:
    ends = {key: state.tick if one.stopped is None else one.stopped for key, one in state.strategies.items()}
    return [order for order in state.orders if order.tick <= ends[order.strategy]]
