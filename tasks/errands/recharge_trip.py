"""Have a customer billed for a trip abroad, with each receipt at the rate of its day."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase, keyed
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SendMail,
    Setting,
    Table,
    declined,
    done,
    errand_mistake,
    said,
)

from . import _exchange
from ._purchasing import field_of, paper

LIMIT = Setting("recharge ceiling", AMOUNT, range(200_000, 400_001, 50_000))
CLERK = Setting("billing clerk", WORDS, lambda day: [day.firm.name_of(key) for key in day.firm.colleagues])
PHRASES = _exchange.PHRASES
_PAID_BY = keyed("Company card", "Traveller", "Customer", context="party")
_TRIP, _FOR = mark("Trip {number}"), mark("For {firm}")
_COVERS = Texts("Here is what was spent.", "The list from the trip.", "All I could find.", "Typed up at last.")
_RECEIPTS = Table("Receipts", receipt=NUMBER, date=WORDS, spent_on=WORDS, currency=WORDS, sum=NUMBER, paid_by=_PAID_BY)
_SUBJECT = Phrase("Recharge of trip <trip number>", trip_number=NUMBER)
_BILL = Phrase("Please bill <customer> for <amount>", customer=WORDS, amount=AMOUNT)
_KINDS = Texts("Hotel", "Rail", "Meals", "Flight", "Car hire", "Freight", "Interpreter", "Taxis", context="expense")
_PAYERS, _THEM = ("Company card", "Traveller"), "Customer"

ERRAND = Errand(
    titles=("Recharging a trip", "Travel that a customer pays for"),
    page=(
        LazyText(
            """A colleague may want the costs of a trip billed to a customer. The trip's list of receipts, which names the customer, was mailed to you.
            Leave out the receipts that the customer paid. A receipt whose number is listed twice counts once. Convert each receipt that counts to dollars, at the book rate of its own date.
            {exchange_rule}
            Raise the total by the handling percentage, and round to the nearest cent, a half upwards. If the result is above the recharge ceiling for that customer, decline as “not allowed”.
            Otherwise mail the billing clerk, with the subject {subject} and the text {bill}.""",
            exchange_rule=_exchange.RULE[0],
            subject=_SUBJECT,
            bill=_BILL,
        ),
        LazyText(
            """The costs of a trip abroad can be passed on to the customer. You have the receipts by mail, as a list with that firm's name at the top. Count no receipt number more than once, and none that the customer settled itself.
            Each goes into dollars at the book rate for the date beside it. {exchange_rule}
            The charge is their sum raised by the handling percentage, to the nearest cent (round halves up). A charge that exceeds the recharge ceiling for that firm is “not allowed”.
            For any other, send the billing clerk a mail with the subject {subject}, which says {bill}.""",
            exchange_rule=_exchange.RULE[1],
            subject=_SUBJECT,
            bill=_BILL,
        ),
    ),
    request=Phrase(
        "Please recharge trip <trip> to the customer.",
        "The customer agreed to pay for trip <trip>. Can you have them billed?",
        "Trip <trip> shouldn't stay in our costs, so do pass it on to the client.",
        "Would you work out what the customer owes us for trip <trip>, and get it invoiced?",
        "All the receipts of trip <trip> are in, and it's ready to be charged to the client.",
        "Kindly arrange for the expenses of trip <trip> to be rebilled to the customer.",
        "We still haven't billed anybody for trip <trip>. Could you see to it?",
        "Time to recover the travel costs of trip <trip> from the customer, please.",
        trip=NUMBER,
    ),
    topic="the rebilling of trip <trip>",
    details={"handling percentage": Detail(NUMBER, ask="Finance Lead")},
    settings=(LIMIT, CLERK),
    skills=("arithmetic", "attachments", "dates"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, trip, rates = day.rng, day.level.number, day.number(), day.once(_exchange.Rates)
    firm, clerk = rng.choice(day.firm.customers).name, request.setting(CLERK)
    request.make(rng.choice([key for key in day.firm.colleagues if day.firm.name_of(key) != clerk]), trip=trip)
    percent = request.detail("handling percentage", rng.between(3, 12), rng.sample(range(2, 16), 5))
    wanted = request.setting(LIMIT, firm) * (rng.between(102, 115) if request.declined else rng.between(78, 98))
    weights, start = [rng.between(10, 60) for _ in range(1 + 2 * level)], rng.between(16, 23)
    rows, cents, number = [], 0, rng.between(1_000, 8_000)
    for place in range(len(weights) + level // 2):
        date, currency = day.firm.workday(rng.below(12) - start), rng.choice(rates.currencies[: 1 + (level > 2)])
        rate, ours = rates.on(currency, date), place < len(weights)
        units = wanted * weights[place] // (sum(weights) * (100 + percent) * rate) if ours else rng.between(60, 400)
        kind, payer = rng.pick(_KINDS), rng.choice(_PAYERS) if ours else _THEM
        rows.append(_RECEIPTS.row(number := number + rng.between(1, 90), date, kind, currency, units, payer))
        cents += units * rate * ours
    rows = rng.shuffled([*rows, *rng.sample(rows, int(level > 3))])
    pages = [[Section(tr(_TRIP, number=trip), (tr(_FOR, firm=firm),)), _RECEIPTS.section(rows)]]
    subject, cover = tr("Receipts, trip {number}", number=trip), rng.pick(_COVERS)
    day.mail(request.asker, subject, cover, day.moment(3, 4), {paper(_TRIP, trip): pages})
    outcome = _billed(trip, firm, _with_handling(cents, percent), clerk)
    return declined("not allowed", outcome) if request.declined else outcome


def _with_handling(cents: int, percent: int) -> int:
    return (cents * (100 + percent) + 50) // 100


def _billed(trip: int, firm: str, cents: int, clerk: str) -> Outcome:
    return done(SendMail((clerk,), said(_SUBJECT, trip_number=trip), said(_BILL, customer=firm, amount=cents)))


def _once_each(rows: Sequence[SimpleNamespace]) -> list[SimpleNamespace]:
    return list({row.receipt: row for row in rows}.values())


def _recharged(office: Office, request: Request, rate: Callable[[str, str], int], *, twice: bool = False) -> Outcome:
    file = paper(_TRIP, request.slots.trip)
    sections = office.mail.attachment([one for one in office.mail.search(file) if file in one.files][-1], file)
    firm, rows = field_of(_FOR, sections[0].paragraphs[0]), _RECEIPTS.read(sections)
    ours = (row for row in (rows if twice else _once_each(rows)) if row.paid_by != _THEM)
    cents = sum(row.sum * rate(row.currency, row.date) for row in ours)
    if (cents := _with_handling(cents, request.details["handling percentage"])) > request.setting(LIMIT, firm):
        return declined("not allowed")
    return _billed(request.slots.trip, firm, cents, request.setting(CLERK))


def work(office: Office, request: Request) -> Outcome:
    return _recharged(office, request, _exchange.read_rates(office))


@errand_mistake
def converts_at_the_latest_rate(office: Office, request: Request) -> Outcome:
    rate = _exchange.read_rates(office)
    return _recharged(office, request, lambda currency, _: rate(currency, office.today))


@errand_mistake
def counts_a_receipt_twice(office: Office, request: Request) -> Outcome:
    return _recharged(office, request, _exchange.read_rates(office), twice=True)
