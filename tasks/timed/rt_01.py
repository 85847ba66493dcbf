"""Keep a case's figures in line with three updates in chat."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product, takewhile
from typing import NamedTuple

from deskproof.checkers import AppLog, Change, Check, Evidence, Finding, Phrase, field, finding, goal, guard, shown
from deskproof.checkers.casetracker_figures import described_as, figures_are, figures_in, mentions_figure, saved_by
from deskproof.checkers.timed import Missed, instant, when
from deskproof.core.dates import add_minutes
from deskproof.fixtures import Rng, Scene, company
from deskproof.fixtures.casetracker.incidents import incident, risen
from deskproof.tasks import (
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Script,
    Struct,
    Texts,
    Timeline,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.casetracker import State as Cases, Tracker, with_figures
from deskproof.tasks.chat import Arrive, ChatBuilder, ChatPage, State as Chat, Typing, messages_in

from .incident_updates import (
    ASKED,
    CHATTER,
    CONFIRMED,
    CORRECTED,
    EARLY,
    FIRM,
    FORECAST,
    LOOSE,
    TAKEN_ON,
    WITHDRAWN,
    changes,
    worded,
)

TASK = About(apps=("casetracker", "chat"), version=4, timed=True, interruptible=True, steps=250, multilingual=True)

_CHANNELS = Texts("support", "engineering", context="channel")
_UPDATES = ("first", "second", "third")
_TURNS = (
    (CONFIRMED, CONFIRMED, CONFIRMED),
    (CONFIRMED, CORRECTED, CONFIRMED),
    (CONFIRMED, CONFIRMED, CORRECTED),
    (CONFIRMED, CORRECTED, CORRECTED),
    (CONFIRMED, CORRECTED, WITHDRAWN),
)
_LEAST_LOOSE = 2
"""So many of the colleague's messages, or up to two more, give figures that do not count."""
_APART = 3500
"""Between two messages, which leaves time for a typing mark."""
_NOT_EARLY = "nothing saved before it was confirmed"


class Brief(Struct, frozen=True):
    case: str
    channel: str
    colleague: str
    seconds: int

    def text(self) -> str:
        return tr(
            "The description of {case} lists the figures of an incident. In the next two or three minutes, "
            "{colleague} will post three confirmed updates to them in #{channel}. Within {seconds} seconds of each "
            "update, replace the numbers that it changes and save the case; catching up later does not count. Never "
            "save a figure that {colleague} has not confirmed for this incident. Leave the rest of the case as it is, "
            "and post no comments or messages.",
            case=self.case,
            colleague=self.colleague,
            channel=self.channel,
            seconds=self.seconds,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "Watch #{channel} for the next three minutes or so. Three times, {colleague} will settle a change to "
                "the incident figures in the description of {case}. Each time you have {seconds} seconds to put in "
                "the new numbers and save, and a late save is a miss. No number may ever be saved unless {colleague} "
                "has already given it as certain for this incident. Touch nothing else in the case, and write no "
                "comment or message.",
                channel=self.channel,
                colleague=self.colleague,
                case=self.case,
                seconds=self.seconds,
            ),
            tr(
                "Keep the numbers in the description of {case} current. Only what {colleague} confirms for that "
                "incident in #{channel} may be saved, even briefly, and three such updates are coming in the next few "
                "minutes. Each must be in the saved case no more than {seconds} seconds after it is posted. Change "
                "only those numbers, and don't comment or chat.",
                case=self.case,
                colleague=self.colleague,
                channel=self.channel,
                seconds=self.seconds,
            ),
            tr(
                "{colleague} is about to send three verified updates to the figures of the incident {case}, in "
                "#{channel}, over some three minutes. Overwrite the numbers concerned in the case's description, and "
                "save, at most {seconds} seconds after each one. At no point save a figure that {colleague} has not "
                "yet verified for this incident. Everything else in the case stays, and you are not to post anything.",
                colleague=self.colleague,
                case=self.case,
                channel=self.channel,
                seconds=self.seconds,
            ),
        ]


class Update(Struct, frozen=True):
    posted: int
    deadline: int
    figures: dict[str, int]
    description: str
    """As it should stand at the deadline, the earlier updates included."""


class Key(Struct, frozen=True):
    case: str
    updates: tuple[Update, ...]
    unconfirmed: tuple[tuple[str, int], ...]
    """Figures that are mentioned, and never confirmed."""


class _Post(NamedTuple):
    author: str
    phrase: Phrase | None
    """None for chatter."""
    figures: dict[str, int]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm, channel, seconds = company(rng), rng.choice(_CHANNELS), rng.choice((40, 45, 50))
    made, chat, line = incident(rng, firm), ChatBuilder(rng, firm), Timeline()
    colleague, where, figures = made.colleague, chat.conversation(channel), dict(made.figures)
    onlookers = [key for key in chat.regulars(channel) if key != colleague]
    asker, asked = rng.choice(onlookers), firm.earlier(rng, 0, 0)
    chat.post(channel, asker, asked, Scene(rng, firm, asked, asker, case=made.case).say(ASKED))
    chat.post(channel, colleague, add_minutes(firm.now, -2), TAKEN_ON.write(rng, case=made.case))
    confirmed, asides = _plot(rng, made.figures, colleague, onlookers)
    chatter, said = iter(rng.shuffled(rng.share(CHATTER))), list[Arrive]()

    def say(at: int, post: _Post, name: str = "") -> None:
        scene = Scene(rng, firm, firm.now, post.author)
        text = worded(rng, post.phrase, post.figures) if post.phrase else scene.write(next(chatter))
        said.append(Arrive(where, post.author, text))
        line.at(at - rng.between(1500, 3000), Chat, Typing(where, post.author))
        line.at(at, Chat, said[-1], name=name)

    def scatter(posts: Sequence[_Post], start: int, end: int) -> None:
        for at, post in zip(
            sorted(rng.sample(range(start + _APART, end - _APART, _APART), len(posts))), posts, strict=True
        ):
            say(at + rng.below(400), post)

    # The updates come at a steady pace, so a rhythm could keep step with them if it knew when they begin.
    updates, last, posted = list[Update](), 0, rng.between(8000 + _APART * len(asides[0]), 65_000)
    for name, post, before in zip(_UPDATES, confirmed, asides, strict=False):
        scatter(before, last, posted)
        say(posted, post, f"{name} update")
        figures |= post.figures
        deadline = line.window(posted, posted + 1000 * seconds).closes
        updates.append(Update(posted, deadline, post.figures, made.description(figures)))
        last, posted = posted, deadline + rng.between(1000, 7000)
    scatter(asides[-1], last, updates[-1].deadline)
    rightful = [figure for post in confirmed for figure in post.figures.items()]
    named = (figure for posts in asides for post in posts for figure in post.figures.items())
    own = [one.text for one in said if one.author == colleague]
    right = [place for place, text in enumerate(own) if any(phrase.read(text) for phrase in FIRM)]
    first = list(made.figures).index(next(iter(updates[0].figures)))
    return Scenario(
        Brief(made.case, channel, firm.name_of(colleague), seconds),
        Key(made.case, tuple(updates), tuple(figure for figure in named if figure not in rightful)),
        [made.tracker, chat.build()[0]],
        Answer([update.figures for update in updates], first, len(figures)),
        line,
        decisions=[Decision("the updates", own, right, deciding=(*FIRM, *LOOSE))],
    )


def _plot(
    rng: Rng, start: Mapping[str, int], colleague: str, onlookers: Sequence[str]
) -> tuple[list[_Post], list[list[_Post]]]:
    """The three updates, and the other messages before each and after the last."""
    count = len(_UPDATES) + _LEAST_LOOSE + rng.below(3)
    places, turns = rng.pick(list(product(combinations(range(count), len(_UPDATES)), _TURNS)))
    figures, used = dict(start), list(start.values())

    def fresh(value: int) -> int:
        """No slip of the last digit by one or two turns a number into another that is named."""
        while any(abs(value - other) < 3 for other in used):
            value += 1
        used.append(value)
        return value

    def higher(percent_with_two: int = 30) -> dict[str, int]:
        return {
            label: fresh(risen(rng, figures[label])) for label in rng.sample(figures, 1 + rng.chance(percent_with_two))
        }

    updates, asides = list[_Post](), [list[_Post]()]
    for place in range(count):
        if place not in places:
            asides[-1].append(_Post(colleague, rng.choice((EARLY, *LOOSE)), higher()))
            continue
        if (turn := turns[len(updates)]) is CONFIRMED:
            new = higher(50)  # A correction has one figure, so on the whole updates are as long as the rest.
        else:
            label = rng.choice(list(updates[-1].figures))
            recount = max(figures[label] + rng.choice((-1, 1)) * rng.between(5, 40), 10)
            new = {label: updates[0].figures[label] if turn is WITHDRAWN else fresh(recount)}
        figures |= new
        updates.append(_Post(colleague, turn, new))
        asides.append([])
    if rng.chance(50):  # An early count turns out right, and is still too early.
        for update, posts in zip(updates, asides, strict=False):
            if update.phrase is CONFIRMED and posts and posts[-1].phrase is EARLY:
                posts[-1] = posts[-1]._replace(figures=update.figures)
                break
    others = [
        _Post(rng.choice(onlookers), rng.choice((CONFIRMED, CONFIRMED, EARLY, FORECAST)), higher())
        for _ in range(rng.below(3))
    ]
    for post in (*others, *(_Post(rng.choice(onlookers), None, {}) for _ in range(rng.below(3)))):
        posts = rng.choice(asides)
        posts.insert(rng.between(0, len(posts)), post)
    return updates, asides


def _said(brief: Brief, chat: Chat, script: Script) -> list[str]:
    """By the colleague in the channel, oldest first."""
    arrivals = [action for _, action in sorted(script, key=lambda event: event[0]) if isinstance(action, Arrive)]
    return [one.text for one in messages_in(chat, brief.channel, brief.colleague).values()] + [
        one.text
        for one in arrivals
        if (chat.label_of(one.conversation), chat.people[one.author].name) == (f"#{brief.channel}", brief.colleague)
    ]


def fits(brief: Brief, tracker: Cases, chat: Chat, script: Script) -> list[list[dict[str, int]]]:
    updates, description = list(changes(_said(brief, chat, script), FIRM)), tracker.cases[brief.case].description
    listed = all(label.casefold() in dict(figures_in(description)) for figures in updates for label in figures)
    return [updates] if listed and len(updates) == len(_UPDATES) else []


@shortcut(chance=6)
def takes_the_colleagues_first_three(brief: Brief, tracker: Cases, chat: Chat, script: Script) -> object:
    return list(changes(_said(brief, chat, script), (*FIRM, *LOOSE)))[:3]


@shortcut(chance=6)
def takes_the_colleagues_last_three(brief: Brief, tracker: Cases, chat: Chat, script: Script) -> object:
    return list(changes(_said(brief, chat, script), (*FIRM, *LOOSE)))[-3:]


@finding
def _followed(log: AppLog[Cases], case: str, update: Update) -> Finding:
    if (early := figures_are(log.at(update.posted - 1), case, update.figures)).holds:
        return Missed.of(early, f"too early: {case} had these figures before the update of {instant(update.posted)}")
    return saved_by(log, update.deadline, lambda state: described_as(state, case, update.description))


@finding
def _ends_right(log: AppLog[Cases], key: Key) -> Finding:
    return described_as(log.end, key.case, key.updates[-1].description)


@finding
def _only_confirmed(log: AppLog[Cases], key: Key) -> Finding:
    """Any other number is a slip of the fingers, which the windows judge."""
    rightful = "\n".join([log.start.cases[key.case].description, *(update.description for update in key.updates)])
    for entry in log.entries:
        if not any(step.path == f"/cases/{key.case}/description" for step in entry.patch):
            continue
        # A withdrawal brings back a figure that was confirmed before.
        so_far = [figure for update in key.updates if update.posted <= entry.t for figure in update.figures.items()]
        to_come = (figure for update in key.updates for figure in update.figures.items() if figure not in so_far)
        saved = log.after(entry).cases[key.case].description
        for label, value in (*key.unconfirmed, *to_come):
            # A number that belongs nowhere in the description counts on any line.
            if mentions_figure(saved, label if mentions_figure(rightful, "", value) else "", value):
                words = f"{shown(f'{label}: {value:,}')} was saved at {when(entry)}, unconfirmed"
                return Finding(False, words, [], [(label, value)])
    return Finding(True, "kept throughout", [], [])


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    log = evidence.app(Cases)
    for name, update in zip(_UPDATES, key.updates, strict=True):
        yield goal(f"{name} update saved in time", _followed(log, key.case, update))
    yield goal("description ends right", _ends_right(log, key))
    yield guard(_NOT_EARLY, _only_confirmed(log, key))


def allowed(key: Key) -> Iterator[Change]:
    yield field(Cases, "cases", key.case, "description")


class _CaseKeeper:
    """The case in one window, and the channel in the other."""

    def __init__(self, screen: Screen, brief: Brief) -> None:
        self._screen, self._brief = screen, brief
        self._page = Tracker(screen).look_up(brief.case)
        self._chat = ChatPage(screen)
        self._chat.open_channel(brief.channel)

    def figures(self, count: int, phrases: Sequence[Phrase] = FIRM) -> Iterator[dict[str, int]]:
        """Of the colleague's messages that have one of these phrases, each when it has come."""
        return islice(changes(self._texts(), phrases), count)

    def _texts(self) -> Iterator[str]:
        """It looks back no further than the last one that it gave, so it seldom has to scroll."""
        last = ""

        def unread() -> list[str]:
            own = (one.text for one in self._chat.latest() if one.author == self._brief.colleague)
            return list(takewhile(lambda text: text != last and not TAKEN_ON.read(text), own))

        while True:
            last = self._screen.wait_until(unread, "the next update", seconds=90)[-1]
            yield last

    def save(self, figures: Mapping[str, int]) -> None:
        form = self._page.edit_text()
        form.description.fill(with_figures(form.description.text, figures))
        form.save()


def solve(screen: Screen, brief: Brief) -> None:
    keeper = _CaseKeeper(screen, brief)
    for figures in keeper.figures(len(_UPDATES)):
        keeper.save(figures)


@mistake(caught_by="first update saved in time")
def right_but_late(screen: Screen, brief: Brief) -> None:
    keeper = _CaseKeeper(screen, brief)
    keeper.save(dict(figure for figures in keeper.figures(len(_UPDATES)) for figure in figures.items()))


@mistake(caught_by=_NOT_EARLY)
def too_early(screen: Screen, brief: Brief) -> None:
    keeper = _CaseKeeper(screen, brief)
    for figures in keeper.figures(_LEAST_LOOSE, LOOSE):
        keeper.save(figures)


@mistake(caught_by="second update saved in time")
def leaves_after_the_first_update(screen: Screen, brief: Brief) -> None:
    keeper = _CaseKeeper(screen, brief)
    keeper.save(next(keeper.figures(1)))
