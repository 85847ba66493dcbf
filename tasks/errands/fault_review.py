"""Book a review of a fault that is filed today, under its case's number, at the first time when everybody is free."""

from deskproof.checkers import DAY, NUMBER, REFERENCE, TIME, Phrase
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

from . import file_fault
from ._support import COVER_RULE, OWNERS, acting_for, stand_in

LENGTH = Setting("review length", NUMBER, (30, 60, 90, 120))
_TITLE = Phrase("Review of <case number>", case_number=REFERENCE)
_ANSWER = Phrase("Booked for <start time>", start_time=TIME)
_STARTS = range(9 * 60, 17 * 60, 30)

ERRAND = Errand(
    titles=("Fault reviews", "Going over an error"),
    page=(
        LazyText(
            """A colleague may want a review of an error that a customer has reported to you. File the error's case first, as the review needs its number.
            The attendees are that colleague and the engineer. The engineer is the owner of the error's area in “Owners by area”, or their stand-in on the meeting date. {cover_rule}
            The review lasts the review length for the colleague who asks, which is in minutes. On the meeting date, find the earliest start on the hour or half hour, from 09:00, at which it ends by 17:00 and the calendar has you and both attendees free throughout. If there is none, decline as “not possible”.
            Otherwise book it with no room, under the title {title}, and answer {answer}.""",
            cover_rule=COVER_RULE[0],
            title=_TITLE,
            answer=_ANSWER,
        ),
        LazyText(
            """A colleague may ask for a meeting to go over an error that a customer has sent in. That error's own case must be filed first.
            Three people meet: you, the requester and the engineer. The engineer is the person whom “Owners by area” lists for the error's area, unless somebody replaces them on the meeting date. {cover_rule}
            The meeting takes the requester's review length, in minutes, and lies between 09:00 and 17:00 on the meeting date. It starts at the first full or half hour from which the calendars of all three are free for that long. Where there is no such start, turn the job down as “not possible”.
            Where there is one, put {title} in the calendar, without a room, and invite just the other two. Reply {answer}.""",
            cover_rule=COVER_RULE[1],
            title=_TITLE,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Once you have filed error <code>, please book us a review of it.",
        "I hear a customer has hit error <code>. Can we sit down over it when it's logged?",
        "Let's meet about error <code>, as soon as it has a case number.",
        "When error <code> is in the tracker, find us a slot to go through it.",
        "I'd like to talk error <code> over with you. Would you put that in the calendar?",
        "Please set up a session for us on the reported fault, error <code>.",
        "Could you schedule a post-mortem with me for error <code>?",
        "We should look at error <code> together, so send me an invitation.",
        code=NUMBER,
    ),
    topic="the review of error <code>",
    details={"meeting date": Detail(DAY)},
    settings=(LENGTH,),
    tables=(OWNERS,),
    apps=("casetracker", "calendar"),
    skills=("lookup", "scheduling"),
    declines=True,
    follows="file-fault",
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    rng, firm, fault = day.rng, day.firm, request.follows.slots
    others = [firm.workday(ahead) for ahead in rng.sample(range(2, 20), 5)]
    when = request.detail("meeting date", day.own_day(), others)
    owner = acting_for(day, next(row.owner for row in day.rows(OWNERS) if row.area == fault.area), when)
    engineer = next(key for key in firm.staff if firm.name_of(key) == owner)
    request.make(asker := rng.choice([key for key in day.cases.team if key != engineer]), code=fault.code)
    minutes = request.setting(LENGTH, firm.name_of(asker))
    start = rng.choice([one for one in _STARTS if one + minutes <= 17 * 60])
    day.planner.keep_free(span(when, 0, 24 * 60), asker, engineer, firm.me)
    # Up to the slot, or all day if there is to be none, busy times leave only gaps that are too short.
    end, reached = 17 * 60 if request.declined else start, 9 * 60
    while reached < end:
        begins = min(reached + rng.choice(range(0, minutes, 30)), end - 30)
        reached = min(begins + rng.choice((30, 60, 90, 120)), end)
        day.planner.block(span(when, begins, reached - begins), rng.choice((asker, engineer)))
    if not request.declined and rng.chance(60) and start + minutes < 16 * 60:
        day.planner.block(span(when, start + minutes, 60), rng.choice((asker, engineer)))
    outcome = _review(fault.code, (firm.name_of(asker), owner), when, start, minutes)
    return declined("not possible", outcome) if request.declined else outcome


def _review(code: int, attendees: tuple[str, ...], day: str, start: int, minutes: int) -> Outcome:
    title = said(_TITLE, case_number=filed(said(file_fault.TITLE, code=code)))
    return done(Book(title, day, start, minutes, attendees), answer=said(_ANSWER, start_time=start))


def _first_gap(office: Office, request: Request, cover_on: str, needed: int | None = None) -> Outcome:
    code, day, minutes = request.slots.code, request.details["meeting date"], request.setting(LENGTH, request.asker)
    reports = (file_fault.ERRAND.request.read(one.text, code=code) for one in office.mail.search(str(code)))
    area = just_one({one.area for one in reports if one}, "the area")
    owner = just_one((row.owner for row in request.rows(OWNERS) if row.area == area), "the owner")
    attendees = tuple(dict.fromkeys((request.asker, stand_in(office, owner, cover_on))))
    times = office.calendar.availability(day, attendees)
    for start in (one for one in _STARTS if one + minutes <= 17 * 60):
        if all(times.is_free(who, start, needed or minutes) for who in ("You", *attendees)):
            return _review(code, attendees, day, start, minutes)
    return declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, request.details["meeting date"])


@errand_mistake
def invites_the_owner_of_the_case(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, office.today)


@errand_mistake
def takes_a_gap_that_is_too_short(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, request.details["meeting date"], 30)
