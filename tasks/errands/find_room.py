"""Give a meeting the smallest room that holds everybody who really comes, and is neither booked nor closed."""

from collections.abc import Collection

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase
from deskproof.core.dates import minute_of, spoken_day
from deskproof.tasks import Decision, LazyText, tr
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
    just_one,
    said,
)

from ._diary import (
    SENDS,
    WHO_COMES,
    cleared,
    coming,
    drop_out,
    meeting_title,
    off_on,
    organisers,
    principals,
    tell,
    waver,
)

SPARE = Setting("number of spare chairs", NUMBER, range(4))
_ANSWER = Phrase("<room>, for <headcount> people", room=WORDS, headcount=NUMBER)
_CLOSED = Phrase(
    "The painters are in <room> on <day>, so it can't be used.",
    "No meetings in <room> on <day>: the carpet is coming up.",
    "We have to shut <room> for the whole of <day>.",
    "On <day> the electricians have <room> to themselves.",
    "Please keep out of <room> on <day>, while its screen is replaced.",
    "For all of <day>, <room> is closed for repairs.",
    "New windows go into <room> on <day>, which puts it out of action.",
    "Note that <room> is off limits on <day>.",
    room=WORDS,
    day=DAY,
)
_INSTEAD = Phrase(
    "I had the wrong room. It's <room> that closes, and no other.",
    "Change of plan: that day only <room> will be shut.",
    "Sorry, the closure is of <room> instead.",
    "They will do <room> that day, and leave the other one open.",
    "Scratch that room, and read <room> in its place.",
    "The work has been switched to <room>, same date.",
    "It now turns out to be just <room> that we lose.",
    "Same day, different room: make that <room>.",
    room=WORDS,
)

ERRAND = Errand(
    titles=("Finding a room", "A room that fits"),
    page=(
        LazyText(
            """A colleague may ask for a room for a meeting that is in your calendar. Its headcount is you, each colleague who is coming, counted once, and the number of visitors.
            {who_comes}
            The room needs seats for the headcount plus the number of spare chairs. It must be free in the calendar for the whole meeting, and not closed that day. A room is closed only by a post in #office that gives the date, and a reply in that post's thread may change which room it is.
            If no room will do, decline as “not possible”. Otherwise set the one with the fewest seats in the existing event, and don't notify anybody.
            Answer {answer}. The spare chairs are no part of the headcount.""",
            who_comes=WHO_COMES[0],
            answer=_ANSWER,
        ),
        LazyText(
            """A meeting of yours without a room gets the one with the fewest seats that still holds its headcount and the number of spare chairs on top. The headcount is yourself, the number of visitors, and every colleague who will really be there, with nobody counted twice.
            {who_comes}
            A room is out if the calendar has it booked during any part of the meeting, or if a notice in #office shuts it on that very date; read the replies to such a notice too, as they may correct it. With no room left, the job is “not possible”.
            When you have one, put it in the event, without notice to the attendees, and reply {answer}.""",
            who_comes=WHO_COMES[1],
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "The <meeting> has no room yet. Would you find one?",
        "Where are we holding the <meeting>? Please get us a room.",
        "Please put the <meeting> in a room of the right size.",
        "We still need four walls for the <meeting>.",
        "I see that nobody has reserved anywhere for the <meeting>. Can you?",
        "Could you add a suitable room to the <meeting>?",
        "Find somewhere for the <meeting> to sit, would you?",
        "Kindly see to a venue in the building for the <meeting>.",
        meeting=WORDS,
    ),
    topic="the room for the <meeting>",
    details={"number of visitors": Detail(NUMBER, ask="Office Manager")},
    settings=(SPARE,),
    apps=("calendar",),
    skills=("arithmetic", "scheduling", "search"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, planner, title = day.rng, day.level.number, day.planner, meeting_title(day)
    request.make(asker := rng.choice(day.once(principals)), meeting=title)
    when, start = cleared(day, day.own_day()), rng.choice(range(10 * 60, 15 * 60, 30))
    others = rng.shuffled([key for key in day.firm.staff if key != asker])
    present = [others.pop() for _ in range(rng.between(1, 3))]
    guests = [asker, *present]
    for _ in range(0 if level == 1 else rng.between(level - 2, level - 1) or 1):
        guests.append(absent := others.pop())
        # A substitute who is invited anyway, or who drops out too, adds nobody.
        substitute = rng.choice((None, None, present[0], others.pop())) if level > 3 else None
        story = (
            []
            if substitute is None
            else [(absent, SENDS.write(rng, meeting=title, person=day.firm.name_of(substitute)))]
        )
        if substitute is None or (substitute not in present and rng.chance(50)):
            story.append(drop_out(day, substitute or absent, title, when))
        elif substitute not in present:
            present.append(substitute)
        tell(day, story)
    if level > 2 and guests[2] in present:
        tell(day, waver(day, guests[2], title))
    planner.plant(planner.meeting(title, span(when, start, 90), guests))
    people = 2 + len(present) + request.detail("number of visitors", rng.between(1, 4), range(1, 5))
    needed = people + request.setting(SPARE)
    fitting = sorted(
        (key for key, room in planner.rooms.items() if room.seats >= needed), key=lambda key: planner.rooms[key].seats
    )
    lost = fitting if request.declined else fitting[: min(rng.between(level > 3, level // 2), len(fitting) - 1)]
    chosen = fitting[-1 if request.declined else len(lost)]
    closed = rng.choice(lost) if lost and level > 2 and rng.chance(70) else None
    for key in planner.rooms:
        offset = rng.choice((-30, 30, 60) if key in lost and key != closed else (-60, 90, 120))
        planner.block(span(when, start + offset, 60), key)
    if level > 2 and (closed := closed or rng.choice([key for key in planner.rooms if key != chosen])):
        first = chosen if level > 3 and chosen != closed and rng.chance(65) else closed
        author, (sent, later) = organisers(day)[0], day.moments(2, 3, 8)
        notice = day.post(tr("#office"), author, _CLOSED.write(rng, room=planner.rooms[first].name, day=when), sent)
        if first != closed:
            day.reply(notice, author, _INSTEAD.write(rng, room=planner.rooms[closed].name), later)
    if not request.declined:
        day.decisions.append(Decision("the room", day.firm.rooms, [list(planner.rooms).index(chosen)]))
    outcome = _put(title, when, planner.rooms[chosen].name, people)
    return declined("not possible", outcome) if request.declined else outcome


def _put(title: str, when: str, room: str, people: int) -> Outcome:
    return done(Reschedule(title, when, room=room), answer=said(_ANSWER, room=room, headcount=people))


def _closed(office: Office, when: str, *, with_replies: bool = True) -> Collection[str]:
    rooms = set()
    for note in office.chat.search(f"{spoken_day(when)} {tr('#office')}"):
        if first := _CLOSED.read(note.text, day=when):
            replies = (_INSTEAD.read(one.text) for one in (office.chat.thread(note) if with_replies else ()))
            rooms.add([first, *filter(None, replies)][-1].room)
    return rooms


def _smallest(office: Office, request: Request, *, by_the_list: bool = False, with_replies: bool = True) -> Outcome:
    title = request.slots.meeting
    when = just_one((one.when for one in office.calendar.search(title) if one.title == title), "the meeting")
    invited = office.calendar.read(title, when.day).attendees
    colleagues = invited if by_the_list else coming(office, title, invited) - off_on(office, when.day)
    people = 1 + len(colleagues) + request.details["number of visitors"]
    rooms, closed = office.calendar.availability(when.day, ()), _closed(office, when.day, with_replies=with_replies)
    for seats, room in sorted((seats, room) for room, seats in rooms.seats.items() if room not in closed):
        if seats >= people + request.setting(SPARE) and rooms.is_free(room, minute_of(when.start), when.minutes):
            return _put(title, when.day, room, people)
    return declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _smallest(office, request)


@errand_mistake
def counts_everybody_who_is_invited(office: Office, request: Request) -> Outcome:
    return _smallest(office, request, by_the_list=True)


@errand_mistake
def misses_the_corrected_closure(office: Office, request: Request) -> Outcome:
    return _smallest(office, request, with_replies=False)
