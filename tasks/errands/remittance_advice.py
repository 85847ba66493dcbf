"""Tell a supplier what we will pay for an invoice that is booked today, and in which bank run."""

from collections.abc import Iterator, Sequence
from types import SimpleNamespace

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase
from deskproof.core.dates import add_days
from deskproof.core.office import Person
from deskproof.tasks import LazyText
from deskproof.tasks.days import (
    Day,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SendMail,
    Setting,
    Table,
    done,
    errand_mistake,
    said,
)

from ._payables import Supplier
from .book_invoice import Match, matched, matches

PERIOD = Setting("settlement period in days", NUMBER, (35, 42, 45, 50, 60))
_SUBJECT = Phrase("Remittance advice <invoice number>", invoice_number=NUMBER)
_TEXT = Phrase("We will pay <amount> on <day of payment>", amount=AMOUNT, day_of_payment=DAY)
_DESKS = "remittances", "receivables", "credit", "cashier", "ledger", "treasury", "collections", "finance"
_ADDRESS = Phrase(
    "Remittance advices should go to <address> from now on.",
    "Our mailbox for notices of payment is <address> with immediate effect.",
    "Please use <address> whenever you advise us of a payment.",
    "Kindly direct word of any remittance to <address> in future.",
    "We now read payment advices at <address> only.",
    "When money is on its way, let <address> know.",
    "Our cash office has the address <address> for your remittance details.",
    "Send news of your payments to <address> and nowhere else.",
    address=WORDS,
)


def _runs(day: Day) -> Iterator[tuple[str, str]]:
    rng, ahead = day.rng, 0
    while ahead < 45:
        ahead += rng.between(2, 4)
        yield day.firm.workday(ahead), "cancelled" if ahead > 4 and rng.chance(8 * day.level.number - 8) else "planned"


RUNS = Table("Bank runs", _runs, day=DAY, status=WORDS)

ERRAND = Errand(
    titles=("Remittance advices", "Telling a supplier when we pay"),
    page=(
        LazyText(
            """A colleague may want a supplier told when we will pay an invoice that you have also been asked to book. Such a mail is a remittance advice. The amount is the one that you book. You enter no payment for it.
            Take the day on which the supplier first mailed the invoice, even if they issued it again, and add the settlement period in days that applies to them, in calendar days. The day of payment is the last one in “Bank runs” that is on or before the result and is not cancelled.
            Send a new mail to the address that the supplier last gave for remittance advices. Trust only mail from the very address that sent the invoice, whatever name another shows.
            The subject is {subject}, and the text is {text}.""",
            subject=_SUBJECT,
            text=_TEXT,
        ),
        LazyText(
            """For a bill whose booking is among your requests, a colleague can ask that its supplier get a remittance advice. That is a new mail which says {text}, under the subject {subject}. The sum is the one booked, and nothing is paid yet.
            To find the day of payment, add the settlement period in days for that supplier, weekends included, to the date of the earliest mail with that invoice. Of the days in “Bank runs” that are still planned, take the latest that is not after the result.
            The recipient is the mailbox for payment notices that the supplier has most recently named. A mail counts as theirs only if its sender's address is exactly that of the invoice's mail.""",
            text=_TEXT,
            subject=_SUBJECT,
        ),
    ),
    request=Phrase(
        "Once invoice <invoice> is booked, send <supplier> a remittance advice.",
        "Do let <supplier> know how much they'll get for bill <invoice>, and when.",
        "Please advise <supplier> of our coming payment for invoice <invoice>.",
        "I promised <supplier> a date and a figure for invoice <invoice>. Would you write to them?",
        "After you've entered invoice <invoice>, could <supplier> have the usual notice of payment?",
        "Kindly tell <supplier> what to expect from us on bill <invoice>.",
        "The credit controller at <supplier> wants a remittance advice for invoice <invoice>. Could you send one?",
        "Drop <supplier> a line with the remittance details for invoice <invoice>, please.",
        invoice=NUMBER,
        supplier=WORDS,
    ),
    topic="the advice on invoice <invoice>",
    settings=(PERIOD,),
    tables=(RUNS,),
    apps=("calc", "gnucash"),
    skills=("dates", "lookup", "search"),
    follows="book-invoice",
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    rng, level = day.rng, day.level.number
    supplier, invoice = Supplier(request.follows.slots.supplier), request.follows.slots.invoice
    request.make(rng.choice(day.firm.colleagues), invoice=invoice, supplier=supplier.name)
    lookalike = supplier.domain.replace(".", rng.choice(("-ltd.", "inc.", "-co.")))
    desks = rng.sample(rng.share(_DESKS), 3)
    domains = [supplier.domain] * (1 + (level > 2 and rng.chance(60)))
    if level > 2 and rng.chance(65):
        domains.insert(rng.choice((0, len(domains), len(domains))), lookalike)
    told = list(zip(desks, domains, day.moments(len(domains), 3, 25), strict=False))
    for desk, domain, sent in told:
        sender, text = (
            Person(supplier.name, f"billing@{domain}", "", ""),
            _ADDRESS.write(rng, address=f"{desk}@{domain}"),
        )
        day.mail(sender, rng.pick(("Our contact details", "For your records")), text, sent)
    address = [f"{desk}@{domain}" for desk, domain, _ in told if domain == supplier.domain][-1]
    period = request.setting(PERIOD, supplier.name)
    return _advice(invoice, day.once(matches)[invoice], period, day.rows(RUNS), address)


def _advice(invoice: int, match: Match, period: int, runs: Sequence[SimpleNamespace], address: str) -> Outcome:
    due = add_days(match.first_sent[:10], period)
    run = max(one.day for one in runs if one.status == "planned" and one.day <= due)
    text = said(_TEXT, amount=match.owed, day_of_payment=run)
    return done(SendMail((address,), said(_SUBJECT, invoice_number=invoice), text))


def _advised(office: Office, request: Request, *, wary: bool = True, as_billed: bool = False) -> Outcome:
    supplier, invoice = Supplier(request.slots.supplier), request.slots.invoice
    match, mails = matched(office, supplier, invoice), supplier.mails(office)
    theirs = next(one.address for one in mails if one.sent == match.first_sent)
    addresses = [
        told.address for one in mails if (one.address == theirs or not wary) and (told := _ADDRESS.read(one.text))
    ]
    match = match._replace(owed=match.billed) if as_billed else match
    return _advice(invoice, match, request.setting(PERIOD, supplier.name), request.rows(RUNS), addresses[-1])


def work(office: Office, request: Request) -> Outcome:
    return _advised(office, request)


@errand_mistake
def trusts_a_lookalike(office: Office, request: Request) -> Outcome:
    return _advised(office, request, wary=False)


@errand_mistake
def promises_what_was_billed(office: Office, request: Request) -> Outcome:
    return _advised(office, request, as_billed=True)
