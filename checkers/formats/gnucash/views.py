"""A book as JSON and as a table."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from msgspec import to_builtins

from deskproof.checkers.formats.gnucash.book import Book, Transaction, spelt
from deskproof.checkers.words import printable

_WIDEST = 60


def as_json(book: Book) -> dict[str, Any]:
    """Amounts are exact, as `numerator/denominator`."""
    balances = book.balances()
    return {
        "format": book.storage,
        "accounts": {
            path: {**_plain(account), "balance": _ratio(balances[path])}
            for path, account in sorted(book.accounts.items())
        },
        "transactions": [
            {**_plain(one), "splits": list(map(_plain, one.splits)), "voided": one.void_reason is not None}
            for one in _by_date(book)
        ],
        "templates": [{**_plain(one), "splits": list(map(_plain, one.splits))} for one in book.templates.values()],
        "others": [{"kind": one.kind, "name": one.name} for one in book.others.values()],
        "options": book.options,
    }


def as_lines(book: Book) -> list[str]:
    return [printable(line).rstrip() for line in _lines(book)]


def _lines(book: Book) -> Iterator[str]:
    width = min(max(map(len, ["Account", *book.accounts])), _WIDEST)
    yield f"{'Account':{width}}  {'Type':10}  {'Balance':>16}"
    for path, balance in sorted(book.balances().items()):
        account = book.accounts[path]
        yield f"{path:{width}}  {account.type:10}  {spelt(balance):>16} {account.commodity or ''}"
    for one in _by_date(book):
        yield ""
        void = "" if one.void_reason is None else f"(voided: {one.void_reason})"
        yield "  ".join(filter(None, (one.date, one.num, one.description, void)))
        for split in one.splits:
            commodity = book.accounts[split.account].commodity
            units = "" if commodity == one.currency else f"({spelt(split.quantity)} {commodity}) "
            value = f"{spelt(split.value):>16} {one.currency}"
            yield f"  {split.account:{width}}  {split.reconcile:8}  {value}  {units}{split.memo}"
    for template in book.templates.values():
        yield ""
        yield f"Scheduled: {template.description}"
        for line in template.splits:
            yield f"  {line.account or '':{width}}  {f'debit {line.debit}' if line.debit else f'credit {line.credit}'}"


def _by_date(book: Book) -> list[Transaction]:
    return sorted(book.transactions.values(), key=lambda one: (one.date, one.guid))


def _plain(record: object) -> dict[str, Any]:
    fields: dict[str, Any] = to_builtins(record, enc_hook=_ratio)
    return fields


def _ratio(amount: Fraction) -> str:
    return f"{amount.numerator}/{amount.denominator}"
