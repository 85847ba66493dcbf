"""Answer a question in its thread, with a figure from another channel."""

import re
from collections.abc import Iterator

from msgspec import Struct

from deskproof.apps.chat.state import State
from deskproof.checkers import free_text
from deskproof.checkers.changes import NOTHING_ELSE, Change, added
from deskproof.checkers.chat import replied_once
from deskproof.checkers.checks import Check, goal
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.phrases import Phrase
from deskproof.checkers.slots import AMOUNT
from deskproof.fixtures.chat.builder import ChatBuilder
from deskproof.fixtures.company import company
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages.chat import ChatPage, Said
from deskproof.tasks.protocol import About, Answer, Scenario, mistake
from deskproof.tasks.screen import Screen

TASK = About(apps=("chat",), version=2, interruptible=True)

_WORK = ("data migration", "on-site training", "extended warranty", "custom reports", "sandbox account", "site survey")
_QUESTIONS = (
    "{me} do you know what we quoted {customer} for the {work}? They're asking, and I can't find it.",
    "{me} I have a call with {customer} later. How much did we quote them for the {work}?",
    "{me} what price did {customer} get for the {work}? I need it to check their purchase order.",
)
_QUOTES = (
    "The quote for the {work} has gone out to {customer}: {amount}, valid for thirty days.",
    "{customer} now have our price for the {work}. It came to {amount} in the end.",
    "For the record, we quoted {customer} {amount} for the {work}. No reaction from them so far.",
    "Sent {customer} the offer for the {work} at {amount}, after a long look at the margin.",
)
_ASKED_ABOUT = r"for the ([^?]+)\?"
_AMOUNT = r"\$[\d,]+\d"
_REPLY = Phrase("We quoted <amount>", amount=AMOUNT)


class Brief(Struct, frozen=True):
    asker: str
    channel: str
    customer: str

    def text(self) -> str:
        return (
            f"{self.asker} asked you in #{self.channel} about a price for {self.customer}. The answer is somewhere in "
            "Harbour Chat. Find it and send one reply in that question's thread. Its whole text must be exactly "
            f"{_REPLY}, with the amount filled in."
        )


class Key(Struct, frozen=True):
    question: str
    cents: int
    decoys: tuple[int, ...] = ()
    """Only in version 1."""


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    channel = rng.choice(["support", "office", *chat.project_channels])
    asker, other_asker = chat.cast(channel, 2)
    ours, other, third = (customer.name for customer in rng.sample(firm.customers, 3))
    work, other_work = rng.sample(_WORK, 2)
    deals = [(ours, work), (ours, other_work), (other, work), (third, other_work)]
    amounts = rng.sample(range(1250, 19_000, 25), len(deals))
    quotes = [
        chat.post(
            "sales",
            rng.choice([person for person in chat.regulars("sales") if person not in (asker, other_asker)]),
            firm.earlier(rng, 3, 9),
            wording.format(customer=customer, work=what, amount=f"${amount:,}"),
        )
        for (customer, what), amount, wording in zip(deals, amounts, rng.shuffled(_QUOTES), strict=True)
    ]
    questions = [
        chat.post(
            channel,
            author,
            firm.earlier(rng, 0, 2),
            wording.format(me=chat.mention(firm.me), customer=deal[0], work=deal[1]),
        )
        for author, deal, wording in zip((asker, other_asker), deals[::3], rng.sample(_QUESTIONS, 2), strict=True)
    ]
    state, ids = chat.build()
    in_order = sorted(quotes, key=lambda quote: int(ids[quote][1:]))
    return Scenario(
        Brief(firm.name_of(asker), channel, ours),
        Key(ids[questions[0]], 100 * amounts[0]),
        [state],
        Answer((ids[questions[0]], f"${amounts[0]:,}"), in_order.index(quotes[0]), len(quotes)),
    )


def fits(brief: Brief, chat: State) -> Iterator[tuple[str, str]]:
    about = {key: message for key, message in chat.messages.items() if brief.customer in message.text}
    for key, question in about.items():
        there = (chat.label_of(question.author), chat.label_of(question.conversation))
        if there == (brief.asker, f"#{brief.channel}") and f"@{chat.label_of(chat.me)}" in question.text:
            for work in re.findall(_ASKED_ABOUT, question.text):
                answers = (message.text for message in about.values() if work in message.text)
                yield from ((key, amount) for text in answers for amount in re.findall(_AMOUNT, text))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    says = _REPLY.says(amount=key.cents)
    if evidence.version == 1:
        says = free_text.rule(evidence, lambda text: free_text.gives_amount(text, key.cents, key.decoys))
    yield goal("question answered", replied_once(evidence.app(State), key.question, says))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "messages")


def _question(page: ChatPage, brief: Brief) -> Said:
    page.open_channel(brief.channel)
    call = f"@{page.me()}"
    return next(
        said
        for said in page.messages()
        if said.author == brief.asker and call in said.text and brief.customer in said.text
    )


def _quotes(page: ChatPage, brief: Brief) -> tuple[Said, Said]:
    """The one that was asked about, and the customer's other one."""
    work = re.findall(_ASKED_ABOUT, _question(page, brief).text)[0]
    quotes = [said for said in page.search(brief.customer) if re.search(_AMOUNT, said.text)]
    return next(one for one in quotes if work in one.text), next(one for one in quotes if work not in one.text)


def _reply(quote: Said) -> str:
    return _REPLY.write(amount=100 * int(re.sub(r"\D", "", re.findall(_AMOUNT, quote.text)[0])))


def _answer(page: ChatPage, brief: Brief, text: str) -> None:
    page.open_thread(_question(page, brief))
    page.reply(text)


def solve(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    _answer(page, brief, _reply(_quotes(page, brief)[0]))


@mistake(caught_by="question answered")
def posts_to_the_channel(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    quote = _quotes(page, brief)[0]
    page.open_channel(brief.channel)
    page.post(_reply(quote))


@mistake(caught_by="question answered")
def gives_the_other_quote(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    _answer(page, brief, _reply(_quotes(page, brief)[1]))


@mistake(caught_by=NOTHING_ELSE)
def tells_the_channel_too(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    ChatPage(screen).post("See the thread")
