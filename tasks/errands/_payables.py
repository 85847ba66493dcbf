"""Suppliers with an account of their own in the book. Each request has its own, so that no errand meets another's."""

from typing import NamedTuple

from deskproof.checkers.gnucash import Booking
from deskproof.core.office import Person
from deskproof.tasks.days import Day, Note, Office
from deskproof.tasks.gnucash import CHECKING, PAYABLE, BookPage, books

INVOICE, CREDIT, PAYMENT = "Invoice", "Credit note", "Payment"
"""The descriptions of a supplier's rows."""
COST = books.PURCHASES[1]

_STEMS = (
    "Abbot", "Ainsley", "Barlow", "Benwick", "Carrow", "Colby", "Dalton", "Denholm", "Eastman", "Elwood", "Fenwick",
    "Foxley", "Garland", "Gresham", "Halden", "Hurst", "Ingram", "Irvine", "Jarvis", "Jowett", "Kendal", "Kirby",
    "Langley", "Linton", "Marlow", "Moreton", "Newbold", "Norwood", "Ogden", "Orwell", "Padgett", "Penrose", "Quayle",
    "Quinton", "Radley", "Rushton", "Selby", "Stanhope", "Tarrant", "Thorne", "Udall", "Underhill", "Varley", "Verney",
    "Walcott", "Weldon", "Yardley", "Yeomans",
)  # fmt: skip
_TRADES = "Components", "Electrical", "Hardware", "Industrial", "Parts", "Supplies", "Trading", "Wholesale"


class Supplier(NamedTuple):
    name: str

    @property
    def account(self) -> str:
        return f"{PAYABLE}:{self.name}"

    @property
    def domain(self) -> str:
        return f"{self.name.lower().replace(' ', '')}.example"

    @property
    def sender(self) -> Person:
        return Person(self.name, f"billing@{self.domain}", "", "")

    def row(self, date: str, description: str, invoice: int, cents: int, cost: str = COST) -> Booking:
        """An invoice adds to what is owed, and the others take from it."""
        other, owed = CHECKING if description == PAYMENT else cost, cents if description == INVOICE else -cents
        return books.transfer(date, description, owed, self.account, other, str(invoice))

    def mails(self, office: Office) -> list[Note]:
        """Those under its name, oldest first."""
        return office.mail.search(f'from:"{self.name}"')

    def rows(self, office: Office) -> list["Row"]:
        found = BookPage(office.screen).rows(self.account)
        own = ((one, split) for one in found for split in one.splits if split.account == self.account)
        return [Row(one.date, int(one.num), one.description, int(-100 * split.value)) for one, split in own]


class Row(NamedTuple):
    date: str
    invoice: int
    description: str
    owed: int


def new_supplier(day: Day) -> Supplier:
    """From level 4 on it may have a namesake in another trade."""
    rng = day.rng
    day.once(_background)
    stem, count = day.fresh(rng.share(_STEMS)), 1 + (day.level.number > 3 and rng.chance(40))
    own, *namesakes = (Supplier(f"{stem} {trade}") for trade in rng.sample(rng.share(_TRADES), count))
    for one in (own, *namesakes):
        day.book.add_account(one.account, "LIABILITY")
    for one in namesakes:
        add_other_invoice(day, one, day.number())
    return own


def add_other_invoice(day: Day, supplier: Supplier, invoice: int) -> None:
    """One that no request is about. It may have been paid."""
    rng = day.rng
    ago, cents = rng.between(6, 35), rng.between(20_000, 190_000)
    day.book.enter(supplier.row(day.firm.workday(-ago), INVOICE, invoice, cents))
    if rng.chance(50):
        day.book.enter(supplier.row(day.firm.workday(-rng.between(3, ago - 1)), PAYMENT, invoice, cents))


def near(day: Day, number: int) -> int:
    """A number that differs from this one in one figure, and that nothing else of the day has."""
    others = (number + (figure - number // place % 10) * place for place in (1, 10, 100) for figure in range(10))
    return day.fresh(list(others))


def _background(day: Day) -> None:
    """Suppliers that no request is about, and enough money that the payments of the past weeks overdraw nothing."""
    rng = day.rng
    for _ in range(3):
        supplier = Supplier(f"{day.fresh(rng.share(_STEMS))} {rng.pick(_TRADES)}")
        day.book.add_account(supplier.account, "LIABILITY")
        for _ in range(rng.between(1, 3)):
            add_other_invoice(day, supplier, day.number())
    cents = 100_000 * rng.between(70, 95)
    day.book.enter(books.transfer(day.firm.workday(-41), "Capital paid in", cents, books.OPENING, CHECKING))
