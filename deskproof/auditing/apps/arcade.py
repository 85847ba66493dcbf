"""The variations of Harbour Arcade. It has nothing but its game, so no browsing, no detours and no strays."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from typing import Any, get_args

from deskproof.apps.arcade.blocks.rules import Blocks, Move, MovePiece
from deskproof.apps.arcade.fruit.rules import CELL, HEIGHT, WIDTH, Fruit, Slice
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
    Blocks: lambda game: [MovePiece(move) for move in get_args(Move)],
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
    if isinstance(start.game, Fruit):
        yield from _blind_strokes(start.game.starts * TICK, end_ms, rng)
        return
    inputs, first = _INPUTS[type(start.game)](start.game), start.game.starts * TICK
    yield "random input", [(t + rng.below(400), rng.choice(inputs)) for t in range(first, end_ms - 400, 400)]
    yield "a fixed rhythm", list(zip(range(first, end_ms, 100 * rng.between(4, 16)), cycle(inputs)))


def _blind_strokes(first: int, end_ms: int, rng: Rng) -> Iterator[tuple[str, Timed]]:
    """A stroke holds its own time, so it cannot come from a list."""

    def strokes(every: int, path: Callable[[], Sequence[tuple[int, int]]]) -> Timed:
        return [(t, Slice(t, tuple(path()))) for t in range(first + rng.below(every), end_ms, every)]

    x = rng.below(WIDTH)
    yield "random input", strokes(400, lambda: [(rng.below(WIDTH), rng.below(HEIGHT)) for _ in range(2)])
    yield "a fixed rhythm", strokes(100 * rng.between(4, 16), lambda: [(x, 0), (x, HEIGHT)])
    yield "scribbling", strokes(1000, lambda: [(WIDTH * (y // CELL % 2), y) for y in range(0, HEIGHT + 1, CELL)])
