import pytest
from msgspec.structs import replace

from deskproof.checkers.documents import DocumentLog, Saved
from deskproof.checkers.formats import Unreadable
from deskproof.checkers.gnucash import (
    Booking,
    account_added,
    balance_is,
    differences,
    entered,
    has_splits,
    no_imbalance,
)
from deskproof.fixtures.gnucash import books
from deskproof.fixtures.gnucash.books import CARD, CHECKING, PAYABLE
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages.gnucash_edits import IMBALANCE, AddAccount, Amend, AmendAccount, Delete, Enter, Mark, Resplit

FREIGHT, MATERIALS, _ = books.PURCHASES
OLD = books.transfer("2024-03-01", "Cobalt Freight", 12_000, PAYABLE, FREIGHT, "INV-7")
NEW = books.transfer("2024-03-05", "O'Dwyer Builders", 4_550, CHECKING, MATERIALS, "1042")
START = books.booked(Rng(2), books.empty_book(Rng(1)), [OLD])
(GUID,) = START.transactions
MOVED = {MATERIALS: 12_000, PAYABLE: -12_000}


def after(*edits):
    book = START
    for edit in edits:
        book = edit(book)
    return DocumentLog("gnucash", lambda: Saved(START, book))


def changes(*edits):
    return [one.path for one in differences(START, after(*edits).end)]


def rename(old, new):
    def path(text):
        return text and text.replace(old, new)

    def edit(book):
        accounts = {
            path(key): replace(one, name=path(one.name), parent=path(one.parent)) for key, one in book.accounts.items()
        }
        transactions = {
            guid: replace(one, splits=tuple(replace(split, account=path(split.account)) for split in one.splits))
            for guid, one in book.transactions.items()
        }
        return replace(book, accounts=accounts, transactions=transactions)

    return edit


@pytest.mark.parametrize(
    "typed",
    [
        NEW,
        replace(NEW, description="  o\u2019dwyer  builders "),
        replace(NEW, splits=dict(reversed(NEW.splits.items()))),
        replace(NEW, splits=NEW.splits | {FREIGHT: 0}),
    ],
)
def test_every_spelling_of_the_right_transaction_is_entered(typed):
    assert entered(after(Enter(typed)), NEW).holds is True


@pytest.mark.parametrize(
    ("wrong", "detail"),
    [
        ({"date": "2024-05-03"}, "expected the date “2024-03-05”, found “2024-05-03”"),
        ({"num": "10420"}, "expected the num “1042”, found “10420”"),
        ({"num": ""}, "expected the num “1042”, found empty"),
        ({"description": "O'Dwyer Builders Ltd"}, "found “O'Dwyer Builders Ltd”"),
        ({"splits": {MATERIALS: 4_551, CHECKING: -4_551}}, "debit 45.51"),
        ({"splits": {MATERIALS: -4_550, CHECKING: 4_550}}, "found “Assets:Checking” debit 45.50"),
        ({"splits": {MATERIALS: 4_550, CARD: -4_550}}, "“Liabilities:Company Card” credit 45.50"),
        ({"splits": {CHECKING: -4_550}}, "“Imbalance-USD” debit 45.50"),
        ({"splits": NEW.splits | {FREIGHT: 100, CARD: -100}}, "debit 1.00"),
    ],
)
def test_a_transaction_that_is_wrong_in_one_way_is_not_entered(wrong, detail):
    found = entered(after(Enter(replace(NEW, **wrong))), NEW)
    assert found.holds is False
    assert detail in found.detail


def test_a_transaction_must_be_new_and_entered_once():
    assert entered(after(), OLD).holds is False
    assert entered(after(Delete(GUID), Enter(OLD)), OLD).holds is False
    assert entered(after(Enter(OLD)), OLD).holds is True
    twice = entered(after(Enter(NEW), Enter(NEW)), NEW)
    assert (twice.holds, twice.detail.endswith("was entered 2 times")) == (False, True)


def test_what_the_brief_leaves_open_is_free():
    assert entered(after(Enter(NEW)), replace(NEW, num="", description="")).holds is True


def test_the_same_figure_in_another_currency_is_not_entered():
    found = entered(after(Enter(NEW), AmendAccount(MATERIALS, "commodity", "EUR")), NEW)
    assert (found.holds, "“EUR”" in found.detail) == (False, True)


@pytest.mark.parametrize("route", [[Resplit(GUID, MOVED)], [Delete(GUID), Enter(replace(OLD, splits=MOVED))]])
def test_editing_and_entering_anew_are_the_same_change(route):
    assert has_splits(after(*route), GUID, MOVED).holds is True
    assert changes(*route) == [("transactions", GUID, "splits")]


@pytest.mark.parametrize(
    ("route", "detail"),
    [
        ([], "found “Expenses:Purchases:Freight” debit 120.00"),
        ([Enter(replace(OLD, splits=MOVED))], "found “Expenses:Purchases:Freight” debit 120.00"),
        ([Delete(GUID)], "found it deleted"),
        ([Delete(GUID), Enter(replace(OLD, splits=MOVED, date="2024-03-02"))], "found it deleted"),
    ],
)
def test_a_second_transaction_does_not_correct_the_first(route, detail):
    found = has_splits(after(*route), GUID, MOVED)
    assert (found.holds, detail in found.detail) == (False, True)


@pytest.mark.parametrize(
    ("account", "holds"),
    [
        (AddAccount("Assets", "Cash Box", "CASH"), True),
        (AddAccount("Assets", "cash box", "CASH"), True),
        (AddAccount("Assets", "Cash Box", "ASSET"), False),
        (AddAccount("Assets", "Cash Box 2", "CASH"), False),
        (AddAccount(CHECKING, "Cash Box", "CASH"), False),
        (rename("Savings", "Cash Box"), False),
    ],
)
def test_a_new_account_needs_its_name_parent_and_type(account, holds):
    assert account_added(after(account), "Assets:Cash Box", "CASH").holds is holds


@pytest.mark.parametrize(
    ("name", "value", "detail"),
    [
        ("hidden", True, "hidden"),
        ("placeholder", True, "a placeholder"),
        ("commodity", "EUR", "in “EUR”"),
        ("parent", None, "under another parent"),
    ],
)
def test_a_new_account_must_be_fit_for_use_where_it_was_asked_for(name, value, detail):
    log = after(AddAccount("Assets", "Till", "CASH"), AmendAccount("Assets:Till", name, value))
    found = account_added(log, "Assets:Till", "CASH")
    assert (found.holds, found.detail.endswith(detail)) == (False, True)


def test_an_emptied_line_left_in_the_old_account_is_a_difference_of_its_own():
    route = Delete(GUID), Enter(replace(OLD, splits=MOVED | {FREIGHT: 0}))
    assert [path[2] for path in changes(*route)] == ["splits", "empty_splits"]


def test_a_balance_shows_expected_and_found():
    assert balance_is(after(Enter(NEW)), CHECKING, -4_550).holds is True
    assert balance_is(after(), FREIGHT, 0).detail.endswith("expected 0.00, found 120.00")
    assert balance_is(after(), "Assets:Gone", 0).holds is False


def test_remainders_that_cancel_out_are_still_in_imbalance():
    over, under = (Enter(Booking("2024-03-05", "A slip", {CHECKING: cents})) for cents in (5, -5))
    assert no_imbalance(after(over, under)).holds is False
    assert no_imbalance(after(over, Delete(over.guid_in(START)))).holds is True


def test_a_book_that_cannot_be_read_leaves_each_finding_unknown():
    def load():
        raise Unreadable("book: truncated")

    log = DocumentLog("gnucash", load)
    found = entered(log, NEW), has_splits(log, GUID, MOVED), account_added(log, "A", "BANK"), no_imbalance(log)
    assert {one.holds for one in (*found, balance_is(log, CHECKING, 0))} == {None}


@pytest.mark.parametrize(
    ("edit", "path"),
    [
        *((Amend(GUID, name, "x"), ("transactions", GUID, name)) for name in ("date", "num", "description", "notes")),
        *((Amend(GUID, name, "x"), ("transactions", GUID, name)) for name in ("currency", "link", "void_reason")),
        (Mark(GUID, "c"), ("transactions", GUID, "reconcile")),
        (Delete(GUID), ("transactions", GUID)),
        (AddAccount(None, "Other", "BANK"), ("accounts", "Other")),
        *((AmendAccount(CARD, name, "x"), ("accounts", CARD, name)) for name in ("type", "code", "notes", "color")),
        *((AmendAccount(CARD, name, True), ("accounts", CARD, name)) for name in ("hidden", "placeholder")),
        (AmendAccount(CARD, "parent", "Assets"), ("accounts", CARD, "parent")),
        (rename("Purchases", "Bought"), ("accounts", "Expenses:Purchases", "name")),
        (
            lambda book: replace(book, accounts={k: v for k, v in book.accounts.items() if k != CARD}),
            ("accounts", CARD),
        ),
        (lambda book: replace(book, options={"Business/Company ID": "7"}), ("options", "Business/Company ID")),
        (lambda book: replace(book, storage="sqlite"), ("storage",)),
    ],
)
def test_each_thing_that_a_user_can_change_is_one_difference(edit, path):
    assert changes(edit) == [path]


def test_a_mark_on_a_split_that_was_moved_is_a_difference_of_its_own():
    assert [path[2] for path in changes(Resplit(GUID, MOVED), Mark(GUID, "c"))] == ["splits", "reconcile"]


@pytest.mark.parametrize(
    "route",
    [
        [Delete(GUID), Enter(OLD)],
        [Enter(OLD), Delete(GUID)],
        [AddAccount(None, IMBALANCE, "BANK")],
        [AddAccount(None, IMBALANCE, "BANK"), Delete(GUID), Enter(replace(OLD, splits=OLD.splits | {IMBALANCE: 0}))],
        [AmendAccount(CARD, "guid", "made again")],
    ],
)
def test_a_slip_that_was_put_right_is_no_difference(route):
    assert changes(*route) == []


def test_each_finding_gives_its_values_in_cents():
    def data(found):
        return found.expected, found.found

    def splits(cents):
        return [{"account": account, "cents": amount} for account, amount in cents.items()]

    (wanted,), (found,) = data(entered(after(Enter(replace(NEW, date="2024-03-06"))), NEW))
    assert (wanted["date"], found["date"], found["num"]) == ("2024-03-05", "2024-03-06", "1042")
    assert {one["account"]: one["cents"] for one in found["splits"]} == NEW.splits
    assert data(has_splits(after(Delete(GUID)), GUID, MOVED)) == (splits(MOVED), None)
    assert data(balance_is(after(), FREIGHT, 500)) == (500, 12_000)
    assert data(account_added(after(), "Assets:Safe", "CASH")) == (
        [{"path": "Assets:Safe", "type": "CASH", "flaws": []}],
        [],
    )
    assert data(no_imbalance(after())) == ([], [])
