"""Puts things that overlap side by side."""

from collections.abc import Sequence
from typing import NamedTuple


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
