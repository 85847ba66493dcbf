"""Whether the gap between two groups of trials is within noise."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from deskproof.reports.catalog_fields import NOT_KNOWN
from deskproof.reports.groups import Key, differing, keyed, known_values, split
from deskproof.reports.rows import INSTANCE, LABEL, OPTION, SETTINGS, Row
from deskproof.reports.statistics import LEVEL, Stratum, exact_test, holm

MOST_GROUPS = 12
"""Past this the pairs are too many to read, and the allowance for their number leaves the test no power."""
_NOT_RIVALS = ("condition", "task", "version", "seed", "ended", "family", "app", f"{OPTION}level", f"{OPTION}errands")
"""Groups that differ in one of these did not have the same thing to do, or were sorted by how they fared."""


class Comparison(Struct, frozen=True, kw_only=True):
    """The counts are of the trials that could be compared."""

    first: Key
    second: Key
    first_k: int
    first_n: int
    second_k: int
    second_n: int
    paired: int
    """The instances that both ran."""
    unpaired: int
    """The trials that were compared only with others of their task."""
    left_out: int
    """The trials that had nothing to be compared with."""
    p: float
    """Two-sided."""
    adjusted_p: float
    """For the number of comparisons in the report."""
    finding: Literal["within_noise", "first_better", "second_better", "not_comparable"]


class Matched(NamedTuple):
    pairs: list[tuple[list[Row], list[Row]]]
    only_first: list[Row]
    only_second: list[Row]


def matched(first: Sequence[Row], second: Sequence[Row], names: Sequence[str]) -> Matched:
    """What is not known of two trials is no likeness between them."""
    ones, others = split(first, names), split(second, names)
    shared = {values: None for values in ones if values in others and NOT_KNOWN not in values}
    only_first, only_second = (
        [row for values, rows in side.items() if values not in shared for row in rows] for side in (ones, others)
    )
    return Matched([(ones[values], others[values]) for values in shared], only_first, only_second)


def strata(pairs: Iterable[tuple[Sequence[Row], Sequence[Row]]]) -> list[Stratum]:
    return [
        Stratum(sum(row.passed for row in first), len(first), sum(row.passed for row in second), len(second))
        for first, second in pairs
    ]


def totals(parts: Sequence[Stratum]) -> Stratum:
    return Stratum(*(sum(part[at] for part in parts) for at in range(4)))


def settings_to_match(first: Sequence[Row], second: Sequence[Row]) -> list[str]:
    """Where a side holds several agents, conditions or the like, each must meet its own kind on the other side."""
    names = [name for side in (first, second) for name in differing(side) if name in SETTINGS]
    # A label that only tells instances apart, such as a shard, may fall differently on the other side.
    for rows in (rows for side in (first, second) for rows in split(side, INSTANCE).values() if len(rows) > 1):
        names += [name for name in differing(rows) if name.startswith(LABEL)]
    return [name for name in dict.fromkeys(names) if known_values(first, name) & known_values(second, name)]


def rivals(rows: Sequence[Row], names: Sequence[str]) -> list[list[tuple[Key, list[Row]]]]:
    """The sets of groups within which a comparison makes sense."""
    parts = split(rows, [name for name in names if name in _NOT_RIVALS]).values()
    return [[group for group in keyed(part, names) if NOT_KNOWN not in group[0].values()] for part in parts]


def comparisons(sets: Iterable[Sequence[tuple[Key, list[Row]]]]) -> tuple[Comparison, ...]:
    found = [_compared(*one, *other) for groups in sets for one, other in combinations(groups, 2)]
    tested = [at for at, one in enumerate(found) if one.finding != "not_comparable"]
    for at, p in zip(tested, holm([found[at].p for at in tested]), strict=True):
        found[at] = replace(found[at], adjusted_p=p, finding=found[at].finding if p <= LEVEL else "within_noise")
    return tuple(found)


def _compared(first_key: Key, first: Sequence[Row], second_key: Key, second: Sequence[Row]) -> Comparison:
    """The finding is the way that the gap leans, until it is known how many comparisons there are."""
    apart = {"options" if name.startswith(OPTION) else name for name, _ in first_key.items() - second_key.items()}
    alike = [*settings_to_match(first, second), "condition"]
    if "options" in apart and "options" not in first_key:  # The gap is that option's alone if all the others agree.
        held = {name for row in (*first, *second) for name in row.fields if name.startswith(OPTION)}
        alike += sorted(held - first_key.keys())
    # An option changes how an instance looks, so a gap between two options can still be paired by seed.
    paired = matched(first, second, [*(name for name in INSTANCE if name not in apart & {"options"}), *alike])
    rest = matched(paired.only_first, paired.only_second, ["task", "version", *({"options"} - apart), *alike])
    parts = strata([*paired.pairs, *rest.pairs])
    tails = exact_test(parts)
    return Comparison(
        first=first_key,
        second=second_key,
        **totals(parts)._asdict(),
        paired=len(paired.pairs),
        unpaired=sum(len(one) + len(other) for one, other in rest.pairs),
        left_out=len(rest.only_first) + len(rest.only_second),
        p=tails.two_sided,
        adjusted_p=1.0,
        finding="not_comparable" if not parts else "first_better" if tails.more < tails.fewer else "second_better",
    )
