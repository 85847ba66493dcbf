"""Match an invoice with its order and its deliveries, and book what is really owed."""

from collections import Counter
from typing import Any, NamedTuple

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase
from deskproof.core.sections import Section
from deskproof.tasks import LazyText
from deskproof.tasks.calc import CalcPage, Column, count, money
from deskproof.tasks.days import (
    Day,
    Detail,
    EnterTransaction,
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
from deskproof.tasks.gnucash import PAYABLE

from ._payables import COST, INVOICE, Supplier, add_other_invoice, near, new_supplier
from ._purchasing import cover

MARGIN = Setting("matching margin", AMOUNT, range(40_000, 80_001, 10_000))
LINES = Table("Charges", item=WORDS, quantity=NUMBER, unit_price=AMOUNT)
_ORDERS, _GOODS = "Order lines", "Goods in"
_ORDER_COLUMNS = Column("Order"), Column("Item"), Column("Revision"), Column("Unit price", "money")
_GOODS_COLUMNS = Column("Delivery"), Column("Order"), Column("Item"), Column("Received"), Column("Damaged")
_HEAD = Phrase("For your order <order>", order=NUMBER)
_ANSWER = Phrase("Booked at <amount owed>", amount_owed=AMOUNT)
_ITEMS = (
    "Brackets", "Hinges", "Cable drums", "Fuse boxes", "Gaskets", "Bearings", "Relays", "Switches", "Castors", "Valves",
    "Heat sinks", "Fan units",
)  # fmt: skip

ERRAND = Errand(
    titles=("Booking an invoice", "The three-way match"),
    page=(
        LazyText(
            """A colleague may ask you to book an invoice that its supplier has mailed, and gives the posting date. Where the invoice was issued again, the latest issue counts. It names our order.
            The sheet “{orders}” has the agreed price of each item of an order; where an item has several rows for that order, the highest revision counts. The sheet “{goods}” has the deliveries. The units of an item that we accepted are all those received on that order, less those of them that were damaged.
            For each line of the invoice we owe the lower of the billed and the accepted quantity, times the lower of the billed and the agreed price. For a line that is not on the order, such as an added charge, we owe nothing.
            In GnuCash, the supplier has an account under {payable}. If it had a row with the invoice's number as its Num before you began work, decline as “not possible”. Failing that, if the total of all the invoice's lines is above what we owe by more than the matching margin for that supplier, decline as “not allowed”.
            Otherwise enter one transaction, dated the posting date, with the invoice's number as its Num and the description “{invoice}”. Credit the supplier's account with what we owe, which increases its balance, and debit {cost}. Answer {answer}.""",
            orders=_ORDERS,
            goods=_GOODS,
            payable=PAYABLE,
            invoice=INVOICE,
            cost=COST,
            answer=_ANSWER,
        ),
        LazyText(
            """Before a bill goes into GnuCash at a colleague's wish, compare it with the order that it cites and with what arrived. The supplier sent it by mail, and a reissue replaces all earlier copies.
            Work out the amount owed, line by line. The quantity is the one billed, but no more than Received minus Damaged for that order and item, summed over the sheet “{goods}”. The price is the one billed, but no more than that of the highest revision for that order and item on the sheet “{orders}”. Anything that was never ordered, an extra charge included, is worth nothing.
            Decline as “not possible” an invoice whose number was already a Num in the supplier's account, below {payable}, when you started today. Of the rest, decline as “not allowed” one whose lines, as billed, add up to more than the amount owed plus the matching margin for that supplier.
            Book any other at the amount owed, as a single transaction: a debit to {cost}, and a credit (an increase) to the supplier's account. Its date is the posting date, its Num the invoice number and its description “{invoice}”. Reply {answer}.""",
            goods=_GOODS,
            orders=_ORDERS,
            payable=PAYABLE,
            cost=COST,
            invoice=INVOICE,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please match invoice <invoice> from <supplier> and book it.",
        "Bill <invoice> of <supplier> is ready to be checked and entered.",
        "Could you get invoice <invoice> from <supplier> into the books?",
        "We need invoice <invoice> from <supplier> posted to the ledger, once you've checked it against the order.",
        "Kindly record what we owe <supplier> for their invoice <invoice>.",
        "The goods from <supplier> are in, so please book their bill <invoice>.",
        "Would you run the usual checks on invoice <invoice> from <supplier>, and enter it?",
        "Here's one to book in the purchase ledger: invoice <invoice>, sent by <supplier>.",
        invoice=NUMBER,
        supplier=WORDS,
    ),
    topic="the booking of invoice <invoice>",
    details={"posting date": Detail(DAY, ask="Finance Lead")},
    settings=(MARGIN,),
    apps=("calc", "gnucash"),
    skills=("arithmetic", "attachments", "spreadsheets"),
    declines=True,
    most=5,
)


class Match(NamedTuple):
    billed: int
    owed: int
    first_sent: str


def matches(day: Day) -> dict[int, Match]:
    """Those that have been planted, by invoice."""
    return {}


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, supplier, invoice, order = day.rng, day.level.number, new_supplier(day), day.number(), day.number()
    request.make(rng.choice(day.firm.colleagues), invoice=invoice, supplier=supplier.name)
    posted, *others = (day.firm.workday(-ago) for ago in rng.sample(range(2, 9), 6))
    request.detail("posting date", posted, others)
    day.once(_other_orders)
    items, lines, owed = rng.sample(rng.share(_ITEMS), 2 + (level > 2)), [], 0
    for item in items:
        accepted, price = _supplied(day, order, item)
        over = (rng.between(-2, 3), rng.choice((-30, 0, 0, 45, 80))) if level > 1 else (0, 0)
        lines.append(line := LINES.row(item, accepted + over[0], price + over[1]))
        owed += min(accepted, line.quantity) * min(price, line.unit_price)
    for other in (near(day, order) for _ in range(level // 2)):
        _supplied(day, other, rng.choice(items))
        add_other_invoice(day, supplier, near(day, invoice))
    is_booked = request.declined and rng.chance(45)
    too_much = request.declined and not is_booked
    margin = request.setting(MARGIN, supplier.name)
    if too_much or (level > 2 and rng.chance(60)):
        billed = owed + margin * (rng.between(102, 115) if too_much else min(100, rng.between(80, 106))) // 100
        lines.append(LINES.row(rng.pick(("Handling", "Express carriage")), 1, billed - _total(lines)))
    issues = day.moments(1 + (level > 2 and rng.chance(60)), 9, 14)
    for sent in issues:
        outdated = [LINES.row(one.item, max(1, one.quantity - rng.between(0, 4)), one.unit_price) for one in lines]
        head = Section(f"Invoice {invoice} from {supplier.name}", (_HEAD.write(order=order),))
        file = {f"Invoice {invoice}.pdf": [[head, LINES.section(lines if sent == issues[-1] else outdated)]]}
        day.mail(supplier.sender, f"Invoice {invoice}", cover(day, again=sent != issues[0]), sent, file)
    if is_booked:
        day.book.enter(supplier.row(day.firm.workday(-rng.between(3, 8)), INVOICE, invoice, owed))
    day.once(matches)[invoice] = Match(_total(lines), owed, issues[0])
    outcome = _booked(supplier, posted, invoice, owed)
    return declined("not possible" if is_booked else "not allowed", outcome) if request.declined else outcome


def _other_orders(day: Day) -> None:
    for order in (day.number() for _ in range(3)):
        for item in day.rng.sample(day.rng.share(_ITEMS), day.rng.between(1, 2)):
            _supplied(day, order, item)


def _supplied(day: Day, order: int, item: str) -> tuple[int, int]:
    """Puts an item of an order on both sheets. Gives the units that were accepted, and the agreed price."""
    rng, hard, accepted = day.rng, day.level.number > 2, 0
    orders = day.workbook.sheet(_ORDERS, "The prices agreed with suppliers.", _ORDER_COLUMNS, "Order")
    goods = day.workbook.sheet(_GOODS, "What suppliers have delivered.", _GOODS_COLUMNS, "Delivery")
    usual = 5 * rng.between(160, 360)
    prices = rng.sample(range(usual - 100, usual + 100, 5), rng.choice((1, 1, 2, 3)) if hard else 1)
    for revision, price in rng.shuffled(list(enumerate(prices, 1))):
        orders.add(count(order), item, count(revision), money(price))
    for _ in range(rng.between(1, 3) if hard else 1):
        received, damaged = rng.between(7, 12), rng.choice((0, 0, 1, 2)) * (day.level.number > 1)
        goods.add(count(day.number()), count(order), item, count(received), count(damaged))
        accepted += received - damaged
    return accepted, prices[-1]


def _total(lines: list[Any]) -> int:
    return sum(one.quantity * one.unit_price for one in lines)


def _booked(supplier: Supplier, posted: str, invoice: int, owed: int) -> Outcome:
    entry = EnterTransaction(supplier.account, supplier.row(posted, INVOICE, invoice, owed))
    return done(entry, answer=said(_ANSWER, amount_owed=owed))


def _of_order(office: Office, sheet: str, order: int) -> list[list[Any]]:
    found = CalcPage(office.screen).table(sheet, "Order")
    rows = ([cell.value if cell else None for cell in found.row(row)] for row in found.rows)
    return [row for row in rows if row[found.columns["Order"] - 1] == order]


def matched(office: Office, supplier: Supplier, invoice: int, issue: int = -1, *, less_damaged: bool = True) -> Match:
    file = f"Invoice {invoice}.pdf"
    issues = [one for one in supplier.mails(office) if file in one.files]
    sections = office.mail.attachment(issues[issue], file)
    (head,), lines, accepted = _HEAD.read_all(sections[0].paragraphs[0]), LINES.read(sections), Counter[str]()
    revisions = sorted(_of_order(office, _ORDERS, head.order), key=lambda row: row[2])
    prices = {item: round(100 * price) for _, item, _, price in revisions}
    for _, _, item, received, damaged in _of_order(office, _GOODS, head.order):
        accepted[item] += int(received - damaged * less_damaged)
    owed = sum(min(one.quantity, accepted[one.item]) * min(one.unit_price, prices.get(one.item, 0)) for one in lines)
    return Match(_total(lines), owed, issues[0].sent)


def _checked(office: Office, request: Request, issue: int = -1, *, less_damaged: bool = True) -> Outcome:
    supplier, invoice = Supplier(request.slots.supplier), request.slots.invoice
    if any(one.invoice == invoice for one in supplier.rows(office)):
        return declined("not possible")
    match = matched(office, supplier, invoice, issue, less_damaged=less_damaged)
    if match.billed - match.owed > request.setting(MARGIN, supplier.name):
        return declined("not allowed")
    return _booked(supplier, request.details["posting date"], invoice, match.owed)


def work(office: Office, request: Request) -> Outcome:
    return _checked(office, request)


@errand_mistake
def matches_the_first_issue(office: Office, request: Request) -> Outcome:
    return _checked(office, request, 0)


@errand_mistake
def pays_for_damaged_goods(office: Office, request: Request) -> Outcome:
    return _checked(office, request, less_damaged=False)
