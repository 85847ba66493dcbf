"""Say how much of a service's error budget is left, from a channel's reports of outages and their corrections."""

from deskproof.checkers import DAY, NUMBER, TIME, Phrase, one_of
from deskproof.core.dates import add_minutes, at
from deskproof.tasks import LazyText, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    done,
    errand_mistake,
    said,
)

from ._services import SERVICE, SERVICES

ALLOWANCE = Setting("downtime allowance", NUMBER, range(540, 901, 60))
BLIP = Setting("blip length", NUMBER, (6, 8, 10, 12, 15))
_CHANNEL, _STAGING = mark("#uptime-alerts"), mark("-staging")
_ANSWER = Phrase("Minutes left: <minutes>", minutes=NUMBER)
_DOWN = Phrase(
    "Alert cleared: <service> was down from <start> to <end>.",
    "We lost <service> at <start>, and had it back at <end>.",
    "No answer from <service> between <start> and <end>.",
    "The probes had <service> as dead from <start> until <end>.",
    "Outage on <service> today, <start> to <end>.",
    "For the log: <service> fell over at <start> and recovered at <end>.",
    "Health checks on <service> failed from <start>, and passed again at <end>.",
    "Back to green at <end>, after <service> went dark at <start>.",
    service=one_of((*SERVICES, *(name + _STAGING for name in SERVICES))),
    start=TIME,
    end=TIME,
)
_ENDED = Phrase(
    "Correction: it came back at <end>.",
    "The logs put the recovery at <end>, so use that.",
    "Make the end of this outage <end>.",
    "On a closer look, service resumed at <end>.",
    "That end time is off; it was up again at <end>.",
    "Going by the graphs, the outage really finished at <end>.",
    "It was in fact over at <end>.",
    "The true time of recovery was <end>.",
    end=TIME,
)
_FALSE = Phrase(
    "False alarm: only the probe was broken.", "Scratch this one, as the service never stopped.",
    "It turns out that nothing was down at all.", "The monitor was at fault, and there was no outage.",
    "This alert was spurious. Traffic flowed throughout.", "Not a real outage, just a bad health check.",
    "The service was up all along, so this was a false alarm.", "Disregard the report: it was the checker that failed.",
)  # fmt: skip

ERRAND = Errand(
    titles=("Error budgets", "Counting downtime"),
    page=(
        LazyText(
            """A colleague may ask what is left of a service's error budget. That is the downtime allowance, in minutes, less the service's downtime from the start date, which is included, until now.
            Only the reports in the chat channel {channel} count, each for the day on which it was posted. A name that ends in “{staging}” is a different service. In a report's thread, its own author may correct the time at which the outage ended, and their latest correction holds. They may also call it a false alarm, and then it does not count. Other people's replies change nothing.
            An outage lasts from its start to its end, so that 10:00 to 10:20 is 20 minutes. Leave out each that, once corrected, is shorter than the blip length, which is in minutes. Where the remaining ones overlap, count the shared minutes once.
            Answer {answer}.""",
            channel=_CHANNEL,
            staging=_STAGING,
            answer=_ANSWER,
        ),
        LazyText(
            """Every service may be down for as many minutes as the downtime allowance says, which is its error budget. Asked how much of that remains, take off the service's outages on or after the start date.
            The sole record is the chat channel {channel}, where an outage is posted on the day on which it happens. Those of a service's test copy, whose name ends in “{staging}”, are not its own. Read the threads: whoever posted a report, and nobody else, can withdraw it as a false alarm or give it another end, and their last word stands.
            Measure each report from its start to its corrected end, so that 10:00 to 10:20 is 20 minutes. It counts only if it lasts at least the blip length, in minutes. No minute is charged twice, even if two reports that count both cover it.
            Reply {answer}.""",
            channel=_CHANNEL,
            staging=_STAGING,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "How much of the error budget of <service> is left?",
        "Before we ship anything else: how many minutes can <service> still be down?",
        "Could you work out the remaining error budget for <service>?",
        "I'm writing up reliability, and need what <service> has left in its budget.",
        "What downtime can we still afford on <service>?",
        "Please tell me where <service> stands against its error budget.",
        "Do the sums on <service> for me: how much budget have its outages left us?",
        "I'd like to know the unspent minutes of downtime for <service>.",
        service=SERVICE,
    ),
    topic="the error budget of <service>",
    details={"start date": Detail(DAY)},
    settings=(ALLOWANCE, BLIP),
    skills=("arithmetic", "history", "question", "search"),
)


def _channel(day: Day) -> None:
    day.add_channel(tr(_CHANNEL), tr("Every outage, as it clears"), day.firm.staff)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level = day.rng, day.firm, day.level.number
    _, service = day.fresh([("budget", name) for name in rng.share(SERVICES)])
    request.make(rng.choice(day.cases.team), service=service)
    day.once(_channel)
    ago, blip, down = rng.between(7, 9), request.setting(BLIP), set[tuple[int, int]]()
    request.detail("start date", firm.workday(-ago), [firm.workday(gap - ago) for gap in (-2, -1, 1, 2)])
    # Four stretches a day, far enough apart that only the overlaps which are meant occur.
    places = [(age, hour * 60) for age in range(3, ago + 1) for hour in (8, 10, 13, 15)]
    outside = [(ago + 1, 10 * 60), (ago + 2, 13 * 60)][: min(level - 1, 2)]
    for age, hour in (*rng.sample(places, (2, 3, 5, 7, 9)[level - 1]), *outside):
        start = hour + rng.below(30)
        length = rng.choice((blip - 1, blip - 2, blip)) if level > 2 and rng.chance(25) else rng.between(blip + 2, 38)
        spans = [(start, start + length)]
        if level > 2 and length > blip and rng.chance(25):
            spans.append((start + rng.between(2, length - 3), start + length + rng.between(5, 16)))
        for (begins, ends), author in zip(spans, rng.sample(day.cases.team, 2), strict=False):
            name = service + _STAGING * (level > 2 and rng.chance(12))
            stands = _report(day, author, name, firm.workday(-age), begins, ends)
            if stands and name == service and age <= ago and ends - begins >= blip:
                down |= {(age, minute) for minute in range(begins, ends)}
    return done(answer=said(_ANSWER, minutes=request.setting(ALLOWANCE) - len(down)))


def _report(day: Day, author: str, service: str, date: str, start: int, end: int) -> bool:
    """Whether it stands. Its author corrects it (c) or calls it false (f), and in capitals somebody else does."""
    rng = day.rng
    shape = rng.choice(("", "", "", "", "c", "c", "cc", "f", "C", "F", "cC", "cF")) if day.level.number > 2 else ""
    wrong = rng.sample([one for one in range(end - 12, end + 13) if start + 1 < one != end], 3)
    ends = [*wrong[: shape.count("c")], end]
    sent = at(date, end + rng.between(13, 25))
    post = day.post(tr(_CHANNEL), author, _DOWN.write(rng, service=service, start=start, end=ends.pop(0)), sent)
    for step in shape:
        text = _FALSE.write(rng) if step in "fF" else _ENDED.write(rng, end=ends.pop(0) if step == "c" else wrong[2])
        by = author if step.islower() else rng.choice([one for one in day.cases.team if one != author])
        day.reply(post, by, text, sent := add_minutes(sent, rng.between(4, 40)))
    return "f" not in shape


def _minutes(office: Office, request: Request, replies: slice) -> list[tuple[str, int]]:
    """Each minute of each report that counts."""
    service, minutes = request.slots.service, list[tuple[str, int]]()
    for post in office.chat.search(f"{tr(_CHANNEL)} {service}"):
        if post.sent >= request.details["start date"] and (report := _DOWN.read(post.text, service=service)):
            own = [one.text for one in office.chat.thread(post)[replies] if one.author == post.author]
            end = [report, *filter(None, map(_ENDED.read, own))][-1].end
            if end - report.start >= request.setting(BLIP) and not any(map(_FALSE.read, own)):
                minutes += ((post.sent[:10], minute) for minute in range(report.start, end))
    return minutes


def _left(request: Request, spent: int) -> Outcome:
    return done(answer=said(_ANSWER, minutes=request.setting(ALLOWANCE) - spent))


def work(office: Office, request: Request) -> Outcome:
    return _left(request, len(set(_minutes(office, request, slice(None)))))


@errand_mistake
def counts_overlaps_twice(office: Office, request: Request) -> Outcome:
    return _left(request, len(_minutes(office, request, slice(None))))


@errand_mistake
def skips_the_threads(office: Office, request: Request) -> Outcome:
    return _left(request, len(set(_minutes(office, request, slice(0)))))
