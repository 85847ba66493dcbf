"""What a driver claimed of its calls, and how many of those reached a journal."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from deskproof.core.errors import Damaged
from deskproof.guest.trial.driver_records import CALLS, Answer, Call, parse_calls
from deskproof.reports.steps import Called, steps
from deskproof.trials.recorded import read_sealed
from deskproof.trials.timeline import Timeline, open_timeline


class Landing(Struct, frozen=True):
    """The calls of one tool that got one answer. Those that only look are not counted."""

    tool: str
    answer: Answer
    calls: int
    landed: int
    unseen: int
    """The calls in trials that have no journal to read."""


def calls_of(recorded: Timeline) -> list[Call]:
    """Raises Damaged."""
    if recorded.record is None or recorded.record.settings.driver is None:
        return []
    return parse_calls(read_sealed(recorded.guest, recorded.record, CALLS), recorded.guest.label(CALLS))


def landings(run: str) -> tuple[Landing, ...]:
    """Empty if the calls cannot be read."""
    try:
        with open_timeline(run) as recorded:
            every = steps(calls_of(recorded), recorded.journals, ())
    except Damaged:
        return ()
    acting = (step for step in every if isinstance(step, Called) and not step.call.read_only)
    unseen = int(not recorded.journals)
    return summed(Landing(one.call.tool, one.call.answer, 1, int(bool(one.landed)), unseen) for one in acting)


def summed(parts: Iterable[Landing]) -> tuple[Landing, ...]:
    totals: dict[tuple[str, Answer], Counter[str]] = {}
    for part in parts:
        total = totals.setdefault((part.tool, part.answer), Counter())
        total.update(calls=part.calls, landed=part.landed, unseen=part.unseen)
    return tuple(Landing(*kind, n["calls"], n["landed"], n["unseen"]) for kind, n in sorted(totals.items()))
