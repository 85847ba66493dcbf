"""Raise the priority of one case."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.casetracker import cases_have
from deskproof.fixtures import Rng, company
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.casetracker import Desk, State, Tracker

TASK = About(apps=("casetracker",), interruptible=True)


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    case: str
    priority: str

    def text(self) -> str:
        return f"Set the priority of {self.case} to {self.priority}. Post no comments."


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    case: str
    priority: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    desk = Desk(company(rng), rng)
    drafts = [desk.case("In progress")._replace(priority="Normal") for _ in range(4)]
    state, numbers = desk.world(drafts)  # It adds everyday cases around the drafts.
    case, priority = rng.choice(numbers), rng.choice(("High", "Urgent"))
    return Scenario(Brief(case, priority), Key(case, priority), [state], Answer.of(case, sorted(numbers)))


def fits(brief: Brief, state: State) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [number for number in state.cases if brief.case in number]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("priority set", cases_have(evidence.app(State), "priority", {key.case: key.priority}))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield field(State, "cases", key.case, "priority")


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    Tracker(screen).look_up(brief.case).set(priority=brief.priority)


@mistake(caught_by="priority set")
def lowers_it(screen: Screen, brief: Brief) -> None:
    Tracker(screen).look_up(brief.case).set(priority="Low")


@mistake(caught_by=NOTHING_ELSE)
def comments_on_it(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    Tracker(screen).case.comment("Raised the priority.")
