"""Correct one count in a stock list."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, all_of, field, goal
from deskproof.checkers.calc import cell_is, shown_plainly
from deskproof.fixtures import Document, Rng
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.calc import CalcPage, Column, Workbook, count, table, table_sheet, text, workbook

TASK = About(apps=("calc",))

ITEMS = ("Binders", "Envelopes", "Labels", "Markers", "Notepads", "Pencils", "Staples", "Toner")


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    item: str
    counted: int

    def text(self) -> str:
        return f"We counted {self.counted} of “{self.item}”. Correct the stock list that is open in Calc, and save it."


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    at: str
    counted: int


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    items = rng.shuffled(ITEMS)
    rows = [[text(item), count(rng.between(10, 99))] for item in items]
    sheet = table_sheet("Stock list", "The supply cupboard", [Column("Item"), Column("In stock")], rows)
    document = workbook("stock.ods", {"Stock": sheet})
    stock = table(document.value.sheets["Stock"], "Item")
    place, counted = rng.below(len(items)), rng.between(100, 500)
    at = stock.at(stock.rows[place], "In stock")
    return Scenario(Brief(items[place], counted), Key(at, counted), [document], Answer(at, place, len(items)))


def fits(brief: Brief, document: Document[Workbook]) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    stock = table(document.value.sheets["Stock"], "Item")
    return [stock.at(row, "In stock") for row in stock.rows_with("Item", brief.item)]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    book = evidence.document(Workbook)
    corrected = cell_is(book, "Stock", key.at, count(key.counted))
    yield goal("count corrected", all_of(corrected, shown_plainly(book, "Stock", [key.at])))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield field(Workbook, "cells", "Stock", key.at)


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = CalcPage(screen)
    page.enter_beside("Stock", ("Item", brief.item), "In stock", count(brief.counted))
    page.save()


@mistake(caught_by="count corrected")
def does_not_save(screen: Screen, brief: Brief) -> None:
    CalcPage(screen).enter_beside("Stock", ("Item", brief.item), "In stock", count(brief.counted))


@mistake(caught_by=NOTHING_ELSE)
def adds_a_row_instead(screen: Screen, brief: Brief) -> None:
    page = CalcPage(screen)
    page.append("Stock", {"Item": text(brief.item), "In stock": count(brief.counted)})
    page.save()
