"""The records of a book as both of its formats store them, and the one way from those to a `Book`."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from hashlib import sha256
from math import lcm
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.gnucash.book import (
    SEPARATOR,
    Account,
    Book,
    Other,
    Split,
    Template,
    TemplateSplit,
    Transaction,
    debits_first,
)
from deskproof.checkers.formats.gnucash.days import posted_day

GNC = "{http://www.gnucash.org/XML/gnc}"
MOST_ACCOUNTS = 50_000
MOST_SPLITS = 1_000_000
LONGEST_PATH = 4096
_DENOMINATOR_BITS = 1024
_UNSET = ("", "0", "0.0", "f", "false")
_PRINTABLE_INVOICE = "5123a759ceb9483abf2182d01c140e8d/"
"""The default invoice report, before its translated name. GnuCash 5 stores it whenever the options are applied."""

Slots = Mapping[str, str]
"""By path, such as `sched-xaction/account`."""


class OtherKind(NamedTuple):
    name: str
    table: str
    """In SQLite."""
    tag: str
    """In XML."""


OTHER_KINDS = (
    OtherKind("price", "prices", "price"),
    OtherKind("scheduled transaction", "schedxactions", f"{GNC}schedxaction"),
    OtherKind("budget", "budgets", f"{GNC}budget"),
    OtherKind("billing term", "billterms", f"{GNC}GncBillTerm"),
    OtherKind("customer", "customers", f"{GNC}GncCustomer"),
    OtherKind("employee", "employees", f"{GNC}GncEmployee"),
    OtherKind("invoice entry", "entries", f"{GNC}GncEntry"),
    OtherKind("invoice", "invoices", f"{GNC}GncInvoice"),
    OtherKind("job", "jobs", f"{GNC}GncJob"),
    OtherKind("order", "orders", f"{GNC}GncOrder"),
    OtherKind("tax table", "taxtables", f"{GNC}GncTaxTable"),
    OtherKind("vendor", "vendors", f"{GNC}GncVendor"),
)


class StoredSplit(Split, frozen=True, gc=False):
    """Its account is a GUID."""

    slots: Slots = {}


class StoredTransaction(Struct, gc=False):
    guid: str
    stamp: str
    num: str
    description: str
    currency: str
    slots: Slots
    splits: list[StoredSplit]


class Stored(Struct):
    storage: Literal["xml", "sqlite"]
    guid: str = ""
    slots: Slots = {}
    accounts: list[Account] = []
    """Each names its parent by GUID."""
    template_roots: set[str] = set()
    """The accounts at or below these belong to scheduled transactions."""
    transactions: list[StoredTransaction] = []
    others: dict[str, Other] = {}


def past_limit(what: str) -> Unreadable:
    return Unreadable(f"the book is past the limit of {what}", "Give a smaller book.")


def not_a_book(cause: str, writer: str = "GnuCash 2.6 or later") -> Unreadable:
    return Unreadable(f"not a GnuCash book: {cause}", f"Give the file that {writer} saved.")


def amount(numerator: int, denominator: int) -> Fraction:
    """A negative denominator multiplies, as in GnuCash."""
    if denominator == 0:
        raise ValueError(f"the amount {numerator}/0 is not a number")
    return Fraction(numerator, denominator) if denominator > 0 else Fraction(numerator * -denominator)


def other(kind: str, name: str, fields: Iterable[object]) -> Other:
    return Other(kind, name, sha256("\n".join(sorted(map(ascii, fields))).encode()).hexdigest()[:32])


def assemble(stored: Stored) -> Book:
    """Raises ValueError for records that contradict each other, and Unreadable past a limit."""
    _require_limits(stored)
    accounts = _accounts(stored)
    paths = {account.guid: path for path, account in accounts.items()}
    day = cache(posted_day)
    transactions, templates = {}, {}
    for one in stored.transactions:
        if one.guid in transactions:
            raise ValueError(f"two transactions have the GUID {one.guid[:32]!r}")
        splits = [
            Split(paths[s.account], s.value, s.quantity, s.memo, s.action, s.reconcile)
            for s in one.splits
            if s.account in paths
        ]
        if splits:
            if len(splits) < len(one.splits):
                splits += [_orphan(s, one.currency, accounts) for s in one.splits if s.account not in paths]
            slots = one.slots
            transactions[one.guid] = Transaction(
                one.guid,
                day(one.stamp, slots.get("date-posted", "")),
                one.num,
                one.description,
                one.currency,
                debits_first(splits),
                slots.get("notes", ""),
                slots.get("assoc_uri", ""),
                slots.get("void-reason"),
            )
        elif one.splits:
            templates[one.guid] = Template(one.description, tuple(_template_split(s, paths) for s in one.splits))
    options = {
        path.removeprefix("options/"): value
        for path, value in stored.slots.items()
        if path.startswith("options/") and value not in _UNSET and not value.startswith(_PRINTABLE_INVOICE)
    }
    return Book(stored.guid, stored.storage, accounts, transactions, templates, stored.others, options)


def _require_limits(stored: Stored) -> None:
    if len(stored.accounts) > MOST_ACCOUNTS:
        raise past_limit(f"{MOST_ACCOUNTS:,} accounts")
    if sum(len(one.splits) for one in stored.transactions) > MOST_SPLITS:
        raise past_limit(f"{MOST_SPLITS:,} splits")
    common = 1
    for denominator in {split.quantity.denominator for one in stored.transactions for split in one.splits}:
        if (common := lcm(common, denominator)).bit_length() > _DENOMINATOR_BITS:
            raise past_limit(f"{_DENOMINATOR_BITS} bits in the common denominator of its amounts")


def _accounts(stored: Stored) -> dict[str, Account]:
    """Parents come before their children. An account whose parent is missing is at the top, as in GnuCash."""
    known = {one.guid for one in stored.accounts}
    if len(known) < len(stored.accounts):
        raise ValueError("two accounts have one GUID")
    children: dict[str | None, list[Account]] = {}
    for one in reversed(stored.accounts):
        children.setdefault(one.parent if one.parent in known else None, []).append(one)
    accounts: dict[str, Account] = {}
    waiting: list[tuple[Account, str | None, bool]] = [(one, None, False) for one in children.pop(None, [])]
    while waiting:
        one, path, is_template = waiting.pop()
        is_template = is_template or not stored.template_roots.isdisjoint((one.guid, one.parent))
        if not is_template and one.type != "ROOT":
            parent, path = path, one.name if path is None else path + SEPARATOR + one.name
            while path in accounts or not path:
                path += f" [{one.guid}]"
            if len(path) > LONGEST_PATH:
                raise past_limit(f"{LONGEST_PATH:,} characters in an account's full name")
            accounts[path] = replace(one, parent=parent)
        waiting += [(child, path, is_template) for child in children.pop(one.guid, [])]
    if children:
        raise ValueError("an account is its own ancestor")
    return accounts


def with_slots(account: Account, slots: Slots) -> Account:
    slot = slots.get
    return replace(
        account,
        notes=slot("notes", ""),
        color=slot("color", "").replace("Not Set", ""),
        placeholder=slot("placeholder", "") not in _UNSET,
        hidden=slot("hidden", "") not in _UNSET,
        tax_related=slot("tax-related", "") not in _UNSET,
        opening_balances=slot("equity-type") == "opening-balance",
        higher_limit=slot("balance-limit/higher-value", ""),
        lower_limit=slot("balance-limit/lower-value", ""),
    )


def _orphan(split: StoredSplit, currency: str, accounts: dict[str, Account]) -> Split:
    """A split whose account is gone goes where GnuCash's Check & Repair puts it."""
    path = f"Orphan-{currency}"
    accounts.setdefault(path, Account(path, path, None, "BANK", currency))
    return Split(path, split.value, split.quantity, split.memo, split.action, split.reconcile)


def _template_split(split: StoredSplit, paths: Mapping[str, str]) -> TemplateSplit:
    account, debit, credit = (
        split.slots.get(f"sched-xaction/{name}", "") for name in ("account", "debit-formula", "credit-formula")
    )
    return TemplateSplit(paths.get(account), debit, credit, split.memo)
