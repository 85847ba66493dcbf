"""Book a review of a fault that is filed today, under its case's number, at the first time when everybody is free."""

from deskproof.checkers import DAY, NUMBER, REFERENCE, TIME, Phrase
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
_TITLE = Phrase("Review of <case>", case=REFERENCE)
_ANSWER = Phrase("Booked for <time>", time=TIME)
_STARTS = range(9 * 60, 17 * 60, 30)

ERRAND = Errand(
    titles=("Fault reviews", "Going over an error"),
    page=(
        f"""A colleague may want a review of an error that you file today. Book it on their day, with no room, under the title {_TITLE}, which takes the new case's number.
        The attendees are the colleague and the engineer: the owner of the error's area in “Owners by area”, or their stand-in on the day of the review. {COVER_RULE[0]}
        The review length is in minutes, and goes by the colleague who asks. Take the earliest start on the hour or half hour, from 09:00, at which you and the attendees are free and it ends by 17:00.
        Answer {_ANSWER}. If there is no such time, decline as not possible.""",
        f"""To go over one of today's errors with the colleague who asks, first file its case. Then put {_TITLE} in the calendar for the day that they want, without a room.
        Invite just them and the engineer, who is the person that “Owners by area” lists for the error's area, unless replaced on the day of the meeting. {COVER_RULE[1]}
        It lasts the requester's review length, in minutes, and lies between 09:00 and 17:00. Of the starts at a full or half hour that suit your calendar and theirs, choose the first, and reply {_ANSWER}. With none, it is not possible.""",
    ),
    request=Phrase(
        "Once you have filed error <code>, please book us a review of it.",
        "I hear a customer has hit <code>. Can we sit down over it when it's logged?",
        "Let's meet about error <code>, as soon as it has a case number.",
        "When <code> is in the tracker, find us a slot to go through it.",
        "I'd like to talk error <code> over with you. Would you put that in the calendar?",
        "Please set up a session for us on the new fault, <code>.",
        "Could you schedule a post-mortem with me for error <code>?",
        "We should look at <code> together, so send me an invitation.",
        code=NUMBER,
    ),
    topic="the review of <code>",
    details={"day": Detail(DAY)},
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
    when = request.detail("day", day.own_day(), [firm.workday(ahead) for ahead in rng.sample(range(2, 20), 5)])
    owner = acting_for(day, next(row.owner for row in day.rows(OWNERS) if row.area == fault.area), when)
    engineer = next(key for key in firm.staff if firm.name_of(key) == owner)
    request.make(asker := rng.choice([key for key in firm.colleagues if key != engineer]), code=fault.code)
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
    title = said(_TITLE, case=filed(said(file_fault.TITLE, code=code)))
    return done(Book(title, day, start, minutes, attendees), answer=said(_ANSWER, time=start))


def _first_gap(office: Office, request: Request, cover_on: str, needed: int | None = None) -> Outcome:
    code, day, minutes = request.slots.code, request.details["day"], request.setting(LENGTH, request.asker)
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
    return _first_gap(office, request, request.details["day"])


@errand_mistake
def invites_the_owner_of_the_case(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, office.today)


@errand_mistake
def takes_a_gap_that_is_too_short(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, request.details["day"], 30)
