"""File a customer's report of a fault, with the priority that the service terms give it and the owner for its area."""

from deskproof.checkers import NUMBER, REFERENCE, Phrase, one_of
from deskproof.tasks import LazyText, tr
from deskproof.tasks.casetracker import Priority, Status
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    FileCase,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    declined,
    done,
    errand_mistake,
    filed,
    just_one,
    said,
)

from ._support import AREAS, CONTRACTS, COVER_RULE, OWNERS, acting_for, contract_of, look_alike, old_case, stand_in

THRESHOLD = Setting("outage threshold", NUMBER, range(10, 41, 5))
TITLE = Phrase("Error <code>", code=NUMBER)
_ANSWER = Phrase("Your case is <case number>", case_number=REFERENCE)
_STATUSES: tuple[Status, ...] = "In progress", "Waiting", "Fixed", "Closed"
_MENDED = "Fixed", "Closed"

ERRAND = Errand(
    titles=("Reported faults", "Logging an error"),
    page=(
        LazyText(
            """A customer may report an error code. Look their firm up in “Support contracts”. If its plan is Expired, decline as “not allowed”.
            Otherwise file a new case with the title {title}, even if there are others like it. The person who wrote is its reporter, and its label is the area that they name. If a case with that very title, from anybody at their firm, is Fixed or Closed, add the label “regression” too.
            Its owner is the one in “Owners by area”, or their stand-in today. {cover_rule}
            A fault is an outage if the number of users affected is at least the outage threshold for the customer's firm. On the Gold plan, an outage has the priority Urgent and any other fault High. On Silver, an outage is High and any other fault Normal.
            Answer {answer}.""",
            title=TITLE,
            cover_rule=COVER_RULE[0],
            answer=_ANSWER,
        ),
        LazyText(
            """When a customer sends in an error code, first find their firm's plan under “Support contracts”. With an Expired plan, turn the job down as “not allowed”.
            Any other report becomes a new case of its own, titled {title}, reported by that person and labelled with the area that they mention. Where the tracker holds a Fixed or Closed case of the same title that somebody of their firm reported, label it “regression” as well.
            Give it to whoever “Owners by area” lists, unless somebody replaces them today. {cover_rule}
            The priority is Normal on the Silver plan and High on Gold. When the number of users affected is at least the firm's outage threshold, go one step higher, to High or Urgent.
            Reply {answer}.""",
            title=TITLE,
            cover_rule=COVER_RULE[1],
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "We keep getting error <code> in the <area> part of the portal.",
        "All of a sudden the <area> screens stop with code <code>.",
        "Could somebody look into error <code>? It comes up under <area>.",
        "Code <code> is all we see whenever we open <area>.",
        "Your <area> module is throwing <code> at us.",
        "I'd like to log a problem with <area>: it fails and shows <code>.",
        "Nothing under <area> works for us, and the message says <code>.",
        "Fault <code> has appeared in <area>, and won't go away.",
        code=NUMBER,
        area=one_of(AREAS),
    ),
    topic="the report of error <code>",
    details={"number of users affected": Detail(NUMBER, ask="Account Manager")},
    settings=(THRESHOLD,),
    tables=(CONTRACTS, OWNERS),
    apps=("casetracker",),
    skills=("forms", "lookup", "search"),
    declines=True,
    most=5,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng = day.rng
    contract = rng.choice([row for row in day.rows(CONTRACTS) if (row.plan == "Expired") == request.declined])
    customer = next(firm for firm in day.firm.customers if firm.name == contract.customer)
    asker, code, duty = rng.choice(customer.contacts), day.number(), rng.choice(day.rows(OWNERS))
    request.make(asker, code=code, area=duty.area)
    threshold = request.setting(THRESHOLD, customer.name)
    users, *others = rng.sample(range(threshold - 4, threshold + 4), 6)
    request.detail("number of users affected", users, others)
    # Each earlier case falls short of a regression in one way, but for the one that may be flawless.
    count = (0, 1, 1, 2, 3)[day.level.number - 1]
    flaws = rng.sample(("code", "firm", "status"), count)
    if flaws and rng.chance(50):
        flaws[0] = "none"
    for flaw in flaws:
        reporter = rng.choice([key for key in day.cases.contacts if (key in customer.contacts) != (flaw == "firm")])
        status = rng.choice([one for one in _STATUSES if (one in _MENDED) != (flaw == "status")])
        shown = look_alike(day, code) if flaw == "code" else code
        texts = {
            "title": TITLE.write(code=shown),
            "description": tr("Seen under {area}.", area=duty.area),
            "labels": (duty.area,),
        }
        old_case(day, reporter, day.moment(6, 19), status=status, owner=rng.choice(day.cases.team), **texts)
    labels = (duty.area, tr("label::regression")) if "none" in flaws else (duty.area,)
    steps, owner = (contract.plan == "Gold") + (users >= threshold), acting_for(day, duty.owner, day.today)
    outcome = _case(code, day.firm.name_of(asker), steps, owner, labels)
    return declined("not allowed", outcome) if request.declined else outcome


def _case(code: int, reporter: str, steps: int, owner: str, labels: tuple[str, ...]) -> Outcome:
    priorities: tuple[Priority, ...] = "Normal", "High", "Urgent"
    title = said(TITLE, code=code)
    return done(
        FileCase(title, reporter, priorities[steps], owner, labels), answer=said(_ANSWER, case_number=filed(title))
    )


def _filed(office: Office, request: Request, *, plan: str = "", threads: bool = True) -> Outcome:
    contract, code, area = contract_of(request, request.asker), request.slots.code, request.slots.area
    if (plan := plan or contract.plan) == "Expired":
        return declined("not allowed")
    is_outage = request.details["number of users affected"] >= request.setting(THRESHOLD, contract.customer)
    listed = just_one((row.owner for row in request.rows(OWNERS) if row.area == area), "the owner")
    owner, title = stand_in(office, listed, office.today, threads=threads), TITLE.write(code=code)
    earlier = (row for row in office.cases.search(title) if (row.title, row.firm) == (title, contract.customer))
    labels = (area, tr("label::regression")) if any(row.status in _MENDED for row in earlier) else (area,)
    return _case(code, request.asker, (plan == "Gold") + is_outage, owner, labels)


def work(office: Office, request: Request) -> Outcome:
    return _filed(office, request)


@errand_mistake
def treats_everybody_as_gold(office: Office, request: Request) -> Outcome:
    return _filed(office, request, plan="Gold")


@errand_mistake
def misses_a_change_of_cover(office: Office, request: Request) -> Outcome:
    return _filed(office, request, threads=False)
