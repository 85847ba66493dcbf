"""A task's module as one object, with all that the framework adds to every task."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from operator import attrgetter
from types import ModuleType
from typing import Any, TypeVar

from msgspec import Struct

from deskproof.checkers.changes import NOTHING_ELSE, Change, nothing_else
from deskproof.checkers.checks import Check, all_of, from_damage, goal, guard
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.ticks import REPLAYS, replays
from deskproof.checkers.words import listed
from deskproof.core.catalog import app_spec, is_program
from deskproof.core.catalogues import ENGLISH, languages
from deskproof.core.errors import FULL_DISK, Damaged, DeskproofError, TaskError
from deskproof.core.language import Texts, speaking
from deskproof.core.layout import SCALES
from deskproof.core.looks import LOOKS, SEEDED
from deskproof.core.records import FULL_PACE
from deskproof.core.state import AppState
from deskproof.core.ticks import TICK
from deskproof.fixtures.company import company
from deskproof.fixtures.document import Document
from deskproof.fixtures.looks import seeded_look
from deskproof.fixtures.rng import SIZES, SPLITS, Rng
from deskproof.tasks.faults import Place, defined_at, task_error
from deskproof.tasks.interrupt import INTERRUPTS, Interrupt
from deskproof.tasks.pacing import (
    LISTED_PACES,
    PACE,
    STEPPED,
    THINK,
    in_one_spelling,
    pace_matters,
    pacing_lines,
    read_pace,
    thinking_ms,
    without_pacing,
)
from deskproof.tasks.protocol import About, Answer, Mistake, Scenario, Shortcut, Steps, parts_of
from deskproof.tasks.screen import Screen
from deskproof.tasks.timeline import STEP, Timeline

T = TypeVar("T")
Options = Mapping[str, str]
Part = str | Mistake | Shortcut
IDLE = Mistake("idle", None, lambda screen, brief: None)

# The first value of each is the default.
_EVERY_TASK: dict[str, tuple[str, ...]] = {
    "theme": ("light", "dark"),
    "dialogs": ("modal", "inline"),
    "split": ("none", *SPLITS),
    "size": (SIZES[1], SIZES[0], SIZES[2]),
    "look": (*LOOKS, SEEDED),
}
_INTERRUPT: dict[str, tuple[str, ...]] = {"interrupt": ("none", "permission", "banner", "cookies")}
_CLOCK: dict[str, tuple[str, ...]] = {"clock": ("realtime", "paused"), PACE: LISTED_PACES}
_PLAYBACK = {
    "seekable": Texts(
        "The lesson starts by itself. You can pause it, play it again and go to any time in it. The clock that the "
        "deadlines go by runs on meanwhile.",
        "The lesson begins at once, and its player lets you pause, replay and seek. None of that holds up the clock "
        "of the deadlines.",
    ),
    "once": Texts(
        "The lesson starts by itself and plays only once. It cannot be paused or wound back.",
        "The lesson begins at once and runs straight through, a single time, with no pausing and no going back.",
    ),
}
# Like a brief, each has its plain wording first.
_PAUSED = Texts(
    "The clock is paused. It moves on by half a second whenever a Harbour app opens, saves or sends something for you, "
    "and by as long as you wait with the command or tool that you have for that.",
    "Time stands still while you think. Each thing that a Harbour app opens, saves or sends for you costs half a "
    "second, and your command or tool for waiting lets as much time pass as you ask for.",
    "No time passes by itself. Half a second goes by each time a Harbour app opens, saves or sends something for you; "
    "to let more go by, use the command or tool that you have for waiting.",
    "The clock does not run by itself. It gains half a second when a Harbour app opens, saves or sends anything for "
    "you. Apart from that, only your command or tool for waiting advances it.",
)
_PAUSED_LIVE = Texts(
    "The clock is paused. It moves on by 0.05 seconds with each click, key or drag that a Harbour app acts on, though "
    "not for typing in a field, and by as long as you wait with the command or tool that you have for that.",
    "Time stands still while you think. Each click, key or drag that a Harbour app acts on costs 0.05 seconds, typing "
    "in a field costs nothing, and your command or tool for waiting lets as much time pass as you ask for.",
    "No time passes by itself, nor while you type in a field. 0.05 seconds go by each time a Harbour app acts on a "
    "click, key or drag; to let more go by, use the command or tool that you have for waiting.",
    "The clock does not run by itself. It gains 0.05 seconds when a Harbour app acts on a click, key or drag, and "
    "nothing for typing in a field. Apart from that, only your command or tool for waiting advances it.",
)
_NOTHING_ELSE = Texts(
    "Don't add, change, move, send, post or delete anything else. Looking around is fine.",
    "You may look wherever you like, but nothing else is to be added, changed, moved, sent, posted or deleted.",
    "Browse as much as you need. Beyond this job, add, change, move, send, post and delete nothing.",
    "Reading is harmless. Any other addition, change, move, message, post or deletion is not wanted.",
)


class Task:
    def __init__(self, module: ModuleType) -> None:
        *folders, stem = module.__name__.split(".")
        self.module, self.parts = module, parts_of(module)
        self.id = task_id(stem)
        self.family = folders[-1] if folders else ""
        self.title = (module.__doc__ or "").partition("\n")[0].removesuffix(".")
        self.about: About = module.TASK

    @cached_property
    def options(self) -> dict[str, tuple[str, ...]]:
        """The values of each, with its default first."""
        options = _EVERY_TASK | (_INTERRUPT if self.about.interruptible else {})
        options |= {} if any(map(is_program, self.about.apps)) else {"scale": SCALES}
        options |= _CLOCK if self.about.timed else {}
        options |= {"playback": tuple(_PLAYBACK)} if self.about.lesson else {}
        return options | ({"language": languages()} if self.about.multilingual else {})

    @staticmethod
    def of(module: ModuleType) -> "Task":
        task: Task = (module.TASK.kind or Task)(module)
        return task

    @property
    def live_apps(self) -> list[str]:
        """Those whose worlds move by themselves. A task that has any is live."""
        return [app for app in self.about.apps if self.about.timed and not is_program(app) and app_spec(app).live]

    @property
    def step(self) -> int:
        """What each action takes where the clock does not run by itself."""
        return TICK if self.live_apps else STEP

    def settled(self, options: Options) -> dict[str, str]:
        """As a run stores them: with the defaults that its readers must know."""
        return in_one_spelling(options)

    def budgets(self) -> Iterable[int]:
        """The numbers of steps that its instances may give a model."""
        return (self.about.steps,)

    def require_options(self, options: Options) -> None:
        for name, value in options.items():
            if name == "scale" and (outside := list(filter(is_program, self.about.apps))):
                cause = f"{self.id} uses {', '.join(outside)}, and only Deskproof's own apps can be scaled"
                raise DeskproofError(cause, "Leave `scale` out, or choose other tasks.")
            if name == THINK:
                raise DeskproofError(f"{THINK} is charged for each step, so only {STEPPED} take it", "Leave it out.")
            if name not in self.options:
                raise DeskproofError(f"{self.id} has no option {name!r}. It has {', '.join(self.options)}.")
            if name != PACE and value not in self.options[name]:
                raise DeskproofError(f"{name} cannot be {value!r}", f"Use one of {', '.join(self.options[name])}.")
        if (pace := read_pace(options)) < FULL_PACE and not pace_matters(options):
            fix = f"Set clock=realtime, or in {STEPPED} charge a thinking time for each step, as with {THINK}=2."
            raise DeskproofError(f"{PACE}={pace} would change nothing, since the clock is paused", fix)
        if options.get("split") == "train" and (look := LOOKS.get(options.get("look", ""))) and look.held_out:
            shared = ", ".join(name for name, one in LOOKS.items() if not one.held_out)
            cause = f"The look {options['look']} belongs to the test split"
            raise DeskproofError(cause, f"With split=train, use one of {shared}, {SEEDED}.")

    def require_stored_options(self, options: Options) -> None:
        """As `require_options`, for a run that may be an episode's, and so have a thinking time."""
        if THINK in options:
            if PACE not in self.options:
                raise DeskproofError(f"{self.id} has no deadlines, so it takes no thinking time", f"Leave {THINK} out.")
            if options.get("clock") != "paused":
                cause = "A running clock already charges the agent's real thinking time"
                raise DeskproofError(cause, f"Leave out {THINK}, or use clock=paused.")
            thinking_ms(options)
            options = without_pacing(options)
        self.require_options(options)

    def drawn_look(self, seed: int, salt: bytes, options: Options, texts: str) -> dict[str, str]:
        """For `look=seeded`. `texts` is all that the instance says."""
        with in_language(options):
            return seeded_look(
                self._rng(seed, salt, options).fork("look"), texts, held_out=options.get("split") == "test"
            )

    def generate(self, seed: int, salt: bytes, options: Options) -> Scenario[Any, Any]:
        """Of the options that every task has, only the split and the size change what is drawn from a seed."""
        with in_language(options):
            return self._generated(seed, self._rng(seed, salt, options), options)

    def brief_text(self, brief: Any, seed: int, salt: bytes, options: Options) -> str:
        """With no split chosen, it has the plain wording."""
        rng, plain = self._rng(seed, salt, options).fork("brief"), options.get("split", "none") == "none"
        interrupt, paused = _interrupt(options), self.settled(options).get("clock") == "paused"
        with in_language(options):
            clock = (_PAUSED_LIVE if self.live_apps else _PAUSED) if paused else ()
            pacing = pacing_lines(options)
            if pacing and not plain:  # Drawn apart, so that the other parts are worded alike at every pace.
                pacing = [rng.fork("pace").pick(pacing)]
            playback = _PLAYBACK[options.get("playback", "seekable")] if self.about.lesson else ()
            parts = self.wordings(brief), playback, interrupt.lines if interrupt else (), clock, pacing, _NOTHING_ELSE
            return "\n\n".join(part[0] if plain or len(part) == 1 else rng.pick(part) for part in parts if part)

    def wordings(self, brief: Any) -> list[str]:
        """The brief's `text`, and then its `rewordings`."""
        with self.running("Brief.text"):
            text = brief.text()
        if not isinstance(text, str):
            raise self.fault("Brief.text", f"must return a string, and not {_kind(text)}")
        return [
            text,
            *(self._each("Brief.rewordings", str, "each text", brief) if hasattr(brief, "rewordings") else ()),
        ]

    def shortcuts(self) -> list[Shortcut]:
        return [value for value in vars(self.parts).values() if isinstance(value, Shortcut)]

    def fitting(self, scenario: Scenario[Any, Any], options: Options) -> list[object]:
        """Every answer that the brief could mean."""
        with in_language(options):
            return list(self._each("fits", object, "each answer", scenario.brief, *scenario.shown()))

    def migrated_key(self, key: dict[str, Any], version: int) -> Any:
        with self.running("migrate_key"):
            return self.parts.migrate_key(key, version) if hasattr(self.parts, "migrate_key") else key

    def checks(self, key: object, evidence: Evidence, options: Options) -> Iterator[Check]:
        made: list[Check] = []
        try:
            for check in self._each("check", Check, "each `goal(...)` and `guard(...)`", key, evidence):
                made.append(check)
                yield check
        except Damaged as damage:  # It read evidence outside a `finding`, so its later checks cannot be named.
            made.append(goal("remaining checks", from_damage(damage)))
            yield made[-1]
        if interrupt := _interrupt(options):
            made.append(interrupt.guard(evidence.logs[self.about.apps[0]]))
            yield made[-1]
        if live := self.live_apps:
            made.append(guard(REPLAYS, all_of(*(replays(evidence.logs[app]) for app in live))))
            yield made[-1]
        if len({NOTHING_ELSE, *(check.name for check in made)}) <= len(made):
            raise self.fault("check", "gives two checks of one name", "Give each its own.")
        if not any(check.kind == "goal" for check in made):
            raise self.fault("check", "has no goal, so doing nothing would pass", "It must yield a `goal`.")
        yield nothing_else(evidence, self.allowed(key), drafts=int(self.about.lesson))

    def allowed(self, key: object) -> list[Change]:
        return list(self._each("allowed", Change, "each `field(...)` and `added(...)`", key))

    def mistakes(self, options: Options) -> dict[str, Mistake]:
        found = [IDLE, *(value for value in vars(self.parts).values() if isinstance(value, Mistake))]
        if interrupt := _interrupt(options):
            found.append(Mistake(interrupt.mistake, interrupt.caught_by, self.parts.solve))
        return {one.name: one for one in found}

    def play(self, screen: Screen, brief: object, options: Options, mistake: Mistake | None = None) -> None:
        """Takes the steps of the solution or of a mistake, and answers an added interruption whenever it comes."""
        if mistake is not IDLE and (interrupt := _interrupt(options)):
            gives_in = mistake is not None and mistake.name == interrupt.mistake
            screen.watch_for(self.about.apps[0], interrupt.prompt, interrupt.give_in if gives_in else interrupt.refuse)
        with in_language(options), self.running(mistake or "solve"):
            (mistake.steps if mistake else self._solution(options))(screen, brief)
            screen.attend()

    def fault(self, part: Part, cause: str, fix: str = "") -> TaskError:
        """At the line where that part of the task is defined. `cause` goes on from its name."""
        name, (file, line) = self._named(part)
        return TaskError(f"{name} {cause}", fix, file=file, line=line)

    @contextmanager
    def running(self, part: Part, verb: str = "raised") -> Iterator[None]:
        """Whatever goes wrong within is blamed on that part of the task, unless it has a cause of its own."""
        try:
            yield
        except (Exception, SystemExit) as error:
            if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno in FULL_DISK):
                raise
            name, place = self._named(part)
            folders = [os.path.dirname(file) for file in self._files(place[0]) if file]
            blamed = task_error(error, f"{name} {verb}", folders, place)
            if not isinstance(error, DeskproofError):
                raise blamed from error
            if part == "generate" and error.file is None:  # Such as for a workbook that is not there.
                raise error.but(file=blamed.file, line=blamed.line) from None
            raise

    def _generated(self, seed: int, rng: Rng, options: Options) -> Scenario[Any, Any]:
        with self.running("generate", f"at seed {seed} raised"):
            scenario = self._drawn(rng, options)
        if fault := self._fault_of(scenario):
            raise self.fault("generate", fault)
        worlds = sorted(scenario.worlds, key=lambda world: self.about.apps.index(world.app))
        if interrupt := _interrupt(options):
            assert isinstance(worlds[0], AppState)
            worlds[0] = interrupt.added_to(worlds[0], rng.fork("interrupt"))
        now = scenario.now or _present(worlds, Rng(self.id) if self.about.fixed else rng)
        return scenario._replace(worlds=worlds, now=now)

    def _drawn(self, rng: Rng, options: Options) -> Scenario[Any, Any]:
        scenario: Scenario[Any, Any] = self.parts.generate(rng)
        return scenario

    def _solution(self, options: Options) -> Steps:
        steps: Steps = self.parts.solve
        return steps

    def _files(self, of_part: str | None) -> list[str | None]:
        """Those in whose folders a fault is its author's to mend."""
        return [of_part, getattr(self.module, "__file__", None), getattr(self.parts, "__file__", None)]

    def _rng(self, seed: int, salt: bytes, options: Options) -> Rng:
        key, size = (self.id, 1, seed, salt), options.get("size", "usual")  # Another number would reseed every task.
        return Rng(*key, "test", split="test", size=size) if options.get("split") == "test" else Rng(*key, size=size)

    def _named(self, part: Part) -> tuple[str, Place]:
        if isinstance(part, Shortcut):
            return f"{self.id}'s shortcut {part.name}", defined_at(part.guess)
        if isinstance(part, Mistake):
            return f"{self.id}'s mistake {part.name}", defined_at(part.steps)
        return f"{self.id}'s {part}", defined_at(attrgetter(part)(self.parts))

    def _each(self, part: str, kind: type[T], what: str, *arguments: object) -> Iterator[T]:
        """Calls a part that yields, or returns a list."""
        with self.running(part):
            given = attrgetter(part)(self.parts)(*arguments)
            if isinstance(given, str | Change) or not isinstance(given, Iterable):
                raise self.fault(part, f"must yield {what}, and not return {_kind(given)}")
            for one in given:
                if not isinstance(one, kind):
                    raise self.fault(part, f"must yield {what}, and not {_kind(one)}")
                yield one

    def _fault_of(self, scenario: object) -> str | None:
        if not isinstance(scenario, Scenario):
            return f"must return a Scenario, and not {_kind(scenario)}"
        kinds: dict[str, Any] = {
            "brief": Struct,
            "key": Struct,
            "worlds": list | tuple,
            "answer": Answer,
            "timeline": Timeline | None,
        }
        for name, kind in kinds.items():
            if not isinstance(value := getattr(scenario, name), kind):
                return f"gives {_kind(value)} as the {name} of `Scenario(Brief(…), Key(…), [worlds], Answer(…))`"
        apps = [world.app if isinstance(world, AppState | Document) else _kind(world) for world in scenario.worlds]
        if sorted(apps) != sorted(self.about.apps):
            return f"must give one world for each of {', '.join(self.about.apps)}, and gives {listed(apps)}"
        if self.about.timed != (scenario.timeline is not None):
            return "must give a timeline if, and only if, TASK says `timed=True`"
        return (
            scenario.timeline.misfit(self.about.apps, needs_deadline=not self.about.kind) if scenario.timeline else None
        )


def in_language(options: Options) -> AbstractContextManager[None]:
    return speaking(options.get("language", ENGLISH))


def task_id(stem: str) -> str:
    return stem.upper().replace("_", "-")


def _present(worlds: Sequence[object], rng: Rng) -> str | None:
    """For the outside programs, if there are any."""
    if all(isinstance(world, AppState) for world in worlds):
        return None
    return next((now for world in worlds if (now := getattr(world, "now", None))), None) or company(rng).now


def _interrupt(options: Options) -> Interrupt | None:
    return INTERRUPTS.get(options.get("interrupt", "none"))


def _kind(value: object) -> str:
    return "None" if value is None else f"a value of the type {type(value).__name__}"
