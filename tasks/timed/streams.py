"""Several stories told at once."""

from collections.abc import Sequence
from typing import TypeVar

from deskproof.fixtures import Rng

T = TypeVar("T")

_SLOT = 6_000


def interleaved(rng: Rng, *stories: Sequence[T]) -> list[T]:
    """Each story keeps its own order."""
    turns = rng.shuffled([number for number, story in enumerate(stories) for _ in story])
    told = [iter(story) for story in stories]
    return [next(told[number]) for number in turns]


def scattered(rng: Rng, count: int, earliest: int, latest: int) -> list[int]:
    """Times for so many messages, in order and at least five seconds apart.

    The last is as likely to come at any time that leaves room for the rest, so no blind wait is sure to meet it.
    """
    last = rng.between(earliest + _SLOT * (count - 1), latest)
    slots = sorted(rng.sample(range(last - _SLOT, earliest - 1, -_SLOT), count - 1))
    return [*(at + rng.below(1_000) for at in slots), last]
