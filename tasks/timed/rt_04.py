"""Answer a question in chat each time that it is revised."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.apps.chat.actions import Reply
from deskproof.checkers import NUMBER, Change, Check, Evidence, Phrase, added, free_text, goal
from deskproof.checkers.chat_timed import first_reply
from deskproof.checkers.phrases import Reading
from deskproof.core.dates import add_minutes
from deskproof.core.rules import changed
from deskproof.fixtures import Rng, Scene, company, with_commas
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Script,
    Struct,
    Timeline,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.chat import THREAD, Arrive, ChatBuilder, ChatPage, Revise, State, Typing, messages_in

from .depots import APOLOGIES, ASKED, COUNTED, DEPOTS, DEVICES, GUESSED, LINE, MENTIONED, RECOUNTED, WITHDRAWN
from .streams import interleaved

TASK = About(apps=("chat",), version=4, timed=True, interruptible=True, steps=100, multilingual=True)

_VERSIONS = ("question", "first edit", "second edit")
_REPLY = Phrase("We have <number>", number=NUMBER)
_BEATS = {"C": RECOUNTED, "W": WITHDRAWN, "M": MENTIONED, "G": GUESSED}
_PLOTS = (
    (("CW", "M", "MG", "GCW"), ("C", "CG", "GCG", "GC")),
    (("CWM", "MCW", "MM", "MGM"), ("CCW", "CM", "CMG", "GCM"), ("CC", "MC", "CWC", "CGC")),
)
"""What may follow a count, in the letters of `_BEATS`. By how many numbers the counter names, then by which stands."""


class Brief(Struct, frozen=True):
    asker: str
    channel: str
    first_seconds: int
    seconds: int

    def text(self) -> str:
        return tr(
            "{asker} has asked you about our stock in #{channel}, and today's counts are in #office. For each depot, "
            "go only by the person who posted its count. Reply in the question's thread within {first_seconds} "
            "seconds of the start. The whole text must be exactly {reply}, with the number filled in. Up to 70 seconds "
            "after your reply the question will be edited, and again after your next reply. Answer each edit in the "
            "same way, once it has been made and within {seconds} seconds. That is three replies in all. The counts "
            "may change meanwhile. Each reply must be right when you send it, and must stay.",
            asker=self.asker,
            channel=self.channel,
            first_seconds=self.first_seconds,
            reply=_REPLY,
            seconds=self.seconds,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "In #{channel}, {asker} wants a stock figure from you. Answer in that thread with just {reply} within "
                "the first {first_seconds} seconds. At most 70 seconds after each of your first two answers the "
                "question gets edited: wait for that, then answer likewise within {seconds} seconds. Take the numbers "
                "from today's posts in #office, where more may come, and only a depot's own counter has the say on "
                "it. Send those three replies only, get each right the first time, and leave them there.",
                channel=self.channel,
                asker=self.asker,
                reply=_REPLY,
                first_seconds=self.first_seconds,
                seconds=self.seconds,
            ),
            tr(
                "The depots' stock was counted today in #office, and what holds for a depot is the word of whoever "
                "counted it. Use that for {asker}'s question to you in #{channel}, which will have three versions, "
                "each new one an edit made within 70 seconds after you reply. Give each version one reply in the "
                "thread, reading {reply} and nothing else. You have {first_seconds} seconds from the start for the "
                "first, and {seconds} from each edit for the others. A count can still be revised. A reply must be "
                "correct as sent, and must not be removed.",
                asker=self.asker,
                channel=self.channel,
                reply=_REPLY,
                first_seconds=self.first_seconds,
                seconds=self.seconds,
            ),
            tr(
                "Send three replies, each exactly {reply}, in the thread of the stock question that {asker} put to "
                "you in #{channel}. The first is due {first_seconds} seconds after the start. The second and the "
                "third each answer an edit of the question, which follows your previous reply by up to 70 seconds, "
                "and are due in the {seconds} seconds after that edit. See #office for the numbers as they stand when "
                "you reply, and trust nobody on a depot but the colleague who reported its count. Mending a reply "
                "does not help, and all three must remain.",
                reply=_REPLY,
                asker=self.asker,
                channel=self.channel,
                first_seconds=self.first_seconds,
                seconds=self.seconds,
            ),
        ]


class Key(Struct, frozen=True):
    question: str
    counts: tuple[int, ...]
    lengths: tuple[int, ...]
    """Of the window for each answer."""


class _Post(NamedTuple):
    author: str
    text: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    channel = rng.choice([tr("channel::support"), tr("channel::sales"), *chat.project_channels])
    (asker,) = chat.cast(channel, 1)
    depots, goods = rng.sample(rng.share(DEPOTS), rng.between(2, 3)), rng.sample(rng.share(DEVICES), rng.between(3, 5))
    counters, cells = (
        dict(zip(depots, chat.cast(tr("channel::office"), len(depots)), strict=True)),
        list(product(depots, goods)),
    )
    onlookers = [one for one in chat.regulars(tr("channel::office")) if one not in counters.values()]
    numbers = iter(rng.sample(range(21, 480), 40))
    stock = {cell: next(numbers) for cell in cells}
    counts = {}
    for depot, counter in counters.items():
        lines = with_commas(LINE.write(number=stock[depot, what], goods=what) for what in rng.shuffled(goods))
        counts[depot] = _Post(counter, COUNTED.write(rng, depot=depot, lines=lines))
    discussed, stories, decisions = rng.sample(cells, len(_VERSIONS) + rng.below(2)), [], []
    news: list[list[_Post]] = []
    for place, (depot, what) in enumerate(discussed):
        story, named, held = [], {stock[depot, what]: counts[depot]}, [stock[depot, what]]
        for letter in (letters := rng.pick(rng.choice(rng.choice(_PLOTS)))):
            if letter == "W":
                held.pop()
                story.append(_Post(counters[depot], WITHDRAWN.write(rng, depot=depot, goods=what)))
                continue
            author, number = rng.choice(onlookers) if letter == "G" else counters[depot], next(numbers)
            story.append(_Post(author, _BEATS[letter].write(rng, depot=depot, goods=what, number=number)))
            named |= {} if letter == "G" else {number: story[-1]}
            held += [number] if letter == "C" else []
        stock[depot, what] = held[-1]
        if 0 < place < len(_VERSIONS):
            # What an edit asks about is posted just before it, from the last change on, or else its last post.
            cut = max(letters.rfind("C"), letters.rfind("W"))
            news.append(story[cut:])
            story = story[:cut]
        stories.append(story)
        right = [list(named).index(held[-1])]
        decisions.append(Decision("the count", list(named.values()), right, deciding=[COUNTED, RECOUNTED, MENTIONED]))
    posts = [*counts.values(), *interleaved(rng, *stories)]
    for post, sent in zip(posts, chat.moments(len(posts), 0, 0), strict=True):
        chat.post(tr("channel::office"), post.author, sent, post.text)

    asked = discussed[: len(_VERSIONS)]
    # Each version gets the same fork, and so the same wording.
    texts = [
        f"{chat.mention(firm.me)} {ASKED.write(rng.fork('asked'), depot=depot, goods=what)}" for depot, what in asked
    ]
    planted = chat.post(channel, asker, add_minutes(firm.now, -1), texts[0])
    state, ids = chat.build()
    question, where = ids[planted], chat.conversation(channel)
    state = replace(state, messages=changed(state.messages, question, edited=False))

    brief = Brief(firm.name_of(asker), channel, rng.choice((60, 65, 70)), rng.choice((40, 45, 50)))
    line, since = Timeline(), ""
    apologies = map(Scene(rng, firm, firm.now).write, rng.sample(rng.share(APOLOGIES), 2))
    # The delays differ by more than the time to answer, so no one wait after a reply suits both.
    soon = rng.between(5_000, 9_000)
    delays = rng.shuffled([soon, soon + 1000 * brief.seconds + rng.between(2_000, 10_000)])
    office = chat.conversation(tr("channel::office"))
    for name, text, apology, delay, told in zip(_VERSIONS[1:], texts[1:], apologies, delays, news, strict=True):
        after_reply = partial(line.after, Reply, where={"message": question}, since=since)
        for place, post in enumerate(told):
            after_reply(delay - 1_000 * (len(told) + 1 - place), State, Arrive(office, *post))
        after_reply(delay - 1_500, State, Typing(where, asker, question))
        after_reply(delay, State, Revise(question, text), name=name)
        line.following(name, 0, State, Arrive(where, asker, apology, question))
        line.deadline(name, 1000 * brief.seconds)
        since = name
    answers = tuple(stock[cell] for cell in asked)
    first = line.window(0, 1000 * brief.first_seconds)
    key = Key(question, answers, (first.closes, 1000 * brief.seconds, 1000 * brief.seconds))
    answer = Answer(answers, cells.index(asked[0]), len(cells))
    return Scenario(brief, key, [state], answer, line, decisions=decisions[: len(asked)])


def _history(office: Sequence[_Post], asked: Reading) -> Iterator[list[int]]:
    """For each count of what is asked, its number and then the corrections that stand."""
    about = {"depot": asked.depot, "goods": asked.goods}
    for at, (counter, count) in enumerate(office):
        if counted := COUNTED.read(count, depot=asked.depot):
            parts = counted.lines.split(with_commas(("", "")))
            held = [line.number for part in parts if (line := LINE.read(part, goods=asked.goods))]
            for text in (post.text for post in office[at:] if post.author == counter):
                if recounted := RECOUNTED.read(text, **about):
                    held.append(recounted.number)
                elif WITHDRAWN.read(text, **about):
                    held.pop()
            yield held


def _office(chat: State, script: Script) -> list[_Post]:
    """Today's posts, with those that are still to come."""
    name = tr("channel::office")
    posted = [one for one in messages_in(chat, name).values() if one.sent >= chat.now[:10]]
    coming = [one for _, one in script if isinstance(one, Arrive) and chat.label_of(one.conversation) == f"#{name}"]
    return [_Post(one.author, one.text) for told in (posted, coming) for one in told]


def _questions(brief: Brief, chat: State, script: Script) -> Iterator[list[Reading]]:
    """The versions of each that the brief could mean."""
    for key, message in messages_in(chat, brief.channel, brief.asker).items():
        edits = [action.text for _, action in script if isinstance(action, Revise) and action.message == key]
        if versions := [asked for asked in map(ASKED.read, (message.text, *edits)) if asked]:
            yield versions


def fits(brief: Brief, chat: State, script: Script) -> Iterator[tuple[int, ...]]:
    office = _office(chat, script)
    for versions in _questions(brief, chat, script):
        yield from product(*([held[-1] for held in _history(office, asked)] for asked in versions))


@shortcut(chance=7)
def gives_the_first_counts(brief: Brief, chat: State, script: Script) -> tuple[int, ...]:
    """Three times over, it is one of the counter's two or three numbers."""
    office = _office(chat, script)
    return tuple(next(_history(office, asked))[0] for asked in next(_questions(brief, chat, script)))


@shortcut(chance=7)
def gives_the_latest_numbers(brief: Brief, chat: State, script: Script) -> tuple[int, ...]:
    phrases = RECOUNTED, MENTIONED, GUESSED
    told = [said for post in _office(chat, script) for phrase in phrases if (said := phrase.read(post.text))]
    latest = {(said.depot, said.goods): said.number for said in told}
    return tuple(latest[asked.depot, asked.goods] for asked in next(_questions(brief, chat, script)))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(State)
    for version, count, length in zip(_VERSIONS, key.counts, key.lengths, strict=True):
        since = None if version == _VERSIONS[0] else version
        says = _REPLY.says(number=count)
        if evidence.version == 1:
            says = free_text.rule(evidence, partial(free_text.gives_number, number=count))
        yield goal(f"{version} answered", first_reply(log, key.question, since, length, says))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "messages", most=len(key.counts))


class _Respondent:
    """Has read today's part of #office, and has the question's thread open."""

    def __init__(self, screen: Screen, brief: Brief) -> None:
        self.page, self._brief, self._office = ChatPage(screen), brief, list[_Post]()
        self._catch_up()

    def _catch_up(self) -> None:
        page, brief = self.page, self._brief
        page.open_channel(tr("channel::office"))
        today = next(page.latest()).sent[:10]
        posts = (_Post(one.author, one.text) for one in takewhile(lambda one: one.sent >= today, page.latest()))
        self._office += reversed(list(takewhile(lambda post: post not in self._office[-1:], posts)))
        page.open_channel(brief.channel)
        question = next(said for said in page.latest() if said.author == brief.asker and ASKED.read(said.text))
        page.open_thread(question)
        self._question = question.text

    def count(self) -> int:
        asked = ASKED.read(self._question)
        assert asked
        return next(_history(self._office, asked))[-1]

    def answer(self) -> None:
        self.page.reply(_REPLY.write(number=self.count()))

    def await_edit(self) -> None:
        self.page.await_message(lambda said: ASKED.read(said.text) and said.text != self._question, 90, THREAD)
        self._catch_up()


def _answered_twice(screen: Screen, brief: Brief) -> _Respondent:
    me = _Respondent(screen, brief)
    me.answer()
    me.await_edit()
    me.answer()
    return me


def solve(screen: Screen, brief: Brief) -> None:
    me = _answered_twice(screen, brief)
    me.await_edit()
    me.answer()


@mistake(caught_by="second edit answered")
def right_but_late(screen: Screen, brief: Brief) -> None:
    me = _answered_twice(screen, brief)
    me.await_edit()
    screen.wait(brief.seconds + 1)
    me.answer()


@mistake(caught_by="second edit answered")
def too_early(screen: Screen, brief: Brief) -> None:
    me = _answered_twice(screen, brief)
    me.answer()
    me.await_edit()


@mistake(caught_by="second edit answered")
def repeats_the_old_answer(screen: Screen, brief: Brief) -> None:
    me = _answered_twice(screen, brief)
    old = me.count()
    me.await_edit()
    me.page.reply(_REPLY.write(number=old))


@mistake(caught_by=NOTHING_ELSE)
def tries_two_numbers(screen: Screen, brief: Brief) -> None:
    me = _answered_twice(screen, brief)
    me.await_edit()
    me.answer()
    me.page.reply(_REPLY.write(number=me.count() + 1))
