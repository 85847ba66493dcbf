"""Say what a project has spent with a supplier, from statements that overlap, credit notes, and invoices since moved."""

from collections.abc import Sequence
from types import SimpleNamespace

from deskproof.checkers import AMOUNT, DAY, NUMBER, WORDS, Phrase
from deskproof.core.sections import Section
from deskproof.tasks import LazyText, mark, tr
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Table,
    done,
    errand_mistake,
    said,
)

from ._purchasing import FROM, back_office, cover, new_supplier, paper, papers

_INVOICES = Table("Invoices", invoice=NUMBER, date=DAY, project=WORDS, amount=AMOUNT)
_CREDITS = Table("Credit notes", against_invoice=NUMBER, credit=AMOUNT)
_CHANNEL = mark("#cost-transfers")
_STATEMENT, _SUBJECT = mark("Statement {number}"), mark("Statement from {firm}")
_ANSWER = Phrase("We spent <total>", total=AMOUNT)
_MOVES = Phrase(
    "Invoice <invoice> belongs to <project>, so I've moved it there.",
    "I have transferred invoice <invoice> to the <project> budget.",
    "The cost of invoice <invoice> now falls on <project> in full.",
    "Rebooked: invoice <invoice> goes under <project> from here on.",
    "It was <project> that used the work on invoice <invoice>, and it's been recharged.",
    "Please count invoice <invoice> against <project>, whatever the statement says.",
    "We've agreed that <project> carries invoice <invoice>.",
    "Invoice <invoice> is reassigned, and <project> pays for it.",
    invoice=NUMBER,
    project=WORDS,
)

ERRAND = Errand(
    titles=("Spend with a supplier", "What a project has been billed"),
    page=(
        LazyText(
            """A colleague may ask what a project has spent with a supplier since a start date. Go by the statements that this supplier has mailed you, and use them all. Add up the project's invoices that are dated on or after the start date, paid or not. An invoice that is on several statements counts once.
            An invoice belongs to the project that the statement names, unless it was moved in {channel}, threads included. There the latest word on its number holds.
            Take off each credit note against an invoice that you have counted, on whichever statement it stands.
            Answer {answer}.""",
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
        LazyText(
            """A colleague's question about a project's spending with one supplier is answered from that supplier's statements, which are all in your mail. Statements may repeat an invoice, but it counts only once. Leave out invoices dated before the start date that goes with the question. Whether one has been paid does not matter.
            The project printed beside an invoice is overruled by the last post or reply in {channel} that gives its number. Only the invoices of the project in question count.
            Each of them counts net of the credit notes against it, which may be on a later statement. Credits against other invoices don't matter.
            Reply {answer}.""",
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "How much has project <project> spent with <firm> lately?",
        "Could you total up what <firm> have billed to project <project> for me?",
        "I need the recent spend of project <project> with <firm> for a review.",
        "What have <firm> cost project <project>, net of credits?",
        "Please tell me our outlay with <firm> on project <project>.",
        "For the forecast: how much have <firm> charged project <project> in all?",
        "Can you work out the sum that project <project> has run up with <firm>?",
        "I'm after one figure, namely what project <project> has spent with <firm>.",
        firm=WORDS,
        project=WORDS,
    ),
    topic="the spend with <firm>",
    details={"start date": Detail(DAY)},
    skills=("arithmetic", "attachments", "question", "search"),
    most=3,
)


def _bookkeepers(day: Day) -> Sequence[str]:
    rng, people = day.rng, day.rng.sample(back_office(day), 3)
    day.add_channel(tr(_CHANNEL), tr("Invoices that have moved from one project to another"), people)
    for sent in day.moments(2, 3, 12):
        text = _MOVES.write(rng, invoice=day.number(), project=rng.choice(day.firm.projects))
        day.post(tr(_CHANNEL), rng.choice(people), text, sent)
    return people


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, firm, level, seller = day.rng, day.firm, day.level.number, new_supplier(day)
    project, *others = rng.shuffled(firm.projects)
    request.make(rng.choice(firm.colleagues), firm=seller.firm, project=project)
    weeks = (16, 11, 6)[-(1, 1, 2, 3, 3)[level - 1] :]
    days = [firm.workday(-weeks[0] - ago) for ago in range(5, -1, -1)]
    start = request.detail("start date", rng.choice(days[1:4]), days)
    invoices, credits = list[SimpleNamespace](), dict[int, int]()
    for ago in weeks:
        repeated = rng.sample(invoices[-5:], rng.between(1, 2)) if invoices and level > 3 else []
        for before in sorted(rng.sample(range(1, 6), 4 if level < 4 else 5), reverse=True):
            # The last is the project's, so that there is something to add up.
            own = project if rng.chance(55) or (before <= 2 and ago == weeks[-1]) else rng.choice(others)
            invoices.append(_INVOICES.row(day.number(), firm.workday(-ago - before), own, 50 * rng.between(160, 1900)))
        listed = sorted([*repeated, *invoices[-(4 if level < 4 else 5) :]], key=lambda row: row.date)
        credited = rng.sample([row for row in invoices if row.invoice not in credits], (0, 1, 1, 2, 2)[level - 1])
        credits |= {row.invoice: row.amount * rng.between(10, 45) // 10_000 * 100 for row in credited}
        number = day.number()
        head = Section(tr(_STATEMENT, number=number), (tr(FROM, firm=seller.firm), *request.outsiders_words()))
        last = _CREDITS.section(_CREDITS.row(row.invoice, credits[row.invoice]) for row in credited)
        files = {paper(_STATEMENT, number): [[head, _INVOICES.section(listed)], *([[last]] if credited else ())]}
        day.mail(seller, tr(_SUBJECT, firm=seller.firm), cover(day), day.moment(ago, ago), files)
    owners, people = {row.invoice: row.project for row in invoices}, day.once(_bookkeepers)
    for row in rng.sample(invoices[:-1], (0, 0, 1, 3, 3)[level - 1]):
        post = None
        for sent in day.moments(1 + (level > 3 and rng.chance(40)), 3, 5):
            owners[row.invoice] = rng.choice(others) if owners[row.invoice] == project else project
            text, author = _MOVES.write(rng, invoice=row.invoice, project=owners[row.invoice]), rng.choice(people)
            post = day.reply(post, author, text, sent) if post else day.post(tr(_CHANNEL), author, text, sent)
    counted = (row for row in invoices if owners[row.invoice] == project and row.date >= start)
    return done(answer=said(_ANSWER, total=sum(row.amount - credits.get(row.invoice, 0) for row in counted)))


def _added_up(office: Office, request: Request, *, moves: bool = True, once: bool = True) -> Outcome:
    mails = office.mail.search(tr(_SUBJECT, firm=request.slots.firm))
    sections = [section for *_, own in papers(office, mails, _STATEMENT) for section in own]
    rows = _INVOICES.read(sections)
    owners = {row.invoice: row.project for row in rows}
    for post in office.chat.search(tr(_CHANNEL)) if moves else ():
        if moved := _MOVES.read(post.text):
            owners[moved.invoice] = moved.project
    own = [r for r in rows if owners[r.invoice] == request.slots.project and r.date >= request.details["start date"]]
    amounts = {row.invoice: row.amount for row in own}
    credit = sum(row.credit for row in _CREDITS.read(sections) if row.against_invoice in amounts)
    billed = sum(amounts.values() if once else (row.amount for row in own))
    return done(answer=said(_ANSWER, total=billed - credit))


def work(office: Office, request: Request) -> Outcome:
    return _added_up(office, request)


@errand_mistake
def trusts_the_printed_project(office: Office, request: Request) -> Outcome:
    return _added_up(office, request, moves=False)


@errand_mistake
def counts_a_repeated_invoice_twice(office: Office, request: Request) -> Outcome:
    return _added_up(office, request, once=False)
