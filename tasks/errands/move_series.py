"""Move a weekly meeting to the first time that suits everybody who is needed, in every week."""

from collections.abc import Sequence

from deskproof.checkers import TIME, WORDS, Phrase
from deskproof.tasks import LazyText
from deskproof.tasks.calendar import span
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Reschedule,
    Setting,
    declined,
    done,
    errand_mistake,
    said,
)

from ._diary import cleared, heard, meeting_title, principals, tell

FINISH = Setting("latest finish", TIME, range(15 * 60 + 30, 17 * 60 + 31, 30))
_ANSWER = Phrase("Moved to <start time>", start_time=TIME)
_OPTIONAL = Phrase(
    "Treat me as optional for the <meeting>.",
    "There's no need to plan the <meeting> around me.",
    "I only listen in at the <meeting>, so my diary needn't decide its time.",
    "From now on the <meeting> can go ahead whether I'm free or not.",
    "Mark me as not essential to the <meeting>.",
    "I'll drop in on the <meeting> when I can, but am no longer needed there.",
    "If the <meeting> ever moves, never mind my calendar.",
    "My attendance at the <meeting> is optional these days.",
    meeting=WORDS,
)
_NEEDED = Phrase(
    "I am needed at the <meeting> again, so I'm no longer optional.",
    "Please do plan the <meeting> around me from here on.",
    "I now present at the <meeting>, and must be free for it.",
    "Correction: the <meeting> can't go ahead without me.",
    "Mark me as essential to the <meeting> once more.",
    "I have a vote at the <meeting> now, so my diary matters.",
    "Whenever the <meeting> is, it has to be a time that I can do.",
    "My attendance at the <meeting> has become compulsory.",
    meeting=WORDS,
)

ERRAND = Errand(
    titles=("Moving a weekly meeting", "A new time for a series"),
    page=(
        LazyText(
            """A colleague may want a weekly meeting moved to later in the day. Find the first start on the hour or half hour, at or after the earliest start time, at which the calendar shows you and every needed attendee as free in every week of the series. The meeting must end by the latest finish.
            An attendee is needed unless they have told you, in a mail or a direct message about that meeting, that they are optional. Their latest such message counts. Somebody whom the calendar shows as away all day is left out for that week only.
            If no time works, decline as “not possible”.
            Otherwise give the whole series that start, and notify the attendees. Keep its days, its length and all its attendees, optional ones too. Answer {answer}.""",
            answer=_ANSWER,
        ),
        LazyText(
            """When a series is to go later in the day, one time has to serve for all its occurrences. It is the first full or half hour, not before the earliest start time, that leaves the meeting clear of all else in your own and the attendees' calendars, and over no later than the latest finish.
            Disregard anybody who has written to you, by mail or directly in chat, that they are optional for this meeting, unless they have since taken that back. Disregard, on that one date, anybody whom the calendar shows as away for the whole day.
            Without such a time, the job is “not possible”. With one, edit the whole series at once and let the attendees be notified. Its dates, duration and people don't change.
            Your reply is {answer}.""",
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "The weekly <meeting> is too early for me. Please move it later.",
        "Could you push the <meeting> back to later in the day, every week?",
        "I can't do first thing any more, so the <meeting> series needs a new time.",
        "Please find the <meeting> a later regular slot.",
        "Let's stop holding the <meeting> at the crack of dawn. Would you shift them all?",
        "The school run now collides with our <meeting>. Can the whole series go later?",
        "Kindly reschedule every <meeting> to a later hour.",
        "People keep arriving late for the <meeting>, so move the lot further into the day.",
        meeting=WORDS,
    ),
    topic="the move of the <meeting>",
    details={"earliest start time": Detail(TIME)},
    settings=(FINISH,),
    apps=("calendar",),
    skills=("scheduling", "search"),
    declines=True,
    most=2,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, planner, title = day.rng, day.level.number, day.planner, meeting_title(day)
    request.make(asker := rng.choice(day.once(principals)), meeting=title)
    dates, minutes = [cleared(day, one) for one in day.own_days(2 if level < 3 else 3)], rng.choice((60, 90))
    guests = rng.sample([key for key in day.firm.staff if key != asker], min(level, 4))
    planner.plant(planner.meeting(title, span(dates[0], 8 * 60 + 30, minutes), (asker, *guests)), "weekly", len(dates))
    mornings = range(10 * 60 + 30, 12 * 60 + 1, 30)
    earliest = request.detail("earliest start time", rng.choice(mornings), mornings)
    last = request.setting(FINISH) - minutes
    start = last + 30 if request.declined else rng.choice(range(max(earliest + 30, last - 120), last + 1, 30))
    needed = [(date, person) for date in dates for person in (asker, *guests[level > 2 :])]
    if level > 2:
        tell(day, [(guests[0], _OPTIONAL.write(rng, meeting=title))])
        planner.block(span(rng.choice(dates), start + rng.choice((-30, 0, 30)), 60), guests[0])
    final = rng.choice([pair for pair in needed if pair[0] != dates[0]])
    if level > 3:
        date, person = away = rng.choice([pair for pair in needed if pair != final])
        needed.remove(away)
        planner.block(span(date, 0, 24 * 60), person, away=True)
        if final[1] != asker:
            tell(day, [(final[1], phrase.write(rng, meeting=title)) for phrase in (_OPTIONAL, _NEEDED)])
    # Back from the slot, busy times leave only gaps that are too short, and no one week shows them all.
    reached, (date, person) = start, final
    while reached > earliest:
        begins = max(reached - rng.choice((30, 60)), earliest)
        planner.block(span(date, begins, reached - begins), person)
        reached, (date, person) = begins - rng.choice(range(0, minutes, 30)), rng.choice(needed)
    for date, person in rng.sample(needed, level - 1):
        if (begins := start + minutes + rng.choice((0, 30, 60))) < 17 * 60 + 30:
            planner.block(span(date, begins, 30), person)
    outcome = _move(title, dates[0], start)
    return declined("not possible", outcome) if request.declined else outcome


def _move(title: str, first: str, start: int) -> Outcome:
    moved = Reschedule(title, first, start=start, series=True, notify=True)
    return done(moved, answer=said(_ANSWER, start_time=start))


def _optional(office: Office, title: str) -> list[str]:
    notes = (
        note for note in heard(office, title) if any(one.read(note.text, meeting=title) for one in (_OPTIONAL, _NEEDED))
    )
    return [name for name, text in {note.author: note.text for note in notes}.items() if _OPTIONAL.read(text)]


def _first_time(office: Office, request: Request, optional: Sequence[str], weeks: int | None = None) -> Outcome:
    title = request.slots.meeting
    series = [one.when for one in office.calendar.search(title) if one.title == title]
    first, minutes = series[0].day, series[0].minutes
    people = [name for name in office.calendar.read(title, first).attendees if name not in optional]
    days = [office.calendar.availability(one.day, people) for one in series[:weeks]]
    for start in range(request.details["earliest start time"], request.setting(FINISH) - minutes + 1, 30):
        if all(one.busy[who].away or one.is_free(who, start, minutes) for one in days for who in ("You", *people)):
            return _move(title, first, start)
    return declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _first_time(office, request, _optional(office, request.slots.meeting))


@errand_mistake
def looks_only_at_the_first_week(office: Office, request: Request) -> Outcome:
    return _first_time(office, request, _optional(office, request.slots.meeting), weeks=1)


@errand_mistake
def plans_around_optional_people(office: Office, request: Request) -> Outcome:
    return _first_time(office, request, ())
