"""In a live task, play that does not look at the screen must earn next to nothing."""

from collections.abc import Iterable, Iterator, Mapping
from statistics import fmean

from deskproof.auditing.spread import ENOUGH_SEEDS

NEEDED_MISTAKES = ("right_but_late", "too_early", "acts_on_everything")
SCORED_MISTAKES = ("idle", "acts_on_everything")
_MOST = 0.05


def mean_scores(of_seeds: Iterable[Mapping[str, float]]) -> dict[str, float]:
    scores: dict[str, list[float]] = {}
    for seed in of_seeds:
        for name, score in seed.items():
            scores.setdefault(name, []).append(score)
    return {name: round(fmean(each), 3) for name, each in scores.items()}


def blind_faults(means: Mapping[str, float], seeds: int) -> Iterator[str]:
    for name, mean in means.items():
        if seeds >= ENOUGH_SEEDS and mean > _MOST:
            yield f"{name} scores {mean} on average, and may score at most {_MOST}"
