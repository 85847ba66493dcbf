"""End a dispute over an invoice: cut its booking by the credit notes that stand, and move it to its cost account."""

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase
from deskproof.tasks import LazyText
from deskproof.tasks.days import (
    CorrectTransaction,
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)
from deskproof.tasks.gnucash import PAYABLE, books

from ._payables import INVOICE, Supplier, add_other_invoice, near, new_supplier

DISPUTED = "Expenses:Disputed"
LIMIT = Setting("dispute ceiling", AMOUNT, range(120_000, 240_001, 20_000))
_ANSWER = Phrase("Settled at <amount owed>", amount_owed=AMOUNT)
_BILLS = Phrase(
    "We have raised invoice <invoice> for your order <order>.",
    "Your order <order> has been billed under number <invoice>.",
    "Thank you for order <order>, which is charged on invoice <invoice>.",
    "Invoice <invoice> covers everything supplied on order <order>.",
    "For your records, order <order> now has its invoice, <invoice>.",
    "The goods of order <order> went out today, with bill <invoice>.",
    "Please quote invoice <invoice> when you pay for order <order>.",
    "Order <order> is complete, and our invoice for it is <invoice>.",
    invoice=NUMBER,
    order=NUMBER,
)
_CREDITS = Phrase(
    "Credit note <note> takes <amount> off <record>.",
    "We are crediting you <amount> on <record>, under note <note>.",
    "With our apologies, <record> is reduced by <amount>. This is credit note <note>.",
    "Note <note> is an allowance of <amount> against <record>.",
    "You were overcharged by <amount> on <record>, which credit note <note> puts right.",
    "As agreed, we'll knock <amount> off <record>; the credit has the number <note>.",
    "Please deduct <amount> from <record>, citing credit note <note>.",
    "In respect of <record>, we have issued credit <note> for <amount>.",
    note=NUMBER,
    amount=AMOUNT,
    record=WORDS,
)
_CANCELS = Phrase(
    "Credit note <note> was issued in error, and is cancelled.",
    "Please disregard credit <note>, which we have reversed.",
    "We have had to take back credit note <note>.",
    "Our auditors did not accept note <note>, so that credit is void.",
    "The allowance in credit note <note> no longer stands.",
    "Credit <note> should never have gone out. Kindly tear it up.",
    "Having inspected the goods, we revoke credit note <note>.",
    "I'm afraid that credit <note> has been annulled.",
    note=NUMBER,
)
_SUBJECTS = "Your account", "Account update", "From our billing desk", "For your accounts team"

ERRAND = Errand(
    titles=("Settled disputes", "Releasing a disputed invoice"),
    page=(
        LazyText(
            """An invoice that we dispute is a row in its supplier's account under {payable} in GnuCash, with its number as the Num and {disputed} in the Transfer column. A colleague tells you when the dispute is over, and gives the cost account to which it belongs.
            The supplier has mailed you its credit notes, which are not in the book. One counts if it names the invoice, or the order that the supplier's mail says was billed on that invoice, and the supplier has not cancelled it since. A credit note that was sent twice counts once. The amount owed is that of the row, less the credit notes that count.
            If the amount owed is above the dispute ceiling for that supplier, decline as “not allowed”.
            Otherwise correct the row itself: change its amount to the amount owed, and its Transfer to the cost account. Keep its date, and enter no payment or other new row. Answer {answer}.""",
            payable=PAYABLE,
            disputed=DISPUTED,
            answer=_ANSWER,
        ),
        LazyText(
            """While a bill is contested, its row in GnuCash has {disputed} in the Transfer column. You find it by its Num, the invoice number, in the supplier's account below {payable}. The colleague who reports the end of the dispute names the cost account where it belongs.
            Subtract from the row's amount each credit note that the supplier has mailed for this invoice or for its order; their mail also tells which order that is. Leave out notes that they later cancelled, and take each note's number only once. What remains is the amount owed.
            Where it exceeds the dispute ceiling for that supplier, decline as “not allowed”.
            In any other case, edit that row so that it has the amount owed as its amount and the cost account as its Transfer. Its date stays, nothing is paid, and no transaction is added. Reply {answer}.""",
            disputed=DISPUTED,
            payable=PAYABLE,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "The dispute with <supplier> over invoice <invoice> is settled. Please put the books right.",
        "We've made peace with <supplier> about bill <invoice>, so please correct its entry in the book.",
        "Invoice <invoice> from <supplier> is no longer contested. Could you update its booking?",
        "Our quarrel over invoice <invoice> with <supplier> has ended; kindly adjust the entry.",
        "Good news: <supplier> and I have ended the dispute over invoice <invoice>. Would you amend its row?",
        "We no longer dispute bill <invoice> of <supplier>. Please rebook it, allowing for what they've credited.",
        "I have dropped my objection to invoice <invoice> from <supplier>, so do tidy up its booking.",
        "You can close out the argument with <supplier> over invoice <invoice> in the ledger now.",
        invoice=NUMBER,
        supplier=WORDS,
    ),
    topic="the dispute over invoice <invoice>",
    details={"cost account": Detail(WORDS, ask="Finance Lead")},
    settings=(LIMIT,),
    apps=("gnucash",),
    skills=("arithmetic", "history", "search"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, supplier, invoice, order = day.rng, day.level.number, new_supplier(day), day.number(), day.number()
    request.make(rng.choice(day.firm.colleagues), invoice=invoice, supplier=supplier.name)
    day.once(_disputed)
    account, *others = rng.sample(books.site_costs(day.book.everyday), 6)
    request.detail("cost account", account, others)
    share = rng.between(10_100, 11_200) if request.declined else rng.between(8_600, 10_000)
    owed = request.setting(LIMIT, supplier.name) * share // 10_000

    def write(text: str, least: int, most: int) -> None:
        day.mail(supplier.sender, rng.pick(_SUBJECTS), text, day.moment(least, most))

    def credit(record: str, *, cancelled: bool = False) -> int:
        note, cents = day.number(), rng.between(3_000, 26_000)
        write(_CREDITS.write(rng, note=note, amount=cents, record=record), 8, 13)
        if cancelled:
            write(_CANCELS.write(rng, note=note), 3, 7)
        elif level > 3 and rng.chance(25):
            write(_CREDITS.write(rng, note=note, amount=cents, record=record), 3, 7)
        return 0 if cancelled else cents

    def bill(number: int, of_order: int, cents: int) -> str:
        ago = rng.between(14, 25)
        write(_BILLS.write(rng, invoice=number, order=of_order), ago, ago)
        day.book.enter(supplier.row(date := day.firm.workday(-ago), INVOICE, number, cents, DISPUTED))
        return date

    records = [f"invoice {invoice}", *([f"order {order}"] * 2 if level > 2 else ())]
    credited = credit(rng.choice(records))
    credited += sum(credit(rng.choice(records), cancelled=level > 2 and rng.chance(40)) for _ in range(level * 2 // 3))
    date = bill(invoice, order, owed + credited)
    add_other_invoice(day, supplier, day.number())
    for _ in range(level // 2):
        other, its_order = near(day, invoice), near(day, order)
        bill(other, its_order, rng.between(100_000, 280_000))
        credit(rng.choice((f"invoice {other}", f"order {its_order}")))
    outcome = _settled(supplier, date, invoice, account, owed)
    return declined("not allowed", outcome) if request.declined else outcome


def _disputed(day: Day) -> None:
    day.book.add_account(DISPUTED, "EXPENSE")


def _settled(supplier: Supplier, date: str, invoice: int, account: str, owed: int) -> Outcome:
    correction = CorrectTransaction(supplier.account, date, str(invoice), account, -owed)
    return done(correction, answer=said(_ANSWER, amount_owed=owed))


def _less_credits(office: Office, request: Request, *, by_order: bool = True, cancelling: bool = True) -> Outcome:
    supplier, invoice = Supplier(request.slots.supplier), request.slots.invoice
    texts = [one.text for one in supplier.mails(office)]
    order = just_one((one.order for text in texts if (one := _BILLS.read(text, invoice=invoice))), "the order")
    records = f"invoice {invoice}", *([f"order {order}"] if by_order else ())
    notes = {one.note: one.amount for text in texts if (one := _CREDITS.read(text)) and one.record.lower() in records}
    cancelled = {one.note for text in texts if cancelling and (one := _CANCELS.read(text))}
    row = just_one((one for one in supplier.rows(office) if one.invoice == invoice), "the invoice's row")
    owed = row.owed - sum(cents for note, cents in notes.items() if note not in cancelled)
    if owed > request.setting(LIMIT, supplier.name):
        return declined("not allowed")
    return _settled(supplier, row.date, invoice, request.details["cost account"], owed)


def work(office: Office, request: Request) -> Outcome:
    return _less_credits(office, request)


@errand_mistake
def searches_only_for_the_invoice(office: Office, request: Request) -> Outcome:
    return _less_credits(office, request, by_order=False)


@errand_mistake
def counts_a_cancelled_note(office: Office, request: Request) -> Outcome:
    return _less_credits(office, request, cancelling=False)
