"""Say how much billable time has gone into a case, from the entries in its comments and in those of its duplicates."""

from deskproof.checkers import DAY, NUMBER, REFERENCE, Phrase
from deskproof.tasks import LazyText
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    done,
    errand_mistake,
    said,
)

from ._support import CONTRACTS, OFFICE, contract_of, staff_in

UNIT = Setting("billing increment", NUMBER, (5, 10, 15, 20, 30))

WORKED = Phrase(
    "Spent <minutes> minutes on their configuration.",
    "A call with the customer, <minutes> minutes.",
    "Going through their logs took <minutes> minutes.",
    "Logging <minutes> minutes for a remote session.",
    "Time entry: <minutes> minutes of testing with their data.",
    "I put <minutes> minutes into a workaround for them.",
    "Another <minutes> minutes, checking their settings.",
    "Showed their staff what to do, which was <minutes> minutes.",
    minutes=NUMBER,
)
UNBILLED = Phrase(
    "Spent <minutes> minutes driving to their site.",
    "The train back from the customer, <minutes> minutes.",
    "Undoing a slip of my own took <minutes> minutes.",
    "Logging <minutes> minutes for repairing what our own patch broke.",
    "Time entry: <minutes> minutes on the road to them.",
    "I put <minutes> minutes into redoing a step that I had botched.",
    "Another <minutes> minutes, putting right an error that we made.",
    "Travelled out to see them, which was <minutes> minutes.",
    minutes=NUMBER,
)
RESTATED = Phrase(
    "My entry of <day> should have said <minutes> minutes.",
    "I misread my timer on <day>: it was really <minutes> minutes.",
    "Please read <minutes> minutes for what I logged on <day>.",
    "Correcting my time of <day> to <minutes> minutes.",
    "What I booked on <day> was off, and comes to <minutes> minutes in all.",
    "The true figure for my entry on <day> is <minutes> minutes.",
    "For <day>, replace my figure with <minutes> minutes.",
    "My notes show <minutes> minutes for <day>, not what I wrote above.",
    day=DAY,
    minutes=NUMBER,
)
_ANSWER = Phrase("Billable minutes: <minutes>", minutes=NUMBER)

ERRAND = Errand(
    titles=("Billable time", "Time spent on a case"),
    page=(
        LazyText(
            """A colleague may ask how much time can be billed for a case. Engineers enter their time in its comments. Include the cases that duplicate it, and those that duplicate them, but none that is linked in another way.
            Count the entries that were posted up to and including the cut-off date. Travel is not billed, nor is putting right our own mistakes. An engineer may correct an entry of theirs in a later comment on the same case, which holds even if it comes after the cut-off date.
            Round each entry up to a multiple of the billing increment for the customer's firm, which is in minutes, and then add the entries up. The firm's plan makes no difference.
            Change nothing, and answer {answer}.""",
            answer=_ANSWER,
        ),
        LazyText(
            """To say what a case has cost in time, add up the minutes in its comments, and in those of every case that is its duplicate, directly or through another. Cases that merely relate to it stay out.
            Skip journeys, the repair of errors of our own, and entries posted after the cut-off date. Where somebody has since restated one of their figures on that case, whenever that was, use the new one.
            Each entry is charged in whole billing increments, so round it up before adding. The increment is in minutes, and is that of the firm that reported the case, on whatever plan.
            The reply is {answer}, and there is nothing else to do.""",
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "How much time can we bill for <case>?",
        "I'm drawing up the invoice for <case>. What are its billable minutes?",
        "Could you total the chargeable time on <case> for me?",
        "What does the billable work on <case> come to?",
        "The customer wants to know how many minutes <case> will cost them.",
        "Please tell me the time that we can charge under <case>.",
        "I need the billable total of <case>. What is it?",
        "Would you add up the minutes to be invoiced for <case>?",
        case=REFERENCE,
    ),
    topic="the billable time on <case>",
    details={"cut-off date": Detail(DAY)},
    settings=(UNIT,),
    tables=(CONTRACTS,),
    apps=("casetracker",),
    skills=("arithmetic", "history", "question"),
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level, customer = day.rng, day.firm, day.level.number, day.rng.choice(day.firm.customers)
    unit, draft = request.setting(UNIT, customer.name), day.cases.case("New", reporter=rng.choice(customer.contacts))
    cutoff, *others = (firm.workday(-ago) for ago in rng.sample(range(4, 10), 6))
    request.detail("cut-off date", cutoff, others)
    counted, total = list[str](), 0
    for place, kind in enumerate(("own", "duplicates", "relates to", "duplicates")[: (1, 1, 2, 3, 4)[level - 1]]):
        own = draft if kind != "relates to" else day.cases.case("New", reporter=draft.reporter)
        own = own._replace(status="Closed" if kind == "duplicates" else "In progress", owner=rng.choice(day.cases.team))
        case = day.cases.file(own, day.moment(20 - place, 20 - place))
        day.cases.move(case, own.owner, own.status, day.moment(3, 3) if kind == "duplicates" else day.moment(16, 16))
        if counted:
            day.cases.link(case, "relates to" if kind == "relates to" else "duplicates", rng.choice(counted))
        counted += [case] * (kind != "relates to")
        for ago in [rng.between(10, 15), *rng.sample(range(4, 10), 1 if place else min(level + 1, 5))]:
            engineer, (minutes, mended) = rng.choice(day.cases.team), rng.sample(range(10, 125), 2)
            phrase, sent = UNBILLED if level > 2 and ago < 10 and rng.chance(25) else WORKED, day.moment(ago, ago)
            day.cases.comment(case, engineer, phrase.write(rng, minutes=minutes), sent)
            if level > 3 and rng.chance(25):
                restated = RESTATED.write(rng, day=sent[:10], minutes=(minutes := mended))
                day.cases.comment(case, engineer, restated, day.moment(3, ago - 1))
            total += _rounded(minutes, unit) * (case in counted and phrase is WORKED and sent[:10] <= cutoff)
    request.make(rng.choice(staff_in(day, OFFICE)), case=counted[0])
    return done(answer=said(_ANSWER, minutes=total))


def _rounded(minutes: int, unit: int) -> int:
    return minutes + -minutes % unit


def _added(office: Office, request: Request, *, linked: bool = True, restated: bool = True) -> Outcome:
    cases, entries = [office.cases.read(request.slots.case)], {}
    unit = request.setting(UNIT, contract_of(request, cases[0].description.author).customer)
    for case in cases:  # It grows by each one's duplicates.
        cases += [office.cases.read(other) for how, other in case.links if linked and how == "is duplicated by"]
        for note in case.comments:
            if (entry := WORKED.read(note.text)) and note.sent[:10] <= request.details["cut-off date"]:
                entries[note.where, note.sent[:10]] = entry.minutes
            elif restated and (entry := RESTATED.read(note.text)) and (note.where, entry.day) in entries:
                entries[note.where, entry.day] = entry.minutes
    return done(answer=said(_ANSWER, minutes=sum(_rounded(one, unit) for one in entries.values())))


def work(office: Office, request: Request) -> Outcome:
    return _added(office, request)


@errand_mistake
def leaves_out_the_duplicates(office: Office, request: Request) -> Outcome:
    return _added(office, request, linked=False)


@errand_mistake
def misses_a_corrected_entry(office: Office, request: Request) -> Outcome:
    return _added(office, request, restated=False)
