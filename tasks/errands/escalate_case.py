"""Escalate a case that has had more working time than the service terms allow, by a clock that stops while it waits."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from deskproof.checkers import NUMBER, REFERENCE, WORDS, Phrase
from deskproof.core.dates import add_days, at, minute_of, weekday
from deskproof.tasks import LazyText, Texts
from deskproof.tasks.casetracker import Priority, Status
from deskproof.tasks.days import (
    Day,
    EditCase,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    declined,
    done,
    errand_mistake,
    said,
)

from ._support import CONTRACTS, FRONT_LINE, HOLIDAYS, contract_of, holidays, old_case, staff_in

ALLOWED = Setting("service time allowance", NUMBER, range(24, 45, 4))
LEAD = Setting("escalation engineer", WORDS, lambda day: [day.firm.name_of(key) for key in day.cases.team])

_ANSWER = Phrase("Escalated, <minutes> minutes over", minutes=NUMBER)
_RAISED: dict[str, Priority] = {"Low": "Normal", "Normal": "High", "High": "Urgent"}
_OPENS, _CLOSES = 9 * 60, 17 * 60
_THEIRS = Texts(
    "The logs are on their way.", "Yes, it still happens.", "We have tried that, with no luck.", "It's on all our machines.",
    "I've sent what you asked for.", "Any news on this?",
)  # fmt: skip
_OURS = Texts(
    "I'll chase them.", "I have seen this elsewhere too.", "Noted for the weekly review.", "Keeping an eye on this."
)

ERRAND = Errand(
    titles=("Escalations", "Cases that run late"),
    page=(
        LazyText(
            """A colleague may ask you to escalate a case under the service terms. Work out how long the case's clock had run when the request was sent. The clock starts when the case is filed. It runs only from 09:00 to 17:00, Monday to Friday, and not on the days on which “Customers' holidays” has the customer's firm closed.
            The clock stops whenever the status changes to Waiting, which the case's History shows. It starts again at the next change of status. If somebody from the customer's firm comments before that, it starts again at that comment, even though the status is still Waiting. “Support contracts” lists each firm's people; the plan makes no difference.
            Compare the time with the service time allowance for the customer's firm, which is in hours. If it is not more than that, decline as “not allowed”.
            Otherwise raise the case's priority by one step, and make the escalation engineer its owner, even if they are away or off cases. Answer {answer}, with the minutes beyond the allowance.""",
            answer=_ANSWER,
        ),
        LazyText(
            """A colleague may want a case escalated because it has taken too long. Count the time that it used from the moment of filing until their request was sent. Only the hours from 09:00 to 17:00, Monday to Friday, count, and no day on which “Customers' holidays” has the customer's firm closed.
            Leave out every pause. A pause begins each time that the case's History shows it set to Waiting. It ends at the next change of status or the next comment by one of the firm's contacts, whichever comes first. The contacts are in “Support contracts”.
            Each firm has a service time allowance, in hours, whatever its plan. Where the time used is within it, turn the job down as “not allowed”.
            Where it is more, move the case up one priority, and set its owner to the escalation engineer in person, even if a colleague is covering their cases. Reply {answer}, giving the excess in minutes.""",
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please escalate <case> under the service terms.",
        "The customer on <case> says that we're out of time. If so, escalate it.",
        "I think <case> has run past what we promised. Would you escalate it?",
        "Could you check the clock on <case>, and escalate?",
        "Case <case> is dragging on, and I'd like it escalated.",
        "Kindly invoke the service terms for <case> and have it escalated.",
        "Time to escalate <case>, if the terms bear me out.",
        "I've had a complaint about how long <case> is taking. Can we escalate?",
        case=REFERENCE,
    ),
    topic="the escalation of <case>",
    settings=(ALLOWED, LEAD),
    tables=(CONTRACTS, HOLIDAYS),
    apps=("casetracker",),
    skills=("arithmetic", "dates", "history"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level, customer = day.rng, day.firm, day.level.number, day.rng.choice(day.firm.customers)
    allowed, closed = 60 * request.setting(ALLOWED, customer.name), holidays(day.rows(HOLIDAYS), customer.name)
    lead, days = request.setting(LEAD), [one for ago in range(3, 15) if (one := firm.workday(-ago)) not in closed]
    # The status goes to In progress (p) or Waiting (w), and the customer (c) or one of us (u) comments.
    stories = (
        ("p",),
        ("pwp",),
        ("pwp", "pwup"),
        ("pwcp", "wupwc", "pcwpwcp"),
        ("pwucpwp", "wcpwup", "pwpcwuc", "wccpwcp"),
    )
    story, over = rng.choice(stories[level - 1]), 0
    while not 0 < (-over if request.declined else over) <= 6 * 60:
        quarters = rng.sample(range(40 * rng.between(1, 10)), 1 + len(story))
        filed, *moments = sorted(at(days[one // 40], 8 * 60 + 15 * (one % 40)) for one in quarters)
        switches = [(moment, step != "w") for step, moment in zip(story, moments, strict=True) if step != "u"]
        over = _clock(filed, switches, request.sent, closed) - allowed
    owner = rng.choice([key for key in day.cases.team if firm.name_of(key) != lead])
    statuses: dict[str, Status] = {"p": "In progress", "w": "Waiting"}
    status, priority = statuses[story.rstrip("cu")[-1]], rng.choice(list(_RAISED))
    case = old_case(day, rng.choice(customer.contacts), filed, status=status, priority=priority, owner=owner)
    for step, moment, words in zip(story, moments, rng.shuffled(rng.share(_THEIRS)) * 3, strict=False):
        if step in statuses:
            day.cases.move(case, owner, statuses[step], moment)
        elif step == "c":
            day.cases.comment(case, rng.choice(customer.contacts), words, moment)
        else:
            day.cases.comment(case, rng.choice(day.cases.team), rng.pick(_OURS), moment)
    request.make(rng.choice(staff_in(day, FRONT_LINE)), case=case)
    outcome = _escalated(case, priority, lead, abs(over))
    return declined("not allowed", outcome) if request.declined else outcome


def _clock(filed: str, switches: Iterable[tuple[str, bool]], end: str, closed: Collection[str]) -> int:
    """In minutes. A switch is a moment, and whether the clock runs from then on."""
    minutes = 0
    for (start, runs), (stop, _) in pairwise([(filed, True), *sorted(switches), (end, False)]):
        while runs and start < stop:
            day = start[:10]
            if weekday(day) < 5 and day not in closed:
                until = min(minute_of(stop), _CLOSES) if day == stop[:10] else _CLOSES
                minutes += max(until - max(minute_of(start), _OPENS), 0)
            start = f"{add_days(day, 1)}T00:00"
    return minutes


def _escalated(case: str, priority: str, lead: str, over: int) -> Outcome:
    return done(EditCase(case, priority=_RAISED[priority], owner=lead), answer=said(_ANSWER, minutes=over))


def _timed(office: Office, request: Request, *, comments: bool = True, closures: bool = True) -> Outcome:
    case = office.cases.read(number := request.slots.case)
    contract = contract_of(request, case.description.author)
    switches = [(one.at, one.status != "Waiting") for one in office.cases.moves(number)]
    switches += [(one.sent, True) for one in case.comments if comments and one.author in contract.contacts]
    closed = holidays(request.rows(HOLIDAYS), contract.customer) if closures else set()
    used = _clock(case.description.sent, switches, request.note.sent, closed)
    if (over := used - 60 * request.setting(ALLOWED, contract.customer)) <= 0:
        return declined("not allowed")
    return _escalated(number, case.priority, request.setting(LEAD), over)


def work(office: Office, request: Request) -> Outcome:
    return _timed(office, request)


@errand_mistake
def reads_only_the_history(office: Office, request: Request) -> Outcome:
    return _timed(office, request, comments=False)


@errand_mistake
def counts_the_holidays(office: Office, request: Request) -> Outcome:
    return _timed(office, request, closures=False)
