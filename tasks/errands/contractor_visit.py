"""Book the visit that follows a repair order, on the first round of the right contractor that suits everybody."""

from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.core.dates import WEEKDAYS, weekday
from deskproof.core.sections import Section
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

LENGTH = Setting("call-out length", NUMBER, (30, 45, 60, 75))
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
_TITLE = Phrase("<contractor> for asset <tag>", contractor=WORDS, tag=NUMBER)
_ANSWER = Phrase("They will call at <time>", time=TIME)
_MINE = "Post room cover", "Reception cover", "Fire door walk-round", "Stationery count", "Key audit", "Alarm test"

ERRAND = Errand(
    titles=("Contractors' visits", "Letting an engineer in"),
    page=(
        f"""A colleague may ask you to book the visit for a repair that you order today. The contractor is the one on that order. Their site, which the Staff Portal links to, has “{_PAGE}”: the times at which their rounds reach us on each weekday, and changes for single days.
        The asset's keeper attends, or its deputy if the calendar shows the keeper as away that day. Both are on the asset's page. The visit starts at the time of a round, and lasts the call-out length, in minutes.
        Take the earliest round on the day of the visit that is running, and for the whole of which you and the attendee are free. Book {_TITLE} with that one attendee and no room, and answer {_ANSWER}.
        If no round will do, decline as not possible.""",
        f"""Once a repair is ordered, somebody may want its engineer put in the calendar. Go to the site of the firm that got the order, by way of the Staff Portal, and open “{_PAGE}”. A visit can begin only at one of that weekday's rounds, and not at one that stands cancelled for the date.
        Invite just the keeper whom the asset's page names. Where the keeper is away for the day, as the calendar shows, invite the deputy instead. Both you and your guest must be free for the entire call-out length, which is in minutes.
        Of the rounds that are left on the day of the visit, use the first. The event is called {_TITLE} and has no room, and your reply is {_ANSWER}. With none left, it is not possible.""",
    ),
    request=Phrase(
        "When the repair of asset <tag> is ordered, please book the engineer's visit.",
        "Could you fix a time for the contractor to come and look at asset <tag>?",
        "Somebody has to let the engineer in for asset <tag>. Please put that in the calendar.",
        "Once the order for tag <tag> has gone in, schedule the call-out.",
        "Please arrange the contractor's appointment for asset <tag>.",
        "Asset <tag> is getting an engineer, I gather. Can you set up the visit?",
        "I'd like the site visit for asset <tag> in the diary, please.",
        "Find a slot for the repair firm to attend to asset <tag>, would you?",
        tag=NUMBER,
    ),
    topic="the call-out for asset <tag>",
    details={"day of the visit": Detail(DAY)},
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
    others = [day.firm.workday(ahead) for ahead in rng.sample(range(2, 20), 5)]
    when, minutes = request.detail("day of the visit", day.own_day(), others), request.setting(LENGTH)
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
    notices = [Section("Notices", (words,)) for words in request.outsiders_words()]
    day.web.add((asset.contractor, _PAGE), *notices, *([CHANGES.section(changes)] if changes else ()))
    outcome = _visit(asset.contractor, tag, day.firm.name_of(guest), when, start, minutes)
    return declined("not possible", outcome) if request.declined else outcome


def _visit(contractor: str, tag: int, guest: str, day: str, start: int, minutes: int) -> Outcome:
    event = Book(said(_TITLE, contractor=contractor, tag=tag), day, start, minutes, (guest,))
    return done(event, answer=said(_ANSWER, time=start))


def _first_round(office: Office, request: Request, *, installer: bool = True, changes: bool = True) -> Outcome:
    day, minutes, asset = request.details["day of the visit"], request.setting(LENGTH), read_asset(office, request)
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
