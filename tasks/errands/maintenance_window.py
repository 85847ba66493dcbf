"""Book a maintenance window on the first evening that no freeze closes, clear of the nightly jobs around a service."""

from collections.abc import Sequence
from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.core.dates import add_days, weekday
from deskproof.tasks import LazyText, mark, tr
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

from ._services import CATALOGUE, SERVICE, entry, own_team, relying_on

_OPENS, _CLOSES, _SUBJECT = 18 * 60, 23 * 60 + 30, mark("Change freeze")


def _jobs(day: Day) -> list[tuple[str, int, int]]:
    """Four at most bear on a window, and they cannot fill the evening."""
    starts = ((row.service, day.rng.choice(range(_OPENS, 22 * 60 + 1, 30))) for row in day.rows(CATALOGUE))
    return [(service, start, start + day.rng.choice((20, 30, 30, 45))) for service, start in starts]


MARGIN = Setting("freeze margin", NUMBER, (0, 1, 2, 3))
JOBS = Table("Nightly jobs", _jobs, service=WORDS, starts=TIME, ends=TIME)
_TITLE = Phrase("Maintenance <change number>", change_number=NUMBER)
_ANSWER = Phrase("Your window is on <day> at <start time>", day=DAY, start_time=TIME)
_FREEZES = Phrase(
    "There is a freeze on <scope> from <first> to <last>.",
    "No changes for <scope>, please, from <first> through <last>.",
    "From <first> to <last>, <scope> is frozen.",
    "I'm declaring a freeze for <scope>. It starts on <first>, and its last day is <last>.",
    "Hands off <scope> from <first> up to and including <last>.",
    "A freeze applies to <scope>, with <first> as its first day and <last> as its last.",
    "We need <scope> left untouched from <first> to <last>.",
    "The audit means a freeze on <scope>, <first> to <last>.",
    scope=WORDS,
    first=DAY,
    last=DAY,
)
_MOVES = Phrase(
    "The last day of this freeze is now <last>.",
    "New plan: it runs through <last>.",
    "Make <last> the final frozen day.",
    "This one will hold up to and including <last> instead.",
    "I'm moving its last day to <last>.",
    "A revised end for the freeze: <last> is its closing day.",
    "The freeze now lasts until the end of <last>.",
    "Same start, but the final day becomes <last>.",
    last=DAY,
)
_LIFTS = Phrase(
    "This freeze is called off.", "We won't need the freeze after all.", "I'm lifting this freeze altogether.",
    "Forget this freeze; the reason for it has gone.", "No freeze on those days after all.",
    "That freeze is cancelled.", "Treat this freeze as never announced.", "I withdraw the whole freeze.",
)  # fmt: skip

ERRAND = Errand(
    titles=("Maintenance windows", "Taking a service down on purpose"),
    page=(
        LazyText(
            """A colleague may ask for a window in which to make a change to a service. It goes on the first working day, from the earliest date on, that no freeze closes. Working days are Monday to Friday.
            A freeze is a ban on changes, and only mails with “{subject}” in the subject announce one. It applies if it names the service, or the service's team in “Service catalogue”. A later mail in its conversation may lift it or give it another last day, and the latest holds. A freeze that is not lifted closes its days, first and last included, and as many working days after them as the freeze margin says.
            The window lasts the length in minutes, and lies between 18:00 and 23:30. It must not overlap the job in “Nightly jobs” of the service itself, of the service that it relies on, or of any that relies directly on it. It may start as a job ends, or end as one starts, and people's calendars don't matter. Take the earliest such start on the hour or half hour. If there is none, decline as “not possible”.
            Otherwise book it in the calendar as {title}, with the colleague as the one attendee and no room. Answer {answer}.""",
            subject=_SUBJECT,
            title=_TITLE,
            answer=_ANSWER,
        ),
        LazyText(
            """Planned work on a service is done in the evening, starting at 18:00 or a later full or half hour, and ending by 23:30. It needs its whole length in minutes free of “Nightly jobs”, though it may begin as one ends or end as one begins. The jobs that matter are the service's own and those of its direct neighbours in “Service catalogue”: what it relies on, and what relies on it. Use the first start that works, whoever is busy then. With none, turn the request down as “not possible”.
            Changes are banned during a freeze. Freezes come by mail, headed “{subject}” and a number, and nowhere else. They cover one service or all those of one team, and include both of their dates. Read each conversation to its end, as the final day may have moved or the freeze been cancelled.
            The ban goes on after a freeze's last day for as many working days, Monday to Friday, as the freeze margin says. The window's day is the first working day, on or after the earliest date, on which the service is under no ban.
            Put {title} in the calendar. Invite only the requester, take no room, and reply {answer}.""",
            subject=_SUBJECT,
            title=_TITLE,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please book a maintenance window on <service> for change <change>.",
        "Change <change> means taking <service> down for a while. When can we?",
        "Could you find an evening for change <change> on <service>?",
        "I need <service> out of use to roll out change <change>, so please schedule that.",
        "We're ready with change <change>, and only lack a window on <service>.",
        "Would you put a maintenance slot for <service> in the calendar? It's for change <change>.",
        "When may I stop <service> for change <change>? Do book it.",
        "Grant us some planned downtime on <service>, please, to apply change <change>.",
        service=SERVICE,
        change=NUMBER,
    ),
    topic="the window for change <change>",
    details={"earliest date": Detail(DAY), "length in minutes": Detail(NUMBER)},
    settings=(MARGIN,),
    tables=(CATALOGUE, JOBS),
    apps=("calendar",),
    skills=("dates", "history", "lookup", "scheduling"),
    declines=True,
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level = day.rng, day.firm, day.level.number
    service, sibling = rng.sample(own_team(day, "window"), 2)
    request.make(asker := rng.choice(day.cases.team), service=service.service, change=(change := day.number()))
    # A day of its own, far enough ahead to leave room for the freezes before it.
    aheads = {firm.workday(ahead): ahead for ahead in range(17, 42)}
    date, margin, scopes = day.fresh(list(aheads)), request.setting(MARGIN), (service.service, service.team)
    day.planner.keep_free(span(date, 0, 24 * 60), asker, firm.me)
    ahead = reached = aheads[date]
    for _ in range((0, 1, 1, rng.between(1, 2), 2)[level - 1]):
        last = reached - 1 - margin
        _freeze(
            day, rng.choice(scopes), reached := last - rng.between(1, 3), last, is_moved=level > 2 and rng.chance(65)
        )
    earliest = reached + (level > 1 and rng.chance(50))
    request.detail(
        "earliest date",
        firm.workday(earliest),
        [firm.workday(one) for one in (reached - 1, reached - 2, ahead + 1, ahead + 2)],
    )
    if level > 2:
        _freeze(day, sibling.service, ahead - rng.between(0, 2), ahead + rng.between(1, 3))
    if level > 3:
        _freeze(day, rng.choice(scopes), ahead - rng.between(0, 2), ahead + rng.between(1, 3), is_lifted=True)
    jobs, lengths = (day.rows(CATALOGUE), day.rows(JOBS), service.service), range(30, 331, 30)
    fitting = [one for one in lengths if _starts(*jobs, one)]
    minutes = fitting[-1] + 30 if request.declined else rng.choice(fitting[-3:])
    request.detail("length in minutes", minutes, sorted(lengths, key=lambda one: abs(one - minutes))[:5])
    outcome = _window(change, firm.name_of(asker), date, _starts(*jobs, min(minutes, fitting[-1]))[0], minutes)
    return declined("not possible", outcome) if request.declined else outcome


def _freeze(day: Day, scope: str, first: int, last: int, *, is_moved: bool = False, is_lifted: bool = False) -> None:
    """The days are counted in working days from today, and are those that hold in the end."""
    rng, workday, author = day.rng, day.firm.workday, day.rng.choice(day.cases.team)
    outdated = rng.sample([one for one in range(first + 1, last + 4) if one != last], rng.between(1, 2) * is_moved)
    announced, *later = map(workday, (*outdated, last))
    texts = [*(_MOVES.write(rng, last=one) for one in later), *([_LIFTS.write(rng)] if is_lifted else ())]
    sent, *moments = day.moments(1 + len(texts), 3, 12)
    text = _FREEZES.write(rng, scope=scope, first=workday(first), last=announced)
    mail = day.mail(author, f"{tr(_SUBJECT)} {day.number()}", text, sent)
    for text, moment in zip(texts, moments, strict=True):
        day.reply(mail, author, text, moment)


def _starts(
    catalogue: Sequence[SimpleNamespace], jobs: Sequence[SimpleNamespace], service: str, minutes: int
) -> list[int]:
    near = service, entry(catalogue, service).relies_on, *relying_on(catalogue, service)
    busy = [job for job in jobs if job.service in near]
    starts = range(_OPENS, _CLOSES - minutes + 1, 30)
    return [one for one in starts if all(job.ends <= one or one + minutes <= job.starts for job in busy)]


def _window(change: int, colleague: str, day: str, start: int, minutes: int) -> Outcome:
    book = Book(said(_TITLE, change_number=change), day, start, minutes, (colleague,))
    return done(book, answer=said(_ANSWER, day=day, start_time=start))


def _after(day: str, workdays: int) -> str:
    for _ in range(workdays):
        day = add_days(day, 3 if weekday(day) == 4 else 1)
    return day


def _book(office: Office, request: Request, margin: int, later: slice) -> Outcome:
    service, minutes, closed = request.slots.service, request.details["length in minutes"], []
    if not (starts := _starts(request.rows(CATALOGUE), request.rows(JOBS), service, minutes)):
        return declined("not possible")
    for scope in (service, entry(request.rows(CATALOGUE), service).team):
        for mail in office.mail.search(f'subject:"{tr(_SUBJECT)}" {scope}'):
            if freeze := _FREEZES.read(mail.text, scope=scope):
                texts = [one.text for one in office.mail.search(f'subject:"{mail.where}"')[later]]
                last = [freeze, *filter(None, map(_MOVES.read, texts))][-1].last
                closed += [] if any(map(_LIFTS.read, texts)) else [(freeze.first, _after(last, margin))]
    date = request.details["earliest date"]
    while any(first <= date <= last for first, last in closed):
        date = _after(date, 1)
    return _window(request.slots.change, request.asker, date, starts[0], minutes)


def work(office: Office, request: Request) -> Outcome:
    return _book(office, request, request.setting(MARGIN), slice(1, None))


@errand_mistake
def forgets_the_margin(office: Office, request: Request) -> Outcome:
    return _book(office, request, 0, slice(1, None))


@errand_mistake
def reads_only_the_announcements(office: Office, request: Request) -> Outcome:
    return _book(office, request, request.setting(MARGIN), slice(0))
