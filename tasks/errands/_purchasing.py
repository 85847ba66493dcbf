"""What the errands of purchasing share: suppliers of their own, and the papers that those send."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deskproof.checkers.slots import Slot
from deskproof.core.office import Person
from deskproof.core.sections import Section
from deskproof.fixtures.names import domain, typable_name
from deskproof.tasks.days import Day, Note, Office

_HOUSES = (
    "Ambleside", "Applegarth", "Barrowby", "Birkdale", "Carnforth", "Chalfont", "Dalbeattie", "Denholm", "Eskdale",
    "Evesham", "Fairlight", "Foxton", "Garsdale", "Goodrich", "Hathersage", "Holbeck", "Ilkeston", "Inverley",
    "Kelmscott", "Kirkstall", "Langholm", "Ludgate", "Malvern", "Marlbrook", "Nettleton", "Norbury", "Oakworth",
    "Ormskirk", "Padstow", "Pickering", "Radlett", "Rothbury", "Sandgate", "Selkirk", "Tadcaster", "Tenbury",
    "Ulverston", "Uppingham", "Wendover", "Whitby", "Yarmouth", "Yelverton",
)  # fmt: skip
_TRADES = "Supplies", "Trading", "Services", "Partners", "Direct", "Commercial"
_COVERS = (
    "Please find it attached.", "The document is enclosed.", "Here it is, for your files.",
    "A copy comes with this mail.", "It's attached as a PDF.", "You'll find everything in the attachment.",
)  # fmt: skip
_COLUMNS = "Term", "Value"
_BACK_OFFICE = "Finance Lead", "Office Manager", "Account Manager", "Data Analyst", "Legal Counsel", "Recruiter"
_REISSUES = (
    "Here is a corrected issue, which replaces the earlier one.", "Please use this copy instead of our first.",
    "We have issued it again, with some figures changed.", "The attached version supersedes what we sent before.",
)  # fmt: skip


def back_office(day: Day) -> list[str]:
    """Five or six of the staff, whose jobs go with paperwork."""
    return [key for key in day.firm.staff if day.firm.people[key].role in _BACK_OFFICE]


def clerks(day: Day) -> list[str]:
    """For a setting that names somebody."""
    return [day.firm.name_of(key) for key in back_office(day)]


def contact(day: Day, firm: str, mail_domain: str) -> Person:
    """Somebody who is not in the directory."""
    known = {one.name for one in day.firm.people.values()}
    while (name := typable_name(day.rng)).full in known:
        pass
    return Person(name.full, name.email(mail_domain), "Account Executive", firm)


def new_supplier(day: Day) -> Person:
    """The contact at a firm of which no everyday message and no other errand speaks."""
    firm = f"{day.fresh(day.rng.share(_HOUSES))} {day.rng.pick(_TRADES)}"
    return contact(day, firm, domain(firm))


def regular_suppliers(day: Day) -> list[Person]:
    """For `day.once`. Errands share them, and tell their papers apart by number."""
    return [new_supplier(day) for _ in range(5)]


def cover(day: Day, *, again: bool = False) -> str:
    """The text of a mail that only brings a paper, or brings it `again` in a new issue."""
    return day.rng.pick(_REISSUES if again else _COVERS)


def papers(office: Office, mails: Iterable[Note], kind: str) -> Iterator[tuple[Note, str, list[Section]]]:
    """Each attachment that is named like `Quote 123.pdf`: its mail, what follows the `kind`, and its sections."""
    for mail in mails:
        for file in (one for one in mail.files if one.startswith(f"{kind} ")):
            yield mail, file.removeprefix(f"{kind} ").removesuffix(".pdf"), office.mail.attachment(mail, file)


class Terms:
    """Typed values that a paper lists one below the other: `Terms(pack_price=AMOUNT)` has the term `pack price`."""

    def __init__(self, **slots: Slot[Any]) -> None:
        self.slots = {name.replace("_", " "): slot for name, slot in slots.items()}

    def section(self, heading: str, values: Mapping[str, Any]) -> Section:
        rows = tuple((name.capitalize(), self.slots[name].write(value)) for name, value in values.items())
        return Section(heading, (), _COLUMNS, rows)

    def read(self, sections: Sequence[Section]) -> dict[str, Any]:
        rows = (row for section in sections if section.columns == _COLUMNS for row in section.rows)
        return {name.lower(): self.slots[name.lower()].read(value) for name, value in rows}
