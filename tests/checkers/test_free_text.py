"""The rule for runs of version 1: the right value, and no other of its kind."""

import pytest
from hypothesis import given, strategies as st

from deskproof.checkers.free_text import gives_amount, gives_day, gives_number, gives_reference, gives_time

JUDGES = {
    "amount": lambda text: gives_amount(text, 120_000, decoys=[135_000]),
    "number": lambda text: gives_number(text, 4),
    "day": lambda text: gives_day(text, "2027-03-04"),
    "time": lambda text: gives_time(text, 14 * 60 + 30, 15 * 60 + 30),
    "hour": lambda text: gives_time(text, 14 * 60, 15 * 60),
    "reference": lambda text: gives_reference(text, "CS-1051"),
}
RIGHT = {
    "amount": (
        "1200|$1,200.00|$1200|It is 1,200.|USD 1200|1200 usd|1200 Dollars|US$1,200|1 200|1.200,00|1200.0|$1.2k"
        "|$ 1200|**$1,200.00**|Total: 1200, thanks|($1,200)|Hi Zoë - $1,200|For Oak –$1,200|For Oak—$1,200"
        "|$1,200 for the 40 chairs of PO-1350, due 3 March 2027|total=1200|$1,200.00 USD"
        "|The figure is 1200.\nCall me at 14:30|1200$|We originally quoted $1,200 and it hasn't changed since."
        "|$1,200, 30 days net|$1,200 and 2 spares|It's the second one, $1,200|$1,200 for order 2290"
        "|$1,200 for 500 chairs|1200 as of 2027|$1,200\nAnn, 1400 Harbour Road|1200\nAnn, phone 555 2368"
    ),
    "number": (
        "4|Four|I told 4 reporters.|4 mails went out on 3 March at 14:30|CS-1002, CS-1007: 4 people"
        "|Four, each one by mail"
    ),
    "day": (
        "4 March|2027-03-04|MARCH 4|Thursday 4th of March, 2027|Thu, Mar 4|4 Mar.|04/03/2027|3/4/2027|4.3.27|4/3"
        "|04-Mar-2027|March the 4th at 14:30|2027-03-04T14:30|4 March 14:30-15:30|Thursday, March 4, 2:30 PM"
        "|Booked for 4 March, 30 minutes|It may suit: 4 March|Mar 4, 2027.|04.03. at 10:30"
    ),
    "time": (
        "14:30|2:30 pm|2.30PM|2:30 p.m.|14.30|14h30|at 1430|2:30|14:30-15:30|2:30–3:30pm"
        "|2027-03-04T14:30|4 March at 14:30.|half past two|half past 2 pm|at 14:30, 1h30"
    ),
    "hour": ("2pm|2 PM|14:00|at 2|2 o'clock|2-3pm|14h|from 14:00 to 15:00"),
    "reference": (
        "CS-1051|cs 1051|#1051|1051|Your case is CS-1051.|(CS1051)|CS-1051, filed 3 March 2027|case no. 1051"
        "|Hi,CS-1051|It is filed.CS-1051|your case-CS-1051|CS_1051|CS - 1051|CS-1051, 30 minutes ago|under CS-1051"
        "|CS-1051—3rd time|CS‑1051|CS-1051\nAnn, 1100 Harbour Road"
    ),
}
WRONG = {
    "amount": (
        "|12000|120|11200|1200.50|1,200,000|$12.00|0.1200|-1200|-$1,200|−$1,200|€1200|1200 EUR|1200%|1200k|INV-1200"
        "|1200x|1200 cents|$1,200 or $1,350|1350 1200|1200 or 1300|1100, 1200, 1300|Maybe $1,200. Maybe $900."
        "|It is not $1,200 but $1,350|$1,200, not $1,350|$1,200, up from $900|$1,200 (was 1350)|$1,200, not 1,300"
        "|1,200.001|1 200 000|a1200@example.com|1200-1300|$1,200 million|Maybe 1200. Maybe 1300.|1200 (or 1300)"
        "|It is 1300. Ref 1200|$1,200 or €900|1200 or 5|$1,200\n\nP.S. $900"
    ),
    "number": ("|14|40|4.5|3 or 4|4 of 5|twenty-four|four hundred|4 March|CS-4|4, not 5|$4|4pm|#4|4,000|four thousand"),
    "day": (
        "|14 March|4 May|4 March 2026|2027-04-03|Thursday|Tuesday 4 March|2 March or 4 March|3 or 4 March"
        "|March 4 or 5|4 March. Or 9 March.|moved from 2 March to 4 March|March 40|24/3|4 March instead of Tuesday"
    ),
    "time": (
        "|2:30 am|02:30|14:03|4:30|114:30|14:30 or 16:00|14:30, not 14:00|$14.30|15:30|14:305|half past ten"
        "|quarter past two"
    ),
    "hour": ("2|2am|12:00|2 March|1 or 2pm|that 2 people"),
    "reference": (
        "|CS-10510|CS-105|11051|INV-1051|CS-1051 or CS-1052|1050 1051 1052|$1051|1051.5|CS-1051 or 5000"
        "|CS-1051, 4100, 7000|DOCS-1051|0.1051|CS-1051,CS-2000|This is not CS-1002.\nIt is CS-1051.|1051,1052"
        "|1051-1055|1,051"
    ),
}


def cases(table):
    return [(kind, text) for kind, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(("kind", "text"), cases(RIGHT))
def test_every_ordinary_spelling_passes(kind, text):
    found = JUDGES[kind](text)
    assert found.holds is True, found.detail


@pytest.mark.parametrize(("kind", "text"), cases(WRONG))
def test_another_value_or_a_choice_of_values_fails(kind, text):
    assert JUDGES[kind](text).holds is False


def test_a_year_is_no_case_number_unless_it_is_listed_as_one():
    assert gives_reference("I've filed CS-2014; a fix is planned for Q3 2027.", "CS-2014").holds is True
    assert gives_reference("CS-2014 and 2027", "CS-2014").holds is False


def test_the_detail_names_the_other_value():
    assert "“$1,350”" in JUDGES["amount"]("$1,200 or $1,350").detail


@given(st.text("0123456789$,.:/- kmaprch\n²٣", max_size=40))
def test_any_text_gets_an_answer(text):
    assert {judge(text).holds for judge in JUDGES.values()} <= {True, False}
