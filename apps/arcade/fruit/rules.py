"""Fruit and bombs fly in arcs, and a stroke cuts those that it touches. Lengths are in hundredths of a cell."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, Self

from msgspec.structs import replace

from deskproof.apps.arcade.game import Game
from deskproof.core.rules import Action
from deskproof.core.state import Record
from deskproof.core.ticks import TICK

CELL = 100
WIDTH, HEIGHT = 1600, 1100
RADIUS = 65
SHORTEST = 20
"""A blade that has moved less has not moved. So a click cuts nothing, though the hand may shake."""
PENALTY = 5

Point = tuple[int, int]
Kind = Literal["apple", "orange", "lime", "plum", "bomb"]


class Slice(Action, frozen=True):
    """A stroke, or the part of one that was drawn over one picture of the board."""

    at: int
    """The millisecond that the board showed. The stroke is handed in when it ends, or when that picture does."""
    path: tuple[Point, ...]


class Throw(Record, frozen=True):
    kind: Kind
    leaves: int
    lands: int
    """In milliseconds. At both times it is just below the board."""
    from_x: int
    to_x: int
    rise: int

    def place(self, t: int) -> Point:
        gone, flight = t - self.leaves, self.lands - self.leaves
        up = 4 * self.rise * gone * (flight - gone) // flight**2
        return self.from_x + (self.to_x - self.from_x) * gone // flight, HEIGHT + RADIUS - up


class Cut(Record, frozen=True):
    at: int
    blade: Point
    """How far across and down it was going."""


class Fruit(Game, frozen=True, kw_only=True, tag="fruit"):
    throws: tuple[Throw, ...]
    cuts: dict[str, Cut] = {}
    """By the throw's place among them."""

    def moved(self, since: int, tick: int) -> Self:
        """Where a throw is follows from the time alone."""
        return self

    def flying(self, t: int) -> Iterator[tuple[int, Throw]]:
        """What is in the air and still whole."""
        for number, throw in enumerate(self.throws):
            if throw.leaves < t < throw.lands and str(number) not in self.cuts:
                yield number, throw

    def sliced(self, stroke: Slice, tick: int) -> Self:
        if stroke.at // TICK > tick or not is_stroke(stroke.path):
            return self
        game = self
        for number, throw in self.flying(stroke.at):
            middle = throw.place(stroke.at)
            if line := next((line for line in _on_the_board(stroke.path) if _touches(*line, middle)), None):
                points = game.points + (-PENALTY if throw.kind == "bomb" else 1)
                game = replace(game, points=points, cuts={**game.cuts, str(number): Cut(stroke.at, _way(*line))})
        return game


def is_stroke(path: Sequence[Point]) -> bool:
    return any(_dot(way := _way(path[0], point), way) >= SHORTEST**2 for point in path)


def _on_the_board(path: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """Its lines, without what lies below the board, where a bomb may be that nobody can see."""
    for line in pairwise(path):
        (x, y), (low_x, low_y) = sorted(line, key=lambda point: point[1])
        if low_y <= HEIGHT:
            yield line
        elif y < HEIGHT:
            yield (x, y), (x + (low_x - x) * (HEIGHT - y) // (low_y - y), HEIGHT)


def _touches(start: Point, end: Point, middle: Point) -> bool:
    way, to = _way(start, end), _way(start, middle)
    if 0 < _dot(way, to) < _dot(way, way):
        return (way[0] * to[1] - way[1] * to[0]) ** 2 <= RADIUS**2 * _dot(way, way)
    return any(_dot(gap, gap) <= RADIUS**2 for gap in (to, _way(end, middle)))


def _way(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def _dot(one: Point, other: Point) -> int:
    return one[0] * other[0] + one[1] * other[1]
