"""Say how much power a supply point has used, across estimates, corrected readings and a change of meter."""

from itertools import pairwise

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase, keyed
from deskproof.core.dates import add_days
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
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._channels import open_channel
from ._purchasing import paper

READINGS = Table(
    "Readings",
    entry=NUMBER,
    day=DAY,
    meter=WORDS,
    dial=NUMBER,
    kind=keyed("read", "estimated", "removed", "fitted", context="reading"),
)
METERS = Table("Meters", meter=WORDS, units_per_step=NUMBER)
_CHANNEL, _READ, _GUESSED = mark("#meter-room"), "read", "estimated"
_ANSWER = Phrase("It has used <number of units> units", number_of_units=NUMBER)
_LOG = mark("Meter log {number}")
_START = "start date"
_COVERS = Texts("The log so far.", "Here are the readings.", "Readings attached.", "This one is up to date.")
_FIXES = Phrase(
    "Entry <entry> was copied wrongly: the dial said <dial>.", "I checked the photo for entry <entry>, and it is <dial>.",
    "For entry <entry>, please read <dial>.", "The true figure behind entry <entry> is <dial>.",
    "Typo in entry <entry>. It should be <dial>.", "My notebook has <dial> for entry <entry>, so use that.",
    "Entry <entry> needs changing to <dial>.", "Put <dial> in place of what entry <entry> shows.",
    entry=NUMBER, dial=NUMBER,
)  # fmt: skip

ERRAND = Errand(
    titles=("Power used", "Questions about the meters"),
    page=(
        LazyText(
            """A colleague may ask how much power a supply point has used since a start date. Its log has been mailed to you as an attachment, with the point's number in its name.
            Leave out every estimated entry. Of the rest, begin with the last one on or before the start date, and end with the last one in the log. If there is none to begin with, decline as “not possible”.
            Wrong dial figures are corrected in {channel}, by the entry's number alone. The latest post on an entry counts, whoever wrote it.
            The units used are how far the dial advanced, times that meter's units per step, which the log gives. If the meter was exchanged in between, add the old one's units up to its entry “removed” and the new one's from its entry “fitted”.
            Answer {answer}.""",
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
        LazyText(
            """To tell a colleague the consumption of a supply point, find the log with its number among your mail's attachments, and disregard every line that is marked as estimated.
            Of the remaining lines, measure from the latest that is not after the start date, up to the newest. Without such a first line, the job is “not possible”. Anybody may have put a line's dial figure right in {channel}, quoting just its entry number. The newest figure posted for it replaces the log's.
            Multiply the rise of the dial by the meter's units per step, which are stated in the log. If one meter was removed and another fitted along the way, work out each meter's share by itself and total them.
            The reply is {answer}.""",
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "How much power has supply point <point> used?",
        "Could you tell me the consumption at supply point <point>?",
        "I need the units drawn through supply point <point>, for the budget.",
        "What do the meters say that point <point> has consumed?",
        "Please work out the electricity used on supply point <point>.",
        "For the energy report: how many units went through point <point>?",
        "Can you give me a usage figure for supply point <point>?",
        "The landlord is querying supply point <point>. What have we really used there?",
        point=NUMBER,
    ),
    topic="the usage at point <point>",
    details={_START: Detail(DAY)},
    skills=("arithmetic", "attachments", "question"),
    declines=True,
)


def _readers(day: Day) -> list[str]:
    people = day.rng.sample(day.firm.colleagues, 3)
    open_channel(day, tr(_CHANNEL), tr("corrections to the meter logs"), people)
    return people


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, readers = day.rng, day.level.number, day.once(_readers)
    request.make(rng.choice(day.firm.staff), point=(point := day.number()))
    weeks, first = 4 + 2 * level, rng.between(2, 2 + level // 2)
    days = [add_days(day.firm.workday(-12), 7 * (week + 1 - weeks)) for week in range(weeks)]
    guessed = {0, *([first + 1] * rng.chance(70)), *([weeks - 1] * rng.chance(60))} if level > 1 else {0}
    exchange = rng.between(first + 3, weeks - 3) if level > 2 and rng.chance(20 * level - 15) else None
    steps = rng.sample((2, 4, 5, 10, 20), 2) if level > 1 else [1]
    meters = [METERS.row(f"M{day.number()}", one) for one in steps[: 1 + (exchange is not None)]]
    rows, meter, dial = [], meters[0], rng.between(2000, 7000)
    for week, when in enumerate(days):
        dial += rng.between(60, 190)
        kind = "removed" if week == exchange else _GUESSED if week in guessed else _READ
        rows.append(READINGS.row(day.number(), when, meter.meter, dial, kind))
        if week == exchange:
            meter, dial = meters[1], rng.between(30, 400)
            rows.append(READINGS.row(day.number(), when, meter.meter, dial, "fitted"))
    real = [row for row in rows if row.kind != _GUESSED]
    ends = [rows[first], *(row for row in real if row.kind != _READ), real[-1]]
    pairs = zip(ends[::2], ends[1::2], meters, strict=True)
    outcome = _told(sum((end.dial - begin.dial) * one.units_per_step for begin, end, one in pairs))
    start = add_days(
        days[0 if request.declined else first], rng.below(14 if first + 1 in guessed and not request.declined else 7)
    )
    request.detail(_START, start, [add_days(one, rng.below(7)) for one in rng.sample(days[1:-1], 4)])
    wrong = [*rng.sample(ends, min(2, level // 2) * (level > 2)), *rng.sample(real, level // 2 * (level > 2))]
    for row in {one.entry: one for one in wrong}.values():
        logged, *outdated = (row.dial + off for off in rng.sample((-27, -18, -9, 9, 18, 27), rng.between(1, 2)))
        for told, sent in zip((*outdated, row.dial), day.moments(len(outdated) + 1, 3, 8), strict=True):
            day.post(tr(_CHANNEL), rng.choice(readers), _FIXES.write(rng, entry=row.entry, dial=told), sent)
        row.dial = logged
    pages = [
        [Section(tr("Meter log of supply point {number}", number=point)), READINGS.section(rows)],
        [METERS.section(meters)],
    ]
    cover = rng.pick(_COVERS)
    day.mail(rng.choice(readers), tr(_LOG, number=point), cover, day.moment(9, 11), {paper(_LOG, point): pages})
    return declined("not possible", outcome) if request.declined else outcome


def _told(units: int) -> Outcome:
    return done(answer=said(_ANSWER, number_of_units=units))


def _measured(office: Office, request: Request, *, estimates: bool = False, corrections: bool = True) -> Outcome:
    file = paper(_LOG, request.slots.point)
    log = office.mail.attachment(just_one((one for one in office.mail.search(file) if file in one.files), file), file)
    rows = [row for row in READINGS.read(log) if estimates or row.kind != _GUESSED]
    if not (begun := [place for place, row in enumerate(rows) if row.day <= request.details[_START]]):
        return declined("not possible")
    notes = office.chat.search(tr(_CHANNEL)) if corrections else ()
    dials = {row.entry: row.dial for row in rows} | {t.entry: t.dial for one in notes if (t := _FIXES.read(one.text))}
    worth = {row.meter: row.units_per_step for row in METERS.read(log)}
    spans = ((a, b) for a, b in pairwise(rows[begun[-1] :]) if a.meter == b.meter)
    return _told(sum((dials[b.entry] - dials[a.entry]) * worth[a.meter] for a, b in spans))


def work(office: Office, request: Request) -> Outcome:
    return _measured(office, request)


@errand_mistake
def trusts_the_estimates(office: Office, request: Request) -> Outcome:
    return _measured(office, request, estimates=True)


@errand_mistake
def misses_the_corrections(office: Office, request: Request) -> Outcome:
    return _measured(office, request, corrections=False)
