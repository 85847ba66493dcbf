"""What GnuCash does to a book for each step of its page, as pure functions."""

from collections.abc import Mapping
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.formats.gnucash import Account, Book, Transaction
from deskproof.checkers.formats.gnucash.book import debits_first
from deskproof.checkers.gnucash import Booking, splits_of
from deskproof.core.rules import Refused
from deskproof.fixtures.gnucash.books import CURRENCY
from deskproof.fixtures.gnucash.stored import derived

IMBALANCE = f"Imbalance-{CURRENCY}"


class Enter(Struct, frozen=True):
    """What the splits leave over goes to Imbalance."""

    booking: Booking

    def __call__(self, book: Book) -> Book:
        splits = dict(self.booking.splits)
        currency = _currency(book, next(iter(splits), None))
        if rest := sum(splits.values()):
            splits[imbalance := f"Imbalance-{currency}"] = -rest
            book = book if imbalance in book.accounts else AddAccount(None, imbalance, "BANK", currency)(book)
        _require_open(book, splits)
        return _with(book, replace(self.booking, splits=splits).transaction(self.guid_in(book), currency))

    def guid_in(self, book: Book) -> str:
        """The GUID that it gets."""
        return next(guid for n in count() if (guid := derived(repr(self), n)) not in book.transactions)


class Resplit(Struct, frozen=True):
    """Gives a transaction other accounts or amounts. Each split, debits first, keeps its memo and its mark."""

    guid: str
    splits: dict[str, int]

    def __call__(self, book: Book) -> Book:
        old = _transaction(book, self.guid)
        _require_open(book, self.splits)
        splits = [
            replace(before, account=after.account, value=after.value, quantity=after.quantity)
            for before, after in zip(old.splits, splits_of(self.splits), strict=True)
        ]
        return _with(book, replace(old, splits=debits_first(splits)))


class Amend(Struct, frozen=True):
    """Sets a transaction's date, num, description or notes."""

    guid: str
    field: str
    text: str

    def __call__(self, book: Book) -> Book:
        return _with(book, replace(_transaction(book, self.guid), **{self.field: self.text}))


class Mark(Struct, frozen=True):
    """Sets the reconcile state of a transaction's first split."""

    guid: str
    state: str

    def __call__(self, book: Book) -> Book:
        old = _transaction(book, self.guid)
        return _with(book, replace(old, splits=(replace(old.splits[0], reconcile=self.state), *old.splits[1:])))


class Delete(Struct, frozen=True):
    guid: str

    def __call__(self, book: Book) -> Book:
        gone = _transaction(book, self.guid)
        return replace(book, transactions={guid: one for guid, one in book.transactions.items() if one is not gone})


class AddAccount(Struct, frozen=True):
    parent: str | None
    name: str
    type: str
    currency: str | None = None
    """By default its parent's."""

    @property
    def path(self) -> str:
        return self.name if self.parent is None else f"{self.parent}:{self.name}"

    def __call__(self, book: Book) -> Book:
        if self.path in book.accounts or self.parent not in (None, *book.accounts):
            raise Refused(f"{self.path} is there already, or its parent is not")
        account = Account(
            derived(self.path), self.name, self.parent, self.type, self.currency or _currency(book, self.parent)
        )
        return replace(book, accounts=book.accounts | {self.path: account})


class AmendAccount(Struct, frozen=True):
    """Sets a field that is no part of the account's path."""

    path: str
    field: str
    value: str | bool

    def __call__(self, book: Book) -> Book:
        if self.path not in book.accounts:
            raise Refused(f"there is no account {self.path}")
        account = replace(book.accounts[self.path], **{self.field: self.value})
        return replace(book, accounts=book.accounts | {self.path: account})


def _currency(book: Book, path: str | None) -> str:
    account = book.accounts.get(path or "") or next(iter(book.accounts.values()), None)
    return (account and account.commodity) or CURRENCY


def _transaction(book: Book, guid: str) -> Transaction:
    if guid not in book.transactions:
        raise Refused("there is no such transaction")
    return book.transactions[guid]


def _require_open(book: Book, splits: Mapping[str, int]) -> None:
    for path in splits:
        if path not in book.accounts or book.accounts[path].placeholder:
            raise Refused(f"there is no account {path} that takes transactions")


def _with(book: Book, transaction: Transaction) -> Book:
    return replace(book, transactions=book.transactions | {transaction.guid: transaction})
