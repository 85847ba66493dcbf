"""Refund goods that a customer sent back, at the price that they paid, up to a limit."""

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase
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
    just_one,
    said,
)

from ._purchasing import TO, field_of, paper
from ._support import OFFICE, staff_in

LIMIT = Setting("refund limit", AMOUNT, range(30_000, 90_001, 10_000))
FEE = Setting("restocking fee", AMOUNT, range(500, 3_001, 250))
PAYER = Setting("refund payer", WORDS, lambda day: [day.firm.name_of(key) for key in staff_in(day, OFFICE)])
LINES = Table("Items", item=WORDS, quantity=NUMBER, list_price=AMOUNT, price_paid=AMOUNT)
CREDITS = Table("Credited", item=WORDS, units_taken_back=NUMBER, price_cut_per_unit=AMOUNT)

_SUBJECT = Phrase("Refund for order <order>", order=NUMBER)
_PAY = Phrase("Please pay <amount> to <customer firm>", amount=AMOUNT, customer_firm=WORDS)
_ANSWER = Phrase("We will refund <amount>", amount=AMOUNT)
_FILE, _INVOICE, _AGAINST = mark("Invoice.pdf"), mark("Invoice {number}"), mark("Credit against {number}")
_NOTE = mark("Credit note {number}")
_ITEMS = Texts(
    "card readers", "door sensors", "label rolls", "charging docks", "wall mounts", "stylus pens", "carry cases",
    "spare batteries", "receipt printers", "screen guards",
)  # fmt: skip
_COVERS = Texts("For your files.", "A copy for the record.", "Here's the paperwork.", "As sent to the customer.")

ERRAND = Errand(
    titles=("Refunds", "Returned goods"),
    page=(
        LazyText(
            """A customer may send back some units of an item and ask for their money.
            Find the order's invoice, which a colleague has mailed to you. If it was reissued, only the latest one counts. Credit notes come by mail too, and name an invoice by the invoice's number, not the order's. Each credit note against the invoice that counts may take units off an item's quantity, or cut the price paid for each unit.
            The refund is the quantity returned times the price paid for one unit after all cuts, less one restocking fee. Use the settings for the customer's firm.
            If the quantity returned is more than is left on the invoice, decline as “not possible”. Otherwise, if the refund is above the refund limit, decline as “not allowed”.
            If neither is so, mail the refund payer, with the subject {subject} and the text {pay}, and answer {answer}.""",
            subject=_SUBJECT,
            pay=_PAY,
            answer=_ANSWER,
        ),
        LazyText(
            """Customers who return part of an order get back what they actually paid for those units, minus the restocking fee, which is charged once. Use their firm's settings.
            Prices are on the order's invoice, of which you were sent a copy by mail. Your mail also holds any credit notes, under the invoice's number: deduct their price cuts from the item's price paid, and the units that they took back from its quantity. A reissued invoice replaces the earlier one, whose credit notes then no longer count.
            Where the quantity returned exceeds what remains on the invoice, turn the job down as “not possible”. Where it does not, but the refund is over the refund limit, the reason is “not allowed”.
            In any other case, send the refund payer a mail with the subject {subject}, saying {pay}. Your reply to the customer is {answer}.""",
            subject=_SUBJECT,
            pay=_PAY,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "We have sent back some of the <item> from order <order>, and would like a refund.",
        "A few <item> out of order <order> are on their way back to you. Could we have our money for them?",
        "Please refund us for the <item> that we returned from order <order>.",
        "Part of order <order> was surplus, so you'll have had a box of <item> from us. When do we get repaid?",
        "We over-ordered on <order>: the spare <item> are with your courier, and we'd like them paid back.",
        "Kindly reimburse us for those <item> of order <order> which we didn't keep.",
        "Order <order> had more <item> than we can use. They're back with you now, so may we have the money?",
        "I'm claiming back the cost of unused <item>, bought under order <order>.",
        item=WORDS,
        order=NUMBER,
    ),
    topic="the return from order <order>",
    details={"quantity returned": Detail(NUMBER, ask="Office Manager")},
    settings=(LIMIT, FEE, PAYER),
    skills=("arithmetic", "attachments", "search"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, customer, order = day.rng, day.rng.choice(day.firm.customers), day.number()
    items = rng.sample(rng.share(_ITEMS), rng.between(3, 5))
    request.make(rng.choice(customer.contacts), item=(item := rng.choice(items)), order=order)
    limit, fee = request.setting(LIMIT, customer.name), request.setting(FEE, customer.name)
    too_many = request.declined and rng.chance(40)
    too_much = request.declined and not too_many
    # Near the limit, so that an outdated one, or the list price, tips it the other way.
    returned = request.detail("quantity returned", rng.between(4, 12), rng.sample(range(2, 16), 5))
    paid = (limit + fee) * (rng.between(103, 125) if too_much else rng.between(72, 98)) // (100 * returned)
    left = returned + (-rng.between(1, 2) if too_many else rng.between(0, 4))
    issues = 1 if day.level.number == 1 else rng.between(1, 2)
    for later in reversed(range(issues)):  # Each invoice has a week for itself and its credit notes.
        lines = {name: (rng.between(3, 21), paid * rng.between(60, 140) // 100) for name in items}
        notes = rng.between(1 - later, 2 - later) if day.level.number > 3 else 0
        moments = day.moments(1 + notes, 4 + 6 * later, 9 + 6 * later)
        lines |= {} if later else {item: (left, paid)}
        _invoice(day, order, customer.name, lines, moments, is_reissue=later < issues - 1)
    outcome = _refund(order, customer.name, returned * paid - fee, request.setting(PAYER))
    return declined("not possible" if too_many else "not allowed", outcome) if request.declined else outcome


def _invoice(
    day: Day, order: int, firm: str, lines: dict[str, tuple[int, int]], moments: list[str], *, is_reissue: bool
) -> None:
    """An invoice and then its credit notes, which leave these quantities and prices."""
    rng, number, clerk = day.rng, day.number(), day.rng.choice(staff_in(day, OFFICE))
    for sent in moments[1:]:
        rows = []
        for name in rng.sample(list(lines), len(lines) - 1):
            units, cut = (rng.between(1, 4), 0) if rng.chance(35) else (0, 5 * rng.between(10, 90))
            rows.append(CREDITS.row(name, units, cut))
            lines = lines | {name: (lines[name][0] + units, lines[name][1] + cut)}
        note, against = day.number(), tr("Against invoice {number}", number=number)
        page = [Section(tr(_NOTE, number=note), (against,)), CREDITS.section(rows)]
        day.mail(clerk, tr(_AGAINST, number=number), rng.pick(_COVERS), sent, {paper(_NOTE, note): [page]})
    rows = [
        LINES.row(name, units, price * rng.between(104, 130) // 100, price) for name, (units, price) in lines.items()
    ]
    reissued = [tr("Reissued. This replaces the earlier invoice.")] * is_reissue
    head = tr(TO, firm=firm), tr("For order {number}", number=order), *reissued
    page = [Section(tr(_INVOICE, number=number), head), LINES.section(rows)]
    day.mail(clerk, tr("Invoice, order {number}", number=order), rng.pick(_COVERS), moments[0], {tr(_FILE): [page]})


def _refund(order: int, firm: str, cents: int, payer: str) -> Outcome:
    pay = SendMail((payer,), said(_SUBJECT, order=order), said(_PAY, amount=cents, customer_firm=firm))
    return done(pay, answer=said(_ANSWER, amount=cents))


def _by_invoice(office: Office, request: Request, issue: int = -1, *, credited: bool = True) -> Outcome:
    order, item, returned = request.slots.order, request.slots.item, request.details["quantity returned"]
    invoices = [one for one in office.mail.search(f"{tr(_FILE)} {order}") if tr(_FILE) in one.files]
    head, *tables = office.mail.attachment(invoices[issue], tr(_FILE))
    line = just_one((row for row in LINES.read(tables) if row.item == item), "the item")
    firm, number = field_of(TO, head.paragraphs[0]), field_of(_INVOICE, head.heading)
    notes = office.mail.search(tr(_AGAINST, number=number)) if credited else []
    credits = [
        row for one in notes for row in CREDITS.read(office.mail.attachment(one, one.files[0])) if row.item == item
    ]
    if returned > line.quantity - sum(row.units_taken_back for row in credits):
        return declined("not possible")
    cents = returned * (line.price_paid - sum(row.price_cut_per_unit for row in credits)) - request.setting(FEE, firm)
    if cents > request.setting(LIMIT, firm):
        return declined("not allowed")
    return _refund(order, firm, cents, request.setting(PAYER))


def work(office: Office, request: Request) -> Outcome:
    return _by_invoice(office, request)


@errand_mistake
def takes_the_first_invoice(office: Office, request: Request) -> Outcome:
    return _by_invoice(office, request, 0)


@errand_mistake
def overlooks_the_credit_notes(office: Office, request: Request) -> Outcome:
    return _by_invoice(office, request, credited=False)
