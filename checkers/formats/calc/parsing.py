"""A cell's formula, parsed and respelt for formualizer, which follows Excel where that differs from Calc."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

import formualizer
from formualizer import TokenSubType, TokenType

from deskproof.checkers.formats.calc.addresses import address, area_from, extent, position
from deskproof.checkers.formats.calc.formulas import moved
from deskproof.checkers.formats.calc.limits import LAST_COLUMN, LAST_ROW
from deskproof.checkers.formats.calc.references import REFERENCE
from deskproof.checkers.formats.calc.values import Workbook

UNREPEATABLE = frozenset(("CELL", "INFO", "NOW", "RAND", "RANDARRAY", "RANDBETWEEN", "TODAY"))
VOLATILE = UNREPEATABLE | {"INDIRECT", "OFFSET"}
_VENDOR = re.compile(r"^(?:_XLFN\.|_XLWS\.|COM\.MICROSOFT\.|ORG\.(?:LIBRE|OPEN)OFFICE\.|LEGACY\.)+")
_OF_ARRAYS = frozenset(("FILTER", "FREQUENCY", "LET", "LOOKUP", "MMULT", "SORT", "SUMPRODUCT", "UNIQUE", "XLOOKUP"))
"""Calc works out the arguments of these as arrays, though the formula is no array formula."""
_ROUNDS = re.compile(r"INT|MOD|TRUNC|MROUND|ROUND(?:UP|DOWN)?|(?:CEILING|FLOOR)(?:\.[A-Z]+)?")
_OF_ONE_VALUE = re.compile(
    "ABS|CONCATENATE|DAY|EXACT|FIND|IS(?:BLANK|ERROR|NA|NUMBER|TEXT)|LEFT|LEN|LOWER|MID|MONTH|N|NOT|PROPER|RIGHT"
    f"|{_ROUNDS.pattern}|SEARCH|SIGN|SUBSTITUTE|TEXT|TRIM|UPPER|VALUE|WEEKDAY|YEAR"
)
"""Given an array, Calc applies one of these to each member, and formualizer to the first."""
EACH = "DESKPROOF.EACH"
"""Applies the function that its first argument names to each member of the others."""
DENOISED = "DESKPROOF.DENOISED"
"""Its argument, or the short decimal that this misses only by the noise of binary fractions."""
_OPERATORS = (TokenType.OpPrefix, TokenType.OpInfix, TokenType.OpPostfix)
_AREA = re.compile(r"(?<![^!])\$?[A-Z]{1,3}\$?[1-9]\d*:\$?[A-Z]{1,3}\$?[1-9]\d*$")
_MOST_NAMES = 200
"""Names may stand for each other, and in a circle."""


class Parsed(NamedTuple):
    text: str
    """With each name replaced by what it stands for."""
    tree: dict[str, Any]
    """As formualizer gives it. Empty if the formula cannot be parsed."""
    functions: tuple[str, ...]
    dangling: bool = False
    """It has a name that stands for no area or formula, such as a column's label."""

    @property
    def lacking(self) -> list[str]:
        """The functions that formualizer does not know. Its result would not show them, since IFERROR hides any."""
        return [name for name in self.functions if not _is_known(name)]

    @property
    def computable(self) -> bool:
        return bool(self.tree) and not (self.dangling or self.lacking) and UNREPEATABLE.isdisjoint(self.functions)


def parsed(book: Workbook, sheet: str, at: str, largest: tuple[int, int] = (LAST_ROW, LAST_COLUMN)) -> Parsed:
    """An area with more rows or columns than `largest` is cut down to that many."""
    formula = book.sheets[sheet].cells[at].formula or ""
    is_array = formula.startswith("{")
    try:
        tokens = _with_names(formula[1:-1] if is_array else formula, book, sheet, at)
        tree = formualizer.parse("=" + "".join(map(_spelling, tokens))).to_dict()
    except (formualizer.TokenizerError, formualizer.ParserError, _Endless):
        return Parsed(formula, {}, ())
    functions = tuple(dict.fromkeys(node["name"] for node in nodes(tree) if node["node_type"] == "Function"))
    text = "".join(_rounding_as_calc(tokens, _respelt(tokens, is_array, largest)))
    if is_array:
        down, across = _place_in_array(book, sheet, at)
        text = f"INDEX({text},MIN({down},ROWS({text})),MIN({across},COLUMNS({text})))"
    # LET's own variables look like names.
    dangling = "LET" not in functions and any(map(_is_name, tokens))
    return Parsed(f"={text}", tree, functions, dangling)


def nodes(tree: Any) -> Iterator[dict[str, Any]]:
    """The parser limits the depth."""
    if isinstance(tree, dict) and "node_type" in tree:
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from nodes(child)


class _Endless(Exception):
    pass


def _with_names(formula: str, book: Workbook, sheet: str, at: str) -> list[formualizer.Token]:
    row, column = position(at)
    tokens: list[formualizer.Token] = []
    waiting, replaced = formualizer.tokenize(formula).tokens()[::-1], 0
    while waiting:
        name = (token := waiting.pop()).value.lower().replace("'", "")
        meaning = _is_name(token) and (book.names.get(f"{sheet.lower()}!{name}") or book.names.get(name))
        if not meaning:
            tokens.append(token)
            continue
        if (replaced := replaced + 1) > _MOST_NAMES:
            raise _Endless
        meaning = moved(meaning, row - 1, column - 1)
        waiting += formualizer.tokenize(f"={meaning}" if REFERENCE.fullmatch(meaning) else f"=({meaning})").tokens()[
            ::-1
        ]
    return tokens


def _is_name(token: formualizer.Token) -> bool:
    return token.subtype == TokenSubType.Range and not REFERENCE.fullmatch(token.value)


def _spelling(token: formualizer.Token) -> str:
    return _VENDOR.sub("", token.value.upper()) if token.token_type == TokenType.Func else token.value


def _respelt(tokens: list[formualizer.Token], is_array: bool, largest: tuple[int, int]) -> Iterator[str]:
    """Where one value is wanted of an area, Calc takes that in the formula's own row, which Excel spells `@`."""
    telling = [token for token in tokens if token.token_type not in (TokenType.Whitespace, TokenType.Paren)]
    is_operator = [one.token_type in _OPERATORS and one.value not in ":, " for one in telling]
    operands = {id(token) for place, token in enumerate(telling) if any(is_operator[max(place - 1, 0) : place + 2])}
    within: list[str] = []
    for token in tokens:
        text, as_arrays = _spelling(token), is_array or not _OF_ARRAYS.isdisjoint(within)
        if token.subtype == TokenSubType.Range:
            text = _AREA.sub(lambda area: _cut(area[0], *largest), text)
        if token.token_type == TokenType.Func and token.subtype == TokenSubType.Open:
            within.append(name := text[:-1])
            text = f'{EACH}("{name}",' if as_arrays and _OF_ONE_VALUE.fullmatch(name) else text
        elif token.token_type == TokenType.Func:
            del within[-1:]
        elif token.subtype == TokenSubType.Range and ":" in text and not as_arrays:
            wants_one = id(token) in operands or not within or _OF_ONE_VALUE.fullmatch(within[-1])
            text = f"@{text}" if wants_one else text
        yield text


def _rounding_as_calc(tokens: list[formualizer.Token], texts: Iterable[str]) -> Iterator[str]:
    """Calc ignores the noise of binary fractions, so INT(4.35*100) is 435. And ROUND needs no count of places there."""
    rounding: list[str] = []
    """For each open call or array: its name, while in the first argument of one that rounds."""
    for token, text in zip(tokens, texts, strict=True):
        nests = token.token_type in (TokenType.Func, TokenType.Array)
        if nests and token.subtype == TokenSubType.Open:
            rounding.append(text[:-1] if _ROUNDS.fullmatch(text[:-1]) else "")
            yield f"{text}{DENOISED}(" if rounding[-1] else text
            continue
        if rounding and (nests or token.token_type == TokenType.Sep):
            if name := rounding.pop():
                yield "),0" if nests and name.startswith("ROUND") else ")"
            rounding += [] if nests else [""]
        yield text


def _cut(area: str, height: int, width: int) -> str:
    rows, columns = extent(area)
    if len(rows) <= height and len(columns) <= width:
        return area
    return area_from(rows.start, columns.start, min(len(rows), height), min(len(columns), width))


def _place_in_array(book: Workbook, sheet: str, at: str) -> tuple[int, int]:
    """From 1. Each cell of an array formula has the same text."""
    cells, (row, column) = book.sheets[sheet].cells, position(at)

    def reach(before: Iterable[str]) -> int:
        return 1 + len(list(takewhile(lambda one: one in cells and cells[one].formula == cells[at].formula, before)))

    above, left = range(row - 1, 0, -1), range(column - 1, 0, -1)
    return reach(address(one, column) for one in above), reach(address(row, one) for one in left)


@cache
def _is_known(function: str) -> bool:
    probe = formualizer.Workbook()
    probe.add_sheet("S")
    probe.set_formula("S", 1, 1, f"={function}()")
    result = probe.evaluate_cell("S", 1, 1)
    return not (isinstance(result, dict) and result.get("kind") in ("Name", "NImpl"))
