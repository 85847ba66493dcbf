"""The interval of a rate, and the exact test of a gap. docs/reference/reports.md says why these."""

from collections.abc import Iterable, Sequence
from math import exp, fsum, lgamma, sqrt
from typing import NamedTuple

LEVEL = 0.05
_Z = 1.959963984540054
_NEGLIGIBLE = 1e-30
"""Dropping chances below this keeps the work near n^1.5 for n pairs, and moves no digit that is shown."""


def wilson(k: float, n: float) -> tuple[float, float]:
    """The 95% score interval of k successes in n. With no trial, any rate is possible."""
    if n == 0:
        return 0.0, 1.0
    centre, half, scale = k + _Z**2 / 2, _Z * sqrt(k * (n - k) / n + _Z**2 / 4), n + _Z**2
    return 0.0 if k == 0 else (centre - half) / scale, 1.0 if k == n else (centre + half) / scale


def clustered_wilson(clusters: Iterable[tuple[int, int]]) -> tuple[float, float]:
    """For successes of tries that come in clusters, as k and n of each. The counts are divided by the design effect.

    A few clusters say little of how alike their members are, and those with no failure say nothing. So the effect is
    estimated as if there were one more, whose members all follow one toss of a coin.
    """
    counts = [(k, n) for k, n in clusters if n]
    successes, tries = sum(k for k, _ in counts), sum(n for _, n in counts)
    if not counts:
        return wilson(0, 0)
    effect = size = sum(n * n for _, n in counts) / tries
    if len(counts) > 1:
        rate = successes / tries
        seen = fsum((k - rate * n) ** 2 for k, n in counts) * len(counts) / (len(counts) - 1)
        effect = min(max((seen + size**2 / 4) / (tries * rate * (1 - rate) + size / 4), 1), size)
    return wilson(successes / effect, tries / effect)


class Stratum(NamedTuple):
    """The passes and trials of two sides that had the same thing to do."""

    first_k: int
    first_n: int
    second_k: int
    second_n: int


class Tails(NamedTuple):
    """The chances, if the sides are alike, that the first passes as seldom as it did, or as often."""

    fewer: float
    more: float

    @property
    def two_sided(self) -> float:
        return min(2 * min(self), 1.0)


def exact_test(strata: Iterable[Stratum]) -> Tails:
    """Deals each stratum's passes between its sides in every possible way.

    With one trial a side in each stratum this is McNemar's exact test, and with one stratum it is Fisher's.
    """
    chances, place = [1.0], 0
    for stratum in strata:
        least, own = _hypergeometric(stratum)
        if len(own) > 1:
            chances = _convolved(chances, own)
            kept = _not_negligible(chances)
            chances, place = chances[kept], place + stratum.first_k - least - kept.start
    return Tails(_settled(fsum(chances[: max(place + 1, 0)])), _settled(fsum(chances[max(place, 0) :])))


def holm(chances: Sequence[float]) -> list[float]:
    """Raises p-values so that the chance of any false finding among them all is the level."""
    adjusted, floor = [1.0] * len(chances), 0.0
    for rank, at in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[at] = floor = max(floor, min(_settled(chances[at] * (len(chances) - rank)), 1.0))
    return adjusted


def _hypergeometric(stratum: Stratum) -> tuple[int, list[float]]:
    """The fewest passes that the first side could have had, and the chance of that many and of each more."""
    _, first, _, second = stratum
    passes = stratum.first_k + stratum.second_k
    counts = range(max(passes - second, 0), min(passes, first) + 1)
    ways = _log_choose(first + second, passes)
    return counts.start, [exp(_log_choose(first, k) + _log_choose(second, passes - k) - ways) for k in counts]


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def _convolved(one: list[float], other: list[float]) -> list[float]:
    short, long = sorted((one, other), key=len)
    total = [0.0] * (len(one) + len(other) - 1)
    for shift, weight in enumerate(short):
        span = slice(shift, shift + len(long))
        total[span] = [before + weight * chance for before, chance in zip(total[span], long, strict=True)]
    return total


def _not_negligible(chances: list[float]) -> slice:
    start = next(at for at, chance in enumerate(chances) if chance > _NEGLIGIBLE)
    unused = next(at for at, chance in enumerate(reversed(chances)) if chance > _NEGLIGIBLE)
    return slice(start, len(chances) - unused)


def _settled(chance: float) -> float:
    """A chance of exactly 1 in 20 does occur, and rounding error must not decide its side of the level."""
    return min(float(f"{chance:.9g}"), 1.0)
