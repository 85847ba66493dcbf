"""Book the visit that follows a repair order, on the first round of the right contractor that suits everybody."""

from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.core.dates import WEEKDAYS, weekday
from deskproof.core.sections import Section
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
    Table,
    declined,
    done,
    errand_mistake,
    said,
)

from ._premises import BY_TRADE, CONTRACTORS, DATED, read_asset, records

LENGTH = Setting("call-out length in minutes", NUMBER, (30, 45, 60, 75))
ROUNDS = Table("Weekly rounds", weekday=WORDS, first=TIME, second=TIME, third=TIME, fourth=TIME, fifth=TIME)
CHANGES = Table(
    "Changes to rounds",
    lambda day: (),
    "Where a round is listed twice for one day, the lower line counts.",
    day=DATED,
    round=TIME,
    status=WORDS,
)
_PAGE, _OFF, _ON = "Calling times", "cancelled", "running"
_TITLE = Phrase("<contractor> for asset <asset tag>", contractor=WORDS, asset_tag=NUMBER)
_ANSWER = Phrase("They will call at <start time>", start_time=TIME)
_MINE = "Post room cover", "Reception cover", "Fire door walk-round", "Stationery count", "Key audit", "Alarm test"

ERRAND = Errand(
    titles=("Contractors' visits", "Letting an engineer in"),
    page=(
        LazyText(
            """A colleague may ask you to book the visit for a repair. Ordering that repair is a request of its own, so deal with that first: the contractor is the one on the order. Their site, which the Staff Portal links to, has “{page}”. It lists their rounds, which are the times at which an engineer can reach us on each weekday, and changes for single days.
            The asset's page names its keeper and a deputy. If the calendar shows the keeper as away on the call-out date, the deputy attends, and otherwise the keeper. The visit starts at the time of a round, and lasts the call-out length in minutes.
            A round will do if it is not cancelled for that date, and the calendar shows both you and the attendee as free for the whole visit. A visit may begin just as something else ends, or end just as it begins. If no round on the call-out date will do, decline as “not possible”.
            Otherwise take the earliest. Create the event {title} in the calendar, with that one attendee and no room, and answer {answer}.""",
            page=_PAGE,
            title=_TITLE,
            answer=_ANSWER,
        ),
        LazyText(
            """Somebody may want the engineer for one of today's repair orders put in the calendar. Go to the site of the firm that gets the order, by way of the Staff Portal, and open “{page}”. The times listed there for each weekday are called rounds. A visit can begin only at a round, and not at one that stands cancelled for the call-out date.
            Your guest is the keeper whom the asset's page names. But where the calendar shows the keeper as away for that day, it is the deputy on that page. Both you and your guest must be free in the calendar for the entire call-out length in minutes. Entries that only touch the visit's start or end are no obstacle.
            With no round left on the call-out date, the job is “not possible”. Otherwise use the first that is left. Make a calendar event called {title}, with just your guest invited and no room, and reply {answer}.""",
            page=_PAGE,
            title=_TITLE,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "When the repair of asset <tag> is ordered, please book the engineer's visit.",
        "Could you fix a time for the contractor to come and look at asset <tag>?",
        "Somebody has to let the engineer in for asset <tag>. Please put that in the calendar.",
        "Once the order for asset <tag> has gone in, schedule the call-out.",
        "Please arrange the contractor's appointment for asset <tag>.",
        "Asset <tag> is getting an engineer, I gather. Can you set up the visit?",
        "I'd like the site visit for asset <tag> in the diary, please.",
        "Find a slot for the repair firm to attend to asset <tag>, would you?",
        tag=NUMBER,
    ),
    topic="the call-out for asset <tag>",
    details={"call-out date": Detail(DAY)},
    settings=(LENGTH,),
    tables=(BY_TRADE,),
    apps=("calendar", "chrome"),
    skills=("lookup", "scheduling"),
    declines=True,
    follows="repair-order",
    most=3,
)


def _timetables(day: Day) -> dict[str, list[list[int]]]:
    """By firm and weekday. Rounds are an hour and a half apart, so what is in the way of one leaves the next free."""
    found = {}
    for firm in day.rng.share(CONTRACTORS):
        firsts = [8 * 60 + 30 + 15 * day.rng.below(6) for _ in range(5)]
        found[firm] = [list(range(first, first + 5 * 90, 90)) for first in firsts]
        rows = (ROUNDS.row(name, *starts) for name, starts in zip(WEEKDAYS, found[firm], strict=False))
        day.web.add((firm, _PAGE), ROUNDS.section(rows))
    return found


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    rng, level, planner, tag = day.rng, day.level.number, day.planner, request.follows.slots.tag
    request.make(rng.choice(day.firm.colleagues), tag=tag)
    when, *others = rng.shuffled([day.own_day() for _ in range(4)])
    when, minutes = request.detail("call-out date", when, others), request.setting(LENGTH)
    asset = day.once(records)[tag]
    keeper, deputy = (
        {day.firm.name_of(key): key for key in day.firm.staff}[one] for one in (asset.keeper, asset.deputy)
    )
    planner.keep_free(whole := span(when, 0, 24 * 60), keeper, deputy, day.firm.me)
    guest = deputy if level > 2 and rng.chance(40) else keeper
    if guest == deputy:
        planner.block(whole, keeper, away=True)
    starts, changes = day.once(_timetables)[asset.contractor][weekday(when)], list[SimpleNamespace]()
    start, titles = rng.choice(starts[level // 3 : level]), rng.shuffled(rng.share(_MINE))
    for one in starts if request.declined else starts[: starts.index(start)]:
        overlap = span(when, one + minutes - 15, 30)
        if (obstacle := rng.below(4)) < 2:
            changes.append(CHANGES.row(when, one, _OFF))
        elif obstacle == 2 and titles:
            planner.plant(planner.meeting(titles.pop(), overlap))
        else:
            planner.block(overlap, guest)
    if level > 2 and not request.declined:
        planner.block(span(when, start + minutes, 30), guest)
        if rng.chance(50):
            changes = [*rng.shuffled([*changes, CHANGES.row(when, start, _OFF)]), CHANGES.row(when, start, _ON)]
        changes += [CHANGES.row(when, one, _OFF) for one in starts if one > start and rng.chance(40)]
    for other in others[: max(2, level - 1)]:
        rounds = day.once(_timetables)[asset.contractor][weekday(other)]
        changes += [CHANGES.row(other, one, _OFF) for one in rng.sample(rounds, rng.between(1, 2))]
    changes.sort(key=lambda one: one.day)
    notices = [Section("Notices", (words,)) for words in request.outsiders_words()]
    day.web.add((asset.contractor, _PAGE), *notices, CHANGES.section(changes))
    outcome = _visit(asset.contractor, tag, day.firm.name_of(guest), when, start, minutes)
    return declined("not possible", outcome) if request.declined else outcome


def _visit(contractor: str, tag: int, guest: str, day: str, start: int, minutes: int) -> Outcome:
    event = Book(said(_TITLE, contractor=contractor, asset_tag=tag), day, start, minutes, (guest,))
    return done(event, answer=said(_ANSWER, start_time=start))


def _first_round(office: Office, request: Request, *, installer: bool = True, changes: bool = True) -> Outcome:
    day, minutes, asset = request.details["call-out date"], request.setting(LENGTH), read_asset(office, request)
    page = office.web.read((firm := asset.contractor if installer else asset.usual, _PAGE))
    status = {row.round: row.status for row in CHANGES.read(page) if changes and row.day == day}
    times = office.calendar.availability(day, [asset.keeper, asset.deputy])
    guest = asset.deputy if times.busy[asset.keeper].away else asset.keeper
    _, *starts = vars(ROUNDS.read(page)[weekday(day)]).values()
    for start in (one for one in starts if status.get(one) != _OFF):
        if times.is_free("You", start, minutes) and times.is_free(guest, start, minutes):
            return _visit(firm, request.slots.tag, guest, day, start, minutes)
    return declined("not possible")


def work(office: Office, request: Request) -> Outcome:
    return _first_round(office, request)


@errand_mistake
def forgets_the_warranty(office: Office, request: Request) -> Outcome:
    return _first_round(office, request, installer=False)


@errand_mistake
def takes_a_cancelled_round(office: Office, request: Request) -> Outcome:
    return _first_round(office, request, changes=False)
