"""One thing that an errand has the agent do. It is data, so the answer key holds it and `check` needs no errand."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

import msgspec

from deskproof.checkers.checks import Finding
from deskproof.checkers.state import Path
from deskproof.core.office import OfficeState
from deskproof.core.rules import Action
from deskproof.tasks.screen import Screen

Traces = Mapping[Path, Any]
"""What input made or changed, each by its place in the app's state or the program's document."""


class Deed(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="deed", tag=True):
    """It names people and records as the screen does. A `log` is its app's `AppLog`, or its program's `DocumentLog`.

    Each deed of a day must claim one trace, and each trace must be claimed.
    """

    app: ClassVar[str]

    @staticmethod
    def traces(log: Any) -> Traces:
        """All that a deed of this kind may have left. Deeds that could claim the same trace share this function."""
        raise NotImplementedError

    def resembles(self, log: Any, path: Path, trace: Any) -> bool:
        """Whether the trace is an attempt at this deed, right or wrong."""
        raise NotImplementedError

    def judge(self, log: Any, path: Path, trace: Any) -> Finding:
        """For a trace that resembles it."""
        raise NotImplementedError

    @staticmethod
    def places(path: Path, trace: Any) -> Iterable[Path]:
        """Where `nothing else changed` finds that trace."""
        return (path,)

    def parts(self) -> "list[Deed]":
        """For a deed that leaves several traces: one deed for each."""
        return [self]

    def perform(self, screen: Screen) -> str | None:
        """From whatever view the app shows. One that files a case gives its number."""
        raise NotImplementedError

    def actions(self, state: Any) -> list[Action]:
        """The same with no window. A program's deed has none, since its page object works on a stand-in."""
        raise NotImplementedError

    def numbered(self, cases: Mapping[str, str]) -> Self:
        """With the numbers of these cases in place of what `filed` gave."""
        plain = msgspec.to_builtins(self)
        return self if not cases or (after := _swapped(plain, cases)) == plain else msgspec.convert(after, type(self))

    def awaits(self) -> set[str]:
        """What `filed` gave, wherever it stands in this deed."""
        return {text for text in _texts(msgspec.to_builtins(self)) if text.startswith(_FILED)}


_FILED = "the new case “"


def filed(title: object) -> str:
    """Stands for the number of the case that the agent files today under this title, in a deed or a text."""
    return f"{_FILED}{title}”"


def person_id(state: OfficeState, name: str) -> str:
    for key, person in state.people.items():
        if person.name == name:
            return key
    raise ValueError(f"nobody in {state.app} is called {name!r}")


def _swapped(value: Any, cases: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: _swapped(inner, cases) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_swapped(inner, cases) for inner in value)
    return cases.get(value, value) if isinstance(value, str) else value


def _texts(value: Any) -> Iterable[str]:
    if isinstance(value, dict | list | tuple):
        return (text for inner in (value.values() if isinstance(value, dict) else value) for text in _texts(inner))
    return [value] if isinstance(value, str) else []
