"""Say what we owe a supplier for paying late, from the bank's notices and the extensions that the supplier gave."""

from deskproof.checkers import AMOUNT, DAY, NUMBER, Phrase
from deskproof.core.dates import add_days, as_date, weekday
from deskproof.core.office import Person
from deskproof.core.sections import Section
from deskproof.fixtures import domain
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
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
    said,
)

from ._purchasing import FROM, field_of, paper

GRACE = Setting("grace period in days", NUMBER, (1, 2, 3, 4))
RATE = Setting("daily late fee", AMOUNT, range(350, 1_251, 150))
LISTED = Table("Invoices paid late", invoice=NUMBER, due=DAY)
_BANK, _NOTICE = mark("Wharfside Bank"), mark("Notice {number}")
_ANSWER = Phrase("Late fees come to <total>", total=AMOUNT)
_PAID = Phrase(
    "Your payment <payment>, for invoice <invoice>, went out today.",
    "Today we sent transfer <payment> with the reference invoice <invoice>.",
    "We confirm that invoice <invoice> was paid today by transfer <payment>.",
    "Payment <payment> has left your account today, quoting invoice <invoice>.",
    "As instructed, we have today made payment <payment> against invoice <invoice>.",
    "The money for invoice <invoice> was released today as item <payment>.",
    "Transfer <payment> was carried out today. It is marked invoice <invoice>.",
    "Your account was debited today for invoice <invoice>, under payment <payment>.",
    payment=NUMBER,
    invoice=NUMBER,
)
_RETURNED = Phrase(
    "Payment <payment> has been returned to your account unpaid.",
    "The receiving bank sent back transfer <payment>.",
    "We regret that transfer <payment> bounced, and have credited you again.",
    "Item <payment> could not be delivered, so the money is back with you.",
    "Your payment <payment> was returned, as its details did not match.",
    "Transfer <payment> has come back to us marked undeliverable.",
    "Please note the return of payment <payment>, which never reached the payee.",
    "The funds of payment <payment> were refused and returned.",
    payment=NUMBER,
)
_EXTENDS = Phrase(
    "Invoice <invoice> need not be paid until <day>.",
    "The due date of bill <invoice> is moved to <day>.",
    "For invoice <invoice>, the deadline is now <day>.",
    "It will be fine if invoice <invoice> is settled by <day>.",
    "Take <day> as the new due day for invoice <invoice>.",
    "There's an extension on bill <invoice>, up to <day>.",
    "Payment of invoice <invoice> can wait till <day>.",
    "Invoice <invoice> gets more time, and falls due on <day>.",
    invoice=NUMBER,
    day=DAY,
)

ERRAND = Errand(
    titles=("Late fees", "Charges for overdue bills"),
    page=(
        LazyText(
            """A supplier may ask for late fees, and attach a list of invoices with their due days. If the person who asks has mailed you a new due day for one, their latest replaces the list's. Nobody else can move it.
            Go by the mails of {bank} alone for when an invoice was paid: it is the day on which the bank mailed that its payment went out. A payment that was later returned does not count. The bank's mail about a return names only the payment's number.
            An invoice's late days are the days from Monday to Friday after its due day, up to and including the day of payment. Holidays and closures count like any other day. If there are more late days than the grace period in days, every one of them costs the daily late fee; otherwise that invoice costs nothing. Use the settings that apply to the supplier's firm.
            If the total for the list is zero, decline as “not possible”. Otherwise answer {answer}. You pay and book nothing.""",
            bank=_BANK,
            answer=_ANSWER,
        ),
        LazyText(
            """Suppliers can claim a charge for the invoices on a list that they enclose. Each is due on the listed day, or on the day that the claimant last granted by mail; an extension reported by anyone else is void.
            Its day of payment is the date of the mail in which {bank} confirms the transfer; no other record counts. Disregard a transfer that came back, which the bank reports by the transfer's number alone.
            Lateness is measured in weekdays, with no allowance for holidays or closures, leaving out the due day and counting the day of payment. An invoice that is late by no more than the grace period in days is free. For any other, the daily late fee is owed for all its late days, those of the grace period too. The settings are those that apply to the claimant's firm.
            Sum the fees over the list. Decline a claim that comes to zero as “not possible”, and to any other just reply {answer}.""",
            bank=_BANK,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Our overdue notice <notice> is attached. Please confirm the late fees that you owe.",
        "You paid some bills after their time, as reminder <notice> shows. What will you pay us for the delay?",
        "We are claiming late fees on the invoices in notice <notice>. What is your figure?",
        "Kindly work out the charge for slow payment under our notice <notice>.",
        "Notice <notice> lists the invoices that we think were settled late. How much is due for that?",
        "Could you agree a sum for the delays set out in reminder <notice>?",
        "I have to bill you for lateness, per notice <notice>. Tell me the amount by your records.",
        "Please let us have your calculation of the penalty for the items on reminder <notice>.",
        notice=NUMBER,
    ),
    topic="overdue notice <notice>",
    settings=(GRACE, RATE),
    skills=("dates", "history", "question", "search"),
    declines=True,
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, supplier, notice = day.rng, day.level.number, day.rng.choice(day.firm.suppliers), day.number()
    request.make(asker := supplier.contacts[0], notice=notice)
    grace, rate = request.setting(GRACE, supplier.name), request.setting(RATE, supplier.name)
    count = (1, 2, 2, 3, 4)[level - 1]
    lates = [rng.between(1, grace) if request.declined else grace + rng.choice((0, 1, 1, 2, 4)) for _ in range(count)]
    lates[0] += not request.declined
    rows, bank = [], Person(tr(_BANK), f"notices@{domain(tr(_BANK))}", "", "")

    def from_bank(text: str, ago: int) -> None:
        day.mail(bank, rng.pick(Texts("Account activity", "A notice from your bank")), text, day.moment(ago, ago))

    for late in rng.shuffled(lates):
        invoice, paid = day.number(), rng.between(4, 14)
        listed = due = paid + late
        from_bank(_PAID.write(rng, payment=day.number(), invoice=invoice), paid)
        if level > 2 and rng.chance(35):
            from_bank(
                _PAID.write(rng, payment=(payment := day.number()), invoice=invoice), first := paid + rng.between(2, 4)
            )
            from_bank(_RETURNED.write(rng, payment=payment), first - 1)
        extensions = []
        if level > 1 and rng.chance(50):
            listed += rng.between(2, 6)
            extensions = [(asker, due + 1)] * (level > 3 and rng.chance(40)) + [(asker, due)]
        extensions += [(rng.choice(day.firm.colleagues), paid)] if level > 3 and rng.chance(30) else []
        for (author, ago), sent in zip(extensions, day.moments(len(extensions), listed + 1, listed + 5), strict=True):
            text = _EXTENDS.write(rng, invoice=invoice, day=day.firm.workday(-ago))
            day.mail(author, rng.pick(Texts("More time to pay", "About that bill")), text, sent)
        rows.append(LISTED.row(invoice, day.firm.workday(-listed)))
    heading = tr("Overdue notice {number}", number=notice)
    head = Section(heading, (tr(FROM, firm=supplier.name), *request.outsiders_words()))
    request.files = {paper(_NOTICE, notice): [[head, LISTED.section(rows)]]}
    return _fees(lates, grace, rate)


def _fees(lates: list[int], grace: int, rate: int) -> Outcome:
    cents = rate * sum(late for late in lates if late > grace)
    return done(answer=said(_ANSWER, total=cents)) if cents else declined("not possible")


def _late(office: Office, request: Request, invoice: int, due: str, *, returns: bool, extensions: bool) -> int:
    mails = office.mail.search(str(invoice))
    told = (_EXTENDS.read(one.text, invoice=invoice) for one in mails if extensions and one.author == request.asker)
    due = [due, *(one.day for one in told if one)][-1]
    payments = [(one.sent[:10], sent.payment) for one in mails if (sent := _PAID.read(one.text, invoice=invoice))]
    paid = next(
        when
        for when, payment in payments
        if not (returns and any(_RETURNED.read(one.text) for one in office.mail.search(str(payment))))
    )
    return sum(weekday(add_days(due, ahead + 1)) < 5 for ahead in range((as_date(paid) - as_date(due)).days))


def _owed(office: Office, request: Request, *, returns: bool = True, extensions: bool = True) -> Outcome:
    sections = office.mail.attachment(request.note, paper(_NOTICE, request.slots.notice))
    firm, rows = field_of(FROM, sections[0].paragraphs[0]), LISTED.read(sections)
    lates = [_late(office, request, one.invoice, one.due, returns=returns, extensions=extensions) for one in rows]
    return _fees(lates, request.setting(GRACE, firm), request.setting(RATE, firm))


def work(office: Office, request: Request) -> Outcome:
    return _owed(office, request)


@errand_mistake
def counts_a_returned_payment(office: Office, request: Request) -> Outcome:
    return _owed(office, request, returns=False)


@errand_mistake
def trusts_the_listed_days(office: Office, request: Request) -> Outcome:
    return _owed(office, request, extensions=False)
