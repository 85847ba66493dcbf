"""Page whoever is on call when a job runs: by the rota, the swaps that were agreed, and who covers whose pager."""

from deskproof.checkers import DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.core.dates import WEEKDAYS, add_days, weekday
from deskproof.tasks import LazyText, mark, tr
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
    Table,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._services import CATALOGUE, SERVICE, TEAM, TEAMS, entry, own_team

_CHANNEL, _PAGES, _SUBJECT = mark("#pager-swaps"), mark("#on-call-pages"), mark("Pager cover")
_HOURS = range(9 * 60, 17 * 60)
_AHEAD = 5, 14, 23
"""In working days: so far apart that the pager cover around one request's job never reaches another's."""


def _crews(day: Day) -> dict[str, list[str]]:
    """By team, from Monday to Friday. The engineers take turns, and nobody has two shifts on one day."""
    turns = day.rng.shuffled(day.cases.team) * 2
    return {team: turns[2 * n : 2 * n + 5] for n, team in enumerate(day.rng.share(TEAMS))}


def _rota(day: Day) -> list[tuple[str, str, str]]:
    crews = day.once(_crews).items()
    return [(team, WEEKDAYS[n], day.firm.name_of(one)) for team, crew in crews for n, one in enumerate(crew)]


def _channels(day: Day) -> None:
    day.add_channel(tr(_CHANNEL), tr("Trading pager shifts"), day.firm.staff)
    day.add_channel(tr(_PAGES), tr("A post here rings the pager of the person whom it names"), day.firm.staff)
    for sent in day.moments(3, 8, 12):
        author, paged = day.rng.sample(day.cases.team, 2)
        day.post(tr(_PAGES), author, _PAGE.write(name=day.firm.name_of(paged), job=day.number()), sent)


CHANGE = Setting("shift change time", TIME, (7 * 60, 7 * 60 + 30, 8 * 60, 9 * 60 + 30, 10 * 60, 11 * 60))
ROTA = Table("Pager rota", _rota, team=WORDS, shift=WORDS, on_call=WORDS)
_PAGE = Phrase("Paging <name> for job <job>", name=WORDS, job=NUMBER)
_ANSWER = Phrase("Paged <name>", name=WORDS)
_ASKS = Phrase(
    "Could <name> take my <team> shift of <day>?",
    "I'm hoping that <name> will carry the pager for my <team> shift of <day>.",
    "One for <name>: would you do my <day> shift for <team>?",
    "The <team> shift of <day> is awkward for me. Any chance, <name>?",
    "Asking <name> to step in for the <team> shift that I have on <day>.",
    "I'd like to hand my <day> shift for <team> to <name>, if that suits.",
    "Can I pass the <team> shift of <day> on to you, <name>?",
    "Looking to give away my <team> shift on <day>, ideally to <name>.",
    team=TEAM,
    name=WORDS,
    day=DAY,
)
_YES = Phrase(
    "Yes, I'll take that shift.", "I've had a look, and that shift is fine by me.", "Put me down for that shift.",
    "Happy to have the pager then.", "I can manage that shift, so it's mine.", "Agreed, leave the pager with me.",
    "I'm free then, and will do the shift.", "Count on me for that shift.",
)  # fmt: skip
_NO = Phrase(
    "No, I can't take that shift.", "I've had a look, and that shift won't work for me.", "Count me out of that shift.",
    "Sorry, I can't have the pager then.", "That shift is beyond me, I'm afraid.", "I have to say no to the pager.",
    "I'm tied up then, and won't do the shift.", "Don't rely on me for that shift.",
)  # fmt: skip
_COVERS = Phrase(
    "I'm at work as usual from <first> to <last>, but <name> has my pages.",
    "My break from the pager runs from <first> to <last>. Pages go to <name>.",
    "Please send my pages to <name> from <first> to <last>.",
    "From <first> to <last> I won't carry the pager, and <name> covers it for me.",
    "I'm handing in my pager from <first> to <last>; <name> answers it for me.",
    "My stand-in on the pager is <name>, from <first> to <last>.",
    "No pager for me from <first> to <last>, though I'm in as normal. Page <name> instead.",
    "I have asked <name> to cover my pager duty from <first> to <last>.",
    first=DAY,
    last=DAY,
    name=WORDS,
)

ERRAND = Errand(
    titles=("Paging the person on call", "Who carries the pager"),
    page=(
        LazyText(
            """A colleague may ask you to page whoever is on call for a service when a job runs, which is on the job date at the job time. “Service catalogue” gives the service's team and tier. If it is in tier 3 and the job time is before 09:00, or is 17:00 or later, decline as “not allowed”.
            Each team has a shift for every day from Monday to Friday. It begins on that day at the shift change time, and lasts until just before the next one begins, so Friday's runs until Monday. Find the shift in which the job runs, and start from its holder in “Pager rota”; no other rota counts.
            The holder may ask a colleague in {channel} to take that shift. It passes to that colleague only if their own last reply in the thread is a yes, whatever the reactions, and they may pass it on in the same way.
            Then look in your mail for the subject “{subject}”, under which people name somebody to take their pages for some days, first and last included. If the holder has done so for the day on which the shift begins, take the person whom they name, and so on if that person has done the same. No other absence or stand-in counts here.
            The person at whom you end is on call. To page them, post {page} in the chat channel {pages}, with their name as plain text. Then answer {answer}.""",
            channel=_CHANNEL,
            subject=_SUBJECT,
            page=_PAGE,
            pages=_PAGES,
            answer=_ANSWER,
        ),
        LazyText(
            """To warn the person on call about a job, find the team and the tier of its service in “Service catalogue”. Tier 3 is paged only for a job time from 09:00 to 16:59; at other hours, turn the request down as “not allowed”.
            Work out the team's shift from the job date and the job time. From the shift change time on, it is that day's shift. Any earlier, it is still that of the day before, or on a Monday that of Friday. The only valid rota is “Pager rota”.
            Shifts are traded in {channel}, sometimes more than once. An offer by whoever has the shift takes effect if the person whom it names agrees in its thread, and that person's latest reply is the one that counts. Reactions decide nothing.
            Lastly, whoever ends up with the shift may have sent you a mail headed “{subject}”. When the day on which the shift begins lies within the dates in it, both inclusive, the colleague whom it names replaces them. The same goes for that colleague in turn. Days off and other kinds of cover have no bearing on the pager.
            Page the resulting person by writing {page} in the chat channel {pages}, with no @-mention. Your reply to the requester is {answer}.""",
            channel=_CHANNEL,
            subject=_SUBJECT,
            page=_PAGE,
            pages=_PAGES,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please page whoever is on call for <service> when job <job> runs.",
        "Job <job> will put some strain on <service>. Could you warn the person with the pager?",
        "Somebody has to watch <service> during job <job>, so send the on-call a page.",
        "Would you let the right on-call know that job <job> is going to touch <service>?",
        "We have scheduled job <job> on <service>, and its on-call should be paged.",
        "Who has the pager for <service> at the time of job <job>? Please alert them.",
        "Job <job> may set off alarms on <service>. Do page the one who'll be on duty.",
        "I need a page to go out about job <job>, to whoever covers <service> then.",
        service=SERVICE,
        job=NUMBER,
    ),
    topic="the page for job <job>",
    details={"job date": Detail(DAY), "job time": Detail(TIME)},
    settings=(CHANGE,),
    tables=(CATALOGUE, ROTA),
    skills=("dates", "history", "lookup", "search"),
    declines=True,
    most=3,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level, services = day.rng, day.firm, day.level.number, own_team(day, "page")
    team, crew, change = services[0].team, day.cases.team, request.setting(CHANGE)
    _, ahead = day.fresh([("page", one) for one in _AHEAD])
    day.once(_channels)
    times = [change + gap for gap in ((-150, -75, -30, -15, 0, 30, 600) if level > 2 else (120, 180, 300, 600, 660))]
    time = request.detail("job time", rng.choice([t for t in times if not (request.declined and t in _HOURS)]), times)
    request.detail("job date", firm.workday(ahead), [firm.workday(ahead + gap) for gap in (-2, -1, 1, 2)])
    service = rng.choice([row for row in services if (row.tier == 3 and time not in _HOURS) == request.declined])
    shift, beside = (ahead - 1, ahead) if time < change else (ahead, ahead - 1)
    swaps, covers = (rng.between(1, 2), rng.between(0, min(level - 2, 2))) if level > 2 else (level - 1, 0)
    line = _swap(day, team, firm.workday(shift), swaps)
    _swap(day, team, firm.workday(beside), 1)
    for cover in rng.sample([one for one in crew if one not in line], covers):
        _cover(day, line[-1], cover, shift - rng.between(0, 3), shift + rng.choice((0, 0, 2)))
        line.append(cover)
    others = [one for one in crew if one not in line]
    request.make(rng.choice(others), service=service.service, job=(job := day.number()))
    if level > 2 and rng.chance(60):
        near = rng.choice(((shift - 3, shift - 1), (shift + 1, shift + 4)))
        _cover(day, line[-1], rng.choice(others), *near)
    outcome = _paged(firm.name_of(line[-1]), job)
    return declined("not allowed", outcome) if request.declined else outcome


def _swap(day: Day, team: str, shift: str, count: int) -> list[str]:
    """Gives the shift's holders in turn. In a thread, `y` and `n` are by the one asked, and capitals by a bystander."""
    rng, crew, first, is_hard = day.rng, day.cases.team, day.once(_crews)[team][weekday(shift)], day.level.number > 2
    line, threads = [first, *rng.sample([one for one in crew if one != first], count)], []
    for holder, taker in zip(line, [*line[1:], None], strict=True):
        if is_hard and rng.chance(45):
            asked = rng.choice([one for one in crew if one not in (holder, taker)])
            threads.append((holder, asked, rng.choice(("yn", "yn", "n", "Y", "nY"))))
        threads += [(holder, taker, rng.choice(("y", "ny", "yN", "Ny")) if is_hard else "y")] if taker else []
    moments = iter(day.moments(sum(1 + len(shape) for *_, shape in threads), 3, 7))
    for holder, asked, shape in threads:
        offer = _ASKS.write(rng, name=day.firm.name_of(asked), team=team, day=shift)
        post = day.post(tr(_CHANNEL), holder, offer, next(moments))
        for step in shape:
            author = asked if step.islower() else rng.choice([one for one in crew if one not in (holder, asked)])
            day.reply(post, author, (_YES if step in "yY" else _NO).write(rng), next(moments))
    return line


def _cover(day: Day, person: str, cover: str, first: int, last: int) -> None:
    begins, ends = day.firm.workday(first), day.firm.workday(max(last, first + 1))
    text = _COVERS.write(day.rng, first=begins, last=ends, name=day.firm.name_of(cover))
    day.mail(person, tr(_SUBJECT), text, day.moment(3, 4))


def _paged(name: str, job: int) -> Outcome:
    return done(Post(tr(_PAGES), said(_PAGE, name=name, job=job)), answer=said(_ANSWER, name=name))


def _page(office: Office, request: Request, change: int, reply: int) -> Outcome:
    service = entry(request.rows(CATALOGUE), request.slots.service)
    shift, time = request.details["job date"], request.details["job time"]
    if service.tier == 3 and time not in _HOURS:
        return declined("not allowed")
    if time < change:
        shift = add_days(shift, -1 if weekday(shift) else -3)
    rows = (row for row in request.rows(ROTA) if (row.team, row.shift) == (service.team, WEEKDAYS[weekday(shift)]))
    holder = just_one(rows, "the shift").on_call
    for post in office.chat.search(f"{tr(_CHANNEL)} {DAY.write(shift)}"):
        if post.author == holder and (asked := _ASKS.read(post.text, team=service.team, day=shift)):
            replies = [one.text for one in office.chat.thread(post) if one.author == asked.name]
            holder = asked.name if replies and _YES.read(replies[reply]) else holder
    while True:
        mails = (_COVERS.read(one.text) for one in office.mail.search(f'from:"{holder}" subject:"{tr(_SUBJECT)}"'))
        if not (covers := [one.name for one in mails if one and one.first <= shift <= one.last]):
            return _paged(holder, request.slots.job)
        holder = just_one(covers, "the cover")


def work(office: Office, request: Request) -> Outcome:
    return _page(office, request, request.setting(CHANGE), -1)


@errand_mistake
def changes_shifts_at_midnight(office: Office, request: Request) -> Outcome:
    return _page(office, request, 0, -1)


@errand_mistake
def goes_by_the_first_reply(office: Office, request: Request) -> Outcome:
    return _page(office, request, request.setting(CHANGE), 0)
