"""What a task's file is made of. docs/guides/write-a-task.md walks through one."""

from collections.abc import Callable, Sequence
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from deskproof.core.rules import Action
from deskproof.core.state import AppState
from deskproof.fixtures.document import Document
from deskproof.tasks.decisions import Decision
from deskproof.tasks.screen import Screen
from deskproof.tasks.timeline import Timeline

B = TypeVar("B")
K = TypeVar("K")
Steps = Callable[[Screen, Any], None]
Script = Sequence[tuple[int, Action]]
"""What a timed task's `fits` gets last: the time or the delay of each event, with its action."""

_PARTS = ("Brief", "Key", "generate", "fits", "check", "allowed", "solve", "migrate_key")


class About(NamedTuple):
    """A task's `TASK`: the apps that it opens, and what kind of task it is."""

    apps: tuple[str, ...]
    version: int = 1
    background: bool = True
    """False if the task needs the real pointer."""
    interruptible: bool = False
    """Whether it takes the `interrupt` option. The interruption comes in the first app."""
    timed: bool = False
    """Whether its scenarios have a timeline. It then takes the options `clock` and `pace`."""
    fixed: bool = False
    """Whether every seed gives the same instance. The audit then skips the test of spread."""
    steps: int = 100
    """How many steps a model gets: at least twice what the solution takes, with room to look around."""
    base: ModuleType | None = None
    """Set by `variant`: a private copy of the task that this one varies."""
    kind: Callable[[ModuleType], Any] | None = None
    """Set by `working_day`: makes the task from its file, which then needs no other part."""
    multilingual: bool = False
    """Whether all its text goes through the catalogues. It then takes the `language` option."""
    lesson: bool = False
    """Whether Harbour Meet plays a lesson. It then takes `playback`, and its first pickup may hold anything."""


class Answer(NamedTuple):
    """What the audit needs to show that no other answer fits, and that no fixed guess pays."""

    value: object
    """What `fits` must find, and find alone."""
    place: int
    """Where it sits among the candidates that the screen offers, from 0."""
    among: int
    """How many candidates there are: two or more, unless the task is fixed."""
    candidates: Sequence[object] = ()
    """The hunt for shortcuts takes these, if the scenario has no `decisions`."""

    @classmethod
    def of(cls, value: object, candidates: Sequence[object]) -> "Answer":
        return cls(value, candidates.index(value), len(candidates), tuple(candidates))


class Scenario(NamedTuple, Generic[B, K]):
    """What `generate` gives: one instance of the task, with a world for each of its apps."""

    brief: B
    key: K
    worlds: Sequence[AppState | Document[Any]]
    answer: Answer
    timeline: Timeline | None = None
    now: str | None = None
    """What outside programs show, such as `2027-03-04T09:30`. By default that of the task's apps, or its company."""
    decisions: Sequence[Decision] = ()
    """Each choice among records that the task asks for, for the hunt for shortcuts."""
    steps: int | None = None
    """How many steps a model gets, if that depends on the instance."""

    def shown(self) -> list[object]:
        """What `fits` gets after the brief: the worlds, and in a timed task the script's actions."""
        return [*self.worlds, *([self.timeline.actions()] if self.timeline else [])]


class Mistake(NamedTuple):
    """A wrong way to do a task, as `mistake` makes it. Another mistake may call its `steps`."""

    name: str
    caught_by: str | None
    """The check that must fail. Only `idle` names none."""
    steps: Steps


def mistake(*, caught_by: str) -> Callable[[Steps], Mistake]:
    """Marks a plausible wrong way to do the task. It goes by the function's name."""
    return lambda steps: Mistake(steps.__name__, caught_by, steps)


class Shortcut(NamedTuple):
    """A rule that ignores what a task is about, as `shortcut` makes it."""

    name: str
    chance: int | None
    guess: Callable[..., object]


def shortcut(*, chance: int | None = None) -> Callable[[Callable[..., object]], Shortcut]:
    """Marks a rule that must not beat chance. It gets what `fits` gets, and returns its guess at the Answer's value.

    `chance` is how often a blind guess of that kind is right, in percent. By default it is one in the Answer's `among`.
    """
    return lambda guess: Shortcut(guess.__name__, chance, guess)


def variant(task: ModuleType, /, **changes: Any) -> About:
    """The `TASK` of a file that is another task with something changed: `TASK = variant(acme_01, ROWS=20)`.

    A keyword sets a field of `About`, or replaces a name of that task's file; None drops a mistake. The parts,
    mistakes and shortcuts that the new file defines replace or join the task's own. All this happens in a copy of the
    task's module, so its functions see the changes, while a call such as `acme_01.check(...)` still gets the original.
    """
    spec = getattr(task, "__spec__", None)
    if not (spec and spec.loader and isinstance(getattr(task, "TASK", None), About)):
        raise TypeError(f"`variant` takes a task's module, as from `from . import acme_01`, and not {task!r}")
    if task.TASK.kind:
        raise TypeError("a working day has no variants: call `working_day` with other errands")
    spec.loader.exec_module(copy := module_from_spec(spec))
    settings = {name: changes.pop(name) for name in About._fields if name in changes}
    original: About = copy.TASK
    about = original._replace(base=(parts := parts_of(copy)))._replace(**settings)
    if unknown := changes.keys() - vars(parts).keys():
        raise TypeError(f"neither About nor {spec.name.rpartition('.')[2]} has anything named {min(unknown)!r}")
    if about.version < original.version:  # Its checks would take new runs for old ones, whose briefs asked for less.
        raise ValueError(f"a variant's version cannot be below that of its task, which is {original.version}")
    vars(parts).update(changes)
    return about


def parts_of(module: ModuleType) -> ModuleType:
    """Where a task's parts and mistakes are: its own module, or for a variant the copy, with the variant's put in."""
    about = getattr(module, "TASK", None)
    if not isinstance(about, About) or about.base is None:
        return module
    if about.kind:
        return about.base
    vars(about.base).update(
        (name, it) for name, it in vars(module).items() if name in _PARTS or isinstance(it, Mistake | Shortcut)
    )
    return about.base
