import msgspec
import pytest
from msgspec.structs import replace

from deskproof.checkers.changes import nothing_else
from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Evidence
from deskproof.fixtures import Rng
from deskproof.fixtures.company import company
from deskproof.fixtures.gnucash.builder import BookBuilder
from deskproof.tasks.days import CorrectTransaction, EnterTransaction
from deskproof.tasks.days.deeds import AnyDeed
from deskproof.tasks.days.key import Key
from deskproof.tasks.days.ledger import Ledger, _Item
from deskproof.tasks.gnucash import PAYABLE, books
from deskproof.tasks.pages.gnucash_edits import AddAccount, Amend, Delete, Enter, Mark, Resplit

SUPPLIER, (FREIGHT, MATERIALS, _) = f"{PAYABLE}:Abbot", books.PURCHASES
OLD = books.transfer("2027-01-20", "Invoice", 900, SUPPLIER, FREIGHT, "70")
NEW = books.transfer("2027-01-21", "Invoice", 500, SUPPLIER, MATERIALS, "71")


def builder():
    made = BookBuilder(Rng(1), company(Rng(1)))
    made.add_account(SUPPLIER, "LIABILITY")
    made.enter(OLD)
    return made


START = builder().build().value
ROW, ENTERED = next(START.register(SUPPLIER)).guid, Enter(NEW).guid_in(START)
RIGHT = Resplit(ROW, {MATERIALS: 800, SUPPLIER: -800})


def graded(deed, edits):
    """Whether the deed is met, and whether nothing else changed."""
    end = START
    for edit in edits:
        end = edit(end)
    ledger = Ledger(Key(()), evidence := Evidence({"gnucash": lambda: Saved(START, end)}, 1))
    ledger._items = [[item := _Item(msgspec.json.decode(msgspec.json.encode(deed), type=AnyDeed))]]
    ledger._match([item])
    return ledger._of_item(item).holds, nothing_else(evidence, ledger.allowed()).status == "pass"


@pytest.mark.parametrize(
    ("edits", "met", "tidy"),
    [
        ([Enter(NEW)], True, True),
        ([Enter(NEW), Amend(ENTERED, "notes", "Checked")], True, True),
        ([], False, True),
        ([Enter(replace(NEW, date="2027-01-22"))], False, True),
        ([Enter(replace(NEW, num=""))], False, True),
        ([Enter(replace(NEW, description="Bill"))], False, True),
        ([Enter(replace(NEW, splits={MATERIALS: -500, SUPPLIER: 500}))], False, True),
        ([Enter(replace(NEW, splits={SUPPLIER: -500}))], False, False),
        ([Enter(NEW), Mark(ENTERED, "c")], False, True),
        ([Enter(NEW), Amend(ENTERED, "link", "file:///bill")], False, True),
        ([Enter(NEW), Enter(NEW)], True, False),
        ([Enter(NEW), RIGHT], True, False),
        ([Enter(NEW), AddAccount(PAYABLE, "Abot", "LIABILITY")], True, False),
    ],
)
def test_entering_a_transaction(edits, met, tidy):
    assert graded(EnterTransaction(SUPPLIER, NEW), edits) == (met, tidy)


@pytest.mark.parametrize(
    ("edits", "met", "tidy"),
    [
        ([RIGHT], True, True),
        ([Delete(ROW), Enter(replace(OLD, splits=RIGHT.splits))], True, True),
        ([], False, True),
        ([Resplit(ROW, {FREIGHT: 800, SUPPLIER: -800})], False, True),
        ([Resplit(ROW, {MATERIALS: 900, SUPPLIER: -900})], False, True),
        ([Delete(ROW)], False, False),
        ([Enter(replace(OLD, splits=RIGHT.splits))], False, False),
        ([RIGHT, Amend(ROW, "date", "2027-01-21")], True, False),
        ([RIGHT, Mark(ROW, "c")], True, False),
    ],
)
def test_correcting_a_transaction(edits, met, tidy):
    assert graded(CorrectTransaction(SUPPLIER, OLD.date, OLD.num, MATERIALS, -800), edits) == (met, tidy)


def test_the_builder_refuses_what_gnucash_could_not_hold():
    with pytest.raises(ValueError, match="must balance"):
        builder().enter(replace(NEW, splits={SUPPLIER: -500}))
    with pytest.raises(ValueError, match="its parent is not"):
        builder().add_account("Debts:Abbot", "LIABILITY")
