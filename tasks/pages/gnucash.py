"""GnuCash's registers and its New Account dialog, in versions 4 and 5."""

import re

from deskproof.apps.kit.office.text import dollars
from deskproof.checkers.formats.gnucash import Book, Transaction
from deskproof.checkers.gnucash import Booking, differences
from deskproof.fixtures.gnucash.books import OPENING, transfer
from deskproof.fixtures.gnucash.stored import hundredths
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.pages.gnucash_edits import AddAccount, Enter, Resplit
from deskproof.tasks.screen import Screen, ScreenError

TYPES = {"Bank": "BANK", "Cash": "CASH", "Asset": "ASSET", "Credit Card": "CREDIT", "Liability": "LIABILITY"}
"""As the New Account dialog of GnuCash 4 lists them below an asset or a liability, and as the book stores them."""
_TYPES_IN_5 = sorted([*TYPES, "A/Payable", "A/Receivable", "Mutual Fund", "Stock"])
_MOST_TABS = 12
_TO_TRANSFER = ("Tab", "Tab", "Tab")
_BLANK_TRANSACTION = ("Alt+A", "B")
"""By the menu, since its shortcut differs between the versions."""
_ENTER_TRANSACTION = ("Alt+N", "E")
"""By the menu: while GnuCash 5 lists known descriptions, the Enter key takes the first of them."""


class BookPage:
    """The steps of a solution in GnuCash. A `register` is the full path of an account that setup opened in a tab."""

    def __init__(self, screen: Screen) -> None:
        self._document: OpenDocument[Book] = screen.document("gnucash")
        self._window = screen.app("gnucash")

    @property
    def book(self) -> Book:
        return self._document.value

    def account(self, *names: str) -> str:
        """The one account whose path ends with these names."""
        found = [path for path in self.book.accounts if tuple(path.split(":")[-len(names) :]) == names]
        if len(found) != 1:
            raise ScreenError(f"{len(found)} accounts are called {':'.join(names)}")
        return found[0]

    def enter(self, register: str, booking: Booking) -> None:
        """One of its splits must be in the register's account."""
        self._document.edit(Enter(booking))
        if self._document.real:
            self._to_blank_row(register)
            self._window.type(booking.date)
            self._next_cell(booking.num)
            if len(booking.splits) == 2 and not sum(booking.splits.values()):
                self._fill_row(register, booking)
            else:
                self._fill_splits(booking)
            self._window.press(*_ENTER_TRANSACTION)
        self._committed()

    def move(self, register: str, transaction: Transaction, to: str) -> None:
        """Changes the Transfer of a row with two splits."""
        cents = {one.account if one.account == register else to: hundredths(one.value) for one in transaction.splits}
        self._document.edit(Resplit(transaction.guid, cents))
        if self._document.real:
            self._to_row(register, transaction)
            self._window.press(*_TO_TRANSFER)
            self._window.type(to)
            self._window.press("Tab", "Enter")
        self._committed()

    def correct(self, register: str, transaction: Transaction, cents: int) -> None:
        """Changes the amount of a row with two splits, in the column that it stands in."""
        debit, credit = transaction.splits
        self._document.edit(Resplit(transaction.guid, {debit.account: cents, credit.account: -cents}))
        if self._document.real:
            self._to_row(register, transaction)
            self._window.press(*_TO_TRANSFER)
            self._amount(cents if debit.account == register else -cents)
            self._window.press("Enter")
        self._committed()

    def new_account(self, parent: str, name: str, kind: str, opening: int, day: str) -> None:
        """`kind` is one of TYPES. `opening` is in cents: what an asset holds, or what is owed on a liability."""
        rows = sorted(self.book.accounts, key=lambda path: path.split(":"))
        account = AddAccount(parent, name, TYPES[kind])
        self._document.edit(account)
        if opening:
            debit = -opening if account.type in ("CREDIT", "LIABILITY") else opening
            self._document.edit(Enter(transfer(day, "Opening Balance", debit, OPENING, account.path)))
        if self._document.real:
            window = self._window
            self._to_tab("Accounts")
            window.press("Home", *["Down"] * rows.index(parent))
            window.press("Alt+A", "Down", "Down", "Down", "Enter")  # Two items of the menu have the same mnemonic.
            window.find(re.compile(f"^New Account - {re.escape(parent)}:<")).type(name)
            dialog = window.find(f"New Account - {account.path}")
            types = _TYPES_IN_5 if "More Properties" in dialog.text else list(TYPES)  # GnuCash 4 has no such tab.
            dialog.press("Alt+U", "Home", *["Down"] * types.index(kind))
            dialog.press("Alt+N", "Ctrl+PageUp")  # Round to the last tab, which is Opening Balance.
            dialog.type(("-" if opening < 0 else "") + _figure(abs(opening)))
            self._next_cell(day)
            dialog.press("Alt+O")
            dialog.await_gone()
        self._committed()

    def save(self) -> None:
        """A SQLite book needs none: each step is in the file once it is taken."""
        if self._document.real and self.book.storage == "xml":
            self._window.press("Ctrl+S")
            self._window.await_until(lambda: not self._window.name.startswith("*"), "save the book")
        self._document.save()
        self._document.await_saved(lambda saved: not any(differences(self.book, saved)), "what was entered")

    def _committed(self) -> None:
        if self.book.storage == "sqlite":
            self.save()

    def _to_tab(self, name: str) -> None:
        for _ in range(_MOST_TABS):
            if (title := self._window.name).endswith(f" - {name} - GnuCash"):
                return
            self._window.press("Ctrl+Alt+PageDown")
            self._window.await_until(lambda: self._window.name != title, f"show a tab called {name}")
        raise ScreenError(f"GnuCash has no tab called {name}")

    def _to_blank_row(self, register: str) -> None:
        self._to_tab(self.book.accounts[register].name)
        self._window.press(*_BLANK_TRANSACTION)

    def _to_row(self, register: str, transaction: Transaction) -> None:
        rows = list(self.book.register(register))
        numbers = [one.num for one in rows if one.date == transaction.date]
        if numbers.count(transaction.num) > 1 or len({len(number) for number in numbers if number}) > 1:
            raise ScreenError(f"the numbers of the rows of {transaction.date} do not tell their order")
        self._to_blank_row(register)
        self._window.press(*["Up"] * (len(rows) - [one.guid for one in rows].index(transaction.guid)))

    def _fill_row(self, register: str, booking: Booking) -> None:
        """The description comes last: leaving a known one by Tab would copy the splits of its last transaction."""
        self._window.press("Tab")
        self._next_cell(next(path for path in booking.splits if path != register))
        self._amount(booking.splits[register])
        self._window.press("Shift+Tab", "Shift+Tab", "Shift+Tab")
        self._describe(booking)

    def _fill_splits(self, booking: Booking) -> None:
        self._window.press("Tab")
        self._describe(booking)
        self._window.press("Alt+A", "P", "Down")
        for path, cents in booking.splits.items():
            self._next_cell(path)
            self._amount(cents)
            self._window.press("Tab", "Tab")

    def _describe(self, booking: Booking) -> None:
        self._window.type(booking.description)
        self._window.press("Delete")  # What GnuCash 4 offers to complete it with.

    def _amount(self, cents: int) -> None:
        """Fills the debit and the credit column, since GnuCash may have put a remainder in either."""
        self._next_cell(_figure(cents) if cents > 0 else "")
        self._next_cell(_figure(-cents) if cents < 0 else "")

    def _next_cell(self, text: str) -> None:
        """Tab selects what the cell holds, so typing replaces it."""
        self._window.press("Tab")
        if text:
            self._window.type(text)
        else:
            self._window.press("Delete")


def _figure(cents: int) -> str:
    return dollars(cents).removeprefix("$").replace(",", "")
