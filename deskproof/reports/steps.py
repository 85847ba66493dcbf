"""One trial in the order of time, with each driver call beside what landed in the journals."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from deskproof.core.records import Entry
from deskproof.guest.trial.driver_records import Answer, Call
from deskproof.guest.trial.records import Fired
from deskproof.trials.timeline import open_timeline

_LATE = 2000
"""In milliseconds. A driver may answer as soon as it has sent an event, before the app has acted on it."""
_PAUSE = 1500
"""In milliseconds: more than lies between two keystrokes of the user's."""


class Landed(NamedTuple):
    app: str
    entry: Entry


class Called(NamedTuple):
    call: Call
    landed: list[Landed]


class Burst(NamedTuple):
    """One thing that fired again and again, as lost typing does each second."""

    fired: Fired
    times: list[int]


Step = Called | Landed | Burst


class Landing(Struct, frozen=True):
    """The calls of one tool that got one answer, and how many reached a journal. Those that only look are left out."""

    tool: str
    answer: Answer
    calls: int
    landed: int
    unseen: int
    """The calls in trials that have no journal to read."""


def steps(calls: Sequence[Call], journals: Mapping[str, Sequence[Entry]], fired: Sequence[Fired]) -> list[Step]:
    """An `input` entry goes to the last call before it that could change something. Time is the only link."""
    called = [Called(call, []) for call in sorted(calls, key=lambda call: call.t)]
    acting = [one for one in called if not one.call.read_only]
    alone = []
    for landed in sorted((Landed(app, entry) for app in journals for entry in journals[app]), key=began):
        after = bisect_right(acting, landed.entry.t, key=began)
        cause = acting[after - 1] if after and landed.entry.actor == "input" else None
        if cause and (cause.call.end is None or landed.entry.t <= cause.call.end + _LATE):
            cause.landed.append(landed)
        else:
            alone.append(landed)
    found: list[Step] = [*called, *alone, *_bursts(fired)]
    return sorted(found, key=began)


def began(step: Step) -> int:
    return step.call.t if isinstance(step, Called) else step.entry.t if isinstance(step, Landed) else step.fired.t


def ended(step: Step) -> int:
    if isinstance(step, Called):
        return max(step.call.t, step.call.end or 0, *map(began, step.landed))
    return began(step)


def landings(run: str) -> tuple[Landing, ...]:
    """Empty if the calls cannot be read."""
    with open_timeline(run) as recorded:
        every, unseen = steps(recorded.calls, recorded.journals, ()), int(not recorded.journals)
    acting = (step for step in every if isinstance(step, Called) and not step.call.read_only)
    return summed(Landing(one.call.tool, one.call.answer, 1, int(bool(one.landed)), unseen) for one in acting)


def summed(parts: Iterable[Landing]) -> tuple[Landing, ...]:
    totals: dict[tuple[str, Answer], Counter[str]] = {}
    for part in parts:
        total = totals.setdefault((part.tool, part.answer), Counter())
        total.update(calls=part.calls, landed=part.landed, unseen=part.unseen)
    return tuple(Landing(*kind, n["calls"], n["landed"], n["unseen"]) for kind, n in sorted(totals.items()))


def _bursts(fired: Sequence[Fired]) -> list[Burst]:
    bursts: list[Burst] = []
    latest: dict[Fired, Burst] = {}
    for one in sorted(fired, key=lambda one: one.t):
        if (kind := replace(one, t=0)) not in latest or one.t > latest[kind].times[-1] + _PAUSE:
            latest[kind] = Burst(one, [])
            bursts.append(latest[kind])
        latest[kind].times.append(one.t)
    return bursts
