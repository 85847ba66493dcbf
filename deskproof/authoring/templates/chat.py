"""Pin the message about one order."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.chat import pinned
from deskproof.fixtures import Rng, company
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.chat import ChatBuilder, ChatPage, State

TASK = About(apps=("chat",), interruptible=True)


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    order: str
    channel: str

    def text(self) -> str:
        return f"In #{self.channel}, pin the message about order {self.order}."


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    message: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    firm = company(rng)
    chat = ChatBuilder(rng, firm)  # It adds everyday talk around what is planted.
    channel = rng.choice(chat.project_channels)
    orders = [f"ZX-{number}" for number in rng.sample(range(1000, 10_000), 4)]
    moments = sorted(firm.earlier(rng, 1, 8) for _ in orders)
    planted = [
        chat.post(channel, author, moment, f"Order {order} is confirmed.")
        for order, author, moment in zip(orders, chat.cast(channel, len(orders)), moments, strict=True)
    ]
    state, ids = chat.build()
    place = rng.below(len(orders))
    message = ids[planted[place]]
    return Scenario(Brief(orders[place], channel), Key(message), [state], Answer(message, place, len(orders)))


def fits(brief: Brief, chat: State) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [key for key, message in chat.messages.items() if brief.order in message.text]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("message pinned", pinned(evidence.app(State), key.message))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield field(State, "messages", key.message, "pinned")


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = ChatPage(screen)
    (message,) = page.search(brief.order)
    page.act(message, "Pin")


@mistake(caught_by="message pinned")
def pins_another_order(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    page.act(next(message for message in page.search("ZX-") if brief.order not in message.text), "Pin")


@mistake(caught_by=NOTHING_ELSE)
def says_so_in_the_channel(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    ChatPage(screen).post_in(brief.channel, "Pinned it.")
