"""A workbook as plain values."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct

Kind = Literal["number", "text", "bool", "date", "datetime", "duration", "error", "unknown"]
Value = int | float | str | bool | None
Place = tuple[str, str]
"""A sheet's name and an address."""
Spans = tuple[tuple[int, int], ...]
"""Runs of row or column numbers, from 1, with both ends included."""


class Cell(Struct, frozen=True, gc=False):
    type: Kind
    """`unknown` is a formula with no saved result, whose value is None."""
    value: Value
    """Dates are ISO text, durations are seconds, and errors are their code, such as `#N/A`."""
    formula: str | None = None
    """In one syntax whatever the file's: `=SUM('Q1 data'!A1:A3,B1)`."""


class Sheet(Struct, frozen=True):
    cells: dict[str, Cell]
    """By address, such as `B4`. Empty cells are left out."""
    hidden: bool = False
    hidden_rows: Spans = ()
    """Hidden, filtered out or folded into a group."""
    hidden_columns: Spans = ()
    merges: tuple[str, ...] = ()
    comments: dict[str, str] = {}
    drawings: int = 0
    """How many shapes, pictures and charts it has."""
    formats: dict[str, str | None] = {}
    """The number format of each cell that is not empty, such as `#,##0.00`. General is left out.

    None is never read from a file. It follows a page's entry where Calc chooses the format, or keeps one unseen.
    """
    code_page: str | None = None
    """That which was guessed for a CSV that is not Unicode."""


class Workbook(Struct, frozen=True):
    app: ClassVar[str] = "calc"
    sheets: dict[str, Sheet]
    """By name, in the order of their tabs."""
    misnamed: bool = False
    """In a run: its name ends in .xlsx and its content is of another format, so Excel will not open it."""
    names: dict[str, str] = {}
    """What each named range or formula stands for in cell A1, by its name in lower case, or by `sheet!name`."""


Contents = tuple[Iterable[tuple[str, Sheet]], dict[str, str]]
"""What the reader of one format gives: each sheet with its name, and the workbook's `names`."""


def joined(spans: list[tuple[int, int]]) -> Spans:
    """Files cut one run into several wherever a height or a style changes."""
    runs: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if runs and first <= runs[-1][1] + 1:
            runs[-1] = runs[-1][0], max(last, runs[-1][1])
        else:
            runs.append((first, last))
    return tuple(runs)
