"""The variations of a GnuCash book."""

from collections.abc import Iterator

from deskproof.auditing.apps import Touched
from deskproof.checkers.formats.gnucash import Book, Transaction
from deskproof.checkers.gnucash import Booking
from deskproof.fixtures.gnucash.stored import hundredths
from deskproof.fixtures.rng import Rng
from deskproof.tasks.documents import Edit
from deskproof.tasks.pages import gnucash_edits as do

Route = list[Edit[Book]]


def browsing(book: Book, rng: Rng) -> Route:
    """GnuCash keeps tabs, filters and sort orders outside the book."""
    return []


def detours(book: Book, rng: Rng) -> Iterator[Route]:
    one = rng.choice(list(book.transactions.values()))
    cents = _cents(one)
    yield [do.Amend(one.guid, "description", "A slip"), do.Amend(one.guid, "description", one.description)]
    yield [do.Resplit(one.guid, _doubled(cents)), do.Resplit(one.guid, cents)]
    unbalanced = do.Enter(Booking(one.date, "A slip", {one.splits[0].account: 100}))
    yield [unbalanced, do.Delete(unbalanced.guid_in(book))]


def strays(book: Book, touched: Touched, rng: Rng) -> Iterator[Route]:
    changed = {path[:2] for path in touched}
    one = rng.choice([one for guid, one in book.transactions.items() if ("transactions", guid) not in changed])
    account = rng.choice([path for path in sorted(book.accounts) if ("accounts", path) not in changed])
    yield [do.Enter(Booking(one.date, "A slip", _cents(one)))]
    yield [do.Delete(one.guid)]
    yield [do.Resplit(one.guid, _doubled(_cents(one)))]
    yield [do.Amend(one.guid, *rng.choice([("date", "2021-01-04"), ("num", "7"), ("notes", "A slip")]))]
    yield [do.Mark(one.guid, "c" if one.splits[0].reconcile == "n" else "n")]
    yield [do.AddAccount(account, "A slip", book.accounts[account].type)]
    yield [do.AmendAccount(account, "hidden", not book.accounts[account].hidden)]
    for guid in sorted({path[1] for path in touched if path[0] == "transactions"} & book.transactions.keys()):
        done = book.transactions[guid]
        yield [do.Enter(Booking(done.date, done.description, _cents(done), done.num))]
        yield [do.Amend(guid, "date", "2021-01-04")]


def _cents(transaction: Transaction) -> dict[str, int]:
    return {split.account: hundredths(split.value) for split in transaction.splits}


def _doubled(cents: dict[str, int]) -> dict[str, int]:
    return {path: 2 * amount for path, amount in cents.items()}
