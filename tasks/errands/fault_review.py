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
    said,
)

from .file_fault import TITLE as FAULT

LENGTH = Setting("review length", NUMBER, (30, 60, 90, 120))
_TITLE = Phrase("Review of <case>", case=REFERENCE)
_ANSWER = Phrase("Booked for <time>", time=TIME)
_STARTS = range(9 * 60, 17 * 60, 30)

ERRAND = Errand(
    titles=("Fault reviews", "Going over an error"),
    page=(
        f"""A colleague may want a review of an error that you file today. Book it on their day, with them as the one attendee and no room, under the title {_TITLE}, which takes the new case's number.
        The review length is in minutes. Take the earliest start on the hour or half hour, from 09:00, at which you are both free and it ends by 17:00.
        Answer {_ANSWER}. If there is no such time, decline as not possible.""",
        f"""To go over one of today's errors with the colleague who asks, first file its case. Then put {_TITLE} in the calendar for the day that they want, inviting just them, without a room.
        It lasts the review length, in minutes, and lies between 09:00 and 17:00. Of the starts at a full or half hour that suit both of your calendars, choose the first, and reply {_ANSWER}. With none, it is not possible.""",
    ),
    request=Phrase(
        "Once you have filed error <code>, please book us a review of it.",
        "I hear a customer has hit <code>. Can you and I sit down over it when it's logged?",
        "Let's meet about error <code>, as soon as it has a case number.",
        "When <code> is in the tracker, find us a slot to go through it.",
        "I'd like to talk error <code> over with you. Would you put that in the calendar?",
        "Please set up a session for the two of us on the new fault, <code>.",
        "Could you schedule a post-mortem with me for error <code>?",
        "We should look at <code> together, so send me an invitation.",
        code=NUMBER,
    ),
    topic="the review of <code>",
    details={"day": Detail(DAY)},
    settings=(LENGTH,),
    apps=("casetracker", "calendar"),
    skills=("scheduling",),
    declines=True,
    follows="file-fault",
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    rng, asker, code = day.rng, day.rng.choice(day.firm.colleagues), request.follows.slots.code
    request.make(asker, code=code)
    when = request.detail("day", day.own_day(), [day.firm.workday(ahead) for ahead in rng.sample(range(2, 20), 5)])
    minutes = request.setting(LENGTH)
    start = rng.choice([one for one in _STARTS if one + minutes <= 17 * 60])
    day.planner.keep_free(span(when, 0, 24 * 60), asker, day.firm.me)
    # Up to the slot, or all day if there is to be none, busy times leave only gaps that are too short.
    end, reached = 17 * 60 if request.declined else start, 9 * 60
    while reached < end:
        begins = min(reached + rng.choice(range(0, minutes, 30)), end - 30)
        reached = min(begins + rng.choice((30, 60, 90, 120)), end)
        day.planner.block(span(when, begins, reached - begins), asker)
    if rng.chance(60) and start + minutes < 16 * 60:
        day.planner.block(span(when, start + minutes, 60), asker)
    outcome = _review(code, day.firm.name_of(asker), when, start, minutes)
    return declined("not possible", outcome) if request.declined else outcome


def _review(code: int, colleague: str, day: str, start: int, minutes: int) -> Outcome:
    title = said(_TITLE, case=filed(said(FAULT, code=code)))
    return done(Book(title, day, start, minutes, (colleague,)), answer=said(_ANSWER, time=start))


def _first_gap(office: Office, request: Request, needed: int) -> Outcome:
    day, minutes = request.details["day"], request.setting(LENGTH)
    times = office.calendar.availability(day, [request.asker])
    for start in (one for one in _STARTS if one + minutes <= 17 * 60):
        if times.is_free("You", start, needed) and times.is_free(request.asker, start, needed):
            return _review(request.slots.code, request.asker, day, start, minutes)
    return declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, request.setting(LENGTH))


@errand_mistake
def takes_a_gap_that_is_too_short(office: Office, request: Request) -> Outcome:
    return _first_gap(office, request, 30)
