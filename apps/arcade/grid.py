"""Cells of a board, and the four ways from one to the next."""

from collections.abc import Iterator, Sequence
from typing import Literal

Cell = tuple[int, int]
"""Its column and its row, from 0 at the top left."""
Way = Literal["up", "right", "down", "left"]

WAYS: dict[Way, Cell] = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
OPPOSITE: dict[Way, Way] = {"up": "down", "right": "left", "down": "up", "left": "right"}


def beside(cell: Cell, way: Way) -> Cell:
    across, down = WAYS[way]
    return cell[0] + across, cell[1] + down


def cells(rows: Sequence[str]) -> Iterator[tuple[Cell, str]]:
    """Of a board that has one letter for each cell."""
    return (((x, y), letter) for y, row in enumerate(rows) for x, letter in enumerate(row))
