"""Forward a supplier's order form to whoever may sign for its value today, along the chain of deputies."""

from collections.abc import Collection, Sequence
from types import SimpleNamespace

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase, keyed
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    ForwardMail,
    NewRequest,
    Note,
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

from ._purchasing import FROM, cover, paper, regular_suppliers


def _signatories(day: Day) -> list[tuple[str, ...]]:
    return sorted((one, *map(day.firm.name_of, day.rng.sample(day.firm.staff, 2))) for one in day.firm.projects)


def _deputies(day: Day) -> list[tuple[str, str]]:
    """One ring, so that every chain ends with somebody who can sign."""
    ring = [day.firm.name_of(key) for key in day.rng.shuffled(day.firm.staff)]
    return sorted(zip(ring, [*ring[1:], ring[0]], strict=True))


LIMIT = Setting("first signatory limit", AMOUNT, range(300_000, 600_001, 50_000))
CEILING = Setting("commitment ceiling", AMOUNT, range(900_000, 1_500_001, 100_000))
SIGNATORIES = Table("Signatories", _signatories, project=WORDS, first_signatory=WORDS, second_signatory=WORDS)
DEPUTIES = Table("Signing deputies", _deputies, person=WORDS, deputy=WORDS)
_LINES = Table(
    "Charges",
    item=WORDS,
    billed=keyed("once", "monthly", context="billed"),
    price=AMOUNT,
    status=keyed("included", "optional", context="charge"),
)
_CHANNEL = mark("#signing-cover")
_FORM = mark("Order form {number}")
_APPROVE = Phrase("Please approve <value>", value=AMOUNT)
_ANSWER = Phrase("Sent to <signer>", signer=WORDS)
_UNAVAILABLE = Phrase(
    "I can't sign anything from <first> to <last>.",
    "No approvals from me between <first> and <last>, I'm afraid.",
    "Please send my sign-offs elsewhere from <first> through <last>.",
    "My signature is not to be had, starting <first> and ending <last>.",
    "I'm off signing duty for the days <first> to <last>.",
    "From <first> up to and including <last>, I won't be approving purchases.",
    "Order forms will have to do without me from <first> till the end of <last>.",
    "Count me out as a signatory, first day <first>, last day <last>.",
    first=DAY,
    last=DAY,
)
_MOVED = Phrase(
    "Change of plan: my last day without signing is <last>.",
    "The dates have shifted, and my break from approvals ends with <last>.",
    "Make that through <last>, with the same start.",
    "It begins as I said, but the final day will be <last>.",
    "Correction: this runs until the end of <last>.",
    "I now expect <last> to be the last day of it.",
    "New end date for the above: <last>, inclusive.",
    "Scratch that end date, as it lasts up to and including <last>.",
    last=DAY,
)
_ONCE = Texts("Installation", "Set-up", "Hardware", "Equipment", "Training", "Site survey", context="charge")
_MONTHLY = Texts("Licence", "Subscription", "Support", "Maintenance", "Monitoring", "Hosting", context="charge")

ERRAND = Errand(
    titles=("Purchase approvals", "Getting an order signed"),
    page=(
        LazyText(
            """A colleague may ask you to get a supplier's order form approved, and gives the project to charge and the number of months. The form is in your mail, and if it came more than once, the latest counts. Its value is the sum of its lines, with each monthly one taken for the number of months, and without those that are optional.
            Use the settings that apply to that project. If the value is above the commitment ceiling, decline as “not allowed”. Up to and including the first signatory limit, the form is for the project's first signatory in “Signatories”. Above that limit it is for the second signatory alone.
            Nobody signs their own request, or on a day for which they have excused themselves in {channel}; what is said elsewhere does not count. The first and the last day of such a period are part of it, and a reply in its thread may move the last. If the person cannot sign today, go to their deputy in “Signing deputies”, then to the deputy's deputy, and so on, until somebody can.
            Forward the mail with the form to that one person, keeping its subject and attachment, with the text {approve}. Answer {answer}.""",
            channel=_CHANNEL,
            approve=_APPROVE,
            answer=_ANSWER,
        ),
        LazyText(
            """When a colleague needs an order form signed, find its newest copy among the suppliers' mails, and work out its value: one-off lines once, monthly lines times the number of months, optional lines not at all.
            The settings are those that apply to the project to charge. Decline a value over the commitment ceiling as “not allowed”. One over the first signatory limit goes to the project's second signatory under “Signatories”, and any other to its first.
            Pass over the requester, and anybody who is not signing today according to {channel}, which is the only place that counts for this. Periods there include their first and last day, and may be corrected in a reply. Whoever is passed over is replaced by their deputy in “Signing deputies”, as often as it takes.
            The person at whom you arrive, and nobody else, gets a forward of that mail, with the form still attached and the subject as offered, saying {approve}. Your reply to the requester is {answer}.""",
            channel=_CHANNEL,
            approve=_APPROVE,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Could you get order form <form> approved for me?",
        "Order form <form> needs a signature, so please pass it to the right person.",
        "Please send order form <form> up for sign-off.",
        "I'd like to go ahead with order form <form>. Can you find it an approver?",
        "The supplier is waiting on order form <form>: would you route it for approval?",
        "Kindly put order form <form> in front of whoever has to authorise it.",
        "Who signs order form <form>? Whoever it is, please forward it to them.",
        "Nothing moves until order form <form> is authorised, so do send it on.",
        form=NUMBER,
    ),
    topic="the approval of form <form>",
    details={"project to charge": Detail(WORDS), "number of months": Detail(NUMBER)},
    settings=(LIMIT, CEILING),
    tables=(SIGNATORIES, DEPUTIES),
    skills=("arithmetic", "attachments", "dates", "lookup", "namesakes"),
    declines=True,
)


def _excused(day: Day) -> set[str]:
    """Posts the periods, and gives the names of those who cannot sign today."""
    rng, firm, level, excused = day.rng, day.firm, day.level.number, set[str]()
    day.add_channel(tr(_CHANNEL), tr("Who is not signing, and when"), firm.staff)
    for person in rng.sample(firm.staff, (2, 3, 6, 10, 11)[level - 1]):
        first = firm.workday(1 if level == 1 else rng.choice((-4, -3, -2, -2, -1, 0, 1)))
        past, coming = firm.workday(-1), firm.workday(rng.between(first > day.today, 4))
        moved = level > 2 and first < day.today and rng.chance(60)
        told, last = rng.shuffled((past, coming)) if moved else (coming, coming)
        post = day.post(tr(_CHANNEL), person, _UNAVAILABLE.write(rng, first=first, last=told), day.moment(7, 12))
        if moved:
            day.reply(post, person, _MOVED.write(rng, last=last), day.moment(3, 6))
        excused |= {firm.name_of(person)} if first <= day.today <= last else set()
    return excused


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level, form = day.rng, day.firm, day.level.number, day.number()
    row = rng.choice(day.rows(SIGNATORIES))
    request.detail("project to charge", row.project, firm.projects)
    months = request.detail("number of months", rng.choice((6, 9, 12, 18)), (3, 6, 9, 12, 18, 24))
    limit, ceiling = request.setting(LIMIT, row.project), request.setting(CEILING, row.project)
    percent = rng.choice((88, 93, 97, 100, 100, 103, 108, 115))
    cents = ceiling * rng.between(102, 112) // 100 if request.declined else limit * percent // 100
    cents = ceiling * min(percent, 100) // 100 if not request.declined and rng.chance(20) else cents
    named, excused = row.first_signatory if cents <= limit else row.second_signatory, day.once(_excused)
    free = _signer(named, excused, day.rows(DEPUTIES))
    is_own = level > 2 and rng.chance(35)
    asker = rng.choice([key for key in firm.staff if (firm.name_of(key) == free) == is_own])
    request.make(asker, form=form)
    seller, issues = rng.choice(day.once(regular_suppliers)), day.moments(1 + (level > 2 and rng.chance(60)), 3, 12)
    for sent in issues:
        value = cents if sent == issues[-1] else cents * rng.choice((85, 90, 110, 115)) // 10_000 * 100
        head = Section(tr(_FORM, number=form), (tr(FROM, firm=seller.firm), *request.outsiders_words()))
        files = {paper(_FORM, form): [[head, _LINES.section(_lines(day, value, months))]]}
        mail = day.mail(seller, tr(_FORM, number=form), cover(day, again=sent != issues[0]), sent, files)
    outcome = _forward(mail, _signer(named, {*excused, firm.name_of(asker)}, day.rows(DEPUTIES)), cents)
    return declined("not allowed", outcome) if request.declined else outcome


def _lines(day: Day, cents: int, months: int) -> list[SimpleNamespace]:
    rng, rows, left = day.rng, [], cents
    rest, *items = rng.share(_ONCE)
    drawn = rng.sample([*items, *rng.share(_MONTHLY)], (1, 2, 3, 5, 5)[day.level.number - 1])
    for place, item in enumerate(drawn):
        times, optional = months if item in _MONTHLY else 1, place > 1 and rng.chance(50)
        price = cents * rng.between(8, 18) // (10_000 * times) * 100
        left -= 0 if optional else price * times
        rows.append((item, "monthly" if item in _MONTHLY else "once", price, "optional" if optional else "included"))
    return [_LINES.row(*row) for row in rng.shuffled([*rows, (rest, "once", left, "included")])]


def _signer(person: str, barred: Collection[str], deputies: Sequence[SimpleNamespace]) -> str:
    while person in barred:
        person = just_one((row.deputy for row in deputies if row.person == person), "the deputy")
    return person


def _forward(mail: Note, signer: str, cents: int) -> Outcome:
    return done(ForwardMail(mail, (signer,), said(_APPROVE, value=cents)), answer=said(_ANSWER, signer=signer))


def _routed(office: Office, request: Request, posts: Sequence[Note], barred: set[str]) -> Outcome:
    file, project = paper(_FORM, request.slots.form), request.details["project to charge"]
    mail = [one for one in office.mail.search(file) if file in one.files][-1]
    lines = (row for row in _LINES.read(office.mail.attachment(mail, file)) if row.status != "optional")
    cents = sum(row.price * (request.details["number of months"] if row.billed == "monthly" else 1) for row in lines)
    if cents > request.setting(CEILING, project):
        return declined("not allowed")
    periods = {}
    for post in posts:
        if period := _UNAVAILABLE.read(post.text):
            periods[post.author] = period
        elif moved := _MOVED.read(post.text):
            periods[post.author].last = moved.last
    excused = {name for name, one in periods.items() if one.first <= office.today <= one.last}
    row = just_one((row for row in request.rows(SIGNATORIES) if row.project == project), "the project")
    named = row.first_signatory if cents <= request.setting(LIMIT, project) else row.second_signatory
    return _forward(mail, _signer(named, barred | excused, request.rows(DEPUTIES)), cents)


def work(office: Office, request: Request) -> Outcome:
    return _routed(office, request, office.chat.search(tr(_CHANNEL)), {request.asker})


@errand_mistake
def leaves_the_threads_unread(office: Office, request: Request) -> Outcome:
    return _routed(
        office, request, [one for one in office.chat.search(tr(_CHANNEL)) if not one.is_reply], {request.asker}
    )


@errand_mistake
def lets_the_requester_sign(office: Office, request: Request) -> Outcome:
    return _routed(office, request, office.chat.search(tr(_CHANNEL)), set())
