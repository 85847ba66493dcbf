"""What a task's file is made of. docs/writing-a-task.md walks through one."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from deskproof.core.state import AppState
from deskproof.fixtures.document import Document
from deskproof.tasks.screen import Screen
from deskproof.tasks.timeline import Timeline

B = TypeVar("B")
K = TypeVar("K")
Steps = Callable[[Screen, Any], None]


class About(NamedTuple):
    """A task's `TASK`."""

    apps: tuple[str, ...]
    version: int = 1
    background: bool = True
    """False if the task needs the real pointer."""
    interruptible: bool = False
    """Whether it takes the `interrupt` option. The interruption comes in the first app."""
    timed: bool = False
    """Whether its scenarios have a timeline. It then takes the `clock` option."""
    fixed: bool = False
    """Whether every seed gives the same instance. The audit then skips the test of spread."""


class Answer(NamedTuple):
    """What the audit needs to show that no other answer fits, and that no fixed guess pays."""

    value: object
    """What `fits` must find, and find alone."""
    place: int
    """Where it sits among the candidates that the screen offers, from 0."""
    among: int

    @classmethod
    def of(cls, value: object, candidates: Sequence[object]) -> "Answer":
        return cls(value, candidates.index(value), len(candidates))


class Scenario(NamedTuple, Generic[B, K]):
    brief: B
    key: K
    worlds: Sequence[AppState | Document[Any]]
    answer: Answer
    timeline: Timeline | None = None
    now: str | None = None
    """What outside programs show, such as `2027-03-04T09:30`. By default that of the task's apps, or its company."""

    def shown(self) -> list[object]:
        """What `fits` gets after the brief: the worlds, and in a timed task the script's actions."""
        return [*self.worlds, *([self.timeline.actions()] if self.timeline else [])]


class Mistake(NamedTuple):
    name: str
    caught_by: str | None
    """The check that must fail. Only `idle` names none."""
    steps: Steps


def mistake(*, caught_by: str) -> Callable[[Steps], Mistake]:
    """Marks a plausible wrong way to do the task. It goes by the function's name."""
    return lambda steps: Mistake(steps.__name__, caught_by, steps)
