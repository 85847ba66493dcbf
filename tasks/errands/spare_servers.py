"""Lend spare servers for a load test, as far as the last stocktake and the failures and repairs since then allow."""

from deskproof.checkers import NUMBER, Phrase, keyed
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    Share,
    Table,
    declined,
    done,
    errand_mistake,
    said,
)

from ._services import CATALOGUE, SERVICE, entry

CAPACITY = Setting("server capacity in users", NUMBER, (150, 200, 250, 300, 400))
QUOTA = Setting("server quota", NUMBER, (6, 7, 8, 9))
_POOLS = keyed("spare", "production", "staging", context="pool")
MACHINES = Table("Machines", server=NUMBER, pool=_POOLS, condition=keyed("working", "broken", context="server"))
_CHANNEL, _SUBJECT, _FILE = mark("#server-room"), mark("Server stocktake"), mark("Server stocktake.pdf")
_COVERS = Texts("I've been round the racks.", "Here is today's count.", "The list is attached.", "All counted.")
_SPARE, _SOUND, _BROKEN = "spare", "working", "broken"
_ANSWER = Phrase("Servers reserved: <number of servers>", number_of_servers=NUMBER)
_FAILS = Phrase(
    "Server <server> has lost a disk, and is out of action.",
    "The power supply of server <server> is dead.",
    "Server <server> no longer boots.",
    "Bad memory has put server <server> out of use.",
    "Mark server <server> as broken: its fans have stopped.",
    "I've had to switch server <server> off, as it overheats.",
    "The network card in server <server> has failed, so it's unusable.",
    "Server <server> crashed, and won't come back up.",
    server=NUMBER,
)
_MENDED = Phrase(
    "Server <server> is repaired, and running again.",
    "The new part is in, and server <server> works.",
    "Server <server> has passed its checks after the repair.",
    "I've got server <server> back on its feet.",
    "Mark server <server> as working: the engineer has been.",
    "Nothing is wrong with server <server> any longer.",
    "The fault in server <server> is mended.",
    "Server <server> is back from the workshop in good order.",
    server=NUMBER,
)

ERRAND = Errand(
    titles=("Spare servers", "Machines for load tests"),
    page=(
        LazyText(
            """A colleague may ask for servers for a load test of a service. Divide the peak load in users by the server capacity in users, and round up. If “Service catalogue” puts the service in tier 1, add one. That is how many servers the test needs. If it is above the server quota, decline as “not allowed”.
            Only working servers of the spare pool can be lent. Start from the newest mail with the subject “{subject}”, and apply the failures and repairs that were posted in {channel} after it was sent. A server stays in its pool.
            All the waiting requests for servers share these, and a server goes to one test only. Serve tier 1 first, then 2, then 3, and within a tier the earliest request. If one does not fit in full, decline it as “not enough left”; later ones may still fit. A declined request takes none.
            For one that fits, just answer {answer}.""",
            subject=_SUBJECT,
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
        LazyText(
            """Load tests borrow servers. The server capacity in users says how many users one of them carries, so take the fewest that together carry the test's peak load in users. A tier 1 service (see “Service catalogue”) gets an extra one as a standby. Where the need, standby included, exceeds the server quota, turn the job down as “not allowed”.
            What there is to lend is every server that is both in the spare pool and working. The latest “{subject}” mail shows how things stood when it was sent; breakdowns and repairs since then are in {channel}, and move nothing between pools. No two tests share a server.
            Take the requests that stand in order of tier, lowest number first, and then in the order in which they came. Give each all that it needs, or else nothing and the reason “not enough left”; a smaller one further down can still succeed.
            Granting takes no more than the reply {answer}.""",
            subject=_SUBJECT,
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Could I have spare servers for load test <test>, on <service>?",
        "We want to hammer <service> in load test <test>, and have nothing to run it on.",
        "Please set machines aside for load test <test> of <service>.",
        "Load test <test> is ready to go against <service>. May we borrow some servers?",
        "I need hardware from the spare pool: it's for <service>, load test <test>.",
        "Would you reserve enough servers to put <service> through load test <test>?",
        "Any spare machines going? Load test <test> on <service> is waiting for them.",
        "Kindly lend us the servers that <service> needs for load test <test>.",
        test=NUMBER,
        service=SERVICE,
    ),
    topic="the reservation for load test <test>",
    details={"peak load in users": Detail(NUMBER, ask=None)},
    settings=(CAPACITY, QUOTA),
    tables=(CATALOGUE,),
    skills=("arithmetic", "attachments", "history"),
    declines=True,
    scarce=True,
    most=3,
)


def _pool(day: Day) -> tuple[int, list[int]]:
    """The stock, and the needs of three requests, which mostly miss it or meet it by one server."""
    rng, level = day.rng, day.level.number
    needs = [rng.between(2, 5) for _ in range(3)]
    stock = sum(needs) - rng.choice((1, 1, 1, needs[0], needs[1], 0))
    states = [(_SPARE, True)] * stock + [(_SPARE, False)] * rng.between(1, 3)
    states += [(rng.choice(("production", "staging")), rng.chance(70)) for _ in range(level)]
    numbers = sorted(rng.sample(range(101, 160), len(states)))
    machines = dict(zip(numbers, rng.shuffled(states), strict=True))
    keeper = rng.choice(day.cases.team)
    day.add_channel(tr(_CHANNEL), tr("Hardware: what broke, and what was mended"), day.firm.staff)
    # Backwards from today: each post is undone, so that each stocktake shows how things stood before.
    for ago, posts in ((6, (0, 1, 3, 4, 6)[level - 1]), (11, 3)):
        for sent in day.moments(posts, ago - 3, ago - 1)[::-1]:
            pool, works = machines[server := rng.choice(numbers)]
            day.post(
                tr(_CHANNEL),
                rng.choice(day.cases.team),
                (_MENDED if works else _FAILS).write(rng, server=server),
                sent,
            )
            machines[server] = pool, not works
        if ago > 6 and level < 3:  # The older posts only give the channel a past.
            break
        rows = [MACHINES.row(server, pool, _SOUND if works else _BROKEN) for server, (pool, works) in machines.items()]
        pages = [
            [Section(tr(_SUBJECT)), MACHINES.section(rows[:9])],
            *([[MACHINES.section(rows[9:])]] if rows[9:] else ()),
        ]
        day.mail(keeper, tr(_SUBJECT), rng.pick(_COVERS), day.moment(ago, ago), {tr(_FILE): pages})
    return stock, needs


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, (stock, needs), service = day.rng, day.once(_pool), day.rng.choice(day.rows(CATALOGUE))
    request.make(rng.choice(day.cases.team), test=day.number(), service=service.service)
    need, each = request.setting(QUOTA) + 1 if request.declined else needs.pop(), request.setting(CAPACITY)
    load = (need - (service.tier == 1)) * each - rng.choice((0, 10, each // 2, each - 20, each - 10))
    request.detail(
        "peak load in users",
        load,
        [load + gap * each + 10 * rng.between(0, 4) for gap in (-1, 1, 2, 3) if load + gap * each > 0],
    )
    outcome = _lent(need, stock, service.tier)
    return declined("not allowed", outcome) if request.declined else outcome


def _lent(need: int, stock: int, tier: int) -> Outcome:
    return done(answer=said(_ANSWER, number_of_servers=need), share=Share("spare servers", need, stock, tier))


def _lend(office: Office, request: Request, carriers: int) -> Outcome:
    tier = entry(request.rows(CATALOGUE), request.slots.service).tier
    if (need := carriers + (tier == 1)) > request.setting(QUOTA):
        return declined("not allowed")
    count = office.mail.search(f'subject:"{tr(_SUBJECT)}"')[-1]
    rows = MACHINES.read(office.mail.attachment(count, tr(_FILE)))
    works = {row.server: row.condition == _SOUND for row in rows}
    for post in (one for one in office.chat.search(tr(_CHANNEL)) if one.sent > count.sent):
        for phrase in (_FAILS, _MENDED):
            if told := phrase.read(post.text):
                works[told.server] = phrase is _MENDED
    return _lent(need, sum(works[row.server] for row in rows if row.pool == _SPARE), tier)


def work(office: Office, request: Request) -> Outcome:
    return _lend(office, request, -(-request.details["peak load in users"] // request.setting(CAPACITY)))


@errand_mistake
def rounds_down(office: Office, request: Request) -> Outcome:
    return _lend(office, request, request.details["peak load in users"] // request.setting(CAPACITY))
