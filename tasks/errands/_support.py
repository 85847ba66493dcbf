"""What the support desk's errands share: the contracts, the customers' holidays, their cases, and who stands in."""

from collections.abc import Collection, Iterator
from types import SimpleNamespace
from typing import Any, NamedTuple

from deskproof.checkers import DAY, WORDS, Phrase, keyed
from deskproof.tasks import LazyText, Texts, mark, tr
from deskproof.tasks.days import NAMES, Day, Office, Request, Table, just_one

OFFICE = "Finance Lead", "Office Manager", "Account Manager", "Head of Sales", "Data Analyst"
"""The roles that handle customers' money."""
FRONT_LINE = "Account Manager", "Support Engineer", "Product Manager", "Head of Sales", "Office Manager"
"""The roles that look after customers."""
AREAS = Texts("access", "billing", "email", "mobile", "orders", "reports", context="label")
COVER = mark("#case-cover")
COVER_RULE = (
    LazyText(
        "Somebody who is off cases posts the first and the last day of that in {cover}, and names a stand-in: the colleague who takes their place on those days, both included. A reply in the thread may change the stand-in or the last day. If the stand-in is off cases too on the day, take their stand-in, and so on. No absence that is announced elsewhere counts here.",
        cover=COVER,
    ),
    LazyText(
        "A person is replaced only if they have posted a spell away from casework in {cover}, and then from its first to its last day, both inclusive, by the colleague whom they name. Replies to such a post can move its end or name another replacement. Where the replacement also has a spell on that day, go on to their replacement, and so on.",
        cover=COVER,
    ),
)
"""For each split's page."""

OFF = Phrase(
    "I'm off cases from <first> to <last>, and <person> stands in for me.",
    "No casework for me between <first> and <last>. Send mine to <person>.",
    "Project work has me from <first> until <last>, so <person> takes my queue.",
    "<Person> has agreed to do my cases, starting <first> and ending <last>.",
    "While I work on the release, <first> to <last>, my cases go to <person>.",
    "I'm leaving the case queue from <first> through <last>; <person> is my stand-in.",
    "Cover for my cases, <first> to <last>: <person>.",
    "My queue belongs to <person> from <first> up to and including <last>.",
    first=DAY,
    last=DAY,
    person=WORDS,
)
PASSES = Phrase(
    "I can't stand in after all, so <person> will, for the whole time.",
    "Sorry, I'm swamped. It will be <person> on all of those days, not me.",
    "We've swapped, and <person> is doing this cover in my place.",
    "Count me out of this one; <person> has taken it over from me.",
    "I've handed this stint to <person>, who was glad to have it.",
    "For my name above, please read <person> throughout.",
    "Something came up, and <person> kindly relieves me of this.",
    "Not me any more: the stand-in here is <person>.",
    person=WORDS,
)
ENDS = Phrase(
    "My last day off cases is now <last>.",
    "The dates have shifted, and this spell ends on <last>.",
    "Make that up to and including <last>.",
    "New plan: the final day of this cover is <last>.",
    "It turns out that I need the cover through <last>, and no longer.",
    "Same start, but <last> is the closing day.",
    "I had the end wrong. The last day of it is <last>.",
    "This now runs until the evening of <last>.",
    last=DAY,
)


def staff_in(day: Day, roles: Collection[str]) -> list[str]:
    return [key for key in day.firm.staff if day.firm.people[key].role in map(tr, roles)]


def _contracts(day: Day) -> list[tuple[str, list[str], str]]:
    firms = zip(day.firm.customers, day.rng.shuffled(("Gold", "Silver", "Expired") * 2), strict=True)
    return sorted((firm.name, [*map(day.firm.name_of, firm.contacts)], plan) for firm, plan in firms)


def _owners(day: Day) -> Iterator[tuple[str, str]]:
    return zip(AREAS, map(day.firm.name_of, day.rng.sample(day.cases.team, len(AREAS))), strict=True)


def _holidays(day: Day) -> list[tuple[str, str]]:
    """Each firm has one that is still to come, and up to two in the last weeks. Few firms share a day."""
    spans = (range(3, 22), range(-8, -2), range(-12, -6))[: 1 + day.level.number // 2]
    drawn = (pair for span in spans for pair in zip(day.firm.customers, day.rng.shuffled(span), strict=False))
    return sorted({(customer.name, day.firm.workday(offset)) for customer, offset in drawn})


CONTRACTS = Table(
    "Support contracts",
    _contracts,
    customer=WORDS,
    contacts=NAMES,
    plan=keyed("Gold", "Silver", "Expired", context="plan"),
)
OWNERS = Table("Owners by area", _owners, area=WORDS, owner=WORDS)
HOLIDAYS = Table("Customers' holidays", _holidays, customer=WORDS, closed_on=DAY)


def holidays(rows: list[SimpleNamespace], customer: str) -> set[str]:
    return {row.closed_on for row in rows if row.customer == customer}


def contract_of(request: Request, contact: str) -> SimpleNamespace:
    return just_one((row for row in request.rows(CONTRACTS) if contact in row.contacts), "the customer")


def look_alike(day: Day, number: int) -> int:
    """One that differs from it in a figure or two, and that nothing else of the day has."""
    return day.fresh([number + step * size for size in (1, 9, 10, 90, 100) for step in (-2, -1, 1, 2)])


def old_case(day: Day, reporter: str, filed: str, **fields: Any) -> str:
    """Files a customer's case that has no comments yet, and gives its number. `fields` are those of a `CaseDraft`."""
    return day.cases.file(day.cases.case("New", reporter=reporter)._replace(**fields), filed)


class _Spell(NamedTuple):
    first: str
    last: str
    stand_in: str


def _spells(day: Day) -> dict[str, _Spell]:
    """By the name of whoever is off. A stand-in comes later in one order of the team, so no chain is a circle."""
    rng, firm, spells = day.rng, day.firm, {}
    team = rng.shuffled(day.cases.team)
    day.add_channel(tr(COVER), tr("Who is off cases, and who stands in"), firm.staff)
    for place, person in enumerate(team[:-2][: (2, 2, 3, 5, 5)[day.level.number - 1]]):
        named, other = rng.sample(team[place + 1 :], 2)
        is_over = day.level.number < 3
        start = -4 if is_over else rng.choice((-2, -2, -1, -1, 0, 0, 0, 4))
        lengths = (1, 2, 3) if is_over else (1, 2, 4, 8, 13, 18)
        first, last, moved = (firm.workday(start + length) for length in (0, *rng.sample(lengths, 2)))
        post = day.post(
            tr(COVER), person, OFF.write(rng, first=first, last=last, person=firm.name_of(named)), day.moment(5, 8)
        )
        if day.level.number > 3 and rng.chance(40):
            day.reply(post, named, PASSES.write(rng, person=firm.name_of(other)), day.moment(3, 4))
            named = other
        if day.level.number > 3 and rng.chance(35):
            day.reply(post, person, ENDS.write(rng, last=(last := moved)), day.moment(3, 4))
        spells[firm.name_of(person)] = _Spell(first, last, firm.name_of(named))
    return spells


def acting_for(day: Day, name: str, on: str) -> str:
    """For `plant`: who does that person's cases on a day."""
    while (spell := day.once(_spells).get(name)) and spell.first <= on <= spell.last:
        name = spell.stand_in
    return name


def stand_in(office: Office, name: str, on: str, *, threads: bool = True) -> str:
    """For `work`: the same, from the channel."""
    for post in office.chat.search(f"{name} {tr(COVER)}"):
        if post.author == name and (spell := OFF.read(post.text)):
            for reply in office.chat.thread(post) if threads else ():
                if change := PASSES.read(reply.text) or ENDS.read(reply.text):
                    vars(spell).update(vars(change))
            if spell.first <= on <= spell.last:
                return stand_in(office, spell.person, on, threads=threads)
    return name
