import json
from functools import partial

import msgspec
import pytest

from deskproof.checkers.changes import nothing_else
from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.formats import calc
from deskproof.tasks.calc import Column, count, day, formula, money, text
from deskproof.tasks.catalog import find_task
from deskproof.tasks.days import AppendRow, RepairFormula, SetCell, Trial
from deskproof.tasks.days.deeds import AnyDeed
from deskproof.tasks.days.key import Key
from deskproof.tasks.days.ledger import Ledger, _Item
from deskproof.tasks.days.workbook import Binder
from deskproof.tasks.pages.calc_edits import Enter, ShowAsPercent

PAID = SetCell("Bills", ("Bill", "B-2"), "Amount", money(1250))
NEW = AppendRow("Bills", {"Bill": text("407"), "Amount": money(300)})
OTHER = AppendRow("Bills", {"Bill": text("B-9"), "Due": day("2027-03-04")})


def bills():
    binder = Binder()
    sheet = binder.sheet("Bills", "Open bills.", (Column("Bill"), Column("Amount", "money"), Column("Due")), "Bill")
    sheet.add("B-3", money(700), formula("=B{row}*2"))
    sheet.add("B-1", money(500), None, hidden=True)
    sheet.add("B-2", money(600), None)
    return binder.build()


def stored(deed):
    """As a run's key keeps it, where a fraction is refused."""
    return msgspec.convert(json.loads(msgspec.json.encode(deed), parse_float=pytest.fail), AnyDeed)


def graded(deeds, *edits):
    """Whether each deed is met, and whether nothing else changed."""
    start = end = bills().value
    for edit in edits:
        end = edit(end)
    ledger = Ledger(Key(()), evidence := Evidence({"calc": lambda: Saved(start, end)}, 1))
    ledger._items = [items := [_Item(stored(one)) for one in deeds]]
    ledger._match(items)
    allowed = [*find_task("WORK-07").allowed(Key(())), *ledger.allowed()]
    return [ledger._of_item(one).holds for one in items], nothing_else(evidence, allowed).status == "pass"


put = partial(Enter, "Bills")


@pytest.mark.parametrize("document", [Binder().build(), bills()])
def test_the_file_holds_the_workbook(document):
    assert calc.read(document.files()[document.name], document.name) == document.value


@pytest.mark.parametrize(
    ("edits", "met", "tidy"),
    [
        ([put("B6", money(1250))], True, True),
        ([Enter("Scratch", "A3", count(25)), put("B6", formula("=Scratch!A3/2"))], True, True),
        ([], False, True),
        ([put("B6", money(1251))], False, True),
        ([put("B6", text("12.50"))], False, True),
        ([put("B6", money(1250)), ShowAsPercent("Bills", "B6:B6")], False, True),
        ([put("B7", money(1250))], False, False),
        ([put("B6", money(1250)), put("A6", text("B-4"))], False, False),
        ([put("B6", money(1250)), put("E6", formula("=B6"))], True, False),
    ],
)
def test_setting_a_cell(edits, met, tidy):
    assert graded([PAID], *edits) == ([met], tidy)


@pytest.mark.parametrize(
    ("row", "more", "met", "tidy"),
    [
        (9, [], True, True),
        (9, [put("A9", count(407))], True, True),
        (10, [], False, False),
        (9, [put("B9", None)], False, True),
        (9, [put("C9", text("soon"))], False, True),
        (9, [put("D9", text("soon"))], True, False),
        (9, [put("A10", text("407")), put("B10", money(300))], True, False),
    ],
)
def test_appending_rows_in_any_order(row, more, met, tidy):
    first = put("A8", text("b-9")), put("C8", day("2027-03-04"))
    edits = *first, put(f"A{row}", text("407")), put(f"B{row}", money(300)), *more
    assert graded([NEW, OTHER], *edits) == ([met, True], tidy)


@pytest.mark.parametrize(
    ("spelt", "met"),
    [
        ("=3*B7", True),
        ("=B7+Scratch!A3", True),
        ("=21", False),
        ("=21+0*B7", False),
        ("=B6*3.5", False),
        ("=B7*4", False),
        ("=3*OFFSET(B7,0,0)", False),
    ],
)
def test_repairing_a_formula(spelt, met):
    trials = (Trial({"Amount": money(110)}, money(330)),)
    deed = RepairFormula("Bills", ("Bill", "B-3"), "Due", formula("=B{row}*3"), money(2100), trials)
    assert graded([deed], Enter("Scratch", "A3", formula("=2*Bills!B7")), put("C7", formula(spelt))) == ([met], True)


def test_a_row_is_known_by_its_first_cell_after_its_key_was_stored():
    stored = msgspec.json.decode(msgspec.json.encode(NEW, order="sorted"), type=AnyDeed)
    assert "407" in str(stored)
