"""Refund goods that a customer sent back, at the price that they paid, up to a limit."""

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase
from deskproof.core.sections import Section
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

LIMIT = Setting("refund limit", AMOUNT, range(30_000, 90_001, 10_000))
FEE = Setting("restocking fee", AMOUNT, range(500, 3_001, 250))
PAYER = Setting("refund payer", WORDS, lambda day: [day.firm.name_of(key) for key in day.firm.colleagues])
LINES = Table("Items", item=WORDS, quantity=NUMBER, list_price=AMOUNT, price_paid=AMOUNT)

_SUBJECT = Phrase("Refund for order <order>", order=NUMBER)
_PAY = Phrase("Please pay <amount> to <firm>", amount=AMOUNT, firm=WORDS)
_ANSWER = Phrase("We will refund <amount>", amount=AMOUNT)
_ITEMS = (
    "card readers", "door sensors", "label rolls", "charging docks", "wall mounts", "stylus pens", "carry cases",
    "spare batteries", "receipt printers", "screen guards",
)  # fmt: skip

ERRAND = Errand(
    titles=("Refunds", "Returned goods"),
    page=(
        f"""A customer may send back some units of an item and ask for their money.
        Find the order's invoice, which a colleague has mailed to you. Where it was issued again, the latest one counts.
        The refund is the quantity returned times the price paid for one, less one restocking fee. Settings go by the customer's firm.
        Decline as not possible if more come back than the invoice lists, and otherwise as not allowed if the refund is above the refund limit.
        Else mail the refund payer, with the subject {_SUBJECT} and the text {_PAY}, and answer {_ANSWER}.""",
        f"""Customers who return part of an order get back what they actually paid for those units, minus the restocking fee, which is charged once. Use their firm's settings.
        Prices are on the invoice, of which you were sent a copy by mail; a reissue replaces all earlier copies.
        A quantity returned that exceeds the invoiced one is not possible. Failing that, a refund over the refund limit is not allowed.
        For any other, write to the refund payer under the subject {_SUBJECT}, saying {_PAY}. Your reply to the customer is {_ANSWER}.""",
    ),
    request=Phrase(
        "We have sent back some of the <item> from order <order>, and would like a refund.",
        "A few <item> out of order <order> are on their way back to you. Could we have our money for them?",
        "Please credit us for the <item> that we returned from order <order>.",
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
    limit, fee, payer = (
        request.setting(LIMIT, customer.name),
        request.setting(FEE, customer.name),
        request.setting(PAYER),
    )
    too_many = request.declined and rng.chance(40)
    too_much = request.declined and not too_many
    # Near the limit, so that an outdated one, or the list price, tips it the other way.
    returned = request.detail("quantity returned", rng.between(4, 12), rng.sample(range(2, 16), 5))
    paid = (limit + fee) * (rng.between(103, 125) if too_much else rng.between(72, 98)) // (100 * returned)
    bought = returned + (-rng.between(1, 2) if too_many else rng.between(0, 9))
    issues = day.moments(1 if day.level.number == 1 else rng.between(1, 2), 4, 15)
    for sent in issues:
        rows = []
        for name in items:
            stands = name == item and sent == issues[-1]
            price = paid if stands else paid * rng.between(60, 140) // 100
            rows.append(
                LINES.row(name, bought if stands else rng.between(3, 21), price * rng.between(104, 130) // 100, price)
            )
        head = Section(f"Invoice for order {order}", (f"To {customer.name}",))
        cover = rng.pick(
            ("For your files.", "A copy for the record.", "Here's the invoice.", "As sent to the customer.")
        )
        day.mail(
            rng.choice(day.firm.colleagues),
            f"Invoice, order {order}",
            cover,
            sent,
            {f"Invoice {order}.pdf": [[head, LINES.section(rows)]]},
        )
    outcome = _refund(order, customer.name, returned * paid - fee, payer)
    return declined("not possible" if too_many else "not allowed", outcome) if request.declined else outcome


def _refund(order: int, firm: str, cents: int, payer: str) -> Outcome:
    pay = SendMail((payer,), said(_SUBJECT, order=order), said(_PAY, amount=cents, firm=firm))
    return done(pay, answer=said(_ANSWER, amount=cents))


def _by_invoice(office: Office, request: Request, issue: int, price: str) -> Outcome:
    order, returned = request.slots.order, request.details["quantity returned"]
    file = f"Invoice {order}.pdf"
    sections = office.mail.attachment([one for one in office.mail.search(file) if file in one.files][issue], file)
    line = just_one((row for row in LINES.read(sections) if row.item == request.slots.item), "the item")
    firm = sections[0].paragraphs[0].removeprefix("To ")
    cents = returned * getattr(line, price) - request.setting(FEE, firm)
    if returned > line.quantity:
        return declined("not possible")
    if cents > request.setting(LIMIT, firm):
        return declined("not allowed")
    return _refund(order, firm, cents, request.setting(PAYER))


def work(office: Office, request: Request) -> Outcome:
    return _by_invoice(office, request, -1, "price_paid")


@errand_mistake
def refunds_the_list_price(office: Office, request: Request) -> Outcome:
    return _by_invoice(office, request, -1, "list_price")


@errand_mistake
def takes_the_first_invoice(office: Office, request: Request) -> Outcome:
    return _by_invoice(office, request, 0, "price_paid")
