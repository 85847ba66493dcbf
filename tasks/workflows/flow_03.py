"""Tell each reporter of a case that a release fixed by mail, and post the count in chat."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import asdict

from deskproof.checkers import NUMBER, REFERENCE, AppLog, Change, Evidence, Phrase, added, free_text, list_of, shown
from deskproof.checkers.chat import posted_once
from deskproof.checkers.checks import Check, Finding, all_of, goal, guard
from deskproof.checkers.mail import Test, addressed, carries, one_sent_to, says, sent_only_to, titled
from deskproof.fixtures import Rng, company, in_a_row
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mark, mistake, shortcut, tr
from deskproof.tasks.casetracker import PREFIX, Desk, State as Cases, Status, Tracker, number_of
from deskproof.tasks.chat import ChatBuilder, ChatPage, State as Chat, messages_in
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom, Message

from .releases import HELD, REMARKS, REVERSALS, SHIPS, WITHDRAWN

TASK = About(apps=("casetracker", "mail", "chat"), version=3, interruptible=True, steps=200, multilingual=True)

_COUNTS = (2, 3, 4, 5)
_UNFIXED: tuple[Status, ...] = ("In progress", "Waiting", "Closed")
_SHAPES = ("s", "os", "ss", "so", "sos", "ssm", "ssw", "sswo", "sm", "ms", "oss", "sso", "mssw", "sssw")
"""The manager states whether a case ships, reversing what stands (s), or withdraws their last statement (w). Somebody
else gives an opinion (o), or just mentions the case (m). Any shape may end either way."""
_SUBJECT = mark("Fixed today")
_MAIL = Phrase("We have fixed <case numbers>", case_numbers=list_of(REFERENCE))
_POST = Phrase("I wrote to <number> people", number=NUMBER)

_News = tuple[list[tuple[str, str]], int]
"""Each address with each case that it is to hear of, and the number to post."""


class Brief(Struct, frozen=True):
    channel: str
    manager: str

    def text(self) -> str:
        return tr(
            "Today's release is out. Which cases are in it depends only on the final word of {manager} in #{channel}. "
            "Everybody who reported a case that has the status Fixed and is in the release should hear about it: send "
            "each of them one new mail, to them alone and with the subject “{subject}”. Its whole text must be exactly "
            "{mail}, with the number of each such case of theirs, and no greeting or signature. Then post one message "
            "in #{channel}, outside any thread. Its whole text must be exactly {post}, with the number filled in.",
            **asdict(self),
            subject=tr(_SUBJECT),
            mail=_MAIL,
            post=_POST,
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "Take the cases whose status is Fixed and which, by the final word of {manager} in #{channel} and nobody "
            "else's, went out in today's release. Write one new mail to each of their reporters, with no other "
            "recipient, the subject “{subject}” and nothing in the body but {mail}, listing those of the cases that "
            "this person reported. Afterwards say {post} in #{channel}, with the count and no other words, as a single "
            "message that is not in a thread.",
            "Customers need to hear what we released today. A case counts if the tracker has it as Fixed and "
            "{manager}, who alone decides, ended up including it, as told in #{channel}. Each reporter of such cases "
            "gets a single fresh mail of their own, headed “{subject}”, whose entire text is {mail} with all their "
            "numbers that count. Finish with one top-level post in #{channel} that reads just {post}, saying how many.",
            "Please announce today's release to those who reported its Fixed cases. What the release includes is "
            "settled solely by {manager}'s last word in #{channel}; cases of another status don't count. Send each "
            "person one new mail, to them only. Subject: “{subject}”. Body: {mail}, naming each qualifying case of "
            "theirs, and not a word more. Last, post exactly {post}, with the right number, once in #{channel} itself "
            "rather than in a thread.",
        )
        return [one.format(**asdict(self), subject=tr(_SUBJECT), mail=_MAIL, post=_POST) for one in wordings]


class Key(Struct, frozen=True):
    fixed: dict[str, tuple[str, ...]]
    """The cases of each reporter, by address."""
    channel: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    desk, chat = Desk(firm, rng), ChatBuilder(rng, firm)
    channel = rng.choice((tr("channel::support"), tr("channel::engineering"), *chat.project_channels))
    manager, *others = chat.cast(channel, 5)
    # The count is drawn apart from the numbers of cases and of reporters, so that neither tells it.
    reporters, count = rng.sample(desk.contacts, rng.between(6, 7)), rng.choice(_COUNTS)
    lucky, waiting = reporters[:count], reporters[count:]
    shipped = [*lucky, *(rng.choice(lucky) for _ in range(rng.between(1, 2)))]
    held = [*waiting, *(rng.choice(waiting if rng.chance(80) else lucky) for _ in range(rng.between(1, 2)))]
    drafts = [desk.marked(desk.case("Fixed", reporter=reporter)) for reporter in (*shipped, *held)]
    drafts += [desk.case(rng.choice(_UNFIXED), reporter=rng.choice(reporters)) for _ in range(rng.between(0, 2))]
    tracker, numbers = desk.world(drafts, statuses=("New", *_UNFIXED))
    fixed, released = numbers[: len(shipped) + len(held)], numbers[: len(shipped)]
    planted = {
        number: _plant(rng, chat, channel, manager, others, number, ships=number in released or number not in fixed)
        for number in rng.shuffled(numbers)
    }
    state, ids = chat.build()
    pairs = sorted((firm.people[tracker.cases[number].reporter].email, number) for number in released)
    theirs = {email: tuple(number for other, number in pairs if other == email) for email, _ in pairs}
    rows = sorted(fixed, key=number_of, reverse=True)
    candidates = [
        {"record": tracker.cases[key], "chat": [state.messages[ids[m]] for m in planted[key]]} for key in rows
    ]
    return Scenario(
        Brief(channel, firm.name_of(manager)),
        Key(theirs, chat.conversation(channel)),
        [tracker, Mailroom(rng, firm).build().mailbox, state],
        Answer((pairs, count), _COUNTS.index(count), len(_COUNTS)),
        decisions=[Decision("the released", candidates, list(map(rows.index, released)), deciding=(SHIPS, HELD))],
    )


def _plant(
    rng: Rng, chat: ChatBuilder, channel: str, manager: str, others: Sequence[str], case: str, *, ships: bool
) -> list[int]:
    shape, planted, texts = rng.pick(_SHAPES), [], list[str]()
    # Each statement and each withdrawal turns it round.
    is_in = ships ^ ((shape.count("s") + shape.count("w")) % 2 == 1)
    for place, (step, sent) in enumerate(zip(shape, chat.moments(len(shape), 0, 2), strict=True)):
        is_in ^= step in "sw"
        phrase = {"s": SHIPS if is_in else HELD, "o": rng.choice((SHIPS, HELD)), "w": WITHDRAWN, "m": REMARKS}[step]
        while (text := phrase.write(rng, case=case)) in texts:
            pass  # No shape uses a phrase more often than a split has wordings for it.
        texts.append(text)
        if step == "s" and "s" in shape[:place] and rng.chance(70):
            text = in_a_row(rng.pick(REVERSALS), text)
        planted.append(chat.interject(channel, manager if step in "sw" else rng.choice(others), sent, text))
    return planted


def _released(texts: Iterable[str]) -> set[str]:
    """The cases that ship, by these messages in order of time."""
    stated: dict[str, list[bool]] = {}
    for text in texts:
        if said := WITHDRAWN.read(text):
            stated[said.case].pop()
        elif said := SHIPS.read(text) or HELD.read(text):
            stated.setdefault(said.case, []).append(SHIPS.read(text) is not None)
    return {case for case, history in stated.items() if history[-1]}


def _said(brief: Brief, chat: Chat, author: str | None) -> list[str]:
    said = sorted(messages_in(chat, brief.channel, author).values(), key=lambda one: one.sent)
    return [one.text for one in said if PREFIX in one.text]


def _news(tracker: Cases, released: Collection[str]) -> _News:
    fixed = (key for key in released if tracker.cases[key].status == "Fixed")
    pairs = sorted((tracker.people[tracker.cases[key].reporter].email, key) for key in fixed)
    return pairs, len(dict(pairs))


def fits(brief: Brief, tracker: Cases, mailbox: Mailbox, chat: Chat) -> list[_News]:
    return [_news(tracker, _released(_said(brief, chat, brief.manager)))]


@shortcut()
def counts_the_fixed_cases_less_one(brief: Brief, tracker: Cases, mailbox: Mailbox, chat: Chat) -> _News:
    """Like the next, it is granted the mails, and has only the count to guess."""
    return fits(brief, tracker, mailbox, chat)[0][0], len(_news(tracker, tracker.cases)[0]) - 1


@shortcut()
def counts_half_of_the_fixed_cases_reporters(brief: Brief, tracker: Cases, mailbox: Mailbox, chat: Chat) -> _News:
    return fits(brief, tracker, mailbox, chat)[0][0], _news(tracker, tracker.cases)[1] // 2


@shortcut(chance=1)
def takes_those_that_were_ever_said_to_ship(brief: Brief, tracker: Cases, mailbox: Mailbox, chat: Chat) -> _News:
    return _news(tracker, {said.case for text in _said(brief, chat, None) if (said := SHIPS.read(text))})


def _names_just(evidence: Evidence, cases: Sequence[str]) -> list[Test]:
    def gives_each(text: str) -> Finding:
        return all_of(*(free_text.gives_reference(text, case, beside=cases) for case in cases))

    if evidence.version == 1:
        return [free_text.in_mail(evidence, gives_each, subject_will_do=True)]
    return [says(_MAIL.says(case_numbers=cases)), titled(tr(_SUBJECT))]


def _quotes_only_their_own(log: AppLog[Mailbox], mail: Message) -> Finding:
    """A reply or a forward carries another mail below its text, which may be another customer's."""
    if mail.origin is None:
        return Finding(True, "it quotes nothing")
    origin = {**log.start.messages, **log.end.messages}.get(mail.origin)
    if origin and {origin.sender, *origin.recipients}.issuperset(mail.recipients):
        return Finding(True, "it quotes a mail that they already had")
    return Finding(False, f"expected nobody else's mail passed on; it quotes {shown(mail.quoted)}", "", mail.quoted)


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    mail, count = evidence.app(Mailbox), len(key.fixed)
    told = (
        one_sent_to(mail, to, addressed([to]), *_names_just(evidence, cases), carries(), _quotes_only_their_own)
        for to, cases in key.fixed.items()
    )
    yield goal("each reporter told once", all_of(*told))
    counts = _POST.says(number=count)
    if evidence.version == 1:
        counts = free_text.rule(evidence, lambda text: free_text.gives_number(text, count))
    yield goal("count posted", posted_once(evidence.app(Chat), key.channel, counts))
    yield guard("nobody else written to", sent_only_to(mail, *key.fixed))


def allowed(key: Key) -> Iterator[Change]:
    yield added(Mailbox, "messages", most=len(key.fixed))
    yield added(Chat, "messages")


def _fixed(screen: Screen, released: Collection[str] | None = None) -> dict[str, list[str]]:
    """The Fixed cases by their reporter's address: all of them, or those that were released."""
    tracker = Tracker(screen)
    tracker.filter(status="Fixed")
    rows, found = [row.number for row in tracker.rows()], dict[str, list[str]]()
    places = [place for place, number in enumerate(rows) if released is None or number in released]
    for number in tracker.open(rows[places[0]]).walk(places[-1] - places[0] + 1):
        if released is None or number in released:
            found.setdefault(tracker.case.reporter_email(), []).append(number)
    return found


def _to_tell(screen: Screen, brief: Brief) -> dict[str, list[str]]:
    said = ChatPage(screen).search(f"{PREFIX} #{brief.channel}")
    return _fixed(screen, _released(one.text for one in said if one.author == brief.manager))


def _tell(screen: Screen, fixed: Mapping[str, Sequence[str]]) -> None:
    for email, numbers in fixed.items():
        MailPage(screen).compose(email, tr(_SUBJECT), _MAIL.write(case_numbers=numbers))


def _post(screen: Screen, brief: Brief, count: int) -> None:
    ChatPage(screen).post_in(brief.channel, _POST.write(number=count))


def solve(screen: Screen, brief: Brief) -> None:
    _tell(screen, fixed := _to_tell(screen, brief))
    _post(screen, brief, len(fixed))


@mistake(caught_by="each reporter told once")
def writes_once_a_case(screen: Screen, brief: Brief) -> None:
    for email, numbers in _to_tell(screen, brief).items():
        for number in numbers:
            _tell(screen, {email: [number]})


@mistake(caught_by="count posted")
def counts_the_cases(screen: Screen, brief: Brief) -> None:
    tracker = Tracker(screen)
    tracker.filter(status="Fixed")
    _post(screen, brief, len(tracker.rows()))


@mistake(caught_by="each reporter told once")
def writes_to_all_at_once(screen: Screen, brief: Brief) -> None:
    fixed = _to_tell(screen, brief)
    _tell(screen, {", ".join(fixed): [number for numbers in fixed.values() for number in numbers]})


@mistake(caught_by="nobody else written to")
def goes_by_the_status_alone(screen: Screen, brief: Brief) -> None:
    """It stops once it has written to more people than any release concerns."""
    _tell(screen, dict(list(_fixed(screen).items())[: max(_COUNTS) + 1]))
