"""Enter one payment."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, added, goal
from deskproof.checkers.gnucash import Booking, entered
from deskproof.fixtures import Document, Rng, dollars
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.gnucash import CHECKING, Book, BookPage, books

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
    firm = books.past_company(rng)
    book = books.company_book(rng, firm)
    accounts = books.site_costs(book)
    account, cents = rng.choice(accounts), rng.between(2_500, 90_000)
    brief = Brief(firm.workday(-1), rng.choice(("Ashby and Sons", "Norwood Services")), dollars(cents), account)
    key = Key(books.transfer(brief.date, brief.payee, cents, CHECKING, account))
    return Scenario(brief, key, [books.document(book, CHECKING)], Answer.of(account, accounts))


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
    page.enter(CHECKING, books.transfer(brief.date, brief.payee, books.cents_in(brief.amount), CHECKING, brief.account))
    page.save()


@mistake(caught_by="payment entered")
def enters_a_deposit(screen: Screen, brief: Brief) -> None:
    page = BookPage(screen)
    page.enter(CHECKING, books.transfer(brief.date, brief.payee, books.cents_in(brief.amount), brief.account, CHECKING))
    page.save()


@mistake(caught_by="payment entered")
def enters_it_twice(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    solve(screen, brief)
