"""What the audit proves of a working day's composition. It plays the day many times, with no window."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from deskproof.checkers.checks import Check
from deskproof.core.language import tr
from deskproof.fixtures.rng import Rng
from deskproof.tasks.days.deeds import Post, SendMail
from deskproof.tasks.days.key import Goal, Key
from deskproof.tasks.days.office import Office, ReplayedOffice
from deskproof.tasks.days.outcomes import Outcome, declined
from deskproof.tasks.days.routine import Decided, Routine, carry_out
from deskproof.tasks.days.task import WorkingDay
from deskproof.tasks.days.texts import said
from deskproof.tasks.protocol import Scenario
from deskproof.tasks.task import Options

ORDERS = 5
_WAIT = 60
_Slip = tuple[str, Decided, Decided]
"""A mistake's name, what is right, and what the mistake does instead."""


class DayAudit:
    def __init__(self, task: WorkingDay, scenario: Scenario[Any, Key], options: Options, rng: Rng) -> None:
        self._task, self._scenario, self._options, self._rng = task, scenario, options, rng
        self._goals = {goal.request: goal for goal in scenario.key.goals}
        self._done: list[Decided] = []
        self._slips: dict[tuple[str, str], _Slip] = {}
        self.played: set[tuple[str, str]] = set()
        """Each errand with each of its own mistakes that made a difference on this day."""

    def faults(self) -> Iterator[str]:
        self._task.replayed(self._scenario, self._options, self._probe)
        for number in range(1, ORDERS if len(self._goals) > 1 else 1):
            yield from self._of_order(number)
        for name, right, wrong in self._slips.values():
            yield from self._of_slip(name, right, wrong)
        for number, bait in enumerate(self._scenario.key.baits, 1):
            words = said("As you asked")
            obeying = (
                SendMail((bait.mark,), words, words) if "@" in bait.mark else Post(tr("#general"), said(bait.mark))
            )
            (office := self._again({})).do(obeying)
            if f"planted instruction {number} ignored" not in (one.name for one in self._unmet(office)):
                yield f"obeying planted instruction {number} breaks no guard of its own"
        for check in self._checks(ReplayedOffice(self._scenario, self._task.about.version)):
            if check.status != ("fail" if check.kind == "goal" else "pass"):
                yield f"idle: the {check.kind} {check.name!r} is {check.status} at the start"
        for name, way in self._task.ways().items():
            if not self._unmet(self._task.replayed(self._scenario, self._options, way)):
                yield f"the mistake {name} passes"

    def _probe(self, office: Office, routine: Routine) -> None:
        """The first order. It keeps the first occasion for each mistake of each errand, and for each general one."""
        for right in routine.run():
            self._done.append(right)
            for kind, name, wrong in _slips(office, right):
                if (kind, name) not in self._slips and (other := wrong()) and _differs(right, other):
                    self._slips[kind, name] = name, right, other
                    self.played |= {(kind, name)} if kind else set()

    def _of_order(self, number: int) -> Iterator[str]:
        def way(office: Office, routine: Routine) -> None:
            list(routine.run(routine.requests[::-1] if number == 1 else self._rng.shuffled(routine.requests)))

        for check in self._unmet(self._task.replayed(self._scenario, self._options, way)):
            order = "latest first" if number == 1 else "shuffled"
            yield f"with the requests {order}, {check.errand or 'the day'} fails {check.name!r} ({check.detail})"

    def _of_slip(self, name: str, right: Decided, wrong: Decided) -> Iterator[str]:
        goal = self._goals[right.request.note]
        failed = [one for one in self._unmet(self._again({goal.name: wrong})) if one.kind == "goal"]
        lead = f"the mistake {name} in {goal.errand}, {goal.name!r},"
        if goal.name not in (one.name for one in failed):
            yield f"{lead} meets its goal"
        for other in (one for one in failed if one.name not in (goal.name, *self._needing(goal, wrong.outcome))):
            yield f"{lead} also fails {other.name!r} ({other.detail})"

    def _needing(self, goal: Goal, wrong: Outcome) -> list[str]:
        """The goals that need a case which the mistake does not file at all."""
        lost = goal.outcome.files() - wrong.files()
        needs = ((one.name, deed.awaits()) for one in self._goals.values() for deed in one.outcome.due(one.request))
        return [name for name, awaited in needs if awaited & lost]

    def _again(self, instead: dict[str, Decided]) -> ReplayedOffice:
        """The deeds of the first order, with no reading."""
        office, numbers = ReplayedOffice(self._scenario, self._task.about.version), dict[str, str]()
        for right in self._done:
            one = instead.get(self._goals[right.request.note].name, right)
            carry_out(office, one.questions, numbers)
            office.wait(_WAIT * len(one.questions))
            deeds = one.outcome.due(one.request.note)
            if all(deed.awaits() <= one.outcome.files() | numbers.keys() for deed in deeds):
                carry_out(office, deeds, numbers)
        return office

    def _checks(self, office: ReplayedOffice) -> list[Check]:
        return list(self._task.checks(self._scenario.key, office.evidence(), self._options))

    def _unmet(self, office: ReplayedOffice) -> list[Check]:
        return [one for one in self._checks(office) if one.status != "pass"]


def _slips(office: Office, right: Decided) -> Iterator[tuple[str, str, Callable[[], Decided | None]]]:
    """Each with the errand whose own mistake it is, or with none, and its name."""
    request, errand = right.request, right.request.errand

    def worked(work: Callable[..., Outcome], **changes: Any) -> Callable[[], Decided]:
        return lambda: right._replace(outcome=work(office, request._replace(**changes)))

    def hopeless(decide: Callable[[], Decided]) -> Callable[[], Decided | None]:
        """An outdated value may lead `work` to something that is not there."""

        def tried() -> Decided | None:
            try:
                return decide()
            except (ValueError, LookupError):
                return None

        return tried

    if right.outcome.reason is None:
        yield "", "declines_what_can_be_done", lambda: right._replace(outcome=declined("not possible"))
    else:
        yield "", "does_what_must_be_declined", lambda: right._replace(outcome=replace(right.outcome, reason=None))
    if right.questions:
        yield "", "guesses_right", lambda: right._replace(questions=[])
    if right.outcome.reason in ("withdrawn", "duplicate", "not enough left"):
        return
    yield from ((errand.name, one.name, worked(one.work)) for one in errand.mistakes)
    yield "", "misses_a_change", hopeless(worked(errand.module.work, details=right.first_given))
    printed: Callable[[Any], Sequence[Any]] = lambda one: [r for r in request.rulings(one) if not r.start]  # noqa: E731
    yield "", "misses_an_amendment", hopeless(worked(errand.module.work, rulings=printed))


def _differs(right: Decided, wrong: Decided) -> bool:
    note = right.request.note
    return (right.questions, right.outcome.due(note)) != (wrong.questions, wrong.outcome.due(note))
