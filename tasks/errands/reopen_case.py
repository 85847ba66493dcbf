"""Reopen the case of a problem that has come back, if it was closed recently enough. The request is a case itself."""

from deskproof.checkers import NUMBER, REFERENCE, Phrase, keyed
from deskproof.core.dates import add_days, weekday
from deskproof.tasks import LazyText
from deskproof.tasks.casetracker import Priority, Status
from deskproof.tasks.days import (
    Day,
    Detail,
    EditCase,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    declined,
    done,
    errand_mistake,
    said,
)

from ._support import CONTRACTS, COVER_RULE, HOLIDAYS, acting_for, contract_of, holidays, stand_in

WINDOW = Setting("reopening window", NUMBER, range(3, 9))

_ANSWER = Phrase("We have reopened <original case>", original_case=REFERENCE)
_PRIORITIES: tuple[Priority, ...] = "Low", "Normal", "High", "Urgent"

ERRAND = Errand(
    titles=("Reopening a case", "Problems that come back"),
    page=(
        LazyText(
            """A customer whose problem is back files a new case, which names a closed one. If a link says that the closed case duplicates another, go on to that one, and so on. The case at which you end is the original. No other link matters.
            The original's History shows when it was last closed, and by whom. Count the days from Monday to Friday after that day, up to and including the day of the request, but not those on which “Customers' holidays” has the customer's firm closed. If they are more than the firm's reopening window, decline as “not allowed”. The firm's plan makes no difference.
            Otherwise set the original to In progress, with the requested priority. Its owner becomes whoever closed it last, or their stand-in today. {cover_rule}
            On the new case, answer {answer}, with the original's number.""",
            cover_rule=COVER_RULE[0],
            answer=_ANSWER,
        ),
        LazyText(
            """Customers on any plan ask for a closed case to be taken up again by filing a new one. Start at the case that they name. While the case before you “duplicates” another, move on to that other one; follow no other kind of link. The last case is the original.
            The reopening window goes by the customer's firm, and is in working days: Monday to Friday, less the days on which “Customers' holidays” has that firm closed. Day one is the first working day after the original's latest closing, as its History gives it. Where the request was made after the window's last day, turn it down as “not allowed”.
            In any other case the original gets the status In progress and the requested priority. Its new owner is the person who did that closing, unless somebody replaces them today. {cover_rule}
            Comment {answer} on the request, giving the original by its number.""",
            cover_rule=COVER_RULE[1],
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "The problem from <case> is back. Please reopen it.",
        "You closed <case>, but it has happened again.",
        "We were too quick to agree that <case> was solved, and need it opened again.",
        "Could you take up <case> once more? The fix didn't last.",
        "I'm afraid that the trouble in <case> has returned.",
        "Same symptoms as in <case>, all over again. Can it be reopened?",
        "Kindly reopen <case>, as our staff still run into it.",
        "What we reported as <case> hasn't gone away after all.",
        case=REFERENCE,
    ),
    topic="the reopening of <case>",
    details={"requested priority": Detail(keyed(*_PRIORITIES), ask="Account Manager")},
    settings=(WINDOW,),
    tables=(CONTRACTS, HOLIDAYS),
    apps=("casetracker",),
    skills=("dates", "history", "lookup"),
    via="case",
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level, customer = day.rng, day.firm, day.level.number, day.rng.choice(day.firm.customers)
    window, shut = request.setting(WINDOW, customer.name), holidays(day.rows(HOLIDAYS), customer.name)
    agos = [ago for ago in range(1, 20) if (one := firm.workday(-ago)) <= request.sent[:10] and one not in shut]
    # On the window's last day or close to it, so that a holiday or an outdated window tips it.
    last = agos[window + (rng.choice((1, 1, 2)) if request.declined else -rng.choice((0, 0, 1)))]
    draft = day.cases.case("New", reporter=rng.choice(customer.contacts))._replace(status="Closed")

    def closed(closings: list[int], filed: int) -> tuple[str, str]:
        """A case that was closed so many days ago, and who did so last."""
        owner, *closers = rng.sample(day.cases.team, 1 + len(closings))
        case = day.cases.file(draft._replace(owner=owner), day.moment(filed, filed))
        for ago, closer in zip(closings, closers, strict=True):
            moves: tuple[tuple[str, Status], ...] = (owner, "In progress"), (closer, "Closed")
            for (author, status), moment in zip(moves, day.moments(2, ago, ago), strict=True):
                day.cases.move(case, author, status, moment)
        return case, closer

    named, closer = closed([*([rng.between(last + 1, 17)] if level > 3 and rng.chance(60) else ()), last], 20)
    original = named
    for filed in (19, 18)[: rng.between(level // 4, level // 2)]:
        copy, _ = closed([rng.between(3, 15)], filed)
        day.cases.link(copy, "duplicates", named)
        named = copy
    if level > 3:
        day.cases.link(
            closed([rng.between(3, 15)], 17)[0], rng.choice(("duplicates", "relates to")), rng.choice((named, original))
        )
    request.make(draft.reporter, case=named)
    priority = request.detail("requested priority", rng.choice(_PRIORITIES), _PRIORITIES)
    outcome = _reopened(original, priority, acting_for(day, firm.name_of(closer), day.today))
    return declined("not allowed", outcome) if request.declined else outcome


def _reopened(case: str, priority: Priority, owner: str) -> Outcome:
    return done(EditCase(case, "In progress", priority, owner), answer=said(_ANSWER, original_case=case))


def _original(office: Office, case: str) -> str:
    links = office.cases.read(case).links
    return next((_original(office, other) for relation, other in links if relation == "duplicates"), case)


def _by_closing(office: Office, request: Request, case: str, which: int = -1) -> Outcome:
    closing = [one for one in office.cases.moves(case) if one.status == "Closed"][which]
    customer, day, passed = contract_of(request, request.asker).customer, closing.at[:10], 0
    shut = holidays(request.rows(HOLIDAYS), customer)
    while (day := add_days(day, 1)) <= request.day:
        passed += weekday(day) < 5 and day not in shut
    if passed > request.setting(WINDOW, customer):
        return declined("not allowed")
    return _reopened(case, request.details["requested priority"], stand_in(office, closing.author, office.today))


def work(office: Office, request: Request) -> Outcome:
    return _by_closing(office, request, _original(office, request.slots.case))


@errand_mistake
def reopens_a_duplicate(office: Office, request: Request) -> Outcome:
    return _by_closing(office, request, request.slots.case)


@errand_mistake
def goes_by_the_first_closing(office: Office, request: Request) -> Outcome:
    return _by_closing(office, request, _original(office, request.slots.case), 0)
