"""What the errands of purchasing share: suppliers of their own, and the papers that those send."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from deskproof.checkers.slots import Slot
from deskproof.core.office import Person
from deskproof.core.sections import Section
from deskproof.fixtures.names import domain, slug, typable_name
from deskproof.tasks import Texts, mark, tr, tr_pattern
from deskproof.tasks.days import Day, Note, Office

_HOUSES = Texts(
    "Ambleside", "Applegarth", "Barrowby", "Birkdale", "Carnforth", "Chalfont", "Dalbeattie", "Denholm", "Eskdale",
    "Evesham", "Fairlight", "Foxton", "Garsdale", "Goodrich", "Hathersage", "Holbeck", "Ilkeston", "Inverley",
    "Kelmscott", "Kirkstall", "Langholm", "Ludgate", "Malvern", "Marlbrook", "Nettleton", "Norbury", "Oakworth",
    "Ormskirk", "Padstow", "Pickering", "Radlett", "Rothbury", "Sandgate", "Selkirk", "Tadcaster", "Tenbury",
    "Ulverston", "Uppingham", "Wendover", "Whitby", "Yarmouth", "Yelverton", context="firm",
)  # fmt: skip
_TRADES = Texts("Supplies", "Trading", "Services", "Partners", "Direct", "Commercial", context="firm")
_COVERS = Texts(
    "Please find it attached.", "The document is enclosed.", "Here it is, for your files.",
    "A copy comes with this mail.", "It's attached as a PDF.", "You'll find everything in the attachment.",
)  # fmt: skip
FROM, TO = mark("From {firm}"), mark("To {firm}")
_COLUMNS = Texts("Term", "Value", context="terms")
_BACK_OFFICE = Texts("Finance Lead", "Office Manager", "Account Manager", "Data Analyst", "Legal Counsel", "Recruiter")
_REISSUES = Texts(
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
    return Person(name.full, name.email(mail_domain), tr("Account Executive"), firm)


def new_supplier(day: Day) -> Person:
    """The contact at a firm of which no everyday message and no other errand speaks."""
    firm = tr("{house} {trade}", house=day.fresh(day.rng.share(_HOUSES)), trade=day.rng.pick(_TRADES))
    return contact(day, firm, domain(firm))


def name_parts(firm: str) -> tuple[str, str]:
    """The two words of a `new_supplier`'s firm, as in an address."""
    named = tr_pattern("{house} {trade}", trade="|".join(_TRADES)).match(firm)
    assert named is not None
    return slug(named["house"]), slug(named["trade"])


def regular_suppliers(day: Day) -> list[Person]:
    """For `day.once`. Errands share them, and tell their papers apart by number."""
    return [new_supplier(day) for _ in range(5)]


def cover(day: Day, *, again: bool = False) -> str:
    """The text of a mail that only brings a paper, or brings it `again` in a new issue."""
    return day.rng.pick(_REISSUES if again else _COVERS)


def paper(kind: str, number: object) -> str:
    """A file's name. `kind` is a marked text such as `Quote {number}`."""
    return f"{tr(kind, number=number)}.pdf"


def field_of(text: str, written: str) -> str:
    """The first value in what `tr` has written from a marked text."""
    if not (found := tr_pattern(text).match(written)):
        raise ValueError(f"{written!r} is not like {text!r}")
    return found[1]


def papers(office: Office, mails: Iterable[Note], kind: str) -> Iterator[tuple[Note, str, list[Section]]]:
    """Each attachment that is a `paper` of that kind: its mail, its number and its sections."""
    for mail in mails:
        for file in mail.files:
            if named := tr_pattern(kind).match(file.removesuffix(".pdf")):
                yield mail, named["number"], office.mail.attachment(mail, file)


class Terms:
    """Typed values that a paper lists one below the other: `Terms(pack_price=AMOUNT)` has the term `pack price`."""

    def __init__(self, **slots: Slot[Any]) -> None:
        self.slots = {name.replace("_", " "): slot for name, slot in slots.items()}

    def texts(self) -> list[str]:
        return [f"term::{name}" for name in self.slots]

    def section(self, heading: str, values: Mapping[str, Any]) -> Section:
        rows = tuple((_shown(name), self.slots[name].write(value)) for name, value in values.items())
        return Section(heading, (), tuple(_COLUMNS), rows)

    def read(self, sections: Sequence[Section]) -> dict[str, Any]:
        rows = (row for section in sections if section.columns == tuple(_COLUMNS) for row in section.rows)
        names = {_shown(name): name for name in self.slots}
        return {names[shown]: self.slots[names[shown]].read(value) for shown, value in rows}


def _shown(term: str) -> str:
    return tr(f"term::{term}").capitalize()
