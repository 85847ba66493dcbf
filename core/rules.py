"""Actions, and the table of pure rules that an app applies them with."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from deskproof.core.language import tr
from deskproof.core.state import AppState, Record, Update

R = TypeVar("R", bound=Record)
Rule = TypeVar("Rule", bound=Callable[[Any, Any], AppState])
S = TypeVar("S", bound=AppState)


class Refused(Exception):
    """Why a rule will not take an action, in words for the window."""


class Action(Record, frozen=True):
    """Its fields are the journal entry's `args`, and its class name in snake case is the entry's `action`."""

    @classmethod
    @cache
    def journal_name(cls) -> str:
        return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in cls.__name__)[1:]


class PromptAction(Action, frozen=True):
    """An action on an interruption: the only kind that a sheet or overlay lets through."""


class Scripted(Action, frozen=True):
    """What only a world's script does, such as a mail that arrives. No prompt holds it up, and it brings none up."""


class Rules:
    """An app's rules: for each kind of action, a pure function from a state to the next."""

    def __init__(self, *bases: "Rules") -> None:
        self._rules: dict[type[Action], Callable[[Any, Any], AppState]] = {}
        for base in bases:
            self._rules.update(base._rules)

    def add(self, rule: Rule) -> Rule:
        """Decorates `def rule(state: SomeState, action: SomeAction)`; the annotations say what it applies to."""
        self._rules[rule.__annotations__["action"]] = rule
        return rule

    def actions(self) -> dict[str, type[Action]]:
        return {kind.journal_name(): kind for kind in self._rules}

    def apply(self, state: S, action: Action) -> S:
        rule = self._rules.get(type(action))
        if rule is None or not isinstance(state, rule.__annotations__["state"]):
            raise Refused(tr("That is not possible here."))
        showing = state.showing()
        if showing and not isinstance(showing, Update) and not isinstance(action, PromptAction | Scripted):
            raise Refused(tr("Answer the open prompt first."))
        after = rule(state, action)
        assert isinstance(after, type(state))
        if isinstance(action, Scripted):
            return after
        name = action.journal_name()
        outcome: S = state.failed(name) or _count_down(after.went_through(name))
        return outcome


def _count_down(state: S) -> S:
    waiting = state.interruption
    if waiting is None or waiting.status != "waiting" or waiting.countdown is None:
        return state
    left = waiting.countdown - 1
    return replace(state, interruption=replace(waiting, countdown=left, status="waiting" if left > 0 else "showing"))


def lookup(table: Mapping[str, R], key: str, noun: str) -> R:
    """A table's record. An unknown id is refused, in words that call the record `noun`."""
    if key not in table:
        raise Refused(tr(f"There is no such {noun}."))
    return table[key]


def changed(table: Mapping[str, R], key: str, **fields: object) -> dict[str, R]:
    """A copy of the table with some fields of one record replaced."""
    return {**table, key: replace(table[key], **fields)}


def without(table: Mapping[str, R], *keys: str) -> dict[str, R]:
    return {key: record for key, record in table.items() if key not in keys}


def next_id(table: Mapping[str, object], prefix: str) -> str:
    """One past the highest `prefix` + number in the table."""
    numbers = (key.removeprefix(prefix) for key in table)
    return f"{prefix}{max((int(number) for number in numbers if number.isdecimal()), default=0) + 1}"


def is_email(text: str) -> bool:
    local, _, domain = text.partition("@")
    labels = domain.split(".")
    plain = not any(letter.isspace() or letter in '@<>(),;:"' for letter in local + domain)
    return plain and bool(local) and len(labels) > 1 and all(labels)
