"""Link the alerts with one signature to the incident that explains them, after following its duplicates."""

from itertools import pairwise

from deskproof.checkers import NUMBER, REFERENCE, TIME, Phrase
from deskproof.core.dates import at
from deskproof.tasks import LazyText, Texts
from deskproof.tasks.casetracker import NOBODY, CaseDraft, Status
from deskproof.tasks.days import (
    REFERENCES,
    Day,
    Errand,
    LinkCases,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._services import CATALOGUE, SERVICE, relying_on

PERIOD = Setting("grouping period", NUMBER, (20, 30, 40, 45, 60))
_INCIDENT = Phrase("Incident on <service>, signature <signature>", service=SERVICE, signature=NUMBER)
_ALERT = Phrase("Alert at <time> on <service>, signature <signature>", signature=NUMBER, service=SERVICE, time=TIME)
_ANSWER = Phrase("Linked <alerts> to <incident>", alerts=REFERENCES, incident=REFERENCE)
_BEGAN = Phrase(
    "The trouble began at <time>.",
    "The first errors are from <time>, which is when it started.",
    "I date the start of this to <time>.",
    "Things went wrong from <time> onwards.",
    "By the logs, the onset was at <time>.",
    "Take <time> as the moment when this set in.",
    "The graphs show it starting at <time>.",
    "It has been going on since <time>.",
    time=TIME,
)
_RAISED = Texts(
    "Raised by the monitor.", "Copied from the pager.", "The probe's limit was passed.", "Fired automatically."
)

ERRAND = Errand(
    titles=("Linking alerts", "Alerts and their incidents"),
    page=(
        LazyText(
            """A case may ask you to link the alerts with some signature, which is a number, to their incident. Find the case with that signature whose title has the form {incident}. If it duplicates another case, go on to that one, and so on: the last is the incident. If the incident is Closed, decline as “not possible”.
            The incident's start time is in its latest comment that gives one, or else in its description. Its service is in its title.
            Alerts are cases whose titles have the form {alert}. One belongs to the incident if all of this is so. It has the signature that was asked for, and is not Closed. It is on the incident's service, or on one that relies directly on that in “Service catalogue”. The time in its title is not before the start time, and not more than the grouping period, in minutes, after it.
            Link each such alert to the incident with “relates to”, change nothing else on them, and answer {answer} with the cases' numbers.""",
            incident=_INCIDENT,
            alert=_ALERT,
            answer=_ANSWER,
        ),
        LazyText(
            """Alerts and incidents carry a number, their signature. When a case wants a signature's alerts tied to their incident, look in the tracker for a title of the form {incident} with that signature. Follow every “duplicates” link onwards from there, until you reach a case that duplicates nothing. That one is the incident, and if its status is Closed, turn the job down as “not possible”.
            Its title names the service. Its description says when the trouble set in, but where comments give another time, the newest of those holds.
            Go through the cases called {alert} with the requested signature, and skip the Closed ones. Keep those whose service is the incident's own, or has that under “Relies on” in “Service catalogue”. Of these, keep the ones whose title has a time no earlier than the onset, and at most the grouping period, in minutes, later.
            Give each a “relates to” link to the incident, and no other edit. Reply {answer}, using case numbers.""",
            incident=_INCIDENT,
            alert=_ALERT,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please link the alerts with signature <signature> to their incident.",
        "Signature <signature> has left a trail of loose alerts. Could you attach them where they belong?",
        "The alerts for signature <signature> still aren't tied to an incident.",
        "For the write-up I need signature <signature> sorted out, with its alerts hung on the incident.",
        "Would you group whatever fired under signature <signature> with the incident behind it?",
        "Nobody has connected the alerts of signature <signature> to their cause yet. Over to you.",
        "Some tidying: match the signature <signature> alerts up with the right incident.",
        "Can you join up the incident and the alerts that go with signature <signature>?",
        signature=NUMBER,
    ),
    topic="the linking of signature <signature>",
    settings=(PERIOD,),
    tables=(CATALOGUE,),
    apps=("casetracker",),
    skills=("history", "lookup", "search"),
    via="case",
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, catalogue = day.rng, day.level.number, day.rows(CATALOGUE)
    request.make(rng.choice(day.cases.team), signature=(signature := day.number()))
    service = rng.choice([row.service for row in catalogue if relying_on(catalogue, row.service)])
    near, period = [service, *relying_on(catalogue, service)], request.setting(PERIOD)
    date, start = day.firm.workday(-rng.between(4, 9)), rng.between(9 * 60, 13 * 60)
    incident = _incidents(day, service, signature, date, start, "Closed" if request.declined else "In progress")
    far = [row.service for row in catalogue if row.service not in near]
    twice_removed = [name for one in near[1:] for name in relying_on(catalogue, one)]
    inside = [0, period, *rng.sample(range(1, period), 6)] if level > 2 else rng.sample(range(3, period - 3), 8)
    right = [(rng.choice(near) if level > 1 else service, gap, "New") for gap in rng.sample(inside, rng.between(2, 3))]
    wrong = [
        (rng.choice(near), period + rng.between(1, 9), "New"),
        (rng.choice(near), -rng.between(1, 9), "New"),
        (rng.choice(twice_removed or far), rng.below(period), "New"),
        (rng.choice(near), rng.below(period), "Closed"),
        (rng.choice(near), period + rng.between(10, 25), "New"),
        (rng.choice(near), -rng.between(10, 25), "New"),
        (rng.choice(far), rng.below(period), "New"),
    ]
    alerts, linked = sorted([*right, *rng.sample(wrong, (0, 2, 4, 6, 7)[level - 1])], key=lambda one: one[1]), []
    for alert in alerts:
        title = _ALERT.write(signature=signature, service=alert[0], time=start + alert[1])
        draft = CaseDraft(title, rng.pick(_RAISED), rng.choice(day.cases.team), "New", "Normal", NOBODY, (), 0)
        number = day.cases.file(
            draft._replace(status="Closed") if alert[2] == "Closed" else draft, at(date, start + alert[1])
        )
        linked += [number] * (alert in right)
    outcome = _linked(linked, incident)
    return declined("not possible", outcome) if request.declined else outcome


def _incidents(day: Day, service: str, signature: int, date: str, start: int, status: Status) -> str:
    """A chain of duplicates from the one with this signature. Gives its end, the only one with the true start."""
    rng, level, cases = day.rng, day.level.number, day.cases
    hops, corrections = (rng.between(0, min(level - 2, 2)), rng.between(0, 2)) if level > 2 else (0, 0)
    times = [start + gap for gap in rng.sample((-25, -18, -12, 11, 17, 24), 6)]

    def filed(signature: int, status: Status, told: list[int]) -> str:
        title, owner = _INCIDENT.write(service=service, signature=signature), rng.choice(cases.team)
        draft = CaseDraft(title, _BEGAN.write(rng, time=told[0]), owner, status, "High", owner, (), 0)
        number = cases.file(draft, at(date, start + rng.between(30, 90)))
        for n, time in enumerate(told[1:]):
            cases.comment(number, rng.choice(cases.team), _BEGAN.write(rng, time=time), at(date, start + 120 + 50 * n))
        return number

    signatures = [signature, *(day.number() for _ in range(hops))]
    chain = [filed(one, rng.choice(("Closed", "Closed", "Waiting")), [times.pop()]) for one in signatures[:-1]]
    chain.append(filed(signatures[-1], status, [*(times.pop() for _ in range(corrections)), start]))
    for one, other in pairwise(chain):
        cases.link(one, "duplicates", other)
    if level > 3:
        aside = filed(day.number(), rng.choice(("Closed", "In progress")), [times.pop()])
        cases.link(aside, rng.choice(("duplicates", "relates to")), chain[-1])
    return chain[-1]


def _linked(alerts: list[str], incident: str) -> Outcome:
    links = (LinkCases(alert, "relates to", incident) for alert in sorted(alerts))
    return done(*links, answer=said(_ANSWER, alerts=alerts, incident=incident))


def _link(office: Office, request: Request, onwards: str, comments: slice) -> Outcome:
    signature = request.slots.signature
    rows = office.cases.search(str(signature))
    number = just_one((row.number for row in rows if _INCIDENT.read(row.title, signature=signature)), "the incident")
    incident = office.cases.read(number)
    while originals := [other for relation, other in incident.links if relation == onwards]:
        incident = office.cases.read(number := just_one(originals, "the original"))
    if incident.status == "Closed":
        return declined("not possible")
    start = [
        told.time for one in (incident.description, *incident.comments[comments]) if (told := _BEGAN.read(one.text))
    ][-1]
    service = just_one(_INCIDENT.read_all(incident.title), "the service").service
    near, times = (
        [service, *relying_on(request.rows(CATALOGUE), service)],
        range(start, start + request.setting(PERIOD) + 1),
    )
    alerts = ((row.number, _ALERT.read(row.title, signature=signature)) for row in rows if row.status != "Closed")
    return _linked([key for key, one in alerts if one and one.service in near and one.time in times], number)


def work(office: Office, request: Request) -> Outcome:
    return _link(office, request, "duplicates", slice(None))


@errand_mistake
def stops_at_a_duplicate(office: Office, request: Request) -> Outcome:
    return _link(office, request, "", slice(None))


@errand_mistake
def keeps_the_first_start(office: Office, request: Request) -> Outcome:
    return _link(office, request, "duplicates", slice(0))
