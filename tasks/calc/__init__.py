"""Tasks in LibreOffice Calc, and what any such task is made from."""

from deskproof.checkers.formats.calc import Cell, Workbook
from deskproof.checkers.formats.calc.addresses import address, area_from, inside, letters, position
from deskproof.checkers.formats.calc.cells import cents_in, count, day, formula, money, text
from deskproof.checkers.formats.calc.tables import Table, table
from deskproof.fixtures.calc.builder import FIRST_ROW, HEADINGS_ROW, Column, table_sheet, text_sheet, workbook
from deskproof.tasks.pages.calc import CalcPage

# fmt: off
__all__ = [
    "FIRST_ROW", "HEADINGS_ROW", "CalcPage", "Cell", "Column", "Table", "Workbook", "address", "area_from", "cents_in",
    "count", "day", "formula", "inside", "letters", "money", "position", "table", "table_sheet", "text", "text_sheet",
    "workbook",
]
# fmt: on
