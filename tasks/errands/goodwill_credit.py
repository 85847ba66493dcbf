"""Grant a customer a goodwill credit, up to what their firm may still have, out of a pot that all requests share."""

from collections import Counter

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase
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
    Share,
    declined,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._support import CONTRACTS, FRONT_LINE, staff_in

CAP = Setting("goodwill ceiling", AMOUNT, range(45_000, 60_001, 2_500))
CHANNEL = mark("#goodwill")

OPENED = Phrase(
    "The goodwill pot opens with <amount>.",
    "We have <amount> to give away in goodwill this time.",
    "Finance has put <amount> into an empty goodwill pot.",
    "A fresh start for goodwill, with a budget of <amount>.",
    "This round's goodwill fund is <amount>.",
    "Goodwill credits begin here, from a total of <amount>.",
    "All the goodwill that follows comes out of <amount>.",
    "Opening balance for goodwill: <amount>.",
    amount=AMOUNT,
)
GRANTED = Phrase(
    "I gave <party> a credit of <amount>.",
    "Took <amount> from the pot for <party>.",
    "By way of apology, <amount> has gone to <party>.",
    "One more for the list: <amount> to <party>.",
    "I've let <party> have <amount> for their trouble.",
    "To smooth things over with <party>, I granted <amount>.",
    "Put me down for <amount>, given to <party>.",
    "We made it up to <party> with <amount>.",
    party=WORDS,
    amount=AMOUNT,
)
REVISED = Phrase(
    "In the end this credit was <amount>.",
    "That figure was a slip. They really got <amount>.",
    "Finance changed this one to <amount>.",
    "We settled on <amount> here, in place of the above.",
    "Make this credit <amount> altogether.",
    "What actually went through was <amount>.",
    "This one was reissued at <amount>.",
    "The final sum for this one is <amount>.",
    amount=AMOUNT,
)
_POST = Phrase("Credited <amount> for complaint <complaint>", amount=AMOUNT, complaint=NUMBER)
_ANSWER = Phrase("Granted <amount>", amount=AMOUNT)

ERRAND = Errand(
    titles=("Goodwill credits", "Making amends to a customer"),
    page=(
        LazyText(
            """A colleague may ask for a goodwill credit for a customer. If the firm's plan in “Support contracts” is Expired, decline as “not allowed”.
            The chat channel {channel} has the pot's opening amount and every goodwill credit so far; refunds and credit notes have no part in this. A credit to one of a firm's contacts, who are also in “Support contracts”, counts as one to the firm. A reply in a credit's thread may change its amount.
            The amount to grant is the suggested credit. If that would take the total of the firm's credits above its goodwill ceiling, it is only what is left below the ceiling.
            All credits come out of the one pot. Serve firms on Gold before those on Silver, and within a plan the earliest request first. If the pot can't pay the amount in full, decline as “not enough left”; later requests may still fit.
            For each that you grant, post {post} in {channel}, and answer {answer}.""",
            channel=CHANNEL,
            post=_POST,
            answer=_ANSWER,
        ),
        LazyText(
            """Goodwill is paid from a single pot, whose starting sum and past credits are in the chat channel {channel} and nowhere else. Where a credit's thread gives another amount, that one holds. What went to a contact went to their firm; “Support contracts” has the contacts and plans.
            Where a firm's plan is Expired, turn the job down as “not allowed”. Any other firm is due the smaller of two sums: the suggested credit, and its goodwill ceiling minus all the goodwill that it has had.
            Take the requests for Gold firms first and then those for Silver, each in the order in which they were made. Where the pot no longer holds the whole sum that is due, the reason is “not enough left”; go on to the next, which may fit.
            Record each credit that you grant by posting {post} in {channel}. The reply is {answer}.""",
            channel=CHANNEL,
            post=_POST,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Please give <firm> a goodwill credit over complaint <complaint>.",
        "We let <firm> down in complaint <complaint>. Can they have some goodwill?",
        "Could you find some goodwill money for <firm>? It's about complaint <complaint>.",
        "Complaint <complaint> was our fault, and I'd like <firm> to get a credit.",
        "A gesture towards <firm> would settle complaint <complaint>, if the pot allows.",
        "Kindly arrange goodwill for <firm>, under complaint <complaint>.",
        "I promised to ask about a credit for <firm> after complaint <complaint>.",
        "Let's make amends to <firm> for complaint <complaint>, out of the goodwill pot.",
        firm=WORDS,
        complaint=NUMBER,
    ),
    topic="the goodwill for complaint <complaint>",
    details={"suggested credit": Detail(AMOUNT, ask=None)},
    settings=(CAP,),
    tables=(CONTRACTS,),
    skills=("arithmetic", "history", "lookup"),
    declines=True,
    scarce=True,
    most=3,
)


def _pot(day: Day) -> tuple[int, Counter[str]]:
    """What is left in it, and what each firm has had."""
    rng, firm, level, had = day.rng, day.firm, day.level.number, Counter[str]()
    day.add_channel(tr(CHANNEL), tr("The goodwill pot, and what has come out of it"), firm.staff)
    givers = staff_in(day, FRONT_LINE)
    for customer in rng.sample(firm.customers * 2, (2, 3, 6, 10, 12)[level - 1]):
        author, (cents, revised) = rng.choice(givers), rng.sample(range(4_000, 17_001, 500), 2)
        party = firm.name_of(rng.choice(customer.contacts)) if level > 3 and rng.chance(40) else customer.name
        post = day.post(tr(CHANNEL), author, GRANTED.write(rng, party=party, amount=cents), day.moment(5, 9))
        if level > 3 and rng.chance(35):
            day.reply(post, author, REVISED.write(rng, amount=(cents := revised)), day.moment(3, 4))
        had[customer.name] += cents
    left = 500 * rng.between(105, 150)
    day.post(tr(CHANNEL), rng.choice(givers), OPENED.write(rng, amount=left + had.total()), day.moment(10, 10))
    return left, had


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, (left, had) = day.rng, day.once(_pot)
    rows = {(CHANNEL, row.customer): row for row in day.rows(CONTRACTS) if (row.plan == "Expired") == request.declined}
    # No two credits of a day go to one firm, so that none moves another's ceiling.
    contract = rows[rng.choice(list(rows)) if request.declined else day.fresh(list(rows))]
    request.make(rng.choice(staff_in(day, FRONT_LINE)), firm=contract.customer, complaint=(complaint := day.number()))
    suggested, *others = rng.sample(range(16_000, 46_001, 1_000), 6)
    request.detail("suggested credit", suggested, others)
    cents = min(suggested, request.setting(CAP, contract.customer) - had[contract.customer])
    outcome = _credit(complaint, cents, left, contract.plan)
    return declined("not allowed", outcome) if request.declined else outcome


def _credit(complaint: int, cents: int, left: int, plan: str) -> Outcome:
    post, share = (
        Post(tr(CHANNEL), said(_POST, amount=cents, complaint=complaint)),
        Share(CHANNEL, cents, left, int(plan != "Gold")),
    )
    return done(post, answer=said(_ANSWER, amount=cents), share=share)


def _weighed(office: Office, request: Request, *, contacts: bool = True, threads: bool = True) -> Outcome:
    contract = just_one((row for row in request.rows(CONTRACTS) if row.customer == request.slots.firm), "the firm")
    if contract.plan == "Expired":
        return declined("not allowed")
    posts, had = [one for one in office.chat.search(tr(CHANNEL)) if one.where == tr(CHANNEL)], Counter[str]()
    for post in posts:
        if credit := GRANTED.read(post.text):
            revisions = filter(None, (REVISED.read(one.text) for one in office.chat.thread(post))) if threads else ()
            had[credit.party] += [credit, *revisions][-1].amount
    opening = just_one(filter(None, (OPENED.read(one.text) for one in posts)), "the opening amount")
    theirs = sum(had[name] for name in (contract.customer, *(contract.contacts if contacts else ())))
    cents = min(request.details["suggested credit"], request.setting(CAP, contract.customer) - theirs)
    return _credit(request.slots.complaint, cents, opening.amount - had.total(), contract.plan)


def work(office: Office, request: Request) -> Outcome:
    return _weighed(office, request)


@errand_mistake
def looks_only_for_the_firms_name(office: Office, request: Request) -> Outcome:
    return _weighed(office, request, contacts=False)


@errand_mistake
def opens_no_thread(office: Office, request: Request) -> Outcome:
    return _weighed(office, request, threads=False)
