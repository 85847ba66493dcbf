"""Accrue what a foreign supplier has earned on a contract and not yet billed."""

from types import SimpleNamespace

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase
from deskproof.core.dates import add_days, as_date
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, calc
from deskproof.tasks.calc import Column
from deskproof.tasks.days import (
    AppendRow,
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
)

from . import _exchange
from ._closing import PERIODS, centres, period, read_period

SHEET = "Accruals"
FLOOR = Setting("accrual threshold", AMOUNT, range(60_000, 160_001, 20_000))
PHRASES = _exchange.PHRASES
_COLUMNS = Column("Order"), Column("Centre"), Column("Amount", "money"), Column("Reverses on", "date")
_TERMS = Table("Terms", centre=WORDS, currency=WORDS, fee=NUMBER, first_day=WORDS, last_day=WORDS)
_BILLED = Phrase(
    "Invoice <invoice> bills <sum> <currency> against service order <order>.",
    "For the record, we were charged <sum> <currency> on service order <order>, by invoice <invoice>.",
    "Service order <order> has had an instalment of <sum> <currency>: invoice <invoice>.",
    "I have filed invoice <invoice>, which is <sum> <currency> towards service order <order>.",
    "Part of service order <order> is now billed, namely <sum> <currency> on invoice <invoice>.",
    "Their invoice <invoice> came in at <sum> <currency>, quoting service order <order>.",
    "Booked under service order <order>: invoice <invoice>, <sum> <currency>.",
    "The supplier drew <sum> <currency> of service order <order> with invoice <invoice>.",
    invoice=NUMBER, sum=NUMBER, currency=WORDS, order=NUMBER,
)  # fmt: skip
_CREDITED = Phrase(
    "A credit note takes <sum> <currency> off their invoice <invoice>.",
    "They overcharged on invoice <invoice>, and have credited <sum> <currency>.",
    "Invoice <invoice> is reduced by a credit of <sum> <currency>.",
    "We got <sum> <currency> back on invoice <invoice>, as a credit note.",
    "Following our complaint, <sum> <currency> of invoice <invoice> has been waived.",
    "Credit note received: <sum> <currency>, relating to invoice <invoice>.",
    "The supplier has knocked <sum> <currency> off invoice <invoice>.",
    "Set a credit of <sum> <currency> against invoice <invoice> when you next look at it.",
    invoice=NUMBER, sum=NUMBER, currency=WORDS,
)  # fmt: skip

ERRAND = Errand(
    titles=("Accruals", "Work not yet billed"),
    page=(
        LazyText(
            """A colleague may want a service order accrued: that is, to have the work that is done but not yet billed entered for the period being closed. “{periods}” says which period that is. The order's contract was mailed to you, and the latest copy counts.
            The fee is earned evenly over the calendar days from the contract's first day to its last, both included. Take what was earned up to and including the period's last day, and subtract all that has been billed on the order. Colleagues tell you by mail of each invoice, and of each credit note, which lessens the invoice that it names. Both count whenever they came, even after the period.
            Convert the rest to dollars at the book rate of the period's last day. {exchange_rule}
            If the result is less than the accrual threshold, decline as “not allowed”. Otherwise add a row to the sheet {sheet}: the order's number under Order, the contract's centre under Centre, the dollars under Amount, and the reversal date under Reverses on.""",
            periods=PERIODS,
            exchange_rule=_exchange.RULE[0],
            sheet=SHEET,
        ),
        LazyText(
            """An accrual records what we owe on a service order and have not been billed for. To make one, find the newest copy of the order's contract in your mail. Every calendar day of its term, counting the first and the last, earns an equal part of the fee.
            What is owed is the part for the days through the end of the period being closed (see “{periods}”), less the order's invoices net of their credit notes. You were told of all those by mail, and it doesn't matter on which day. A credit note names only its invoice.
            The sum goes into dollars at the book rate for that period's final day. {exchange_rule}
            A dollar sum below the accrual threshold is “not allowed”. Any other gets a new row on the sheet {sheet}, with Order (the number), Centre (from the contract), Amount (dollars) and Reverses on (the reversal date).""",
            periods=PERIODS,
            exchange_rule=_exchange.RULE[1],
            sheet=SHEET,
        ),
    ),
    request=Phrase(
        "Please accrue service order <order> for this close.",
        "Service order <order> has run ahead of its invoices, so it needs an accrual.",
        "Can you book the unbilled part of service order <order>?",
        "Don't close the period without providing for service order <order>.",
        "We owe more on service order <order> than we've been billed. Would you accrue it?",
        "Kindly raise an accrual in respect of service order <order>.",
        "One for the accruals sheet: service order <order>.",
        "I'd like the work done so far under service order <order> accrued.",
        order=NUMBER,
    ),
    topic="the accrual for order <order>",
    details={"reversal date": Detail(DAY, ask="Finance Lead")},
    settings=(FLOOR,),
    tables=(PERIODS,),
    apps=("calc",),
    skills=("arithmetic", "attachments", "dates", "search", "spreadsheets"),
    declines=True,
)


def standing(day: Day) -> dict[str, int]:
    """Draw it with `day.once`. By centre, the earlier accruals that outlast the period."""
    rng, sheet = day.rng, day.workbook.sheet(SHEET, "Costs that are not billed yet, in US dollars.", _COLUMNS, "Order")
    found = dict.fromkeys(day.once(centres), 0)
    for centre in found:
        for shift in rng.sample((-28, -7, 0, 21, 28), (1, 1, 1, 2, 2)[day.level.number - 1]):
            cents, reverses = rng.between(60_000, 300_000), add_days(period(day)[1], shift)
            sheet.add(calc.count(day.number()), centre, calc.money(cents), calc.day(reverses))
            found[centre] += cents if shift > 0 else 0
    return found


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, order, rates, end = day.rng, day.level.number, day.number(), day.once(_exchange.Rates), period(day)[1]
    _, centre = day.fresh([("accrual", one) for one in day.once(standing)])
    request.make(rng.choice(day.firm.colleagues), order=order)
    days = [day.firm.workday(ahead) for ahead in rng.sample(range(2, 20), 6)]
    reverses, currency = request.detail("reversal date", days[0], days), rng.choice(rates.currencies)
    rate, clerk, billed = rates.on(currency, end), _exchange.bookkeeper(day), 0
    for sent in day.moments((0, 1, 2, 3, 3)[level - 1], 10, 16):
        invoice, charged = day.number(), rng.between(300, 900)
        text = _BILLED.write(rng, invoice=invoice, sum=charged, currency=currency, order=order)
        day.mail(clerk, f"Invoice {invoice}", text, sent)
        if level > 2 and rng.chance(35):
            text = _CREDITED.write(rng, invoice=invoice, sum=(credit := rng.between(40, 200)), currency=currency)
            day.mail(clerk, f"Credit note {day.number()}", text, day.moment(3, 9))
            charged -= credit
        billed += charged
    wanted = request.setting(FLOOR) * (rng.between(70, 98) if request.declined else rng.between(115, 190)) // 100
    elapsed, left = rng.between(32, 50), rng.between(20, 70)
    daily = (wanted // rate + billed) // elapsed  # The fee divides evenly, so nothing is rounded.
    issues = day.moments(1 if level < 3 else rng.between(1, 2), 18, 24)
    for sent in issues:
        fee = (daily if sent == issues[-1] else daily + rng.choice((-4, -3, 3, 5))) * (elapsed + left)
        terms = _TERMS.section([_TERMS.row(centre, currency, fee, add_days(end, 1 - elapsed), add_days(end, left))])
        head = Section(f"Contract for service order {order}", ("The fee is for the whole term.",))
        cover = rng.pick(("The contract as it stands.", "For the close.", "Our signed copy.", "To keep on file."))
        day.mail(clerk, f"Contract, service order {order}", cover, sent, {f"Contract {order}.pdf": [[head, terms]]})
    outcome = _booked(order, centre, (daily * elapsed - billed) * rate, reverses)
    return declined("not allowed", outcome) if request.declined else outcome


def _booked(order: int, centre: str, cents: int, reverses: str) -> Outcome:
    cells = calc.count(order), calc.text(centre), calc.money(cents), calc.day(reverses)
    return done(AppendRow(SHEET, {column.heading: cell for column, cell in zip(_COLUMNS, cells, strict=True)}))


def owed(office: Office, request: Request, *, credits: bool = True, threads: bool = True) -> SimpleNamespace:
    """The `centre` and the `cents` of the accrual for the request's order."""
    order, end, billed = request.slots.order, read_period(request)[1], 0
    mails, file = office.mail.search(str(order)), f"Contract {order}.pdf"
    contract = office.mail.attachment([one for one in mails if file in one.files][-1], file)
    terms = just_one(_TERMS.read(contract), "the terms")
    for bill in filter(None, (_BILLED.read(one.text, order=order) for one in mails)):
        notes = office.mail.search(str(bill.invoice)) if credits else ()
        billed += bill.sum - sum(told.sum for one in notes if (told := _CREDITED.read(one.text, invoice=bill.invoice)))
    elapsed, whole = ((as_date(one) - as_date(terms.first_day)).days + 1 for one in (end, terms.last_day))
    rate = _exchange.read_rates(office, threads=threads)(terms.currency, end)
    return SimpleNamespace(centre=terms.centre, cents=(terms.fee * elapsed // whole - billed) * rate)


def _accrued(request: Request, found: SimpleNamespace) -> Outcome:
    if found.cents < request.setting(FLOOR):
        return declined("not allowed")
    return _booked(request.slots.order, found.centre, found.cents, request.details["reversal date"])


def work(office: Office, request: Request) -> Outcome:
    return _accrued(request, owed(office, request))


@errand_mistake
def misses_a_credit_note(office: Office, request: Request) -> Outcome:
    return _accrued(request, owed(office, request, credits=False))


@errand_mistake
def takes_the_rate_as_first_posted(office: Office, request: Request) -> Outcome:
    return _accrued(request, owed(office, request, threads=False))
