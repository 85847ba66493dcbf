"""Move a hire's first-day meetings to their new start date, and cancel those for which somebody is then away."""

from collections.abc import Sequence

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase
from deskproof.tasks import LazyText, Texts, tr
from deskproof.tasks.calendar import span
from deskproof.tasks.days import (
    Cancel,
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Reschedule,
    declined,
    done,
    errand_mistake,
    said,
)

from ._hires import OFFER_RULES, Offer, any_terms, new_hire, plant_offer, read_offer, staff_id, start_day

_ANSWER = Phrase("Moved <number moved>, cancelled <number deleted>", number_moved=NUMBER, number_deleted=NUMBER)
# fmt: off
_SESSIONS = Texts(
    "Building tour", "Badge and keys", "Payroll forms", "Pension briefing", "Security basics", "Fire safety walk",
    "Product overview", "Meet the team", "Accounts set-up", "Expenses explained",
)
_SHARED = Phrase(
    "Another hire, <other>, sits in as well.", "This is also for <other>, who starts that day.",
    "We take <other> through it at the same time.", "A joint session with fellow newcomer <other>.",
    "New starter <other> comes along too.", "It doubles as the session for <other>.",
    "Two hires attend, the second being <other>.", "Shared with <other>, who is just as new.",
    other=WORDS,
)
# fmt: on
_OWN = Texts("Bring the checklist.", "Meet at reception.", "No slides needed.", "Allow time for questions.")

ERRAND = Errand(
    titles=("A start date moves", "When a newcomer comes on another day"),
    page=(
        LazyText(
            """A case may ask you to move a hire's meetings to a revised start date.
            {offer_rules}
            If the calendar shows the hire's manager as away on the revised start date, decline as “not possible”. Only the calendar says who is away, and being busy is not being away. Site closures make no difference.
            The hire's meetings are those in your calendar whose title has their full name or their offer's number. Leave alone any whose notes say that it serves another hire too.
            Take each of the others in turn. If one of its attendees is away on the revised start date, delete it. If none is, move it to that date, at the same time of day, whatever else is on then. Either way, notify the attendees.
            Answer {answer}, counting the meetings in figures.""",
            offer_rules=OFFER_RULES[0],
            answer=_ANSWER,
        ),
        LazyText(
            """Changes to a newcomer's first day come as cases.
            {offer_rules}
            A revised start date on which their manager is away is “not possible”. Away means shown so in the calendar, and not merely busy; a closure of the site is no obstacle.
            If the manager is not away, find the meetings in your calendar that are titled with the newcomer's full name or with the number of their offer. One that they share with a second newcomer, as its notes will say, stays as it is.
            Of the rest, delete those with an attendee who is away on the revised start date, and shift the others to that date, keeping their times even if they clash. Have the attendees notified in both cases.
            Reply {answer}, giving the two counts of meetings as figures.""",
            offer_rules=OFFER_RULES[1],
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "We have agreed another first day with <hire>. Please move their meetings.",
        "It turns out that <hire> can't begin when planned, so the calendar needs to follow.",
        "Could you shift the day-one sessions for <hire>? They are coming on a different day.",
        "The arrival of <hire> has been rearranged. Would you rebook what we had lined up?",
        "Everything booked for <hire> is on the wrong day now. Can you put that right?",
        "Kindly carry the first-day programme of <hire> over to their changed date.",
        "Our hire <hire> has asked to join on another day, and we said yes. Do update the meetings.",
        "I'm afraid the schedule for <hire> has to move, along with their first day.",
        hire=WORDS,
    ),
    topic="the change of date for <hire>",
    details={"revised start date": Detail(DAY, ask="Recruiter")},
    apps=("casetracker", "calendar"),
    skills=("attachments", "scheduling", "search"),
    via="case",
    declines=True,
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, planner, level = day.rng, day.firm, day.planner, day.level.number
    hire, old, new = new_hire(day), start_day(day), start_day(day)
    request.make(rng.choice(firm.colleagues), hire=hire)
    wrong = (firm.workday(ahead) for ahead in rng.sample(range(9, 30), 6))
    request.detail("revised start date", new, [one for one in wrong if one != old])
    offer = plant_offer(day, hire, any_terms(day, hire, old), ("manager", "job", "site"))
    manager, former = staff_id(day, offer.terms.manager), staff_id(day, offer.first.manager)
    whole, guests = span(new, 0, 24 * 60), rng.shuffled([key for key in firm.staff if key not in (manager, former)])
    planner.keep_free(whole)
    if request.declined or (former != manager and rng.chance(60)):
        planner.block(whole, manager if request.declined else former, away=True)
    count = rng.between(*((2, 2), (2, 3), (3, 3), (3, 4), (4, 5))[level - 1])
    fates = ["moves", *(rng.choice(("moves", "goes", "stays")[:level]) for _ in range(count - 1))]
    moved, cancelled = list[str](), list[str]()
    sessions, hours = rng.sample(rng.share(_SESSIONS), count), rng.sample(range(9, 17), count)
    for fate, session, hour in zip(fates, sessions, hours, strict=True):
        by_number = tr("{session}, offer {number}", session=session, number=offer.number)
        title = by_number if level > 2 and rng.chance(40) else tr("{session} for {hire}", session=session, hire=hire)
        notes = _SHARED.write(rng, other=new_hire(day)) if fate == "stays" else rng.pick(_OWN)
        people = [guests.pop() for _ in range(rng.between(1, 2))]
        planner.plant(planner.meeting(title, span(old, 60 * hour, rng.choice((30, 60))), people, notes=notes))
        if fate == "goes":
            planner.block(whole, people[0], away=True)
            cancelled.append(title)
        elif fate == "moves":
            moved.append(title)
    outcome = _rebooked(old, new, moved, cancelled)
    return declined("not possible", outcome) if request.declined else outcome


def _rebooked(old: str, new: str, moved: Sequence[str], cancelled: Sequence[str]) -> Outcome:
    return done(
        *(Reschedule(title, old, to_day=new, notify=True) for title in sorted(moved)),
        *(Cancel(title, old, notify=True) for title in sorted(cancelled)),
        answer=said(_ANSWER, number_moved=len(moved), number_deleted=len(cancelled)),
    )


def _follow(office: Office, request: Request, offer: Offer, *marks: str) -> Outcome:
    new, old = request.details["revised start date"], offer.terms.start
    titles = [one.title for one in office.calendar.on(old) if any(mark in one.title for mark in marks)]
    facts = {title: office.calendar.read(title, old) for title in titles}
    own = {title: one.attendees for title, one in facts.items() if not _SHARED.read(one.notes)}
    people = sorted({offer.terms.manager, *(name for names in own.values() for name in names)})
    busy = office.calendar.availability(new, people).busy
    if busy[offer.terms.manager].away:
        return declined("not possible")
    cancelled = [title for title, names in own.items() if any(busy[name].away for name in names)]
    return _rebooked(old, new, [title for title in own if title not in cancelled], cancelled)


def work(office: Office, request: Request) -> Outcome:
    offer = read_offer(office, request.slots.hire)
    return _follow(office, request, offer, request.slots.hire, str(offer.number))


@errand_mistake
def looks_only_for_the_name(office: Office, request: Request) -> Outcome:
    return _follow(office, request, read_offer(office, request.slots.hire), request.slots.hire)


@errand_mistake
def asks_after_the_former_manager(office: Office, request: Request) -> Outcome:
    offer = read_offer(office, request.slots.hire)
    return _follow(office, request, offer._replace(terms=offer.first), request.slots.hire, str(offer.number))
