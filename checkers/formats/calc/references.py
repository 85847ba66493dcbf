"""Which cells a formula reads."""

import re

from deskproof.checkers.formats.calc.addresses import column_number, extent, position

_NAME = r"(?:'[^']*')+|[^\W\d][\w.]*"
_CELL = r"\$?[A-Z]{1,3}\$?[1-9][0-9]{0,7}"
_TOKEN = re.compile(
    rf'"[^"]*"|(?:(?P<sheet>{_NAME})!)?(?:(?P<area>{_CELL}(?::{_CELL})?)'
    r"|(?P<columns>\$?[A-Z]{1,3}:\$?[A-Z]{1,3})|(?P<rows>\$?[0-9]{1,8}:\$?[0-9]{1,8}))(?![\w.(])"
    rf"|[\d.]+(?:[Ee][-+]?\d+)?|(?P<name>{_NAME})(?P<call>\()?"
)


def may_read(formula: str, sheet: str, at: str) -> bool:
    """Of a formula on that sheet. A named range, a label, INDIRECT and OFFSET may lead anywhere."""
    row, column = position(at)
    for token in _TOKEN.finditer(formula):
        if token["sheet"] not in (None, sheet, "'{}'".format(sheet.replace("'", "''"))):
            continue
        if name := token["name"]:
            reads = name in ("INDIRECT", "OFFSET") if token["call"] else name not in ("TRUE", "FALSE")
        elif token["area"]:
            rows, columns = extent(token["area"])
            reads = row in rows and column in columns
        elif lines := token["columns"] or token["rows"]:
            ends = [int(end) if end.isdigit() else column_number(end) for end in lines.replace("$", "").split(":")]
            reads = min(ends) <= (row if token["rows"] else column) <= max(ends)
        else:
            continue
        if reads:
            return True
    return False
