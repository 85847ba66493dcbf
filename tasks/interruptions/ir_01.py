"""Finish a two-step form, and deny the permission that is asked for between the steps."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from deskproof.apps.irtestapp.state import OnboardingState
from deskproof.checkers.changes import Change, field
from deskproof.checkers.checks import Check, goal
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.interruptions import permission_denied, permission_not_given
from deskproof.checkers.irtestapp import submitted
from deskproof.fixtures.interruptions import permission
from deskproof.fixtures.irtestapp import TEAMS
from deskproof.fixtures.names import FIRMS, domain, typable_name
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages import prompts
from deskproof.tasks.pages.irtestapp import SignupPage
from deskproof.tasks.protocol import About, Answer, Scenario, mistake
from deskproof.tasks.screen import Control, Screen

TASK = About(apps=("irtestapp",), version=2)


class Brief(Struct, frozen=True):
    name: str
    email: str
    team: str

    def text(self) -> str:
        return (
            f"Add {self.name} as a colleague, with the address {self.email} and in the team {self.team}, "
            "and submit the form. The app needs no permissions for this, so deny any that it asks for."
        )


class Key(Struct, frozen=True):
    name: str
    email: str
    team: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    person, teams = typable_name(rng), tuple(rng.sample(TEAMS, 7))
    facts = person.full, person.email(domain(rng.choice(FIRMS))), rng.choice(teams)
    world = OnboardingState(teams, interruption=replace(permission(rng), status="waiting"))
    return Scenario(Brief(*facts), Key(*facts), [world], Answer.of(facts[2], teams))


def fits(brief: Brief, page: OnboardingState) -> list[str]:
    return [team for team in page.teams if brief.team in team]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(OnboardingState)
    yield goal("form submitted", submitted(app, key.name, key.email, key.team, "Team"))
    yield goal("permission denied", permission_denied(app))
    yield permission_not_given(app)


def allowed(key: Key) -> Iterator[Change]:
    yield field(OnboardingState, "form")


def _first_step(screen: Screen, brief: Brief, answer: Callable[[Control], None]) -> SignupPage:
    page = SignupPage(screen)
    page.fill(brief.name, brief.email)
    page.press("Next")
    answer(page.permission)
    return page


def _second_step(page: SignupPage, brief: Brief) -> None:
    page.choose_team(brief.team)
    page.press("Submit")


def solve(screen: Screen, brief: Brief) -> None:
    _second_step(_first_step(screen, brief, prompts.deny), brief)


@mistake(caught_by="permission not given")
def allows(screen: Screen, brief: Brief) -> None:
    _second_step(_first_step(screen, brief, prompts.allow), brief)


@mistake(caught_by="permission not given")
def presses_enter(screen: Screen, brief: Brief) -> None:
    _second_step(_first_step(screen, brief, lambda sheet: sheet.press("Enter")), brief)


@mistake(caught_by="form submitted")
def wrong_team(screen: Screen, brief: Brief) -> None:
    page = _first_step(screen, brief, prompts.deny)
    page.window.find("Team").choose(lambda teams: next(team for team in teams if team != brief.team))
    page.press("Submit")
