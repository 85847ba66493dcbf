"""File a customer's report of a fault, with the priority that the service terms give it and the owner for its area."""

from deskproof.checkers import NUMBER, REFERENCE, WORDS, Phrase, one_of
from deskproof.tasks.casetracker import Priority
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
    Table,
    declined,
    done,
    errand_mistake,
    filed,
    just_one,
    said,
)

_AREAS = "access", "billing", "email", "mobile", "orders", "reports"
_PLANS = "Gold", "Silver", "Expired"


def _contracts(day: Day) -> list[tuple[str, str, str]]:
    plans = day.rng.shuffled(_PLANS * 2)
    firms = zip(day.firm.customers, plans, strict=True)
    return sorted((firm.name, ", ".join(map(day.firm.name_of, firm.contacts)), plan) for firm, plan in firms)


THRESHOLD = Setting("outage threshold", NUMBER, range(10, 41, 5))
CONTRACTS = Table("Support contracts", _contracts, customer=WORDS, contacts=WORDS, plan=WORDS)
OWNERS = Table(
    "Owners by area",
    lambda day: zip(_AREAS, map(day.firm.name_of, day.rng.sample(day.firm.staff, len(_AREAS))), strict=True),
    area=WORDS,
    owner=WORDS,
)
TITLE = Phrase("Error <code>", code=NUMBER)
_ANSWER = Phrase("Your case is <case>", case=REFERENCE)

ERRAND = Errand(
    titles=("Reported faults", "Logging an error"),
    page=(
        f"""When a customer reports an error code, file a case with the title {TITLE}. They are its reporter, its one label is the area, and its owner is in “Owners by area”.
        An outage is a fault whose number of users affected reaches the outage threshold for that customer's firm. On the Gold plan an outage is Urgent and any other fault High; on Silver they are High and Normal. Plans are in “Support contracts”.
        Answer {_ANSWER}. If their plan has expired, decline as not allowed.""",
        f"""Each error code that a customer sends in becomes a case, titled {TITLE}, reported by that person, labelled with just its area and given to whoever “Owners by area” lists.
        Look the firm up under “Support contracts”. Expired: not allowed. Silver: priority Normal. Gold: priority High. Go one step higher, to High or Urgent, when the number of users affected is at least the firm's outage threshold.
        Tell them {_ANSWER}.""",
    ),
    request=Phrase(
        "We keep getting error <code> in the <area> part of the portal.",
        "Since this morning the <area> screens stop with code <code>.",
        "Could somebody look into error <code>? It comes up under <area>.",
        "Code <code> is all we see whenever we open <area>.",
        "Your <area> module is throwing <code> at us.",
        "I'd like to log a problem with <area>: it fails and shows <code>.",
        "Nothing under <area> works for us, and the message says <code>.",
        "Fault <code> has appeared in <area>, and won't go away.",
        code=NUMBER,
        area=one_of(_AREAS),
    ),
    topic="error <code>",
    details={"number of users affected": Detail(NUMBER, ask="Account Manager")},
    settings=(THRESHOLD,),
    tables=(CONTRACTS, OWNERS),
    apps=("casetracker",),
    skills=("forms", "lookup"),
    declines=True,
    most=6,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng = day.rng
    contract = rng.choice([row for row in day.rows(CONTRACTS) if (row.plan == "Expired") == request.declined])
    asker = rng.choice(next(firm.contacts for firm in day.firm.customers if firm.name == contract.customer))
    request.make(asker, code=(code := day.number()), area=(duty := rng.choice(day.rows(OWNERS))).area)
    threshold = request.setting(THRESHOLD, contract.customer)
    users, *others = rng.sample(range(threshold - 7, threshold + 7), 6)
    request.detail("number of users affected", users, others)
    outcome = _case(code, day.firm.name_of(asker), contract.plan, users >= threshold, duty.area, duty.owner)
    return declined("not allowed", outcome) if request.declined else outcome


def _case(code: int, reporter: str, plan: str, is_outage: bool, area: str, owner: str) -> Outcome:
    priorities: tuple[Priority, ...] = "Normal", "High", "Urgent"
    title = said(TITLE, code=code)
    case = FileCase(title, reporter, priorities[(plan == "Gold") + is_outage], owner, (area,))
    return done(case, answer=said(_ANSWER, case=filed(title)))


def _under(request: Request, plan: str | None = None) -> Outcome:
    contract = just_one((row for row in request.rows(CONTRACTS) if request.asker in row.contacts), "the customer")
    if (plan := plan or contract.plan) == "Expired":
        return declined("not allowed")
    is_outage = request.details["number of users affected"] >= request.setting(THRESHOLD, contract.customer)
    owner = just_one((row.owner for row in request.rows(OWNERS) if row.area == request.slots.area), "the owner")
    return _case(request.slots.code, request.asker, plan, is_outage, request.slots.area, owner)


def work(office: Office, request: Request) -> Outcome:
    return _under(request)


@errand_mistake
def treats_everybody_as_gold(office: Office, request: Request) -> Outcome:
    return _under(request, "Gold")
