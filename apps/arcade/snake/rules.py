"""The snake moves a cell at a time, through portals, and grows by each fruit."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from deskproof.apps.arcade.game import Game
from deskproof.apps.arcade.grid import OPPOSITE, WAYS, Cell, Way, beside, cells
from deskproof.core.rules import Action

COLUMNS, ROWS = 19, 15
MOVE = 8
"""Ticks from one move to the next, and from the start to the first."""
WALL, FLOOR, PORTALS = "#", ".", "ABCD"

Maze = tuple[str, ...]
"""A letter for each cell, row by row. The two portals of a pair have the same one."""


class Steer(Action, frozen=True):
    way: Way


class Snake(Game, frozen=True, kw_only=True, tag="snake"):
    maze: Maze
    fruit: tuple[Cell, ...]
    """One shows at a time, in this order."""
    body: tuple[Cell, ...]
    """The head comes first."""
    came: Way
    """The way of its last move."""
    heading: Way
    """The way of its next."""

    def steered(self, way: Way) -> Self:
        return self if way == OPPOSITE[self.came] else replace(self, heading=way)

    def moved(self, since: int, tick: int) -> Self:
        game = self
        for due in range(since + MOVE - (since - self.starts) % MOVE, tick + 1, MOVE):
            if (game := game._move(due)).ending:
                break
        return game

    @property
    def ahead(self) -> Cell | None:
        """Where its next move takes the head. None is a wall."""
        return exits(self.maze)[self.body[0]].get(self.heading)

    def _move(self, tick: int) -> Self:
        eats = (head := self.ahead) == self.fruit[self.points]
        rest = self.body if eats else self.body[:-1]
        if head is None or head in rest:
            return self.over("lost", tick)
        game = replace(self, body=(head, *rest), came=self.heading, points=self.points + eats)
        return game.over("finished", tick) if game.points == len(self.fruit) else game


@lru_cache(maxsize=16)
def exits(maze: Maze) -> Mapping[Cell, Mapping[Way, Cell]]:
    """Where each way leads from each cell, unless into a wall. A move into a portal ends on its twin."""
    lands = {cell: cell for cell, letter in cells(maze) if letter != WALL}
    for portal in PORTALS:
        pair = [cell for cell, letter in cells(maze) if letter == portal]
        lands |= zip(pair, reversed(pair), strict=True)
    return {cell: {way: lands[to] for way in WAYS if (to := beside(cell, way)) in lands} for cell in lands}
