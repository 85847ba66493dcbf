"""Create a private channel with the people named in a message."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import asdict

from deskproof.apps.chat.queries import by_name
from deskproof.checkers import Change, Check, Evidence, added, goal
from deskproof.checkers.chat import channel_created, channel_members
from deskproof.fixtures import Company, Name, Rng, company
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mistake, shortcut, tr, tr_pattern
from deskproof.tasks.chat import ChatBuilder, ChatPage, Message, State, discussion_in

from .teams import ADDS, DROPS, PLOTS, PURPOSES, REQUESTS, SAME_GROUP, SUFFIXES, UNDOES

TASK = About(apps=("chat",), version=3, interruptible=True, steps=100, multilingual=True)


class Brief(Struct, frozen=True):
    asker: str
    channel: str
    purpose: str
    name: str

    def text(self) -> str:
        return tr(
            "In #{channel}, {asker} asked you to set up a channel for the {purpose}. Create it as a private channel "
            "called {name}, with exactly the members that {asker} wants in it.",
            **asdict(self),
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "Make the private channel {name} for the {purpose}. Who belongs in it is for {asker} to say, in "
            "#{channel}: include all of those people and nobody else.",
            "{asker} needs a channel for the {purpose}, as you can read in #{channel}. Name it {name}, keep it "
            "private, and let its membership match that colleague's wishes precisely.",
            "See what {asker} has written in #{channel} about who should be in a channel for the {purpose}. Then "
            "create {name}, private, with just those members.",
        )
        return [one.format(**asdict(self)) for one in wordings]


class Key(Struct, frozen=True):
    name: str
    members: tuple[str, ...]
    """Without the user."""


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    chat = ChatBuilder(rng, firm)
    channel = rng.choice(Texts("general", "office", "sales", context="channel"))
    asker, other_asker = rng.sample([person for person in chat.regulars(channel) if person not in firm.same_given], 2)
    purpose, *others = rng.sample(rng.share(PURPOSES), rng.between(2, rng.sized(2, 3, 4)))
    team, named = _plant(rng, firm, chat, channel, asker, purpose)
    for other in others:
        _plant(rng, firm, chat, channel, rng.choice((asker, asker, other_asker)), other)
    state = chat.build()[0]
    name, members = f"{purpose.replace(' ', '-')}-{rng.pick(SUFFIXES)}", tuple(sorted((asker, *team)))
    namesakes = by_name(state, firm.same_given)
    (namesake,) = (person for person in namesakes if person in team)
    return Scenario(
        Brief(firm.name_of(asker), channel, purpose, name),
        Key(name, members),
        [state],
        Answer(members, namesakes.index(namesake), len(namesakes)),
        decisions=[
            Decision.of("the namesake", state.people, namesakes, [namesake]),
            Decision.of("the members", state.people, by_name(state, named), team),
        ],
    )


def _plant(
    rng: Rng, firm: Company, chat: ChatBuilder, channel: str, asker: str, purpose: str
) -> tuple[list[str], list[str]]:
    """Those whom the asker wants in the end, and all who were named."""
    namesake = rng.choice(firm.same_given)
    meddler, *spare = rng.shuffled([key for key in (*firm.colleagues, *firm.same_family) if key != asker])
    listed = [spare.pop() for _ in range(rng.between(2, 4))]
    team, steps = rng.shuffled([namesake, *listed]), rng.pick(PLOTS)
    called = {key: _called(rng, firm, key) for key in team}
    first, *later = chat.moments(len(steps) + 1, 0, 5)
    text = REQUESTS.write(rng, purpose=purpose, people=list(called.values()))
    request, before = chat.post(channel, asker, first, f"{chat.mention(firm.me)} {text}"), team
    for step, sent in zip(steps, later, strict=True):
        elsewhere, author = rng.chance(30), meddler if step == "meddles" else asker
        group = tr("the {purpose} channel", purpose=purpose) if elsewhere else rng.pick(SAME_GROUP)
        if step == "undoes":
            team, text = before, UNDOES.write(rng, group=group)
        else:
            kind = rng.choice(("adds", "drops")) if step == "meddles" else step
            person, phrase = (
                (listed if kind == "drops" else spare).pop(),
                DROPS if kind in ("drops", "spares") else ADDS,
            )
            text = phrase.write(rng, group=group, person=called.setdefault(person, _called(rng, firm, person)))
            if author == asker:
                before, team = team, [*team, person] if phrase is ADDS else [key for key in team if key != person]
        if elsewhere:
            chat.interject(channel, author, sent, text)
        else:
            chat.reply(request, author, text, sent)
    return team, list(called)


def _ways_to_call(name: str, role: str) -> tuple[str, str, str]:
    given = Name.of(name).given
    return tr("{given} (our {role})", given=given, role=role), given, name


def _called(rng: Rng, firm: Company, person: str) -> str:
    ways = _ways_to_call(firm.name_of(person), firm.people[person].role)
    return ways[0] if person in firm.same_given else rng.choice(ways)


def _wanted(texts: Sequence[str]) -> list[str]:
    """The people that these messages come to, as they are called there."""
    lists: list[list[str]] = [[]]
    for text in texts:
        if said := REQUESTS.read(text):
            lists.append(said.people)
        elif said := ADDS.read(text):
            lists.append([*lists[-1], said.person])
        elif said := DROPS.read(text):
            lists.append([one for one in lists[-1] if one != said.person])
        elif UNDOES.read(text):
            lists.pop()
    return lists[-1]


def _teams(chat: State, asker: str, people: Sequence[str]) -> list[tuple[str, ...]]:
    """Every way to take those names."""
    readings = (
        [key for key, one in chat.people.items() if called in _ways_to_call(one.name, one.role)]
        for called in (asker, *people)
    )
    return [tuple(sorted(set(team))) for team in product(*readings)]


def _said(brief: Brief, chat: State) -> list[Message]:
    return list(discussion_in(chat, brief.purpose, channel=brief.channel).values())


def fits(brief: Brief, chat: State) -> list[tuple[str, ...]]:
    texts = [one.text for one in _said(brief, chat) if chat.label_of(one.author) == brief.asker]
    return _teams(chat, brief.asker, _wanted(texts))


@shortcut(chance=33)
def reads_only_the_request(brief: Brief, chat: State) -> tuple[str, ...]:
    """The request and about two later messages each give a list."""
    return _teams(chat, brief.asker, _wanted([_said(brief, chat)[0].text]))[0]


@shortcut(chance=33)
def invites_all_who_are_named(brief: Brief, chat: State) -> tuple[str, ...]:
    first, *later = (one.text for one in _said(brief, chat))
    named = [said.person for text in later if (said := ADDS.read(text) or DROPS.read(text))]
    return _teams(chat, brief.asker, [*_wanted([first]), *named])[0]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(State)
    yield goal("private channel created", channel_created(app, key.name, private=True))
    yield goal("right members", channel_members(app, key.name, key.members))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "channels")


def _create(screen: Screen, brief: Brief, *, private: bool = True, namesake: bool = False) -> None:
    """With `namesake`, of two people with one given name it takes the one who was not meant."""
    page, people = ChatPage(screen), [brief.asker]
    said = page.discussion(brief.purpose, channel=brief.channel)
    page.begin_channel(brief.name, private=private)
    for called in _wanted([one.text for one in said if one.author == brief.asker]):
        typed = found["given"] if (found := tr_pattern("{given} (our {role})").match(called)) else called
        offers = [offer for offer in page.offers(typed) if typed in _ways_to_call(offer.name, offer.role)]
        offers.sort(key=lambda offer: called not in _ways_to_call(offer.name, offer.role))
        people.append(offers[-1 if namesake else 0].name)
    page.create_channel(people)


def solve(screen: Screen, brief: Brief) -> None:
    _create(screen, brief)


@mistake(caught_by="right members")
def invites_the_namesake(screen: Screen, brief: Brief) -> None:
    _create(screen, brief, namesake=True)


@mistake(caught_by="private channel created")
def leaves_it_public(screen: Screen, brief: Brief) -> None:
    _create(screen, brief, private=False)


@mistake(caught_by="right members")
def invites_nobody(screen: Screen, brief: Brief) -> None:
    page = ChatPage(screen)
    page.begin_channel(brief.name, private=True)
    page.create_channel([])
