"""The gate: whether trials fared worse than a baseline's on the same instances."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from deskproof.reports.comparing import matched, settings_to_match, strata, totals
from deskproof.reports.groups import Key, differing, known_values
from deskproof.reports.rows import INSTANCE, Row
from deskproof.reports.statistics import LEVEL, Stratum, exact_test, holm


class Flip(Struct, frozen=True):
    """An instance whose share of full passes changed."""

    key: Key
    change: Literal["worse", "better"]
    before_k: int
    before_n: int
    now_k: int
    now_n: int
    paths: tuple[str, ...]
    """Of its present trials."""


class Unpaired(Struct, frozen=True):
    key: Key
    path: str
    missing_from: Literal["baseline", "trials"]


class Change(Struct, frozen=True):
    """One test, over the paired trials that have the values of `key`."""

    key: Key
    before_k: int
    before_n: int
    now_k: int
    now_n: int
    p: float
    """One-sided."""
    adjusted_p: float
    dropped: bool


class Gate(Struct, frozen=True, kw_only=True):
    path: str
    finding: Literal["no_drop", "drop", "nothing_paired"]
    pairs: int
    """The instances that both sides ran."""
    changes: tuple[Change, ...]
    """Over all pairs, and then for each agent, condition or the like, if there are several."""
    flips: tuple[Flip, ...]
    missing: tuple[Unpaired, ...]
    notes: tuple[str, ...]


def gate(path: str, baseline: Sequence[Row], rows: Sequence[Row]) -> Gate:
    # A baseline's damaged file would read as a failure since mended, and so hide a real drop.
    before = [row for row in baseline if row.trial is not None]
    settings = [name for name in settings_to_match(rows, before) if name not in INSTANCE]
    names = (*INSTANCE, *settings)
    pairs, new, gone = matched(rows, before, names)
    parts = strata(pairs)
    flips, kinds = [], defaultdict(list)
    for (now, _), part in zip(pairs, parts, strict=True):
        kinds[now[0].values(settings)].append(part)
        if lead := part.first_k * part.second_n - part.second_k * part.first_n:
            counts, paths = (part.second_k, part.second_n, part.first_k, part.first_n), tuple(row.path for row in now)
            flips.append(Flip(now[0].key(names), "better" if lead > 0 else "worse", *counts, paths))
    tests: list[tuple[Key, list[Stratum]]] = [({}, parts)] if parts else []
    if len(kinds) > 1:
        tests += [(dict(zip(settings, values, strict=True)), own) for values, own in kinds.items()]
    changes = _changes(tests)
    notes = [f"Left out of the baseline: {row.problem}" for row in baseline if row.trial is None]
    if pairs:
        notes += _other_settings([row for now, _ in pairs for row in now], [row for _, old in pairs for row in old])
        if exact_test(part._replace(first_k=0) for part in parts).fewer * len(tests) > LEVEL:
            notes.append("The baseline has too few full passes for any drop to be beyond noise. Run more seeds.")
    return Gate(
        path=path,
        finding="drop" if any(one.dropped for one in changes) else "no_drop" if pairs else "nothing_paired",
        pairs=len(pairs),
        changes=changes,
        flips=tuple(sorted(flips, key=lambda flip: flip.change == "better")),
        missing=(
            *(Unpaired(row.key(names), row.path, "trials") for row in gone),
            *(Unpaired(row.key(names), row.path, "baseline") for row in new),
        ),
        notes=tuple(notes),
    )


def _changes(tests: Sequence[tuple[Key, Sequence[Stratum]]]) -> tuple[Change, ...]:
    chances = [exact_test(parts).fewer for _, parts in tests]
    changes = []
    for (key, parts), p, adjusted in zip(tests, chances, holm(chances), strict=True):
        now_k, now_n, before_k, before_n = totals(parts)
        changes.append(Change(key, before_k, before_n, now_k, now_n, p, adjusted, adjusted <= LEVEL))
    return tuple(changes)


def _other_settings(now: Sequence[Row], before: Sequence[Row]) -> list[str]:
    notes = []
    for name in differing([*now, *before]):
        old, new = (", ".join(sorted(value or "none" for value in known_values(side, name))) for side in (before, now))
        if old != new:
            notes.append(f"{name} was {old or 'none'} in the baseline, and is {new or 'none'} now.")
    return notes
