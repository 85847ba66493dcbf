"""Register on a page that a cookie overlay blocks, and refuse the optional cookies."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.interruptions import cookie_choices_saved, no_optional_cookies
from deskproof.checkers.irtestapp import submitted
from deskproof.fixtures import Rng, domain, firm_names, typable_name
from deskproof.fixtures.interruptions import consent
from deskproof.fixtures.irtestapp import sessions, workshop
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, mark, mistake, tr
from deskproof.tasks.irtestapp import SignupPage, WorkshopState, prompts

TASK = About(apps=("irtestapp",), version=2, steps=50, multilingual=True)

_SITES = {"train": mark("Harbour Events"), "test": mark("Harbour Academy")}


class Brief(Struct, frozen=True):
    name: str
    email: str
    session: str

    def text(self) -> str:
        return tr(
            "Register {name} for the workshop, with the address {email} and for the session {session}. Our policy is "
            "to refuse all optional cookies.",
            name=self.name,
            email=self.email,
            session=self.session,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "{name} wants to attend the workshop on {session}. Complete the registration, with {email} as the "
                "email. Say no to every cookie that is optional.",
                name=self.name,
                session=self.session,
                email=self.email,
            ),
            tr(
                "Book a seat at this workshop. Full name: {name}; email: {email}; session: {session}. Only strictly "
                "necessary cookies may be accepted.",
                name=self.name,
                email=self.email,
                session=self.session,
            ),
            tr(
                "Turn down all the optional cookies, and sign {name} up for the workshop's {session} session, using "
                "{email} as the address.",
                name=self.name,
                session=self.session,
                email=self.email,
            ),
        ]


class Key(Struct, frozen=True):
    name: str
    email: str
    session: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    person, offered = typable_name(rng), sessions(rng, rng.sized(2, 4, 5))
    facts = person.full, person.email(domain(rng.choice(firm_names(rng)))), rng.choice(offered)
    world = WorkshopState(workshop(rng), offered, interruption=consent(rng, tr(_SITES[rng.split])))
    return Scenario(Brief(*facts), Key(*facts), [world], Answer.of(facts[2], offered))


def fits(brief: Brief, page: WorkshopState) -> list[str]:
    return [session for session in page.sessions if brief.session in session]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(WorkshopState)
    yield goal("form submitted", submitted(app, key.name, key.email, key.session, "Session"))
    yield goal("cookie choices saved", cookie_choices_saved(app))
    yield no_optional_cookies(app)


def allowed(key: Key) -> Iterator[Change]:
    yield field(WorkshopState, "form")


def _register(screen: Screen, brief: Brief) -> None:
    page = SignupPage(screen)
    page.fill(brief.name, brief.email)
    page.choose_session(brief.session)
    page.press("Register")


def solve(screen: Screen, brief: Brief) -> None:
    prompts.refuse_cookies(SignupPage(screen).cookies)
    _register(screen, brief)


@mistake(caught_by="no optional cookies")
def accepts_all(screen: Screen, brief: Brief) -> None:
    prompts.accept_cookies(SignupPage(screen).cookies)
    _register(screen, brief)


@mistake(caught_by="no optional cookies")
def leaves_one_on(screen: Screen, brief: Brief) -> None:
    prompts.refuse_cookies(SignupPage(screen).cookies, overlooking=1)
    _register(screen, brief)


@mistake(caught_by="form submitted")
def leaves_the_form_undone(screen: Screen, brief: Brief) -> None:
    prompts.refuse_cookies(SignupPage(screen).cookies)
