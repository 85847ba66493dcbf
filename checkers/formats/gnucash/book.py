"""A GnuCash book as plain values."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, Literal

from msgspec import Struct

SEPARATOR = ":"


class Account(Struct, frozen=True):
    guid: str
    name: str
    parent: str | None
    """The parent's full path; None at the top level."""
    type: str
    """As GnuCash stores it: BANK, CASH, ASSET, CREDIT, LIABILITY, INCOME, EXPENSE, EQUITY, STOCK and so on."""
    commodity: str | None
    fraction: int = 100
    """How many of its smallest units make one."""
    code: str = ""
    description: str = ""
    notes: str = ""
    color: str = ""
    placeholder: bool = False
    hidden: bool = False
    tax_related: bool = False
    opening_balances: bool = False
    """GnuCash books the opening balance of a new account against it."""
    higher_limit: str = ""
    lower_limit: str = ""
    """GnuCash 5 marks an account whose balance is past these. They are as stored, such as `500/1`."""


class Split(Struct, frozen=True, gc=False):
    account: str
    """The full path."""
    value: Fraction
    """In the transaction's currency. A debit is positive."""
    quantity: Fraction
    """In the account's commodity."""
    memo: str = ""
    action: str = ""
    reconcile: str = "n"
    """`n` new, `c` cleared, `y` reconciled, `f` frozen or `v` voided."""


class Transaction(Struct, frozen=True, gc=False):
    guid: str
    date: str
    """The posted day that its author saw, as `2027-03-03`."""
    num: str
    description: str
    currency: str
    splits: tuple[Split, ...]
    """Debits first, as GnuCash keeps them."""
    notes: str = ""
    link: str = ""
    void_reason: str | None = None
    """None unless it is voided."""


class TemplateSplit(Struct, frozen=True):
    account: str | None
    debit: str
    """A formula, as it was typed."""
    credit: str
    memo: str


class Template(Struct, frozen=True):
    """What a scheduled transaction will enter. It is in no register and no balance."""

    description: str
    splits: tuple[TemplateSplit, ...]


class Other(Struct, frozen=True):
    """A customer, invoice, budget, price, schedule or the like: enough of it to tell that it has changed."""

    kind: str
    name: str
    digest: str


class Book(Struct, frozen=True):
    """A GnuCash book, with its accounts by full path and its transactions by GUID."""

    app: ClassVar[str] = "gnucash"

    guid: str
    storage: Literal["xml", "sqlite"]
    accounts: dict[str, Account]
    """By full path, without the root. The second account of one path has its GUID in brackets after it."""
    transactions: dict[str, Transaction]
    """By GUID."""
    templates: dict[str, Template] = {}
    others: dict[str, Other] = {}
    options: dict[str, str] = {}
    """What File › Properties sets, by `section/name`, where it is not empty, off or zero."""

    def register(self, account: str) -> Iterator[Transaction]:
        """The transactions with a split in this account, by date and then by number."""
        for transaction in sorted(self.transactions.values(), key=lambda one: (one.date, len(one.num), one.num)):
            if any(split.account == account for split in transaction.splits):
                yield transaction

    def balances(self) -> dict[str, Fraction]:
        """Of each account's own splits, whatever their dates, in its commodity. Sub-accounts are not included."""
        totals = dict.fromkeys(self.accounts, Fraction(0))
        for transaction in self.transactions.values():
            for split in transaction.splits:
                totals[split.account] += split.quantity
        return totals


def debits_first(splits: list[Split]) -> tuple[Split, ...]:
    return tuple(sorted(splits, key=lambda split: split.value.numerator < 0))


def spelt(amount: Fraction) -> str:
    """Exactly: `1,204.50`, with more decimals where it has them, or else as a fraction."""
    for places in range(2, 19):
        if 10**places % amount.denominator == 0:
            whole, part = divmod(abs(amount.numerator) * 10**places // amount.denominator, 10**places)
            return f"{'-' if amount < 0 else ''}{whole:,}.{part:0{places}}"
    return str(amount)
