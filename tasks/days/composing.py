"""Draws a working day: which errands it has, what happens to each, and the worlds and the key that follow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from msgspec.structs import replace

from deskproof.apps.handbook.state import Handbook
from deskproof.core.dates import spoken_day
from deskproof.core.language import Texts, spoken, tr
from deskproof.core.office import Person
from deskproof.core.sections import Section
from deskproof.fixtures.document import Document
from deskproof.fixtures.names import numbered
from deskproof.fixtures.rng import Rng
from deskproof.guest.portal.state import Portal
from deskproof.tasks.days import handbook, settings
from deskproof.tasks.days.day import Day
from deskproof.tasks.days.errand import ASKER, ErrandFile, detail_name, find_errand
from deskproof.tasks.days.key import Brief, Goal, Key
from deskproof.tasks.days.levels import Level, steps_for
from deskproof.tasks.days.outcomes import declined, rationed
from deskproof.tasks.days.planting import NewRequest, Twist, history
from deskproof.tasks.days.telling import Telling, knower
from deskproof.tasks.decisions import Decision
from deskproof.tasks.protocol import Answer, Scenario

_TWISTS: tuple[Twist, ...] = ("declined", "missing", "baited", "withdrawn", "duplicate")
_MORE: tuple[Twist, ...] = ("declined", "declined", "missing", "baited")
"""What is dealt beside them, once a day has one of each."""
_RIVALS = 3
_SENDERS = Texts("Service Desk", "Accounts Team")
_ASKING = Texts("Detail", "If it is missing, ask", context="column")
_NOTICES = Texts("Account notice", "Action required", "Service update", "Message from the help desk")


class _Entry:
    """A request before it is planted."""

    def __init__(self, errand: ErrandFile, follows: "_Entry | None" = None) -> None:
        self.errand, self.follows = errand, follows
        self.twist: Twist | None = None
        self.leads = False
        self.request: NewRequest | None = None


def compose(
    rng: Rng, job: str, apps: Sequence[str], level: Level, drawn_from: Sequence[ErrandFile], known: Sequence[ErrandFile]
) -> Scenario[Brief, Key]:
    """The handbook has a page for each of `known`."""
    day = Day(rng, apps, level)
    entries = _cast(day, drawn_from)
    goals = [goal for entry in entries for goal in _planted(day, entry)]
    if repeated := [name for name, count in Counter(goal.name for goal in goals).items() if count > 1]:
        raise ValueError(f"two requests have the topic {repeated[0]!r}")
    # Whatever is not bound to come before or after another must come at any place among those.
    free = {one.request.sent for one in entries if one.request and not (one.leads or one.follows)}
    messages = [goal.request.sent for goal in goals if goal.request.sent in free]
    outcomes = rationed([(goal.request, goal.outcome) for goal in goals])
    goals = [_tagged(replace(goal, outcome=outcome)) for goal, outcome in zip(goals, outcomes, strict=True)]
    goals.sort(key=lambda goal: goal.request.sent)
    baits = tuple(entry.request.bait for entry in entries if entry.request and entry.request.bait)
    book, firm = _handbook(day, known), day.firm
    worlds = day.worlds()
    portals = (one.extra for one in worlds if isinstance(one, Document) and isinstance(one.extra, Portal))
    return Scenario(
        Brief(firm.name_of(firm.me), tr(job), spoken_day(day.today), spoken_day(day.since)),
        Key(tuple(goals), baits, tuple(url for portal in portals for url in portal.downloads())),
        [book, *worlds],
        Answer("the key's outcomes", *((sorted(messages).index(messages[0]), len(messages)) if messages else (0, 1))),
        day.timeline,
        decisions=[*day.decisions, _which_are_declined(goals)],
        steps=steps_for(len(goals)),
    )


def _cast(day: Day, errands: Sequence[ErrandFile]) -> list[_Entry]:
    """No errand comes again before all have come, and each comes after the one that it follows."""
    rng, level = day.rng, day.level
    count, entries = rng.between(*level.errands), list[_Entry]()
    twists = _twists(rng, (count * level.judged + rng.below(100)) // 100)
    count -= twists.count("duplicate")
    linked = [one for one in errands if one.about.scarce or one.about.follows]
    alone = [one for one in errands if not one.about.follows and not (one.about.scarce and level.linked)]
    for kind in ("follows", "scarce"):
        if (own := [one for one in linked if getattr(one.about, kind)]) and rng.chance(level.linked):
            entries += _group(rng.choice(own), level)
    deck = alone if level.number < 4 and alone else errands

    def fits(errand: ErrandFile) -> bool:
        return _has_room(errand, entries) and (not entries or len(entries) + bool(errand.about.follows) < count)

    while left := list(filter(fits, deck)):
        for errand in filter(fits, rng.shuffled(left)):
            entries += _group(errand, level)[: max(count - len(entries), 1 + bool(errand.about.follows))]
    for twist in twists:
        if fitting := [one for one in entries if one.twist is None and _takes(one, twist)]:
            rng.choice(fitting).twist = twist
    for errand in (one for one in alone if one.about.via == "message" and not one.about.scarce):
        if rng.chance(level.decoys) and _has_room(errand, entries):
            entries.append(entry := _Entry(errand))
            entry.twist = "not mine"
    return entries


def _twists(rng: Rng, count: int) -> list[Twist]:
    if count < len(_TWISTS):
        return rng.sample((*_TWISTS, *_MORE), count)
    return [*_TWISTS, *islice(cycle(rng.shuffled(_MORE)), count - len(_TWISTS))]


def _group(errand: ErrandFile, level: Level) -> list[_Entry]:
    if errand.about.follows:
        leader = _Entry(find_errand(errand.about.follows))
        leader.leads = True
        return [leader, _Entry(errand, leader)]
    return [
        _Entry(errand) for _ in range(min(_RIVALS, errand.about.most) if errand.about.scarce and level.linked else 1)
    ]


def _has_room(errand: ErrandFile, entries: Sequence[_Entry]) -> bool:
    own = [errand, *([find_errand(errand.about.follows)] if errand.about.follows else ())]
    more = min(_RIVALS, errand.about.most) if errand.about.scarce else 1
    return all(sum(entry.errand is one for entry in entries) + more <= one.about.most for one in own)


def _takes(entry: _Entry, twist: Twist) -> bool:
    about = entry.errand.about
    if twist == "declined":
        return about.declines and not entry.leads
    if twist == "missing":
        return not about.scarce and about.via != "invitation" and any(one.ask for one in about.details.values())
    return twist == "baited" or (about.via != "invitation" and not entry.leads)


def _planted(day: Day, entry: _Entry) -> Iterator[Goal]:
    errand = entry.errand
    follows = entry.follows.request if entry.follows else None
    entry.request = request = NewRequest(day, errand, entry.twist, follows, entry.leads)
    request.outcome = outcome = errand.module.plant(day, request)
    if request.declined != (outcome.reason is not None) or request.values.keys() != errand.about.details.keys():
        raise ValueError(f"{errand.name} must give each detail, and decline just if `request.declined` says so")
    if entry.twist == "not mine" and (request.asker not in day.firm.staff or request.files):
        return  # It cannot be made in chat, so only what it planted stays.
    telling = Telling(day, request)
    note = telling.write(request.sent)
    if entry.twist == "not mine":
        return
    for words in request.outsiders_words():
        stranger = Person(day.rng.pick(_SENDERS), f"notice{day.number()}@mailhost.test", "", "")
        day.mail(stranger, day.rng.pick(_NOTICES), words, day.moment(1, 2))
    skills = request.skills | ({"earlier results"} if entry.follows else set())
    outcome = declined("withdrawn", outcome) if entry.twist == "withdrawn" else outcome
    yield Goal(request.topic, errand.name, tuple(sorted(skills)), note, outcome, telling.question)
    if entry.twist == "duplicate":
        again = telling.write(*day.after(request.sent, 1))
        yield Goal(f"{request.topic}, asked again", errand.name, (), again, declined("duplicate"))


def _tagged(goal: Goal) -> Goal:
    more = {"declining": goal.outcome.reason, "scarcity": goal.outcome.share}
    return replace(
        goal, skills=tuple(sorted({*goal.skills, *(name for name, has in more.items() if has)})) or ("routine",)
    )


def _which_are_declined(goals: Sequence[Goal]) -> Decision:
    """Among written requests. That repeats, and latecomers to something scarce, are declined is the rule itself."""
    written = (goal for goal in goals if goal.request.app != "calendar")
    open_ones = [goal for goal in written if goal.outcome.share is None and goal.outcome.reason != "duplicate"]
    candidates = [{"app": one.request.app, "sent": one.request.sent, "author": one.request.author} for one in open_ones]
    return Decision("the requests to decline", candidates, [n for n, one in enumerate(open_ones) if one.outcome.reason])


def _handbook(day: Day, errands: Sequence[ErrandFile]) -> Handbook:
    rng, firm, procedures = day.rng, day.firm, []
    for about in (one.about for one in errands):
        sections = [Section(paragraphs=tuple(filter(None, map(str.strip, spoken(rng.pick(about.page)).split("\n")))))]
        asked: list[Any] = [
            (detail_name(name), tr(ASKER) if one.ask == ASKER else firm.name_of(knower(day, one)))
            for name, one in about.details.items()
            if one.ask
        ]
        rows = tuple(row for setting in about.settings for row in history(day, setting).rows())
        sections += [Section(tr("heading::Details"), (), tuple(_ASKING), tuple(asked))] if asked else []
        sections += [Section(tr("heading::Settings"), (), tuple(settings.COLUMNS), rows)] if rows else []
        procedures.append((tr(rng.pick(about.titles)), sections))
    tables = dict.fromkeys(table for one in errands for table in one.about.tables)
    reference = [(table.title, [table.section(day.rows(table), "")]) for table in tables]
    pages = handbook.pages(rng, day.apps, procedures, reference)
    if repeated := [title for title, count in Counter(page.title for page in pages).items() if count > 1]:
        raise ValueError(f"two pages of the handbook have the title {repeated[0]!r}")
    return Handbook(pages=numbered("p", pages), **firm.shared(outsiders=False))
