"""One cell of an OpenDocument spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.formulas import from_odf
from deskproof.checkers.formats.calc.limits import Allowance
from deskproof.checkers.formats.calc.values import Cell
from deskproof.checkers.formats.xml import Element

SPACES = {
    "office": "urn:oasis:names:tc:opendocument:xmlns:office:1.0",
    "table": "urn:oasis:names:tc:opendocument:xmlns:table:1.0",
    "text": "urn:oasis:names:tc:opendocument:xmlns:text:1.0",
    "style": "urn:oasis:names:tc:opendocument:xmlns:style:1.0",
    "draw": "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0",
    "calcext": "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0",
}
OFFICE, TABLE, _TEXT, STYLE, DRAW, _CALCEXT = (f"{{{space}}}" for space in SPACES.values())

Entry = tuple[Cell | None, str | None, str | None]
"""What a cell holds, the name of its style, and how often it is repeated, as that is spelt."""

FORMULA, STYLE_NAME, NOTE = f"{TABLE}formula", f"{TABLE}style-name", f"{OFFICE}annotation"
COLUMNS_REPEATED = f"{TABLE}number-columns-repeated"
ATTRIBUTES = (
    *(STYLE_NAME, COLUMNS_REPEATED, FORMULA),
    *(OFFICE + name for name in ("value-type", "value", "date-value", "time-value", "boolean-value", "string-value")),
    f"{_CALCEXT}value-type",
)
_NUMERIC = frozenset(("float", "percentage", "currency"))
_ERROR = re.compile(r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A)|Err:\d+")
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_SIGNS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_ASIDES = (f"{_TEXT}note", f"{_TEXT}ruby-text")


def comment(note: Element, allowance: Allowance) -> str:
    return "\n".join(words(paragraph, allowance) for paragraph in note.iter(*_PARAGRAPHS))


def words(paragraph: Element, allowance: Allowance) -> str:
    """White space is kept as it stands, as Calc keeps it."""
    return "".join(_pieces(paragraph, allowance)) if len(paragraph) else paragraph.text or ""


def _pieces(element: Element, allowance: Allowance) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{_TEXT}s":
            count = max(int(child.get(f"{_TEXT}c") or 1), 1)
            allowance.letters(count)
            yield " " * count
        elif child.tag in _SIGNS:
            yield _SIGNS[child.tag]
        elif child.tag.startswith(_TEXT) and child.tag not in _ASIDES:
            yield from _pieces(child, allowance)
        yield child.tail or ""


def entry_of(parts: Sequence[Any], epoch: datetime) -> Entry:
    """`parts` are a cell's `ATTRIBUTES`, with None for one that it lacks, and then its text or a function for that."""
    style, repeated, spelt, kind, number, day, time, truth, string, calc_kind, shown = parts
    formula = from_odf(spelt) if spelt else None
    value = day if kind == "date" else time if kind == "time" else truth if kind == "boolean" else number
    if not value and kind != "string":
        value = number or day or time or truth or None
    # Reading the paragraphs is slow, and most numbers and dates need none.
    if not (value and calc_kind and calc_kind != "error" and (cell := _typed(kind, value, epoch, formula))):
        cell = _by_its_text(kind, calc_kind, value, formula, string, shown() if callable(shown) else shown, epoch)
    return cell, style, repeated


def _by_its_text(
    kind: str | None,
    calc_kind: str | None,
    value: str | None,
    formula: str | None,
    string: str | None,
    shown: str | None,
    epoch: datetime,
) -> Cell | None:
    if calc_kind == "error" or kind == "error":
        return Cell("error", shown or string or "#N/A", formula)
    # Before Calc had a type of its own for errors, it saved them as 0 or as no text, and other programs still do.
    if formula and not calc_kind and shown and not string and value in (None, "0") and _ERROR.fullmatch(shown):
        return Cell("error", shown, formula)
    if value and (typed := _typed(kind, value, epoch, formula)):
        return typed
    text = string or shown
    if not formula:
        return Cell("text", text) if text else None
    # An empty result is saved as an empty paragraph with no type.
    if (kind == "string" and (shown, string) != (None, None)) or (not kind and shown == ""):
        return Cell("text", text or "", formula)
    return Cell("unknown", None, formula)


def shown_in(cell: Element, allowance: Allowance) -> str | None:
    paragraphs = [words(child, allowance) for child in cell[:] if child.tag in _PARAGRAPHS]  # type: ignore[index]
    return "\n".join(paragraphs) if paragraphs else None


def _typed(kind: str | None, value: str, epoch: datetime, formula: str | None) -> Cell | None:
    """None for text, and for a type that is not known."""
    try:
        if kind in _NUMERIC:
            return Cell("number", quantities.number(value), formula)
        if kind == "date":
            if _is_number(value):
                return quantities.from_serial(float(quantities.number(value)), epoch, formula)
            return quantities.from_iso(value, formula)
        if kind == "time":
            if _is_number(value):
                return quantities.duration(quantities.number(value) * quantities.DAY, formula)
            return quantities.from_period(value, formula)
        if kind == "boolean":
            truth = value.lower() == "true" if value.lower() in ("true", "false") else quantities.number(value) != 0
            return Cell("bool", truth, formula)
    except quantities.NotFinite:
        return quantities.not_a_number(formula)
    return None


def _is_number(value: str) -> bool:
    return value.lstrip("-").replace(".", "").isdigit()
