"""How much of a workbook is read before it is refused."""

from collections.abc import Iterable

from deskproof.checkers.formats import FileKind
from deskproof.checkers.formats.calc.values import Cell
from deskproof.core.folder import MIB

MOST_BYTES = 256 * MIB
"""Of the file."""
MOST_CELLS = 2_000_000
MOST_LETTERS = 256_000_000
MOST_IN_A_ROW = 8_000_000
"""Characters, in a CSV."""
USUAL_ROWS = 1_048_576
LAST_ROW = 16_777_216
"""Of Calc's very large sheets."""
LAST_COLUMN = 16_384

WORKBOOK = FileKind("workbook", "Calc")
damaged, too_much, encrypted = WORKBOOK.damaged, WORKBOOK.too_much, WORKBOOK.encrypted


class Allowance:
    """A repeat count or a shared formula makes much out of little, so each is paid for before it is expanded."""

    def __init__(self) -> None:
        self._cells, self._letters = MOST_CELLS, MOST_LETTERS

    def cells(self, count: int) -> None:
        self._cells -= count
        if self._cells < 0:
            raise too_much(f"{MOST_CELLS:,} cells")

    def copies(self, cells: Iterable[Cell], times: int = 1) -> None:
        """Copies share their text in memory, but not in JSON."""
        self.letters(times * sum(len(str(cell.value)) + len(cell.formula or "") for cell in cells))

    def letters(self, count: int) -> None:
        self._letters -= count
        if self._letters < 0:
            raise too_much(f"{MOST_LETTERS:,} characters of text")
