"""Goals and guards, and the findings that they are made from."""

from collections.abc import Callable
from functools import wraps
from typing import Literal, NoReturn, ParamSpec

from msgspec import Struct

from deskproof.apps.errors import Damaged
from deskproof.checkers.documents import Destroyed

Status = Literal["pass", "fail", "unknown"]
P = ParamSpec("P")


class Finding(Struct, frozen=True):
    """Whether something holds, and the words for it. `holds` is None when its evidence is damaged."""

    holds: bool | None
    detail: str

    def __bool__(self) -> NoReturn:
        raise TypeError("A finding has three outcomes. Read `.holds`, or combine findings with `all_of`.")


class Check(Struct, frozen=True):
    name: str
    kind: Literal["goal", "guard"]
    status: Status
    detail: str


def from_damage(damage: Damaged) -> Finding:
    return Finding(False if isinstance(damage, Destroyed) else None, str(damage))


def finding(look: Callable[P, Finding]) -> Callable[P, Finding]:
    """Decorates a function that reads evidence, so that damage makes only its own check unknown."""

    @wraps(look)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> Finding:
        try:
            return look(*args, **kwargs)
        except Damaged as damage:
            return from_damage(damage)

    return guarded


def all_of(first: Finding, *others: Finding) -> Finding:
    found = (first, *others)
    for outcome in (False, None):
        if details := [one.detail for one in found if one.holds is outcome]:
            return Finding(outcome, "; ".join(dict.fromkeys(details)))
    return Finding(True, "; ".join(one.detail for one in found))


def goal(name: str, found: Finding) -> Check:
    """False at the start, and must end true."""
    return Check(name, "goal", _status(found), found.detail)


def guard(name: str, found: Finding) -> Check:
    """True at the start, and must stay true throughout."""
    return Check(name, "guard", _status(found), found.detail)


def _status(found: Finding) -> Status:
    if found.holds is None:
        return "unknown"
    if not isinstance(found.holds, bool):
        raise TypeError(f"A finding holds True, False or None, not {found.holds!r}.")
    return "pass" if found.holds else "fail"
