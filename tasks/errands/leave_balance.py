"""Tell an approver how much leave somebody has left, from their record and what has changed since it was drawn up."""

from collections.abc import Iterable
from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase, keyed
from deskproof.core.dates import add_days, as_date, weekday
from deskproof.core.sections import Section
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
    just_one,
    said,
)

from ._hires import staff_clerk

ALLOWANCE = Setting("leave allowance", NUMBER, range(25, 33))
CARRIED = Setting("carry-over cap", NUMBER, range(3, 8))
_HEAD = Table("", approver=WORDS, unused_last_year=NUMBER)
_KINDS = keyed("holiday", "unpaid", "training", context="leave")
_STATUSES = keyed("approved", "refused", "pending", context="leave")
_SUBJECT = mark("Leave record of {name}")
_BOOKINGS = Table("Bookings", booking=NUMBER, first_day=DAY, last_day=DAY, kind=_KINDS, status=_STATUSES)
_CHANNEL, _FILE, _FIRST_MONDAY = mark("#leave-desk"), mark("Leave record.pdf"), "2027-01-11"
_ANSWER = Phrase("Days left: <number of days>", number_of_days=NUMBER)
# fmt: off
_APPROVES = Phrase(
    "Booking <booking> is now approved.", "I have signed off booking <booking>.", "Approval has come for <booking>.",
    "Booking <booking> has gone through.", "It's a yes to booking <booking>.", "Count <booking> as approved.",
    "The approver has agreed to <booking>.", "Marked <booking> as granted.",
    booking=NUMBER,
)
_CANCELS = Phrase(
    "Booking <booking> is cancelled.", "I have struck out booking <booking>.", "The days of <booking> are given back.",
    "Booking <booking> no longer stands.", "Treat <booking> as never booked.", "We have voided booking <booking>.",
    "Cancellation received for <booking>.", "Booking <booking> has been taken off the record.",
    booking=NUMBER,
)
_ENDS = Phrase(
    "Booking <booking> should end on <day>.", "The last day of <booking> is really <day>.",
    "I have changed <booking> to finish on <day>.", "Read <day> as the final day of booking <booking>.",
    "New last day for <booking>: <day>.", "Booking <booking> is corrected to run through <day>.",
    "For <booking>, the last day off is <day>.", "The end of booking <booking> moves to <day>.",
    booking=NUMBER, day=DAY,
)
# fmt: on

ERRAND = Errand(
    titles=("Leave balances", "How much holiday is left"),
    page=(
        LazyText(
            """A colleague may ask how much leave somebody has left this year. You have been mailed that person's leave record. If it does not name the colleague who asks as the approver, decline as “not allowed”.
            The sender of the record posts later changes in {channel}, by the booking's number. Apply those, and nobody else's. Absences in the calendar or in other messages do not count.
            The person has the leave allowance, plus the days unused last year, of which no more than the carry-over cap count. Both settings are in days. Use any exception for the person whose leave it is.
            Subtract every booking, past or coming, whose kind is holiday and whose status is approved. It takes each Monday to Friday from its first day to its last, both included. Public holidays and closures make no difference.
            Answer {answer}.""",
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
        LazyText(
            """Questions about a person's remaining leave are answered from their leave record, which is in your mail, and only to the approver whom it names. For anyone else that is “not allowed”.
            Bring the record up to date from {channel}, where bookings go by number. Only posts there by the colleague who mailed you the record count, and no absence that you find anywhere else.
            Add the days unused last year, up to the carry-over cap, to the days of the leave allowance. If the person on the record has settings of their own, use those. Take off the approved bookings of the kind holiday, whether or not they have been taken yet. Each costs all its days, first and last included, except Saturdays and Sundays; no other day is free.
            Reply {answer}.""",
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "How many days of leave does <person> have left this year?",
        "Could you tell me the holiday balance of <person>?",
        "I'm planning cover, and need to know how much leave <person> can still book.",
        "What remains of this year's holiday for <person>?",
        "Please work out the days off that <person> still has in hand.",
        "Before I agree to more time off for <person>, how much is left?",
        "Quick one: where does <person> stand on unbooked leave?",
        "Kindly let me have the remaining leave of <person>, in days.",
        person=WORDS,
    ),
    topic="the leave balance of <person>",
    settings=(ALLOWANCE, CARRIED),
    skills=("arithmetic", "attachments", "dates", "question"),
    declines=True,
)


def _clerk(day: Day) -> str:
    day.add_channel(tr(_CHANNEL), tr("Changes to leave bookings"), day.firm.staff)
    for phrase in (_APPROVES, _CANCELS):
        day.post(tr(_CHANNEL), staff_clerk(day), phrase.write(day.rng, booking=day.number()), day.moment(3, 8))
    return staff_clerk(day)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level, clerk = day.rng, day.firm, day.level.number, day.once(_clerk)
    _, person = day.fresh([(_FILE, key) for key in firm.staff])
    approver, other = rng.sample([key for key in firm.colleagues if key not in (person, clerk)], 2)
    request.make(other if request.declined else approver, person=(name := firm.name_of(person)))
    unused = rng.between(1, 9) if level > 1 else 0
    left = request.setting(ALLOWANCE, name) + min(unused, request.setting(CARRIED, name))
    count, rows = rng.between(2 * level + 1, 2 * level + 3), []
    changed = rng.sample(range(count), level - 1)
    for place, fortnight in enumerate(sorted(rng.sample(range(23), count))):
        first, days = 10 * fortnight + rng.below(5), rng.between(1, 4)
        row = _BOOKINGS.row(day.number(), _workday(first), _workday(first + days - 1), "holiday", "approved")
        if not (counts := days <= left and rng.chance(70 if level > 1 else 90)):
            vars(row).update(rng.choice(({"kind": "unpaid"}, {"kind": "training"}, {"status": "refused"})))
        left -= days * counts
        if place in changed:
            _change(day, row, _workday(first + rng.choice([one for one in range(5) if one != days - 1])), counts)
        rows.append(row)
    period = rng.pick(Texts("For the calendar year 2027.", "It covers all of 2027."))
    head = Section(tr(_SUBJECT, name=name), (period,))
    page = [head, _HEAD.section([_HEAD.row(firm.name_of(approver), unused)]), _BOOKINGS.section(rows)]
    cover = rng.pick(Texts("As it stands today.", "The latest print-out is attached."))
    day.mail(clerk, head.heading, cover, day.moment(9, 12), {tr(_FILE): [page]})
    outcome = done(answer=said(_ANSWER, number_of_days=left))
    return declined("not allowed", outcome) if request.declined else outcome


def _change(day: Day, row: SimpleNamespace, other_end: str, counts: bool) -> None:
    """Puts the row back to how it was before a post of the clerk's, or has somebody else post in vain."""
    rng, author, number = day.rng, day.once(_clerk), row.booking
    if counts and rng.chance(25):
        author = rng.choice([key for key in day.firm.colleagues if key != author])
        text = rng.choice((_CANCELS.write(rng, booking=number), _ENDS.write(rng, booking=number, day=other_end)))
    elif row.status == "refused":
        text, row.status = _CANCELS.write(rng, booking=number), "approved"
    elif rng.chance(50):
        text, row.status = _APPROVES.write(rng, booking=number), "pending"
    else:
        text, row.last_day = _ENDS.write(rng, booking=number, day=row.last_day), other_end
    day.post(tr(_CHANNEL), author, text, day.moment(3, 8))


def _workday(number: int) -> str:
    return add_days(_FIRST_MONDAY, 7 * (number // 5) + number % 5)


def _taken(rows: Iterable[SimpleNamespace], week: int) -> int:
    counted = (row for row in rows if (row.kind, row.status) == ("holiday", "approved"))
    spans = ((row.first_day, (as_date(row.last_day) - as_date(row.first_day)).days + 1) for row in counted)
    return sum((weekday(first) + step) % 7 < week for first, days in spans for step in range(days))


def _balance(office: Office, request: Request, *, updated: bool = True, week: int = 5) -> Outcome:
    subject = tr(_SUBJECT, name=(name := request.slots.person))
    mail = just_one((one for one in office.mail.search(f'subject:"{subject}"') if one.where == subject), "the record")
    sections = office.mail.attachment(mail, tr(_FILE))
    head, rows = just_one(_HEAD.read(sections), "the approver"), _BOOKINGS.read(sections)
    if head.approver != request.asker:
        return declined("not allowed")
    for note in (one for one in office.chat.search(tr(_CHANNEL)) if updated and one.author == mail.author):
        for row in (row for row in rows if str(row.booking) in note.text):
            if told := _ENDS.read(note.text):
                row.last_day = told.day
            else:
                row.status = "approved" if _APPROVES.read(note.text) else "cancelled"
    granted = request.setting(ALLOWANCE, name) + min(head.unused_last_year, request.setting(CARRIED, name))
    return done(answer=said(_ANSWER, number_of_days=granted - _taken(rows, week)))


def work(office: Office, request: Request) -> Outcome:
    return _balance(office, request)


@errand_mistake
def goes_by_the_record_alone(office: Office, request: Request) -> Outcome:
    return _balance(office, request, updated=False)


@errand_mistake
def counts_weekends(office: Office, request: Request) -> Outcome:
    return _balance(office, request, week=7)
