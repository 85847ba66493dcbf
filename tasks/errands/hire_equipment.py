"""Order a new hire's equipment by their offer as amended, to arrive some working days before they do."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace

from deskproof.checkers import DAY, NUMBER, REFERENCE, WORDS, Phrase
from deskproof.core.dates import add_days, weekday
from deskproof.tasks import LazyText, Texts
from deskproof.tasks.days import (
    Comment,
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

from ._hires import (
    CLOSURES,
    CONTRACTS,
    JOBS,
    OFFER_RULES,
    SITES,
    Terms,
    any_terms,
    new_hire,
    plant_offer,
    read_offer,
    start_day,
)

_KITS = Texts("developer", "field", "office", "studio", context="kit")

LEAD = Setting("kit lead time", NUMBER, (2, 3, 4, 5))
KITS = Table("Kit by job", lambda day: zip(day.rng.share(JOBS), _KITS, strict=True), job=WORDS, kit=WORDS)
TITLE = Phrase("Equipment for <hire>", hire=WORDS)
_DELIVERY = Phrase(
    "Deliver the <kind> kit on <delivery day>. Screens: <number of screens>",
    kind=WORDS,
    delivery_day=DAY,
    number_of_screens=NUMBER,
)
_ANSWER = Phrase("Ordered as <case number>", case_number=REFERENCE)

ERRAND = Errand(
    titles=("Equipment for a hire", "Kitting out a newcomer"),
    page=(
        LazyText(
            """A colleague may ask you to order a new hire's equipment. {offer_rules}
            If the hire's contract is Agency, decline as “not allowed”.
            Otherwise file a new case titled {title}. Its reporter is the colleague, and its owner is the technician of the hire's site, from “Our sites”.
            An Intern always gets the office kit. Any other hire gets the kind of kit that “Kit by job” gives for their job.
            For the delivery day, count back from the start date by the kit lead time, in working days: with 1, it is the last working day before the start. Weekends are not working days, and nor are the days in “Site closures” for the hire's site.
            Add this comment to the new case: {delivery}. Then answer the colleague {answer}.""",
            offer_rules=OFFER_RULES[0],
            title=TITLE,
            delivery=_DELIVERY,
            answer=_ANSWER,
        ),
        LazyText(
            """Newcomers get their equipment through a case that you file, when a colleague asks for it. {offer_rules}
            For anybody on an Agency contract, the job is “not allowed”.
            For the others, the case is called {title}. Whoever asked is the reporter, and the owner is the technician whom “Our sites” gives for the newcomer's site. The kind of kit is office if the contract is Intern, and otherwise the one in “Kit by job”.
            The kit lead time is how many working days before the start date the kit is delivered, not counting the start date itself. Skip Saturdays, Sundays, and whatever “Site closures” lists for that site. Once the case is filed, comment on it: {delivery}.
            Your reply to the requester is {answer}.""",
            offer_rules=OFFER_RULES[1],
            title=TITLE,
            delivery=_DELIVERY,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please order the equipment for <hire>, who joins us soon.",
        "Could you get <hire> kitted out in time for their first day?",
        "We have nothing on order yet for <hire> to work on. Would you raise the case?",
        "Our newcomer <hire> will need a computer and the usual gear.",
        "Time to sort out hardware for <hire>, I think.",
        "Kindly arrange a starter kit for <hire>.",
        "Can you see that <hire> has a machine waiting when they arrive?",
        "I'd hate for <hire> to find an empty desk, so do put in for their kit.",
        hire=WORDS,
    ),
    topic="the equipment for <hire>",
    details={"number of screens": Detail(NUMBER)},
    settings=(LEAD,),
    tables=(SITES, CLOSURES, KITS),
    apps=("casetracker",),
    skills=("attachments", "dates", "forms", "search"),
    declines=True,
    most=5,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, hire = day.rng, new_hire(day)
    request.make(asker := rng.choice(day.firm.colleagues), hire=hire)
    screens = request.detail("number of screens", rng.between(1, 4), range(1, 5))
    contract = CONTRACTS[-1] if request.declined else rng.choice(CONTRACTS[:-1])
    terms = any_terms(day, hire, start_day(day))._replace(contract=contract)
    plant_offer(day, hire, terms, ("job", "contract", "site", "manager", "start_date"))
    return _order(hire, day.firm.name_of(asker), terms, screens, request.setting(LEAD), day.rows)


def _order(
    hire: str, asker: str, terms: Terms, screens: int, lead: int, rows: Callable[[Table], Sequence[SimpleNamespace]]
) -> Outcome:
    shut, due = [row.day for row in rows(CLOSURES) if row.closed_site == terms.site], terms.start
    while lead:
        due = add_days(due, -1)
        lead -= weekday(due) < 5 and due not in shut
    owner = just_one((row.technician for row in rows(SITES) if row.site == terms.site), "the technician")
    kit = just_one((row.kit for row in rows(KITS) if row.job == terms.job), "the kit")
    contract = CONTRACTS.to_english(terms.contract)
    title, kit = said(TITLE, hire=hire), _KITS.from_english("office") if contract == "Intern" else kit
    outcome = done(
        FileCase(title, asker, owner=owner),
        Comment(filed(title), said(_DELIVERY, kind=kit, delivery_day=due, number_of_screens=screens)),
        answer=said(_ANSWER, case_number=filed(title)),
    )
    return declined("not allowed", outcome) if contract == "Agency" else outcome


def _on_terms(request: Request, terms: Terms) -> Outcome:
    screens = request.details["number of screens"]
    return _order(request.slots.hire, request.asker, terms, screens, request.setting(LEAD), request.rows)


def work(office: Office, request: Request) -> Outcome:
    return _on_terms(request, read_offer(office, request.slots.hire).terms)


@errand_mistake
def goes_by_the_letter_alone(office: Office, request: Request) -> Outcome:
    return _on_terms(request, read_offer(office, request.slots.hire).first)


@errand_mistake
def applies_amendments_as_they_came(office: Office, request: Request) -> Outcome:
    return _on_terms(request, read_offer(office, request.slots.hire, unsigned_too=True).terms)
