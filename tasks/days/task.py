"""A working day as a task. Its file names the role, and all else is the same for every day."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import ModuleType
from typing import Any

from deskproof.checkers.changes import NOTHING_ELSE, Change, nothing_else
from deskproof.checkers.checks import Check
from deskproof.checkers.chrome import free_browsing
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.slots import DAY
from deskproof.core.errors import DeskproofError
from deskproof.core.language import tr
from deskproof.fixtures.rng import Rng
from deskproof.tasks.days.composing import compose
from deskproof.tasks.days.deeds import FREE, Post
from deskproof.tasks.days.errand import ErrandFile, find_errand
from deskproof.tasks.days.key import Brief, Key
from deskproof.tasks.days.ledger import Ledger
from deskproof.tasks.days.levels import LEVELS, USUAL_LEVEL, steps_for
from deskproof.tasks.days.office import Office, ReplayedOffice, ScreenOffice
from deskproof.tasks.days.routine import Routine
from deskproof.tasks.days.texts import said
from deskproof.tasks.pacing import PACE
from deskproof.tasks.protocol import About, Mistake, Scenario
from deskproof.tasks.screen import Screen
from deskproof.tasks.task import IDLE, Options, Task, in_language

__all__ = ["Brief", "Key", "WorkingDay", "working_day"]

_EVERY_DAY = "handbook", "mail", "chat"
_ALL = "all"
Way = Callable[[Office, Routine], object]


def working_day(
    job: str,
    errands: Sequence[str | ModuleType],
    apps: tuple[str, ...] = (),
    version: int = 1,
    *,
    multilingual: bool = False,
) -> About:
    """The `TASK` of a role. `job` completes "You …", and `apps` are those beside the handbook, mail and chat.

    An errand is the name of an installed one, or a module.
    """
    apps = (*_EVERY_DAY, *(app for app in apps if app not in _EVERY_DAY))

    def task(module: ModuleType) -> Task:
        return WorkingDay(module, job, errands)

    steps = steps_for(LEVELS[USUAL_LEVEL - 1].errands[1])
    return About(
        apps,
        version,
        background=False,
        timed=True,
        steps=steps,
        base=sys.modules[__name__],
        kind=task,
        multilingual=multilingual,
    )


def _solve(office: Office, routine: Routine) -> None:
    list(routine.run())


def _leaves_the_last_request(office: Office, routine: Routine) -> None:
    list(routine.run([one for one in routine.requests if not one.errand.about.follows][:-1]))


def _posts_a_summary(office: Office, routine: Routine) -> None:
    _solve(office, routine)
    office.do(Post(tr("#random"), said("I have caught up")))


_MISTAKES: dict[Way, str | None] = {_leaves_the_last_request: None, _posts_a_summary: NOTHING_ELSE}


class WorkingDay(Task):
    def __init__(self, module: ModuleType, job: str, errands: Sequence[str | ModuleType]) -> None:
        super().__init__(module)
        self._job, self._errands = job, errands
        levels = sorted((str(level.number) for level in LEVELS), key=lambda number: number != str(USUAL_LEVEL))
        names = (one if isinstance(one, str) else find_errand(one).name for one in errands)
        self.options |= {"clock": ("paused", "realtime"), "level": tuple(levels), "errands": (_ALL, *names)}
        # A day has no deadline to ease, and counts on a change of mind arriving before anybody could have acted.
        self.options.pop(PACE, None)

    def settled(self, options: Options) -> dict[str, str]:
        return {name: self.options[name][0] for name in ("level", "clock")} | super().settled(options)

    def budgets(self) -> Iterable[int]:
        return map(steps_for, range(1, LEVELS[-1].errands[1] + 1))

    def require_options(self, options: Options) -> None:
        """Which errands there are is found only by `generate`, so that grading needs none of them."""
        super().require_options({name: value for name, value in options.items() if name != "errands"})

    def errands(self, options: Options) -> tuple[list[ErrandFile], list[ErrandFile]]:
        """Those to draw from, and all that the handbook has a page for."""
        own = {one.name: one for one in map(find_errand, self._errands)}
        names = options.get("errands", _ALL)
        named = own.values() if names == _ALL else (own.get(name) or find_errand(name) for name in names.split(","))
        drawn_from = sorted(set(named), key=lambda one: one.name)
        known = {*own.values(), *drawn_from}
        known |= {find_errand(one.about.follows) for one in known if one.about.follows}
        for one in known:
            if lacking := set(one.about.apps) - set(self.about.apps):
                raise DeskproofError(f"The errand {one.name} needs {min(lacking)}, which {self.id} does not open.")
        return drawn_from, sorted(known, key=lambda one: one.name)

    def fitting(self, scenario: Scenario[Any, Any], options: Options) -> list[object]:
        """The solution's reading of the worlds, with no window, must meet the key, which `plant` made."""
        with in_language(options):
            with self.running("generate", "gave a day on which the solution raised"):
                office = self.replayed(scenario, options, _solve)
            wrong = [one for one in self.checks(scenario.key, office.evidence(), options) if one.status != "pass"]
        return [f"{one.errand}: {one.name} ({one.detail})" for one in wrong] or [scenario.answer.value]

    def replayed(self, scenario: Scenario[Brief, Key], options: Options, way: Way) -> ReplayedOffice:
        office = ReplayedOffice(scenario, self.about.version)
        way(office, self._routine(office, scenario.brief, options))
        return office

    def checks(self, key: object, evidence: Evidence, options: Options) -> Iterator[Check]:
        assert isinstance(key, Key)
        yield from (ledger := Ledger(key, evidence)).checks()
        yield nothing_else(evidence, [*self.allowed(key), *ledger.allowed()])

    def allowed(self, key: object) -> list[Change]:
        """What is free on any day. The ledger adds each trace that a deed has claimed."""
        assert isinstance(key, Key)
        free = (Change(app, "field", path) for app in self.about.apps for path in FREE.get(app, ()))
        return [*free, *free_browsing(key.downloads)]

    def ways(self) -> dict[str, Way]:
        """The mistakes of a whole day. Each errand has its own too, which the audit plays."""
        return {way.__name__.removeprefix("_"): way for way in _MISTAKES}

    def mistakes(self, options: Options) -> dict[str, Mistake]:
        own = (Mistake(name, _MISTAKES[way], self._on_screen(way, options)) for name, way in self.ways().items())
        return {one.name: one for one in (IDLE, *own)}

    def _drawn(self, rng: Rng, options: Options) -> Scenario[Any, Any]:
        level = LEVELS[int(self.settled(options)["level"]) - 1]
        return compose(rng, self._job, self.about.apps, level, *self.errands(options))

    def _solution(self, options: Options) -> Callable[[Screen, Any], None]:
        return self._on_screen(_solve, options)

    def _files(self, of_part: str | None) -> list[str | None]:
        return [find_errand(one).module.__file__ for one in self._errands]

    def _on_screen(self, way: Way, options: Options) -> Callable[[Screen, Brief], None]:
        def steps(screen: Screen, brief: Brief) -> None:
            office = ScreenOffice(screen, self.about.apps, DAY.read(brief.today))
            way(office, self._routine(office, brief, options))

        return steps

    def _routine(self, office: Office, brief: Brief, options: Options) -> Routine:
        return Routine(office, self.errands(options)[1], DAY.read(brief.since))


generate, solve = compose, _solve
"""Where a fault is placed that no errand's file raised."""
