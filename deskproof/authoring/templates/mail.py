"""Star the message about one order."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.mail import newly_marked
from deskproof.fixtures import Rng, company
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom

TASK = About(apps=("mail",), interruptible=True)


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    order: str

    def text(self) -> str:
        return f"Star the message that asks about order {self.order}. Leave all other stars as they are."


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    message: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    firm = company(rng)
    room = Mailroom(rng, firm)  # It adds everyday mail around what is planted.
    orders = [f"ZX-{number}" for number in rng.sample(range(1000, 10_000), 4)]
    planted = [
        room.receive(rng.choice(firm.colleagues), f"About {order}", "Do we have a date for this one yet?", at=moment)
        for order, moment in zip(orders, room.moments(len(orders), 1, 10), strict=True)
    ]
    mailbox, ids = room.build()
    place = rng.below(len(orders))
    message = ids[planted[place]]
    return Scenario(Brief(orders[place]), Key(message), [mailbox], Answer(message, place, len(orders)))


def fits(brief: Brief, mailbox: Mailbox) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [key for key, message in mailbox.messages.items() if brief.order in message.subject + message.body]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("message starred", newly_marked(evidence.app(Mailbox), "starred", [key.message]))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield field(Mailbox, "messages", key.message, "starred")


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = MailPage(screen)
    page.select(page.search(brief.order))
    page.press("Star")


@mistake(caught_by="message starred")
def stars_another_order(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    page.open(next(row for row in page.search("ZX-") if brief.order not in row.subject))
    page.press("Star")


@mistake(caught_by=NOTHING_ELSE)
def archives_it_too(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    MailPage(screen).press("Archive")
