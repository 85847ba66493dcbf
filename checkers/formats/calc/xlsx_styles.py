"""An .xlsx holds dates and durations as numbers. Only a cell's number format tells them apart."""

import re

from deskproof.checkers.formats.calc.values import Kind
from deskproof.checkers.formats.xml import Element

# ECMA-376 18.8.30, with the ids that it keeps for East Asian and Thai formats.
_DATES = (14, 15, 16, 17, 22, *range(27, 32), 36, *range(50, 59), 71, 72, 73, 74, 77, 81)
_TIMES = (18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47, 75, 76, 78, 79, 80)
_BUILT_IN: dict[str, Kind] = {str(one): "date" if one in _DATES else "duration" for one in (*_DATES, *_TIMES)}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\]\[]*\]|general|standard|g/\w+|e[+-]')
_BOOLEAN = ('"true";"true";"false"', "boolean")


def kinds(styles: Element) -> dict[str, Kind]:
    """By the index of a cell style, for those that make a number something else."""
    formats = _BUILT_IN | {
        one.get("numFmtId", ""): kind_of(one.get("formatCode", "")) for one in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    found = (formats.get(style.get("numFmtId", ""), "number") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): kind for index, kind in enumerate(found) if kind != "number"}


def kind_of(code: str) -> Kind:
    if code.lower() in _BOOLEAN:
        return "bool"
    first = next(filter(None, _LITERAL.sub("", code.lower()).split(";")), "")
    clock, halves = re.subn("am/pm|a/p", "", first)
    if re.search(r"[0#?]", re.sub(r"(?<=[s\]])[.,]0+", "", clock)):
        return "number"
    if re.search("[ydq]|mmm|aaa|ww", clock):
        return "date"
    if halves or re.search(r"[hs]|\[m", clock):
        return "duration"
    return "date" if re.search("[meg]", clock) else "number"
