"""Mean score against pace, which shows how fast a world an agent can keep up with."""

from collections.abc import Iterator, Sequence
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from deskproof.reports.catalog_fields import NOT_KNOWN, installed
from deskproof.reports.groups import Key, keyed, known_values, split
from deskproof.reports.rows import INSTANCE, OPTION, Row
from deskproof.reports.statistics import wilson
from deskproof.tasks.pacing import LISTED_PACES, PACE, pace_matters

PACE_FIELD = OPTION + PACE


class PacePoint(Struct, frozen=True, kw_only=True):
    pace: int
    n: int
    score: float
    """The mean. A trial that is unknown, or took a short cut, counts as 0."""
    low: float
    high: float
    """With `low`, a 95% interval of `score`."""
    unknown: int


class PaceCurve(Struct, frozen=True):
    key: Key
    points: tuple[PacePoint, ...]
    """From the slowest pace."""


def with_full_pace(rows: Sequence[Row]) -> list[Row]:
    """A run does not store the default. A trial on which no pace could have an effect is given none."""
    paced = {row.fields["task"] for row in rows if _has_pace(row)}
    paced |= {name for name in known_values(rows, "task") if (task := installed(name)) and PACE in task.options}

    def at_full_pace(row: Row) -> bool:
        options = {name.removeprefix(OPTION): value for name, value in row.fields.items() if name.startswith(OPTION)}
        return row.fields["task"] in paced and row.fields["options"] != NOT_KNOWN and pace_matters(options)

    return [
        replace(row, fields={PACE_FIELD: LISTED_PACES[0]} | row.fields) if at_full_pace(row) else row for row in rows
    ]


def curves(rows: Sequence[Row], names: Sequence[str]) -> tuple[PaceCurve, ...]:
    return tuple(
        PaceCurve(key, tuple(_point(int(pace), some) for (pace,), some in split(part, [PACE_FIELD]).items()))
        for key, part in _lines(rows, names)
    )


def caveats(rows: Sequence[Row], names: Sequence[str]) -> Iterator[str]:
    if count := sum(not _has_pace(row) for row in rows):
        why = "their task takes none, or their clock was paused with no thinking time"
        yield f"Trials left out of score against pace, since they have no pace: {count}. Either {why}."
    drawn = [name for name in INSTANCE if name != "options"]
    for _, part in _lines(rows, names):
        if len({frozenset(split(some, drawn)) for some in split(part, [PACE_FIELD]).values()}) > 1:
            yield "The paces were not all run on the same instances, so their mean scores may differ for that reason."
            return


def _lines(rows: Sequence[Row], names: Sequence[str]) -> list[tuple[Key, list[Row]]]:
    return keyed(filter(_has_pace, rows), [name for name in names if name != PACE_FIELD])


def _has_pace(row: Row) -> bool:
    return len(pace := row.fields.get(PACE_FIELD, "")) <= 3 and pace.isdecimal()


def _point(pace: int, rows: Sequence[Row]) -> PacePoint:
    trials = [row.trial for row in rows if row.trial is not None]
    earned = fsum(min(max(trial.score or 0, 0), 1) for trial in trials if trial.gui_only)
    # No scores from 0 to 1 vary more than passes and fails with the same mean, so their interval is wide enough.
    low, high = wilson(earned, len(rows))
    unknown = sum(row.outcome == "unknown" for row in rows)
    return PacePoint(pace=pace, n=len(rows), score=earned / len(rows), low=low, high=high, unknown=unknown)
