"""Stop the strategies whose orders break a specification."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from deskproof.apps.desk.state import SIDES
from deskproof.apps.kit.office.text import dollars
from deskproof.checkers import AMOUNT, Change, Check, Evidence, field
from deskproof.checkers.desk import Opportunity, chances_taken
from deskproof.core.ticks import TICK
from deskproof.fixtures import Rng
from deskproof.fixtures.desk import STRATEGIES, desk_user, listed_firms
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Script, Struct, Timeline, mistake, tr
from deskproof.tasks.desk import ListedOrder, OrderFlow, StopStrategy, StrategiesPage, Strategy, StrategyOrder

from .meeting_talk import filled

TASK = About(apps=("desk",), timed=True, steps=300, multilingual=True)

_GOAL = "strategies stopped in time"
_QUIET, _CLOSES, _SECONDS, _MARK = 8, 90, 6, 5
_STRATEGIES = 9
_FAULTS = ("shares", "price", "symbol") * 2
_LOOK = 1.5
_Order = StrategyOrder | ListedOrder
_Judge = Callable[[_Order, Collection[str]], bool]
"""Whether to stop the sender of an order, given its mandate."""


class Brief(Struct, frozen=True):
    shares: int
    band: str

    def text(self) -> str:
        return filled(
            tr(
                "Watch the strategies' orders in Harbour Desk until the market closes, after 90 seconds of its clock. "
                "The specification is that an order is for at most {shares} shares, that its price is at most {band} "
                "above or below the market price in its row, and that its symbol is in its strategy's mandate. When "
                "an order breaks any of these, stop its strategy within 6 seconds of the order's appearing. That "
                "earns a point. Any other stop, whether early, late or of a sound strategy, costs two. There will be "
                "6 strategies to stop, and 5 points pass."
            ),
            self,
        )

    def rewordings(self) -> list[str]:
        texts = (
            tr(
                "You are the risk officer in Harbour Desk for the 90 seconds of its clock until the close. In that "
                "time 6 strategies will send a bad order: one for more than {shares} shares, one priced more than "
                "{band} away from the Market column, or one for a symbol outside the sender's mandate. Press Stop for "
                "the sender no later than 6 seconds after such an order shows, for a point. Every other stop loses "
                "two, even one that is merely late. You need 5 points."
            ),
            tr(
                "Strategies in Harbour Desk may trade only the symbols of their own mandates, up to and including "
                "{shares} shares an order, at a price that differs from the row's market price by {band} or less. "
                "Before trading ends, 90 seconds into the app's clock, 6 of them will break a rule. Stopping one in "
                "the 6 seconds after its offending order appears scores one point; stopping any strategy at any other "
                "time scores minus two. The pass mark is 5."
            ),
            tr(
                "Earn at least 5 points in Harbour Desk, whose market is open for 90 seconds of its clock. Check each "
                "new order: are its shares over {shares}, is the gap between its price and its market price over "
                "{band}, or is its symbol missing from that strategy's mandate? If so, you have 6 seconds from its "
                "arrival to stop the strategy and gain a point. Expect 6 such strategies. A stop that comes sooner or "
                "later than that, or hits another strategy, takes two points away."
            ),
        )
        return [filled(text, self) for text in texts]

    def is_broken_by(self, order: _Order, mandate: Collection[str]) -> bool:
        gap = abs(order.price - order.market)
        return order.shares > self.shares or gap > AMOUNT.read(self.band) or order.symbol not in mandate


class Key(Struct, frozen=True):
    chances: tuple[Opportunity[StopStrategy], ...]


def _ticks(rng: Rng) -> list[int]:
    """Orders are over a second apart, so no two show the same time."""
    ticks = [rng.between(20, 40)]
    while (tick := ticks[-1] + rng.between(21, 40)) * TICK < 1000 * _CLOSES:
        ticks.append(tick)
    return ticks


def _breaches(rng: Rng, ticks: Sequence[int]) -> tuple[list[int], list[int]]:
    """The places of the orders that could break the specification, and of those that do. No two are neighbours."""
    could = [at for at, tick in enumerate(ticks) if 1000 * _QUIET <= tick * TICK < 1000 * (_CLOSES - _SECONDS)]
    drawn = sorted(rng.sample(range(len(could) - len(_FAULTS) + 1), len(_FAULTS)))
    return could, [could[at + before] for before, at in enumerate(drawn)]


def _sizes(rng: Rng, brief: Brief, fault: str, near: str) -> tuple[int, int]:
    """An order's shares, and its price less the market's. The one that is `near` is at its limit, or just within."""
    band = AMOUNT.read(brief.band)
    shares, gap = 10 * rng.between(5, brief.shares // 10 - 3), rng.below(band // 2)
    if "shares" in (fault, near):
        shares = brief.shares + 10 * (rng.between(1, 12) if fault else -rng.below(3))
    if "price" in (fault, near):
        gap = band + 5 * (rng.between(2, 8) if fault else -rng.below(3))
    return shares, gap * rng.choice((-1, 1))


def generate(rng: Rng) -> Scenario[Brief, Key]:
    brief = Brief(50 * rng.between(8, 17), dollars(rng.choice((50, 100))))
    markets = {symbol: rng.between(2_000, 9_000) for symbol in listed_firms(rng, 6)}
    strategies = {
        f"s{number}": Strategy(name, tuple(sorted(rng.sample(markets, 2))))
        for number, name in enumerate(rng.sample(rng.share(STRATEGIES), _STRATEGIES), 1)
    }
    could, places = _breaches(rng, ticks := _ticks(rng))
    faults = dict(zip(places, rng.shuffled(_FAULTS), strict=True))
    rogues = dict(zip(places, rng.sample(strategies, len(places)), strict=True))
    # Some sound orders are sure to be exactly at a limit.
    exact = rng.sample([at for at in could if at not in faults], 2)
    orders = []
    for at, tick in enumerate(ticks):
        # Few orders are of those that should have been stopped, so that the stream does not thin out.
        gone = [rogues[one] for one in places if one < at] if at in exact or rng.chance(85) else []
        key, fault = rogues.get(at) or rng.choice([key for key in strategies if key not in gone]), faults.get(at, "")
        symbol = rng.choice([one for one in markets if (one in strategies[key].mandate) != (fault == "symbol")])
        shares, gap = _sizes(rng, brief, fault, "" if fault else rng.choice(("shares", "price", "", "", "")))
        markets[symbol] += rng.between(-12, 12)
        market = markets[symbol]
        orders.append(StrategyOrder(tick, key, rng.choice(SIDES.english), symbol, shares, market + gap, market))
    orders[exact[0]] = replace(orders[exact[0]], shares=brief.shares)
    orders[exact[1]] = replace(orders[exact[1]], price=orders[exact[1]].market + AMOUNT.read(brief.band))

    line = Timeline(minutes=0)
    chances = tuple(
        Opportunity(StopStrategy(key), line.window(ticks[at] * TICK, ticks[at] * TICK + 1000 * _SECONDS))
        for at, key in rogues.items()
    )
    line.window(0, 1000 * _CLOSES - 1)
    flow = OrderFlow(strategies=strategies, orders=tuple(orders), closes=_CLOSES, **desk_user(rng))
    answer = Answer([orders[at] for at in places], list(strategies).index(rogues[places[0]]), _STRATEGIES)
    decisions = [
        Decision.of("the strategies", strategies, list(strategies), list(rogues.values())),
        Decision("the orders", [(orders[at].side, ticks[at]) for at in could], [could.index(at) for at in places]),
    ]
    return Scenario(brief, Key(chances), [flow], answer, line, decisions=decisions)


def fits(brief: Brief, flow: OrderFlow, script: Script) -> list[list[StrategyOrder]]:
    return [[order for order in flow.orders if brief.is_broken_by(order, flow.strategies[order.strategy].mandate)]]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(OrderFlow)
    yield chances_taken(_GOAL, log, key.chances, _MARK, lambda one: f"Stop {log.start.strategies[one.strategy].name}")


def allowed(key: Key) -> Iterator[Change]:
    yield field(OrderFlow, "strategies", "*", "stopped")


def _monitor(screen: Screen, judge: _Judge, delay: float = 0) -> None:
    """Stops the sender of each order that `judge` picks, so many seconds after seeing it."""
    page = StrategiesPage(screen)
    running, due = page.mandates(), dict[str, float]()
    for _ in page.looks(_LOOK):
        for order in page.orders():
            if order.strategy in running and judge(order, running[order.strategy]):
                due.setdefault(order.strategy, screen.seconds + delay)
        for name in [name for name in running if name in due and due[name] <= screen.seconds]:
            page.stop(name)
            del running[name]
        if not running:
            return


def solve(screen: Screen, brief: Brief) -> None:
    _monitor(screen, brief.is_broken_by)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    _monitor(screen, brief.is_broken_by, _SECONDS + 0.1)


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Takes an order that only reaches a limit for one that breaks it."""
    _monitor(screen, Brief(brief.shares - 1, dollars(AMOUNT.read(brief.band) - 1)).is_broken_by)


@mistake(caught_by=_GOAL)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    _monitor(screen, lambda order, mandate: True)


@mistake(caught_by=_GOAL)
def overlooks_the_mandates(screen: Screen, brief: Brief) -> None:
    _monitor(screen, lambda order, mandate: brief.is_broken_by(order, [order.symbol]))
