"""What the audit adds to a solution, to see that checkers are neither too strict nor too lax."""

from collections.abc import Iterator

from deskproof.core.rules import Action
from deskproof.fixtures import Rng

from .actions import Tick
from .state import State


def browsing(state: State, rng: Rng) -> list[Action]:
    """Actions that only look around, such as a search. They must not spoil a pass. This app has none."""
    return []


def detours(state: State, rng: Rng) -> Iterator[list[Action]]:
    """Each is a change that is undone again, which must not spoil a pass."""
    key = rng.choice(sorted(state.items))
    yield [Tick(key, not state.items[key].done), Tick(key, state.items[key].done)]


def strays(state: State, touched: frozenset[tuple[str, ...]], rng: Rng) -> Iterator[list[Action]]:
    """Each is a change that nobody asked for, which must fail. `touched` has the records that the solution changed."""
    key = rng.choice([key for key in sorted(state.items) if ("items", key) not in touched])
    yield [Tick(key, not state.items[key].done)]
