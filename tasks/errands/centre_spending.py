"""Tell the head of a cost centre what it spent between two days, from a journal of hundreds of rows."""

from collections.abc import Iterable

from deskproof.checkers import AMOUNT, DAY, WORDS, Phrase
from deskproof.tasks import LazyText
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._closing import CENTRE, MOVED, RULE, centres, journal, period, read_journal, spent


def _heads(day: Day) -> Iterable[tuple[str, ...]]:
    for centre in day.once(centres):
        head = day.rng.choice((*day.firm.same_given, *day.firm.same_family))
        yield centre, day.firm.name_of(head), day.firm.name_of(day.rng.choice(day.firm.colleagues))


HEADS = Table("Heads of centres", _heads, centre=WORDS, head=WORDS, deputy=WORDS)
PHRASES = (MOVED,)
_ANSWER = Phrase("The centre spent <amount>", amount=AMOUNT)

ERRAND = Errand(
    titles=("What a centre has spent", "Spending enquiries"),
    page=(
        LazyText(
            """A colleague may ask what a cost centre spent from a start date to an end date, both included. Only that centre's head and deputy may know, as listed under “{heads}”. If anybody else asks, decline as “not allowed”.
            {rule}
            Add up the centre's journal entries that are dated on those days, and answer {answer}. No other sheet comes into it. Change no figure in the workbook.""",
            heads=HEADS,
            rule=RULE[0],
            answer=_ANSWER,
        ),
        LazyText(
            """A cost centre's spending is told to nobody but the two people whom the page “{heads}” names for it. An enquiry from anybody else is “not allowed”.
            {rule}
            The reply is {answer}, with the sum of the centre's journal entries from the start date up to and including the end date. Nothing from another sheet is added, and nothing is entered anywhere.""",
            heads=HEADS,
            rule=RULE[1],
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "How much has the <centre> centre spent, going by the journal?",
        "Could you total the journal for cost centre <centre> for me?",
        "I need the journal's spending figure for <centre>, please.",
        "What do the entries of the <centre> centre come to?",
        "Before my budget meeting, tell me the outgoings booked to cost centre <centre>.",
        "Kindly add up what cost centre <centre> has been charged.",
        "Quick one: what's the damage for <centre> in the journal?",
        "Please let me have the sum of the costs that the <centre> centre has run up.",
        centre=CENTRE,
    ),
    topic="the journal total for <centre>",
    details={"start date": Detail(DAY), "end date": Detail(DAY)},
    tables=(HEADS,),
    apps=("calc",),
    skills=("question", "spreadsheets", "arithmetic", "namesakes"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, entries = day.rng, day.firm, day.once(journal)
    _, centre = day.fresh([("spending", one) for one in day.once(centres)])
    row = next(one for one in day.rows(HEADS) if one.centre == centre)
    pair = next(one for one in (firm.same_given, firm.same_family) if row.head in map(firm.name_of, one))
    if request.declined:
        asker = next(one for one in pair if firm.name_of(one) != row.head)
    else:
        name = row.head if rng.chance(70) else row.deputy
        asker = next(one for one in firm.staff if firm.name_of(one) == name)
    request.make(asker, centre=centre)
    start, end = period(day)
    days = [one for ago in range(36, 2, -1) if start <= (one := firm.workday(-ago)) <= end]
    first = request.detail("start date", rng.choice(days[:3]), days[:7])
    last = request.detail("end date", rng.choice(days[-3:]), days[-7:])
    outcome = done(answer=said(_ANSWER, amount=spent(entries, centre, first, last)))
    return declined("not allowed", outcome) if request.declined else outcome


def _total(office: Office, request: Request, *without: str) -> Outcome:
    centre, first, last = request.slots.centre, request.details["start date"], request.details["end date"]
    row = just_one((one for one in request.rows(HEADS) if one.centre == centre), "the centre")
    if request.asker not in (row.head, row.deputy):
        return declined("not allowed")
    return done(answer=said(_ANSWER, amount=spent(read_journal(office, centre, without), centre, first, last)))


def work(office: Office, request: Request) -> Outcome:
    return _total(office, request)


@errand_mistake
def adds_only_the_rows_that_show(office: Office, request: Request) -> Outcome:
    return _total(office, request, "hidden")


@errand_mistake
def skips_amounts_stored_as_text(office: Office, request: Request) -> Outcome:
    return _total(office, request, "text")
