"""Findings about a GnuCash book. Money is in cents, and a debit is positive."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.formats import gnucash
from deskproof.checkers.formats.gnucash import Account, Book, Split, Transaction
from deskproof.checkers.formats.gnucash.book import SEPARATOR, debits_first, spelt
from deskproof.checkers.gnucash_changes import (
    amounts,
    differences,
    in_words,
    is_catch_all,
    named,
    new_transactions,
    successors,
)
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, shown
from deskproof.core.folder import Folder

__all__ = ["differences"]


class Booking(Struct, frozen=True):
    """A transaction as a brief states it. An empty description or number is one that the brief leaves open."""

    date: str
    description: str
    splits: dict[str, int]
    """By the accounts' full paths."""
    num: str = ""

    def transaction(self, guid: str, currency: str) -> Transaction:
        return Transaction(guid, self.date, self.num, self.description, currency, splits_of(self.splits))


def splits_of(cents: Mapping[str, int]) -> tuple[Split, ...]:
    return debits_first([Split(path, Fraction(amount, 100), Fraction(amount, 100)) for path, amount in cents.items()])


def read(folder: Folder, document: str) -> Book:
    return gnucash.read(folder.read(document, gnucash.MOST_BYTES), folder.label(document))


@finding
def entered(log: DocumentLog[Book], booking: Booking) -> Finding:
    """Just one new transaction is this one. Memos, notes and cleared marks are free, and so is letter case."""
    wanted = booking.transaction("", "")
    new = [(list(_faults(log.end, booking, one)), one) for one in new_transactions(log.start, log.end)]
    data = [_as_data(wanted)], [_as_data(one) for _, one in new]
    right = [one for faults, one in new if not faults]
    if len(right) == 1:
        return Finding(True, f"{named(right[0])} was entered, with {amounts(right[0])}", *data)
    if right:
        return Finding(False, f"{named(wanted)} was entered {len(right)} times", *data)
    if not new:
        return Finding(False, f"expected {named(wanted)} with {amounts(wanted)}, found no new transaction", *data)
    faults, nearest = min(new, key=lambda pair: len(pair[0]))
    among = f", the nearest of {len(new)}" if len(new) > 1 else ""
    return Finding(False, f"the new transaction {named(nearest)}{among}: {'; '.join(faults)}", *data)


def is_booking(book: Book, booking: Booking, transaction: Transaction) -> Finding:
    """For one transaction of the book, by the rules of `entered`."""
    faults = "; ".join(_faults(book, booking, transaction))
    data = _as_data(booking.transaction("", "")), _as_data(transaction)
    return Finding(not faults, faults or f"{named(transaction)} was entered, with {amounts(transaction)}", *data)


@finding
def has_splits(log: DocumentLog[Book], guid: str, splits: Mapping[str, int]) -> Finding:
    """A transaction of the starting book ends with these splits, whether it was edited or deleted and entered again."""
    name, wanted = named(log.start.transactions[guid]), splits_of(splits)
    if (later := successors(log.start, log.end).get(guid)) is None:
        return Finding(False, f"{name}: expected {in_words(wanted)}, found it deleted", _splits_as_data(wanted), None)
    data = _splits_as_data(wanted), _splits_as_data(log.end.transactions[later].splits)
    if fault := _split_fault(log.end, splits, log.end.transactions[later]):
        return Finding(False, f"{name}: {fault}", *data)
    return Finding(True, f"{name} has {in_words(wanted)}", *data)


@finding
def account_added(log: DocumentLog[Book], path: str, kind: str) -> Finding:
    """`kind` is the type as GnuCash stores it, such as BANK. It must be fit for use, and in its parent's currency."""
    old = {account.guid for account in log.start.accounts.values()}
    new = {key: one for key, one in log.end.accounts.items() if one.guid not in old and not is_catch_all(key)}
    flaws = {key: list(_flaws(log.end, one, key)) for key, one in new.items()}
    there = [{"path": key, "type": one.type, "flaws": flaws[key]} for key, one in new.items()]
    data = [{"path": path, "type": kind, "flaws": []}], there
    if (key := _spelt_in(log.end, path)) in new and new[key].type == kind:
        if flaws[key]:
            words = f"expected {shown(path)} to be an ordinary account, found it {' and '.join(flaws[key])}"
            return Finding(False, words, *data)
        return Finding(True, f"the account {shown(path)} was added, of type {kind}", *data)
    found = listed(f"{shown(key)} of type {shown(one.type)}" for key, one in new.items())
    return Finding(False, f"expected the new account {shown(path)} of type {shown(kind)}, found {found}", *data)


@finding
def balance_is(log: DocumentLog[Book], path: str, cents: int) -> Finding:
    """Of the account's own splits, whatever their dates."""
    wanted, found = Fraction(cents, 100), log.end.balances().get(_spelt_in(log.end, path))
    if found == wanted:
        return Finding(True, f"the balance of {shown(path)} is {spelt(wanted)}", cents, cents)
    there, amount = ("no such account", None) if found is None else (spelt(found), _cents(found))
    return Finding(False, f"the balance of {shown(path)}: expected {spelt(wanted)}, found {there}", cents, amount)


@finding
def no_imbalance(log: DocumentLog[Book]) -> Finding:
    """No transaction leaves an amount in an Imbalance or Orphan account, even where two of them cancel out."""
    transactions = log.end.transactions.values()
    left = [(one, split) for one in transactions for split in one.splits if split.value and is_catch_all(split.account)]
    faults = (f"{named(one)} leaves {spelt(split.value)} in {shown(split.account)}" for one, split in left)
    words = listed(faults, "; ") if left else "no amount is left in Imbalance"
    return Finding(not left, words, [], _splits_as_data([split for _, split in left]))


def _as_data(one: Transaction) -> dict[str, object]:
    return {"date": one.date, "num": one.num, "description": one.description, "splits": _splits_as_data(one.splits)}


def _splits_as_data(splits: Sequence[Split]) -> list[dict[str, object]]:
    return [{"account": one.account, "cents": _cents(one.value)} for one in splits if one.value or one.quantity]


def _cents(amount: Fraction) -> int | str:
    """What is no whole number of cents is given as a fraction, such as "1/3"."""
    return int(cents) if (cents := 100 * amount).denominator == 1 else str(cents)


def _flaws(book: Book, account: Account, path: str) -> Iterator[str]:
    if folded(account.parent or "") != folded(path.rpartition(SEPARATOR)[0]):  # Its own name has the separator.
        yield "under another parent"
    elif account.parent and account.commodity != book.accounts[account.parent].commodity:
        yield f"in {shown(account.commodity)}"
    if account.hidden:
        yield "hidden"
    if account.placeholder:
        yield "a placeholder"


def _faults(book: Book, booking: Booking, found: Transaction) -> Iterator[str]:
    for name in ("date", "num", "description"):
        wanted, there = getattr(booking, name), getattr(found, name)
        if wanted and folded(wanted) != folded(there):
            yield f"expected the {name} {shown(wanted)}, found {shown(there)}"
    if fault := _split_fault(book, booking.splits, found):
        yield fault


def _split_fault(book: Book, cents: Mapping[str, int], found: Transaction) -> str | None:
    wanted = splits_of({_spelt_in(book, path): amount for path, amount in cents.items()})
    there = [split for split in found.splits if split.value or split.quantity]
    if Counter(Split(one.account, one.value, one.quantity) for one in there) != Counter(wanted):
        return f"expected {in_words(wanted)}, found {amounts(found) if found.void_reason is None else 'it voided'}"
    for split in there:
        if (commodity := book.accounts[split.account].commodity) != found.currency:
            return f"expected one currency, found {shown(found.currency)} and {shown(commodity)}"
    return None


def _spelt_in(book: Book, path: str) -> str:
    """The path as the book has it, since a new account's name may have been typed in another letter case."""
    if path in book.accounts:
        return path
    return next((other for other in book.accounts if folded(other) == folded(path)), path)
