"""Where tiles go: a column for each day, and lanes for things that overlap."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtGui import QPainter

from deskproof.apps.kit import theme

_SHARES = (0, 2, 4, 6, 8, 10, 11, 12)


class Columns:
    """The seven columns of a week, which its heading and its grids share. Those of the weekend are narrower."""

    def __init__(self, left: int, right: int) -> None:
        self.edges = [left + (right - left) * share // _SHARES[-1] for share in _SHARES]

    def width(self, first: int, last: int | None = None) -> int:
        return self.edges[(first if last is None else last) + 1] - self.edges[first]

    def at(self, x: int) -> int:
        """The nearest, for a point outside them."""
        return max(0, min(bisect_right(self.edges, x) - 1, 6))

    def paint(self, painter: QPainter, height: int) -> None:
        painter.fillRect(self.edges[5], 0, self.width(5, 6), height, theme.colour("window"))
        for x in self.edges[:-1]:
            if x:
                painter.fillRect(x, 0, 1, height, theme.colour("border"))


class Lane(NamedTuple):
    number: int
    among: int
    """How many lanes its group of overlapping neighbours needs."""


def lanes(spans: Sequence[tuple[int, int]]) -> list[Lane]:
    """`spans` are sorted by their starts. Each takes the first lane that is free."""
    result: list[Lane] = []
    group: list[int] = []
    ends: list[int] = []
    for start, end in spans:
        if ends and start >= max(ends):
            result += (Lane(number, len(ends)) for number in group)
            group, ends = [], []
        number = next((number for number, busy_until in enumerate(ends) if busy_until <= start), len(ends))
        ends[number : number + 1] = [end]
        group.append(number)
    return result + [Lane(number, len(ends)) for number in group]
