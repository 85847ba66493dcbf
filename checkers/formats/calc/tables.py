"""A block of a sheet that has a row of headings, found as the eye finds it."""

from itertools import count, takewhile
from typing import NamedTuple

from deskproof.checkers.formats.calc.addresses import address, position
from deskproof.checkers.formats.calc.values import Cell, Sheet

Row = tuple[Cell | None, ...]


class Table(NamedTuple):
    """A block of a sheet under a row of headings, as `table` finds it."""

    sheet: Sheet
    top: int
    """The row of the headings."""
    columns: dict[str, int]
    """By heading."""
    rows: range
    """From under the headings to the first empty row."""

    def at(self, row: int, heading: str) -> str:
        return address(row, self.columns[heading])

    def cell(self, row: int, heading: str) -> Cell | None:
        return self.sheet.cells.get(self.at(row, heading))

    def text(self, row: int, heading: str) -> str:
        """A text's or a date's value, or else nothing."""
        cell = self.cell(row, heading)
        return cell.value if cell and isinstance(cell.value, str) else ""

    def row(self, number: int) -> Row:
        return tuple(self.cell(number, heading) for heading in self.columns)

    def rows_with(self, heading: str, text: str) -> list[int]:
        return [row for row in self.rows if self.text(row, heading) == text]

    def area(self, heading: str) -> str:
        """One column, without its heading."""
        return f"{self.at(self.rows[0], heading)}:{self.at(self.rows[-1], heading)}"


def table(sheet: Sheet, heading: str) -> Table:
    """The first one that has this heading. Raises LookupError if there is none."""
    places = [position(at) for at, cell in sheet.cells.items() if cell.type == "text" and cell.value == heading]
    if not places:
        raise LookupError(f"no cell holds the heading {heading!r}")
    top, column = min(places)

    def is_headed(number: int) -> bool:
        return number > 0 and address(top, number) in sheet.cells

    left = min(takewhile(is_headed, count(column, -1)))
    columns = {str(sheet.cells[address(top, number)].value): number for number in takewhile(is_headed, count(left))}
    end = next(row for row in count(top + 1) if not any(address(row, one) in sheet.cells for one in columns.values()))
    return Table(sheet, top, columns, range(top + 1, end))
