"""File a case for goods that are missing from an order, counted from its delivery notes."""

from collections.abc import Iterator

from deskproof.checkers import AMOUNT, NUMBER, REFERENCE, WORDS, Phrase
from deskproof.core.sections import Section
from deskproof.fixtures.company import Firm
from deskproof.tasks import LazyText, mark, tr
from deskproof.tasks.days import (
    Comment,
    Day,
    Detail,
    Errand,
    FileCase,
    NewRequest,
    Note,
    Office,
    Outcome,
    Request,
    Setting,
    Table,
    declined,
    done,
    errand_mistake,
    filed,
    just_one,
    said,
)

from ._purchasing import clerks, cover, paper, papers

THRESHOLD = Setting("shortage threshold", AMOUNT, range(40_000, 90_001, 10_000))
OWNER = Setting("shortage handler", WORDS, clerks)
TITLE = Phrase("Short delivery on order <order>", order=NUMBER)
_ORDERED = Table("Goods ordered", item=WORDS, units=NUMBER, unit_price=AMOUNT)
_SHIPPED = Table("Goods shipped", order=NUMBER, item=WORDS, boxes=NUMBER, units_per_box=NUMBER)
_MISSING = Phrase("<number of units> missing, worth <total value>", number_of_units=NUMBER, total_value=AMOUNT)
_ANSWER = Phrase("Filed as <case number>", case_number=REFERENCE)
_NOTE, _ORDER = mark("Delivery note {number}"), mark("Purchase order {number}")
_SHIPMENT = mark("Shipment for your order {number}")
_VOIDS = Phrase(
    "Delivery note <note> was raised in error, and nothing on it was shipped.",
    "The carrier has lost the whole consignment on note <note>, so please disregard it.",
    "We are cancelling note <note>, as those boxes never left our warehouse.",
    "Everything under delivery note <note> came back to us undelivered.",
    "Please treat note <note> as void: the van took it to another customer.",
    "None of the goods on note <note> reached you, and we have struck it out.",
    "Our apologies for note <note>, which lists a shipment that didn't happen.",
    "Delivery note <note> is withdrawn, since the load was never collected.",
    note=NUMBER,
)

ERRAND = Errand(
    titles=("Short deliveries", "Goods that did not arrive"),
    page=(
        LazyText(
            """A colleague may report that one item of a purchase order came in short, and gives the number of broken units. The order and the supplier's delivery notes are in your mail, under the order's number. A note may have lines for other orders too, which don't count. Nor does a note that the supplier has voided in a later mail, which names only the note's number. Talk about deliveries changes nothing.
            The usable units are those of that item on the notes that count (boxes times units per box), less the number of broken units. If they are at least as many as were ordered, decline as “not possible”. Otherwise the difference is missing, and each missing unit is worth the order's unit price.
            File a case with the title {title}, the colleague as its reporter, the shortage handler as its owner, and no label. Its priority is High if the missing units are worth at least the shortage threshold for that supplier, and otherwise Normal.
            Comment {missing} on the new case, and answer {answer}.""",
            title=TITLE,
            missing=_MISSING,
            answer=_ANSWER,
        ),
        LazyText(
            """When a colleague says that we got too few of an item, search your mail for the purchase order and its delivery notes, and go by those papers. Count that item's units, boxes times units per box, on the lines for that order. Skip any note that the supplier has since called off; such a mail quotes the note's number and not the order's.
            Take the number of broken units away from the count. What is then lacking from the quantity ordered is missing, and is valued at the unit price on the order. If nothing is lacking, decline as “not possible”.
            For a real shortfall, file a new case titled {title}, without labels, reported by the requester and owned by the shortage handler. Its priority is Normal while the value is below the shortage threshold for that supplier, and High from there on.
            Add the comment {missing} to it. Your reply is {answer}.""",
            title=TITLE,
            missing=_MISSING,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "We seem to be short of <item> on purchase order <order>. Please log it.",
        "I don't think all the <item> of purchase order <order> have come. Can you raise a case?",
        "Purchase order <order> looks light on <item>, so would you record the shortfall?",
        "Goods-in can't find enough <item> for purchase order <order>; please file a case.",
        "Could you file a shortage for the <item> that we bought on order <order>?",
        "Fewer usable <item> turned up than order <order> called for, I believe. Kindly put that on record.",
        "Please check the deliveries of <item> against order <order>, and log what's lacking.",
        "Order <order> seems to have brought us too few <item>. Would you file that as a case?",
        item=WORDS,
        order=NUMBER,
    ),
    topic="the shortfall on order <order>",
    details={"number of broken units": Detail(NUMBER, ask="Office Manager")},
    settings=(THRESHOLD, OWNER),
    apps=("casetracker",),
    skills=("arithmetic", "attachments", "forms", "search"),
    declines=True,
)


def last_deliveries(day: Day) -> dict[int, tuple[Firm, str]]:
    """For `day.once`. By order: its supplier, and the day of its last delivery note that stands."""
    return {}


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, order, supplier = day.rng, day.level.number, day.number(), day.rng.choice(day.firm.suppliers)
    asker, buyer = rng.sample(day.firm.colleagues, 2)
    items, seller = rng.sample(supplier.goods, 2 if level < 4 else 3), supplier.contacts[0]
    request.make(asker, item=(item := rng.choice(items)), order=order)
    broken = request.detail("number of broken units", rng.between(2, 5), range(1, 8))
    ages = sorted(rng.sample(range(5, 11), (1, 2, 2, 3, 4)[level - 1]), reverse=True)
    void = rng.choice([*ages, ages[-1]]) if level > 2 and rng.chance(75) else None
    received, other = dict.fromkeys(items, 0), day.fresh(range(order + 1, order + 30))
    for ago in ages:
        number = day.number()
        lines = [(order, one) for one in items] + [(other, item)] * (level > 3 and rng.chance(60))
        rows = [_SHIPPED.row(*line, rng.between(2, 6), rng.choice((4, 5, 6, 8, 12))) for line in rng.shuffled(lines)]
        for row in (row for row in rows if row.order == order and ago != void):
            received[row.item] += row.boxes * row.units_per_box
        head = Section(tr(_NOTE, number=number), (supplier.name, *request.outsiders_words()))
        files = {paper(_NOTE, number): [[head, _SHIPPED.section(rows)]]}
        day.mail(seller, tr(_SHIPMENT, number=order), cover(day), day.moment(ago, ago), files)
        if ago == void:
            subject = tr("Our note {number}", number=number)
            day.mail(seller, subject, _VOIDS.write(rng, note=number), day.moment(3, 4))
    day.once(last_deliveries)[order] = supplier, day.firm.workday(-min(ago for ago in ages if ago != void))
    missing, threshold = broken + rng.between(2, 14), request.setting(THRESHOLD, supplier.name)
    price = threshold * rng.between(85, 118) // (5000 * missing) * 50
    received[item] += (0 if request.declined else missing) - broken
    rows = [_ORDERED.row(one, received[one], price if one == item else 50 * rng.between(60, 300)) for one in items]
    head = Section(tr(_ORDER, number=order), (supplier.name,))
    files = {paper(_ORDER, order): [[head, _ORDERED.section(rows)]]}
    day.mail(buyer, tr(_ORDER, number=order), cover(day), day.moment(12, 16), files)
    outcome = _case(order, day.firm.name_of(asker), missing, price, threshold, request.setting(OWNER))
    return declined("not possible", outcome) if request.declined else outcome


def _case(order: int, reporter: str, units: int, price: int, threshold: int, owner: str) -> Outcome:
    title = said(TITLE, order=order)
    case = FileCase(title, reporter, "High" if units * price >= threshold else "Normal", owner)
    comment = Comment(filed(title), said(_MISSING, number_of_units=units, total_value=units * price))
    return done(case, comment, answer=said(_ANSWER, case_number=filed(title)))


def delivery_notes(office: Office, order: int, *, void_too: bool = False) -> Iterator[tuple[Note, list[Section]]]:
    """Oldest first. The first paragraph of each is the supplier's name."""
    for mail, number, sections in papers(office, office.mail.search(tr(_SHIPMENT, number=order)), _NOTE):
        if void_too or not any(_VOIDS.read(one.text, note=int(number)) for one in office.mail.search(number)):
            yield mail, sections


def _counted(office: Office, request: Request, *, void_too: bool = False, any_order: bool = False) -> Outcome:
    order, item = request.slots.order, request.slots.item
    *_, sections = just_one(papers(office, office.mail.search(paper(_ORDER, order)), _ORDER), "the order")
    line = just_one((row for row in _ORDERED.read(sections) if row.item == item), "the item")
    rows = (row for _, note in delivery_notes(office, order, void_too=void_too) for row in _SHIPPED.read(note))
    got = sum(row.boxes * row.units_per_box for row in rows if row.item == item and (any_order or row.order == order))
    if (missing := line.units - got + request.details["number of broken units"]) <= 0:
        return declined("not possible")
    threshold = request.setting(THRESHOLD, sections[0].paragraphs[0])
    return _case(order, request.asker, missing, line.unit_price, threshold, request.setting(OWNER))


def work(office: Office, request: Request) -> Outcome:
    return _counted(office, request)


@errand_mistake
def counts_a_void_note(office: Office, request: Request) -> Outcome:
    return _counted(office, request, void_too=True)


@errand_mistake
def counts_the_lines_of_another_order(office: Office, request: Request) -> Outcome:
    return _counted(office, request, any_order=True)
