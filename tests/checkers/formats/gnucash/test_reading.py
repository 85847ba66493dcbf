import gzip
import json
import re
from fractions import Fraction

import pytest

from deskproof.checkers.formats.gnucash import as_json, as_lines, may_be, read, read_path
from deskproof.checkers.formats.gnucash.book import Template, TemplateSplit, spelt
from deskproof.checkers.gnucash import differences

CHECKING = "(SELECT guid FROM accounts WHERE name = 'Checking')"
SLOT = "INSERT INTO slots(obj_guid, name, slot_type, string_val, guid_val) VALUES"
CUSTOMER = """<gnc:GncCustomer xmlns:cust="http://www.gnucash.org/XML/cust"><cust:guid>c1</cust:guid>
<cust:name>Alder</cust:name><cust:notes>{}</cust:notes><cust:since><ts:date>{}</ts:date></cust:since></gnc:GncCustomer>"""


def with_xml(written, text):
    return read(written["xml"].replace(b"</gnc:book>", text.encode() + b"</gnc:book>"), "book")


def test_the_three_formats_give_the_same_accounts_and_transactions(written):
    plain, packed, tables = (
        read(data, "book") for data in (written["xml"], gzip.compress(written["xml"]), written["sqlite"])
    )
    assert plain == packed
    assert (plain.accounts, plain.transactions) == (tables.accounts, tables.transactions)
    assert sum(plain.balances().values()) == 0 < plain.balances()["Assets:Checking"]


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"), id="Notepad"),
        pytest.param(lambda data: data.decode().replace("utf-8", "utf-16").encode("utf-16"), id="UTF-16"),
        pytest.param(lambda data: data + b"<!-- Local variables: -->\n", id="a closing comment"),
        pytest.param(lambda data: re.sub(rb'("guid">)(\w+)', rb"\1\n  \2\n", data), id="reindented"),
        pytest.param(lambda data: gzip.compress(data[:999]) + gzip.compress(data[999:]), id="two gzip members"),
    ],
)
def test_another_saving_of_the_xml_reads_the_same(written, saved):
    assert read(saved(written["xml"]), "book") == read(written["xml"], "book")


def test_a_book_is_told_by_its_content(written, altered):
    assert all(may_be("", data) for data in (*written.values(), gzip.compress(written["xml"])[:900]))
    assert not any(may_be("", data) for data in (b"", b"a,b\n", b"<html/>"))


def test_reading_a_path_leaves_nothing_beside_it(written, tmp_path):
    (tmp_path / "book.xml").write_bytes(written["sqlite"])
    assert read_path(tmp_path / "book.xml").storage == "sqlite"
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("book.xml", written["sqlite"])]


def test_amounts_are_exact_past_the_reach_of_floats(altered):
    book = read(altered("UPDATE splits SET value_num = 9007199254740993, quantity_num = 7, quantity_denom = -10"), "b")
    (split, *_), *_ = (one.splits for one in book.transactions.values())
    assert (split.value, split.quantity) == (Fraction(9007199254740993, 100), 70)
    assert as_json(book)["transactions"][0]["splits"][0]["value"] == "9007199254740993/100"


@pytest.mark.parametrize(
    ("amount", "text"), [("-240901/200", "-1,204.505"), ("0", "0.00"), ("-1/2", "-0.50"), ("1/3", "1/3")]
)
def test_an_amount_is_spelt_without_rounding(amount, text):
    assert spelt(Fraction(amount)) == text


def test_a_voided_transaction_has_its_reason(altered):
    data = altered(f"""{SLOT} ((SELECT min(guid) FROM transactions), 'void-reason', 4, 'Lost', NULL);
        UPDATE splits SET reconcile_state = 'v' WHERE tx_guid = (SELECT min(guid) FROM transactions)""")
    (voided,) = (one for one in json.loads(json.dumps(as_json(read(data, "b"))))["transactions"] if one["voided"])
    assert (voided["void_reason"], [split["reconcile"] for split in voided["splits"]]) == ("Lost", ["v", "v"])
    assert sum("(voided: Lost)" in line for line in as_lines(read(data, "b"))) == 1


def test_a_template_in_sqlite_is_in_no_register(written, altered):
    data = altered(f"""
        INSERT INTO accounts SELECT 'a', 'sx', 'BANK', NULL, 1, 0, root_template_guid, '', '', 0, 0 FROM books;
        INSERT INTO transactions VALUES ('t', '', '', NULL, NULL, 'Rent');
        INSERT INTO splits VALUES ('s', 't', 'a', '', '', 'n', NULL, 0, 100, 0, 1, NULL);
        {SLOT} ('s', 'sched-xaction', 9, NULL, 'f'), ('f', 'sched-xaction/account', 5, NULL, {CHECKING}),
            ('f', 'sched-xaction/credit-formula', 4, '70*2', NULL), ('f', 'sched-xaction/loop', 9, NULL, 's')""")
    book, before = read(data, "b"), read(written["sqlite"], "b")
    assert book.templates == {"t": Template("Rent", (TemplateSplit("Assets:Checking", "", "70*2", ""),))}
    assert (book.accounts, book.transactions) == (before.accounts, before.transactions)


def test_a_template_in_xml_is_in_no_register(written):
    book = with_xml(
        written,
        """<gnc:template-transactions>
        <gnc:account><act:name>sx</act:name><act:id>a</act:id><act:type>BANK</act:type></gnc:account>
        <gnc:transaction><trn:id>t</trn:id><trn:description>Rent</trn:description><trn:splits><trn:split>
        <split:reconciled-state>n</split:reconciled-state><split:value>0/1</split:value>
        <split:quantity>0/1</split:quantity><split:account>a</split:account>
        </trn:split></trn:splits></gnc:transaction></gnc:template-transactions>""",
    )
    assert [one.words for one in differences(read(written["xml"], "b"), book)] == ["the template “Rent” was added"]


def test_a_business_record_changes_with_its_fields_and_not_with_the_time_zone(written):
    first, moved, edited = (
        with_xml(written, CUSTOMER.format(notes, stamp))
        for notes, stamp in (
            ("", "2024-03-05 00:00:00 -0500"),
            ("", "2024-03-05 05:00:00 +0000"),
            ("Late", "2024-03-05 05:00:00 +0000"),
        )
    )
    assert first == moved
    assert [one.words for one in differences(first, edited)] == ["the customer “Alder” was changed"]


def test_a_budget_in_sqlite_changes_with_its_amounts(altered):
    script = """CREATE TABLE budgets(guid, name); CREATE TABLE budget_amounts(id, budget_guid, amount_num);
        INSERT INTO budgets VALUES ('b', 'Plan'); INSERT INTO budget_amounts VALUES ({}, 'b', {})"""
    first, resaved, edited = (read(altered(script.format(*row)), "b") for row in ((1, 50), (2, 50), (1, 60)))
    assert first == resaved
    assert [one.words for one in differences(first, edited)] == ["the budget “Plan” was changed"]


def test_only_options_that_are_set_are_read(altered):
    data = altered(f"""{SLOT} ((SELECT guid FROM books), 'options', 9, NULL, 'f'),
        ('f', 'options/Business/Company Name', 4, 'Alder', NULL), ('f', 'options/Accounts/Trading', 4, 'f', NULL)""")
    assert read(data, "b").options == {"Business/Company Name": "Alder"}


def test_the_defaults_that_gnucash_5_stores_are_no_change_and_a_balance_limit_is_one(written, altered):
    start = read(written["sqlite"], "b")
    applied = f"""{SLOT} ((SELECT guid FROM books), 'options', 9, NULL, 'f'),
        ({CHECKING}, 'balance-limit', 9, NULL, 'g'), ('f', 'options/Business/Default Invoice Report', 4,
        '5123a759ceb9483abf2182d01c140e8d/Printable Invoice', NULL);"""
    assert list(differences(start, read(altered(applied), "b"))) == []
    limit = """INSERT INTO slots(obj_guid, name, slot_type, numeric_val_num, numeric_val_denom)
        VALUES ('g', 'balance-limit/lower-value', 3, 0, 1)"""
    assert [one.words for one in differences(start, read(altered(applied + limit), "b"))] == [
        "the account “Assets:Checking”: lower limit changed from empty to “0/1”"
    ]


def test_two_accounts_of_one_path_keep_their_own_balances(written, altered):
    before, book = (
        read(written["sqlite"], "b"),
        read(altered("UPDATE accounts SET name = 'Checking' WHERE name = 'Savings'"), "b"),
    )
    twin = f"Assets:Checking [{before.accounts['Assets:Savings'].guid}]"
    assert book.balances()[twin] == before.balances()["Assets:Savings"]
    assert book.balances()["Assets:Checking"] == before.balances()["Assets:Checking"]


def test_what_has_lost_its_account_or_parent_goes_where_gnucash_puts_it(written, altered):
    before, book = (
        read(written["sqlite"], "b"),
        read(altered("DELETE FROM accounts WHERE name IN ('Assets', 'Sales')"), "b"),
    )
    assert book.balances()["Checking"] == before.balances()["Assets:Checking"]
    assert book.balances()["Orphan-USD"] == before.balances()["Income:Sales"]


def test_text_that_is_not_utf_8_does_not_hide_the_book(altered):
    book = read(altered("UPDATE transactions SET description = CAST(x'436166e9' AS TEXT)"), "b")
    assert {one.description for one in book.transactions.values()} == {"Caf\ufffd"}


def test_the_table_spells_out_control_characters(altered):
    lines = as_lines(read(altered("UPDATE splits SET memo = 'a' || char(27, 10) || 'b'"), "b"))
    assert all(line.isprintable() for line in lines)
    assert any(line.endswith(r"a\x1b\nb") for line in lines)
