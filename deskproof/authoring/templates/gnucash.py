"""Enter one payment."""

from collections.abc import Iterator

from msgspec import Struct

from deskproof.apps.kit.office.text import dollars
from deskproof.checkers.changes import Change, added
from deskproof.checkers.checks import Check, goal
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.formats.gnucash import Book
from deskproof.checkers.gnucash import Booking, entered
from deskproof.fixtures.document import Document
from deskproof.fixtures.gnucash.books import (
    CHECKING,
    cents_in,
    company_book,
    document,
    past_company,
    site_costs,
    transfer,
)
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages.gnucash import BookPage
from deskproof.tasks.protocol import About, Answer, Scenario, mistake
from deskproof.tasks.screen import Screen

TASK = About(apps=("gnucash",))


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    date: str
    payee: str
    amount: str
    account: str

    def text(self) -> str:
        return (
            f"On {self.date} we paid {self.amount} from Checking, for {self.account}. Enter it in GnuCash with "
            f"“{self.payee}” as the description, and save the book."
        )


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    payment: Booking


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    firm = past_company(rng)
    book = company_book(rng, firm)
    accounts = site_costs(book)
    account, cents = rng.choice(accounts), rng.between(2_500, 90_000)
    brief = Brief(firm.workday(-1), rng.choice(("Ashby and Sons", "Norwood Services")), dollars(cents), account)
    key = Key(transfer(brief.date, brief.payee, cents, CHECKING, account))
    return Scenario(brief, key, [document(book, CHECKING)], Answer.of(account, accounts))


def fits(brief: Brief, book: Document[Book]) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [path for path in book.value.accounts if brief.account in path]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("payment entered", entered(evidence.document(Book), key.payment))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield added(Book, "transactions")


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = BookPage(screen)
    page.enter(CHECKING, transfer(brief.date, brief.payee, cents_in(brief.amount), CHECKING, brief.account))
    page.save()


@mistake(caught_by="payment entered")
def enters_a_deposit(screen: Screen, brief: Brief) -> None:
    page = BookPage(screen)
    page.enter(CHECKING, transfer(brief.date, brief.payee, cents_in(brief.amount), brief.account, CHECKING))
    page.save()


@mistake(caught_by="payment entered")
def enters_it_twice(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    solve(screen, brief)
