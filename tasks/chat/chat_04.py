"""Send a direct message to whoever took over a duty."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict

from deskproof.checkers import WORDS, Change, Check, Evidence, Phrase, added, free_text, goal
from deskproof.checkers.chat import posted_once
from deskproof.fixtures import Company, Rng, company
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
from deskproof.tasks.chat import ChatBuilder, ChatPage, ListedMessage, Message, State, discussion_in

from .duties import ANSWERS, DUTIES, NOMINATES, OFFERS, PULLS_OUT, RETURNS, SAME_DUTY, SEEKS, parts

TASK = About(apps=("chat",), version=3, interruptible=True, steps=75, multilingual=True)

_SERIES = "DOC"
_MESSAGE = Phrase("The handover notes are in <document>", document=WORDS)


class Brief(Struct, frozen=True):
    duty: str
    channel: str
    document: str

    def text(self) -> str:
        return tr(
            "Somebody in #{channel} was looking for a person to take over the {duty}. Send whoever is going to do it, "
            "by their own word, one direct message, whose whole text is exactly {message}.",
            **asdict(self),
            message=self._message(),
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "The {duty} is changing hands; see #{channel}. Work out who is committed to it, going by what people say "
            "of themselves, and write {message} to them in a single direct message, with nothing added.",
            "Send {message}, just that and just once, as a direct message to the colleague in #{channel} whose own "
            "offer to take on the {duty} holds.",
            "Who will be looking after the {duty}? It was discussed in #{channel}, and people can only speak for "
            "themselves. That person should get one direct message from you, reading {message} and no more.",
        )
        return [one.format(**asdict(self), message=self._message()) for one in wordings]

    def _message(self) -> str:
        return f"“{_MESSAGE.write(document=self.document)}”"


class Key(Struct, frozen=True):
    person: str
    document: str


def migrate_key(old: dict[str, Any], version: int) -> dict[str, Any]:
    return old | {"document": f"{_SERIES}-{old['number']}"}


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    channel = tr(english := rng.choice(list(DUTIES)))
    duty, *others = rng.sample(rng.share(DUTIES[english]), rng.between(2, rng.sized(2, 2, 4)))
    heir, answers = _plant(rng, firm, chat, channel, duty, rng.between(3, 5))
    for other in others:
        _plant(rng, firm, chat, channel, other, rng.between(2, 3))
    state, ids = chat.build()
    document, people = f"{_SERIES}-{rng.between(2100, 9899)}", list(answers)
    candidates = [
        {"person": firm.people[key], "said": [state.messages[ids[one]] for one in answers[key]]} for key in people
    ]
    return Scenario(
        Brief(duty, channel, document),
        Key(heir, document),
        [state],
        Answer.of(heir, people),
        decisions=[Decision("the successor", candidates, [people.index(heir)], deciding=ANSWERS)],
    )


def _plant(
    rng: Rng, firm: Company, chat: ChatBuilder, channel: str, duty: str, count: int
) -> tuple[str, dict[str, list[int]]]:
    """The successor, and the messages of each who answered, in the order of their first."""
    (owner,) = chat.cast(channel, 1)
    meddler, *people = rng.sample([key for key in firm.staff if key != owner], count + 1)
    left = dict(zip(people, map(iter, drawn := parts(rng, count)), strict=True))
    turns = [key for key, part in zip(people, drawn, strict=True) for _ in part]
    turns = rng.shuffled(turns + [meddler] * rng.between(0, 1))
    first, *later = chat.moments(len(turns) + 1, 0, 8)
    request, answers = chat.post(channel, owner, first, SEEKS.write(rng, duty=duty)), dict[str, list[int]]()
    for author, sent in zip(turns, later, strict=True):
        elsewhere = rng.chance(25)
        job = tr("the {duty}", duty=duty) if elsewhere or rng.chance(15) else rng.pick(SAME_DUTY)
        if author == meddler:
            text = NOMINATES.write(rng, job=job, person=firm.name_of(rng.choice(people)))
        else:
            text = next(left[author]).write(rng, job=job)
        said = chat.interject(channel, author, sent, text) if elsewhere else chat.reply(request, author, text, sent)
        if author != meddler:
            answers.setdefault(author, []).append(said)
    return people[0], answers


def _volunteers(said: Sequence[Message | ListedMessage]) -> dict[str, bool]:
    """For each who came forward, in that order, whether their offer holds."""
    holds: dict[str, bool] = {}
    for one in said:
        if OFFERS.read(one.text) or RETURNS.read(one.text):
            holds[one.author] = True
        elif PULLS_OUT.read(one.text):
            holds[one.author] = False
    return holds


def _said(brief: Brief, chat: State) -> list[Message]:
    return list(discussion_in(chat, brief.duty, channel=brief.channel).values())


def fits(brief: Brief, chat: State) -> list[str]:
    return [person for person, holds in _volunteers(_said(brief, chat)).items() if holds]


@shortcut(chance=25)
def tells_the_first_after_the_newest_hit(brief: Brief, chat: State) -> str:
    said = _said(brief, chat)
    newest = max(place for place, one in enumerate(said) if brief.duty in one.text)
    return said[min(newest + 1, len(said) - 1)].author


@shortcut()
def tells_the_last_to_write(brief: Brief, chat: State) -> str:
    return _said(brief, chat)[-1].author


@shortcut(chance=50)
def tells_the_last_to_volunteer(brief: Brief, chat: State) -> str:
    """Two or more did."""
    return list(_volunteers(_said(brief, chat)))[-1]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    tells = _MESSAGE.says(document=key.document)
    if evidence.version == 1:
        tells = free_text.rule(evidence, lambda text: free_text.gives_reference(text, key.document))
    yield goal("successor told", posted_once(evidence.app(State), key.person, tells))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "messages")


def _read(screen: Screen, brief: Brief) -> list[str]:
    """The successor, and then those who volunteered and pulled out."""
    holds = _volunteers(ChatPage(screen).discussion(brief.duty, channel=brief.channel))
    return sorted(holds, key=lambda person: not holds[person])


def _tell(screen: Screen, brief: Brief, *people: str) -> None:
    page = ChatPage(screen)
    for person in people:
        page.open_direct(person)
        page.post(_MESSAGE.write(document=brief.document))


def solve(screen: Screen, brief: Brief) -> None:
    _tell(screen, brief, _read(screen, brief)[0])


@mistake(caught_by="successor told")
def tells_the_first_volunteer(screen: Screen, brief: Brief) -> None:
    """The first, that is, of those who pulled out."""
    _tell(screen, brief, _read(screen, brief)[1])


@mistake(caught_by="successor told")
def posts_to_the_channel(screen: Screen, brief: Brief) -> None:
    ChatPage(screen).post_in(brief.channel, _MESSAGE.write(document=brief.document))


@mistake(caught_by=NOTHING_ELSE)
def tells_both_volunteers(screen: Screen, brief: Brief) -> None:
    _tell(screen, brief, *_read(screen, brief)[:2])
