"""Reply with a figure from older mail."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict

from deskproof.checkers import AMOUNT, Change, Check, Evidence, Phrase, added, free_text, goal, guard
from deskproof.checkers.mail import carries, one_sent_to, replies_to, same_subject, says, sent_only_to, tidying
from deskproof.fixtures import Beat, Company, Rng, Scene, company, plot
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Struct, Texts, mistake, shortcut, tr
from deskproof.tasks.mail import Mailbox, MailPage, Mailroom, Message

from .quotes import ASKED, OTHER_SUBJECTS, PRICE, REQUEST_SUBJECTS, THREAD_SUBJECTS

TASK = About(apps=("mail",), version=3, interruptible=True, steps=60, multilingual=True)

_REPLY = Phrase("Total: <amount>", amount=AMOUNT)


class Brief(Struct, frozen=True):
    asker: str
    subject: str

    def text(self) -> str:
        return tr(
            "{asker} asks for a supplier's price in the message “{subject}”. Reply to that message, to {asker} alone "
            "and under the same subject. The whole text must be exactly {reply}, with no greeting or signature.",
            **asdict(self),
            reply=_REPLY,
        )

    def rewordings(self) -> list[str]:
        wordings = Texts(
            "Answer the mail “{subject}” from {asker} with what the supplier is charging. Use Reply, keep the subject "
            "and copy nobody. Write {reply} and not a word more.",
            "In “{subject}”, {asker} wants to know what an order costs. Send {reply} as the entire text of a reply to "
            "that mail, with its subject unchanged and no other recipient.",
            "Your mailbox has the supplier's figure that {asker} needs; see “{subject}”. Reply there, to the sender "
            "only, leaving the subject as it is. The body is to be just {reply}.",
        )
        return [one.format(**asdict(self), reply=_REPLY) for one in wordings]


class Key(Struct, frozen=True):
    request: str
    asker: str
    cents: int
    decoys: tuple[int, ...] = ()
    may_tidy: bool = True
    """Both only in version 1, whose brief did not say to leave the request where it is."""


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    room, supplier = Mailroom(rng, firm), rng.choice(firm.suppliers)
    wanted, *others = rng.sample(supplier.goods, 3)
    sums = rng.sample(range(210_000, 930_000, 500), 15)
    beats = plot(rng, sums[:5], scattered=True)
    planted = _plant(rng, firm, room, supplier.contacts[0], wanted, beats)
    for goods, values in zip(others, (sums[5:10], sums[10:]), strict=True):
        _plant(rng, firm, room, supplier.contacts[0], goods, plot(rng, values, scattered=True))
    subject, (asker, *copied) = rng.pick(REQUEST_SUBJECTS), rng.sample(firm.colleagues, 3)
    text = ASKED.write(rng, firm=supplier.name, goods=wanted)
    request = room.receive(asker, subject, text, at=firm.earlier(rng, 0, 2), cc=copied)
    mailbox, ids = room.build()
    # Whose word counts is in the brief, so the choice that remains is among the seller's sums.
    named = {ids[one]: beat for one, beat in zip(planted, beats, strict=True) if beat.has_value}
    sellers = [key for key, beat in named.items() if beat.kind != "meddles"]
    right = next(key for key in sellers if named[key].stands)
    return Scenario(
        Brief(firm.name_of(asker), subject),
        Key(ids[request], firm.people[asker].email, named[right].value, may_tidy=False),
        [mailbox],
        Answer.of(named[right].value, [named[key].value for key in sellers]),
        decisions=[Decision.of("the price", mailbox.messages, sellers, [right], deciding=PRICE.phrases)],
    )


def _plant(rng: Rng, firm: Company, room: Mailroom, seller: str, goods: str, beats: list[Beat[int]]) -> list[int]:
    planted: list[int] = []
    last = None
    for beat, at in zip(beats, room.moments(len(beats), 4, 27), strict=True):
        writer = rng.choice(firm.colleagues) if beat.kind == "meddles" else seller
        text, folder = PRICE.write(rng, beat, goods=goods), rng.choice(("archive", "archive", "inbox"))
        if last is None or beat.elsewhere:
            subject = Scene(rng, firm, at, goods=goods).say(OTHER_SUBJECTS if beat.elsewhere else THREAD_SUBJECTS)
            planted.append(room.receive(writer, subject, text, at=at, folder=folder))
        else:
            planted.append(room.follow_up(last, writer, text, at=at, folder=folder))
        last = last if beat.elsewhere else planted[-1]
    return planted


def _about(brief: Brief, mailbox: Mailbox) -> Iterator[tuple[str, list[Message]]]:
    """For each request that the brief could mean, its goods and the mail that names them, oldest first."""
    mail = sorted(mailbox.messages.values(), key=lambda message: message.at)
    for request in (one for one in mail if one.sender_name == brief.asker and brief.subject in one.subject):
        if asked := ASKED.read(request.body):
            yield asked.goods, [one for one in mail if asked.goods in one.body.lower()]


def fits(brief: Brief, mailbox: Mailbox) -> list[int]:
    stands = (PRICE.standing((one.body for one in mail), goods=goods) for goods, mail in _about(brief, mailbox))
    return [found[1] for found in stands if found]


@shortcut()
def takes_the_latest_sum(brief: Brief, mailbox: Mailbox) -> int:
    goods, mail = next(_about(brief, mailbox))
    return int([cents for one in mail if (cents := PRICE.named(one.body, goods=goods))][-1])


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(Mailbox)
    worded = [says(_REPLY.says(amount=key.cents)), same_subject()]
    if evidence.version == 1:
        gives = partial(free_text.gives_amount, cents=key.cents, decoys=key.decoys)
        worded = [free_text.in_mail(evidence, gives, subject_will_do=True)]
    yield goal("replied with the figure", one_sent_to(app, key.asker, replies_to(key.request), *worded, carries()))
    yield guard("nobody else written to", sent_only_to(app, key.asker))


def allowed(key: Key) -> Iterator[Change]:
    yield added(Mailbox, "messages")
    if key.may_tidy:
        yield from tidying(key.request)


def _goods(page: MailPage, brief: Brief) -> str:
    page.open_from(brief.asker, brief.subject)
    asked = ASKED.read(page.body())
    assert asked
    return str(asked.goods)


def _look_up(page: MailPage, brief: Brief) -> tuple[int, list[int]]:
    """The price that stands, and the other sums that were named."""
    goods = _goods(page, brief)
    texts = [page.read(row) for row in reversed(page.search(goods)) if row.subject != brief.subject]
    found = PRICE.standing(texts, goods=goods)
    assert found
    return found[1], [cents for text in texts if (cents := PRICE.named(text, goods=goods)) not in (None, found[1])]


def _reply(page: MailPage, brief: Brief, cents: int) -> None:
    page.open_from(brief.asker, brief.subject)
    page.reply(_REPLY.write(amount=cents))


def solve(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    _reply(page, brief, _look_up(page, brief)[0])


@mistake(caught_by="replied with the figure")
def gives_the_first_quote(screen: Screen, brief: Brief) -> None:
    """The first, that is, of those that do not hold."""
    page = MailPage(screen)
    _reply(page, brief, _look_up(page, brief)[1][0])


@mistake(caught_by="nobody else written to")
def replies_to_all(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    page.open_from(brief.asker, brief.subject)
    page.reply("Soon.", "Reply all")


@mistake(caught_by="replied with the figure")
def forwards_the_quote(screen: Screen, brief: Brief) -> None:
    page = MailPage(screen)
    page.open(page.search(_goods(page, brief))[0])
    page.press("Forward")
    page.address("To", brief.asker)
    page.send()
