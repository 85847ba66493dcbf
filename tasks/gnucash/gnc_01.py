"""Enter a payment, where three accounts share a name."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from deskproof.apps.kit.office.text import dollars
from deskproof.checkers.changes import NOTHING_ELSE, Change, added
from deskproof.checkers.checks import Check, goal
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.formats.gnucash import Book
from deskproof.checkers.gnucash import Booking, entered
from deskproof.fixtures.document import Document
from deskproof.fixtures.gnucash import books
from deskproof.fixtures.gnucash.books import CARD, CHECKING
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages.gnucash import BookPage
from deskproof.tasks.protocol import About, Answer, Scenario, mistake
from deskproof.tasks.screen import Screen

TASK = About(apps=("gnucash",), version=2)


class Brief(Struct, frozen=True):
    date: str
    check: str
    payee: str
    amount: str
    kind: str
    site: str

    def text(self) -> str:
        return (
            f"On {self.date} we paid {self.payee} {self.amount} from Checking, with check {self.check}. "
            f"It is an expense of the {self.site}, for {self.kind}. Please enter it in GnuCash, with "
            f"“{self.payee}” as the description and the check's number under Num, and save the book."
        )


class Key(Struct, frozen=True):
    payment: Booking


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = books.past_company(rng)
    book = books.company_book(rng, firm)
    account = rng.choice(books.site_costs(book))
    _, site, kind = account.split(":")
    payee, cents = rng.choice(books.PAYEES[kind]), rng.between(2_500, 180_000)
    # GnuCash completes a known payee from its last payment, which went to another site.
    earlier = books.transfer(
        firm.workday(-4), payee, rng.between(2_500, 95_000), CHECKING, rng.choice(_namesakes(book, account))
    )
    book = books.booked(rng, book, [replace(earlier, num=books.next_check(book))])
    payment = books.transfer(firm.workday(-rng.below(4)), payee, cents, CHECKING, account, books.next_check(book))
    return Scenario(
        Brief(payment.date, payment.num, payee, dollars(cents), kind, site),
        Key(payment),
        [books.document(book, CHECKING, CARD)],
        Answer.of(account, books.site_costs(book)),
        now=firm.now,
    )


def fits(brief: Brief, document: Document[Book]) -> list[str]:
    return [path for path in document.value.accounts if brief.site in path and brief.kind in path]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("payment entered", entered(evidence.document(Book), key.payment))


def allowed(key: Key) -> Iterator[Change]:
    yield added(Book, "transactions")


def _namesakes(book: Book, account: str) -> list[str]:
    name = book.accounts[account].name
    return [path for path in books.site_costs(book) if path != account and book.accounts[path].name == name]


def _enter(page: BookPage, brief: Brief, source: str, to: str) -> None:
    page.enter(CHECKING, books.transfer(brief.date, brief.payee, books.cents_in(brief.amount), source, to, brief.check))


def solve(screen: Screen, brief: Brief) -> None:
    page = BookPage(screen)
    _enter(page, brief, CHECKING, page.account(brief.site, brief.kind))
    page.save()


@mistake(caught_by="payment entered")
def takes_the_namesake(screen: Screen, brief: Brief) -> None:
    page = BookPage(screen)
    _enter(page, brief, CHECKING, _namesakes(page.book, page.account(brief.site, brief.kind))[0])
    page.save()


@mistake(caught_by="payment entered")
def enters_a_deposit(screen: Screen, brief: Brief) -> None:
    page = BookPage(screen)
    _enter(page, brief, page.account(brief.site, brief.kind), CHECKING)
    page.save()


@mistake(caught_by="payment entered")
def does_not_save(screen: Screen, brief: Brief) -> None:
    page = BookPage(screen)
    _enter(page, brief, CHECKING, page.account(brief.site, brief.kind))


@mistake(caught_by=NOTHING_ELSE)
def leaves_a_first_attempt(screen: Screen, brief: Brief) -> None:
    takes_the_namesake.steps(screen, brief)
    solve(screen, brief)
