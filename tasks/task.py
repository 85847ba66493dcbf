"""A task's module as one object, with all that the framework adds to every task."""

from collections.abc import Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any

from deskproof.checkers.changes import nothing_else
from deskproof.checkers.checks import Check, from_damage, goal
from deskproof.checkers.evidence import Evidence
from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.state import AppState
from deskproof.fixtures.company import company
from deskproof.fixtures.rng import Rng
from deskproof.tasks.interrupt import INTERRUPTS, Interrupt
from deskproof.tasks.protocol import About, Mistake, Scenario
from deskproof.tasks.screen import Screen

Options = Mapping[str, str]
IDLE = Mistake("idle", None, lambda screen, brief: None)

# The first value of each is the default.
_EVERY_TASK: dict[str, tuple[str, ...]] = {"theme": ("light", "dark"), "dialogs": ("modal", "inline")}
_INTERRUPT: dict[str, tuple[str, ...]] = {"interrupt": ("none", "permission", "banner", "cookies")}
_CLOCK: dict[str, tuple[str, ...]] = {"clock": ("realtime", "paused")}
_PAUSED = (
    "The clock is paused. It moves on by half a second whenever a Harbour app opens, saves or sends something for you, "
    "and by as long as you wait with the command or tool that you have for that."
)
_NOTHING_ELSE = "Don't add, change, move, send, post or delete anything else. Looking around is fine."


class Task:
    def __init__(self, module: ModuleType) -> None:
        *folders, stem = module.__name__.split(".")
        self.module = module
        self.id = task_id(stem)
        self.family = folders[-1] if folders else ""
        self.title = (module.__doc__ or "").partition("\n")[0].removesuffix(".")
        self.about: About = module.TASK
        self.options = _EVERY_TASK | (_INTERRUPT if self.about.interruptible else {})
        self.options |= _CLOCK if self.about.timed else {}

    def require_options(self, options: Options) -> None:
        for name, value in options.items():
            if name not in self.options:
                raise DeskproofError(f"{self.id} has no option {name!r}. It has {', '.join(self.options)}.")
            if value not in self.options[name]:
                raise DeskproofError(f"{name} cannot be {value!r}", f"Use one of {', '.join(self.options[name])}.")

    def generate(self, seed: int, salt: bytes, options: Options) -> Scenario[Any, Any]:
        """Neither the options nor the version change what is drawn from a seed."""
        rng = Rng(self.id, 1, seed, salt)  # Any other number in place of the 1 would reseed every task.
        scenario: Scenario[Any, Any] = self.module.generate(rng)
        by_app = {world.app: world for world in scenario.worlds}
        if len(scenario.worlds) != len(self.about.apps):
            raise ValueError(f"{self.id} must give one world for each of {self.about.apps}")
        if self.about.timed != (scenario.timeline is not None):
            raise ValueError(f"{self.id} must give a timeline if, and only if, it says `timed=True`")
        if scenario.timeline is not None:
            scenario.timeline.require_fit(self.about.apps)
        worlds = [by_app[app] for app in self.about.apps]
        if interrupt := _interrupt(options):
            assert isinstance(worlds[0], AppState)
            worlds[0] = interrupt.added_to(worlds[0], rng.fork("interrupt"))
        now = scenario.now or _present(worlds, Rng(self.id) if self.about.fixed else rng)
        return scenario._replace(worlds=worlds, now=now)

    def brief_text(self, brief: Any, options: Options) -> str:
        interrupt = _interrupt(options)
        lines = (
            brief.text(),
            interrupt and interrupt.line,
            options.get("clock") == "paused" and _PAUSED,
            _NOTHING_ELSE,
        )
        return "\n\n".join(line for line in lines if line)

    def checks(self, key: object, evidence: Evidence, options: Options) -> Iterator[Check]:
        try:
            yield from self.module.check(key, evidence)
        except Damaged as damage:  # It read evidence outside a `finding`, so its later checks cannot be named.
            yield goal("remaining checks", from_damage(damage))
        if interrupt := _interrupt(options):
            yield interrupt.guard(evidence.logs[self.about.apps[0]])
        yield nothing_else(evidence, self.module.allowed(key))

    def mistakes(self, options: Options) -> dict[str, Mistake]:
        found = [IDLE, *(value for value in vars(self.module).values() if isinstance(value, Mistake))]
        if interrupt := _interrupt(options):
            found.append(Mistake(interrupt.mistake, interrupt.caught_by, self.module.solve))
        return {one.name: one for one in found}

    def play(self, screen: Screen, brief: object, options: Options, mistake: Mistake | None = None) -> None:
        """Takes the steps of the solution or of a mistake, and answers an added interruption whenever it comes."""
        if mistake is not IDLE and (interrupt := _interrupt(options)):
            gives_in = mistake is not None and mistake.name == interrupt.mistake
            screen.watch_for(self.about.apps[0], interrupt.prompt, interrupt.give_in if gives_in else interrupt.refuse)
        (mistake.steps if mistake else self.module.solve)(screen, brief)
        screen.attend()


def task_id(stem: str) -> str:
    return stem.upper().replace("_", "-")


def _present(worlds: Sequence[object], rng: Rng) -> str | None:
    """For the outside programs, if there are any."""
    if all(isinstance(world, AppState) for world in worlds):
        return None
    return next((now for world in worlds if (now := getattr(world, "now", None))), None) or company(rng).now


def _interrupt(options: Options) -> Interrupt | None:
    if options.get("interrupt", "none") == "none":
        return None
    return INTERRUPTS[options["interrupt"]]
