"""Enter and post a cost centre's subtotal for the period, with an accrual that is booked today."""

from deskproof.checkers import AMOUNT, NUMBER, WORDS, Phrase
from deskproof.tasks import LazyText, calc
from deskproof.tasks.calc import CalcPage, Column
from deskproof.tasks.days import (
    AppendRow,
    Day,
    Detail,
    Errand,
    NewRequest,
    Office,
    Outcome,
    Post,
    Request,
    SetCell,
    done,
    errand_mistake,
    just_one,
    said,
)

from ._channels import open_channel
from ._closing import MOVED, PERIODS, RULE, centres, journal, period, read_journal, read_period, spent
from .book_accrual import SHEET as ACCRUALS, owed, standing

PHRASES = (MOVED,)
_SHEET, _CHANNEL = "Period report", "#period-close"
_COLUMNS = Column("Centre"), Column("Last period", "money"), Column("Budget", "money"), Column("Subtotal", "money")
_OVER = Phrase("<centre> closes <difference> over budget", centre=WORDS, difference=AMOUNT)
_WITHIN = Phrase("<centre> closes with <difference> to spare", centre=WORDS, difference=AMOUNT)

ERRAND = Errand(
    titles=("Closing a centre", "Subtotals for the report"),
    page=(
        LazyText(
            """A colleague may ask you to close the cost centre that bears a service order. Accruing that order is a request of its own, so deal with that first. The order's contract names the centre.
            The centre's subtotal is the sum of three parts: its journal entries that are dated in the period being closed (see “{periods}”); its rows on the sheet {accruals} that reverse after the period's last day, today's new one among them; and the payroll charge, which is a detail of the request.
            {rule}
            Enter the subtotal under Subtotal, in the centre's row of the sheet {sheet}. Then compare it with that row's Budget, and post in {channel}. If the subtotal is higher, post {over}. Otherwise post {within}.""",
            periods=PERIODS,
            accruals=ACCRUALS,
            rule=RULE[0],
            sheet=_SHEET,
            channel=_CHANNEL,
            over=_OVER,
            within=_WITHIN,
        ),
        LazyText(
            """You may be asked to finish the cost centre that a service order's contract names. The order's accrual is asked for separately, and comes first. “{periods}” tells which days are being closed.
            {rule}
            Take the centre's spending on those days. Add the payroll charge that goes with the request. Add also each of the centre's accruals on the sheet {accruals}, including the new one, but none that reverses on or before the period's last day.
            Enter the result as the centre's Subtotal on the sheet {sheet}. Where it exceeds the Budget beside it, post {over} in {channel}. Where it does not, post {within} there.""",
            periods=PERIODS,
            rule=RULE[1],
            accruals=ACCRUALS,
            sheet=_SHEET,
            over=_OVER,
            channel=_CHANNEL,
            within=_WITHIN,
        ),
    ),
    request=Phrase(
        "When service order <order> is accrued, please close the centre that bears it.",
        "The centre behind service order <order> needs its subtotal, new accrual and all.",
        "Could you finish the period report for whichever centre pays for service order <order>?",
        "Service order <order> is the last open item of its centre. After that, close the centre.",
        "I'm waiting for the closing figure of the centre that service order <order> is charged to.",
        "Kindly report the subtotal of the cost centre to which service order <order> relates.",
        "Once service order <order> is provided for, its centre can be wrapped up. Over to you.",
        "Let's have the period's result for the centre named in the contract of service order <order>.",
        order=NUMBER,
    ),
    topic="the subtotal after order <order>",
    details={"payroll charge": Detail(AMOUNT, ask="Finance Lead")},
    tables=(PERIODS,),
    apps=("calc",),
    skills=("arithmetic", "spreadsheets", "search"),
    follows="book-accrual",
    most=3,
)


def _budgets(day: Day) -> dict[str, int]:
    open_channel(day, _CHANNEL, "each centre's result, as it is closed", day.rng.sample(day.firm.colleagues, 4))
    sheet, found = day.workbook.sheet(_SHEET, "The period being closed, in US dollars.", _COLUMNS), {}
    for centre in day.once(centres):
        about = spent(day.once(journal), centre, *period(day)) + day.once(standing)[centre] + 750_000
        found[centre] = about * day.rng.between(85, 115) // 1_000_000 * 10_000
        sheet.add(centre, calc.money(about * day.rng.between(85, 115) // 100), calc.money(found[centre]), None)
    return found


def plant(day: Day, request: NewRequest) -> Outcome:
    assert request.follows is not None
    (row,) = (one.row for one in request.follows.outcome.deeds if isinstance(one, AppendRow))
    request.make(day.rng.choice(day.firm.colleagues), order=request.follows.slots.order)
    centre, charges = str(row["Centre"].value), day.rng.sample(range(400_000, 800_000, 2_500), 6)
    cents = spent(day.once(journal), centre, *period(day)) + day.once(standing)[centre] + calc.cents_in(row["Amount"])
    return _closed(centre, cents + request.detail("payroll charge", charges[0], charges), day.once(_budgets)[centre])


def _closed(centre: str, cents: int, budget: int) -> Outcome:
    words = said(_OVER if cents > budget else _WITHIN, centre=centre, difference=abs(cents - budget))
    return done(SetCell(_SHEET, ("Centre", centre), "Subtotal", calc.money(cents)), Post(_CHANNEL, words))


def _subtotal(office: Office, request: Request, *without: str) -> Outcome:
    new, (first, last), page = owed(office, request), read_period(request), CalcPage(office.screen)
    cents = spent(read_journal(office, new.centre, without), new.centre, first, last)
    cents += request.details["payroll charge"] + (0 if "new" in without else new.cents)
    accruals = page.table(ACCRUALS, "Order")
    for row in accruals.rows_with("Centre", new.centre):
        if accruals.text(row, "Reverses on") > last and accruals.cell(row, "Order") != calc.count(request.slots.order):
            cents += calc.cents_in(accruals.cell(row, "Amount"))
    report = page.table(_SHEET, "Centre")
    row = just_one(report.rows_with("Centre", new.centre), "the centre's row")
    return _closed(new.centre, cents, calc.cents_in(report.cell(row, "Budget")))


def work(office: Office, request: Request) -> Outcome:
    return _subtotal(office, request)


@errand_mistake
def leaves_out_the_new_accrual(office: Office, request: Request) -> Outcome:
    return _subtotal(office, request, "new")


@errand_mistake
def overlooks_a_recoding(office: Office, request: Request) -> Outcome:
    return _subtotal(office, request, "moves")
