"""One cell of an OpenDocument spreadsheet."""

import re
from collections.abc import Iterator
from datetime import datetime

from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.formulas import from_odf
from deskproof.checkers.formats.calc.limits import Allowance
from deskproof.checkers.formats.calc.shortcut import ATTRIBUTE, SPACE, TEXT, Fields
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

# Its groups are the `fields` of a cell. `(?(n)(?!))` turns down an attribute that comes twice.
PLAIN = re.compile(
    "<table:table-cell(?: (?:"
    r'office:(?:value-type="(?(1)(?!))([a-z]++)'
    r'|(?:|date-|time-|boolean-)value="(?(2)(?!))([0-9A-Za-z:.+-]++)'
    rf'|string-value="(?(3)(?!))(?P<string>{ATTRIBUTE})|currency="[A-Z]*+)'
    r'|calcext:value-type="(?(4)(?!))([a-z]++)'
    r'|table:(?:number-columns-repeated="(?(5)(?!))([1-9][0-9]{0,7})'
    rf'|formula="(?(6)(?!))(?P<formula>{ATTRIBUTE})|style-name="(?(7)(?!))([0-9A-Za-z_]*+))'
    rf')")*(?:>{SPACE}(?:<text:p>(?P<shown>{TEXT})</text:p>{SPACE}|)</table:table-cell>|/>){SPACE}'
    rf'(?:(<)/table:table-row>{SPACE}<table:table-row(?: table:style-name="[0-9A-Za-z_]*+"|)>{SPACE}|)'
)
_HOLDERS = {"date": "date-value", "time": "time-value", "boolean": "boolean-value"}
_NUMERIC = frozenset(("float", "percentage", "currency"))
_ERROR = re.compile(r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A)|Err:\d+")
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_SIGNS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_ASIDES = (f"{_TEXT}note", f"{_TEXT}ruby-text")


def fields(cell: Element, allowance: Allowance) -> Fields:
    """Type, value, string, Calc's own type, repeats, formula, style, shown text, and whether a plain row follows."""
    kind = cell.get(f"{OFFICE}value-type")
    holders = (_HOLDERS.get(kind or "", "value"), "value", *_HOLDERS.values())
    paragraphs = [words(paragraph, allowance) for paragraph in cell.iterchildren(*_PARAGRAPHS)]
    return (
        kind,
        next(filter(None, (cell.get(OFFICE + holder) for holder in holders)), None),
        cell.get(f"{OFFICE}string-value"),
        cell.get(f"{_CALCEXT}value-type"),
        cell.get(f"{TABLE}number-columns-repeated"),
        cell.get(f"{TABLE}formula"),
        cell.get(f"{TABLE}style-name"),
        "\n".join(paragraphs) if paragraphs else None,
        None,
    )


def comment(note: Element, allowance: Allowance) -> str:
    return "\n".join(words(paragraph, allowance) for paragraph in note.iter(*_PARAGRAPHS))


def words(paragraph: Element, allowance: Allowance) -> str:
    """White space is kept as it stands, as Calc keeps it."""
    return "".join(_pieces(paragraph, allowance))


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


def cell_of(found: Fields, epoch: datetime) -> Cell | None:
    """Raises NotFinite."""
    kind, value, string, own_kind, _, formula, _, shown, _ = found
    if formula is None and own_kind != "error":  # What most cells are.
        if kind == "float" and value:
            return Cell("number", quantities.number(value))
        if kind == "string" and shown and not string:
            return Cell("text", shown)
    formula = from_odf(formula) if formula else None
    if own_kind == "error" or kind == "error":
        return Cell("error", shown or string or "#N/A", formula)
    # Before Calc had a type of its own for errors, it saved them as 0 or as no text, and other programs still do.
    if formula and not own_kind and shown and not string and value in (None, "0") and _ERROR.fullmatch(shown):
        return Cell("error", shown, formula)
    if value and kind in _NUMERIC:
        return Cell("number", quantities.number(value), formula)
    if value and kind == "date":
        if _is_number(value):
            return quantities.from_serial(float(quantities.number(value)), epoch, formula)
        return quantities.from_iso(value, formula)
    if value and kind == "time":
        if _is_number(value):
            return quantities.duration(quantities.number(value) * quantities.DAY, formula)
        return quantities.from_period(value, formula)
    if value and kind == "boolean":
        truth = value.lower() == "true" if value.lower() in ("true", "false") else quantities.number(value) != 0
        return Cell("bool", truth, formula)
    text = string or shown
    if not formula:
        return Cell("text", text) if text else None
    # An empty result is saved as an empty paragraph with no type.
    if (kind == "string" and (shown, string) != (None, None)) or (kind is None and shown == ""):
        return Cell("text", text or "", formula)
    return Cell("unknown", None, formula)


def _is_number(value: str) -> bool:
    return value.lstrip("-").replace(".", "").isdigit()
