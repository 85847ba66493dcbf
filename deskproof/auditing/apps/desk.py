"""The variations of Harbour Desk. No order or stop can be taken back, so it has no detours."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from deskproof.apps.desk import actions as do
from deskproof.apps.desk.state import MOST_TICKETS, SIDES, BoxOffice, Market, State
from deskproof.auditing.apps import Touched
from deskproof.core.rules import Action
from deskproof.fixtures.rng import Rng

_LONGEST_SALE = 21_000


def browsing(state: State, rng: Rng) -> list[Action]:
    if not isinstance(state, BoxOffice):
        return []
    return [*_choices(state, rng), do.ChooseSession(state.session), do.ChooseCount(state.count)]


def detours(state: State, rng: Rng) -> list[list[Action]]:
    return []


def strays(state: State, touched: Touched, rng: Rng) -> Iterator[list[Action]]:
    if presses := _presses(state):
        yield [rng.choice(presses)]


def slips(state: State, action: Action) -> Iterator[tuple[str, list[Action]]]:
    if isinstance(action, do.BuyTickets | do.PlaceOrder):
        yield "twice", [action, action]
    if isinstance(action, do.PlaceOrder):
        other = next(side for side in SIDES.english if side != action.side)
        yield "on the other side", [do.PlaceOrder(other, action.symbol)]


def blind(start: State, end_ms: int, rng: Rng) -> Iterator[tuple[str, Sequence[tuple[int, Action]]]]:
    presses = rng.shuffled(_presses(start))
    # `end_ms` would give away when a sale opens.
    end = _LONGEST_SALE if isinstance(start, BoxOffice) else 1000 * start.closes
    prepared = [(0, one) for one in _choices(start, rng)] if isinstance(start, BoxOffice) else []
    yield "random input", [*prepared, *((rng.below(end), one) for one in presses[:4])]
    yield "a fixed rhythm", [*prepared, *zip(range(end // 20, end, end // 20), cycle(presses))]
    moment = rng.between(end // 3, end)
    yield "a blind wait", [*prepared, *((moment, one) for one in presses)]


def _choices(state: BoxOffice, rng: Rng) -> list[Action]:
    return [do.ChooseSession(rng.choice(state.sessions)), do.ChooseCount(rng.between(1, MOST_TICKETS))]


def _presses(state: State) -> list[Action]:
    """What each button that can be pressed does."""
    if isinstance(state, BoxOffice):
        return [do.BuyTickets(tier) for tier in state.tiers]
    if isinstance(state, Market):
        return [do.PlaceOrder(side, symbol) for symbol in sorted(state.feeds) for side in SIDES.english]
    return [do.StopStrategy(key) for key, one in sorted(state.strategies.items()) if one.stopped is None]
