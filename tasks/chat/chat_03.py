"""Pin the message that holds the final decision."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.chat import pinned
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
from deskproof.tasks.chat import ChatBuilder, ChatPage, ListedMessage, Message, State, discussion_in

from .debates import CHOICE, DEBATES, OPENS, SAME_MATTER

TASK = About(apps=("chat",), version=3, interruptible=True, steps=50, multilingual=True)


class Brief(Struct, frozen=True):
    subject: str
    channel: str

    def text(self) -> str:
        return tr(
            "People keep asking what was decided about the {subject}. Only the person who raised it in #{channel} "
            "decides. Pin the one message there in which they name the choice that holds today. Leave the other pins "
            "as they are.",
            **asdict(self),
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "Whoever brought up the {subject} in #{channel} has the sole say on it. Find the message in that channel "
            "where they announce their current pick by name, and pin it. Pin or unpin nothing else.",
            "#{channel} needs a pin for the {subject}: the message that names the option now in force, written by the "
            "colleague who opened the question, as nobody else's word counts. No other pin may change.",
            "Which {subject} are we going with? That is up to the one who started the discussion in #{channel}, and "
            "nobody else. Pin their message that gives its name, and keep all other pins as you found them.",
        )
        return [one.format(**asdict(self)) for one in wordings]


class Key(Struct, frozen=True):
    message: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    channel = rng.choice(chat.project_channels)
    options = dict(DEBATES)
    subjects = rng.sample(rng.share(list(options)), rng.between(2, rng.sized(2, 3, 5)))
    plots = [plot(rng, options[subject], scattered=True, remarks=2) for subject in subjects]
    planted = [_plant(rng, chat, channel, *one) for one in zip(subjects, plots, strict=True)]
    state, ids = chat.build()
    # Whose word counts is in the brief, so the choice that remains is among that person's messages.
    told = zip(planted[0], plots[0], strict=True)
    named = {ids[one]: beat for one, beat in told if beat.has_value and beat.kind != "meddles"}
    right = next(key for key, beat in named.items() if beat.stands)
    return Scenario(
        Brief(subjects[0], channel),
        Key(right),
        [state],
        Answer.of(right, list(named)),
        decisions=[Decision.of("the decision", state.messages, list(named), [right], deciding=CHOICE.phrases)],
    )


def _plant(rng: Rng, chat: ChatBuilder, channel: str, subject: str, beats: list[Beat[str]]) -> list[int]:
    (lead, *others), planted = chat.cast(channel, 4), []
    first, *later = chat.moments(len(beats) + 1, 0, 9)
    opening = chat.post(channel, lead, first, OPENS.write(rng, subject=subject))
    for beat, sent in zip(beats, later, strict=True):
        is_lead = beat.kind != "meddles" and (beat.kind != "remarks" or rng.chance(30))
        author = lead if is_lead else rng.choice(others)
        matter = tr("the {matter}", matter=subject) if beat.elsewhere or rng.chance(40) else rng.pick(SAME_MATTER)
        text = CHOICE.write(rng, beat, matter=matter)
        planted.append(
            chat.interject(channel, author, sent, text) if beat.elsewhere else chat.reply(opening, author, text, sent)
        )
    return planted


def _standing(said: Sequence[Message | ListedMessage]) -> list[int]:
    """The place of the message that holds, for each person who raised the subject."""
    leads = (one.author for one in said if OPENS.read(one.text))
    found = (CHOICE.standing(one.text if one.author == lead else "" for one in said) for lead in leads)
    return [one[0] for one in found if one]


def fits(brief: Brief, chat: State) -> list[str]:
    said = discussion_in(chat, brief.subject, channel=brief.channel)
    return [list(said)[place] for place in _standing(list(said.values()))]


@shortcut(chance=25)
def pins_the_second_newest_hit(brief: Brief, chat: State) -> str:
    return [key for key, one in chat.messages.items() if brief.subject in one.text][-2:][0]


@shortcut()
def pins_the_last_option_named(brief: Brief, chat: State) -> str:
    said = discussion_in(chat, brief.subject, channel=brief.channel)
    lead = next(iter(said.values())).author
    return [key for key, one in said.items() if one.author == lead and CHOICE.named(one.text)][-1]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("final decision pinned", pinned(evidence.app(State), key.message))


def allowed(key: Key) -> Iterator[Change]:
    yield field(State, "messages", key.message, "pinned")


def _read(page: ChatPage, brief: Brief) -> tuple[ListedMessage, list[ListedMessage]]:
    """The message that holds, and the rest of the discussion."""
    said = page.discussion(brief.subject, channel=brief.channel)
    return said.pop(_standing(said)[0]), said


def solve(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    page.act(_read(page, brief)[0], "Pin")


@mistake(caught_by="final decision pinned")
def pins_the_reversed_decision(screen: Screen, brief: Brief) -> None:
    """Or, where none was reversed, another option that was named."""
    page = ChatPage(screen)
    page.act(next(one for one in _read(page, brief)[1] if CHOICE.named(one.text)), "Pin")


@mistake(caught_by="final decision pinned")
def pins_the_last_word(screen: Screen, brief: Brief) -> None:
    """The last, that is, of those that do not hold."""
    page = ChatPage(screen)
    page.act(_read(page, brief)[1][-1], "Pin")


@mistake(caught_by=NOTHING_ELSE)
def pins_both_decisions(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    right, rest = _read(page, brief)
    page.act(right, "Pin")
    page.act(next(one for one in rest if CHOICE.named(one.text)), "Pin")
