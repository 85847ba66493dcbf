"""The goals of working days in groups, by the skills that they take or the errands that they are about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from msgspec import Struct

from deskproof.checkers.checks import Check, Status
from deskproof.core.errors import DeskproofError
from deskproof.reports.groups import Key, in_order
from deskproof.reports.rows import GOAL_FIELDS, Row
from deskproof.reports.statistics import clustered_wilson


class GoalGroup(Struct, frozen=True, kw_only=True):
    key: Key
    met: int
    judged: int
    rate: float | None
    """Null if none was judged."""
    low: float
    high: float
    """With `low`, a 95% interval of `rate`, which allows for the goals of one trial faring alike."""
    unknown: int
    """The goals that could not be judged, and are in none of the figures above."""
    trials: int


def goal_groups(rows: Sequence[Row], names: Sequence[str]) -> tuple[GoalGroup, ...]:
    """A goal with several skills counts under each."""
    found: dict[tuple[str, ...], dict[int, Counter[Status]]] = defaultdict(lambda: defaultdict(Counter))
    for number, row in enumerate(rows):
        for values, goal in _placed(row, names):
            found[values][number][goal.status] += 1
    if not found:
        raise DeskproofError(
            f"No trial has a goal that names its {_wanted(names)}",
            "Only the goals of working days, such as WORK-01, do. For other tasks, give --by task or --by family.",
        )
    return tuple(_group(dict(zip(names, values, strict=True)), found[values].values()) for values in in_order(found))


def left_out(rows: Sequence[Row], names: Sequence[str]) -> Iterator[str]:
    if count := sum(not any(_placed(row, names)) for row in rows):
        yield f"Trials left out of the goals, since no goal of theirs names its {_wanted(names)}: {count}."


def _wanted(names: Sequence[str]) -> str:
    return " and ".join(name for name in names if name in GOAL_FIELDS)


def _placed(row: Row, names: Sequence[str]) -> Iterator[tuple[tuple[str, ...], Check]]:
    for goal in row.goals:
        own = {"skill": tuple(dict.fromkeys(goal.skills)), "errand": (goal.errand,) if goal.errand else ()}
        for values in product(*(own.get(name, row.values([name])) for name in names)):
            yield values, goal


def _group(key: Key, trials: Iterable[Counter[Status]]) -> GoalGroup:
    counts = list(trials)
    total = sum(counts, Counter[Status]())
    met, judged = total["pass"], total["pass"] + total["fail"]
    low, high = clustered_wilson([(one["pass"], one["pass"] + one["fail"]) for one in counts])
    rate = met / judged if judged else None
    return GoalGroup(
        key=key, met=met, judged=judged, rate=rate, low=low, high=high, unknown=total["unknown"], trials=len(counts)
    )
