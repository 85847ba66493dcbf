"""How a GnuCash book has changed: all that a user did to it, and none of what GnuCash does by itself."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from deskproof.checkers.documents import Difference, once
from deskproof.checkers.formats.gnucash import Account, Book, Split, Transaction
from deskproof.checkers.formats.gnucash.book import spelt
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, printable, shown

R = TypeVar("R")
_CATCH_ALL = re.compile(r"(Imbalance|Orphan)-[A-Z]{3}")
_ACCOUNT_FIELDS = (
    *("name", "parent", "type", "commodity", "fraction", "code", "description", "notes", "color"),
    *("placeholder", "hidden", "tax_related", "higher_limit", "lower_limit"),
)
_TRANSACTION_FIELDS = ("date", "num", "description", "currency", "notes", "link", "void_reason")


def is_catch_all(path: str) -> bool:
    """GnuCash makes these accounts for amounts with nowhere to go, and keeps them after the slip is put right."""
    return _CATCH_ALL.fullmatch(path) is not None


def differences(start: Book, end: Book) -> Iterator[Difference]:
    """A record that was deleted and entered again counts as the same record."""
    if start.storage != end.storage:
        yield Difference(("storage",), f"the book was saved as {end.storage}, and was {start.storage}")
    paths = _account_successors(start, end)
    yield from _of_accounts(start, end, paths)
    earlier = _under_new_names(start, paths)
    later = _paired_transactions(earlier, end.transactions)
    for guid, old in earlier.items():
        if guid not in later:
            yield Difference(("transactions", guid), f"{named(old)} was deleted")
        elif old != (new := end.transactions[later[guid]]):
            yield from _of_transaction(old, new)
    for guid in _unpaired(end.transactions, later):
        one = end.transactions[guid]
        yield Difference(("transactions", guid), f"{named(one)} was added, with {amounts(one)}", added=True)
    yield from _of_table(
        "templates", start.templates, end.templates, lambda one: f"the template {shown(one.description)}"
    )
    yield from _of_table("others", start.others, end.others, lambda one: f"the {one.kind} {shown(one.name)}")
    for name in sorted(start.options.keys() | end.options.keys()):
        if (before := start.options.get(name)) != (after := end.options.get(name)):
            yield Difference(("options", name), f"the option {shown(name)} {_changed(before, after)}")


def successors(start: Book, end: Book) -> dict[str, str]:
    """For each transaction of `start` that is still there, its GUID in `end`."""
    return _paired_transactions(_under_new_names(start, _account_successors(start, end)), end.transactions)


def new_transactions(start: Book, end: Book) -> list[Transaction]:
    return [end.transactions[guid] for guid in _unpaired(end.transactions, successors(start, end))]


def named(transaction: Transaction) -> str:
    number = f" (no. {shown(transaction.num)})" if transaction.num else ""
    return f"{shown(transaction.description) if transaction.description else 'a row'}{number} of {transaction.date}"


def amounts(transaction: Transaction) -> str:
    return in_words(split for split in transaction.splits if split.value or split.quantity)


def in_words(splits: Iterable[Split]) -> str:
    """Debits first, and otherwise in no order that depends on how they were entered."""
    words = (
        f"{shown(one.account)} {'credit' if one.value < 0 else 'debit'} {spelt(abs(one.value))}"
        + ("" if one.quantity == one.value else f" ({spelt(one.quantity)} of its own units)")
        for one in sorted(splits, key=lambda one: (one.value < 0, one.account, one.value))
    )
    return listed(words, " and ")


def _paired(old: Mapping[str, R], new: Mapping[str, R], *likenesses: Callable[[R], Hashable]) -> dict[str, str]:
    """Pairs keys one to one: all that are alike in the first way, then those of the rest that are in the next."""
    pairs: dict[str, str] = {}
    for likeness in likenesses:
        if len(pairs) == len(old):
            break
        free: dict[Hashable, list[str]] = {}
        for key in reversed(_unpaired(new, pairs)):
            free.setdefault(likeness(new[key]), []).append(key)
        for key, record in old.items():
            if key not in pairs and (alike := free.get(likeness(record))):
                pairs[key] = alike.pop()
    return pairs


def _unpaired(new: Mapping[str, object], pairs: Mapping[str, str]) -> list[str]:
    taken = set(pairs.values())
    return [key for key in new if key not in taken]


def _account_successors(start: Book, end: Book) -> dict[str, str]:
    return _paired(start.accounts, end.accounts, lambda one: one.guid, lambda one: (one.parent, one.name))


def _under_new_names(start: Book, paths: Mapping[str, str]) -> dict[str, Transaction]:
    """So that renaming an account is one change, and not one for each of its splits."""
    if all(old == new for old, new in paths.items()):
        return start.transactions
    return {
        guid: replace(one, splits=tuple(replace(s, account=paths.get(s.account, s.account)) for s in one.splits))
        for guid, one in start.transactions.items()
    }


def _paired_transactions(old: Mapping[str, Transaction], new: Mapping[str, Transaction]) -> dict[str, str]:
    def content(one: Transaction) -> Hashable:
        splits = sorted(_splits(one).values(), key=lambda split: (split.account, split.value, split.memo))
        return replace(one, guid="", splits=tuple(splits))

    untouched = {guid: guid for guid, one in old.items() if one == new.get(guid)}
    return untouched | _paired(
        {guid: one for guid, one in old.items() if guid not in untouched},
        {guid: one for guid, one in new.items() if guid not in untouched},
        lambda one: (one.guid, content(one)),
        content,
        lambda one: one.guid,
        lambda one: (one.date, folded(one.num), folded(one.description)),
    )


def _splits(transaction: Transaction) -> dict[str, Split]:
    """Without the empty line that stays in Imbalance once a remainder is gone."""
    return {
        str(index): split
        for index, split in enumerate(transaction.splits)
        if split.value or split.quantity or split.memo or not is_catch_all(split.account)
    }


def _of_accounts(start: Book, end: Book, paths: Mapping[str, str]) -> Iterator[Difference]:
    for path, old in start.accounts.items():
        if path not in paths:
            yield Difference(("accounts", path), f"the account {shown(path)} was deleted")
            continue
        new = end.accounts[paths[path]]
        if old.parent is not None and paths.get(old.parent) == new.parent is not None:
            new = replace(new, parent=old.parent)
        if old != new:
            yield from _of_fields(("accounts", path), f"the account {shown(path)}", old, new, _ACCOUNT_FIELDS)
    used = once(lambda: {split.account for one in end.transactions.values() for split in _splits(one).values()})
    for path in _unpaired(end.accounts, paths):
        if not is_catch_all(path) or path in used():
            words = f"the account {shown(path)} was added, of type {printable(end.accounts[path].type[:20])}"
            yield Difference(("accounts", path), words, added=True)


def _of_transaction(old: Transaction, new: Transaction) -> Iterator[Difference]:
    path, before, after = ("transactions", old.guid), _splits(old), _splits(new)
    yield from _of_fields(path, named(old), old, new, _TRANSACTION_FIELDS)

    def money(split: Split) -> Hashable:
        return split.account, split.value, split.quantity

    if not len(before) == len(after) == len(_paired(before, after, money)):
        words = f"the splits of {named(old)} changed from {in_words(before.values())} to {in_words(after.values())}"
        yield Difference((*path, "splits"), words)
    # Apart from `splits`, so that a task which lets an amount move does not let its old line stay behind.
    empty, were_empty = ([one for one in side.values() if not (one.value or one.quantity)] for side in (after, before))
    if len(empty) > len(were_empty) and new.void_reason is None:
        accounts = listed(shown(one.account) for one in empty)
        yield Difference((*path, "empty_splits"), f"{named(old)} was left with a split of no amount in {accounts}")
    pairs = _paired(before, after, lambda one: one, money, lambda one: one.account, lambda one: one.value < 0)
    for key, split in before.items():
        if key in pairs:
            what = f"the split of {named(old)} in {shown(split.account)}"
            yield from _of_fields(path, what, split, after[pairs[key]], ("memo", "action", "reconcile"))


def _of_fields(
    path: tuple[str, ...], what: str, old: Account | Transaction | Split, new: object, names: Iterable[str]
) -> Iterator[Difference]:
    for name in names:
        if (before := getattr(old, name)) != (after := getattr(new, name)):
            yield Difference((*path, name), f"{what}: {name.replace('_', ' ')} {_changed(before, after)}")


def _of_table(
    table: str, old: Mapping[str, R], new: Mapping[str, R], words: Callable[[R], str]
) -> Iterator[Difference]:
    for key, record in old.items():
        if record != new.get(key):
            yield Difference((table, key), f"{words(record)} was {'changed' if key in new else 'deleted'}")
    for key, record in new.items():
        if key not in old:
            yield Difference((table, key), f"{words(record)} was added", added=True)


def _changed(before: object, after: object) -> str:
    return f"changed from {shown(before)} to {shown(after)}"
