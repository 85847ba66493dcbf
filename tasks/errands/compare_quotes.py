"""Accept the cheapest quote that is still valid and delivers in time, after packs, discounts and later changes."""

from types import SimpleNamespace
from typing import Any, NamedTuple

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase, keyed
from deskproof.core.dates import add_days, as_date
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Note,
    Office,
    Outcome,
    ReplyByMail,
    Request,
    Table,
    declined,
    done,
    errand_mistake,
    said,
)
from deskproof.tasks.decisions import Decision

from ._purchasing import Terms, cover, field_of, paper, papers, regular_suppliers

_TERMS = Terms(
    units_per_pack=NUMBER,
    pack_price=AMOUNT,
    delivery_charge=AMOUNT,
    free_delivery_from=AMOUNT,
    lead_time_in_days=NUMBER,
    expiry_date=DAY,
)
_DISCOUNTS = Table("Volume discounts", minimum_packs=NUMBER, percent_off=NUMBER)
_CHANGEABLE = _PRICE, _LEAD, _EXPIRY = "pack price", "lead time in days", "expiry date"
_QUOTE, _ENQUIRY = mark("Quote {number}"), mark("Your enquiry {number}")
_OFFERS = mark("{firm} offers {goods} on these terms.")
_REVISIONS = Texts("Our quote {number}", "Our offer {number}")
_ACCEPT = Phrase("We order <number of packs> packs for <total>", number_of_packs=NUMBER, total=AMOUNT)
_ANSWER = Phrase("Ordered from <supplier>", supplier=WORDS)
_CHANGES = Phrase(
    "On quote <quote>, the <term> now reads <value>.",
    "We have had to revise quote <quote>: its <term> becomes <value>.",
    "Please amend your copy of quote <quote> so that the <term> shows <value>.",
    "I've spoken to our warehouse about quote <quote>, and the <term> changes to <value>.",
    "Our offer <quote> stands as sent, except that its <term> is henceforth <value>.",
    "Kindly note a new <term> on offer <quote>, namely <value>.",
    "Quote <quote> has a mistake in it: the <term> was meant to be <value>.",
    "Head office has reset the <term> of quote <quote> to <value>.",
    quote=NUMBER,
    term=keyed("pack price", "lead time in days", "expiry date", context="term"),
    value=WORDS,
)
_GOODS = Texts(
    "patch leads", "desk notebooks", "cable sleeves", "archive boxes", "badge holders", "ring binders", "mouse mats",
    "travel adapters", "branded mugs", "memory sticks",
)  # fmt: skip

ERRAND = Errand(
    titles=("Choosing a quote", "Awarding an enquiry"),
    page=(
        LazyText(
            """A colleague may ask you to place the order for an enquiry, and gives the number of units and the delivery deadline. The suppliers have mailed you their quotes under the enquiry's number. A supplier may have changed a term since, in a mail that names only the quote's own number, and that change holds.
            A quote is out if its expiry date is before today, or if today plus the lead time that it states, in calendar days, is after the delivery deadline. If every quote is out, decline as “not possible”.
            Price each of the others. Take the fewest whole packs that cover the number of units. If the quote has volume discounts, take the highest one that so many packs reach off the price of them all. Add the delivery charge, unless the price after any discount is at least the sum under “Free delivery from”.
            The lowest total wins, and in a tie the lower quote number. Reply to the mail that has the winning quote attached, with {accept}. Answer your colleague {answer}, with the name of that firm.""",
            accept=_ACCEPT,
            answer=_ANSWER,
        ),
        LazyText(
            """When a colleague wants an enquiry awarded, search your mail for its number and compare the quotes. Suppliers also mail revisions, which override the attachment and mention only the number of their quote.
            Consider only quotes that are still good today (the expiry date itself counts) and whose goods, ordered today, come on or before the delivery deadline. A quote's lead time counts every day, weekends and holidays too. If none is left, decline as “not possible”.
            Packs are not split, so round the number of units up to full packs. Of any volume discounts for which that many packs qualify, the best applies to them all. Delivery is charged on top, except where the goods after discount cost at least the figure for free delivery.
            Choose the smallest total, or among equals the smallest quote number. Send {accept} as a reply to the mail in which that quote was enclosed. Your reply to the requester names the winning firm: {answer}.""",
            accept=_ACCEPT,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "The quotes for enquiry <enquiry> are in, so please order the <goods> from whoever is best.",
        "Would you pick a supplier for the <goods> of enquiry <enquiry>, and place the order?",
        "Time to buy those <goods>: can you settle enquiry <enquiry>?",
        "Please compare the offers on enquiry <enquiry> and get us the <goods>.",
        "We're nearly out of <goods>. Could you accept the best bid under enquiry <enquiry>?",
        "Kindly award enquiry <enquiry>, which is the one for <goods>.",
        "I'd like the <goods> bought, on the cheapest workable quote for enquiry <enquiry>.",
        "Enquiry <enquiry> has been open long enough, so go ahead and order the <goods>.",
        enquiry=NUMBER,
        goods=WORDS,
    ),
    topic="the award of enquiry <enquiry>",
    details={"number of units": Detail(NUMBER), "delivery deadline": Detail(DAY)},
    skills=("arithmetic", "attachments", "dates", "search"),
    declines=True,
)


class _Quote(NamedTuple):
    number: int
    terms: dict[str, Any]
    discounts: list[SimpleNamespace]

    def packs(self, units: int) -> int:
        return -(-units // int(self.terms["units per pack"]))

    def total(self, units: int) -> int:
        """Packs cost whole dollars, so nothing is rounded."""
        off = max((row.percent_off for row in self.discounts if self.packs(units) >= row.minimum_packs), default=0)
        goods: int = self.packs(units) * self.terms[_PRICE] * (100 - off) // 100
        return goods + (0 if goods >= self.terms["free delivery from"] else int(self.terms["delivery charge"]))


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, enquiry = day.rng, day.level.number, day.number()
    request.make(rng.choice(day.firm.colleagues), enquiry=enquiry, goods=(goods := rng.pick(_GOODS)))
    units = request.detail("number of units", 10 * rng.between(9, 25), rng.sample(range(80, 270, 10), 5))
    ahead, *others = rng.sample(range(6, 14), 6)
    request.detail("delivery deadline", day.firm.workday(ahead), [day.firm.workday(one) for one in others])
    each = rng.between(400, 1200)
    quotes = [_drawn(day, units, each) for _ in range((2, 3, 3, 4, 4)[level - 1])]
    quotes.sort(key=lambda one: (one.total(units), one.number))
    best = 0 if level == 1 else rng.below(len(quotes) - 1)

    def term(name: str, *, fits: bool) -> object:
        if name == _EXPIRY:
            return day.firm.workday(rng.choice((0, 0, 1, 3, 6)) if fits else -rng.between(1, 2))
        arrives = day.firm.workday(ahead + (-rng.between(0, 3) if fits else rng.between(1, 2)))
        return (as_date(arrives) - as_date(day.today)).days

    mails = []
    for place, (quote, seller) in enumerate(zip(quotes, rng.shuffled(day.once(regular_suppliers)), strict=False)):
        is_out = request.declined or place < best or (place > best and level > 1 and rng.chance(25))
        flaw = rng.choice((_LEAD, _EXPIRY)) if is_out else None
        quote.terms.update({name: term(name, fits=name != flaw) for name in (_LEAD, _EXPIRY)})
        printed = dict(quote.terms)
        if rng.chance((0, 0, 30, 55, 65)[level - 1]):
            name = flaw or rng.choice(_CHANGEABLE)
            other_price = printed[_PRICE] + rng.choice((-100, 100)) * (printed[_PRICE] // 900 + 1)
            printed[name] = other_price if name == _PRICE else term(name, fits=is_out)
            value = _TERMS.slots[name].write(quote.terms[name])
            text = _CHANGES.write(rng, quote=quote.number, term=name, value=value)
            day.mail(seller, rng.pick(_REVISIONS).format(number=quote.number), text, day.moment(3, 6))
        words = tr(_OFFERS, firm=seller.firm, goods=goods), *request.outsiders_words()
        pages = [[Section(tr(_QUOTE, number=quote.number), words), _TERMS.section("", printed)]]
        pages += [[_DISCOUNTS.section(quote.discounts)]] if quote.discounts else []
        files = {paper(_QUOTE, quote.number): pages}
        mails.append(
            (day.mail(seller, tr(_ENQUIRY, number=enquiry), cover(day), day.moment(7, 12), files), seller.firm)
        )
    outcome = _order(*mails[best], quotes[best], units)
    if request.declined:
        return declined("not possible", outcome)
    shown = sorted((mail for mail, _ in mails), key=lambda one: one.sent, reverse=True)
    day.decisions.append(Decision("the quote to accept", shown, [shown.index(mails[best][0])]))
    return outcome


def _drawn(day: Day, units: int, each: int) -> _Quote:
    """The prices of a unit lie close, so that the other terms decide."""
    rng, level = day.rng, day.level.number
    size = 10 if level == 1 else rng.choice((6, 8, 12, 20, 24, 25))
    price, packs = size * each * rng.between(92, 108) // 10_000 * 100, -(-units // size)
    free_from = (packs * price * (200 if level < 3 else rng.between(88, 108)) // 500_000) * 5000
    terms = dict(zip(_TERMS.slots, (size, price, 500 * rng.between(5, 18), free_from), strict=False))
    least = packs + rng.between(-2, 1)
    steps = (least, rng.between(3, 6)), (least + rng.between(1, 3), rng.between(8, 12))
    return _Quote(day.number(), terms, [_DISCOUNTS.row(*step) for step in steps if level > 2])


def _order(mail: Note, firm: str, quote: _Quote, units: int) -> Outcome:
    accept = ReplyByMail(mail, said(_ACCEPT, number_of_packs=quote.packs(units), total=quote.total(units)))
    return done(accept, answer=said(_ANSWER, supplier=firm))


def _compared(office: Office, request: Request, *, changes: bool = True, discounts: bool = True) -> Outcome:
    units, offers = request.details["number of units"], []
    mails = office.mail.search(tr(_ENQUIRY, number=request.slots.enquiry))
    for mail, number, sections in papers(office, mails, _QUOTE):
        quote = _Quote(int(number), _TERMS.read(sections), _DISCOUNTS.read(sections) if discounts else [])
        for later in office.mail.search(number) if changes else ():
            if change := _CHANGES.read(later.text, quote=quote.number):
                quote.terms[change.term] = _TERMS.slots[change.term].read(change.value)
        arrives = add_days(office.today, quote.terms[_LEAD])
        if quote.terms[_EXPIRY] >= office.today and arrives <= request.details["delivery deadline"]:
            offers.append((mail, field_of(_OFFERS, sections[0].paragraphs[0]), quote))
    if not offers:
        return declined("not possible")
    return _order(*min(offers, key=lambda one: (one[2].total(units), one[2].number)), units)


def work(office: Office, request: Request) -> Outcome:
    return _compared(office, request)


@errand_mistake
def goes_by_the_quotes_as_printed(office: Office, request: Request) -> Outcome:
    return _compared(office, request, changes=False)


@errand_mistake
def stops_at_the_first_page(office: Office, request: Request) -> Outcome:
    return _compared(office, request, discounts=False)
