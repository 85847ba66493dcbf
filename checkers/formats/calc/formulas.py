"""The text of formulas, in one syntax: A1 references, `Sheet!A1`, and commas between arguments."""

import re

from deskproof.checkers.formats.calc.addresses import column_number, extent, inside, letters
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, USUAL_ROWS, Allowance
from deskproof.checkers.formats.calc.values import Cell

_STRING, _QUOTED = r'"[^"]*"', r"'[^']*'"
_ODF = re.compile(rf"{_STRING}|\[((?:{_QUOTED}|[^\]\['])*)\]|\{{(?:{_STRING}|[^{{}}\"])*\}}|#[A-Z/0]+!|[;~!]")
_ODF_END = rf"(?:\$?((?:{_QUOTED})+|[^.:'\s]+))?\.([^.:]+)"
_ODF_AREA = re.compile(rf"((?:{_QUOTED})+#)?{_ODF_END}(?::{_ODF_END})?")
_ODF_LOCAL = re.compile(r"of:=[-\w+*/^&<>=%(); .]*+(?:\[\.[$A-Z0-9]++(?::\.[$A-Z0-9]++|)\][-\w+*/^&<>=%(); .]*+)*")
"""Most formulas have no text, array or other sheet, and need no tokens."""
_ODF_SIGNS = {";": ",", "~": ",", "!": " "}
_IN_ARRAY = re.compile(rf"{_STRING}|[;|]")
_SYNTAX = re.compile(r"([a-z]+):(?==)")
_MOVING = re.compile(
    rf"{_STRING}|{_QUOTED}|\[[^\]\[]*\]|(?<![\w.$])"
    r"(\$?[A-Z]{1,3}\$?\d{1,8}|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d{1,8}:\$?\d{1,8})(?![\w.(!\[]|:\w+!)"
)
_COORDINATE = re.compile(r"(\$?)(?:([A-Z]+)|(\d+))")


def from_odf(spelt: str) -> str:
    """`of:=SUM([$Data.A1:.A3];1)` gives `=SUM(Data!A1:A3,1)`."""
    if _ODF_LOCAL.fullmatch(spelt):
        return spelt[3:].replace("[.", "").replace(":.", ":").replace("]", "").replace(";", ",")
    if syntax := _SYNTAX.match(spelt):
        spelt = spelt[syntax.end() :]
        if syntax[1] == "msoxl":
            return spelt
    return "=" + _ODF.sub(_from_odf, spelt.removeprefix("="))


def _from_odf(token: re.Match[str]) -> str:
    if (reference := token[1]) is None:
        if token[0][0] == "{":
            return _IN_ARRAY.sub(lambda sign: {";": ",", "|": ";"}.get(sign[0], sign[0]), token[0])
        return _ODF_SIGNS.get(token[0], token[0])
    if reference[:1] == "." and reference.count(".") == 1:
        return reference[1:]
    if not (area := _ODF_AREA.fullmatch(reference)):
        return reference
    file, sheet, first, last_sheet, last = area.groups()
    sheets = sheet if last_sheet in (None, sheet) else f"{sheet or ''}:{last_sheet}"
    return f"{file or ''}{f'{sheets}!' if sheets else ''}{first}{f':{last}' if last else ''}"


def moved(formula: str, down: int, right: int) -> str:
    """As when it is copied: what has no `$` moves along."""

    def coordinate(part: re.Match[str]) -> str:
        if part[1]:
            return part[0]
        if part[2]:
            return letters((column_number(part[2]) + right - 1) % LAST_COLUMN + 1)
        return str((int(part[3]) + down - 1) % USUAL_ROWS + 1)

    return _MOVING.sub(lambda token: _COORDINATE.sub(coordinate, token[1]) if token[1] else token[0], formula)


def spread(cells: dict[str, Cell], area: str, formula: str, allowance: Allowance) -> None:
    """An array formula is saved in its first cell alone, yet every cell of its area is a result of it."""
    rows, columns = extent(area)
    allowance.cells(len(rows) * len(columns))
    allowance.letters(len(rows) * len(columns) * len(formula))
    braced = f"{{{formula}}}"
    for at in inside(area):
        saved = cells.get(at)
        cells[at] = Cell(saved.type, saved.value, braced) if saved else Cell("unknown", None, braced)
