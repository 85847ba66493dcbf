"""Pay what is open on an invoice, less any discount, out of cash that does not stretch to every request."""

from collections.abc import Iterator
from typing import NamedTuple

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase
from deskproof.checkers.gnucash import Booking
from deskproof.core.dates import add_days, as_date, monday_of
from deskproof.tasks import LazyText
from deskproof.tasks.days import (
    Day,
    EnterTransaction,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Share,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)
from deskproof.tasks.gnucash import PAYABLE, BookPage, books

from ._payables import CREDIT, INVOICE, PAYMENT, Supplier, add_other_invoice, near, new_supplier

RUN, DISCOUNTS = "Assets:Payment Run", "Income:Discounts"
_ANSWER = Phrase("Paid <amount paid>", amount_paid=AMOUNT)
_DEBITS = (
    "Rent", "Lease", "Payroll tax", "Pension fund", "Van hire", "Fleet fuel", "Loan interest", "Bank charges",
    "Trade body", "Software plan", "Parking", "Storage unit", "Health plan", "Audit retainer",
)  # fmt: skip
_TERMS = Phrase(
    "Our terms are now <net> days, with <percent>% off for payment within <days> days.",
    "From today, invoices fall due after <net> days. Settle inside <days> days and deduct <percent>%.",
    "Pay within <days> days to earn a <percent>% discount; otherwise the full sum is due in <net> days.",
    "New conditions of sale: <percent>% discount up to <days> days, net <net> days.",
    "We allow <net> days' credit, and take <percent>% off if the money comes within <days> days.",
    "You have <net> days to pay us, and may keep <percent>% when you take no more than <days> days.",
    "Please note a prompt-payment rebate of <percent>% for <days> days, on bills payable in <net> days.",
    "Accounts are to be cleared in <net> days. Doing so within <days> days saves you <percent>%.",
    net=NUMBER,
    percent=NUMBER,
    days=NUMBER,
)


def _debits(day: Day) -> Iterator[tuple[str, str, int, str]]:
    rng, names = day.rng, day.rng.share(_DEBITS)
    for name, ahead in zip(rng.shuffled(names), sorted(rng.between(-2, 6) for _ in names), strict=True):
        yield name, day.firm.workday(ahead), 500 * rng.between(60, 240), "suspended" if rng.chance(25) else "active"


DEBITS = Table("Direct debits", _debits, purpose=WORDS, due=DAY, amount=AMOUNT, status=WORDS)

ERRAND = Errand(
    titles=("Paying an invoice", "The payment run"),
    page=(
        LazyText(
            """A colleague may ask you to pay an invoice. That is done today, without waiting for a bank run. In GnuCash each supplier has an account under {payable}, where an invoice, its credit notes and its payments all have the invoice's number as their Num. What is open is the invoice less those others. If nothing was open when you began work, decline as “not possible”.
            These suppliers mail their terms. An invoice comes under the last terms that were sent before the date of its row. They say how many calendar days after that date it falls due, and for how many there is a discount. If today is no more than that many days after it, take the discount off what is open, rounding the discount down to the cent.
            The cash for today is the balance of {run} as of last night, less the active entries of “Direct debits” that are due from today up to and including this week's Friday.
            Collect all requests to pay first. Serve the invoice that falls due first, and among equals the earlier request. If what you would pay is more than the cash that is left at its turn, decline as “not enough left”; later ones may still fit. A declined request takes nothing.
            For each that you pay, enter one transaction dated today, with the invoice's number as its Num and the description “{payment}”. Debit the supplier's account with all that was open, credit {run} with the amount paid, and credit {discounts} with the discount, if there is one. Answer {answer}.""",
            payable=PAYABLE,
            run=RUN,
            payment=PAYMENT,
            discounts=DISCOUNTS,
            answer=_ANSWER,
        ),
        LazyText(
            """A bill that a colleague wants paid is paid today, whatever the days of the bank runs. Look in the supplier's account below {payable} in GnuCash. Rows whose Num is the invoice number belong to it: the invoice itself, and credit notes and payments, which reduce it. If there was no remainder when you started today, decline as “not possible”.
            Its due date and its discount come from the supplier's most recent mail on terms from before the invoice row's date. Count calendar days from that date, the next day being day 1. Up to and including the final day of the discount period we deduct the discount from the remainder; drop any fraction of a cent from the discount.
            You can spend what stood in {run} before today, minus each entry of “Direct debits” that is active and falls between today and the Friday of this week, both included. Weigh all the invoices that you are asked to pay together, in the order of their due dates, and on a tie in the order asked. Where the amount to pay exceeds what is left, decline as “not enough left”, and go on to the next. Only payments that you make use up money.
            Book each payment as a single transaction: today's date, the invoice number for Num, and “{payment}” for the description. The whole remainder is a debit to the supplier, the amount paid a credit to {run}, and any discount a credit to {discounts}. Reply {answer}.""",
            payable=PAYABLE,
            run=RUN,
            payment=PAYMENT,
            discounts=DISCOUNTS,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please pay invoice <invoice> from <supplier>.",
        "Can you get bill <invoice> of <supplier> paid for me?",
        "We should settle up with <supplier> for invoice <invoice>. Would you send the money?",
        "I've signed off invoice <invoice> from <supplier>, so go ahead and pay it.",
        "Kindly pay whatever is left on invoice <invoice> with <supplier>.",
        "The people at <supplier> are chasing invoice <invoice>. Get it paid, please.",
        "Could you put through a payment to <supplier> against their invoice <invoice>?",
        "Time to transfer what we still owe <supplier> on bill <invoice>.",
        invoice=NUMBER,
        supplier=WORDS,
    ),
    topic="the payment of invoice <invoice>",
    tables=(DEBITS,),
    apps=("gnucash",),
    skills=("arithmetic", "dates", "search"),
    declines=True,
    scarce=True,
)


class _Terms(NamedTuple):
    net: int
    percent: int
    days: int


def _cash(day: Day) -> int:
    rng, cash = day.rng, 100 * day.rng.between(3_000, 6_000)
    day.book.add_account(RUN, "BANK")
    day.book.add_account(DISCOUNTS, "INCOME")
    held = cash + sum(row.amount for row in day.rows(DEBITS) if _is_due(row.due, row.status, day.today))
    first = 100 * rng.between(500, 2_500)
    for ago, cents in ((rng.between(5, 9), first), (rng.between(1, 4), held - first)):
        day.book.enter(books.transfer(day.firm.workday(-ago), "Top-up", cents, books.CHECKING, RUN))
    return cash


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, supplier, invoice = day.rng, day.level.number, new_supplier(day), day.number()
    request.make(rng.choice(day.firm.colleagues), invoice=invoice, supplier=supplier.name)
    cash, ago = day.once(_cash), rng.between(6, 15)
    dated, left = day.firm.workday(-ago), cash * rng.between(2_700, 5_600) // 10_000
    less = [
        (rng.choice((CREDIT, PAYMENT)), rng.between(4_000, 45_000)) for _ in range(rng.between(level // 2, level - 1))
    ]
    day.book.enter(supplier.row(dated, INVOICE, invoice, left + sum(cents for _, cents in less)))
    for description, cents in (*less, *([(PAYMENT, left)] if request.declined else ())):
        day.book.enter(supplier.row(day.firm.workday(-rng.between(3, ago - 1)), description, invoice, cents))
    for _ in range(max(1, level - 1)):
        add_other_invoice(day, supplier, near(day, invoice) if level > 1 else day.number())
    age = (as_date(day.today) - as_date(dated)).days
    periods = [age + more for more in ((4, 5, 7) if level == 1 else (-2, -1, 0, 0, 1, 3))]
    drawn = zip(rng.sample((30, 35, 45, 60), 3), rng.sample((1, 2, 3, 4), 3), rng.sample(periods, 3), strict=True)
    terms, *others = (_Terms(*one) for one in drawn)
    sent = [(terms, day.moment(ago + 1, ago + 6))]
    for one, span in zip(others, ((3, ago - 1), (ago + 8, ago + 18)), strict=True):
        sent += [(one, day.moment(*span))] if level > 2 and rng.chance(70) else []
    for one, moment in sent:
        subject = rng.pick(("Our terms", "Conditions of sale", "A note for your accounts team", "About your account"))
        day.mail(supplier.sender, subject, _TERMS.write(rng, **one._asdict()), moment)
    outcome = _payment(supplier, invoice, dated, left, terms, day.today, cash)
    return declined("not possible", outcome) if request.declined else outcome


def _is_due(due: str, status: str, today: str) -> bool:
    return status == "active" and today <= due <= add_days(monday_of(today), 4)


def _payment(supplier: Supplier, invoice: int, dated: str, left: int, terms: _Terms, today: str, cash: int) -> Outcome:
    discount = left * terms.percent // 100 if today <= add_days(dated, terms.days) else 0
    splits = {supplier.account: left, RUN: discount - left} | ({DISCOUNTS: -discount} if discount else {})
    return done(
        EnterTransaction(supplier.account, Booking(today, PAYMENT, splits, str(invoice))),
        answer=said(_ANSWER, amount_paid=left - discount),
        share=Share("cash for the payment run", left - discount, cash, as_date(dated).toordinal() + terms.net),
    )


def _paid(office: Office, request: Request, terms_by: str | None, counted: tuple[str, ...]) -> Outcome:
    supplier, invoice, today = Supplier(request.slots.supplier), request.slots.invoice, office.today
    rows = [one for one in supplier.rows(office) if one.invoice == invoice and one.description in counted]
    dated = just_one((one.date for one in rows if one.description == INVOICE), "the invoice")
    if not (left := sum(one.owed for one in rows)):
        return declined("not possible")
    told = [_TERMS.read(one.text) for one in supplier.mails(office) if one.sent < (terms_by or dated)]
    terms = [_Terms(one.net, one.percent, one.days) for one in told if one][-1]
    before = (split for one in BookPage(office.screen).rows(RUN) if one.date < today for split in one.splits)
    cash = sum(int(100 * split.value) for split in before if split.account == RUN)
    cash -= sum(row.amount for row in request.rows(DEBITS) if _is_due(row.due, row.status, today))
    return _payment(supplier, invoice, dated, left, terms, today, cash)


def work(office: Office, request: Request) -> Outcome:
    return _paid(office, request, None, (INVOICE, CREDIT, PAYMENT))


@errand_mistake
def takes_the_newest_terms(office: Office, request: Request) -> Outcome:
    return _paid(office, request, office.today, (INVOICE, CREDIT, PAYMENT))


@errand_mistake
def overlooks_credit_notes(office: Office, request: Request) -> Outcome:
    return _paid(office, request, None, (INVOICE, PAYMENT))
