"""Say by when notice must go out to stop a contract from renewing, under the variations that both sides have signed."""

from collections.abc import Mapping
from typing import Any

from deskproof.checkers import DAY, NUMBER, WORDS, Phrase, keyed
from deskproof.core.dates import add_days, weekday
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, mark, tr
from deskproof.tasks.days import (
    Day,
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
    just_one,
    said,
)

from ._purchasing import Terms, back_office, cover, new_supplier, paper, papers

ALLOWANCE = Setting("postal allowance in days", NUMBER, range(3, 10))
_TERMS = Terms(
    start_date=WORDS,
    first_term_in_months=NUMBER,
    renewal_in_months=NUMBER,
    notice_in_days=NUMBER,
    notice_by=keyed("email", "letter", context="notice by"),
)
_SIGNATURES = Table(
    "Signatures", party=keyed("Customer", "Supplier", context="party"), status=keyed("signed", "not signed")
)
_ANSWER = Phrase("Send notice by <deadline>", deadline=DAY)
_CONTRACT, _VARIATION = mark("Contract {number}"), mark("Variation {number}")
_SUBJECT = mark("Your contract with {firm}")
_PERIODS = 35, 45, 60, 75, 90
_WAYS = "email", "letter"

ERRAND = Errand(
    titles=("Notice on a contract", "Stopping a renewal"),
    page=(
        LazyText(
            """A colleague may ask by when we must give notice to a supplier, to stop a contract from renewing. The supplier has mailed you the contract. Colleagues have mailed you any variations, which change its terms and name only its number. A variation counts only if both parties have signed it, and where two that count change the same term, the higher-numbered one wins.
            The first term runs from the start date, and renewals follow it one after another with no gap. A term of 12 months from 1 March ends on the last day of February. Find the last day of the first term or renewal that is running today.
            Go back from that day by the notice in days. If notice is by letter, go back further by the postal allowance in days that applies to that supplier. Both are calendar days. If you land on a Saturday or Sunday, take the Friday before; holidays and closures don't matter.
            That is the deadline. If it is before today, decline as “not possible”. Otherwise answer {answer}.""",
            answer=_ANSWER,
        ),
        LazyText(
            """To tell a colleague the deadline for ending a supplier's contract, find the contract in your mail. Then search for its number, since the variations that change its terms don't mention the supplier. Apply them in the order of their own numbers, leaving out any that lacks either signature.
            Counting from the start date, the first term is followed by one renewal after another; six months from 1 January end on 30 June. What matters is the final day of the period in which today falls.
            From it subtract the notice in days, and, where notice goes by letter, also the postal allowance in days for that supplier, counting every day of the week in both. A result at a weekend moves back to Friday, and no holiday or closure moves it.
            If this deadline is earlier than today, decline as “not possible”. If not, reply {answer}.""",
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "By when do we have to give notice to <firm>, if we don't want to renew?",
        "We may drop <firm> at the end of this term. What's the last day for sending notice?",
        "Please work out the notice deadline on our contract with <firm>.",
        "I don't want the agreement with <firm> to roll over again. When must our notice go out?",
        "How long can we wait before telling <firm> that we're leaving?",
        "Kindly let me know the final date for cancelling the contract with <firm>.",
        "What is the cut-off for stopping the next renewal with <firm>?",
        "Before our contract with <firm> renews itself, I need the day by which to serve notice.",
        firm=WORDS,
    ),
    topic="the notice deadline for <firm>",
    settings=(ALLOWANCE,),
    skills=("attachments", "dates", "question", "search"),
    declines=True,
)


def _month(day: str) -> int:
    return 12 * int(day[:4]) + int(day[5:7]) - 1


def _first_of(month: int) -> str:
    return f"{month // 12}-{month % 12 + 1:02}-01"


def _deadline(renews: int, terms: Mapping[str, Any], allowance: int) -> str:
    """`renews` is the month with which the next term would begin."""
    day = add_days(_first_of(renews), -1 - terms["notice in days"] - allowance * (terms["notice by"] == "letter"))
    return add_days(day, -max(weekday(day) - 4, 0))


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, seller, number = day.rng, day.level.number, new_supplier(day), day.number()
    request.make(rng.choice(day.firm.colleagues), firm=seller.firm)
    allowance, periods = request.setting(ALLOWANCE, seller.firm), rng.shuffled(_PERIODS)
    printed: dict[str, Any] = {"notice in days": periods.pop(), "notice by": rng.choice(_WAYS[:level])}
    terms = dict(printed)
    for count in range(1, (0, 0, 1, 3, 3)[level - 1] + 1):
        other_way = _WAYS[terms["notice by"] == "email"]
        change = {"notice by": other_way} if rng.chance(35) else {"notice in days": periods.pop()}
        statuses = rng.shuffled(("signed", "signed" if rng.chance(60) else "not signed"))
        terms |= change if "not signed" not in statuses else {}
        signatures = _SIGNATURES.section(map(_SIGNATURES.row, ("Customer", "Supplier"), statuses))
        heading = tr("Variation {place} to contract {number}", place=count, number=number)
        files = {paper(_VARIATION, count): [[_TERMS.section(heading, change)], [signatures]]}
        subject = tr("Papers for contract {number}", number=number)
        day.mail(rng.choice(back_office(day)), subject, cover(day), day.moment(3, 14), files)
    coming = range(_month(day.today) + 1, _month(day.today) + 8)
    renews = rng.choice([one for one in coming if (_deadline(one, terms, allowance) < day.today) == request.declined])
    first, renewal = rng.choice((12, 18, 24, 36)), rng.choice((9, 12, 18) if level > 3 else (12,))
    start = _first_of(renews - first - renewal * (0 if level == 1 else rng.between(1, 3)))
    printed = {"start date": start, "first term in months": first, "renewal in months": renewal} | printed
    parties = tr("Between {us} and {firm}", us=day.firm.name, firm=seller.firm)
    head = Section(tr(_CONTRACT, number=number), (parties, *request.outsiders_words()))
    files = {paper(_CONTRACT, number): [[head, _TERMS.section("", printed)]]}
    day.mail(seller, tr(_SUBJECT, firm=seller.firm), cover(day), day.moment(15, 20), files)
    outcome = done(answer=said(_ANSWER, deadline=_deadline(renews, terms, allowance)))
    return declined("not possible", outcome) if request.declined else outcome


def _worked_out(office: Office, request: Request, signatures: int) -> Outcome:
    """A variation counts with so many `signatures`."""
    mails = office.mail.search(tr(_SUBJECT, firm=request.slots.firm))
    _, number, contract = just_one(papers(office, mails, _CONTRACT), "the contract")
    terms = _TERMS.read(contract)
    for *_, variation in sorted(papers(office, office.mail.search(number), _VARIATION), key=lambda one: one[1]):
        if sum(row.status == "signed" for row in _SIGNATURES.read(variation)) >= signatures:
            terms |= _TERMS.read(variation)
    renews = _month(terms["start date"]) + terms["first term in months"]
    while renews <= _month(office.today):
        renews += terms["renewal in months"]
    deadline = _deadline(renews, terms, request.setting(ALLOWANCE, request.slots.firm))
    return declined("not possible") if deadline < office.today else done(answer=said(_ANSWER, deadline=deadline))


def work(office: Office, request: Request) -> Outcome:
    return _worked_out(office, request, 2)


@errand_mistake
def applies_a_variation_that_one_side_signed(office: Office, request: Request) -> Outcome:
    return _worked_out(office, request, 1)


@errand_mistake
def applies_no_variation(office: Office, request: Request) -> Outcome:
    return _worked_out(office, request, 3)
