"""Lend laptops for a course, out of those that a stock list and the news since leave on the shelf."""

from typing import NamedTuple

from deskproof.checkers import DAY, NUMBER, REFERENCE, Phrase, keyed
from deskproof.core.dates import as_date
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Post,
    Request,
    Setting,
    Share,
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._diary import in_role

CAP = Setting("laptop cap", NUMBER, (5, 6, 7, 8))
_LIST = Table("Loan laptops", tag=REFERENCE, gigabytes=NUMBER, state=keyed("on the shelf", "on loan", "in repair"))
_CHANNEL, _SUBJECT, _FILE = mark("#loan-pool"), mark("Loan laptop stock list"), mark("Loan laptops.pdf")
_SHELF, _LEAST_MEMORY = "on the shelf", 16
_RESERVE = Phrase(
    "Reserve <number of laptops> for course <course number>", number_of_laptops=NUMBER, course_number=NUMBER
)
# fmt: off
_BACK = Phrase(
    "<Tag> is back on the shelf.", "I have just shelved <tag>, in working order.", "We have <tag> again, ready to lend.",
    "Checked <tag> in, and it's good to go.", "<Tag> has come home and is free.", "You can count <tag> as available.",
    "Returned and wiped: <tag>.", "<Tag> is in the cupboard once more, fit for use.",
    tag=REFERENCE,
)
_GONE = Phrase(
    "<Tag> has gone off for repair.", "I have lent <tag> to a visitor for the quarter.", "<Tag> won't boot, so it's out.",
    "Took <tag> off the shelf: cracked screen.", "We have written <tag> off.", "<Tag> is away with a contractor now.",
    "Don't count on <tag>; its battery has swollen.", "Signed out for the long term: <tag>.",
    tag=REFERENCE,
)
# fmt: on

ERRAND = Errand(
    titles=("Laptops for a course", "Lending from the laptop pool"),
    page=(
        LazyText(
            """Colleagues borrow laptops for training courses. If the number of laptops is above the laptop cap, decline as “not allowed”.
            We can lend those that are on the shelf and have at least {least_memory} gigabytes of memory. Start from the latest stock list, which is mailed to you as “{subject}”, and apply what has been posted in {channel} since that mail, in order. The list overrides earlier posts, and nothing said elsewhere changes the stock. A laptop goes to one course only, whatever their dates.
            Serve all the waiting requests by their course start date, the soonest first, and for the same date the one that was made first. Give all that is asked for or nothing: if a request no longer fits, decline it as “not enough left”. Later ones may still fit, since a declined request takes nothing.
            For each that you grant, post {reserve} in {channel}.""",
            least_memory=_LEAST_MEMORY,
            subject=_SUBJECT,
            channel=_CHANNEL,
            reserve=_RESERVE,
        ),
        LazyText(
            """A course may have laptops from the pool, up to the laptop cap. A higher number of laptops is “not allowed”.
            The pool's state is that of the newest mail called “{subject}”, as changed only by the posts in {channel} that came after it, where the last word on a laptop holds. Only those on the shelf count, and none with under {least_memory} gigabytes of memory. No laptop is promised to two courses, even on different dates.
            Among all waiting requests, the earlier course start date has priority, and then the earlier request. One that cannot be met in full is turned down as “not enough left”. Whatever is turned down takes nothing, so a smaller one behind it may still be met.
            To grant one, post {reserve} in {channel}.""",
            subject=_SUBJECT,
            channel=_CHANNEL,
            least_memory=_LEAST_MEMORY,
            reserve=_RESERVE,
        ),
    ),
    request=Phrase(
        "Could we borrow some laptops for course <course>?",
        "The people on course <course> have no machines of their own. Please lend us some.",
        "I'm running course <course> and need laptops from the pool.",
        "Would you set loan computers aside for course <course>?",
        "Please reserve pool laptops for the trainees of course <course>.",
        "Course <course> is hands-on, so may I have some of the spare laptops?",
        "Any chance of loan machines for course <course>?",
        "Kindly put me down for laptops to teach course <course> with.",
        course=NUMBER,
    ),
    topic="the loan for course <course>",
    details={"number of laptops": Detail(NUMBER), "course start date": Detail(DAY)},
    settings=(CAP,),
    skills=("arithmetic", "attachments", "history"),
    declines=True,
    scarce=True,
    most=3,
)


class _Pool(NamedTuple):
    stock: int
    wishes: list[tuple[int, str]]
    """How many laptops each request wants, and from which day."""


def _pool(day: Day) -> _Pool:
    """The first two wishes just fit or just fail to, so that a miscount by one changes who is served."""
    rng, level, keeper = day.rng, day.level.number, in_role(day, "Support Engineer", "Office Manager")[0]
    amounts = [rng.between(2, 5) for _ in range(3)]
    days = [day.firm.workday(ahead) for ahead in sorted(rng.sample(range(3, 15), 3))]
    stock = sum(amounts[:2]) - rng.below(2) if rng.chance(70) else sum(amounts) - 1
    # Each laptop is its memory, and whether it ends on the shelf.
    laptops = [(rng.choice((16, 16, 32)), True) for _ in range(stock)] + [(8, True)] * rng.between(
        level // 3, level // 2
    )
    laptops = rng.shuffled(laptops + [(rng.choice((8, 16, 32)), False) for _ in range(level + 1)])
    tags = [f"LT-{number}" for number in sorted(rng.sample(range(310, 360), len(laptops)))]
    listed = dict(zip(tags, (is_there for _, is_there in laptops), strict=True))
    day.add_channel(tr(_CHANNEL), tr("Loan laptops, in and out"), day.firm.staff)
    # Back in time from now: each post undoes what was so before it.
    for sent in reversed(day.moments((0, 1, 3, 5, 7)[level - 1], 3, 5)):
        tag = rng.choice(tags)
        day.post(tr(_CHANNEL), keeper, (_BACK if listed[tag] else _GONE).write(rng, tag=tag), sent)
        listed[tag] = not listed[tag]
    if level == 1:
        day.post(tr(_CHANNEL), keeper, (_BACK if listed[tags[0]] else _GONE).write(rng, tag=tags[0]), day.moment(7, 11))
    for ago in (6, 12)[: 1 + (level > 2)]:
        states = (_SHELF if listed[tag] else rng.choice(("on loan", "in repair")) for tag in tags)
        rows = map(_LIST.row, tags, (memory for memory, _ in laptops), states)
        cover = rng.pick(Texts("I have been through the cupboard.", "Here is my count."))
        day.mail(keeper, tr(_SUBJECT), cover, day.moment(ago, ago), {tr(_FILE): [[_LIST.section(rows)]]})
        for tag in rng.sample(tags, 3) if ago == 6 and level > 2 else ():
            if rng.chance(50):
                day.post(tr(_CHANNEL), keeper, (_GONE if listed[tag] else _BACK).write(rng, tag=tag), day.moment(7, 11))
            else:
                listed[tag] = not listed[tag]
    return _Pool(stock, rng.shuffled(list(zip(amounts, days, strict=True))))


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, pool, course, cap = day.rng, day.once(_pool), day.number(), request.setting(CAP)
    request.make(rng.choice(day.firm.colleagues), course=course)
    amount, first = pool.wishes.pop()
    amount, others = (cap + 1, range(cap - 1, cap + 3)) if request.declined else (amount, range(2, 6))
    request.detail("number of laptops", amount, others)
    request.detail("course start date", first, [day.firm.workday(ahead) for ahead in rng.sample(range(3, 15), 5)])
    return _loan(course, amount, first, cap, pool.stock)


def _loan(course: int, amount: int, first: str, cap: int, stock: int) -> Outcome:
    share = Share("loan laptops", amount, stock, as_date(first).toordinal())
    outcome = done(Post(tr(_CHANNEL), said(_RESERVE, number_of_laptops=amount, course_number=course)), share=share)
    return declined("not allowed", outcome) if amount > cap else outcome


def _lend(office: Office, request: Request, cap: int) -> Outcome:
    latest = [one for one in office.mail.search(f'subject:"{tr(_SUBJECT)}"') if tr(_FILE) in one.files][-1]
    rows = _LIST.read(office.mail.attachment(latest, just_one(latest.files, "the stock list")))
    is_there = {row.tag: row.state == _SHELF for row in rows}
    for note in (one for one in office.chat.search(tr(_CHANNEL)) if one.sent > latest.sent):
        is_there |= {told.tag: says is _BACK for says in (_BACK, _GONE) if (told := says.read(note.text))}
    stock = sum(is_there[row.tag] and row.gigabytes >= _LEAST_MEMORY for row in rows)
    details = request.details
    return _loan(request.slots.course, details["number of laptops"], details["course start date"], cap, stock)


def work(office: Office, request: Request) -> Outcome:
    return _lend(office, request, request.setting(CAP))


@errand_mistake
def ignores_the_cap(office: Office, request: Request) -> Outcome:
    return _lend(office, request, request.details["number of laptops"])
