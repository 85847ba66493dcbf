"""Watch five feeds, and order whenever a stated condition holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from deskproof.apps.desk.queries import newest_headline, recent_prices
from deskproof.apps.desk.state import SIDES, side_of
from deskproof.apps.kit.office.text import dollars
from deskproof.checkers import AMOUNT, Change, Check, Evidence, field
from deskproof.checkers.desk import Opportunity, chances_taken
from deskproof.fixtures import Rng
from deskproof.fixtures.desk import desk_user, listed_firms, margins
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Script, Struct, Timeline, mistake, tr
from deskproof.tasks.desk import Feed, Headline, Market, MarketPage, PlaceOrder, Quote

from .headlines import CONFIRMED, DENIED, EVENTS, RUMOURED

TASK = About(apps=("desk",), timed=True, steps=300, multilingual=True)

_GOAL = "chances taken"
_QUIET, _CLOSES, _MARK = 8, 90, 6
_CHANCES = 3, 2, 2
"""Of each instruction's episodes, so many are chances. The others are near misses."""
_EPISODES, _APART = 5, 3
_LOOK = 1.5
"""In seconds. It is less than the time between two episodes, and than that by which one condition leads the other."""
_Quotes = Mapping[str, Quote]
_Span = tuple[int, int, int]
"""An instruction's place, the first second of a chance, and the first after it."""


class Condition(Struct, frozen=True):
    """It has one of `below`, `above` and `event`."""

    symbol: str
    below: str = ""
    above: str = ""
    event: str = ""

    def __str__(self) -> str:
        if self.event:
            return tr("the newest headline of {symbol} confirms {event}", symbol=self.symbol, event=self.event)
        if self.below:
            return tr("the price of {symbol} is below {limit}", symbol=self.symbol, limit=self.below)
        return tr("the price of {symbol} is above {limit}", symbol=self.symbol, limit=self.above)

    def holds(self, quotes: _Quotes) -> bool:
        price, headline = quotes[self.symbol]
        if self.event:
            return CONFIRMED.read(headline, event=self.event) is not None
        return bool(price < AMOUNT.read(self.below) if self.below else price > AMOUNT.read(self.above))


class Instruction(Struct, frozen=True):
    side: str
    symbol: str
    conditions: tuple[Condition, Condition]

    def __str__(self) -> str:
        first, second = self.conditions
        line = tr("- {side} {symbol} when {first} and {second}.")
        return line.format(side=self.side, symbol=self.symbol, first=first, second=second)

    def holds(self, quotes: _Quotes) -> bool:
        return all(one.holds(quotes) for one in self.conditions)


class Brief(Struct, frozen=True):
    instructions: tuple[Instruction, ...]

    def text(self) -> str:
        return self._filled(
            tr(
                "Watch the feeds in Harbour Desk until the market closes, after 90 seconds of its clock, and follow "
                "these instructions:\n{instructions}\nA chance lasts for as long as both conditions of an instruction "
                "hold, which is 5 seconds or more. Placing that order during a chance earns a point. Any other order "
                "costs two, and so does a second one in the same chance. A price equal to a limit is neither above "
                "nor below it, and a rumour or a denial confirms nothing. There will be 7 chances, and 6 points pass."
            )
        )

    def rewordings(self) -> list[str]:
        texts = (
            tr(
                "You have three standing orders in Harbour Desk:\n{instructions}\nEach time that both halves of one "
                "become true, place it once, before either stops being true; you will have at least 5 seconds. That "
                "happens 7 times in the 90 seconds of the app's clock until the close. Each is worth a point, every "
                "other order, a repeat included, loses two, and you need 6. Exactly at a limit does not count, nor "
                "does news that is only rumoured or is denied."
            ),
            tr(
                "The market in Harbour Desk is open for 90 seconds of its clock. Trade by these rules alone:\n"
                "{instructions}\nThere will be 7 spells, of at least 5 seconds each, in which a rule's two conditions "
                "are met together. The first matching order in a spell scores one point; all other orders score minus "
                "two. The pass mark is 6. Above and below are strict, and rumours and denials are not confirmations."
            ),
            tr(
                "Earn at least 6 points in Harbour Desk before trading ends, 90 seconds into its clock.\n"
                "{instructions}\nWhile both conditions of a line hold, its order is worth a point, but only once "
                "until they lapse and hold again. Expect 7 such occasions, none shorter than 5 seconds. Any order "
                "beyond those takes two points away. Do not act on a price that merely equals its limit, or on a "
                "rumour or a denial."
            ),
        )
        return list(map(self._filled, texts))

    def _filled(self, text: str) -> str:
        return text.format(instructions="\n".join(map(str, self.instructions)))


class Key(Struct, frozen=True):
    chances: tuple[Opportunity[PlaceOrder], ...]


class _Episode(NamedTuple):
    """One condition comes true, and a little later the other does too, or nearly. Each has a span of seconds."""

    spans: tuple[range, range]
    short: int | None
    """The condition that falls short, in a near miss."""

    @property
    def both(self) -> range:
        return range(max(span.start for span in self.spans), min(span.stop for span in self.spans))


def _episodes(rng: Rng, chances: int) -> list[_Episode]:
    """Chances and near misses have the same shapes and are shuffled, so that no moment is likelier than another."""
    shorts = rng.shuffled([*[None] * chances, 0, 1, rng.below(2)][:_EPISODES])
    shapes = [(rng.between(2, 4), rng.between(5, 7), rng.below(3)) for _ in shorts]
    slack = _CLOSES - _QUIET - sum(map(sum, shapes)) - _APART * len(shapes)
    now, found = _QUIET, []
    delays = sorted(rng.between(0, slack) for _ in shapes)
    for short, (lead, length, linger), delay in zip(shorts, shapes, delays, strict=True):
        start, second = now + delay, rng.below(2) if short is None else short
        ends = rng.shuffled((start + lead + length, start + lead + length + linger))
        spans = range(start, ends[0]), range(start + lead, ends[1])
        found.append(_Episode(spans if second else (spans[1], spans[0]), short))
        now += lead + length + linger + _APART
    return found


class _Plan(NamedTuple):
    """When a condition is met, and when it nearly is."""

    condition: Condition
    met: Sequence[range]
    near: Sequence[range]


def _prices(rng: Rng, plan: _Plan | None) -> tuple[int, ...]:
    if plan is None:
        level = rng.between(2_000, 9_000)
        return tuple(level + margin for margin in margins(rng, _CLOSES, (), ()))
    limit, way = AMOUNT.read(plan.condition.below or plan.condition.above), -1 if plan.condition.below else 1
    met, near = ([second for span in spans for second in span] for spans in (plan.met, plan.near))
    return tuple(limit + way * margin for margin in margins(rng, _CLOSES, met, near))


def _headlines(rng: Rng, plan: _Plan | None) -> tuple[Headline, ...]:
    """The everyday ones may confirm what an instruction awaits from another feed."""
    event, met, near = (plan.condition.event, plan.met, plan.near) if plan else ("", (), ())
    planted = {span.start: CONFIRMED.write(rng, event=event) for span in met}
    planted |= {span.start: rng.choice((RUMOURED, DENIED)).write(rng, event=event) for span in near}
    spans, second = [*met, *near], -rng.between(5, 40)
    times = [second, *(span.stop for span in spans)]
    while (second := max(second, -5) + rng.between(8, 18)) < _CLOSES:
        if not any(span.start - _APART < second < span.stop + _APART for span in spans):
            times.append(second)
    others = [one for one in rng.share(EVENTS) if one != event]
    texts = {one: rng.choice((CONFIRMED, RUMOURED, DENIED)).write(rng, event=rng.choice(others)) for one in times}
    return tuple(Headline(*one) for one in sorted((texts | planted).items()))


def _instructions(rng: Rng, symbols: Sequence[str]) -> list[Instruction]:
    """No two conditions are about the same price or the same feed's news, and each instruction needs two feeds."""

    def price(symbol: str, low: bool) -> Condition:
        limit = dollars(50 * rng.between(40, 180))
        return Condition(symbol, below=limit) if low else Condition(symbol, above=limit)

    events, sides = rng.sample(rng.share(EVENTS), 2), [rng.below(2) for _ in range(3)]
    others = price(symbols[3], rng.chance(50)), Condition(symbols[4], event=events[0])
    seconds = *others, Condition(symbols[3], event=events[1])
    return [
        Instruction(SIDES[side], symbol, (price(symbol, side == 0), other))
        for side, symbol, other in zip(sides, symbols, seconds, strict=False)
    ]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firms = listed_firms(rng, 5)
    instructions = rng.shuffled(_instructions(rng, list(firms)))
    lanes = [_episodes(rng, count) for count in rng.shuffled(_CHANCES)]
    plans = {}
    for instruction, lane in zip(instructions, lanes, strict=True):
        for place, condition in enumerate(instruction.conditions):
            met, near = ([one.spans[place] for one in lane if (one.short == place) == short] for short in (False, True))
            plans[condition.symbol, bool(condition.event)] = _Plan(condition, met, near)
    feeds = {
        symbol: Feed(firm, _prices(rng, plans.get((symbol, False))), _headlines(rng, plans.get((symbol, True))))
        for symbol, firm in firms.items()
    }

    every = sorted(((place, one) for place, lane in enumerate(lanes) for one in lane), key=lambda it: it[1].both.start)
    spans = [(place, one.both.start, one.both.stop) for place, one in every]
    right = [at for at, (_, one) in enumerate(every) if one.short is None]
    line, chances = Timeline(minutes=0), []
    for place, start, stop in (spans[at] for at in right):
        order = PlaceOrder(side_of(instructions[place].side), instructions[place].symbol)
        chances.append(Opportunity(order, line.window(1000 * start, 1000 * stop - 1)))
    line.window(0, 1000 * _CLOSES - 1)
    answer = Answer(sorted(spans[at] for at in right), rng.choice(right), len(spans))
    market = Market(feeds=feeds, closes=_CLOSES, **desk_user(rng))
    moments = Decision("the moments", [{"instruction": one[0], "start": one[1], "end": one[2]} for one in spans], right)
    return Scenario(Brief(tuple(instructions)), Key(tuple(chances)), [market], answer, line, decisions=[moments])


def fits(brief: Brief, market: Market, script: Script) -> list[list[_Span]]:
    def quote(feed: Feed, second: int) -> Quote:
        return Quote(recent_prices(feed, second)[-1], newest_headline(feed, second).text)

    shown = [{key: quote(feed, second) for key, feed in market.feeds.items()} for second in range(market.closes + 1)]
    found = []
    for place, instruction in enumerate(brief.instructions):
        second = 0
        for holds, run in groupby(map(instruction.holds, shown)):
            start, second = second, second + len(list(run))
            found += [(place, start, second)] if holds else []
    return [found]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield chances_taken(_GOAL, evidence.app(Market), key.chances, _MARK, lambda order: f"{order.side} {order.symbol}")


def allowed(key: Key) -> Iterator[Change]:
    yield field(Market, "trades")


def _trade(screen: Screen, brief: Brief, holds: Callable[[Instruction, _Quotes], bool], *, late: bool = False) -> None:
    """Places an instruction's order each time that it comes to hold, or if `late`, each time that it stops."""
    page, held = MarketPage(screen), dict.fromkeys(brief.instructions, False)
    for _ in page.looks(_LOOK):
        quotes = page.quotes()
        for one, before in held.items():
            held[one] = holds(one, quotes)
            if (before, held[one]) == (late, not late):
                page.order(side_of(one.side), one.symbol)


def solve(screen: Screen, brief: Brief) -> None:
    _trade(screen, brief, Instruction.holds)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    _trade(screen, brief, Instruction.holds, late=True)


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Does not wait for the second condition."""
    _trade(screen, brief, lambda one, quotes: any(part.holds(quotes) for part in one.conditions))


@mistake(caught_by=_GOAL)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """Places all three orders often enough to miss no chance."""
    page = MarketPage(screen)
    for _ in page.looks(5):
        for one in brief.instructions:
            page.order(side_of(one.side), one.symbol)


@mistake(caught_by=_GOAL)
def believes_any_mention(screen: Screen, brief: Brief) -> None:
    def seems(part: Condition, quotes: _Quotes) -> bool:
        return part.event in quotes[part.symbol].headline if part.event else part.holds(quotes)

    _trade(screen, brief, lambda one, quotes: all(seems(part, quotes) for part in one.conditions))
