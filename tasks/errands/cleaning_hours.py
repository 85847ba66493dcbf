"""Price the cleaners' timesheet, a download from their site, at the workbook's rates, and enter what is payable."""

from deskproof.checkers import AMOUNT, DAY, NUMBER, TIME, WORDS, Phrase
from deskproof.core.sections import Section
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

TOLERANCE = Setting("cleaning tolerance", AMOUNT, range(4_000, 12_001, 2_000))
SHIFTS = Table("Shifts", shift=NUMBER, day=DAY, area=WORDS, arrived=TIME, left=TIME)
_SITE, _CHANNEL, _RATES, _COSTS = ("Spotless Crew", "Timesheets"), "#cleaning", "Cleaning rates", "Cleaning costs"
_COLUMNS = Column("Timesheet"), Column("Payable", "money"), Column("Overclaimed", "money")
_AREAS = "Kitchen", "Canteen", "Lobby", "Atrium", "Washrooms", "Showers", "Workshop", "Studio", "Stairwell", "Terrace"
_CLAIM = "amount claimed"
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
        f"""A colleague may ask you to check a timesheet of {_SITE[0]}. It is a download on their site, which the Staff Portal links to, and its page shows it as a table.
        Round each shift's length down to whole quarters of an hour, and price it at its area's hourly rate on the sheet {_RATES}. An area that is not on that sheet is not paid. A shift number that is listed twice is paid once. A shift is not paid if the latest post on its number in {_CHANNEL} disputes it.
        The sum is what is payable, and the amount claimed less that sum is what is overclaimed. If that is above the cleaning tolerance, decline as not allowed.
        Otherwise add a row to the sheet {_COSTS}, with the timesheet's number and both amounts.""",
        f"""{_SITE[0]} publish their timesheets as files on their own site; get there from the Staff Portal, and read the preview. When a colleague wants one checked, work out what we owe for it.
        We pay by completed quarters of an hour, shift by shift, at the rates per hour in {_RATES} in the workbook. We pay nothing for an area without a rate, for a repeat of a shift's number, or for a shift that has been struck off in {_CHANNEL}, unless a later post there allows it again.
        Append the timesheet's number to {_COSTS}, with what we owe as Payable, and the rest of the amount claimed as Overclaimed.
        That rest may be as much as the cleaning tolerance. With more, the job is not allowed.""",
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
    costs = day.workbook.sheet(_COSTS, "Timesheets that have been checked.", _COLUMNS)
    for _ in range(rng.between(3, 6)):
        costs.add(count(day.number()), money(50 * rng.between(300, 1200)), money(50 * rng.below(70)))
    day.add_channel(_CHANNEL, "How the cleaning went", people := rng.sample(day.firm.colleagues, 3))
    return rates, people


def plant(day: Day, request: NewRequest) -> Outcome:
    rng, level, (rates, people) = day.rng, day.level.number, day.once(_contract)
    request.make(rng.choice(day.firm.staff), sheet=(number := day.number()))
    areas, rows, payable = [area for area, rate in rates.items() if rate or level > 2], [], 0
    stories = {3: [1], 4: [1, 2], 5: [1, 2, rng.between(1, 3)]}.get(level, [])
    for ago, posts in enumerate(rng.shuffled(stories + [0] * (2 * level + 1 - len(stories)))[::-1]):
        area, arrived, quarters = rng.choice(areas), 17 * 60 + 5 * rng.below(24), rng.between(4, 13)
        left = arrived + 15 * quarters + (rng.choice((0, 5, 10)) if level > 1 else 0)
        rows.append(row := SHIFTS.row(day.number(), day.firm.workday(-10 - ago), area, arrived, left))
        for turn, sent in enumerate(day.moments(posts, 3, 9)):
            day.post(_CHANNEL, rng.choice(people), (_STRUCK, _RESTORED)[turn % 2].write(rng, shift=row.shift), sent)
        payable += 0 if posts % 2 else quarters * rates[area] // 4
    rows.reverse()
    if level > 3 and rng.chance(60):
        rows.insert(rng.between(5, len(rows)), rng.choice(rows[:4]))
    day.web.add(_SITE, *(Section("Notices", (words,)) for words in request.outsiders_words()))
    day.web.add_download((*_SITE, f"timesheet-{number}.csv"), SHIFTS.section(rows))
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
