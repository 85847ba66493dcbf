"""Open an incident's case and channel, for the keepers of all the services to which a failure has spread."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, REFERENCE, WORDS, Phrase
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.casetracker import Priority
from deskproof.tasks.days import (
    CreateChannel,
    Day,
    Detail,
    Errand,
    FileCase,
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
    filed,
    just_one,
    said,
)

from ._purchasing import paper
from ._services import CATALOGUE, NOTHING, SERVICE, entry, relying_on

THRESHOLD = Setting("failure percentage", NUMBER, (4, 5, 8, 10, 12))
HEALTH = Table("Traffic", service=WORDS, requests=NUMBER, failed=NUMBER)
TITLE = Phrase("Incident for event <event>", event=NUMBER)
_ROOM = Phrase("incident-<event>", event=NUMBER)
_ANSWER = Phrase("Tracked in <case number>", case_number=REFERENCE)
_NEWS = mark("#service-keepers")
_REPORT = mark("Health report {number}")
_COVERS = Texts("Fresh from the dashboards.", "The figures, as promised.", "Numbers attached.", "See the report.")
_PRIORITIES: tuple[Priority, ...] = "Urgent", "High", "Normal"
_HANDS_ON = Phrase(
    "From <day>, <service> is kept by <name>.",
    "The keeper of <service> will be <name>, as of <day>.",
    "On <day>, <service> passes to <name>.",
    "Starting <day>, go to <name> about <service>.",
    "We have asked <name> to look after <service> from <day>.",
    "New keeper for <service>, effective <day>: <name>.",
    "Responsibility for <service> moves to <name> on <day>.",
    "It's <name> who has <service> from <day> onwards.",
    day=DAY,
    service=SERVICE,
    name=WORDS,
)

ERRAND = Errand(
    titles=("Opening an incident", "When a service fails"),
    page=(
        LazyText(
            """A colleague may ask you to open an incident for an event, which is a numbered disturbance of our services. The event's health report is attached to a mail that you were sent. A service is failing if the report has at least the failure percentage of its requests as failed. If the faulty service is not failing, decline as “not allowed”.
            The faulty service is affected. So is each failing service that relies on an affected one in “Service catalogue”, and so on. No other service is.
            A service's keeper is the colleague who looks after it. The catalogue's keepers may be out of date: changes are posted in {news}. For each service, the change with the latest starting day that is not after today holds. Nobody stands in for a keeper, even for one who is away or off cases.
            File a case titled {title}, with the colleague who asks as reporter, the faulty service's keeper as owner, and no label. It is Urgent if any affected service is in tier 1, else High if any is in tier 2, and else Normal.
            In chat, create the public channel {room} with just you and the keepers of the affected services. Post {answer} there, and give the same answer.""",
            news=_NEWS,
            title=TITLE,
            room=_ROOM,
            answer=_ANSWER,
        ),
        LazyText(
            """A disturbance of our services is called an event, and has a number and a health report, which somebody has mailed to you. Call a service unhealthy when the share of its requests that failed reaches the failure percentage. Where you are asked for an incident and the faulty service is not unhealthy, turn the job down as “not allowed”.
            Otherwise trace the spread through “Service catalogue”. Begin with the faulty service, and keep adding any unhealthy service whose “Relies on” is one that you already have. The spread never passes through a healthy one.
            A service's keeper is the person in the catalogue, unless {news} has announced another from today or an earlier day. Of several such, the most recent starting day wins. Absences and cover of any kind make no difference.
            File the case {title}, unlabelled, reported by the requester and owned by the keeper of the faulty service. The lowest tier number in the spread sets its priority: 1 is Urgent, 2 High and 3 Normal.
            It also gets a chat channel, {room}, which is not private. Its members are you and each keeper of a service in the spread. Say {answer} in it, and reply with those words too.""",
            news=_NEWS,
            title=TITLE,
            room=_ROOM,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please open an incident for event <event>.",
        "Event <event> isn't going away. Can you declare an incident?",
        "We need a case and a channel for event <event>.",
        "I think event <event> deserves the full incident treatment.",
        "Would you get an incident going on event <event>, with the right people in it?",
        "Time to make event <event> an official incident.",
        "Raise an incident over event <event>, please, and gather the keepers.",
        "Could you start the incident process for event <event>?",
        event=NUMBER,
    ),
    topic="the incident for event <event>",
    details={"faulty service": Detail(SERVICE, ask="Site Reliability Engineer")},
    settings=(THRESHOLD,),
    tables=(CATALOGUE,),
    apps=("casetracker",),
    skills=("arithmetic", "attachments", "forms", "lookup"),
    declines=True,
    most=4,
)


def _keepers(day: Day) -> dict[str, str]:
    """Today's, by service. Changes are not posted in the order of their days."""
    rng, firm, catalogue = day.rng, day.firm, day.rows(CATALOGUE)
    keepers = {row.service: row.keeper for row in catalogue}
    day.add_channel(tr(_NEWS), tr("Who looks after what"), firm.staff)
    announcer = rng.choice(day.cases.team)
    for row in rng.sample(catalogue, (1, 2, 3, 6, 8)[day.level.number - 1]):
        names = [name for name in map(firm.name_of, day.cases.team) if name != row.keeper]
        for offset, name in zip(
            sorted(rng.sample(range(-4, 4), rng.between(1, 2))), rng.sample(names, 2), strict=False
        ):
            text = _HANDS_ON.write(rng, day=firm.workday(offset), service=row.service, name=name)
            day.post(tr(_NEWS), announcer, text, day.moment(5, 9))
            keepers[row.service] = name if offset <= 0 else keepers[row.service]
    return keepers


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, catalogue = day.rng, day.level.number, day.rows(CATALOGUE)
    request.make(asker := rng.choice(day.cases.team), event=(event := day.number()))
    relied_on = [row for row in catalogue if relying_on(catalogue, row.service)]
    is_deep = level > 2 and rng.chance(75)
    faulty = rng.choice([row.service for row in relied_on if (row.relies_on == tr(NOTHING)) == is_deep])
    request.detail("faulty service", faulty, [row.service for row in relied_on])
    failing = {row.service for row in catalogue if rng.chance(60 if level > 1 else 0)} | {faulty}
    failing -= {faulty} if request.declined else set()
    percent, rows = request.setting(THRESHOLD), []
    for row in catalogue:
        hundreds = rng.between(8, 60)
        margin = rng.choice((0, 3, hundreds, 2 * hundreds)) if level > 2 else 3 * hundreds
        failed = hundreds * percent + (margin if row.service in failing else -margin - 2)
        rows.append(HEALTH.row(row.service, 100 * hundreds, failed))
    cover, head = rng.pick(_COVERS), Section(tr("Health report for event {number}", number=event))
    report = {paper(_REPORT, event): [[head, HEALTH.section(rows)]]}
    day.mail(
        rng.choice(day.cases.team), tr("Health report, event {number}", number=event), cover, day.moment(3, 3), report
    )
    affected = _spread(catalogue, faulty, failing)
    outcome = _opened(event, day.firm.name_of(asker), catalogue, affected, day.once(_keepers))
    return declined("not allowed", outcome) if request.declined else outcome


def _spread(catalogue: Sequence[SimpleNamespace], service: str, failing: set[str]) -> list[str]:
    reached = (one for one in relying_on(catalogue, service) if one in failing)
    return [service, *(further for one in reached for further in _spread(catalogue, one, failing))]


def _opened(
    event: int, reporter: str, catalogue: Sequence[SimpleNamespace], affected: list[str], keepers: Mapping[str, str]
) -> Outcome:
    title, channel = said(TITLE, event=event), f"#{_ROOM.write(event=event)}"
    priority = _PRIORITIES[min(entry(catalogue, one).tier for one in affected) - 1]
    tracked = said(_ANSWER, case_number=filed(title))
    return done(
        FileCase(title, reporter, priority, keepers[affected[0]]),
        CreateChannel(channel, tuple(sorted({keepers[one] for one in affected}))),
        Post(channel, tracked),
        answer=tracked,
    )


def _open(office: Office, request: Request, until: str) -> Outcome:
    event, faulty, catalogue = request.slots.event, request.details["faulty service"], request.rows(CATALOGUE)
    file = paper(_REPORT, event)
    mail = just_one((one for one in office.mail.search(file) if file in one.files), "the report")
    rows, percent = HEALTH.read(office.mail.attachment(mail, file)), request.setting(THRESHOLD)
    if faulty not in (failing := {row.service for row in rows if 100 * row.failed >= percent * row.requests}):
        return declined("not allowed")
    changes = [
        told for post in office.chat.search(tr(_NEWS)) if (told := _HANDS_ON.read(post.text)) and told.day <= until
    ]
    keepers = {row.service: row.keeper for row in catalogue}
    keepers |= {told.service: told.name for told in sorted(changes, key=lambda told: told.day)}
    return _opened(event, request.asker, catalogue, _spread(catalogue, faulty, failing), keepers)


def work(office: Office, request: Request) -> Outcome:
    return _open(office, request, office.today)


@errand_mistake
def trusts_the_catalogue(office: Office, request: Request) -> Outcome:
    return _open(office, request, "")


@errand_mistake
def takes_keepers_who_have_not_begun(office: Office, request: Request) -> Outcome:
    return _open(office, request, "9999")
