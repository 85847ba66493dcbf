"""Deeds in GnuCash. An account is its full path, a debit is positive, and each deed saves the book."""

from deskproof.checkers.checks import Finding, all_of
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.formats.gnucash import Book, Transaction
from deskproof.checkers.gnucash import Booking, differences, has_splits, is_booking
from deskproof.checkers.gnucash_changes import new_transactions
from deskproof.checkers.state import Path, compared
from deskproof.checkers.text import folded
from deskproof.fixtures.gnucash.stored import hundredths
from deskproof.tasks.days.deeds.deed import Deed, Traces
from deskproof.tasks.days.errand import just_one
from deskproof.tasks.pages.gnucash import BookPage
from deskproof.tasks.screen import Screen

Log = DocumentLog[Book]


def entered_transactions(log: Log) -> Traces:
    return {("transactions", one.guid): one for one in new_transactions(log.start, log.end)}


def corrected_transactions(log: Log) -> Traces:
    """As they were. Their other fields are places of their own, which no deed claims."""
    paths = (one.path for one in differences(log.start, log.end))
    return {p: log.start.transactions[p[1]] for p in paths if p[0] == "transactions" and p[2:] == ("splits",)}


class EnterTransaction(Deed, frozen=True):
    """A new transaction, typed in the register of one of its accounts. Its notes and memos are free."""

    app = "gnucash"
    traces = staticmethod(entered_transactions)

    register: str
    booking: Booking

    def __str__(self) -> str:
        return f"the transaction “{self.booking.description}” {self.booking.num}".rstrip() + f" in {self.register}"

    def resembles(self, log: Log, path: Path, trace: Transaction) -> bool:
        same_number = bool(trace.num) and folded(trace.num) == folded(self.booking.num)
        return same_number or {one.account for one in trace.splits} >= self.booking.splits.keys()

    def judge(self, log: Log, path: Path, trace: Transaction) -> Finding:
        unnamed = {"num": "" if self.booking.num else trace.num, "link": trace.link}
        marks = sorted({one.reconcile for one in trace.splits})
        return all_of(
            is_booking(log.end, self.booking, trace),
            compared("the reconcile marks", ["n"], marks, marks == ["n"]),
            *(compared(f"the {name}", "", text, False) for name, text in unnamed.items() if text.strip()),
        )

    def perform(self, screen: Screen) -> None:
        page = BookPage(screen)
        page.enter(self.register, self.booking)
        page.save()


class CorrectTransaction(Deed, frozen=True):
    """Gives a row with two splits another amount, another Transfer account, or both. It stays in its column."""

    app = "gnucash"
    traces = staticmethod(corrected_transactions)

    register: str
    date: str
    num: str
    """With the date, it tells the row from all others of the register."""
    transfer: str
    cents: int
    """The debit of the register's own account."""

    def __str__(self) -> str:
        return f"a correction of row {self.num} of {self.date} in {self.register}"

    def resembles(self, log: Log, path: Path, trace: Transaction) -> bool:
        return self._is_row(trace)

    def judge(self, log: Log, path: Path, trace: Transaction) -> Finding:
        return has_splits(log, trace.guid, {self.register: self.cents, self.transfer: -self.cents})

    def perform(self, screen: Screen) -> None:
        page = BookPage(screen)
        row = self._row(page)
        if abs(hundredths(row.splits[0].value)) != abs(self.cents):
            page.correct(self.register, row, abs(self.cents))
        if all(one.account != self.transfer for one in row.splits):
            page.move(self.register, self._row(page), self.transfer)
        page.save()

    def _row(self, page: BookPage) -> Transaction:
        return just_one(filter(self._is_row, page.rows(self.register)), f"row {self.num} of {self.date}")

    def _is_row(self, row: Transaction) -> bool:
        return (row.date, row.num) == (self.date, self.num) and any(one.account == self.register for one in row.splits)
