"""The records of a book in GnuCash's SQLite tables."""

from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection, OperationalError
from typing import Any, TypeVar

import msgspec

from deskproof.checkers.formats.gnucash.book import Account, Other
from deskproof.checkers.formats.gnucash.stored import (
    MOST_SPLITS,
    OTHER_KINDS,
    Slots,
    Stored,
    StoredSplit,
    StoredTransaction,
    amount,
    not_a_book,
    other,
    past_limit,
    with_slots,
)
from deskproof.checkers.formats.sqlite import database

R = TypeVar("R")
_MOST_ROWS = 4 * MOST_SPLITS
_BATCH = 500
_FRAME, _LIST = 9, 8
_CORE = ("books", "commodities", "accounts", "transactions", "splits", "slots")
_PARTS = {"recurrences": "obj_guid", "budget_amounts": "budget_guid", "taxtable_entries": "taxtable"}
"""Tables whose rows belong to one of the others, and the column that says which."""
_SLOTS = """
    obj_guid, name, slot_type, ifnull(CAST(CASE slot_type
        WHEN 1 THEN int64_val WHEN 2 THEN double_val WHEN 3 THEN numeric_val_num || '/' || numeric_val_denom
        WHEN 4 THEN string_val WHEN 6 THEN timespec_val WHEN 10 THEN gdate_val ELSE guid_val END AS TEXT), '')
    FROM slots"""
_ACCOUNTS = """
    guid, name, account_type, commodity_guid, commodity_scu, parent_guid, ifnull(code, ''), ifnull(description, ''),
    ifnull(hidden, 0), ifnull(placeholder, 0) FROM accounts"""
_TRANSACTIONS = "guid, ifnull(post_date, ''), ifnull(num, ''), ifnull(description, ''), currency_guid FROM transactions"
_SPLITS = """
    guid, tx_guid, account_guid, value_num, value_denom, quantity_num, quantity_denom, ifnull(memo, ''),
    ifnull(action, ''), reconcile_state FROM splits"""
_NONE: Slots = {}


def records(data: bytes, name: str) -> Stored:
    with database(data, name) as connection:
        tables = {table for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if missing := [table for table in _CORE if table not in tables]:
            raise not_a_book(f"the database has no table {missing[0]!r}")
        # The built-in decoding of text is twice as quick as the one that forgives bytes which are not UTF-8.
        forgiving, connection.text_factory = connection.text_factory, str
        with suppress(OperationalError):
            return _Tables(connection, tables).stored()
        connection.text_factory = forgiving
        return _Tables(connection, tables).stored()


class _Tables:
    def __init__(self, connection: Connection, tables: set[str]) -> None:
        self._connection, self._tables = connection, tables
        self._commodities = dict(self._rows("guid, mnemonic FROM commodities", tuple[str, str]))
        self._slots: dict[str, dict[str, str]] = {}
        self._frames: dict[str, list[str]] = {}
        for owner, path, kind, text in self._rows(_SLOTS, tuple[str, str, int, str]):
            if kind in (_FRAME, _LIST):
                self._frames.setdefault(owner, []).append(text)
            else:
                self._slots.setdefault(owner, {})[path] = text

    def stored(self) -> Stored:
        books = list(self._rows("guid, root_account_guid, root_template_guid FROM books", tuple[str, str, str]))
        if not books:
            raise ValueError("its table of books is empty")
        guid, root, template_root = books[0]
        accounts = list(self._accounts())
        # A book that was saved under several names can hold more than one root of templates.
        roots = {template_root, *(one.guid for one in accounts if one.type == "ROOT")} - {root}
        return Stored("sqlite", guid, self._slots_of(guid), accounts, roots, self._transactions(), dict(self._others()))

    def _rows(self, query: str, row: type[R]) -> Iterator[R]:
        cursor = self._connection.execute(f"SELECT {query}")
        for _ in range(_MOST_ROWS // _BATCH + 1):
            if not (rows := cursor.fetchmany(_BATCH)):
                return
            try:
                yield from msgspec.convert(rows, list[row])  # type: ignore[valid-type]
            except msgspec.ValidationError as error:
                cause = str(error).partition(" - ")[0]
                raise ValueError(f"the table {query.split()[-1]} holds a value of the wrong type: {cause}") from None
        raise past_limit(f"{_MOST_ROWS:,} rows in a table")

    def _slots_of(self, owner: str) -> Slots:
        """A frame's slots are stored under a GUID of the frame's own, with their whole paths as names."""
        if owner not in self._frames:
            return self._slots.get(owner, _NONE)
        found: dict[str, str] = {}
        waiting = [owner]
        while waiting:
            found.update(self._slots.pop(guid := waiting.pop(), _NONE))
            waiting += self._frames.pop(guid, [])
        return found

    def _accounts(self) -> Iterator[Account]:
        rows = self._rows(_ACCOUNTS, tuple[str, str, str, str | None, int, str | None, str, str, int, int])
        for guid, name, kind, commodity, fraction, parent, code, description, hidden, placeholder in rows:
            slots = {"hidden": str(hidden), "placeholder": str(placeholder), **self._slots_of(guid)}
            symbol = self._commodities.get(commodity or "")
            yield with_slots(Account(guid, name, parent, kind, symbol, fraction, code, description), slots)

    def _transactions(self) -> list[StoredTransaction]:
        splits: dict[str, list[StoredSplit]] = {}
        rows = self._rows(_SPLITS, tuple[str, str, str, int, int, int, int, str, str, str])
        for guid, owner, account, over, under, units_over, units_under, memo, action, state in rows:
            value = amount(over, under)
            quantity = value if over == units_over and under == units_under else amount(units_over, units_under)
            split = StoredSplit(account, value, quantity, memo, action, state, self._slots_of(guid))
            splits.setdefault(owner, []).append(split)
        return [
            StoredTransaction(
                guid, stamp, num, words, self._commodities.get(currency, ""), self._slots_of(guid), splits.get(guid, [])
            )
            for guid, stamp, num, words, currency in self._rows(_TRANSACTIONS, tuple[str, str, str, str, str])
        ]

    def _others(self) -> Iterator[tuple[str, Other]]:
        parts: dict[object, list[object]] = {}
        for table, column in _PARTS.items():
            for row in self._named(table):
                row.pop("id", None)  # Each saving numbers them anew.
                parts.setdefault(row.get(column), []).append(row)
        for row in self._named("commodities"):
            if row.get("namespace") not in ("CURRENCY", "ISO4217", "template"):
                key = f"{row.get('namespace')}:{row.get('mnemonic')}"
                yield key, other("security", str(row.get("fullname", key)), row.items())
        for kind, table, _ in OTHER_KINDS:
            for row in self._named(table):
                guid = str(row.get("guid"))
                name = row.get("name") or row.get("description") or row.get("id")
                name = name or self._commodities.get(row.get("commodity_guid", ""), "")
                yield guid, other(kind, str(name), [*row.items(), *parts.pop(guid, []), *self._slots_of(guid).items()])

    def _named(self, table: str) -> Iterator[dict[str, Any]]:
        """Each row's fields that are not empty. GnuCash adds a missing table when it opens the book."""
        if table in self._tables:
            columns = [column[0] for column in self._connection.execute(f"SELECT * FROM {table} LIMIT 0").description]
            for row in self._rows(f"* FROM {table}", tuple[Any, ...]):
                yield {column: value for column, value in zip(columns, row, strict=True) if value not in (None, "")}
