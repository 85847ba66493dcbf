"""One cell of an OpenDocument spreadsheet."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime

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

FORMULA = f"{TABLE}formula"
_TYPE, _CALC_TYPE, _STRING = f"{OFFICE}value-type", f"{_CALCEXT}value-type", f"{OFFICE}string-value"
_VALUE = f"{OFFICE}value"
_HOLDERS = {"date": f"{OFFICE}date-value", "time": f"{OFFICE}time-value", "boolean": f"{OFFICE}boolean-value"}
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


def cell_of(cell: Element, attributes: Mapping[str, str], epoch: datetime, allowance: Allowance) -> Cell | None:
    kind, calc_kind = attributes.get(_TYPE, ""), attributes.get(_CALC_TYPE)
    formula = from_odf(spelt) if (spelt := attributes.get(FORMULA)) else None
    value = attributes.get(_HOLDERS.get(kind, _VALUE))
    if not value and kind != "string":
        value = next(filter(None, map(attributes.get, (_VALUE, *_HOLDERS.values()))), None)
    # Reading the paragraphs is slow, and most numbers and dates need none.
    if value and calc_kind and calc_kind != "error" and (typed := _typed(kind, value, epoch, formula)):
        return typed
    string, shown = attributes.get(_STRING), _shown(cell, allowance)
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


def _shown(cell: Element, allowance: Allowance) -> str | None:
    paragraphs = [words(child, allowance) for child in cell[:] if child.tag in _PARAGRAPHS]  # type: ignore[index]
    return "\n".join(paragraphs) if paragraphs else None


def _typed(kind: str, value: str, epoch: datetime, formula: str | None) -> Cell | None:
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
