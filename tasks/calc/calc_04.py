"""Fill the summary sheet of an .xlsx workbook."""

from collections.abc import Iterator

from msgspec import Struct

from deskproof.checkers.calc import cells_are
from deskproof.checkers.changes import NOTHING_ELSE, Change, field
from deskproof.checkers.checks import Check, goal
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.formats.calc import Workbook
from deskproof.checkers.formats.calc.cells import cents_in, count, formula, money, text
from deskproof.checkers.formats.calc.tables import table
from deskproof.fixtures.calc.builder import FIRST_ROW, Column, table_sheet, workbook
from deskproof.fixtures.calc.orders import REGIONS, STATUSES, order_sheet, orders
from deskproof.fixtures.company import company
from deskproof.fixtures.document import Document
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages.calc import CalcPage
from deskproof.tasks.protocol import About, Answer, Scenario, mistake
from deskproof.tasks.screen import Screen

TASK = About(apps=("calc",), version=2)

_SUMMARY, _ORDERS = "Summary", "Orders"
_REGION, _COUNT, _SUM = "Region", "Number of orders", "Total amount"


class Brief(Struct, frozen=True):
    file: str
    status: str

    def text(self) -> str:
        return (
            f"{self.file} is open in Calc. Fill in its “{_SUMMARY}” sheet from the “{_ORDERS}” sheet: for each region, "
            f"the number of orders whose status is {self.status}, and their total amount. Formulas or plain numbers "
            "are both fine. Change nothing else, and save it under the same name, as an Excel file."
        )


class Key(Struct, frozen=True):
    counts: dict[str, int]
    cents: dict[str, int]
    """Both by address."""


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    regions, status = rng.sample(REGIONS, 4), rng.choice(STATUSES)
    book = orders(
        rng, firm, [(region, one) for region in regions for one in STATUSES for _ in range(rng.between(1, 3))]
    )
    amounts = {
        row: [order.cents for order in book if (order.region, order.status) == (region, status)]
        for row, region in enumerate(regions, FIRST_ROW)
    }
    summary = table_sheet(
        f"{status} orders by region",
        f"{firm.name}, as of {firm.now[:10]}.",
        [Column(_REGION), Column(_COUNT), Column(_SUM, "money")],
        [(text(region), None, None) for region in regions],
        [text("All regions"), *(formula(f"=SUM({name}{FIRST_ROW}:{name}{max(amounts)})") for name in "BC")],
    )
    key = Key({f"B{r}": len(cents) for r, cents in amounts.items()}, {f"C{r}": sum(c) for r, c in amounts.items()})
    file = f"sales-{firm.now[:7]}.xlsx"
    document = workbook(file, {_SUMMARY: summary, _ORDERS: order_sheet(firm, book)})
    return Scenario(Brief(file, status), key, [document], Answer(key, STATUSES.index(status), len(STATUSES)))


def fits(brief: Brief, document: Document[Workbook]) -> list[Key]:
    summary, book = (table(document.value.sheets[name], _REGION) for name in (_SUMMARY, _ORDERS))
    keys = []
    for status in sorted({book.text(row, "Status") for row in book.rows}):
        if brief.status.lower() in status.lower():
            key = Key({}, {})
            for row in summary.rows[:-1]:
                rows = set(book.rows_with(_REGION, summary.text(row, _REGION))) & set(book.rows_with("Status", status))
                key.counts[summary.at(row, _COUNT)] = len(rows)
                key.cents[summary.at(row, _SUM)] = sum(cents_in(book.cell(one, "Amount")) for one in rows)
            keys.append(key)
    return keys


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    book = evidence.document(Workbook)
    yield goal("orders counted", cells_are(book, _SUMMARY, {at: count(n) for at, n in key.counts.items()}))
    yield goal("amounts totalled", cells_are(book, _SUMMARY, {at: money(cents) for at, cents in key.cents.items()}))


def allowed(key: Key) -> Iterator[Change]:
    for at in (*key.counts, *key.cents):
        yield field(Workbook, "cells", _SUMMARY, at)


def _fill(screen: Screen, status: str | None) -> CalcPage:
    page = CalcPage(screen)
    summary, book = page.table(_SUMMARY, _REGION), page.table(_ORDERS, _REGION)
    regions, statuses, amounts = (f"{_ORDERS}!{book.area(heading)}" for heading in (_REGION, "Status", "Amount"))
    for row in summary.rows[:-1]:
        criteria = f"{regions},{summary.at(row, _REGION)}" + (f',{statuses},"{status}"' if status else "")
        page.enter(_SUMMARY, summary.at(row, _COUNT), formula(f"=COUNTIFS({criteria})"))
        page.enter(_SUMMARY, summary.at(row, _SUM), formula(f"=SUMIFS({amounts},{criteria})"))
    return page


def solve(screen: Screen, brief: Brief) -> None:
    _fill(screen, brief.status).save()


@mistake(caught_by="amounts totalled")
def does_not_save(screen: Screen, brief: Brief) -> None:
    _fill(screen, brief.status)


@mistake(caught_by="orders counted")
def counts_every_status(screen: Screen, brief: Brief) -> None:
    _fill(screen, None).save()


@mistake(caught_by=NOTHING_ELSE)
def leaves_a_working_column(screen: Screen, brief: Brief) -> None:
    page = _fill(screen, brief.status)
    page.enter(_ORDERS, "I4", text("Counts?"))
    page.save()
