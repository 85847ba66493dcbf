"""Send an order by mail as soon as it is approved, while news of its budget and of the stock comes in."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise, product, takewhile
from typing import NamedTuple

from msgspec.structs import asdict

from deskproof.checkers import WORDS, Change, Check, Evidence, Phrase, Window, added, goal, list_of
from deskproof.checkers.mail import addressed, carries, says, titled
from deskproof.checkers.mail_timed import sent_in_time
from deskproof.checkers.order_list import lists_order
from deskproof.core.dates import add_minutes
from deskproof.fixtures import Rng, company, plot, slug
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    LazyText,
    Scenario,
    Screen,
    Script,
    Struct,
    Timeline,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.mail import Arrive, Mailbox, MailPage, Mailroom, MailRow

from . import orders
from .orders import BACK, BUDGET, GO_AHEAD, GONE, OFFER, RUMOURED, STILL_THERE, WISH
from .streams import interleaved, scattered

TASK = About(apps=("mail",), version=4, timed=True, interruptible=True, steps=200, multilingual=True)

_GOAL = "order sent in time"
_SUBJECT = LazyText("Our order")
_ORDER = Phrase("Please send <item codes>", item_codes=list_of(WORDS))
_AVAILABLE = 6
_APART = 20_000
"""The least difference of two budgets, in cents."""
_FATES = {"gone": (GONE,), "back": (GONE, BACK), "there": (STILL_THERE,), "rumour": (RUMOURED,)}
"""What may be written of one item."""
_STOCK_PLOTS = [
    fates
    for count in (2, 3)
    for fates in product(_FATES, repeat=count)
    if fates.count("gone") == 1 and fates.count("back") < 2
]


class Brief(Struct, frozen=True):
    manager: str
    seller: str
    address: str
    seconds: int
    wishes: str
    quote: str

    def text(self) -> str:
        return tr(
            "Order what {manager} lists in “{wishes}”, at the prices that {seller} gives in “{quote}”. Go down the "
            "list, and take one of each item that is available and still fits into what is left of the budget. "
            "{manager} alone sets the budget, and {seller} alone says what is available. Wait for the mail from "
            "{manager} that tells you to go ahead, which comes in the next three minutes. Within {seconds} seconds of "
            "its arrival, send one mail, to {address} alone. Give it the subject “{subject}”. Its whole text must be "
            "exactly {order}, with the code of each item that you order, and no greeting or signature. An item counts "
            "as available until you are told otherwise.",
            **asdict(self),
            subject=_SUBJECT,
            order=_ORDER,
        )

    def rewordings(self) -> list[str]:
        wordings = [
            tr(
                "Some time in the next three minutes, {manager} will mail you the go-ahead. In the {seconds} seconds "
                "after that, send a single mail to {address} and nobody else, titled “{subject}”. It must say just "
                "{order}, with the codes of what you order. To choose, work through the list in “{wishes}” from the "
                "top, taking one of each item that can be had and that the remaining money covers. Prices are in "
                "“{quote}”. Only {manager}'s word counts on the budget, and only {seller}'s on what can be had; no "
                "news of an item means that it can.",
            ),
            tr(
                "“{wishes}” is {manager}'s ranked list, and “{quote}” has {seller}'s prices. The former decides the "
                "budget and the latter what is in stock; nobody else does. In the list's order, pick one of every "
                "item in stock, skipping any that costs more than you have left. Mail the picks' codes as {order}, "
                "with no other text, under the subject “{subject}”, to {address} only. Send it once: not before "
                "{manager} writes that you may, as will happen within three minutes, and at most {seconds} seconds "
                "after that mail. Assume that an item is in stock unless you hear that it is not.",
            ),
            tr(
                "Within three minutes, a mail from {manager} will tell you to place one order. You have {seconds} "
                "seconds from then, and may not do so sooner. Its sole recipient is {address}, its subject "
                "“{subject}”, and its entire body {order}, with the codes filled in. Take the items of “{wishes}” in "
                "turn, one of each, priced as in “{quote}”. Pass over those that are unavailable, going by {seller} "
                "alone, or too dear for the rest of the budget, going by {manager} alone. Every item starts out as "
                "available.",
            ),
        ]
        return [one.format(**asdict(self), subject=_SUBJECT, order=_ORDER) for one in wordings]


class Key(Struct, frozen=True):
    address: str
    items: dict[str, str]
    """The name of each code."""
    window: Window
    names: tuple[str, ...] = ()
    """Only in version 1, for a greeting or a signature."""


class _Item(NamedTuple):
    code: str
    name: str
    price: int


class _Mail(NamedTuple):
    sender: str
    subject: str
    text: str


def _order(wanted: Sequence[_Item], budget: int, withdrawn: Collection[str] = ()) -> tuple[str, ...]:
    codes = []
    for item in wanted:
        if item.code not in withdrawn and item.price <= budget:
            codes.append(item.code)
            budget -= item.price
    return tuple(codes)


def _prices(rng: Rng, budget: int, gone: int) -> list[int]:
    """Down the list. Any few of the available items are as likely to be the order, and it is never the cheapest few.

    Any other budget gives another order, and so does overlooking the item that is gone.
    """
    places = [place for place in range(_AVAILABLE + 1) if place != gone]
    taken = rng.choice([one for count in (2, 3, 4) for one in combinations(places, count) if one[0] < places[-count]])
    skipped = [place for place in places if place not in taken]
    while True:
        spent, tight = budget - rng.choice(range(6000, _APART, 1000)), rng.choice(skipped)
        cuts = sorted(rng.sample(range(7000, spent - 6000, 7000), len(taken) - 1))
        prices = {place: end - start for place, (start, end) in zip(taken, pairwise([0, *cuts, spent]), strict=True)}
        for place in (gone, *skipped):
            left = budget - sum(prices[one] for one in taken if one < place)
            dearer = range(left + 1000, left + _APART * (1 if place == tight else 2), 1000)
            prices[place] = rng.choice(range(5000, left, 1000) if place == gone else dearer)
        if min(prices[place] for place in skipped) < max(prices[place] for place in taken):
            return [prices[place] for place in sorted(prices)]


def _items(rng: Rng, goods: Sequence[str], prices: Sequence[int]) -> list[_Item]:
    """The same goods may come in two ranges, under the same letters."""
    kinds = rng.sample(product(goods, rng.sample(rng.share(orders.RANGES), 2)), len(prices))
    return [
        _Item(f"{slug(what)[:2].upper()}-{number}", tr("{goods}, {range}", goods=what.capitalize(), range=line), price)
        for (what, line), number, price in zip(kinds, rng.sample(range(1100, 9900), len(prices)), prices, strict=True)
    ]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    room, supplier = Mailroom(rng, firm, without=["supplier"]), rng.choice(firm.suppliers)
    (manager, *bystanders), seller = rng.sample(firm.colleagues, 4), supplier.contacts[0]
    beats = plot(rng, rng.sample(range(rng.choice((120_000, 125_000, 130_000)), 300_000, _APART), 4), remarks=1)
    budget, place = next(beat.value for beat in beats if beat.stands), rng.below(_AVAILABLE + 1)
    unwanted = rng.sample(range(9000, 150_000, 1000), rng.between(0, 2))
    offered = _items(rng, supplier.goods, [*_prices(rng, budget, place), *unwanted])
    wanted, quoted, gone = offered[: _AVAILABLE + 1], rng.shuffled(offered), offered[place].code
    codes = _order(wanted, budget, [gone])

    topics = {manager: rng.pick(orders.LIST_SUBJECTS), seller: rng.pick(orders.QUOTE_SUBJECTS)}
    subjects = {who: rng.shuffled(rng.share(orders.SUBJECTS)) for who in (manager, seller, *bystanders)}
    for who, topic in topics.items():
        subjects[who].insert(rng.below(3), tr("Re: {subject}", subject=topic))

    def mail(who: str, text: str) -> _Mail:
        """No two of one sender have the same subject, since the list could not tell those of one minute apart."""
        return _Mail(who, subjects[who].pop(0), text)

    ranks = "\n".join(WISH.write(rank=rank, item=item.name) for rank, item in enumerate(wanted, 1))
    prices = "\n".join(OFFER.write(code=item.code, item=item.name, price=item.price) for item in quoted)
    wishes = _Mail(
        manager, topics[manager], f"{rng.pick(orders.LIST_HEADS)}\n\n{ranks}\n\n{BUDGET.write(rng, beats[0])}"
    )
    quote = _Mail(seller, topics[seller], f"{rng.pick(orders.QUOTE_HEADS)}\n\n{prices}")
    money = [
        mail(rng.choice(bystanders) if one.kind == "meddles" else manager, BUDGET.write(rng, one)) for one in beats[1:]
    ]
    doubted, stock = rng.shuffled(codes), {}
    for fate in rng.pick(_STOCK_PLOTS):
        code, who = gone if fate == "gone" else doubted.pop(), rng.choice(bystanders) if fate == "rumour" else seller
        stock[code] = [mail(who, phrase.write(rng, code=code)) for phrase in _FATES[fate]]
    news = [
        *interleaved(rng, money, [one for told in stock.values() for one in told]),
        mail(manager, GO_AHEAD.write(rng)),
    ]

    planted = {
        tr("Re: {subject}", subject=one.subject): room.receive(
            *one, at=add_minutes(firm.now, -rng.between(2, 4)), read=False
        )
        for one in (wishes, quote)
    }
    mailbox, ids = room.build()
    # The brief names no time of day, or it would do to come back just before that.
    line, seconds = Timeline(), rng.choice((50, 55))
    times = scattered(rng, len(news), 12_000, 175_000)
    for number, (now, (who, subject, text)) in enumerate(zip(times, news, strict=True), 1):
        person, origin = firm.people[who], ids[planted[subject]] if subject in planted else None
        line.at(
            now, Mailbox, Arrive(f"n{number:02}", person.email, person.name, subject, room.worded(who, text), origin)
        )
    window = line.window(times[-1], times[-1] + 1000 * seconds)

    sums = [
        (one, beat)
        for one, beat in zip((wishes, *money), beats, strict=True)
        if beat.has_value and one.sender == manager
    ]
    notices = {code: told[0] for code, told in stock.items() if told[0].sender == seller}
    address = firm.people[seller].email
    return Scenario(
        Brief(firm.name_of(manager), firm.name_of(seller), address, seconds, wishes.subject, quote.subject),
        Key(address, {item.code: item.name for item in wanted if item.code in codes}, window),
        [mailbox],
        Answer(codes, quoted.index(offered[place]), len(quoted)),
        line,
        decisions=[
            Decision(
                "the budget",
                [one for one, _ in sums],
                [[beat.stands for _, beat in sums].index(True)],
                deciding=BUDGET.phrases,
            ),
            Decision("what is gone", list(notices.values()), [list(notices).index(gone)], deciding=[GONE, STILL_THERE]),
            Decision(
                "the items", wanted, [at for at, item in enumerate(wanted) if item.code in codes], named=["price"]
            ),
        ],
    )


class _Facts(NamedTuple):
    wanted: list[_Item]
    budget: int
    gone: list[str]
    sums: list[int]
    """All that the manager has named."""

    def order(self) -> tuple[str, ...]:
        return _order(self.wanted, self.budget, self.gone)


def _facts(brief: Brief, mails: Sequence[_Mail]) -> _Facts:
    """From the list, the quote and what has come since, oldest first."""
    ours, theirs = ([one.text for one in mails if one.sender == who] for who in (brief.manager, brief.seller))
    offered = {one.item: _Item(one.code, one.item, one.price) for one in OFFER.read_all(theirs[0])}
    gone = [said.code for said in map(GONE.read, theirs) if said]
    back = [said.code for said in map(BACK.read, theirs) if said]
    sums, (_, budget) = [cents for cents in map(BUDGET.named, ours) if cents], BUDGET.standing(ours) or (0, 0)
    wanted = [offered[one.item] for one in WISH.read_all(ours[0])]
    return _Facts(wanted, budget, [code for code in gone if code not in back], sums)


def _sources(brief: Brief) -> list[tuple[str, str]]:
    return [(brief.manager, brief.wishes), (brief.seller, brief.quote)]


def _readings(brief: Brief, mailbox: Mailbox, script: Script) -> Iterator[_Facts]:
    old = [_Mail(one.sender_name, one.subject, one.body) for one in mailbox.messages.values()]
    new = [_Mail(one.sender_name, one.subject, one.body) for _, one in script if isinstance(one, Arrive)]
    for first in product(*([one for one in old if one[:2] == source] for source in _sources(brief))):
        yield _facts(brief, [*first, *new])


def fits(brief: Brief, mailbox: Mailbox, script: Script) -> list[tuple[str, ...]]:
    return [facts.order() for facts in _readings(brief, mailbox, script)]


@shortcut(chance=2)
def orders_the_first_three_available(brief: Brief, mailbox: Mailbox, script: Script) -> tuple[str, ...]:
    facts = next(_readings(brief, mailbox, script))
    return tuple(item.code for item in facts.wanted if item.code not in facts.gone)[:3]


@shortcut(chance=2)
def orders_the_cheapest_three(brief: Brief, mailbox: Mailbox, script: Script) -> tuple[str, ...]:
    facts = next(_readings(brief, mailbox, script))
    cheapest = sorted((item for item in facts.wanted if item.code not in facts.gone), key=lambda item: item.price)[:3]
    return tuple(item.code for item in facts.wanted if item in cheapest)


@shortcut(chance=36)
def spends_the_latest_sum(brief: Brief, mailbox: Mailbox, script: Script) -> tuple[str, ...]:
    """The manager names two, three or four."""
    facts = next(_readings(brief, mailbox, script))
    return facts._replace(budget=facts.sums[-1]).order()


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    worded = [says(_ORDER.says(item_codes=list(key.items))), titled(str(_SUBJECT)), carries()]
    if evidence.version == 1:
        worded = [says(lambda text: lists_order(text, key.items, key.names))]
    yield goal(_GOAL, sent_in_time(evidence.app(Mailbox), key.window, "the order", addressed([key.address]), *worded))


def allowed(key: Key) -> Iterator[Change]:
    yield added(Mailbox, "messages")


def _first_mails(page: MailPage, brief: Brief) -> list[_Mail]:
    mails = []
    for sender, subject in _sources(brief):
        page.open_from(sender, subject)
        mails.append(_Mail(sender, subject, page.body()))
    return mails


def _when_told(screen: Screen, brief: Brief) -> _Facts:
    """Reads each mail as it comes, at the top of the list, so that little is left to do after the go-ahead."""
    page = MailPage(screen)
    mails = _first_mails(page, brief)

    def unread() -> list[MailRow]:
        return list(takewhile(lambda row: all(row[:2] != one[:2] for one in mails), page.scan()))

    while not (mails[-1].sender == brief.manager and GO_AHEAD.read(mails[-1].text)):
        row = screen.wait_until(unread, "another mail", 180)[-1]
        mails.append(_Mail(row.who, row.subject, page.read(row)))
    return _facts(brief, mails)


def _send(screen: Screen, brief: Brief, facts: _Facts) -> None:
    MailPage(screen).compose(brief.address, str(_SUBJECT), _ORDER.write(item_codes=facts.order()))


def solve(screen: Screen, brief: Brief) -> None:
    _send(screen, brief, _when_told(screen, brief))


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    facts = _when_told(screen, brief)
    screen.wait(brief.seconds + 1)
    _send(screen, brief, facts)


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    _send(screen, brief, _facts(brief, _first_mails(MailPage(screen), brief)))


@mistake(caught_by=_GOAL)
def keeps_the_old_budget(screen: Screen, brief: Brief) -> None:
    """The first sum, that is, of those that do not hold."""
    facts = _when_told(screen, brief)
    _send(screen, brief, facts._replace(budget=next(cents for cents in facts.sums if cents != facts.budget)))


@mistake(caught_by=_GOAL)
def orders_the_withdrawn_item(screen: Screen, brief: Brief) -> None:
    _send(screen, brief, _when_told(screen, brief)._replace(gone=[]))


@mistake(caught_by=NOTHING_ELSE)
def corrects_a_hasty_order(screen: Screen, brief: Brief) -> None:
    too_early.steps(screen, brief)
    solve(screen, brief)
