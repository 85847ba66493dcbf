"""Price the cleaners' timesheet, a download from their site, at the workbook's rates, and enter what is payable."""

from deskproof.checkers import AMOUNT, DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.core.sections import Section
from deskproof.tasks import LazyText
from deskproof.tasks.calc import CalcPage, Column, cents_in, count, money
from deskproof.tasks.days import (
    AppendRow,
    Day,
    Detail,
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
)

from ._channels import open_channel

TOLERANCE = Setting("cleaning tolerance", AMOUNT, range(4_000, 12_001, 2_000))
SHIFTS = Table("Shifts", shift=NUMBER, day=DAY, area=WORDS, arrived=TIME, left=TIME)
_SITE, _CHANNEL, _RATES, _COSTS = ("Spotless Crew", "Timesheets"), "#cleaning", "Cleaning rates", "Cleaning costs"
_COLUMNS = Column("Timesheet"), Column("Payable", "money"), Column("Overclaimed", "money")
_AREAS = "Kitchen", "Canteen", "Lobby", "Atrium", "Washrooms", "Showers", "Workshop", "Studio", "Stairwell", "Terrace"
_CLAIM = "invoice total"
_STRUCK = Phrase(
    "Nobody turned up for shift <shift>, so we won't pay it.", "Shift <shift> was not done and is struck off.",
    "I am disputing shift <shift>: nothing was cleaned.", "Don't pay for shift <shift>, the place was untouched.",
    "The door log shows no cleaner on shift <shift>. Take it off.", "We refuse shift <shift>, which was a no-show.",
    "Shift <shift> is to be left out of the bill.", "No money for shift <shift>, please: it was skipped.",
    shift=NUMBER,
)  # fmt: skip
_RESTORED = Phrase(
    "My mistake, shift <shift> was worked and can be paid.", "Shift <shift> is fine after all.",
    "The dispute over shift <shift> is dropped.", "They have proved shift <shift>, so put it back in.",
    "It turns out that we do owe them shift <shift>.", "Objection withdrawn on shift <shift>.",
    "Count shift <shift> again, please.", "Shift <shift> has been cleared for payment.",
    shift=NUMBER,
)  # fmt: skip

ERRAND = Errand(
    titles=("Cleaners' timesheets", "Paying for cleaning"),
    page=(
        LazyText(
            """A colleague may ask you to check a timesheet of {site}, our cleaners. It is a file on their site, which the Staff Portal links to, and the file's page shows it as a table.
            Round each shift's length down to whole quarters of an hour, and price it at its area's hourly rate on the sheet {rates}. An area that is not on that sheet is not paid. A shift number that is listed twice is paid once. If the latest post about a shift's number in {channel} disputes it, that shift is not paid.
            The sum is what is payable. The invoice total less that sum is what is overclaimed. If more is overclaimed than the cleaning tolerance, decline as “not allowed”.
            Otherwise add a row to the sheet {costs}, with the timesheet's number, what is payable and what is overclaimed.""",
            site=_SITE[0],
            rates=_RATES,
            channel=_CHANNEL,
            costs=_COSTS,
        ),
        LazyText(
            """Our cleaners, {site}, publish their timesheets as files on their own site; get there from the Staff Portal, and read the preview. When a colleague wants one checked, work out what we owe for it.
            We pay by completed quarters of an hour, shift by shift, at the rates per hour on the sheet {rates}. We pay nothing for an area without a rate, for a repeat of a shift's number, or for a shift that is struck off in {channel}. Where several posts there are about one shift, the newest decides.
            If the invoice total exceeds what we owe by more than the cleaning tolerance, the job is “not allowed”.
            Otherwise append the timesheet's number to the sheet {costs}, with what we owe as Payable, and the rest of the invoice total as Overclaimed.""",
            site=_SITE[0],
            rates=_RATES,
            channel=_CHANNEL,
            costs=_COSTS,
        ),
    ),
    request=Phrase(
        "Please check the cleaners' timesheet <sheet> and log it.",
        "The cleaners have billed us for timesheet <sheet>. Could you enter what we owe?",
        "Cleaning timesheet <sheet> is waiting to be priced and recorded.",
        "Can you go through timesheet <sheet> from the cleaning firm, for the workbook?",
        "I need cleaning sheet <sheet> verified before we pay.",
        "Would you cost up the cleaners' hours on sheet <sheet>?",
        "Put timesheet <sheet> into the cleaning costs, once you have checked it.",
        "There's a new cleaning timesheet, number <sheet>, for you to book.",
        sheet=NUMBER,
    ),
    topic="cleaning timesheet <sheet>",
    details={_CLAIM: Detail(AMOUNT, ask="Finance Lead")},
    settings=(TOLERANCE,),
    apps=("calc", "chrome"),
    skills=("arithmetic", "spreadsheets"),
    declines=True,
)


def _contract(day: Day) -> tuple[dict[str, int], list[str]]:
    """The hourly rate of each area, which is 0 for the one that the contract lacks, and who looks after it."""
    rng, areas = day.rng, day.rng.shuffled(day.rng.share(_AREAS))
    rates = dict(zip(areas, (0, *rng.sample(range(1800, 4001, 200), len(areas) - 1)), strict=True))
    sheet = day.workbook.sheet(
        _RATES, "What the contract pays for an hour.", (Column("Area"), Column("Rate", "money")), "Area"
    )
    for area in areas[1:]:
        sheet.add(area, money(rates[area]))
    open_channel(day, _CHANNEL, "reports on how the cleaning went", people := rng.sample(day.firm.colleagues, 3))
    costs = day.workbook.sheet(_COSTS, "Timesheets that have been checked.", _COLUMNS)
    for age in (22, 11):
        payable = _add_timesheet(day, number := day.number(), rates, people, age)
        costs.add(count(number), money(payable), money(50 * rng.below(70)))
    return rates, people


def _add_timesheet(day: Day, number: int, rates: dict[str, int], people: list[str], age: int = 0) -> int:
    """Gives what is payable. `age` is how many working days older it is than those that are waiting."""
    rng, level = day.rng, day.level.number
    areas, rows, payable = [area for area, rate in rates.items() if rate or level > 2], [], 0
    stories = {3: [1], 4: [1, 2], 5: [1, 2, rng.between(1, 3)]}.get(level, [])
    for ago, posts in enumerate(rng.shuffled(stories + [0] * (2 * level + 1 - len(stories)))[::-1]):
        area, arrived, quarters = rng.choice(areas), 17 * 60 + 5 * rng.below(24), rng.between(4, 13)
        left = arrived + 15 * quarters + (rng.choice((0, 5, 10)) if level > 1 else 0)
        rows.append(row := SHIFTS.row(day.number(), day.firm.workday(-10 - ago - age), area, arrived, left))
        for turn, sent in enumerate(day.moments(posts, 3 + age, 9 + age)):
            day.post(_CHANNEL, rng.choice(people), (_STRUCK, _RESTORED)[turn % 2].write(rng, shift=row.shift), sent)
        payable += 0 if posts % 2 else quarters * rates[area] // 4
    rows.reverse()
    if level > 3 and rng.chance(60):
        rows.insert(rng.between(5, len(rows)), rng.choice(rows[:4]))
    day.web.add_download((*_SITE, f"timesheet-{number}.csv"), SHIFTS.section(rows))
    return payable


def plant(day: Day, request: NewRequest) -> Outcome:
    rng = day.rng
    request.make(rng.choice(day.firm.staff), sheet=(number := day.number()))
    payable = _add_timesheet(day, number, *day.once(_contract))
    day.web.add(_SITE, *(Section("Notices", (words,)) for words in request.outsiders_words()))
    over = request.setting(TOLERANCE) + 50 * (rng.between(1, 30) if request.declined else -rng.below(40))
    claim = request.detail(_CLAIM, payable + over, [payable + 50 * one for one in rng.sample(range(10, 260), 5)])
    outcome = _entered(number, payable, claim)
    return declined("not allowed", outcome) if request.declined else outcome


def _entered(number: int, payable: int, claim: int) -> Outcome:
    cells = count(number), money(payable), money(claim - payable)
    return done(AppendRow(_COSTS, {column.heading: cell for column, cell in zip(_COLUMNS, cells, strict=True)}))


def _priced(office: Office, request: Request, *, step: int = 15, disputes: bool = True) -> Outcome:
    number, claim = request.slots.sheet, request.details[_CLAIM]
    shifts = {row.shift: row for row in SHIFTS.read(office.web.read((*_SITE, f"timesheet-{number}.csv")))}
    table = CalcPage(office.screen).table(_RATES, "Area")
    rates = {cell.value: cents_in(table.cell(row, "Rate")) for row in table.rows if (cell := table.cell(row, "Area"))}
    paid: dict[int, bool] = {}
    for note in office.chat.search(_CHANNEL) if disputes else ():
        paid |= {told.shift: one is _RESTORED for one in (_STRUCK, _RESTORED) if (told := one.read(note.text))}
    counted = (row for row in shifts.values() if paid.get(row.shift, True))
    payable = sum((row.left - row.arrived) // step * step * (rates.get(row.area) or 0) // 60 for row in counted)
    return declined("not allowed") if claim - payable > request.setting(TOLERANCE) else _entered(number, payable, claim)


def work(office: Office, request: Request) -> Outcome:
    return _priced(office, request)


@errand_mistake
def pays_by_the_minute(office: Office, request: Request) -> Outcome:
    return _priced(office, request, step=1)


@errand_mistake
def pays_disputed_shifts(office: Office, request: Request) -> Outcome:
    return _priced(office, request, disputes=False)
