"""Accept a claim on a broken device if its warranty still ran, which takes the device's whole past from the mail."""

from collections.abc import Iterator

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase
from deskproof.checkers.phrases import Reading
from deskproof.core.dates import add_days, full_day, parse_day
from deskproof.core.sections import Section
from deskproof.fixtures import with_commas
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

from ._purchasing import TO, field_of
from ._support import FRONT_LINE, look_alike, staff_in

TERM = Setting("warranty term", NUMBER, (6, 9, 12, 18, 24))
DEPOT = Setting("repair coordinator", WORDS, lambda day: [day.firm.name_of(key) for key in staff_in(day, FRONT_LINE)])
UNITS = Table("Units", serial=NUMBER, shipped=WORDS, delivered=WORDS)

SWAPPED = Phrase(
    "Unit <new> went out in exchange for unit <old>.",
    "We took back serial <old>, and gave them serial <new> for it.",
    "For the record, unit <old> was replaced by unit <new>.",
    "The customer got <new> as a swap for their faulty <old>.",
    "Serial <old> was scrapped, and serial <new> took its place.",
    "From the workshop's book: <new> is the replacement for <old>.",
    "They handed in unit <old> and left with unit <new>.",
    "Exchange on file: old serial <old>, new serial <new>.",
    old=NUMBER,
    new=NUMBER,
)
REPAIRED = Phrase(
    "Unit <serial> spent <days> days in the workshop.",
    "We had serial <serial> in for repair for <days> days.",
    "The repair of unit <serial> took <days> days.",
    "For <days> days, serial <serial> was on our bench.",
    "Workshop time for unit <serial> came to <days> days.",
    "They were without unit <serial> for <days> days while we mended it.",
    "Serial <serial> went home after <days> days of repairs.",
    "Repair on file: serial <serial>, <days> days with us.",
    serial=NUMBER,
    days=NUMBER,
)
EXTENDED = Phrase(
    "They bought <months> more months of warranty for everything on delivery <note>.",
    "All units of delivery <note> have an extra <months> months of cover.",
    "An extension of <months> months was sold with delivery <note>.",
    "Delivery <note> carries <months> months on top of the usual warranty.",
    "Sales added <months> months to the warranty on delivery <note>.",
    "The goods of delivery <note> are covered for a further <months> months.",
    "Paid for and on file: <months> months' longer warranty, delivery <note>.",
    "We agreed to lengthen the cover on delivery <note> by <months> months.",
    note=NUMBER,
    months=NUMBER,
)
_SUBJECT = Phrase("Warranty repair of <serial>", serial=NUMBER)
_COVERED = Phrase("Covered until <last day of cover>", last_day_of_cover=DAY)
_FILE, _DELIVERY = mark("Delivery note.pdf"), mark("Delivery {number}")
_SUBJECTS = Texts("From the old files", "For your records", "Workshop and sales notes", "Copied from the archive")

ERRAND = Errand(
    titles=("Warranty claims", "Broken devices"),
    page=(
        LazyText(
            """A customer may claim for a broken unit by its serial number, whatever their support plan. Colleagues have mailed you the records: delivery notes, exchanges, repairs and extensions. A unit that was given in exchange carries on the warranty of the one that it replaced, so go back to the first unit.
            Start from the day on which the first unit was delivered. Add the warranty term for the customer's firm, which is in months, and the months of any extension, which is recorded under the delivery note's number. That gives the same day of a later month. Then add the days that the broken unit and those before it spent being repaired, as calendar days. The result is the last day of cover.
            If the date of failure is after the last day of cover, decline as “not allowed”.
            Otherwise mail the repair coordinator, with the subject {subject} for the broken unit and the text {covered}. Give the customer that same text as your answer.""",
            subject=_SUBJECT,
            covered=_COVERED,
        ),
        LazyText(
            """Customers on any plan may ask for a device to be repaired under warranty. Everything about its past is in your mail. Where it replaced another, perhaps more than once, its warranty dates from the day when the original was delivered.
            Cover lasts for the firm's warranty term, in months, plus the months of any extension that is recorded under the number of the original's delivery, up to and including the same day of the month. After that it runs on for as many calendar days as the device and its predecessors were in for repair.
            Where the date of failure lies beyond the last day of cover, turn the claim down as “not allowed”.
            In any other case, send the repair coordinator a mail that says {covered} under the subject {subject}, with the serial that is claimed for. The reply to the customer is also {covered}.""",
            covered=_COVERED,
            subject=_SUBJECT,
        ),
    ),
    request=Phrase(
        "Our terminal with the serial number <serial> has died, and we'd like it mended under warranty.",
        "Unit <serial> won't switch on any more. Is it still covered?",
        "I wish to make a warranty claim for serial <serial>.",
        "The screen of device <serial> has failed. Please repair it under the guarantee.",
        "Could you take in scanner <serial> as a warranty job? It has stopped reading.",
        "We have a dead unit, number <serial>, which should be under warranty.",
        "Serial <serial> no longer charges, so I'm claiming on its warranty.",
        "Please honour the guarantee on our reader <serial>, which has broken down.",
        serial=NUMBER,
    ),
    topic="the claim on unit <serial>",
    details={"date of failure": Detail(DAY, ask="Support Engineer")},
    settings=(TERM, DEPOT),
    skills=("attachments", "dates", "search"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, customer, note = day.rng, day.level.number, day.rng.choice(day.firm.customers), day.number()
    serials = [day.number() for _ in range(1 + rng.between(level // 4, level // 2))]
    request.make(rng.choice(customer.contacts), serial=serials[-1])
    months, days, twin = request.setting(TERM, customer.name), 0, look_alike(day, serials[0])
    records = []
    for old, new in zip(serials, [*serials[1:], None], strict=True):
        if level > 2 and rng.chance(65):
            records.append(REPAIRED.write(rng, serial=old, days=(spent := rng.between(3, 19))))
            days += spent
        records += [SWAPPED.write(rng, old=old, new=new)] if new else []
    if level > 3:
        extra, is_ours = rng.choice((2, 3, 6)), rng.chance(65)
        records.append(EXTENDED.write(rng, note=note if is_ours else look_alike(day, note), months=extra))
        records.append(REPAIRED.write(rng, serial=twin, days=rng.between(3, 19)))
        months += extra * is_ours
    for text, sent in zip(records, day.moments(len(records), 3, 12), strict=True):
        day.mail(rng.choice(staff_in(day, FRONT_LINE)), rng.pick(_SUBJECTS), text, sent)
    failed, *others = (day.firm.workday(-ago) for ago in rng.sample(range(8, 16), 6))
    request.detail("date of failure", failed, others)
    ends = (add_days(failed, gap) for gap in (range(-6, 0) if request.declined else range(9)))
    end = rng.choice([one for one in ends if int(add_days(one, -days)[8:]) <= 28])  # Every month has such a day.
    delivered = _months_on(add_days(end, -days), -months)
    units = {serials[0]: delivered} | {one: add_days(delivered, rng.between(-9, 9)) for one in (twin, day.number())}
    rows = [
        UNITS.row(one, full_day(add_days(on, -rng.between(2, 5))), full_day(on)) for one, on in sorted(units.items())
    ]
    page = [Section(tr(_DELIVERY, number=note), (tr(TO, firm=customer.name),)), UNITS.section(rows)]
    text = tr("Serials {numbers}.", numbers=with_commas(str(row.serial) for row in rows))
    day.mail(
        rng.choice(staff_in(day, FRONT_LINE)),
        tr("Copy of a delivery note"),
        text,
        day.moment(13, 16),
        {tr(_FILE): [page]},
    )
    outcome = _accepted(serials[-1], end, request.setting(DEPOT))
    return declined("not allowed", outcome) if request.declined else outcome


def _months_on(day: str, months: int) -> str:
    year, month = divmod(12 * int(day[:4]) + int(day[5:7]) - 1 + months, 12)
    return f"{year}-{month + 1:02}{day[7:]}"


def _accepted(serial: int, end: str, depot: str) -> Outcome:
    covered = said(_COVERED, last_day_of_cover=end)
    return done(SendMail((depot,), said(_SUBJECT, serial=serial), covered), answer=covered)


def _records(office: Office, phrase: Phrase, slot: str, number: int) -> Iterator[Reading]:
    return filter(None, (phrase.read(one.text, **{slot: number}) for one in office.mail.search(str(number))))


def _traced(office: Office, request: Request, *, extended: bool = True, inherits: bool = True) -> Outcome:
    serials, days = [request.slots.serial], 0
    for serial in serials:  # It grows by each one's predecessor.
        serials += [one.old for one in _records(office, SWAPPED, "new", serial)]
        days += sum(
            one.days for one in _records(office, REPAIRED, "serial", serial) if inherits or serial == serials[0]
        )
    mail = just_one(
        (one for one in office.mail.search(str(serials[-1])) if tr(_FILE) in one.files), "the delivery note"
    )
    head, *tables = office.mail.attachment(mail, tr(_FILE))
    delivered = just_one((row.delivered for row in UNITS.read(tables) if row.serial == serials[-1]), "the unit")
    months, note = request.setting(TERM, field_of(TO, head.paragraphs[0])), int(field_of(_DELIVERY, head.heading))
    months += sum(one.months for one in _records(office, EXTENDED, "note", note) if extended)
    end = add_days(_months_on(parse_day(delivered, office.today), months), days)
    if request.details["date of failure"] > end:
        return declined("not allowed")
    return _accepted(serials[0], end, request.setting(DEPOT))


def work(office: Office, request: Request) -> Outcome:
    return _traced(office, request)


@errand_mistake
def misses_the_extension(office: Office, request: Request) -> Outcome:
    return _traced(office, request, extended=False)


@errand_mistake
def forgets_the_repairs_of_replaced_units(office: Office, request: Request) -> Outcome:
    return _traced(office, request, inherits=False)
