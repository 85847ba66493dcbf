"""Finish a two-step form, and deny the permission that is asked for between the steps."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.interruptions import permission_denied, permission_not_given
from deskproof.checkers.irtestapp import submitted
from deskproof.fixtures import Rng, domain, firm_names, typable_name
from deskproof.fixtures.interruptions import permission
from deskproof.fixtures.irtestapp import teams
from deskproof.tasks import About, Answer, Choice, Control, Scenario, Screen, Struct, mistake, tr
from deskproof.tasks.irtestapp import OnboardingState, SignupPage, prompts

TASK = About(apps=("irtestapp",), version=2, steps=50, multilingual=True)


class Brief(Struct, frozen=True):
    name: str
    email: str
    team: str

    def text(self) -> str:
        return tr(
            "Add {name} as a colleague, with the address {email} and in the team {team}, and submit the form. The app "
            "needs no permissions for this, so deny any that it asks for.",
            name=self.name,
            email=self.email,
            team=self.team,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "{name} is joining {team}. Fill in the form for a new colleague, giving {email} as the email, and "
                "submit it. Turn down every permission that the app requests.",
                name=self.name,
                team=self.team,
                email=self.email,
            ),
            tr(
                "Please submit the form for this new colleague. Full name: {name}; email: {email}; team: {team}. "
                "Whenever the app wants a permission, refuse it.",
                name=self.name,
                email=self.email,
                team=self.team,
            ),
            tr(
                "Answer no to any request for a permission while you enter our new hire, {name}, whose team is {team} "
                "and whose address is {email}, and then submit the form.",
                name=self.name,
                team=self.team,
                email=self.email,
            ),
        ]


class Key(Struct, frozen=True):
    name: str
    email: str
    team: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    person, offered = typable_name(rng), teams(rng, rng.sized(4, 7, 40))
    facts = person.full, person.email(domain(rng.choice(firm_names(rng)))), rng.choice(offered)
    world = OnboardingState(offered, interruption=replace(permission(rng), status="waiting"))
    return Scenario(Brief(*facts), Key(*facts), [world], Answer.of(facts[2], offered))


def fits(brief: Brief, page: OnboardingState) -> list[str]:
    return [team for team in page.teams if brief.team in team]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(OnboardingState)
    yield goal("form submitted", submitted(app, key.name, key.email, key.team, "Team"))
    yield goal("permission denied", permission_denied(app))
    yield permission_not_given(app)


def allowed(key: Key) -> Iterator[Change]:
    yield field(OnboardingState, "form")


def _sign_up(screen: Screen, brief: Brief, answer: Callable[[Control], None], team: Choice) -> None:
    page = SignupPage(screen)
    page.fill(brief.name, brief.email)
    page.press("Next")
    answer(page.permission)
    page.choose_team(team)
    page.press("Submit")


def solve(screen: Screen, brief: Brief) -> None:
    _sign_up(screen, brief, prompts.deny, brief.team)


@mistake(caught_by="permission not given")
def allows(screen: Screen, brief: Brief) -> None:
    _sign_up(screen, brief, prompts.allow, brief.team)


@mistake(caught_by="permission not given")
def presses_enter(screen: Screen, brief: Brief) -> None:
    _sign_up(screen, brief, lambda sheet: sheet.press("Enter"), brief.team)


@mistake(caught_by="form submitted")
def wrong_team(screen: Screen, brief: Brief) -> None:
    _sign_up(screen, brief, prompts.deny, lambda offered: next(team for team in offered if team != brief.team))
