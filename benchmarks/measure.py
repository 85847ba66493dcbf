"""Side-by-side measurement: the subject and its baseline take turns, so both meet the same load."""

from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Ratio(NamedTuple):
    what: str
    subject: float
    baseline: float
    unit: str
    most: float

    @property
    def met(self) -> bool:
        return self.subject <= self.most * self.baseline

    def __str__(self) -> str:
        figures = f"{self.subject:8.1f} / {self.baseline:7.1f} {self.unit:3}= {self.subject / self.baseline:5.2f}"
        return f"{self.what:46}{figures}  (at most {self.most:g})  {'met' if self.met else 'MISSED'}"


Sample = tuple[float, ...]


def in_turns(subject: Callable[[], Sample], baseline: Callable[[], Sample], rounds: int) -> list[tuple[float, float]]:
    """For each figure of a sample, the medians of subject and baseline. A first round warms the caches."""
    pairs = [(subject(), baseline()) for _ in range(rounds + 1)][1:]
    return [
        (median(ours[index] for ours, _ in pairs), median(theirs[index] for _, theirs in pairs))
        for index in range(len(pairs[0][0]))
    ]
