"""The seven columns of a week, which its heading and its grids share. Those of the weekend are narrower."""

from bisect import bisect_right

from PySide6.QtGui import QPainter

from deskproof.apps.kit import theme

_SHARES = (0, 2, 4, 6, 8, 10, 11, 12)


class Columns:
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
