"""Work out what a colleague gets back for a trip, from a list of receipts of which not all count."""

from collections import Counter
from collections.abc import Collection, Sequence
from types import SimpleNamespace

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase, keyed
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    SendMail,
    Setting,
    Table,
    declined,
    done,
    errand_mistake,
    said,
)

from ._purchasing import clerks, paper, papers

CAP = Setting("daily meal cap", AMOUNT, range(4_000, 6_501, 500))
CEILING = Setting("trip ceiling", AMOUNT, range(90_000, 140_001, 10_000))
CLERK = Setting("reimbursing clerk", WORDS, clerks)
_KINDS = keyed("flight", "train", "taxi", "parking", "meal", "minibar", "gift", context="receipt")
RECEIPTS = Table("Receipts", receipt=NUMBER, day=DAY, kind=_KINDS, paid_by=keyed("self", "company card"), amount=AMOUNT)
_FILE, _CLAIM = mark("Receipts {number}"), mark("Claim {number}")
_COVERS = Texts("My receipts so far, as you asked.", "The list for my last claim.")
_OWN, _CARD, _MEAL = "self", "company card", "meal"
_ALLOWED = "flight", "train", "taxi", "parking", _MEAL
_SUBJECT = Phrase("Travel claim <claim number>", claim_number=NUMBER)
_PAY = Phrase("Please reimburse <claimant> with <total>", claimant=WORDS, total=AMOUNT)
_ANSWER = Phrase("You will get <total>", total=AMOUNT)

ERRAND = Errand(
    titles=("Travel claims", "Money back for a trip"),
    page=(
        LazyText(
            """A colleague may claim back what they spent on a trip. They attach a list of receipts, and give their return date. A receipt counts if it is for a flight, a train, a taxi, parking or a meal, has “{own}” under “Paid by”, and is dated no later than the return date.
            A receipt's number counts only once. It does not count at all if it is on a list that the same colleague mailed you under an earlier claim's number.
            Of the meals that count, we pay at most the daily meal cap for each day. All else that counts is paid in full. Use the cap and the trip ceiling that apply to the claimant.
            If the total that we would pay is above the trip ceiling, decline as “not allowed”. Otherwise send a new mail to the reimbursing clerk, with the subject {subject} and the text {pay}, and answer {answer}.""",
            own=_OWN,
            subject=_SUBJECT,
            pay=_PAY,
            answer=_ANSWER,
        ),
        LazyText(
            """Staff who want their own travel costs back send in a list of receipts. We repay only flights, trains, taxis, parking and meals, only where the payer is “{own}”, and nothing dated after the return date.
            Strike out a second line with the same receipt number, and any number that appears in the attachment of a different claim which that person mailed you before. Then add up each day's remaining meals, and cut that sum to the daily meal cap if it is higher. The cap and the trip ceiling are those that apply to the claimant.
            If the total is still more than the trip ceiling, decline as “not allowed”.
            For any other claim, the reimbursing clerk gets a new mail that says {pay}, under the subject {subject}. Your reply to the claimant is {answer}.""",
            own=_OWN,
            pay=_PAY,
            subject=_SUBJECT,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Here is travel claim <claim>, with my receipts listed. Please have it paid.",
        "I'm back from my trip and out of pocket: could you process claim <claim>?",
        "Please reimburse the journey costs in my claim <claim>.",
        "Claim <claim> has what I spent on the road. When do I see the money?",
        "Would you go through my receipts for travel claim <claim> and pass it for payment?",
        "Kindly settle my travel expenses, which I've put down as claim <claim>.",
        "I have totted up my spending while away under claim <claim>, and would like it back.",
        "My outlay for the customer visit is enclosed as claim <claim>, for repayment.",
        claim=NUMBER,
    ),
    topic="travel claim <claim>",
    details={"return date": Detail(DAY)},
    settings=(CAP, CEILING, CLERK),
    skills=("arithmetic", "attachments", "history"),
    declines=True,
)


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, claim, clerk = day.rng, day.level.number, day.number(), request.setting(CLERK)
    # All trips are in the same weeks, so nobody makes two.
    _, asker = day.fresh([(_FILE, key) for key in day.firm.colleagues if day.firm.name_of(key) != clerk])
    name, start = day.firm.name_of(asker), rng.between(11, 14)
    request.make(asker, claim=claim)
    days = [day.firm.workday(ahead - start) for ahead in range(5)]
    last = request.detail("return date", days[2 if level < 4 else rng.between(2, 3)], days)
    cap, ceiling = request.setting(CAP, name), request.setting(CEILING, name)

    def receipt(when: str, kind: str, payer: str = _OWN) -> SimpleNamespace:
        return RECEIPTS.row(day.number(), when, kind, payer, rng.between(1_400, 3_900))

    rows = [receipt(last, "taxi"), receipt(days[0], _MEAL)]
    if level > 1:
        rows += [receipt(days[days.index(last) + 1], "taxi"), *(receipt(days[1], _MEAL) for _ in range(2))]
    for _ in range(2 * level - 2):
        kind = rng.choice((_MEAL, _MEAL, _MEAL, "taxi", "train", "parking", "minibar", "gift"))
        rows.append(receipt(rng.choice(days[:4]), kind, _CARD if rng.chance(20) else _OWN))
    rows += [rng.choice(rows)] if level > 3 and rng.chance(50) else []
    before: list[SimpleNamespace] = []
    if level > 2 and rng.chance(75):
        before = [receipt(day.firm.workday(-start - ago), rng.choice(("train", "taxi"))) for ago in (6, 5, 5)]
        before += rng.sample([one for one in rows[1:] if one.day == days[0]], 1) if rng.chance(70) else []
        earlier, cover = day.number(), rng.pick(_COVERS)
        subject, sent = tr(_CLAIM, number=earlier), day.moment(start - 2, start - 1)
        day.mail(asker, subject, cover, sent, _list(earlier, name, before))
    total = ceiling * (rng.between(10_020, 10_500) if request.declined else rng.between(9_300, 10_000)) // 10_000
    fare = total - _repaid(rows, {one.receipt for one in before}, last, cap)
    rows.append(RECEIPTS.row(day.number(), days[0], "flight", _OWN, fare))
    request.files = _list(claim, name, sorted(rng.shuffled(rows), key=lambda one: one.day))
    outcome = _passed(claim, name, total, clerk)
    return declined("not allowed", outcome) if request.declined else outcome


def _list(claim: int, name: str, rows: Sequence[SimpleNamespace]) -> dict[str, list[list[Section]]]:
    head = Section(tr(_CLAIM, number=claim), (tr("claimed::By {name}", name=name),))
    return {paper(_FILE, claim): [[head, RECEIPTS.section(rows)]]}


def _repaid(rows: Sequence[SimpleNamespace], claimed: Collection[int], last: str, cap: int) -> int:
    once = {one.receipt: one for one in rows if one.receipt not in claimed}.values()
    counted = [one for one in once if one.kind in _ALLOWED and one.paid_by == _OWN and one.day <= last]
    meals = Counter[str]()
    for one in counted:
        meals[one.day] += one.amount * (one.kind == _MEAL)
    return sum(one.amount for one in counted) - sum(max(0, cents - cap) for cents in meals.values())


def _passed(claim: int, name: str, cents: int, clerk: str) -> Outcome:
    pay = SendMail((clerk,), said(_SUBJECT, claim_number=claim), said(_PAY, claimant=name, total=cents))
    return done(pay, answer=said(_ANSWER, total=cents))


def _checked(office: Office, request: Request, *, looks_back: bool = True, caps: bool = True) -> Outcome:
    name, claim = request.asker, request.slots.claim
    rows = RECEIPTS.read(office.mail.attachment(request.note, paper(_FILE, claim)))
    theirs = office.mail.search(f'from:"{name}" {tr(_FILE, number="")}')
    lists = papers(office, [one for one in theirs if one.sent < request.note.sent], _FILE)
    claimed = {row.receipt for *_, sections in lists for row in RECEIPTS.read(sections) if looks_back}
    ceiling = request.setting(CEILING, name)
    cents = _repaid(rows, claimed, request.details["return date"], request.setting(CAP, name) if caps else ceiling)
    return declined("not allowed") if cents > ceiling else _passed(claim, name, cents, request.setting(CLERK))


def work(office: Office, request: Request) -> Outcome:
    return _checked(office, request)


@errand_mistake
def pays_a_receipt_again(office: Office, request: Request) -> Outcome:
    return _checked(office, request, looks_back=False)


@errand_mistake
def pays_meals_in_full(office: Office, request: Request) -> Outcome:
    return _checked(office, request, caps=False)
