import gc
import gzip
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.gnucash import as_json, as_lines, may_be, read, read_path

PACKAGE = "deskproof.checkers.formats.gnucash"
ODD_TEXT = ["", " ", "0", "1/0", "-", "9" * 5000, "ROOT", "9999-12-31 23:00:00 -1200", "0001-01-01 00:00:00", "<a/>"]
ODD_SQL = ["NULL", "''", "0", "1.5", "x'ff'", "CAST(x'ff' AS TEXT)", "-9223372036854775808", "'ROOT'", "9"]
COLUMNS = {
    "accounts": ["name", "account_type", "commodity_guid", "commodity_scu", "parent_guid", "hidden"],
    "transactions": ["currency_guid", "num", "post_date", "description"],
    "splits": ["tx_guid", "account_guid", "reconcile_state", "value_num", "value_denom", "quantity_denom"],
    "slots": ["obj_guid", "name", "slot_type", "guid_val", "gdate_val"],
    "books": ["root_account_guid", "root_template_guid"],
}


def refusal(data):
    with pytest.raises(Unreadable, match=r"^books/a: ") as caught:
        read(data, "books/a")
    assert gc.isenabled()
    return str(caught.value)


def is_read_or_refused(data):
    may_be("", data)
    with suppress(Unreadable):
        book = read(data, "book")
        assert len(as_json(book)["transactions"]) == len(book.transactions) < len(as_lines(book))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x8c\x0d\x04\x09\x03\x02 ciphertext", "may be encrypted"),
        (b"Date,Amount\n", "neither XML nor SQLite"),
        (b"<gnc-account-example/>", "not a GnuCash book"),
        (b'<!DOCTYPE gnc-v2 [<!ENTITY a "b">]><gnc-v2>&a;</gnc-v2>', "DOCTYPE"),
        (b"<gnc-v2>" + b"<a>" * 300 + b"</a>" * 300 + b"</gnc-v2>", "nesting"),
    ],
)
def test_another_kind_of_file_is_refused_with_the_cause(data, cause):
    assert cause in refusal(data)


def test_a_truncated_book_is_refused_in_every_format(written):
    for data in (*written.values(), gzip.compress(written["xml"])):
        for length in (len(data) // 2, len(data) - 5):
            assert "truncated" in refusal(data[:length])


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("DROP TABLE splits", "no table 'splits'"),
        ("DELETE FROM books", "table of books is empty"),
        ("UPDATE splits SET value_denom = 0", "is not a number"),
        ("UPDATE splits SET value_num = 1.5", "splits holds a value of the wrong type"),
        ("UPDATE transactions SET post_date = 'soon'", "'soon' is not a date"),
        ("UPDATE accounts SET parent_guid = guid WHERE name = 'Assets'", "its own ancestor"),
        ("UPDATE accounts SET name = printf('%.3000c', 'a')", "past the limit of 4,096 characters"),
        ("UPDATE splits SET quantity_denom = 1000000000000000000 + rowid", "common denominator"),
    ],
)
def test_a_database_that_contradicts_itself_is_refused(altered, script, cause):
    assert cause in refusal(altered(script))


@pytest.mark.parametrize(
    ("pattern", "text", "cause"),
    [
        (rb"<split:quantity>.*", b"", "a split has no quantity"),
        (rb"<split:value>.*", b"<split:value>12.50</split:value>", "'12.50' is not an amount"),
        (rb"<trn:id .*", b"<trn:id>1</trn:id>", "two transactions have the GUID"),
        (rb"<act:id .*", b"<act:id>1</act:id>", "two accounts have one GUID"),
    ],
)
def test_xml_that_gnucash_would_misread_is_refused(written, pattern, text, cause):
    assert cause in refusal(re.sub(pattern, text, written["xml"]))


@pytest.mark.parametrize("limit", ["MOST_BYTES", "stored.MOST_ACCOUNTS", "stored.MOST_SPLITS"])
def test_a_book_past_a_limit_is_refused(written, monkeypatch, limit):
    monkeypatch.setattr(f"{PACKAGE}.{limit}", 10)
    assert "past the limit" in refusal(gzip.compress(written["xml"]))


def test_a_path_that_holds_no_whole_book_is_refused(written, tmp_path):
    (tmp_path / "open").write_bytes(written["sqlite"])
    (tmp_path / "open-wal").write_bytes(b"frames")
    for name, cause in (("gone", "missing"), (".", "not a regular file"), ("open", "still in open-wal")):
        with pytest.raises(Unreadable, match=cause):
            read_path(tmp_path / name)


@settings(max_examples=150)
@given(st.sampled_from(["xml", "sqlite", "gzip"]), st.randoms(use_true_random=False))
def test_flipped_bytes_raise_nothing_but_unreadable(written, storage, random):
    data = bytearray(written.get(storage) or gzip.compress(written["xml"], mtime=0))
    places = [place for place, byte in enumerate(data) if byte]
    for _ in range(3):
        data[random.choice(places)] = random.randrange(256)
    is_read_or_refused(bytes(data))


@settings(max_examples=150)
@given(st.data(), st.sampled_from(ODD_TEXT))
def test_odd_text_in_the_xml_raises_nothing_but_unreadable(written, data, text):
    xml = written["xml"].decode()
    tag = data.draw(st.sampled_from(sorted(set(re.findall(r"</([\w:-]+)>", xml)))))
    is_read_or_refused(re.sub(rf">[^<]*</{tag}>", f">{text}</{tag}>", xml, count=data.draw(st.integers(0, 2))).encode())


@settings(max_examples=150)
@given(st.sampled_from([(t, c) for t, columns in COLUMNS.items() for c in columns]), st.sampled_from(ODD_SQL))
def test_odd_values_in_the_tables_raise_nothing_but_unreadable(altered, place, value):
    table, column = place
    is_read_or_refused(altered(f"UPDATE OR IGNORE {table} SET {column} = {value} WHERE rowid % 2"))
