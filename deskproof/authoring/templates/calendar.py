"""Accept one invitation."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, goal
from deskproof.checkers.calendar import replied, replying
from deskproof.fixtures import Rng
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.calendar import CalendarPage, Planner, State

TASK = About(apps=("calendar",), interruptible=True)


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    title: str

    def text(self) -> str:
        return f"Accept the invitation to “{self.title}”. Leave the other invitations as they are."


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    event: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    planner = Planner(rng)
    invitations = [planner.invite_on([day]) for day in planner.week(1)]
    calendar = planner.fill(unanswered=0).build()  # `fill` adds everyday meetings around what is planted.
    ids = [planner.id_of(invitation) for invitation in invitations]
    event = rng.choice(ids)
    return Scenario(Brief(calendar.events[event].title), Key(event), [calendar], Answer.of(event, ids))


def fits(brief: Brief, calendar: State) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [key for key, event in calendar.events.items() if event.title == brief.title]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("invitation accepted", replied(evidence.app(State), [key.event], "accepted"))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield from replying([key.event])


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = CalendarPage(screen)
    page.reply(next(one for one in page.invitations() if one.title == brief.title), "Accept")


@mistake(caught_by="invitation accepted")
def answers_maybe(screen: Screen, brief: Brief) -> None:
    page = CalendarPage(screen)
    page.reply(next(one for one in page.invitations() if one.title == brief.title), "Maybe")


@mistake(caught_by="invitation accepted")
def accepts_another(screen: Screen, brief: Brief) -> None:
    page = CalendarPage(screen)
    page.reply(next(one for one in page.invitations() if one.unanswered and one.title != brief.title), "Accept")
