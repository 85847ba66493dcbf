"""The period that is being closed, its cost centres, and the journal of their spending."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from deskproof.checkers import NUMBER, WORDS, Phrase, one_of
from deskproof.core.dates import add_days, monday_of
from deskproof.tasks import calc
from deskproof.tasks.calc import CalcPage, Cell, Column
from deskproof.tasks.days import Day, Office, Request, Table, just_one

from ._channels import open_channel

_SHEET, _CHANNEL, _POSTED = "Journal", "#recoding", "Posted"
RULE = (
    f"On the sheet {_SHEET}, only entries with the status {_POSTED} count. Hidden rows count like any other, and so do amounts that are stored as text. An amount in brackets is negative. An entry belongs to the centre in its row, unless a post in {_CHANNEL} moves it; then the latest such post decides. Nobody updates the sheet for that.",
    f"Spending is on the sheet {_SHEET}. Leave out every entry whose status is not {_POSTED}. Do include rows that happen to be hidden, and figures that were imported as text, in which brackets mean a minus. Entries are moved between centres in {_CHANNEL}, never on the sheet, and the last word there on an entry overrides its row.",
)  # fmt: skip
_CENTRES = (
    "Warehouse", "Showroom", "Workshop", "Canteen", "Fleet", "Reception", "Laboratory", "Studio", "Dispatch", "Archive",
    "Training", "Security", "Grounds", "Helpdesk", "Packing", "Print room",
)  # fmt: skip
CENTRE = one_of(_CENTRES)
_COLUMNS = Column("Entry"), Column("Date", "date"), Column("Centre"), Column("Amount", "money"), Column("Status")
_ENTRIES, _MOVES = (3, 6, 10, 18, 26), (0, 0, 5, 10, 14)
"""By level: how many entries a centre has, and how many posts move one."""
MOVED = Phrase(
    "Entry <entry> belongs to <centre>.",
    "I have recoded journal entry <entry> to <centre>.",
    "<centre> has agreed to bear entry <entry>.",
    "Entry <entry> was miscoded, and is a cost of <centre>.",
    "Journal entry <entry> goes under <centre> instead.",
    "After a look at the receipt, <entry> is charged to <centre>.",
    "Moved in the books: entry <entry>, over to <centre>.",
    "The right centre for <entry> turns out to be <centre>.",
    entry=NUMBER,
    centre=CENTRE,
)


def period(day: Day) -> tuple[str, str]:
    """Its first and last day. It ends on a Friday before any request was made."""
    last = add_days(monday_of(day.firm.workday(-3)), -3)
    return add_days(last, -27), last


def _periods(day: Day) -> Iterable[tuple[str, ...]]:
    for shift, state in ((-28, "closed"), (0, "being closed"), (28, "open")):
        yield *(add_days(one, shift) for one in period(day)), state


PERIODS = Table("Accounting periods", _periods, "Each has four weeks.", first_day=WORDS, last_day=WORDS, state=WORDS)


def read_period(request: Request) -> tuple[str, str]:
    row = just_one((row for row in request.rows(PERIODS) if row.state == "being closed"), "the period")
    return row.first_day, row.last_day


def centres(day: Day) -> list[str]:
    return sorted(day.rng.share(_CENTRES))


class Entry(NamedTuple):
    """One that counts."""

    date: str
    centre: str
    cents: int


def journal(day: Day) -> list[Entry]:
    """Draw it with `day.once`."""
    rng, level, names = day.rng, day.level.number, day.once(centres)
    first, last = period(day)
    days = [one for ago in range(3, 36) if (one := day.firm.workday(-ago)) >= add_days(first, -7)]
    within = [one for one in days if first <= one <= last]
    kinds = [(centre, place) for centre in names for place in range(_ENTRIES[level - 1])]
    # Each centre's first four are sure to count. From level 3, one of them is hidden and two are text.
    drawn = sorted((rng.choice(within if place < 4 else days), rng.below(999), one, place) for one, place in kinds)
    sheet = day.workbook.sheet(_SHEET, "Spending by cost centre, in US dollars.", _COLUMNS)
    number, entries = rng.between(100_000, 800_000), {}
    for date, _, centre, place in drawn:
        number += rng.between(1, 3)
        cents = -rng.between(1_000, 20_000) if place > 1 and rng.chance(12) else rng.between(22_000, 190_000)
        status = _POSTED if place < 4 or rng.chance(75) else rng.choice(("Draft", "Void"))
        amount = calc.money(cents)
        if level > 2 and place in (1, 2, 9):
            amount = calc.text(f"({-cents / 100:,.2f})" if cents < 0 else f"{cents / 100:,.2f}")
        sheet.add(calc.count(number), calc.day(date), centre, amount, status, hidden=level > 2 and place == 0)
        if status == _POSTED:
            entries[number] = Entry(date, centre, cents)
    authors = rng.sample(day.firm.colleagues, 2)
    open_channel(day, _CHANNEL, "journal entries that change their cost centre", authors)
    moved = rng.sample(entries, _MOVES[level - 1])
    for sent in day.moments(len(moved), 3, 3):
        entry = entries[number := rng.choice(moved)]
        entries[number] = entry._replace(centre=rng.choice([one for one in names if one != entry.centre]))
        day.post(_CHANNEL, rng.choice(authors), MOVED.write(rng, entry=number, centre=entries[number].centre), sent)
    return list(entries.values())


def spent(entries: Iterable[Entry], centre: str, first: str, last: str) -> int:
    return sum(one.cents for one in entries if one.centre == centre and first <= one.date <= last)


def read_journal(office: Office, centre: str, without: Collection[str] = ()) -> list[Entry]:
    """That centre's entries. A mistake does `without` the `hidden` ones, those in `text`, or the `moves`."""
    posts = () if "moves" in without else office.chat.search(_CHANNEL)
    moves = {told.entry: told.centre for note in posts if (told := MOVED.read(note.text))}
    found, entries = (page := CalcPage(office.screen)).table(_SHEET, "Entry"), []

    def cell(row: int, heading: str) -> Cell:
        """The formula bar shows a cell of a hidden row, to which the Name Box leads."""
        shown = found.cell(row, heading) or page.select(_SHEET, found.at(row, heading))
        assert shown is not None
        return shown

    for row in (row for row in found.rows if "hidden" not in without or found.cell(row, "Entry")):
        if moves.get(cell(row, "Entry").value, cell(row, "Centre").value) != centre:
            continue
        amount = cell(row, "Amount")
        if cell(row, "Status").value == _POSTED and not (amount.type == "text" and "text" in without):
            figures = str(amount.value).replace(",", "").replace("(", "-").removesuffix(")")
            entries.append(Entry(str(cell(row, "Date").value), centre, round(100 * float(figures))))
    return entries
