"""Answer a question in its thread, with a figure from another channel."""

from collections.abc import Iterator

from msgspec.structs import asdict

from deskproof.checkers import AMOUNT, Change, Check, Evidence, Phrase, added, free_text, goal
from deskproof.checkers.chat import replied_once
from deskproof.fixtures import Beat, Rng, company, plot
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Struct,
    Texts,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.chat import ChatBuilder, ChatPage, ListedMessage, State, discussion_in, messages_in

from .prices import ASKED, QUOTE, SAME_DEAL, WORK

TASK = About(apps=("chat",), version=3, interruptible=True, steps=60, multilingual=True)

_REPLY = Phrase("We quoted <amount>", amount=AMOUNT)


class Brief(Struct, frozen=True):
    asker: str
    channel: str
    customer: str

    def text(self) -> str:
        return tr(
            "{asker} asked you in #{channel} about a price for {customer}. Find in Harbour Chat what it is today, "
            "going by the colleague who sent the quote, and send one reply in that question's thread. Its whole text "
            "must be exactly {reply}, with the amount filled in.",
            **asdict(self),
            reply=_REPLY,
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "In #{channel} there is a question for you from {asker} about {customer}. Answer it once, in its thread, "
            "with {reply} and no other words. The amount is the current one according to whoever made the customer the "
            "offer, and is somewhere in the chat.",
            "What is our present quote to {customer}? {asker} put that to you in #{channel}, for one piece of work. "
            "Look it up in the chat, where the word of the quote's sender counts, and write just {reply} as a single "
            "reply in the thread of the question.",
            "Send {reply}, amount filled in and nothing added, as your one reply in the thread where {asker} asks you "
            "about {customer} in #{channel}. Use the figure that now applies, as told in Harbour Chat by the person "
            "who quoted it.",
        )
        return [one.format(**asdict(self), reply=_REPLY) for one in wordings]


class Key(Struct, frozen=True):
    question: str
    cents: int
    decoys: tuple[int, ...] = ()
    """Only in version 1."""


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    channel = rng.choice([tr("channel::support"), tr("channel::office"), *chat.project_channels])
    askers = chat.cast(channel, rng.between(1, 3))
    ours, other, third = (customer.name for customer in rng.sample(firm.customers, 3))
    work, other_work = rng.sample(rng.share(WORK), 2)
    deals = [(ours, work), (ours, other_work), (other, work), (third, other_work)][: rng.between(3, rng.sized(3, 4, 4))]
    sums = rng.sample(range(125_000, 1_900_000, 2500), 5 * len(deals))
    sellers = [person for person in chat.regulars(tr("channel::sales")) if person not in askers]
    plots = [plot(rng, sums[index :: len(deals)], scattered=True, remarks=2) for index in range(len(deals))]
    planted = [_plant(rng, chat, rng.sample(sellers, 2), *one) for one in zip(deals, plots, strict=True)]
    questions = []
    for asker, (customer, what) in zip(askers, [deals[0], *rng.shuffled(deals[1:])], strict=False):
        text = f"{chat.mention(firm.me)} {ASKED.write(rng, customer=customer, work=what)}"
        questions.append(chat.post(channel, asker, firm.earlier(rng, 0, 2), text))
    state, ids = chat.build()
    # Whose word counts is in the brief, so the choice that remains is among the sender's sums.
    told = zip(planted[0], plots[0], strict=True)
    named = {ids[one]: beat for one, beat in told if beat.has_value and beat.kind != "meddles"}
    right, question = next(key for key, beat in named.items() if beat.stands), ids[questions[0]]
    return Scenario(
        Brief(firm.name_of(askers[0]), channel, ours),
        Key(question, named[right].value),
        [state],
        Answer.of((question, named[right].value), [(question, beat.value) for beat in named.values()]),
        decisions=[Decision.of("the price", state.messages, list(named), [right], deciding=QUOTE.phrases)],
    )


def _plant(rng: Rng, chat: ChatBuilder, people: list[str], deal: tuple[str, str], beats: list[Beat[int]]) -> list[int]:
    (seller, meddler), in_full = people, tr("the {work} for {customer}", work=deal[1], customer=deal[0])
    first, *later = chat.moments(len(beats), 3, 9)
    sales = tr("channel::sales")
    planted = [chat.post(sales, seller, first, QUOTE.write(rng, beats[0], deal=in_full))]
    for beat, sent in zip(beats[1:], later, strict=True):
        author = meddler if beat.kind == "meddles" else seller
        if beat.elsewhere:
            where = rng.choice((sales, sales, tr("channel::support"), author))
            planted.append(chat.interject(where, author, sent, QUOTE.write(rng, beat, deal=in_full)))
        else:
            planted.append(chat.reply(planted[0], author, QUOTE.write(rng, beat, deal=rng.pick(SAME_DEAL)), sent))
    return planted


def _about(brief: Brief, chat: State) -> Iterator[tuple[str, list[str]]]:
    """For each question that the brief could mean, all that is said of its deal, oldest first."""
    for key, question in messages_in(chat, brief.channel, brief.asker).items():
        if asked := ASKED.read(question.text, customer=brief.customer):
            yield key, [one.text for one in discussion_in(chat, brief.customer, asked.work).values()]


def fits(brief: Brief, chat: State) -> list[tuple[str, int]]:
    return [(key, found[1]) for key, texts in _about(brief, chat) if (found := QUOTE.standing(texts))]


@shortcut()
def takes_the_latest_sum(brief: Brief, chat: State) -> tuple[str, int]:
    key, texts = next(_about(brief, chat))
    return key, [cents for text in texts if (cents := QUOTE.named(text))][-1]


@shortcut()
def takes_the_first_sum(brief: Brief, chat: State) -> tuple[str, int]:
    key, texts = next(_about(brief, chat))
    return key, QUOTE.named(texts[0])


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    says = _REPLY.says(amount=key.cents)
    if evidence.version == 1:
        says = free_text.rule(evidence, lambda text: free_text.gives_amount(text, key.cents, key.decoys))
    yield goal("question answered", replied_once(evidence.app(State), key.question, says))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "messages")


def _look_up(page: ChatPage, brief: Brief) -> tuple[ListedMessage, int, list[int]]:
    """The question, the price that stands, and the other sums that were named."""
    results = page.results(f"{brief.asker} #{brief.channel} {brief.customer}")
    work = next(asked.work for one in results if one.author == brief.asker and (asked := ASKED.read(one.text)))
    said = page.discussion(brief.customer, work)
    found = QUOTE.standing(one.text for one in said)
    assert found
    others = [cents for one in said if (cents := QUOTE.named(one.text)) not in (None, found[1])]
    return next(one for one in said if ASKED.read(one.text)), found[1], others


def _answer(page: ChatPage, question: ListedMessage, cents: int) -> None:
    page.open_thread(question)
    page.reply(_REPLY.write(amount=cents))


def solve(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    question, cents, _ = _look_up(page, brief)
    _answer(page, question, cents)


@mistake(caught_by="question answered")
def posts_to_the_channel(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    page.post_in(brief.channel, _REPLY.write(amount=_look_up(page, brief)[1]))


@mistake(caught_by="question answered")
def gives_the_other_quote(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    question, _, others = _look_up(page, brief)
    _answer(page, question, others[0])


@mistake(caught_by=NOTHING_ELSE)
def tells_the_channel_too(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    ChatPage(screen).post_in(brief.channel, "See the thread")
