"""Pieces are laid from a queue. Then the water runs, a piece at a time, until it drains or leaks."""

from typing import Literal, Self

from msgspec.structs import replace

from deskproof.apps.arcade.game import Game
from deskproof.apps.arcade.grid import OPPOSITE, Cell, Way, beside
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused
from deskproof.core.state import Record

COLUMNS, ROWS = 10, 6
FLOW = 10
"""Ticks that the water takes through a piece."""
EMPTY, ROCK, TANK, DRAIN = ".", "#", "T", "D"
PIECES: dict[str, tuple[Way, Way]] = {
    "─": ("left", "right"),
    "│": ("up", "down"),
    "┌": ("right", "down"),
    "┐": ("left", "down"),
    "└": ("up", "right"),
    "┘": ("up", "left"),
}
"""Each with its open sides."""

Tiles = tuple[str, ...]
"""A letter or a piece for each cell, row by row."""
Result = Literal["drained", "leaked"]


class UseCell(Action, frozen=True):
    """Lays the next piece on an empty cell, or takes a dry piece back to the front of the queue."""

    cell: Cell


class Level(Record, frozen=True):
    tiles: Tiles
    tank: Cell
    spout: Way
    queue: str
    opens: int
    flows: int
    """When the water leaves the tank. Even through all the pieces, it ends before the next level opens."""


class Pipes(Game, frozen=True, kw_only=True, tag="pipes"):
    levels: tuple[Level, ...]
    tiles: Tiles
    queue: str
    level: int = 0
    water: tuple[Way, ...] = ()
    """The way by which it will leave each piece that it has entered."""
    results: tuple[Result, ...] = ()

    @property
    def current(self) -> Level:
        return self.levels[self.level]

    @property
    def result(self) -> Result | None:
        """Of the level that shows."""
        return self.results[self.level] if self.level < len(self.results) else None

    @property
    def course(self) -> list[tuple[Cell, Way]]:
        """The tank and each wet piece, with the way by which the water leaves it."""
        found = [(self.current.tank, self.current.spout)]
        for way in self.water:
            found.append((beside(*found[-1]), way))
        return found

    def used(self, cell: Cell) -> Self:
        if (tile := tile_at(self.tiles, cell)) is None:
            raise Refused(tr("That is not possible here."))
        if not self.result and tile == EMPTY and self.queue:
            return replace(self, tiles=with_tile(self.tiles, cell, self.queue[0]), queue=self.queue[1:])
        if not self.result and tile in PIECES and cell not in dict(self.course):
            return replace(self, tiles=with_tile(self.tiles, cell, EMPTY), queue=tile + self.queue)
        return self

    def moved(self, since: int, tick: int) -> Self:
        game = self
        while not game.ending and (due := game._next_tick()) <= tick:
            game = game._opened() if game.result else game._flowed(due)
        return game

    def _next_tick(self) -> int:
        return self.levels[self.level + 1].opens if self.result else self.current.flows + FLOW * len(self.water)

    def _opened(self) -> Self:
        level = self.levels[self.level + 1]
        return replace(self, level=self.level + 1, tiles=level.tiles, queue=level.queue, water=())

    def _flowed(self, tick: int) -> Self:
        cell, way = self.course[-1]
        tile = tile_at(self.tiles, beside(cell, way))
        if onward := way_out(tile, way):
            return replace(self, water=(*self.water, onward))
        result: Result = "drained" if tile == DRAIN else "leaked"
        game = replace(self, results=(*self.results, result), points=self.points + (tile == DRAIN))
        return game.over("finished", tick) if len(game.results) == len(self.levels) else game


def way_out(tile: str | None, way: Way) -> Way | None:
    """Of water that comes that way into a tile. None if it is no piece that takes it."""
    sides = PIECES.get(tile or "", ())
    return next(side for side in sides if side != OPPOSITE[way]) if OPPOSITE[way] in sides else None


def tile_at(tiles: Tiles, cell: Cell) -> str | None:
    """None beyond the board."""
    x, y = cell
    return tiles[y][x] if 0 <= x < COLUMNS and 0 <= y < ROWS else None


def with_tile(tiles: Tiles, cell: Cell, tile: str) -> Tiles:
    x, y = cell
    return (*tiles[:y], tiles[y][:x] + tile + tiles[y][x + 1 :], *tiles[y + 1 :])
