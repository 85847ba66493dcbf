"""Correct a time in one's own earlier message."""

from collections.abc import Iterator

from msgspec.structs import asdict

from deskproof.checkers import TIME, Change, Check, Evidence, Finding, Phrase, field, finding, goal
from deskproof.checkers.chat import edited
from deskproof.core.dates import clock
from deskproof.fixtures import Company, Rng, company, in_a_row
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
from deskproof.tasks.chat import ChatBuilder, ChatPage, ListedMessage, State, messages_in

from .events import ANNOUNCES, ECHOES, EVENTS, PREPARES, SIGN_OFFS

TASK = About(apps=("chat",), version=3, interruptible=True, steps=50, multilingual=True)

_TIMES = range(9 * 60, 17 * 60, 15)
_ECHOES = ((0, 0), (1, 0), (0, 1), (0, 2), (1, 1), (2, 1), (2, 0), (1, 2))
"""How often colleagues repeat the wrong time: in a thread, and elsewhere."""


class Brief(Struct, frozen=True):
    event: str
    channel: str
    time: str

    def text(self) -> str:
        return tr(
            "You announced the {event} in #{channel} with the wrong start time: it should be {time}. Please correct it "
            "in that message, replacing only that time and keeping the rest of the text exactly as it is.",
            **asdict(self),
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "The {event} really begins at {time}. Edit your own message in #{channel} that says when it begins, so "
            "that it gives this time. Every other word of it must stay.",
            "In #{channel}, find where you told people when the {event} starts. Change that start time to {time} by "
            "editing the message, and alter nothing else in it.",
            "Put {time} in place of the starting time in your announcement of the {event}, which is in #{channel}. Do "
            "it as an edit, and leave the remaining text untouched.",
        )
        return [one.format(**asdict(self)) for one in wordings]


class Key(Struct, frozen=True):
    message: str
    wrong: str
    minutes: int


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    channel = tr(english := rng.choice(list(EVENTS)))
    event, *others = rng.sample(rng.share(EVENTS[english]), rng.between(2, rng.sized(2, 4, 4)))
    right, wrong, *times = rng.shuffled(_TIMES)
    announcement, mine = _plant(rng, firm, chat, channel, event, wrong, times)
    for other in others:
        _plant(rng, firm, chat, channel, other, wrong if rng.chance(50) else times.pop(), times)
    state, ids = chat.build()
    key, among = ids[announcement], [ids[one] for one in mine]
    return Scenario(
        Brief(event, channel, clock(right)),
        Key(key, clock(wrong), right),
        [state],
        Answer.of(key, among),
        decisions=[Decision.of("the announcement", state.messages, among, [key], deciding=[ANNOUNCES, PREPARES])],
    )


def _plant(
    rng: Rng, firm: Company, chat: ChatBuilder, channel: str, event: str, start: int, times: list[int]
) -> tuple[int, list[int]]:
    """The announcement, and all of the user's messages about the event in order. Each has two times."""
    count, mine = rng.between(2, rng.sized(2, 3, 4)), []
    place = rng.below(count)
    for index, sent in enumerate(chat.moments(count, 2, 9)):
        (early, late), room = sorted(rng.sample(times, 2)), rng.choice(firm.rooms)
        if index == place:
            day, other = firm.workday(rng.between(4, 9)), rng.choice(times)
            text = ANNOUNCES.write(rng, event=event, day=day, room=room, start=start, other=other)
        else:
            day = firm.workday(rng.between(1, 2))
            text = PREPARES.write(rng, event=event, day=day, room=room, early=early, late=late)
        mine.append(chat.post(channel, firm.me, sent, in_a_row(text, rng.pick(SIGN_OFFS)).rstrip()))
    in_thread, elsewhere = rng.pick(_ECHOES)
    for index, author in enumerate(chat.cast(channel, in_thread + elsewhere)):
        text, sent = ECHOES.write(rng, event=event, start=start), firm.earlier(rng, 0, 1)
        if index < in_thread:
            chat.reply(rng.choice(mine), author, text, sent)
        else:
            chat.interject(channel, author, sent, text)
    return mine[place], mine


def _mine(brief: Brief, chat: State) -> dict[str, str]:
    mine = messages_in(chat, brief.channel, chat.label_of(chat.me))
    return {key: one.text for key, one in mine.items() if brief.event in one.text.lower()}


def fits(brief: Brief, chat: State) -> list[str]:
    return [key for key, text in _mine(brief, chat).items() if ANNOUNCES.read(text) and brief.time not in text]


@shortcut()
def edits_the_first_about_it(brief: Brief, chat: State) -> str:
    return next(iter(_mine(brief, chat)))


@shortcut()
def edits_the_longest_about_it(brief: Brief, chat: State) -> str:
    return max(_mine(brief, chat).items(), key=lambda one: len(one[1]))[0]


def _unpunctuated(text: str) -> str:
    """A sign before a digit stays, since it may be part of a time."""
    pairs = zip(text, f"{text[1:]} ", strict=False)
    return "".join(c for c, after in pairs if c.isalnum() or c.isspace() or c in "_'’" or after.isdecimal())


@finding
def _corrected(evidence: Evidence, key: Key) -> Finding:
    def graded(text: str) -> str:
        """The brief of version 1 asked for the wording alone, so its punctuation is free."""
        return _unpunctuated(text) if evidence.version == 1 else text

    log = evidence.app(State)
    wording = graded(log.start.messages[key.message].text).replace(key.wrong, "<time>")
    says = Phrase(wording, time=TIME).as_given().says(time=key.minutes)
    return edited(log, key.message, lambda text: says(graded(text)))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("time corrected", _corrected(evidence, key))


def allowed(key: Key) -> Iterator[Change]:
    yield field(State, "messages", key.message, "text")


def _announcement(page: ChatPage, brief: Brief, *, meant: bool = True) -> tuple[ListedMessage, str]:
    """The one that the brief means, or else another, and its text with the brief's time."""
    me = page.me()
    for one in page.results(f"{brief.event if meant else me} #{brief.channel}"):
        if one.author == me and (said := ANNOUNCES.read(one.text)) and (said.event == brief.event) == meant:
            return one, one.text.replace(clock(said.start), brief.time)
    raise AssertionError("there is no such announcement")


def solve(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    page.edit(*_announcement(page, brief))


@mistake(caught_by="time corrected")
def deletes_it_and_posts_anew(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    message, text = _announcement(page, brief)
    page.delete(message)
    page.post_in(brief.channel, text)


@mistake(caught_by="time corrected")
def posts_a_correction(screen: Screen, brief: Brief) -> None:
    ChatPage(screen).post_in(brief.channel, f"The {brief.event} starts at {brief.time}")


@mistake(caught_by=NOTHING_ELSE)
def edits_another_announcement(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    page.edit(*_announcement(page, brief, meant=False))
