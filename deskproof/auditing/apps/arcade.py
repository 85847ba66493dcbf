"""The variations of Harbour Arcade. It has nothing but its game, so no browsing, no detours and no strays."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import Any

from deskproof.apps.arcade.game import Game
from deskproof.apps.arcade.grid import WAYS, cells
from deskproof.apps.arcade.pipes.rules import Pipes, UseCell
from deskproof.apps.arcade.snake.rules import Snake, Steer
from deskproof.apps.arcade.state import Arcade
from deskproof.auditing.apps import Touched
from deskproof.checkers.replay import Timed
from deskproof.core.rules import Action
from deskproof.core.ticks import TICK
from deskproof.fixtures.rng import Rng

_INPUTS: dict[type[Game], Callable[[Any], Sequence[Action]]] = {
    Pipes: lambda game: [UseCell(cell) for cell, _ in cells(game.tiles)],
    Snake: lambda game: [Steer(way) for way in WAYS],
}
"""What a player can do in each game without looking, in the order in which a rhythm repeats it."""


def browsing(state: Arcade, rng: Rng) -> list[Action]:
    return []


def detours(state: Arcade, rng: Rng) -> list[list[Action]]:
    return []


def strays(state: Arcade, touched: Touched, rng: Rng) -> list[list[Action]]:
    return []


def blind(start: Arcade, end_ms: int, rng: Rng) -> Iterator[tuple[str, Timed]]:
    inputs, first = _INPUTS[type(start.game)](start.game), start.game.starts * TICK
    yield "random input", [(t + rng.below(400), rng.choice(inputs)) for t in range(first, end_ms - 400, 400)]
    yield "a fixed rhythm", list(zip(range(first, end_ms, 100 * rng.between(4, 16)), cycle(inputs)))
