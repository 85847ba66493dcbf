"""Findings about a world that moves by itself: that its inputs lead to what its journal says, and its points."""

from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import msgspec

from deskproof.checkers.checks import Check, Finding, Missed, finding, goal
from deskproof.checkers.evidence import AppLog
from deskproof.core.catalog import app_spec
from deskproof.core.rules import Refused
from deskproof.core.script import timed_rules
from deskproof.core.ticks import LiveState

S = TypeVar("S", bound=LiveState)

REPLAYS = "inputs replay"

_replayed: WeakKeyDictionary[AppLog[Any], tuple[int, LiveState]] = WeakKeyDictionary()
"""How far each journal has been replayed, since that of a run under way is checked again at each step."""


@finding
def replays(log: AppLog[S]) -> Finding:
    """It holds or is unknown: no app writes a journal of which it is false."""
    rules = timed_rules(app_spec(log.app).rules.load())
    kinds, (done, state) = rules.actions(), _replayed.get(log, (0, log.start))
    for entry in log.entries[done:]:
        if entry.actor != "app" and entry.refused is None:
            try:
                state = rules.apply(state.at(entry.t), msgspec.convert(entry.args, kinds[entry.action]))
            except (KeyError, Refused, msgspec.ValidationError):
                raise log.damage(f"the rules do not take this `{entry.action}`", entry.seq) from None
    if state != log.end:
        raise log.damage("its inputs do not lead to the outcomes that it records")
    _replayed[log] = len(log.entries), state
    return Finding(True, f"the inputs lead to the recorded outcomes of {log.app}")


def present(log: AppLog[S]) -> S:
    """The state when the run was stopped, or as far as its clock is known to have come."""
    return log.end.at(log.until)


def scored(name: str, earned: int, *, mark: int, most: int, detail: str, final: bool) -> Check:
    """A goal that is met by `mark` points of `most`. It is `final` once no more can be earned."""
    words, kind = f"{earned} of {most} points, where {mark} pass: {detail}", Missed if final else Finding
    found = Finding(True, words, mark, earned) if earned >= mark else kind(False, words, mark, earned)
    return goal(name, found, points=(min(earned, most), most))
