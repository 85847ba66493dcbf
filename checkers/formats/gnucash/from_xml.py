"""The records of a book in GnuCash's XML, version 2."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from deskproof.checkers.formats.gnucash.book import Account
from deskproof.checkers.formats.gnucash.days import moment
from deskproof.checkers.formats.gnucash.stored import (
    GNC,
    OTHER_KINDS,
    Slots,
    Stored,
    StoredSplit,
    StoredTransaction,
    amount,
    not_a_book,
    other,
    with_slots,
)
from deskproof.checkers.formats.xml import Element, elements, root_tag

_BOOK = "{http://www.gnucash.org/XML/book}"
_OTHERS = {kind.tag: kind.name for kind in OTHER_KINDS} | {f"{GNC}commodity": "security"}
_TAGS = (f"{GNC}transaction", f"{GNC}account", f"{_BOOK}id", f"{_BOOK}slots", *_OTHERS)
_LONGEST_KEY = 256
"""Of a slot's whole path, which each slot below it repeats."""
_AMOUNT = re.compile(r"([-+]?\d{1,19})(?:\s*/\s*(-?\d{1,19}))?")


class _Fields:
    """An element's children, by their names without a namespace."""

    def __init__(self, element: Element | None) -> None:
        self._children = {} if element is None else {_local(child.tag): child for child in element}

    def get(self, name: str) -> Element | None:
        return self._children.get(name)

    def text(self, name: str) -> str:
        child = self._children.get(name)
        return "" if child is None else child.text or ""

    def word(self, name: str) -> str:
        return self.text(name).strip()

    def required(self, name: str, owner: str) -> str:
        if not (word := self.word(name)):
            raise ValueError(f"{owner} has no {name}")
        return word

    def within(self, name: str) -> "_Fields":
        return _Fields(self._children.get(name))


def records(data: bytes, name: str) -> Stored:
    if (root := root_tag(data, name)) != "gnc-v2":
        raise not_a_book(f"its XML starts with {root.rpartition('}')[2][:40]!r}, not 'gnc-v2'")
    stored = Stored("xml")
    for element in elements(data, name, _TAGS):
        if element.tag == f"{GNC}transaction":
            stored.transactions.append(_transaction(_Fields(element)))
        elif element.tag == f"{GNC}account":
            stored.accounts.append(_account(_Fields(element)))
            if next(element.iterancestors(f"{GNC}template-transactions"), None) is not None:
                stored.template_roots.add(stored.accounts[-1].guid)
        elif element.tag == f"{_BOOK}id":
            stored.guid = (element.text or "").strip()
        elif element.tag == f"{_BOOK}slots":
            stored.slots = _slots(element)
        else:
            _add_other(stored, _OTHERS[element.tag], element)
        element.clear()
    return stored


def _account(fields: _Fields) -> Account:
    account = Account(
        fields.required("id", "an account"),
        fields.text("name"),
        fields.word("parent") or None,
        fields.required("type", "an account"),
        fields.within("commodity").word("id") or None,
        int(fields.word("commodity-scu")[:19] or 0),
        fields.text("code"),
        fields.text("description"),
    )
    return with_slots(account, _slots(fields.get("slots")))


def _transaction(fields: _Fields) -> StoredTransaction:
    splits = fields.get("splits")
    return StoredTransaction(
        fields.required("id", "a transaction"),
        fields.within("date-posted").word("date"),
        fields.text("num"),
        fields.text("description"),
        fields.within("currency").word("id"),
        _slots(fields.get("slots")),
        [] if splits is None else [_split(_Fields(split)) for split in splits],
    )


def _split(fields: _Fields) -> StoredSplit:
    value, quantity = fields.required("value", "a split"), fields.required("quantity", "a split")
    return StoredSplit(
        fields.word("account"),
        exact := _amount(value),
        exact if quantity == value else _amount(quantity),
        fields.text("memo"),
        fields.text("action"),
        fields.required("reconciled-state", "a split"),
        _slots(fields.get("slots")),
    )


@lru_cache(maxsize=1024)
def _amount(text: str) -> Fraction:
    if not (found := _AMOUNT.fullmatch(text)):
        raise ValueError(f"{text[:40]!r} is not an amount")
    return amount(int(found[1]), int(found[2] or 1))


def _slots(frame: Element | None) -> Slots:
    return {} if frame is None else dict(_flattened(frame, ""))


def _flattened(frame: Element, prefix: str) -> Iterator[tuple[str, str]]:
    for slot in frame:
        fields = _Fields(slot)
        if (value := fields.get("value")) is None:
            continue
        path = (prefix + fields.text("key"))[:_LONGEST_KEY]
        if value.get("type") == "frame":
            yield from _flattened(value, f"{path}/")
        else:
            yield path, (value[0].text or "").strip() if len(value) else value.text or ""


def _add_other(stored: Stored, kind: str, element: Element) -> None:
    fields = _Fields(element)
    key = fields.word("guid") or fields.word("id")
    if kind == "security":
        if fields.word("space") in ("CURRENCY", "ISO4217", "template"):  # GnuCash adds these as they come into use.
            return
        key = f"{fields.word('space')}:{key}"
    name = fields.text("name") or fields.text("description") or fields.within("commodity").word("id")
    stored.others[key] = other(kind, name or fields.word("id"), _leaves(element, ""))


def _leaves(element: Element, path: str) -> Iterator[tuple[str, str]]:
    """Without what differs between two savings of one record: order, layout, empty fields and time zones."""
    for child in element:
        name, text = _local(child.tag), (child.text or "").strip()
        if len(child):
            yield from _leaves(child, f"{path}/{_Fields(child).text('key') or name}"[:_LONGEST_KEY])
        elif text:
            is_stamp = child.tag == "{http://www.gnucash.org/XML/ts}date"
            yield f"{path}/{name}", str(moment(text)[0]) if is_stamp else text


@lru_cache(maxsize=512)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
