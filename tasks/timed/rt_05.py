"""Acknowledge the real incidents in a stream of alerts."""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, Phrase, all_of, field, goal
from deskproof.checkers.chat_timed import reacted_in_time, reacted_to_others, stayed_for
from deskproof.checkers.phrases import Reading
from deskproof.core.office import Person
from deskproof.core.rules import next_id
from deskproof.fixtures import Rng, company, slug
from deskproof.tasks import (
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
from deskproof.tasks.chat import Arrive, Channel, ChatBuilder, ChatPage, ListedMessage, State, Typing

from .alerts import (
    ALERT,
    BACK,
    ENDED,
    HEARD,
    METRICS,
    MONITORS,
    PLANNED,
    SERVICES,
    SITES,
    STARTED,
    TOPICS,
)

TASK = About(apps=("chat",), version=3, timed=True, interruptible=True, steps=250, multilingual=True)

_GOAL = "real incidents acknowledged"
_REACTION = "looking"
_PENALTY = 2
_RELIEF = "the colleague's return"
_TWISTS = ((STARTED, ENDED), (PLANNED,), (HEARD,), ())
"""What is said of a real incident's service before it. If nothing, it is under maintenance at another time."""
_PLOTS = [twists for count in (1, 2, 3) for twists in combinations(_TWISTS, count)]


class Brief(Struct, frozen=True):
    colleague: str
    seconds: int
    engineer: str

    def text(self) -> str:
        return tr(
            "Cover #alerts until {colleague} posts there to say they are back, in about two minutes. An alert is a "
            "real incident if it is from production, its reading is over its limit, and its service is not under "
            "maintenance when it arrives. On maintenance, only what {engineer} posts in the channel counts. "
            "Acknowledge each real incident by giving its message the Looking reaction within {seconds} seconds of "
            "its arrival, and leave the reaction there. Each is worth a point. Any other message there that you "
            "acknowledge costs two points, even if you take the reaction back. You need all the points, and must stay "
            "to the end.",
            colleague=self.colleague,
            engineer=self.engineer,
            seconds=self.seconds,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "{colleague} is away for two minutes or so. Watch #alerts until they write there that they have "
                "returned. Within {seconds} seconds of each real incident, put the Looking reaction on it to stay. "
                "Real means from production, above its limit, and on a service that is not in maintenance at that "
                "moment. For maintenance, go solely by {engineer}'s posts there. You get a point for each and need "
                "them all. That reaction on any other message in the channel loses two, even if removed.",
                colleague=self.colleague,
                seconds=self.seconds,
                engineer=self.engineer,
            ),
            tr(
                "In #alerts, react with Looking to every production alert whose reading exceeds its limit, unless its "
                "service is being maintained as it comes in. Nobody but {engineer}, in that channel, says what is "
                "being maintained. You have {seconds} seconds for each, and the reaction must stay. Each earns one "
                "point, that reaction on anything else there costs two even when undone, and only full points pass. "
                "Do not leave before {colleague} announces their return there, in roughly two minutes.",
                engineer=self.engineer,
                seconds=self.seconds,
                colleague=self.colleague,
            ),
            tr(
                "You are on call in #alerts for some two minutes, and must stay until {colleague} says there that "
                "they are back. Skip alerts from outside production, those not over their limit, and those that "
                "arrive while their service is under maintenance by the word of {engineer}, and no one else, in the "
                "channel. Mark each of the rest with a lasting Looking reaction no later than {seconds} seconds after "
                "it appears. That scores a point, and all are needed; marking any other message there, however "
                "briefly, takes two away.",
                colleague=self.colleague,
                engineer=self.engineer,
                seconds=self.seconds,
            ),
        ]


class Key(Struct, frozen=True):
    channel: str
    incidents: tuple[str, ...]
    """The names of their events."""
    messages: tuple[str, ...]
    """All that the channel gets."""
    ms: int


class _Alert(NamedTuple):
    service: str
    elsewhere: str = ""
    """Its site, unless that is production."""
    over: bool = True
    muted: bool = False

    @property
    def real(self) -> bool:
        return not self.elsewhere and self.over and not self.muted


class _Notice(NamedTuple):
    service: str
    phrase: Phrase


def _stream(rng: Rng) -> list[_Alert | _Notice]:
    """The alerts are shuffled first and the notices fitted in, so that an alert's place tells nothing."""
    services = rng.sample(rng.share(SERVICES), 13)
    real = [_Alert(services.pop()) for _ in range(rng.between(3, 4))]
    muted = [_Alert(services.pop(), muted=True) for _ in range(rng.between(1, 2))]
    twists = list(zip(real, rng.pick(_PLOTS), strict=False))
    for alert, phrases in twists:
        muted[0] = muted[0] if phrases else alert._replace(muted=True)
    # Or a service's second alert would be a sign of maintenance.
    again = rng.sample([alert for alert in real if alert.service != muted[0].service], rng.below(2))
    alerts, count = [*real, *again, *muted], rng.between(10, 13)
    for elsewhere in [True, False, *(rng.chance(50) for _ in range(count - len(alerts) - 2))]:
        service = rng.choice(alerts).service if rng.chance(50) or not services else services.pop()
        alerts.append(_Alert(service, rng.pick(SITES[1:])) if elsewhere else _Alert(service, over=False))
    stream: list[_Alert | _Notice] = [*rng.shuffled(alerts)]

    def announce(phrase: Phrase, before: _Alert, after: _Alert | _Notice | None = None) -> _Notice:
        notice, earliest = _Notice(before.service, phrase), stream.index(after) + 1 if after else 0
        stream.insert(rng.between(earliest, stream.index(before)), notice)
        return notice

    for alert in muted:
        if (twin := alert._replace(muted=False)) in stream and stream.index(twin) < stream.index(alert):
            announce(STARTED, alert, after=twin)
            continue
        announce(STARTED, alert)
        if twin in stream:
            announce(ENDED, twin, after=alert)
    for alert, phrases in twists:
        last = None
        for phrase in phrases:
            last = announce(phrase, alert, after=last)
    return stream


def _text(rng: Rng, number: int, alert: _Alert) -> str:
    """A service keeps its metric and its limit, and the monitor its wording."""
    metric, unit, usual = rng.fork(alert.service).pick(METRICS)
    limit = usual * rng.fork(f"{alert.service} limit").between(3, 5) // 4
    reading = limit + (1 if alert.over else -1) * rng.between(1, limit // 5)
    values = {"metric": metric, "unit": unit, "reading": reading, "limit": limit}
    return ALERT.write(
        rng.fork("monitor"), number=number, site=alert.elsewhere or SITES[0], service=alert.service, **values
    )


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    colleague, engineer, bystander = chat.cast(tr("channel::engineering"), 3)
    state, _ = chat.build()
    channel, monitor, product = next_id(state.channels, "c"), next_id(firm.people, "p"), rng.pick(MONITORS)
    members = tuple(sorted({firm.me, monitor, *chat.regulars(tr("channel::engineering"))}))
    state = replace(
        state,
        people=state.people
        | {monitor: Person(product, f"{slug(product)}@{firm.domain}", tr("role::Monitoring"), firm.name)},
        channels=state.channels
        | {channel: Channel(tr("channel::alerts"), rng.pick(TOPICS), False, colleague, members)},
    )
    brief = Brief(firm.name_of(colleague), rng.choice((25, 30, 35)), firm.name_of(engineer))

    stream, number = _stream(rng), rng.between(11_000, 89_000)
    line, now, alerts = Timeline(), rng.between(12_000, 18_000), {}
    for one in stream:
        if isinstance(one, _Notice):
            author = bystander if one.phrase is HEARD else engineer
            line.at(now - 2_000, State, Typing(channel, author))
            line.at(now, State, Arrive(channel, author, one.phrase.write(rng, service=one.service)))
            now += rng.between(4_000, 6_000)
            continue
        number += 1
        line.at(now, State, Arrive(channel, monitor, _text(rng, number, one)), name=(name := f"alert {number}"))
        alerts[name] = one
        if one.real:
            line.deadline(name, 1000 * brief.seconds)
        now += rng.between(6_000, 10_000)
    line.at(now - 2_000, State, Typing(channel, colleague))
    line.at(now, State, Arrive(channel, colleague, BACK.write(rng)), name=_RELIEF)
    line.deadline(_RELIEF, 0)

    messages = tuple(f"m{state.last_number + 1 + index}" for index in range(len(stream) + 1))
    key = Key(channel, tuple(name for name, one in alerts.items() if one.real), messages, 1000 * brief.seconds)
    answer = Answer(key.incidents, list(alerts).index(rng.choice(key.incidents)), len(alerts))
    every = list(alerts.values())
    decisions = [
        Decision(what, [one.service for one in among], [at for at, one in enumerate(among) if one.real])
        for what, among in (("the alerts", every), ("maintenance", [one for one in every if one.real or one.muted]))
    ]
    return Scenario(brief, key, [state], answer, line, decisions=decisions)


_Rule = Callable[[Reading, Collection[str]], bool]
"""Whether to acknowledge an alert, given the services under maintenance."""


def _is_real(alert: Reading, maintained: Collection[str]) -> bool:
    return bool(alert.site == SITES[0] and alert.reading > alert.limit and alert.service not in maintained)


class _Channel:
    """Follows the messages in order."""

    def __init__(self, brief: Brief, rule: _Rule) -> None:
        self._engineer, self._rule, self._maintained = brief.engineer, rule, set[str]()

    def incident(self, author: str, text: str) -> Reading | None:
        if author == self._engineer:
            self._maintained |= {said.service for said in STARTED.read_all(text)}
            self._maintained -= {said.service for said in ENDED.read_all(text)}
        alert = ALERT.read(text)
        return alert if alert and self._rule(alert, self._maintained) else None


def _picked(brief: Brief, chat: State, script: Script, rule: _Rule) -> tuple[str, ...]:
    channel = _Channel(brief, rule)
    found = (channel.incident(chat.label_of(one.author), one.text) for _, one in script if isinstance(one, Arrive))
    return tuple(f"alert {alert.number}" for alert in found if alert)


def fits(brief: Brief, chat: State, script: Script) -> list[tuple[str, ...]]:
    return [_picked(brief, chat, script, _is_real)]


@shortcut()
def skips_each_service_that_somebody_names(brief: Brief, chat: State, script: Script) -> tuple[str, ...]:
    texts = [one.text for _, one in script if isinstance(one, Arrive)]
    named = {said.service for phrase in (STARTED, PLANNED, HEARD) for said in map(phrase.read, texts) if said}
    return _picked(brief, chat, script, lambda alert, maintained: _is_real(alert, named))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(State)
    incidents = [reacted_in_time(log, name, _REACTION, key.ms) for name in key.incidents]
    false = reacted_to_others(log, key.channel, key.incidents, _REACTION)
    met = sum(found.holds is True for found in incidents)
    earned = met - _PENALTY * sum(found.holds is False for found in false)
    found = all_of(*incidents, *false, stayed_for(log, _RELIEF))
    # Leaving after the last real incident would skip the false ones that follow it.
    most = len(incidents)
    yield goal(_GOAL, found, points=(earned if found.holds else min(earned, most - 1), most))


def allowed(key: Key) -> Iterator[Change]:
    for message in key.messages:
        yield field(State, "messages", message, "reactions", _REACTION)


def _cover(
    screen: Screen, brief: Brief, rule: _Rule, *, leave: Callable[[ChatPage], bool] = lambda page: False
) -> None:
    """Acknowledges each alert that the rule picks as it comes, until the colleague is back or it is time to `leave`."""
    page, channel, seen = ChatPage(screen), _Channel(brief, rule), set[str]()
    page.open_channel(tr("channel::alerts"))

    def news() -> list[ListedMessage]:
        """Only the foot of the list is read."""
        return list(takewhile(lambda one: one.text not in seen, page.latest()))

    while screen.wait_until(lambda: news() or leave(page), "a message", 60) and (unseen := news()):
        if (said := unseen[-1]).author == brief.colleague:
            return
        if channel.incident(said.author, said.text):
            page.react(said, "Looking")
        seen.add(said.text)


def solve(screen: Screen, brief: Brief) -> None:
    _cover(screen, brief, _is_real)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    _cover(screen, brief, lambda alert, maintained: False)
    screen.wait(brief.seconds)
    solve(screen, brief)


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Takes a reading that only nears its limit for an incident."""
    _cover(screen, brief, lambda alert, maintained: alert.reading < alert.limit or _is_real(alert, maintained))


@mistake(caught_by=_GOAL)
def leaves_at_the_last_alert(screen: Screen, brief: Brief) -> None:
    typing = tr("{name} is typing…", name=brief.colleague)
    _cover(screen, brief, _is_real, leave=lambda page: page.window.find(typing).exists())


@mistake(caught_by=_GOAL)
def acknowledges_everything(screen: Screen, brief: Brief) -> None:
    _cover(screen, brief, lambda alert, maintained: True)


@mistake(caught_by=_GOAL)
def overlooks_the_maintenance(screen: Screen, brief: Brief) -> None:
    _cover(screen, brief, lambda alert, maintained: _is_real(alert, ()))
