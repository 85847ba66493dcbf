"""Many formulas for CALC-02 and CALC-04, each worked out and saved by the real Calc, and then graded.

Calc also works them out with inputs of this test's own, which shows whether each is listed on the right side.
"""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.formats.calc import Sheet, Workbook
from deskproof.checkers.formats.calc.cells import cents_in, count, formula, money, text
from deskproof.checkers.formats.calc.tables import table
from deskproof.fixtures.document import Document
from deskproof.fixtures.markup import archive
from deskproof.fixtures.rng import Rng
from deskproof.tasks.catalog import find_task

# Q, P and S are the row's quantity, price and shipping, with `s` their columns in the table and with `c` whole ones.
# In lower case they are the values, and t is the total. Braces make an array formula.
RIGHT_TOTALS = [
    "<Q>*<P>+<S>",
    "+<S>+(<P>*<Q>)",
    "$<Q>*$<P>+$<S>",
    "Quote!<Q>*Quote!<P>+Quote!<S>",
    "ROUND(<Q>*<P>+<S>,2)",
    "SUM(PRODUCT(<Q>,<P>),<S>)",
    "SUMPRODUCT(<Q>,<P>)+<S>",
    "<Q>*<P>--<S>",
    "<Q>*<P>*100%+<S>",
    'IF(<Q>="","",<Q>*<P>+<S>)',
    "IF(AND(ISNUMBER(<Q>),<Q>>0),<Q>*<P>+<S>,0)",
    "IFERROR(<Q>*<P>+<S>,0)",
    "_xlfn.IFS(<Q>>0,<Q>*<P>+<S>,TRUE(),0)",
    "N(<Q>)*VALUE(<P>)+ABS(<S>)",
    "MAX(0,<Q>)*<P>+<S>",
    'VALUE(TEXT(<Q>*<P>+<S>,"0.00"))',
    '<Q>*INDEX(D<r>:F<r>,MATCH("<price>",$D$4:$F$4,0))+<S>',
    '<Q>*HLOOKUP("<price>",$A$4:$G$20,ROW()-3,0)+<S>',
    '<Q>*SUMIF($D$4:$F$4,"<price>",D<r>:F<r>)+<S>',
    "VLOOKUP(A<r>,$A$5:$G$20,3,0)*<P>+<S>",
    "INDEX(<Qc>,ROW())*<P>+<S>",
    "SUBTOTAL(6,<Q>,<P>)+<S>",
    "<Qs>*<Ps>+<Ss>",
    "<Qc>*<Pc>+<Sc>",
    "ROUND((<Qs>)*<Ps>+<Ss>,2)",
    "{<Qs>*<Ps>+<Ss>}",
    "{<Q>*<P>+<S>}",
    "{SUM(<Q>*<P>,<S>)}",
    "Quantity*Price+Shipping",
    "ROUND(Quantity,0)*Price+Shipping",
    "Goods+<S>",
]
WRONG_TOTALS = [
    "<t>+0*<Q>",
    "<t>+<Q>-<Q>",
    "<t>*<Q>/<Q>",
    "SUM(<t>,0)",
    "IF(<Q>=<q>,<t>,0)",
    "IFERROR(<t>,<Q>*<P>+<S>)",
    "<q>*<P>+<S>",
    "<t>/<q>*<Q>",
    "<t>+0*<Qs>",
    "{<t>+0*<Q>}",
    "MIN(<Q>,<q>)*<P>+<S>",
    "<Q>*(<P>+<S>)",
    "<Q>*<P>",
    "ROUND(<Q>*<P>+<S>,0)",
    "$C$5*<P>+<S>",
    '(<Q>*<P>+<S>)&""',
    "SUMPRODUCT(<Qs>,<Ps>)+<S>",
    # The library gives another result than Calc for these, which must be no way to unknown.
    "<t>+0*<Q>+SUM((<Q>,<S>))*0",
    'IFERROR(INDIRECT("Quote.C5")*0+<t>,0)',
    'VALUE("<t>")+0*SUM((<Q>,<S>))',
    "<q>*<P>+<S>+0*SUM((<Q>,<S>))",
    "IFERROR(_xlfn.ORG.LIBREOFFICE.RAWSUBTRACT(<t>,0),<Q>*<P>+<S>)",
]
FOLLOWING_ONLY_THE_QUANTITY = ["<Q>*<p>+<S>", "<Q>*<P>+<s>", "<t>+(<Q>-<q>)*<p>"]
# With the name that fails it in version 2, and its status in version 1.
NOT_ORDINARY = {
    "OFFSET(<Q>,0,0)*<P>+<S>": ("OFFSET", "pass"),
    'INDIRECT("C"&ROW())*<P>+<S>': ("INDIRECT", "pass"),
    "<Q>*<P>+<S>+0*RAND()": ("RAND", "unknown"),
    "IFERROR(_xlfn.ORG.LIBREOFFICE.RAWSUBTRACT(<Q>*<P>,-<S>),0)": ("RAWSUBTRACT", "unknown"),
}
IN_DOUBT = ["SUM((<S>,Z1))+<Q>*<P>"]
TOTALS = [*RIGHT_TOTALS, *WRONG_TOTALS, *FOLLOWING_ONLY_THE_QUANTITY, *NOT_ORDINARY, *IN_DOUBT]

# R, T and M are the orders' regions, statuses and amounts, with `c` whole columns. Each is a count and a sum.
RIGHT_SUMMARIES = [
    ('COUNTIFS(<R>,A<r>,<T>,"<status>")', 'SUMIFS(<M>,<R>,A<r>,<T>,"<status>")'),
    ('COUNTIFS(<Rc>,$A<r>,<Tc>,"<status>")', 'SUMIFS(<Mc>,<Rc>,$A<r>,<Tc>,"<status>")'),
    ('COUNTIFS(<R>,"<region>",<T>,"=<status>")', 'ROUND(SUMIFS(<M>,<R>,"<region>",<T>,LOWER("<status>")),2)'),
    ('COUNTIFS(<R>,"="&A<r>,<T>,"<status>*",<M>,">0")', 'IFERROR(SUMIFS(<M>,<R>,A<r>,<T>,LEFT($A$1,3)&"*"),0)'),
    ('SUMPRODUCT((<R>=A<r>)*(<T>="<status>"))', 'SUMPRODUCT((<R>=A<r>)*(<T>="<status>")*<M>)'),
    ('SUMPRODUCT(--(<R>=A<r>),--(<T>="<status>"))', 'SUMPRODUCT(<R>=A<r>,<T>="<status>",<M>)'),
    ('SUMPRODUCT(--(<R>&<T>=A<r>&"<status>"))', 'SUMPRODUCT(ISNUMBER(SEARCH(A<r>,<R>))*(<T>="<status>"),<M>)'),
    ('{SUM((<R>=A<r>)*(<T>="<status>"))}', '{SUM(IF(<R>=A<r>,IF(<T>="<status>",<M>,0),0))}'),
    ('{COUNT(IF((<R>=A<r>)*(<T>="<status>"),<M>))}', 'AVERAGEIFS(<M>,<R>,A<r>,<T>,"<status>")*B<r>'),
    (
        'COUNTIF(<R>,A<r>)-COUNTIFS(<R>,A<r>,<T>,"<><status>")',
        'SUMIF(<R>,A<r>,<M>)-SUMIFS(<M>,<R>,A<r>,<T>,"<><status>")',
    ),
    ('SUMPRODUCT((TRIM(<R>)=A<r>)*EXACT(<T>,"<status>"))', 'SUMPRODUCT((<R>=A<r>)*NOT(<T><>"<status>")*ROUND(<M>,2))'),
    ('COUNTIFS(Regions,A<r>,<T>,"<status>")', 'SUMPRODUCT((Regions=A<r>)*(<T>="<status>"),<M>)'),
]
WRONG_SUMMARIES = [
    ("<n>+0*COUNTA(<R>)", "<t>+0*SUM(<M>)"),
    ("COUNT(<picked>)", "SUM(<picked>)"),
    ("COUNTIF(<R>,A<r>)", "SUMIF(<R>,A<r>,<M>)"),
    ('MIN(<n>,COUNTIFS(<R>,A<r>,<T>,"<status>"))', 'SUMIFS(<M>,<R>,A<r>,<T>,"<status>",<M>,"<="&<t>)'),
    ('SUM((<R>=A<r>)*(<T>="<status>"))', 'SUM((<R>=A<r>)*(<T>="<status>")*<M>)'),
    ('COUNTIFS(<R->,A<r>,<T->,"<status>")', 'SUMIFS(<M->,<R->,A<r>,<T->,"<status>")'),
]


def filled(template, **values):
    spelt = re.sub(r"<(\w+-?)>", lambda slot: str(values[slot[1]]), template)
    return formula(f"={spelt}")


def as_xlsx(sheets, names):
    """With what the writer lacks: names, and array formulas. One over several rows stands in the first of them."""
    with ZipFile(BytesIO(*Document("calc", "a.xlsx", Workbook(sheets)).files().values())) as packed:
        parts = {name: packed.read(name).decode() for name in packed.namelist()}

    def array(cell):
        last = re.search(r"^\$C\$5:\$C\$(\d+)", cell[3])
        if last and cell[1] != "H5":
            return f'<c r="{cell[1]}"{cell[2]}>'
        return f'<c r="{cell[1]}"{cell[2]}><f t="array" ref="{cell[1]}{f":H{last[1]}" if last else ""}">{cell[3]}</f>'

    parts = {name: re.sub(r'<c r="(\w+)"( s="\d+")><f>\{([^<]*)\}</f>', array, part) for name, part in parts.items()}
    defined = "".join(f'<definedName name="{name}">{meaning}</definedName>' for name, meaning in names.items())
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(
        "</sheets>", f"</sheets><definedNames>{defined}</definedNames>"
    )
    return archive(parts)


def goals(task, scenario, saved, name, number, version=2):
    """With the cells of one numbered sheet in place of those of the sheet of that name."""
    sheets = {
        title: saved.sheets[f"S{number}" if title == name else title] for title in scenario.worlds[0].value.sheets
    }
    end = replace(saved, sheets=sheets)
    evidence = Evidence({"calc": lambda: Saved(scenario.worlds[0].value, end)}, version)
    return list(find_task(task).module.check(scenario.key, evidence))


def is_right_in(book, number, expected):
    cells = book.sheets[f"S{number}"].cells
    return all(
        cells[at].type == "number" and abs(100 * cells[at].value - cents) < 1e-4 for at, cents in expected.items()
    )


@pytest.fixture(scope="module")
def total(saved_by_calc, plain_seed):
    """Gives a formula's goal in each version, and whether it is right in Calc with other quantities, and all else."""
    scenario, rng = find_task("CALC-02").generate(plain_seed("CALC-02"), b"", {}), Rng("inputs")
    quote = table(scenario.worlds[0].value.sheets["Quote"], "Quantity")
    columns = dict(zip("QPS", ("Quantity", scenario.brief.price, "Shipping"), strict=True))
    slots = {"price": scenario.brief.price}
    for letter, heading in columns.items():
        slots[f"{letter}s"] = re.sub(r"([A-Z])(\d+)", r"$\1$\2", quote.area(heading))
        slots[f"{letter}c"] = "{0}:{0}".format(quote.at(1, heading)[0])
    names = {name: f"Quote!{slots[f'{name[0]}s']}" for name in ("Quantity", "Price", "Shipping")}
    names["Goods"] = f"Quote!$C1*Quote!${slots['Pc'][0]}1"

    def entries(template):
        for row in quote.rows:
            own = {letter: quote.at(row, heading) for letter, heading in columns.items()}
            own |= {letter.lower(): quote.cell(row, heading).value for letter, heading in columns.items()}
            yield f"H{row}", filled(template, **slots, **own, r=row, t=scenario.key.cents[f"H{row}"] / 100)

    quantities = {quote.at(row, "Quantity"): count(rng.between(41, 900)) for row in quote.rows}
    amounts = {f"{column}{row}": money(rng.between(100, 99_999)) for row in quote.rows for column in "DEFG"}
    files, expected = {}, []
    for inputs in ({}, quantities, quantities | amounts):
        cells = quote.sheet.cells | inputs | {"H4": text(scenario.key.heading)}
        sheets = {f"S{number}": Sheet(cells | dict(entries(one))) for number, one in enumerate(TOTALS)}
        files[f"{len(files)}.xlsx"] = as_xlsx({"Quote": Sheet(cells)} | sheets, names)
        lines = {row: [cents_in(cells[quote.at(row, heading)]) for heading in columns.values()] for row in quote.rows}
        expected.append({f"H{row}": units // 100 * price + shipping for row, (units, price, shipping) in lines.items()})
    saved = saved_by_calc("ods", files)

    def judge(template):
        number = TOTALS.index(template)
        checks = [goals("CALC-02", scenario, saved[0], "Quote", number, version)[0] for version in (1, 2)]
        return checks, [is_right_in(book, number, cents) for book, cents in zip(saved[1:], expected[1:], strict=True)]

    return judge


@pytest.fixture(scope="module")
def summary(saved_by_calc, plain_seed):
    """Gives the goals of a pair of formulas, and whether Calc finds each right with all of some other orders."""
    scenario, rng = find_task("CALC-04").generate(plain_seed("CALC-04"), b"", {}), Rng("inputs")
    sums, orders = (table(sheet, "Region") for sheet in scenario.worlds[0].value.sheets.values())
    status, regions = scenario.brief.status, {row: sums.text(row, "Region") for row in sums.rows[:-1]}
    slots = {"status": status}
    for letter, column in zip("RTM", "DEG", strict=True):
        slots[letter], slots[f"{letter}-"] = (f"Orders!${column}$5:${column}${orders.rows[end]}" for end in (-1, -2))
        slots[f"{letter}c"] = f"Orders!{column}:{column}"

    def counting(cells, region):
        return [row for row in orders.rows if (cells[f"D{row}"].value, cells[f"E{row}"].value) == (region, status)]

    def entries(pair):
        for row, region in regions.items():
            picked = ",".join(f"Orders!G{one}" for one in counting(orders.sheet.cells, region))
            own = {"n": scenario.key.counts[f"B{row}"], "t": scenario.key.cents[f"C{row}"] / 100, "picked": picked}
            for column, template in zip("BC", pair, strict=True):
                yield f"{column}{row}", filled(template, **slots, **own, r=row, region=region)

    shuffled = {f"D{row}": text([*regions.values()][row % 4]) for row in orders.rows}
    shuffled |= {f"E{row}": text(status if row % 3 or row == orders.rows[-1] else "Lost") for row in orders.rows}
    shuffled |= {f"G{row}": money(rng.between(100, 9_999_999)) for row in orders.rows}
    pairs = [*RIGHT_SUMMARIES, *WRONG_SUMMARIES]
    sheets = {f"S{number}": Sheet(sums.sheet.cells | dict(entries(pair))) for number, pair in enumerate(pairs)}
    files = {
        f"{number}.xlsx": as_xlsx({"Orders": Sheet(orders.sheet.cells | inputs)} | sheets, {"Regions": slots["R"]})
        for number, inputs in enumerate(({}, shuffled))
    }
    saved, other = saved_by_calc("xlsx", files)
    rows = {row: counting(shuffled, region) for row, region in regions.items()}
    counts = {f"B{row}": 100 * len(found) for row, found in rows.items()}
    cents = {f"C{row}": sum(cents_in(shuffled[f"G{one}"]) for one in found) for row, found in rows.items()}

    def judge(pair):
        number = pairs.index(pair)
        checks = goals("CALC-04", scenario, saved, "Summary", number)
        return checks, [is_right_in(other, number, expected) for expected in (counts, cents)]

    return judge


def statuses(checks):
    return [check.status for check in checks]


# One test for each task, so that workers side by side do not each start Calc.
def test_each_total_gets_the_verdict_that_calc_bears_out(total):
    for templates, verdicts, by_calc in (
        (RIGHT_TOTALS, ["pass", "pass"], [True, True]),
        (WRONG_TOTALS, ["fail", "fail"], [False, False]),
        (FOLLOWING_ONLY_THE_QUANTITY, ["pass", "fail"], [True, False]),
        (IN_DOUBT, ["unknown", "unknown"], [True, True]),
    ):
        judged = {template: total(template) for template in templates}
        assert {
            template: (statuses(checks), right, checks[1].detail[:200])
            for template, (checks, right) in judged.items()
            if (statuses(checks), right) != (verdicts, by_calc)
        } == {}
    for template, (name, status) in NOT_ORDINARY.items():
        (old, new), right = total(template)
        assert (old.status, new.status, right) == (status, "fail", [True, True]), template
        assert re.search(f"expected ordinary functions, found (the volatile )?{name}", new.detail)


def test_each_summary_gets_the_verdict_that_calc_bears_out(summary):
    for pairs, verdict in ((RIGHT_SUMMARIES, "pass"), (WRONG_SUMMARIES, "fail")):
        judged = {pair: summary(pair) for pair in pairs}
        assert {
            pair: (right, [check.detail[:200] for check in checks])
            for pair, (checks, right) in judged.items()
            if (statuses(checks), right) != ([verdict] * 2, [verdict == "pass"] * 2)
        } == {}
