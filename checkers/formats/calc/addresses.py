"""Addresses such as `B4`. Rows and columns count from 1."""

import re
from collections.abc import Iterator
from functools import cache

_PARTS = re.compile(r"\$?([A-Za-z]{1,3})\$?([1-9][0-9]{0,7})")


@cache
def letters(column: int) -> str:
    """A column's name, such as `B` for 2."""
    before, last = divmod(column - 1, 26)
    return (letters(before) if before > 0 else "") + chr(ord("A") + last)


@cache
def column_number(name: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(name.upper())))


def address(row: int, column: int) -> str:
    """Such as `B4`, from a row and a column that count from 1."""
    return f"{letters(column)}{row}"


def position(at: str) -> tuple[int, int]:
    """(row, column), by which addresses sort in reading order."""
    if not (parts := _PARTS.fullmatch(at)):
        raise ValueError(f"{at[:40]!r} is not a cell's address")
    return int(parts[2]), column_number(parts[1])


def extent(area: str) -> tuple[range, range]:
    """The rows and the columns of `B2:D9`, or of one cell."""
    first, _, last = area.partition(":")
    rows, columns = zip(position(first), position(last or first), strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def inside(area: str) -> Iterator[str]:
    """The addresses of an area such as `A1:C4`, in reading order."""
    rows, columns = extent(area)
    return (address(row, column) for row in rows for column in columns)


def area_from(row: int, column: int, rows: int, columns: int) -> str:
    return f"{address(row, column)}:{address(row + rows - 1, column + columns - 1)}"
