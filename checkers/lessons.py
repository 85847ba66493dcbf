"""The one goal of a lesson's task: points for the parts that are right at two pickups, of which the last decides."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TypeVar

from deskproof.checkers.checks import Check, Finding, Missed, all_of, finding, from_damage, goal
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.evidence import AppLog, S
from deskproof.checkers.timed import instant
from deskproof.checkers.words import listed
from deskproof.core.errors import Damaged

V = TypeVar("V")
W = TypeVar("W")

FOLLOWED = "lesson followed"
Judge = Callable[[V], Finding]


def followed(
    log: DocumentLog[V],
    parts: Mapping[str, Judge[DocumentLog[V]]],
    *,
    early: Collection[str],
    tidy: Judge[DocumentLog[V]] | None = None,
) -> Check:
    """The goal `lesson followed`. Each judge gets the document with a pickup's copy as its `end`.

    `parts` are by name. Each must be wrong at the start. It earns a point at the last pickup, and one at the first
    if it is among the `early`. `tidy` is what is right at the start and must stay so, such as "no extra object": it
    earns nothing, and a copy that lacks it earns nothing either.

    The file as it was saved at the stop stands for each pickup that was still to come.
    """

    def copy(number: int) -> tuple[str, DocumentLog[V] | None]:
        saved = log.saved()
        if (made := saved.pickups[number - 1]).damage is not None:
            raise made.damage
        if made.value is not None:
            return f"the copy of {instant(made.at)}", log.as_picked_up(number)
        return ("the file at the stop", log) if saved.stopped else (f"the copy of {instant(made.at)}", None)

    return _at_two_moments(partial(copy, 1), partial(copy, 2), parts, early, tidy)


def followed_in(
    log: AppLog[S], first: int, last: int, parts: Mapping[str, Judge[S]], *, early: Collection[str]
) -> Check:
    """As `followed`, for work in one of our own apps. Each judge gets its state at the end of those milliseconds."""

    def state(t: int) -> tuple[str, S | None]:
        what = "the state at the stop" if log.stopped and log.until < t else f"the state at {instant(t)}"
        return what, log.at(t) if log.has_passed(t) else None

    return _at_two_moments(partial(state, first), partial(state, last), parts, early, None)


def _at_two_moments(
    first: Callable[[], tuple[str, W | None]],
    last: Callable[[], tuple[str, W | None]],
    parts: Mapping[str, Judge[W]],
    early: Collection[str],
    tidy: Judge[W] | None,
) -> Check:
    """A moment gives its name and the work then, or None if it is still to come."""
    if not parts or not set(early) <= set(parts):
        raise ValueError("A lesson's task needs parts, and each of the early ones must be among them.")
    ahead, before = _judged(first, {name: parts[name] for name in early}, tidy) if early else (0, None)
    earned, found = _judged(last, parts, tidy)
    words = f"{found.detail}. Points: {earned} of {len(parts)} for that"
    if before is not None:
        words += f", and {ahead} of {len(early)} for {before.detail}"
    return goal(FOLLOWED, found.reworded(words), points=(ahead + earned, len(early) + len(parts)))


def _judged(
    moment: Callable[[], tuple[str, W | None]], parts: Mapping[str, Judge[W]], tidy: Judge[W] | None
) -> tuple[int, Finding]:
    try:
        what, work = moment()
    except Damaged as damage:
        return 0, from_damage(damage)
    if work is None:
        return 0, Finding(None, f"{what} is still to come")
    found = {name: finding(judge)(work) for name, judge in parts.items()}
    kept = [finding(tidy)(work)] if tidy else []
    whole = all_of(*(judged := [*kept, *(one.reworded(f"{name}: {one.detail}") for name, one in found.items())]))
    earned = sum(one.holds is True for one in found.values()) if all(one.holds for one in kept) else 0
    wrong = [one.detail for one in judged if one.holds is whole.holds]
    words = f"{what}: {'all is as the lesson shows' if whole.holds else listed(wrong, '; ')}"
    return earned, (Missed if whole.holds is False else Finding)(whole.holds, words, whole.expected, whole.found)
