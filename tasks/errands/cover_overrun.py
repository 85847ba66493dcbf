"""Cover a job's overrun from the contingency fund, which does not stretch to all who ask."""

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase
from deskproof.core.sections import Section
from deskproof.tasks import LazyText
from deskproof.tasks.days import (
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Request,
    Setting,
    Share,
    Table,
    declined,
    done,
    errand_mistake,
    said,
)

from ._exchange import bookkeeper

LIMIT = Setting("top-up limit", AMOUNT, range(450_000, 650_001, 50_000))
_CHANNEL, _FUND = "#contingency", "the contingency fund"
_COSTS = Table("Costs", line=NUMBER, item=WORDS, cost=AMOUNT, state=WORDS)
_COUNTING, _CLASSES = ("Invoiced", "Ordered"), ("Class: statutory", "Class: discretionary")
_ITEMS = (
    "Scaffolding", "Cabling", "Plastering", "Skip hire", "Survey", "Permits", "Flooring", "Glazing", "Plumbing",
    "Painting", "Joinery", "Lighting", "Cleaning", "Signage", "Locks", "Ducting", "Roofing", "Haulage", "Insulation",
    "Tiling", "Alarms", "Drainage", "Fencing", "Testing",
)  # fmt: skip
_ANSWER = Phrase("Covered with <amount of the overrun>", amount_of_the_overrun=AMOUNT)
_COUNTED = Phrase(
    "I have reconciled the fund, and it holds <amount>.",
    "Balance of the fund as of this post: <amount>.",
    "After a full count, there is <amount> in the pot.",
    "The contingency account stands at <amount> right now.",
    "Fresh statement from the bank: the fund has <amount>.",
    "Counting everything so far, we have <amount> of contingency left.",
    "For the record, the reserve now amounts to <amount>.",
    "Checked the books, and <amount> remains for overruns.",
    amount=AMOUNT,
)
_PAID = Phrase(
    "Paid <amount> out of the fund on voucher <voucher>.",
    "Voucher <voucher> takes <amount> from contingency.",
    "Another <amount> has left the pot, see voucher <voucher>.",
    "I released <amount> from the reserve under voucher <voucher>.",
    "Drawn from the fund just now: <amount> (voucher <voucher>).",
    "With voucher <voucher>, the fund is down by <amount>.",
    "We dipped into contingency for <amount>; it is voucher <voucher>.",
    "The fund has met a bill of <amount>, recorded as voucher <voucher>.",
    amount=AMOUNT, voucher=NUMBER,
)  # fmt: skip
_REPRICED = Phrase(
    "Cost line <line> now comes to <amount>.",
    "The contractor has repriced line <line> at <amount>.",
    "New price agreed for cost line <line>: <amount>.",
    "Line <line> on the cost sheet should read <amount>.",
    "After remeasuring, line <line> works out at <amount>.",
    "We settled on <amount> for cost line <line>.",
    "Revised figure for line <line> of the works: <amount>.",
    "It will be <amount> in the end for cost line <line>.",
    line=NUMBER, amount=AMOUNT,
)  # fmt: skip

ERRAND = Errand(
    titles=("Overruns", "The contingency fund"),
    page=(
        LazyText(
            """A colleague may want a job's overrun covered from {fund}. The job's cost sheet was mailed to you. Add up its lines that are Invoiced or Ordered. Where posts in {channel} give a line a new price, the latest price counts, but the line's state stays as on the sheet. The overrun is that total less the approved sum.
            If the overrun is above the top-up limit, decline as “not allowed”.
            The fund holds the latest balance that was posted in {channel}, less the payments posted there since, each of which has a voucher number. Collect all requests first. Serve the jobs whose sheet says statutory before the others, and within each class the earliest request first.
            An overrun is covered in full or not at all. If it is more than the fund has left at its turn, decline as “not enough left”; later ones may still fit. A declined request takes nothing from the fund. For each of the others just answer {answer}, and post nothing in {channel}.""",
            fund=_FUND,
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
        LazyText(
            """When a job costs more than its approved sum, {fund} may pay the difference. Its costs are the Invoiced and Ordered lines of the cost sheet in your mail, each at the last price given for it in {channel}, if there is one. A new price does not make any other line count.
            A difference beyond the top-up limit is “not allowed”.
            To see what is available, start from the most recent balance in {channel}, and take off every payment on a voucher that is posted after it. Take all such requests together. Statutory jobs go before discretionary ones, as classed on the sheet, and otherwise the earlier request wins.
            There are no part payments. Where too little remains, the reason is “not enough left”, and you go on to the next. Only what you grant uses up the fund. To grant one, just reply {answer}, with no post in {channel}.""",
            fund=_FUND,
            channel=_CHANNEL,
            answer=_ANSWER,
        ),
    ),
    request=Phrase(
        "Job <job> has gone over. Can contingency cover it?",
        "Please make up the overrun on job <job> from the fund.",
        "We need a top-up for job <job>, which costs more than was approved.",
        "I'm applying to the contingency fund for the excess on job <job>.",
        "Bad news: job <job> is in the red. Could the reserve take the difference?",
        "Kindly release enough contingency to meet the shortfall of job <job>.",
        "The money for job <job> has run out, so I'd like the gap filled from the pot.",
        "Would you cover what job <job> has overspent?",
        job=NUMBER,
    ),
    topic="the overrun of job <job>",
    details={"approved sum": Detail(AMOUNT, ask="Finance Lead")},
    settings=(LIMIT,),
    skills=("arithmetic", "attachments", "history"),
    declines=True,
    scarce=True,
)


def _fund(day: Day) -> int:
    rng, level, keeper = day.rng, day.level.number, bookkeeper(day)
    day.add_channel(_CHANNEL, "The fund for overruns, and the prices of jobs", day.firm.staff)
    left = 5_000 * rng.between(180, 240)
    steps = [True, *([False, False, True] if level > 3 else ()), *[False] * (level - 1)]
    posts, held = [], left
    for is_balance in reversed(steps):
        amount = held if is_balance else 2_500 * rng.between(20, 70)
        posts.append(
            _COUNTED.write(rng, amount=amount) if is_balance else _PAID.write(rng, amount=amount, voucher=day.number())
        )
        held += 0 if is_balance else amount
    for text, sent in zip(reversed(posts), day.moments(len(posts), 3, 15), strict=True):
        day.post(_CHANNEL, keeper, text, sent)
    return left


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, job, fund = day.rng, day.level.number, day.number(), day.once(_fund)
    request.make(rng.choice(day.firm.colleagues), job=job)
    limit, rows, total = request.setting(LIMIT), [], 0
    for place, item in enumerate(rng.sample(rng.share(_ITEMS), 2 + 2 * level)):
        counts = place < 4 or rng.chance(60)
        state, cost = rng.choice(_COUNTING if counts else ("Quoted", "Cancelled")), 500 * rng.between(500, 900)
        rows.append(row := _COSTS.row(day.number(), item, cost, state))
        for sent in day.moments(rng.between(1, 2) if level > 2 and rng.chance(18) else 0, 3, 9):
            cost += 500 * rng.choice((-1, 1)) * rng.between(15, 50)
            day.post(_CHANNEL, request.asker, _REPRICED.write(rng, line=row.line, amount=cost), sent)
        total += cost * counts
    wanted = min(fund * rng.between(28, 55), limit * rng.between(90, 98))
    wanted = (limit * rng.between(103, 115) if request.declined else wanted) // 100
    approved = (total - wanted) // 5_000 * 5_000
    request.detail("approved sum", approved, [approved + 10_000 * step for step in (-5, -3, -1, 2, 4)])
    rank = rng.below(2)
    pages = [[Section(f"Cost sheet of job {job}", (_CLASSES[rank],)), _COSTS.section(rng.shuffled(rows))]]
    cover = rng.pick(("Where the job stands.", "The costs so far.", "My running tally.", "Figures from the site."))
    day.mail(request.asker, f"Cost sheet, job {job}", cover, day.moment(10, 14), {f"Job {job}.pdf": pages})
    outcome = _covered(total - approved, fund, rank)
    return declined("not allowed", outcome) if request.declined else outcome


def _covered(cents: int, fund: int, rank: int) -> Outcome:
    return done(answer=said(_ANSWER, amount_of_the_overrun=cents), share=Share(_FUND, cents, fund, rank))


def _overrun(office: Office, request: Request, *, repriced: bool = True, quotes: bool = False) -> Outcome:
    fund, prices, file = 0, {}, f"Job {request.slots.job}.pdf"
    for note in office.chat.search(_CHANNEL):
        if told := _COUNTED.read(note.text):
            fund = told.amount
        elif told := _PAID.read(note.text):
            fund -= told.amount
        elif repriced and (told := _REPRICED.read(note.text)):
            prices[told.line] = told.amount
    sections = office.mail.attachment([one for one in office.mail.search(file) if file in one.files][-1], file)
    rows = (row for row in _COSTS.read(sections) if row.state in _COUNTING or (quotes and row.state == "Quoted"))
    cents = sum(prices.get(row.line, row.cost) for row in rows) - request.details["approved sum"]
    if cents > request.setting(LIMIT):
        return declined("not allowed")
    return _covered(cents, fund, _CLASSES.index(sections[0].paragraphs[0]))


def work(office: Office, request: Request) -> Outcome:
    return _overrun(office, request)


@errand_mistake
def keeps_the_printed_prices(office: Office, request: Request) -> Outcome:
    return _overrun(office, request, repriced=False)


@errand_mistake
def counts_a_mere_quote(office: Office, request: Request) -> Outcome:
    return _overrun(office, request, quotes=True)
