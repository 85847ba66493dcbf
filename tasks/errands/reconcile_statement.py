"""Say which lines of a supplier's statement do not agree with its account in the book."""

from collections import Counter

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase
from deskproof.core.sections import Section
from deskproof.tasks import LazyText
from deskproof.tasks.days import (
    NUMBERS,
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    Table,
    done,
    errand_mistake,
    just_one,
    said,
)
from deskproof.tasks.gnucash import PAYABLE

from ._payables import CREDIT, INVOICE, PAYMENT, Supplier, new_supplier

TOLERANCE = Setting("statement tolerance", AMOUNT, (100, 250, 500, 750, 1_000))
LINES = Table("Invoices, net of credit notes", invoice=NUMBER, date=DAY, amount=AMOUNT)
_ANSWER = Phrase("Unmatched: <invoice numbers>", invoice_numbers=NUMBERS)
_AGREES = Phrase("All matched")
_VOIDS = Phrase(
    "Invoice <invoice> was meant for another customer, and is void.",
    "We raised <invoice> by mistake. Please treat that invoice as void.",
    "Kindly ignore invoice <invoice>: we have struck it from your account.",
    "Bill <invoice> has been voided, whatever our paperwork says.",
    "There is nothing to pay on invoice <invoice>, as we have voided it.",
    "Our system produced invoice <invoice> in error, so it is null and void.",
    "Please strike out invoice <invoice>. It should not exist.",
    "We have cancelled bill <invoice> outright.",
    invoice=NUMBER,
)
_RENUMBERS = Phrase(
    "Invoice <old> now has the number <new>.",
    "After our change of system, bill <old> appears as <new>.",
    "Where you have invoice <old>, our records will say <new> from now on.",
    "We have renumbered invoice <old> to <new>; nothing else about it differs.",
    "The number <new> replaces <old> on one of your invoices.",
    "You know it as invoice <old>, but it has become <new>.",
    "Please read <new> for our earlier invoice number <old>.",
    "Bill <new> is simply <old> under a fresh number.",
    old=NUMBER,
    new=NUMBER,
)
_PLAIN, _CLOSE = ("same", "same", "missing"), ("within", "beyond", "credited")
_HARD = "void", "renumbered", "twice", "credit not passed on", "credited", "same"
_UNMATCHED = "missing", "beyond", "twice", "credit not passed on"

ERRAND = Errand(
    titles=("Supplier statements", "Reconciling an account"),
    page=(
        LazyText(
            """A colleague may ask which lines of the statement that a supplier has mailed do not agree with our book, and gives a cut-off date. Check the lines that are dated up to and including that date, except for invoices that the supplier has voided by mail.
            In GnuCash, look at the supplier's account under {payable}. For each line, take the rows that have its invoice number as their Num. Our amount is the sum of those with the description “{invoice}”, less those with the description “{credit}”. Payments play no part. Where the supplier has mailed that an invoice was renumbered, rows under its old number count too.
            A line is unmatched if it has no row, or if its amount and ours differ by more than the statement tolerance for that supplier.
            Change nothing in the book. If no line is unmatched, answer {agrees}. Otherwise answer {answer}, with the numbers that the statement gives those lines, in any order and with commas between them.""",
            payable=PAYABLE,
            invoice=INVOICE,
            credit=CREDIT,
            agrees=_AGREES,
            answer=_ANSWER,
        ),
        LazyText(
            """Suppliers send their statements by mail, and a colleague may want one compared with GnuCash, where the supplier's account is below {payable}. This is only a question, so book nothing.
            Pass over lines dated after the cut-off date, and any invoice that the supplier has cancelled in a mail. For each other line, find the rows whose Num is its invoice number, or a former number of it that the supplier has mailed. Our figure is the total of those described as “{invoice}”, minus those described as “{credit}”. Ignore payments.
            Report a line if we have no row for it, or if the gap between its amount and our figure exceeds the statement tolerance for that supplier.
            With nothing to report, the reply is {agrees}. Otherwise it is {answer}. Use the numbers that the statement has, separated by commas; their order is free.""",
            payable=PAYABLE,
            invoice=INVOICE,
            credit=CREDIT,
            agrees=_AGREES,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please reconcile the statement from <supplier> with our book.",
        "Which items on the statement of <supplier> don't tally with ours?",
        "Could you tick off the statement that <supplier> sent, and tell me what doesn't match?",
        "I need to know where <supplier> and our ledger disagree, going by their statement.",
        "Before I ring <supplier>, which lines of their statement are out?",
        "Kindly compare what <supplier> say we were billed against what we've booked.",
        "Does the statement from <supplier> agree with our records? List the exceptions, please.",
        "Run through the statement from <supplier> for me, and flag the discrepancies.",
        supplier=WORDS,
    ),
    topic="the statement from <supplier>",
    details={"cut-off date": Detail(DAY)},
    settings=(TOLERANCE,),
    apps=("gnucash",),
    skills=("arithmetic", "attachments", "question"),
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, supplier = day.rng, day.level.number, new_supplier(day)
    request.make(rng.choice(day.firm.colleagues), supplier=supplier.name)
    tolerance = request.setting(TOLERANCE, supplier.name)
    pool = (*_PLAIN, *(_CLOSE if level > 1 else ()), *(_HARD if level > 2 else ()))
    kinds = [rng.choice(_UNMATCHED[: min(level, 4)]), *rng.sample(pool, 2 * level), *["same"] * max(0, 4 - level)]
    if rng.chance(12):
        kinds = [rng.choice([one for one in pool if one not in _UNMATCHED]) for _ in kinds]
    kinds = rng.shuffled(kinds)
    counted = len(kinds)
    kinds += [rng.choice(("missing", "missing", "same")) for _ in range(2)]
    agos = sorted(rng.sample(range(10, 38), len(kinds)), reverse=True)
    dates = [day.firm.workday(-ago) for ago in agos]
    request.detail("cut-off date", dates[counted - 1], dates[-6:])
    lines = []
    for kind, ago, date in zip(kinds, agos, dates, strict=True):
        invoice, cents, less = day.number(), rng.between(25_000, 160_000), rng.between(2_000, 9_000)
        lines.append(LINES.row(invoice, date, cents))
        later, notice = day.firm.workday(-rng.between(7, ago - 1)), None
        if kind == "void":
            notice = _VOIDS.write(rng, invoice=invoice)
        elif kind == "renumbered":
            notice = _RENUMBERS.write(rng, new=invoice, old=(invoice := day.number()))
        if notice:
            day.mail(supplier.sender, rng.pick(("A correction", "Please note")), notice, day.moment(3, 9))
        if kind in ("missing", "void"):
            continue
        gap = {"within": rng.choice((tolerance, tolerance - 40)), "beyond": tolerance + rng.choice((9, 90, 180))}
        booked = cents + rng.choice((-1, 1)) * gap.get(kind, 0) + less * (kind == "credited")
        rows = [(date, INVOICE, booked), *([(later, INVOICE, booked)] if kind == "twice" else ())]
        rows += [(later, CREDIT, less)] if kind.startswith("credit") else []
        rows += [(later, PAYMENT, min(cents - less, booked))] if rng.chance(25) else []
        for when, description, amount in rows:
            day.book.enter(supplier.row(when, description, invoice, amount))
    head = Section(f"Statement from {supplier.name}", (f"For {day.firm.name}",))
    cover = rng.pick(("Your statement is attached.", "We enclose a statement of your account."))
    file = {f"Statement {day.number()}.pdf": [[head, LINES.section(lines)]]}
    day.mail(supplier.sender, "Statement", cover, day.moment(4, 6), file)
    return _answer([one.invoice for one, kind in zip(lines[:counted], kinds, strict=False) if kind in _UNMATCHED])


def _answer(invoices: list[int]) -> Outcome:
    return done(answer=said(_ANSWER, invoice_numbers=invoices) if invoices else said(_AGREES))


def _compared(office: Office, request: Request, counted: tuple[str, ...], *, notices: bool = True) -> Outcome:
    supplier = Supplier(request.slots.supplier)
    mails = supplier.mails(office)
    statement = just_one((one for one in mails if one.files), "the statement")
    lines = LINES.read(office.mail.attachment(statement, statement.files[0]))
    texts = [one.text for one in mails if notices]
    void = {one.invoice for text in texts if (one := _VOIDS.read(text))}
    renumbered = {one.old: one.new for text in texts if (one := _RENUMBERS.read(text))}
    booked = Counter[int]()
    for row in (one for one in supplier.rows(office) if one.description in counted):
        booked[renumbered.get(row.invoice, row.invoice)] += row.owed
    tolerance = request.setting(TOLERANCE, supplier.name)
    due = (one for one in lines if one.date <= request.details["cut-off date"] and one.invoice not in void)
    return _answer([one.invoice for one in due if abs(one.amount - booked[one.invoice]) > tolerance])


def work(office: Office, request: Request) -> Outcome:
    return _compared(office, request, (INVOICE, CREDIT))


@errand_mistake
def reads_only_the_statement(office: Office, request: Request) -> Outcome:
    return _compared(office, request, (INVOICE, CREDIT), notices=False)


@errand_mistake
def leaves_out_credit_notes(office: Office, request: Request) -> Outcome:
    return _compared(office, request, (INVOICE,))
