"""A workbook as JSON, and as lines for a person."""

from collections.abc import Iterator
from typing import Any

from deskproof.checkers.formats.calc.addresses import letters, position
from deskproof.checkers.formats.calc.values import Cell, Sheet, Spans, Workbook
from deskproof.checkers.words import printable, shown


def as_json(book: Workbook) -> dict[str, Any]:
    return {
        "sheets": {
            name: {at: _cell_json(cell) for at, cell in sheet.cells.items()} for name, sheet in book.sheets.items()
        },
        "layout": {
            name: {**layout(sheet), "formats": sheet.formats, "code_page": sheet.code_page}
            for name, sheet in book.sheets.items()
        },
    }


def layout(sheet: Sheet) -> dict[str, int | list[str]]:
    return {
        "hidden": sheet.hidden,
        "hidden_rows": _rows_named(sheet.hidden_rows),
        "hidden_columns": _columns_named(sheet.hidden_columns),
        "merges": list(sheet.merges),
        "drawings": sheet.drawings,
    }


def as_lines(book: Workbook) -> Iterator[str]:
    for name, sheet in book.sheets.items():
        count = len(sheet.cells)
        yield f"Sheet {shown(name)}: {count:,} cell{'s' * (count != 1)}{', hidden' * sheet.hidden}"
        width = max(map(len, sheet.cells), default=0)
        for at in sorted(sheet.cells, key=position):
            cell = sheet.cells[at]
            yield printable(f"  {at:{width}}  {cell.type:8}  {result(cell)}  {cell.formula or ''}".rstrip())
        yield from _notes(sheet)


def result(cell: Cell) -> str:
    """Text is in quotes, so that “12” is not taken for 12."""
    if cell.value is None:
        return "no saved result"
    if cell.type == "text":
        return shown(cell.value)
    if isinstance(cell.value, str):
        return printable(cell.value[:40].replace("T", " ") if cell.type == "datetime" else cell.value[:40])
    if cell.type == "duration":
        minutes, seconds = divmod(abs(cell.value), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".rstrip("0").rstrip(".")
        return "-" * (cell.value < 0) + clock
    return str(cell.value).upper() if cell.type == "bool" else f"{cell.value:.15g}"


def _rows_named(spans: Spans) -> list[str]:
    return [f"{first}:{last}" for first, last in spans]


def _columns_named(spans: Spans) -> list[str]:
    return [f"{letters(first)}:{letters(last)}" for first, last in spans]


def _cell_json(cell: Cell) -> dict[str, Any]:
    if cell.formula is None:
        return {"type": cell.type, "value": cell.value}
    return {"type": cell.type, "value": cell.value, "formula": True, "formula_text": cell.formula}


def _notes(sheet: Sheet) -> Iterator[str]:
    for what, areas in (
        ("hidden rows", _rows_named(sheet.hidden_rows)),
        ("hidden columns", _columns_named(sheet.hidden_columns)),
        ("merged", sheet.merges),
        ("comments on", list(sheet.comments)),
    ):
        if areas:
            yield printable(f"  {what}: {', '.join(areas)}")
    if sheet.code_page:
        yield f"  read as {sheet.code_page}, which is a guess. If letters are wrong, save the file as UTF-8."
