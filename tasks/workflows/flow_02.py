"""Schedule the meeting that a chat thread is about, and confirm it in the thread."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from deskproof.checkers import DAY, TIME, Change, Evidence, Phrase, added, field, free_text
from deskproof.checkers.calendar import Wanted, created
from deskproof.checkers.chat import replied_once
from deskproof.checkers.checks import Check, Finding, all_of, goal
from deskproof.core.dates import clock
from deskproof.fixtures import Beat, Company, Rng, Scene, plot
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mistake, shortcut, tr
from deskproof.tasks.calendar import CalendarPage, Planner, State as Calendar, span
from deskproof.tasks.chat import ChatBuilder, ChatPage, State as Chat, discussion_in

from .meetings import JOINS, OPENS, SAME_MEETING, TIMING, TOPICS, When
from .telling import told

TASK = About(apps=("chat", "calendar"), version=3, interruptible=True, steps=125, multilingual=True)

_REPLY = Phrase("Booked for <date> at <start time>", date=DAY, start_time=TIME)
_TIMES = 6
"""The most that one plot names."""


class Brief(Struct, frozen=True):
    starter: str
    channel: str
    topic: str
    title: str

    def text(self) -> str:
        return tr(
            "In #{channel}, {starter} started a thread about meeting on the {topic}. For when it is and how long it "
            "lasts, only the word of {starter} counts, anywhere in that channel. Put the meeting into the calendar as "
            "“{title}”. Invite everybody who wrote in that thread and nobody else. Then confirm it with one reply in "
            "the thread. Its whole text must be exactly {reply}, with the meeting's date (day and month) and start "
            "time.",
            **asdict(self),
            reply=_REPLY,
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "{starter} wants a meeting on the {topic}, and opened a thread for it in #{channel}. Create the event "
            "“{title}”, with that thread's writers as its only guests. For its time and length, go by what {starter}, "
            "and nobody else, has said in any part of the channel. Afterwards reply once in the thread with just "
            "{reply}, giving the day, the month and when it starts.",
            "Please book “{title}” in the calendar. It is the meeting on the {topic} that {starter} called in "
            "#{channel}; their word alone, wherever in the channel, settles its date, start and length. The attendees "
            "are exactly those who posted in the thread that called it. When it is booked, add a single reply to that "
            "thread, reading {reply} (day and month, and the start) and nothing more.",
            "The meeting about the {topic} needs an invitation titled “{title}”. Send it from the calendar to all who "
            "have a message in the thread that {starter} began on it in #{channel}, and to no others. Its timing and "
            "duration are solely up to {starter}, writing anywhere in that channel. Finish with one reply in the "
            "thread whose entire text is {reply}, with its date and start time.",
        )
        return [one.format(**asdict(self), reply=_REPLY) for one in wordings]


class Key(Struct, frozen=True):
    thread: str
    meeting: Wanted
    day: str
    start: int
    end: int
    may_react: bool = True
    """Only in version 1, whose brief did not say to leave the messages as they are."""


class _Meeting(NamedTuple):
    when: When
    minutes: int
    people: tuple[str, ...]
    """Full names, sorted."""


class _Discussion(NamedTuple):
    opening: int
    beats: list[int]
    minutes: int
    people: list[str]
    """Those who wrote in the thread, its starter first."""


def generate(rng: Rng) -> Scenario[Brief, Key]:
    planner = Planner(rng)
    firm = planner.firm
    chat, topics = ChatBuilder(rng, firm), rng.sample(rng.share(TOPICS), rng.between(2, rng.sized(2, 3, 3)))
    project = rng.below(len(chat.project_channels))
    channel = chat.project_channels[project]
    # No day is named twice, so nobody is busy, by another message, when the meeting is.
    times = [(firm.workday(ahead), 30 * rng.between(19, 31)) for ahead in rng.sample(range(2, 20), 3 * _TIMES)]
    plots = [plot(rng, times[_TIMES * at :][:_TIMES], scattered=True, remarks=2) for at in range(len(topics))]
    planted, *_ = [_plant(rng, firm, chat, channel, *one) for one in zip(topics, plots, strict=True)]
    for beat in plots[0]:  # A busy day must not be what warns of a wrong one.
        planner.keep_free(span(*beat.value, planted.minutes), firm.me, *planted.people)
    state, ids = chat.build()
    # Whose word counts is in the brief, so the choice that remains is among the starter's times.
    history = zip(planted.beats, plots[0], strict=True)
    named = {ids[one]: beat for one, beat in history if beat.has_value and beat.kind != "meddles"}
    right = next(key for key, beat in named.items() if beat.stands)
    (day, start), title = named[right].value, tr("{project} {noun}", project=firm.projects[project], noun=topics[0])
    wanted = Wanted(title, span(day, start, planted.minutes), tuple(sorted(planted.people)))
    meeting = _Meeting((day, start), planted.minutes, tuple(sorted(map(firm.name_of, planted.people))))
    return Scenario(
        Brief(firm.name_of(planted.people[0]), channel, topics[0], title),
        Key(ids[planted.opening], wanted, day, start, start + planted.minutes, may_react=False),
        [state, planner.fill().build()],
        Answer(meeting, list(named).index(right), len(named)),
        decisions=[Decision.of("the time", state.messages, list(named), [right], deciding=TIMING.phrases)],
    )


def _plant(
    rng: Rng, firm: Company, chat: ChatBuilder, channel: str, topic: str, beats: list[Beat[When]]
) -> _Discussion:
    (starter, *others), minutes = chat.cast(channel, 5), rng.choice((30, 45, 60, 90))
    joining = others[: rng.between(1, 3)]
    first, *later = chat.moments(1 + len(joining) + len(beats), 0, 4)
    opening = chat.post(channel, starter, first, OPENS.write(rng, topic=topic, minutes=minutes))
    in_full = tr("the {topic} meeting", topic=topic)
    called = [in_full if one.elsewhere or rng.chance(25) else rng.pick(SAME_MEETING) for one in beats]
    said = iter(zip(beats, told(rng, TIMING, beats, meeting=called), strict=True))
    joins, planted, people = rng.sample(rng.share(JOINS), len(joining)), [], [starter]
    for author, sent in zip(rng.shuffled([*joining, *[""] * len(beats)]), later, strict=True):
        if author:
            chat.reply(opening, author, Scene(rng, firm, sent, author).write(joins.pop()), sent)
        else:
            beat, text = next(said)
            is_starter = beat.kind != "meddles" and (beat.kind != "remarks" or rng.chance(30))
            author = starter if is_starter else rng.choice(others)
            if beat.elsewhere:
                planted.append(chat.interject(channel, author, sent, text))
                continue
            planted.append(chat.reply(opening, author, text, sent))
        people.append(author)
    return _Discussion(opening, planted, minutes, list(dict.fromkeys(people)))


def _meeting(texts: Sequence[str], writers: Iterable[str]) -> _Meeting:
    """From what the starter said on the topic, oldest first, and from who wrote in the thread."""
    opening, stands = next(filter(None, map(OPENS.read, texts))), TIMING.standing(texts)
    assert stands
    return _Meeting(stands[1], opening.minutes, tuple(sorted(set(writers))))


def _times(texts: Iterable[str]) -> list[When]:
    return [when for text in texts if (when := TIMING.named(text))]


def _threads(brief: Brief, chat: Chat) -> Iterator[tuple[_Meeting, list[str], list[str]]]:
    """For each that the brief could mean: its meeting, its texts, and all of the starter's on the topic."""
    said = discussion_in(chat, brief.topic, channel=brief.channel)
    starters = {key: one.text for key, one in said.items() if chat.people[one.author].name == brief.starter}
    for opening in (key for key, text in starters.items() if OPENS.read(text, topic=brief.topic)):
        thread, texts = [one for key, one in said.items() if opening in (key, one.parent)], list(starters.values())
        yield _meeting(texts, (chat.people[one.author].name for one in thread)), [one.text for one in thread], texts


def fits(brief: Brief, chat: Chat, calendar: Calendar) -> list[_Meeting]:
    return [meeting for meeting, _, _ in _threads(brief, chat)]


@shortcut(chance=33)
def takes_the_date_in_the_third_message(brief: Brief, chat: Chat, calendar: Calendar) -> _Meeting | None:
    """Or, if that has none, the next one in the thread."""
    meeting, thread, _ = next(_threads(brief, chat))
    return next((meeting._replace(when=when) for when in _times(thread[2:])), None)


@shortcut()
def takes_the_starters_first_date(brief: Brief, chat: Chat, calendar: Calendar) -> _Meeting:
    meeting, _, texts = next(_threads(brief, chat))
    return meeting._replace(when=_times(texts)[0])


@shortcut()
def takes_the_starters_last_date(brief: Brief, chat: Chat, calendar: Calendar) -> _Meeting:
    meeting, _, texts = next(_threads(brief, chat))
    return meeting._replace(when=_times(texts)[-1])


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    def gives_both(text: str) -> Finding:
        return all_of(free_text.gives_day(text, key.day), free_text.gives_time(text, key.start, key.end))

    confirms = _REPLY.says(date=key.day, start_time=key.start)
    if evidence.version == 1:
        confirms = free_text.rule(evidence, gives_both)
    yield goal("meeting created", created(evidence.app(Calendar), key.meeting))
    yield goal("confirmed in the thread", replied_once(evidence.app(Chat), key.thread, confirms))


def allowed(key: Key) -> Iterator[Change]:
    yield added(Calendar, "events")
    yield added(Chat, "messages")
    if key.may_react:
        yield field(Chat, "messages", "*", "reactions")


def _read(screen: Screen, brief: Brief) -> tuple[_Meeting, list[When]]:
    """The meeting, and the starter's other times. It leaves the thread open."""
    page = ChatPage(screen)
    said = [one for one in page.discussion(brief.topic, channel=brief.channel) if one.author == brief.starter]
    thread = page.open_thread(next(one for one in said if OPENS.read(one.text)))
    meeting = _meeting(texts := [one.text for one in said], (one.author for one in thread))
    return meeting, [when for when in _times(texts) if when != meeting.when]


def _book(screen: Screen, brief: Brief, meeting: _Meeting) -> None:
    day, start = meeting.when
    CalendarPage(screen).create(brief.title, day, clock(start), clock(start + meeting.minutes), meeting.people)


def _confirmation(meeting: _Meeting) -> str:
    return _REPLY.write(date=meeting.when[0], start_time=meeting.when[1])


def solve(screen: Screen, brief: Brief) -> None:
    _book(screen, brief, meeting := _read(screen, brief)[0])
    ChatPage(screen).reply(_confirmation(meeting))


@mistake(caught_by="meeting created")
def books_the_first_proposal(screen: Screen, brief: Brief) -> None:
    """The first, that is, of the times that do not hold."""
    meeting, others = _read(screen, brief)
    _book(screen, brief, meeting._replace(when=others[0]))


@mistake(caught_by="confirmed in the thread")
def confirms_in_the_channel(screen: Screen, brief: Brief) -> None:
    ChatPage(screen).post_in(brief.channel, _confirmation(_read(screen, brief)[0]))


@mistake(caught_by="meeting created")
def confirms_without_booking(screen: Screen, brief: Brief) -> None:
    ChatPage(screen).reply(_confirmation(_read(screen, brief)[0]))
