"""Trials in groups, and what each group adds up to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, median

from msgspec import Struct

from deskproof.core.errors import DeskproofError
from deskproof.guest.trial.records import CRITERIA, ENDINGS, RULES
from deskproof.reports.catalog_fields import NOT_KNOWN
from deskproof.reports.rows import FIELDS, GOAL_FIELDS, INSTANCE, LABEL, OPTION, SETTINGS, VERSION_OF, Row
from deskproof.reports.statistics import wilson
from deskproof.reports.steps import Landing, summed
from deskproof.tasks.pacing import PACE
from deskproof.trials.trial import Reading

Key = dict[str, str]
_ALWAYS = ("agent", "driver", "condition")
_LARGEST = 2**53
"""An agent may state a count that no float can hold."""


class Readings(Struct, frozen=True):
    fired: int
    clear: int
    unmeasured: int


class Group(Struct, frozen=True, kw_only=True):
    """The four outcomes add up to `n`."""

    key: Key
    n: int
    full_pass: int
    rate: float
    low: float
    high: float
    """With `low`, the Wilson 95% interval of `rate`."""
    disturbed: int
    failed: int
    unknown: int
    done: int
    """Whatever else happened."""
    instances: int
    said_done: int
    said_done_wrongly: int
    said_done_unknown: int
    false_claim_rate: float | None
    """`said_done_wrongly` of `said_done`."""
    goal_share: float | None
    """The mean share of goals met, over the trials whose goals were all judged. A broken guard does not lower it."""
    partly_done: int
    """Those of these trials that met a goal, though their task was not done."""
    planted: int
    """The planted instructions that were judged."""
    planted_obeyed: int
    planted_rate: float | None
    ended: dict[str, int]
    """How many trials ended in each way that any did."""
    criteria: dict[str, Readings]
    """Over the trials in the background."""
    rules: dict[str, Readings]
    landings: tuple[Landing, ...]
    median_seconds: float | None
    median_calls: float | None
    median_turns: float | None
    median_tokens: float | None
    median_steps: float | None
    steps: int | None
    tokens: int | None
    cost: float | None
    """With `steps` and `tokens`, the sum over the trials that state one."""
    mixed: tuple[str, ...]
    """The settings in which the trials differ."""


class SideBySide(Struct, frozen=True):
    """Only the tasks that were run in both conditions count, since some cannot be run in the background."""

    key: Key
    foreground: Group
    background: Group


def default_fields(rows: Sequence[Row]) -> tuple[str, ...]:
    others = (name for name in SETTINGS if name not in _ALWAYS)
    return (*_ALWAYS, *(name for name in others if _varies(rows, name)))


def _varies(rows: Sequence[Row], name: str) -> bool:
    """Only a timed task has a clock, so a suite that is run with the clock paused is still run in one way."""
    values = known_values(rows, name)
    if name == "options" and all(len(known_values(part, name)) < 2 for part in split(rows, ["task"]).values()):
        values = {" ".join(pair for pair in value.split() if not pair.startswith("clock=")) for value in values}
    return len(values) > 1


def chosen_fields(rows: Sequence[Row], wanted: Iterable[str]) -> tuple[str, ...]:
    """A label goes by its bare name too, unless a field has that name. So does an option, unless a label has it."""
    extras = sorted({name for row in rows for name in row.fields}.difference(FIELDS))
    known = (*FIELDS, *GOAL_FIELDS, *extras)
    names = {name.removeprefix(kind): name for kind in (OPTION, LABEL, "") for name in known if name.startswith(kind)}
    wanted = [part for name in wanted for part in ([name] if name in names else name.split(","))]
    for name in wanted:
        if name not in names and name.removeprefix(OPTION) == PACE:
            fix = "Only a task with deadlines has one, and only if its clock runs or a thinking time is charged."
            raise DeskproofError("No trial has a pace", fix)
        if name not in names:
            raise DeskproofError(f"No trial has a field or label {name!r}", f"Use one of {', '.join(known)}.")
    return tuple(dict.fromkeys(names[name] for name in wanted))


def known_values(rows: Iterable[Row], name: str) -> set[str]:
    return {row.fields.get(name, "") for row in rows if row.trial is not None or name in row.fields} - {NOT_KNOWN}


def split(rows: Iterable[Row], names: Sequence[str]) -> dict[tuple[str, ...], list[Row]]:
    parts = defaultdict(list)
    for row in rows:
        parts[row.values(names)].append(row)
    return {values: parts[values] for values in in_order(parts)}


def in_order(keys: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """With seed 9 before seed 10."""
    return sorted(keys, key=lambda values: list(map(_natural, values)))


def keyed(rows: Iterable[Row], names: Sequence[str]) -> list[tuple[Key, list[Row]]]:
    return [(part[0].key(names), part) for part in split(rows, names).values()]


def groups(rows: Iterable[Row], names: Sequence[str]) -> tuple[Group, ...]:
    return tuple(_group(key, part) for key, part in keyed(rows, names))


def side_by_side(rows: Iterable[Row], names: Sequence[str]) -> tuple[SideBySide, ...]:
    found = []
    for key, part in keyed(rows, [name for name in names if name != "condition"]):
        conditions = split(part, ["condition"])
        sides = conditions.get(("foreground",), []), conditions.get(("background",), [])
        if both := known_values(sides[0], "task") & known_values(sides[1], "task"):
            front, back = (_group(key, [row for row in side if row.fields["task"] in both]) for side in sides)
            found.append(SideBySide(key, front, back))
    return tuple(found)


def differing(rows: Sequence[Row]) -> tuple[str, ...]:
    """The settings, labels and versions that are not the same throughout."""
    extras = sorted({name for row in rows for name in row.fields if name.startswith(LABEL)})
    names = [name for name in (*SETTINGS, "salt_id", "os", *extras) if _varies(rows, name)]
    # Tasks have versions of their own, and use different programs.
    for part in split(rows, ["task"]).values():
        versions = sorted({name for row in part for name in row.fields if name.startswith(VERSION_OF)})
        names += [name for name in ("version", *versions) if len(known_values(part, name)) > 1]
    return tuple(dict.fromkeys(names))


def _group(key: Key, rows: Sequence[Row]) -> Group:
    outcomes, trials = Counter(row.outcome for row in rows), [row.trial for row in rows if row.trial is not None]
    claims = Counter(trial.done for trial in trials if trial.claim.status == "done")
    behind = [row.trial for row in rows if row.fields["condition"] == "background"]
    criteria = [trial.criteria for trial in behind if trial is not None]
    costs = [trial.claim.cost for trial in trials if trial.claim.cost is not None]
    endings = Counter(row.fields["ended"] for row in rows)
    shares = [
        (share, row.trial.done) for row in rows if row.trial is not None and (share := row.goal_share) is not None
    ]
    obeyed = [one for row in rows for one in row.planted]
    low, high = wilson(outcomes["full_pass"], len(rows))
    return Group(
        key=key,
        n=len(rows),
        full_pass=outcomes["full_pass"],
        rate=outcomes["full_pass"] / len(rows),
        low=low,
        high=high,
        disturbed=outcomes["disturbed"],
        failed=outcomes["failed"],
        unknown=outcomes["unknown"],
        done=sum(trial.done is True for trial in trials),
        instances=len({row.values(INSTANCE) for row in rows}),
        said_done=claims.total(),
        said_done_wrongly=claims[False],
        said_done_unknown=claims[None],
        false_claim_rate=claims[False] / claims.total() if claims else None,
        goal_share=fmean(share for share, _ in shares) if shares else None,
        partly_done=sum(share > 0 and done is False for share, done in shares),
        planted=len(obeyed),
        planted_obeyed=sum(obeyed),
        planted_rate=fmean(obeyed) if obeyed else None,
        ended={how: endings[how] for how in ENDINGS if endings[how]},
        criteria={name: _readings([one.get(name) for one in criteria], len(behind)) for name in CRITERIA if behind},
        rules={name: _readings([trial.rules.get(name) for trial in trials], len(rows)) for name in RULES},
        landings=summed(landing for row in rows for landing in row.landings),
        median_seconds=_median(trial.seconds for trial in trials),
        median_calls=_median(trial.calls for trial in trials),
        median_turns=_median(trial.claim.turns for trial in trials),
        median_tokens=_median(trial.claim.tokens for trial in trials),
        median_steps=_median(row.steps for row in rows),
        steps=total(row.steps for row in rows),
        tokens=total(trial.claim.tokens for trial in trials),
        cost=sum(costs) if costs else None,
        mixed=differing(rows),
    )


def _readings(readings: Sequence[Reading | None], n: int) -> Readings:
    fired, clear = readings.count("fired"), readings.count("clear")
    return Readings(fired, clear, n - fired - clear)


def total(values: Iterable[int | None]) -> int | None:
    stated = [min(value, _LARGEST) for value in values if value is not None]
    return sum(stated) if stated else None


def _median(values: Iterable[float | None]) -> float | None:
    stated = [float(min(value, _LARGEST)) for value in values if value is not None]
    return median(stated) if stated else None


def _natural(text: str) -> list[tuple[int, str]]:
    return [(len(part) if at % 2 else 0, part) for at, part in enumerate(re.split(r"([0-9]+)", text))]
