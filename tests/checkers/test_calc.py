import threading

import pytest

from deskproof.checkers.calc import (
    OtherInputs,
    cell_is,
    cells_are,
    differences,
    formulas_give,
    has_row,
    plain_formulas_give,
    rows_reordered,
    shown_plainly,
)
from deskproof.checkers.documents import DocumentLog, Saved
from deskproof.checkers.formats.calc import Cell, Sheet, Workbook
from deskproof.checkers.formats.calc.cells import count, day, formula, money, text

TABLE = {"A1": text("Invoice"), "B1": text("Amount"), "A2": text("x"), "B2": count(1), "A3": text("y"), "B3": count(2)}


def book(cells=TABLE, **layout):
    return Workbook({"S": Sheet({at: cell for at, cell in cells.items() if cell}, **layout)})


def log(**changed):
    return DocumentLog("calc", lambda: Saved(book(), book(TABLE | changed)))


@pytest.mark.parametrize(
    ("found", "expected", "holds"),
    [
        (Cell("number", 0.1 + 0.2, "=0.1+0.2"), money(30), True),
        (text(" PAID "), text("Paid"), True),
        (None, None, True),
        (money(123456789001), money(123456789002), False),
        (None, count(0), False),
        (count(0), None, False),
        (text("12"), count(12), False),
        (Cell("bool", True), count(1), False),
        (text("2027-03-04"), day("2027-03-04"), False),
        (text("unpaid"), text("paid"), False),
        (formula("=A1"), count(0), None),
    ],
)
def test_a_cell_is_compared_as_a_typed_value(found, expected, holds):
    assert cell_is(log(C1=found), "S", "C1", expected).holds is holds


def test_a_wrong_cell_fails_beside_one_with_no_result_and_shows_both_values():
    found = cells_are(log(B2=formula("=1")), "S", {"B2": count(1), "B3": money(250)})
    assert (found.holds, found.detail) == (False, "S!B3: expected 2.5, found 2")


def test_a_sheet_that_is_gone_fails():
    assert cell_is(log(), "Other", "A1", None).holds is False
    assert has_row(log(), "Other", ("Invoice", text("x")), {}).holds is False


@pytest.mark.parametrize(
    ("spelt", "value", "holds"),
    [("=B2*B3", 2, True), ("=1+1", 2, True), ("=B2", 1, False), (None, 2, False), ("=+(2)", 2, False)],
)
def test_a_formula_must_be_one_and_give_the_result(spelt, value, holds):
    assert formulas_give(log(C1=Cell("number", value, spelt)), "S", {"C1": count(2)}).holds is holds


@pytest.mark.parametrize(
    ("spelt", "holds"),
    [
        ("=B2*6", True),
        ("=IF(B2>500,5,6)", True),
        ("=OFFSET(B2,0,0)*6", True),
        ("=B3*3", False),
        ("=6+0*B2", False),
        ("=6+0*SUM((B2,B3))", False),
        ("=1" + "+0*B2" * 400 + "+5", False),
        ("=IFERROR(RAWSUBTRACT(B2,-B3,-B2,-B3),0)", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_formula_that_follows_a_cell_must_change_with_it(spelt, holds):
    found = formulas_give(log(C2=Cell("number", 6, spelt)), "S", {"C2": count(6)}, following="Amount")
    assert found.holds is holds, found.detail


def test_a_formula_is_tried_with_other_inputs_through_its_helping_cells():
    def judged(helper, **options):
        cells = log(C2=Cell("number", 3, "=D2"), D2=Cell("number", 3, helper))
        also = [OtherInputs("S", {"B2": count(10), "B3": None}, {"C2": count(10)})]
        return formulas_give(cells, "S", {"C2": count(3)}, also=also, **options)

    assert judged("=SUM(B2:B3)", ordinary=True).holds is True
    assert judged('=B2+INDIRECT("B3")', ordinary=True).detail.endswith("found the volatile INDIRECT")
    wrong = judged("=B2+2")
    assert (wrong.holds, wrong.expected, wrong.found) == (False, {"C2": 10}, {"C2": {"value": 12, "formula": "=D2"}})


@pytest.mark.parametrize(
    ("spelt", "whole"),
    [
        ("=INT(B2*100)", 435),
        ("=FLOOR(B2*100,5)", 435),
        ("=CEILING(B3*100,5)", 110),
        ("=B2*100-MOD(B2*100,5)", 435),
        ("=ROUND(B2)+ROUNDUP(SUM(B3,{1,2}))", 9),
    ],
)
def test_other_inputs_are_rounded_as_calc_rounds_them(spelt, whole):
    """In binary, 4.35*100 is just under 435, and 1.1*100 just over 110."""
    saved = {435: 100, 110: 200, 9: 6}[whole]
    also = [OtherInputs("S", {"B2": money(435), "B3": money(110)}, {"C2": count(whole)})]
    found = formulas_give(log(C2=Cell("number", saved, spelt)), "S", {"C2": count(saved)}, also=also)
    assert found.holds is True, found.detail


@pytest.mark.parametrize("spelt", ["=FLOOR(B2/24,1/24)*24", "=CEILING(2*B2/24,1/24)*12", "=B2-MOD(B2/24,1/24)"])
def test_a_fraction_that_is_no_decimal_is_not_taken_for_noise(spelt):
    """A time of day is one."""
    also = [OtherInputs("S", {"B2": count(8)}, {"C2": count(8)})]
    found = formulas_give(log(C2=Cell("number", 1, spelt)), "S", {"C2": count(1)}, also=also)
    assert found.holds is True, found.detail


@pytest.mark.parametrize(
    ("spelt", "holds", "detail"),
    [
        ("=$B$2*1.5", True, "S!C2 is 1.5"),
        ("{=S!B2*1.5}", True, "S!C2 is 1.5"),
        (None, False, "found the constant 1.5"),
        ("=1.5", False, "with B2 = 2, expected 3, found 1.5"),
        ("=B2*2", False, "worked out anew, expected 1.5, found 2"),
        ("=IFERROR(C2,B2*1.5)", False, "found an error"),
        ("=B2*1.5+Other!A1", False, "found an error"),
        ("=SUM((B2,Z1))*1.5", False, "found a list or an overlap of cells"),
        ("=SUM(B2:B2)*1.5", False, "found the range or name B2:B2"),
        ("=B2*Rate", False, "found the range or name Rate"),
        ('=B2*"1.5"', False, "found the text 1.5"),
        ('=B2*(1.5&"")', False, "found the sign &"),
        ("=B2*{1.5}", False, "found a list in braces"),
        ("=IF(1,B2*1.5,RAND())", False, "found RAND"),
        ("=COM.MICROSOFT.CEILING(B2*1.5,0.5)", False, "found COM.MICROSOFT.CEILING"),
        ("=IFERROR(D2,0)", False, "found SQRT"),
        ("=B2*(1.5", False, "found what cannot be parsed"),
    ],
)
def test_a_plain_formula_is_never_unknown_whatever_result_was_saved(spelt, holds, detail):
    cells = log(C2=Cell("number", 1.5, spelt), D2=Cell("number", 1.5, "=B2*SQRT(2.25)"))
    found = plain_formulas_give(cells, "S", {"C2": money(150)}, [OtherInputs("S", {"B2": count(2)}, {"C2": count(3)})])
    assert (found.holds, detail in found.detail) == (holds, True), found.detail


def test_a_wrong_result_fails_though_the_library_cannot_work_it_out():
    cells = log(C2=Cell("number", 5, "=RAWSUBTRACT(B2,B3)"))
    assert formulas_give(cells, "S", {"C2": count(-1)}, following="Amount").holds is False


def test_each_finding_gives_its_values_whether_or_not_it_holds():
    def data(found):
        return found.expected, found.found

    assert data(cells_are(log(), "S", {"A2": text("X"), "B2": None})) == ({"A2": "X", "B2": None}, {"A2": "x", "B2": 1})
    assert data(rows_reordered(log(A3=text("z")), "S", "Invoice", [3, 2])) == ([3, 2], [2, None])
    row = [{"Invoice": "y", "Amount": 2}]
    assert data(has_row(log(), "S", ("Invoice", text("y")), {"Amount": count(2)})) == (row, row)
    percent = DocumentLog("calc", lambda: Saved(book(), book(formats={"A2": "0%", "B2": "0%", "B3": "$0.00"})))
    assert data(shown_plainly(percent, "S", TABLE)) == ({}, {"B2": "0%"})


def test_rows_must_move_whole():
    swapped = {"A2": text("y"), "A3": text("x")}
    assert rows_reordered(log(**swapped, B2=count(2), B3=count(1)), "S", "Invoice", [3, 2]).holds
    assert "no row that the table had" in rows_reordered(log(**swapped), "S", "Invoice", [3, 2]).detail
    assert rows_reordered(log(), "S", "Invoice", [3, 2]).holds is False
    assert rows_reordered(log(A4=text("z")), "S", "Invoice", [2, 3]).holds is False


@pytest.mark.parametrize(
    ("changed", "holds", "detail"),
    [
        ({"A4": text("Z"), "B4": count(3)}, True, "S!B4 is 3"),
        ({"A4": text("z"), "B4": count(4)}, False, "S!B4: expected 3, found 4"),
        ({"A3": text("z"), "A4": text("z"), "B4": count(3)}, False, "found 2"),
        ({"A4": formula("=A1"), "B4": count(3)}, None, "no saved result"),
        ({"B1": text("Sum")}, False, "no column “Amount”"),
        ({}, False, "found none"),
    ],
)
def test_a_row_is_found_by_its_key_and_only_once(changed, holds, detail):
    found = has_row(log(**changed), "S", ("Invoice", text("z")), {"Amount": count(3)})
    assert found.holds is holds
    assert detail in found.detail


@pytest.mark.parametrize(
    ("end", "path", "words"),
    [
        (book(TABLE | {"B2": count(21)}), ("cells", "S", "B2"), "S!B2 changed from 1 to 21"),
        (book(TABLE | {"B2": text("1")}), ("cells", "S", "B2"), "S!B2 changed from 1 to “1”"),
        (book(TABLE | {"B2": Cell("bool", True)}), ("cells", "S", "B2"), "S!B2 changed from 1 to TRUE"),
        (book(TABLE | {"B2": Cell("number", 1, "=1")}), ("cells", "S", "B2"), "S!B2 changed from 1 to =1"),
        (book(TABLE | {"B2": None}), ("cells", "S", "B2"), "S!B2 changed from 1 to empty"),
        (book(comments={"A1": "hm"}), ("comments", "S", "A1"), "the comment on S!A1 changed from none to “hm”"),
        (book(hidden_rows=((2, 2),)), ("layout", "S", "hidden_rows"), "S: hidden rows changed from none to 2:2"),
        (
            book(formats={"B2": "0%"}),
            ("cells", "S", "B2", "format"),
            "the number format of S!B2 changed from General to “0%”",
        ),
        (book(drawings=1), ("layout", "S", "drawings"), "S: drawings changed from 0 to 1"),
        (Workbook({}), ("sheets", "S"), "the sheet “S” was removed or renamed"),
        (Workbook(book().sheets | {"T": Sheet({})}), ("sheets", "T"), "the sheet “T” was added"),
    ],
)
def test_what_a_user_changes_is_a_difference(end, path, words):
    assert [(one.path, one.words) for one in differences(book(), end)] == [(path, words)]


def test_moving_a_sheet_is_a_difference():
    start, end = (Workbook(dict.fromkeys(names, Sheet({}))) for names in ("AB", "BA"))
    assert [one.path for one in differences(start, end)] == [("order",)]


def test_what_calc_rewrites_is_no_difference():
    start = {"A1": Cell("number", 1, "=B1"), "A2": Cell("bool", True), "A3": Cell("number", 1 / 3)}
    end = {"A1": Cell("number", 2, "=B1"), "A2": Cell("bool", True, "=TRUE()"), "A3": Cell("number", 0.333333333333333)}
    assert list(differences(book(start), book(end))) == []


def test_a_format_that_shows_nothing_new_or_that_calc_chose_is_no_difference():
    cells = TABLE | {"C2": Cell("number", 2, "=B2*2"), "D2": day("2027-03-04")}
    end = {"A2": "0%", "B2": " 0.0 ", "C2": "0.0", "D2": "mm/dd/yy", "E2": "0%"}
    assert list(differences(book(cells, formats={"B2": "0.0"}), book(cells, formats=end))) == []
    assert [one.path[2] for one in differences(book(cells), book(cells, formats={"C2": "0%"}))] == ["C2"]


def test_a_formula_inherits_a_percentage_only_from_what_it_reads():
    start = TABLE | {at: Cell("number", 1, spelt) for at, spelt in (("C2", "=B2"), ("D2", "=C2"), ("C3", "=B3"))}
    end = book(start | {"B2": money(15)}, formats=dict.fromkeys(("B2", "C2", "D2", "C3"), "0%"))
    assert [one.path[2:] for one in differences(book(start), end)] == [("B2",), ("C3", "format")]


@pytest.mark.parametrize(
    ("spelt", "holds"),
    [("=SUMPRODUCT((TRIM(A2:A1048576)=A2)*$B$2:$B$1048576)", True), ("=SUMPRODUCT(1*(B3:B1048576=2))+0*B2", False)],
)
def test_an_area_may_reach_to_the_last_row(spelt, holds):
    also = [OtherInputs("S", {"A2000": text("x"), "B2000": count(5)}, {"C2": count(6)})]
    assert formulas_give(log(C2=Cell("number", 1, spelt)), "S", {"C2": count(1)}, also=also).holds is holds


def test_a_formula_that_is_never_worked_out_fails_and_does_not_hang_the_check(monkeypatch):
    over = threading.Event()

    def spin(*_):
        while not over.is_set():
            pass
        raise RuntimeError

    monkeypatch.setattr("deskproof.checkers.calc_formulas._MOST_SECONDS", 0.2)
    monkeypatch.setattr("deskproof.checkers.formats.calc.calculation.Calculation.result", spin)
    try:
        found = formulas_give(log(C2=Cell("number", 1, "=B2")), "S", {"C2": count(1)}, following="Amount")
    finally:
        over.set()
    assert (found.holds, found.found) == (False, [1])
    assert found.detail == "S: expected formulas that can be worked out in 0.2 s, found slower ones"
