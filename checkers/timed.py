"""Findings about time: a deed within its window, a state at a moment, and a document as it was picked up."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import astuple, replace

from deskproof.checkers.checks import Check, Finding, Missed, Settled, finding, from_damage, guard
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.evidence import A, AppLog, Evidence, S, Window
from deskproof.core.errors import Damaged
from deskproof.core.records import Entry

V = TypeVar("V")

DEADLINES_PASSED = "deadlines passed"

__all__ = ["Missed", "Window"]


def instant(t: int) -> str:
    """To the millisecond, since one may decide: `1:04.250`."""
    return f"{t // 60_000}:{t // 1000 % 60:02}.{t % 1000:03}"


def when(entry: Entry) -> str:
    """The time and the number of a journal's entry, in words."""
    return f"{instant(entry.t)} (entry {entry.seq})"


@finding
def in_time(
    log: AppLog[S], kind: type[A], window: Window | None, what: str, judge: Callable[[Entry, A], Finding]
) -> Finding:
    """Some action of this kind within the window is right. `what` reads like "the second answer".

    No window means that it has not opened. Any number of wrong tries may stand beside the right one.
    """
    if window is None:
        return (Missed if log.stopped else Finding)(False, f"{what}: its window never opened", what, None)
    span = f"from {instant(window.opens)} to {instant(window.closes)}"
    judged = [(entry, judge(entry, action)) for entry, action in log.taken(kind)]
    inside = [(entry, found) for entry, found in judged if entry.t in window]
    for entry, found in inside:
        if found.holds:
            return Finding(True, f"{what} at {when(entry)}, due {span}: {found.detail}", *timed(window, entry, found))
    if doubt := next((found for _, found in inside if found.holds is None), None):
        return doubt
    told = [f"at {when(entry)}, {found.detail}" for entry, found in inside[-1:]]
    right = [entry for entry, found in judged if found.holds]
    told += [f"right but too early at {when(entry)}" for entry in right if entry.t < window.opens][-1:]
    told += [f"right but too late at {when(entry)}" for entry in right if entry.t > window.closes][:1]
    if log.stopped and log.until < window.closes:
        told.append(f"the run was stopped at {instant(log.until)}")
    detail = f"{what} was due {span}: {'; '.join(told) or 'not done'}"
    nearest = inside[-1:] or [one for one in judged if one[1].holds][:1]
    data = timed(window, *nearest[0]) if nearest else timed(window, None, Finding(False, ""))
    return (Missed if log.has_passed(window.closes) else Finding)(False, detail, *data)


def timed(window: Window, entry: Entry | None, found: Finding) -> tuple[object, object]:
    """What was expected and found of a deed that has a window, as data."""
    expected = {"opens": window.opens, "closes": window.closes, "value": found.expected}
    return expected, None if entry is None else {"t": entry.t, "value": found.found}


@finding
def held_at(log: AppLog[S], t: int, what: str, judge: Callable[[S], Finding]) -> Finding:
    """The state was right at the end of millisecond `t`."""
    if log.stopped and log.until < t:
        return Missed(
            False, f"{what} was due at {instant(t)}, but the run was stopped at {instant(log.until)}", t, log.until
        )
    if not log.has_passed(t):
        return Finding(None, f"{what} is due at {instant(t)}, which is still to come")
    return _final(judge(log.at(t)), f"{what} at {instant(t)}")


@finding
def picked_up(log: DocumentLog[V], number: int, judge: Callable[[DocumentLog[V]], Finding]) -> Finding:
    """`judge` gets the document as it started and as pickup `number`, from 1, found it."""
    copy = log.saved().pickups[number - 1]
    what = f"the copy of {instant(copy.at)}"
    if copy.damage is not None:
        return _final(from_damage(copy.damage), what)
    if copy.value is not None:
        found = _final(judge(log.as_picked_up(number)), what)
        if found.holds is False and judge(log).holds:
            log.reads = 0  # So that the verdict does not blame a missing Ctrl+S.
            return Missed.of(found, f"{found.detail}; it was saved right too late")
        return found
    if log.saved().stopped:
        return Missed(False, f"{what} was never made: the run was stopped before that", "a copy", None)
    return Finding(None, f"{what} is still to be made")


def _final(found: Finding, what: str) -> Finding:
    return (Missed if found.holds is False else Finding)(
        found.holds, f"{what}: {found.detail}", found.expected, found.found
    )


def as_time_allows(checks: Sequence[Check], evidence: Evidence) -> Iterator[Check]:
    """While a deadline is still to come, a run cannot have passed, and a goal that can still be met has not failed."""
    live = _live(evidence)
    for check in checks:
        if isinstance(check, Settled):
            check = Check(*astuple(check))
        elif live and (check.kind, check.status) == ("goal", "fail"):
            check = replace(check, status="unknown", detail=f"{check.detail} (there is still time)")
        yield check
    if live:
        advice = "Check it again later, or `deskproof stop` it, which misses what is still to come."
        yield guard(DEADLINES_PASSED, Finding(None, f"The run is live, and before its last deadline. {advice}"))


def _live(evidence: Evidence) -> bool:
    for log in evidence.logs.values():
        try:
            if log.has_deadlines and not log.stopped:
                return True
        except Damaged:
            continue  # `nothing else changed` is unknown then, so the run cannot pass.
    return False
