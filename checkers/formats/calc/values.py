"""A workbook as plain values."""

from typing import ClassVar, Literal

from msgspec import Struct

Kind = Literal["number", "text", "bool", "date", "datetime", "duration", "error", "unknown"]
Value = int | float | str | bool | None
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


class Workbook(Struct, frozen=True):
    app: ClassVar[str] = "calc"
    sheets: dict[str, Sheet]
    """By name, in the order of their tabs."""
    misnamed: bool = False
    """In a run: its name ends in .xlsx and its content is of another format, so Excel will not open it."""


def joined(spans: list[tuple[int, int]]) -> Spans:
    """Files cut one run into several wherever a height or a style changes."""
    runs: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if runs and first <= runs[-1][1] + 1:
            runs[-1] = runs[-1][0], max(last, runs[-1][1])
        else:
            runs.append((first, last))
    return tuple(runs)
