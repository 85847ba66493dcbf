"""Plain formulas as the real Calc works them out and saves them, beside our results and LEARN-01's verdicts."""

import re

import pytest
from msgspec.structs import replace

from deskproof.checkers.calc_cells import matches
from deskproof.checkers.documents import Copy, Saved
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.formats.calc import Cell, Sheet, Workbook
from deskproof.checkers.formats.calc.addresses import address
from deskproof.checkers.formats.calc.cells import formula, text
from deskproof.checkers.formats.calc.plain_formulas import FUNCTIONS, PlainCalculation
from deskproof.fixtures.document import Document
from deskproof.tasks.catalog import find_task
from deskproof.tasks.lessons.pricing import Discount, Fee, Markup, Rounding, Rule, Threshold

# P and Q are a row's numbers, W holds words, and E is empty.
SPELT = """
(Q>19)=1 (Q>19)>0 19<Q<50 (Q>19)=TRUE() Q<>20 Q<=20 FALSE()+P P*100=435 P*100>=435 P*100<435 IF(P*100-435,1,2)
-P^2 2^Q^0.5 P^-1 P*15%% P*Q% +P +W -W P*-1 P/(Q-20) P+E P+W P+"" S!P*2 $P E W="" E="" E=0 P="" P<"" W>P W=W
IF(Q>19) IF(Q>19,7) IF(Q>19,,2) IF(Q>19,2,) IF(P="","",P) IF(W,1,2) IF(E,1,2) IF(Q=20,1,1/(Q-20))
COM.MICROSOFT.IFS(Q>50,1,Q>19,2) COM.MICROSOFT.IFS(Q>50,1,TRUE(),3) IFERROR(1/(Q-20),7) IFERROR(W*1,P)
CHOOSE(Q>19,4,5) CHOOSE((Q>19)+1,4,5) CHOOSE(P,4,5,6,7) AND(Q>19,Q) AND(E) AND(E,1) OR(Q>19,0) OR(W,Q>19) NOT(Q-20)
MAX(Q>19,0) MAX(-P,E) MAX(E) MIN(P,) MIN(P,W) SUM(Q>19,P,) SUM(P,"") PRODUCT(P,Q>19) PRODUCT(P,E) PRODUCT(E) ABS(P-5)
MOD(P,0.5) MOD(-P,1) MOD(P,-2) MOD(P,0) INT(P*100) INT(-P) TRUNC(P) TRUNC(P,1) ROUND(P) ROUND(P,) ROUND(P,2)
ROUND(P,1) ROUND(P,-1) ROUND(P,0.5) ROUNDUP(P) ROUNDUP(P,2) ROUNDUP(P,-1) ROUNDDOWN(P,2) ROUNDDOWN(P*2,0)/2
MROUND(P,0.5) MROUND(P,5) MROUND(P,0) CEILING(P) CEILING(P,) CEILING(P,E) CEILING(P,0.05) CEILING(P,-1)
CEILING(P,1,1) CEILING(P,-1,1) FLOOR(P) FLOOR(P,0.05) FLOOR(P,0.01) FLOOR(P,-1) FLOOR(P,-5,1)
COM.MICROSOFT.CEILING.MATH(P) COM.MICROSOFT.CEILING.MATH(P,-5) COM.MICROSOFT.CEILING.MATH(P,5,1)
COM.MICROSOFT.FLOOR.MATH(P,0.5) COM.MICROSOFT.FLOOR.MATH(P,5,1) LOOKUP(Q,{2,20,51},{1,-2,3})
"""
ROWS = [(4.35, 20), (52, 19), (1.005, 51), (47.25, 50), (0.15, 1), (12.5, 21), (-4.35, 3), (-12.5, 60), (0, 0)]

RULE = Rule.of(
    {
        "markup": Markup(15, is_margin=False),
        "discount": Discount(((Threshold("quantity", ">", 50), 12), (Threshold("quantity", ">=", 20), 5))),
        "freight": Fee(Threshold("weight", ">", 12), 450, 100),
        "rounding": Rounding("up", 100, 1),
    }
)
LINES = (4321, 3, 20), (9107, 33, 4), (15_555, 80, 30), (7001, 40, 2)
# Each has the right results in these lines, where formualizer has others.
VERDICTS = [
    ("pass", "discount", "={markup}*IF(({quantity}>50)=1,0.88,IF(({quantity}>=20)=1,0.95,1))"),
    ("fail", "discount", "={markup}*IF(({quantity}>=50)=1,0.88,IF(({quantity}>=20)=1,0.95,1))"),
    ("pass", "discount", "={markup}*IF({quantity}<20,1,IF({quantity}>50,0.88,IF(19<{quantity}<51,0.95,0)))"),
    ("fail", "discount", "={markup}*IF({quantity}<=20,1,IF({quantity}>50,0.88,IF(20<{quantity}<51,0.95,0)))"),
    ("pass", "freight", "={discount}+IF(({weight}>12)>0,4.5,1)"),
    ("fail", "freight", "={discount}+IF(({weight}>13)>0,4.5,1)"),
    ("pass", "rounding", "=CEILING({freight},1,1)-0.01"),
    ("fail", "rounding", "=FLOOR({freight},1,1)+0.99"),
]


def spelt_sheet():
    cells = {}
    for row, numbers in enumerate(ROWS, 1):
        cells |= {f"A{row}": Cell("number", numbers[0]), f"B{row}": Cell("number", numbers[1]), f"C{row}": text("Jack")}
        for column, one in enumerate(SPELT.split(), 5):
            entered = re.sub(r"\b[PQWE]\b", lambda name, row=row: address(row, 1 + "PQWE".index(name[0])), one)
            cells[address(row, column)] = formula(f"={entered}")
    return Sheet(cells)


@pytest.fixture(scope="module")
def pricing():
    task = find_task("LEARN-01")
    scenarios = (task.generate(seed, b"", {"size": "small"}) for seed in range(50))
    scenario = next(one for one in scenarios if set(one.key.rule.order) == set(RULE.order))
    key = replace(scenario.key, rule=RULE, lines=LINES)
    inputs = {
        key.at(name, place): Cell("number", value)
        for place, (cents, *counts) in enumerate(LINES)
        for name, value in zip(("cost", "quantity", "weight"), (cents / 100, *counts), strict=True)
    }
    return task, key, scenario.worlds[1].value.sheets["Prices"].cells | inputs


def priced_sheet(key, start, name, spelt):
    cells = dict(start)
    for line in range(len(LINES)):
        places = {one: key.at(one, line) for one in key.columns}
        cells |= {places[one]: formula(RULE.formula(one, places)) for one in RULE.order}
        cells[places[name]] = formula(spelt.format(**places))
    return Sheet(cells)


# One test, so that workers side by side do not each start Calc.
def test_calc_bears_out_each_result_and_no_verdict_is_unknown(saved_by_calc, pricing):
    task, key, start = pricing
    sheets = {f"S{number}": priced_sheet(key, start, *one[1:]) for number, one in enumerate(VERDICTS)}
    (saved,) = saved_by_calc("ods", Document("calc", "a.ods", Workbook({"S": spelt_sheet(), **sheets})).files())

    for number, (status, _, spelt) in enumerate(VERDICTS):
        end = Workbook({"Prices": saved.sheets[f"S{number}"]})
        log = Saved(Workbook({"Prices": Sheet(start)}), end, pickups=(Copy(1, end), Copy(2, end)))
        (goal,) = task.module.check(key, Evidence({"calc": lambda log=log: log}, task.about.version))
        assert goal.status == status, (spelt, goal.detail)
        assert status == "pass" or ": with " in goal.detail, "The saved results alone should have been right."

    assert all(f"{name}(" in SPELT for name in FUNCTIONS)
    calculation, cells = PlainCalculation(saved, {}), saved.sheets["S"].cells
    results = [(cell, calculation.result("S", at)) for at, cell in cells.items() if cell.formula]
    assert len(results) == len(ROWS) * len(SPELT.split())
    assert [
        (cell.formula, cell.value, again.value)
        for cell, again in results
        if not (cell.type == again.type == "error" or matches(again, as_number(cell)))
    ] == []


def as_number(cell):
    return Cell("number", float(cell.value)) if cell.type == "bool" else cell
