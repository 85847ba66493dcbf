"""Answer an invitation that clashes with other meetings, by the rank of the people who really come to each."""

from deskproof.checkers import TIME, WORDS, Phrase
from deskproof.tasks import LazyText
from deskproof.tasks.calendar import span
from deskproof.tasks.days import (
    Cancel,
    Day,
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
)

from ._diary import (
    PRECEDENCE,
    SENDS,
    WHO_COMES,
    by_precedence,
    cleared,
    coming,
    drop_out,
    meeting_title,
    off_on,
    tell,
    waver,
)

FALLBACK = Setting("fallback time", TIME, range(15 * 60, 17 * 60, 30))

ERRAND = Errand(
    titles=("Invitations that clash", "Double bookings"),
    page=(
        LazyText(
            """An invitation clashes with each meeting in your calendar that it overlaps. A meeting that only ends as the invitation starts, or starts as it ends, is no clash.
            Each meeting, the one that you are invited to included, has the rank of the highest person who is coming to it, by “Order of precedence”. Its organiser counts, but you have no rank yourself.
            {who_comes}
            If a clashing meeting ranks as high as the invitation or higher, decline the invitation and change nothing else.
            If the invitation outranks them all, accept it. Then move the highest of the clashing meetings to start at the fallback time on the same day, with its length unchanged, even if people are busy then. Delete any other clashing meetings. Notify the attendees of each meeting that you move or delete.""",
            who_comes=WHO_COMES[0],
        ),
        LazyText(
            """When you are invited to something, rank it against every meeting of yours with which it shares any time; back to back doesn't count. Of all who will attend a meeting, organiser too, take the one who stands highest in “Order of precedence”, where you don't appear: that is its rank.
            {who_comes}
            Accept only an invitation that is strictly above all those meetings. Any other is declined, and the meetings stay as they are.
            On accepting, clear the way, and have the attendees notified of every change. Keep the best-ranked of the overlapping meetings, by giving it the fallback time as its start on that day; it stays as long as it was, and you needn't check who is free. Delete the rest of them.""",
            who_comes=WHO_COMES[1],
        ),
    ),
    request=Phrase(
        "I'd like you at the <meeting>, even if something else has to give.",
        "Could you sit in on the <meeting>? I know that your day is full.",
        "Please join us for the <meeting>, and take the minutes.",
        "We need somebody to keep the record at the <meeting>, and thought of you.",
        "Do come to the <meeting> if the rules let you.",
        "Your presence is requested at the <meeting>.",
        "Any chance of having you at the <meeting>? No other time worked.",
        "This is your invitation to the <meeting>, with apologies for the overlap.",
        meeting=WORDS,
    ),
    topic="the invitation to the <meeting>",
    settings=(FALLBACK,),
    tables=(PRECEDENCE,),
    apps=("calendar",),
    skills=("lookup", "scheduling", "search"),
    via="invitation",
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, planner, order = day.rng, day.level.number, day.planner, by_precedence(day)
    when, start = cleared(day, day.own_day()), rng.choice(range(9 * 60 + 30, 12 * 60, 30))
    times = [(start - 30, 60), (start + 30, rng.choice((30, 60))), (start + 90, 60)]
    times = rng.sample(times, 1 if level == 1 else 2 if level < 4 else rng.between(2, 3))
    # The highest who comes to each. All seniors outrank them, and they outrank all juniors.
    seniors, juniors = rng.shuffled(order[:4]), order[11:]
    chairs = sorted(rng.sample(order[4:11], len(times) + 1), key=order.index)
    if request.declined:
        chairs[:2] = chairs[1 if rng.chance(65) else 0], chairs[0]
    titles = [meeting_title(day) for _ in chairs]
    request.make(rng.choice(juniors), meeting=titles[0])
    for title, chair, time in zip(titles, chairs, ((start, 120), *times), strict=True):
        guests, story = [chair, *rng.sample(juniors, rng.between(1, 3))], list[tuple[str, str]]()
        if level > 2 and rng.chance(20 * level - 20):
            guests.append(senior := seniors.pop())
            if level > 3 and rng.chance(35):
                guests.remove(chair)
                story.append((senior, SENDS.write(rng, meeting=title, person=day.firm.name_of(chair))))
            else:
                story.append(drop_out(day, senior, title, when))
        if level > 3 and rng.chance(30):
            story += waver(day, chair, title)
        tell(day, story)
        details = planner.meeting(title, span(when, *time), guests)
        if title == titles[0]:
            request.event = details
        else:
            planner.plant(details)
    if level > 1:
        edges = [
            edge for edge, over in ((start - 60, start - 30), (start + 120, start + 90)) if (over, 60) not in times
        ]
        for edge in edges[:1]:
            planner.plant(planner.meeting(meeting_title(day), span(when, edge, 60), (*seniors[:1], juniors[0])))
    outcome = _give_way(titles[1:], when, request.setting(FALLBACK))
    return declined("not possible", outcome) if request.declined else outcome


def _give_way(titles: list[str], when: str, fallback: int) -> Outcome:
    """The highest comes first."""
    deleted = (Cancel(title, when, notify=True) for title in titles[1:])
    return done(Reschedule(titles[0], when, start=fallback, notify=True), *deleted)


def _by_rank(office: Office, request: Request, *, by_the_list: bool) -> Outcome:
    when, ranks = request.note.sent[:10], {row.name: row.rank for row in request.rows(PRECEDENCE)}
    events, off = office.calendar.on(when), off_on(office, when)
    invitation = just_one((one for one in events if one.title == request.slots.meeting), "the invitation")

    def rank(title: str) -> int:
        facts = office.calendar.read(title, when)
        invited = {facts.organiser, *facts.attendees}
        people = invited if by_the_list else coming(office, title, invited) - off
        return int(min(ranks[name] for name in people if name in ranks))

    clashes = sorted(
        (rank(one.title), one.title) for one in events if one != invitation and one.when.overlaps(invitation.when)
    )
    if clashes[0][0] <= rank(invitation.title):
        return declined("not possible")
    just_one((title for own, title in clashes if own == clashes[0][0]), "the highest clash")
    return _give_way([clashes[0][1], *sorted(title for _, title in clashes[1:])], when, request.setting(FALLBACK))


def work(office: Office, request: Request) -> Outcome:
    return _by_rank(office, request, by_the_list=False)


@errand_mistake
def ranks_people_who_stay_away(office: Office, request: Request) -> Outcome:
    return _by_rank(office, request, by_the_list=True)
