"""The number formats of an .xlsx. It holds dates and durations as numbers, which only these tell apart."""

import re

from deskproof.checkers.formats.calc.number_formats import respelt
from deskproof.checkers.formats.calc.values import Kind
from deskproof.checkers.formats.xml import Element

# ECMA-376 18.8.30, with the ids that it keeps for East Asian and Thai formats.
_DATES = (14, 15, 16, 17, 22, *range(27, 32), 36, *range(50, 59), 71, 72, 73, 74, 77, 81)
_TIMES = (18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47, 75, 76, 78, 79, 80)
_BUILT_IN: dict[str, Kind] = {str(one): "date" if one in _DATES else "duration" for one in (*_DATES, *_TIMES)}
# As Calc spells them in US English, but for colours and padding.
# fmt: off
_BUILT_IN_CODES = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)", 9: "0%", 10: "0.00%", 11: "0.00e+00", 12: "# ?/?",
    13: "# ??/??", 14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm am/pm", 19: "h:mm:ss am/pm",
    20: "h:mm", 21: "h:mm:ss", 22: "m/d/yyyy h:mm", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)", 41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-",
    43: "#,##0.00;(#,##0.00);-??", 44: "$#,##0.00;$(#,##0.00);$-??", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0",
    48: "##0.0e+0", 49: "@",
}
# fmt: on
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\]\[]*\]|general|standard|g/\w+|e[+-]')
_BOOLEAN = ('"true";"true";"false"', "boolean")


def kinds(styles: Element) -> dict[str, Kind]:
    """By the index of a cell style, for those that make a number something else."""
    formats = _BUILT_IN | {
        one.get("numFmtId", ""): kind_of(one.get("formatCode", "")) for one in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    found = (formats.get(style.get("numFmtId", ""), "number") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): kind for index, kind in enumerate(found) if kind != "number"}


def codes(styles: Element) -> dict[str, str]:
    """By the index of a cell style, for those that are not General."""
    known = {str(number): code for number, code in _BUILT_IN_CODES.items()}
    known |= {one.get("numFmtId", ""): one.get("formatCode", "") for one in styles.iterfind("{*}numFmts/{*}numFmt")}
    spelt = {number: respelt(code) for number, code in known.items()}
    found = (spelt.get(style.get("numFmtId", "")) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): code for index, code in enumerate(found) if code}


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
