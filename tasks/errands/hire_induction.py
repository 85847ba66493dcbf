"""Book the induction of a hire whose equipment is ordered today, with their manager and whoever hosts at their site."""

from deskproof.checkers import NUMBER, REFERENCE, TIME, WORDS, Phrase
from deskproof.tasks import LazyText
from deskproof.tasks.calendar import span
from deskproof.tasks.days import (
    Book,
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    declined,
    done,
    errand_mistake,
    filed,
    just_one,
    said,
)

from ._hires import OFFER_RULES, SITES, Terms, offers, read_offer, staff_id
from .hire_equipment import TITLE as EQUIPMENT

LENGTH = Setting("induction length", NUMBER, (30, 60, 90, 120))
_TITLE = Phrase("Induction of <hire>, kit <case number>", hire=WORDS, case_number=REFERENCE)
_ANSWER = Phrase("The induction is at <start time>", start_time=TIME)
_OPENS, _LUNCH, _CLOSES = 9 * 60, 12 * 60, 17 * 60

ERRAND = Errand(
    titles=("Inductions", "A newcomer's first meeting"),
    page=(
        LazyText(
            """A colleague may ask for the induction of a hire whose equipment you order today. It takes place on the hire's start date.
            {offer_rules}
            The two attendees are the hire's manager and the host of the hire's site in “Our sites”. If the calendar shows the host as away for that day, the second host comes instead. Being busy is not being away.
            The induction length is in minutes. Find the first start on the hour or half hour, at or after the earliest start time, at which the calendar shows you and both attendees as free throughout. It must end by 17:00, and no part of it may lie between 12:00 and 13:00. If there is no such start, decline as “not possible”.
            Otherwise book it, with no room, under the title {title}, which takes the number of the case that you filed for the equipment. Answer {answer}.""",
            offer_rules=OFFER_RULES[0],
            title=_TITLE,
            answer=_ANSWER,
        ),
        LazyText(
            """Once you have filed the case for a newcomer's equipment, a colleague can have their induction booked for their start date.
            {offer_rules}
            It is attended by just their manager and their site's host, whom “Our sites” names. A host who is away all that day according to the calendar, and not merely busy, is replaced by the second host.
            It lasts the induction length, in minutes, begins at a full or half hour no sooner than the earliest start time, stays clear of lunch (12:00 to 13:00) and is over by 17:00. Choose the first such time that all three of you have free in the calendar. With none, the job is “not possible”.
            When you have a time, invite the two to an event without a room, called {title} after the equipment's case, and reply {answer}.""",
            offer_rules=OFFER_RULES[1],
            title=_TITLE,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "When the kit for <hire> is on order, please book their induction.",
        "Could you put an induction for <hire> in the calendar?",
        "We still owe <hire> a first-day briefing. Would you find a slot?",
        "Do schedule the opening session with <hire>, once their equipment has a case.",
        "Nobody has fixed a time to show <hire> the ropes. Can you?",
        "Kindly send out the invitation for inducting <hire>.",
        "I'd like day one for <hire> to have its induction booked, please.",
        "Our new colleague <hire> needs the usual introductory meeting set up.",
        hire=WORDS,
    ),
    topic="the induction of <hire>",
    details={"earliest start time": Detail(TIME)},
    settings=(LENGTH,),
    tables=(SITES,),
    apps=("casetracker", "calendar"),
    skills=("attachments", "scheduling", "search"),
    declines=True,
    follows="hire-equipment",
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    rng, hire, minutes = day.rng, request.follows.slots.hire, request.setting(LENGTH)
    request.make(rng.choice(day.firm.colleagues), hire=hire)
    terms, mornings = day.once(offers)[hire].terms, range(_OPENS, _LUNCH, 30)
    earliest = request.detail("earliest start time", rng.choice(mornings), mornings)
    site = next(row for row in day.rows(SITES) if row.site == terms.site)
    is_away = day.level.number > 2 and rng.chance(50)
    names = terms.manager, site.second_host if is_away else site.host
    guests, whole = [staff_id(day, name) for name in names], span(terms.start, 0, 24 * 60)
    day.planner.keep_free(whole, day.firm.me, *guests, staff_id(day, site.host))
    if is_away:
        day.planner.block(whole, staff_id(day, site.host), away=True)
    starts = _starts(earliest, minutes)
    start = rng.choice(starts[:6])
    # Each time before the slot, or every time if there is to be none, is spoilt by one of the two.
    end, reached = _CLOSES if request.declined else start, 0
    for one in starts:
        if reached <= one < end:
            begins = rng.choice(range(one, min(one + minutes, end), 30))
            reached = min(begins + rng.choice((30, 60, 90)), end)
            day.planner.block(span(terms.start, begins, reached - begins), rng.choice(guests))
    if rng.chance(60) and start + minutes < _CLOSES - 60:
        day.planner.block(span(terms.start, start + minutes, 60), rng.choice(guests))
    outcome = _induction(hire, terms.start, start, minutes, names)
    return declined("not possible", outcome) if request.declined else outcome


def _starts(earliest: int, minutes: int) -> list[int]:
    return [one for one in range(earliest, _CLOSES - minutes + 1, 30) if not _LUNCH - minutes < one < _LUNCH + 60]


def _induction(hire: str, day: str, start: int, minutes: int, guests: tuple[str, ...]) -> Outcome:
    title = said(_TITLE, hire=hire, case_number=filed(said(EQUIPMENT, hire=hire)))
    return done(Book(title, day, start, minutes, tuple(sorted(set(guests)))), answer=said(_ANSWER, start_time=start))


def _first_gap(office: Office, request: Request, terms: Terms, *, asks_the_host: bool = True) -> Outcome:
    site = just_one((row for row in request.rows(SITES) if row.site == terms.site), "the site")
    minutes = request.setting(LENGTH)
    times = office.calendar.availability(terms.start, sorted({terms.manager, site.host, site.second_host}))
    guests = terms.manager, site.second_host if times.busy[site.host].away else site.host
    for start in _starts(request.details["earliest start time"], minutes):
        if all(times.is_free(who, start, minutes) for who in ("You", *guests[: 1 + asks_the_host])):
            return _induction(request.slots.hire, terms.start, start, minutes, guests)
    return declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, read_offer(office, request.slots.hire).terms)


@errand_mistake
def goes_by_the_letter_alone(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, read_offer(office, request.slots.hire).first)


@errand_mistake
def overlooks_the_hosts_meetings(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, read_offer(office, request.slots.hire).terms, asks_the_host=False)
