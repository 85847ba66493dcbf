"""Cells as a task means them: to seed a sheet, to type, or to expect."""

from deskproof.checkers.formats.calc.quantities import number
from deskproof.checkers.formats.calc.values import Cell


def text(words: str) -> Cell:
    return Cell("text", words)


def count(whole: int) -> Cell:
    """A cell with a whole number."""
    return Cell("number", whole)


def money(cents: int) -> Cell:
    """A cell with an amount.

    One division gives the nearest double on every machine, and the one that typing the amount gives.
    """
    return Cell("number", number(cents / 100))


def day(iso: str) -> Cell:
    return Cell("date", iso)


def formula(spelt: str) -> Cell:
    """Such as `=SUM(Orders!C5:C9)`. It has no result until its workbook is calculated."""
    return Cell("unknown", None, spelt)


def cents_in(cell: Cell | None) -> int:
    if cell is None or cell.type != "number" or not isinstance(cell.value, int | float):
        raise ValueError(f"{cell} holds no amount")
    return round(cell.value * 100)
