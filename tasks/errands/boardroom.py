"""Book the boardroom on a day when it is rationed: several want it, and the minutes go to them by rank."""

from typing import NamedTuple

from deskproof.checkers import DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.core.dates import spoken_day
from deskproof.tasks import tr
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
    Share,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._diary import PRECEDENCE, by_precedence, cleared, meeting_title, organisers, principals

SET_UP = Setting("set-up time", NUMBER, (10, 15, 20, 30))
_LENGTHS = 30, 45, 60, 75, 90
_STARTS = 10 * 60, 12 * 60 + 30, 15 * 60
_EDGES = (8 * 60, 30), (8 * 60 + 30, 45), (16 * 60 + 30, 45), (17 * 60 + 15, 30)
"""No request overlaps another or one of these, whatever its length, so only the minutes are short."""
_QUOTA = Phrase(
    "The boardroom is in demand on <day>, so the assistant's desk gets <minutes> minutes of it in all.",
    "Boardroom quota for the assistant's desk on <day>: <minutes> minutes.",
    "On <day> the assistant's desk may have the boardroom for a total of <minutes> minutes.",
    "I'm rationing the boardroom on <day>, with <minutes> minutes for the assistant's desk.",
    "For <day>, bookings of the boardroom by the assistant's desk are capped at <minutes> minutes.",
    "The assistant's desk is down for <minutes> boardroom minutes on <day>, and no more.",
    "I can spare the assistant's desk <minutes> minutes of the boardroom on <day>.",
    "All told, the assistant's desk can hold the boardroom for <minutes> minutes on <day>.",
    day=DAY,
    minutes=NUMBER,
)
_REVISED = Phrase(
    "Make that <minutes> minutes in all.",
    "The quota is now <minutes> minutes.",
    "I've redone the sums, and the total comes to <minutes> minutes.",
    "New figure for that day: <minutes> minutes altogether.",
    "Let's say <minutes> minutes instead.",
    "Please read that as <minutes> minutes.",
    "That cap changes to <minutes> minutes.",
    "Call it <minutes> minutes for the whole day.",
    minutes=NUMBER,
)

ERRAND = Errand(
    titles=("Boardroom time", "Sharing the boardroom"),
    page=(
        """The boardroom is the room with the most seats. A colleague may ask for it for a new meeting. The booking begins early by the set-up time, which is in minutes, and ends when the meeting ends. The meeting's own length in minutes does not include the set-up time.
        You have a quota of boardroom minutes for that day, which is posted in #office as that of the assistant's desk. Only the author of the post can change it, in its thread, and their latest figure counts. The events that your calendar already has in that room on that day use up the quota, and so does each new booking, with its set-up time.
        Serve all waiting requests for the day by the rank of who asks in “Order of precedence”, the highest first. If one does not fit in what remains, decline it as “not enough left”; later ones may still fit.
        For each that fits, book one event in the boardroom. Its title is the meeting's name, without “the”, and the colleague who asks is its one attendee.""",
        """The boardroom, our largest room, is rationed. A post in #office says how many minutes your desk, the assistant's, may book there on the date. Replies to that post count only from its author, whose last figure holds. Deduct what your calendar already had in the boardroom that day.
        A request costs its length in minutes plus the set-up time, also in minutes. Whoever stands higher in “Order of precedence” is served earlier, no matter who asked first. Turn down as “not enough left” any that would overrun the quota, and carry on down the list, since a shorter one may fit.
        A request that is granted becomes a single event in the boardroom, which carries the meeting's name (leave out “the”) and invites only the requester. Start it early by the set-up time, and keep the end that the meeting's own start and length give.""",
    ),
    request=Phrase(
        "I need the boardroom for the <meeting>, on <day> at <time>.",
        "Please reserve the boardroom on <day> for my <meeting>, which starts at <time>.",
        "Can the <meeting> have the boardroom? It begins at <time> on <day>.",
        "On <day> at <time> I'm hosting the <meeting>, and only the boardroom will do.",
        "Would you get me the boardroom for a start at <time> on <day>? It's for the <meeting>.",
        "My guests for the <meeting> sit down at <time> on <day>, in the boardroom if you can get it.",
        "Put the <meeting> in the boardroom, please: <day>, kicking off at <time>.",
        "I'd like to open the <meeting> at <time> on <day>, so book the boardroom.",
        meeting=WORDS,
        day=DAY,
        time=TIME,
    ),
    topic="the boardroom booking for the <meeting>",
    details={"length in minutes": Detail(NUMBER, ask=None)},
    settings=(SET_UP,),
    tables=(PRECEDENCE,),
    apps=("calendar",),
    skills=("arithmetic", "scheduling", "search"),
    scarce=True,
    most=3,
)


class _Rationed(NamedTuple):
    when: str
    room: str
    stock: int
    wishes: list[tuple[str, int, int]]
    """Who asks, for what start and what length. Each request takes one."""


def _rationed(day: Day) -> _Rationed:
    rng, level, planner, when = day.rng, day.level.number, day.planner, cleared(day, day.own_day())
    *small, room = sorted(planner.rooms, key=lambda key: planner.rooms[key].seats)
    lengths = [rng.choice(_LENGTHS) for _ in _STARTS]
    quota = stock = sum(lengths) + rng.choice((-15, 0, 15, 30))
    for start, minutes in rng.sample(_EDGES, level - 1):
        where = room if rng.chance(60) else rng.choice(small)
        planner.plant(
            planner.meeting(meeting_title(day), span(when, start, minutes), rng.sample(day.firm.staff, 2), where)
        )
        quota += minutes * (where == room)
    author = organisers(day)[0]
    other = rng.choice([key for key in day.firm.colleagues if key != author])
    wrong = rng.shuffled([quota + more for more in (-60, -45, 60, 90)])
    story = [(author, figure) for figure in (*wrong[: rng.between(level > 3, level // 2)], quota)]
    story += [(other, wrong[-1])] * (level > 3 and rng.chance(50))
    sent, *later = day.moments(len(story), 3, 8)
    post = day.post(tr("#office"), author, _QUOTA.write(rng, day=when, minutes=story[0][1]), sent)
    for (who, figure), moment in zip(story[1:], later, strict=True):
        day.reply(post, who, _REVISED.write(rng, minutes=figure), moment)
    wishes = zip(rng.shuffled(day.once(principals)), rng.shuffled(_STARTS), lengths, strict=True)
    return _Rationed(when, planner.rooms[room].name, stock, list(wishes))


def plant(day: Day, request: NewRequest) -> Outcome:
    when, room, stock, wishes = day.once(_rationed)
    asker, start, minutes = wishes.pop()
    request.make(asker, meeting=(title := meeting_title(day)), day=when, time=start)
    request.detail("length in minutes", minutes, _LENGTHS)
    set_up = request.setting(SET_UP)
    event = Book(said(title), when, start - set_up, minutes + set_up, (day.firm.name_of(asker),), room)
    return done(event, share=Share("the boardroom", event.minutes, stock, by_precedence(day).index(asker) + 1))


def _booking(office: Office, request: Request, set_up: int) -> Outcome:
    when, calendar = request.slots.day, office.calendar
    seats = calendar.availability(when, ()).seats
    room = max(seats, key=seats.__getitem__)
    posts = (
        (note, _QUOTA.read(note.text, day=when)) for note in office.chat.search(f"{tr('boardroom')} {spoken_day(when)}")
    )
    post, first = just_one(((note, quota) for note, quota in posts if quota), "the quota")
    revisions = (_REVISED.read(one.text) for one in office.chat.thread(post) if one.author == post.author)
    used = sum(one.when.minutes for one in calendar.on(when) if calendar.read(one.title, when).room == room)
    stock = [first, *filter(None, revisions)][-1].minutes - used
    rank = just_one((row.rank for row in request.rows(PRECEDENCE) if row.name == request.asker), "the rank")
    minutes = request.details["length in minutes"] + set_up
    event = Book(said(request.slots.meeting), when, request.slots.time - set_up, minutes, (request.asker,), room)
    return done(event, share=Share("the boardroom", minutes, stock, rank))


def work(office: Office, request: Request) -> Outcome:
    return _booking(office, request, request.setting(SET_UP))


@errand_mistake
def leaves_no_time_to_set_up(office: Office, request: Request) -> Outcome:
    return _booking(office, request, 0)
