"""Works out plain formulas, which have only numbers, single cells, signs and a few functions, as Calc does.

formualizer follows Excel, where a comparison is no number and `19<A1<50` is never true. So it only parses here.
"""

import math
import operator
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import formualizer

from deskproof.checkers.formats.calc.calculation import denoised
from deskproof.checkers.formats.calc.values import Cell, Place, Workbook

Node = dict[str, Any]
Value = float | str | None
"""None is an empty cell. TRUE is 1."""

_CELL = re.compile(r"(?:'?([^:]+?)'?!)?\$?([A-Z]{1,3})\$?(\d+)")
_PREFIX = re.compile(r"^_XLFN\.|^COM\.MICROSOFT\.(?!(?:CEILING|FLOOR)$)")
"""With it, those two are Calc's CEILING.XCL and FLOOR.XCL, which round otherwise below 0."""
_ERRORS = ArithmeticError, ValueError, TypeError
"""What Calc shows as an error value. The last comes of a wrong count of arguments."""


class NotPlain(Exception):
    """Its message names what a formula has that a plain one has not."""


class _Omitted(float):
    """An argument that was left out, which is 0 to all but CEILING and FLOOR."""


def _number(value: Value) -> float:
    if isinstance(value, str):
        raise ValueError("text is no number")
    return 0.0 if value is None else value


def _nearest(number: float) -> int:
    return math.floor(denoised(number + 0.5))


def _to_places(whole: Callable[[float], int], number: float, places: float = 0) -> float:
    scale = math.pow(10, int(places))
    return math.copysign(whole(denoised(abs(number) * scale)) / scale, number)


def _to_multiple(way: int, any_signs: bool, number: float, step: float = _Omitted(), by_size: float = 0) -> float:
    """CEILING's way is 1, and FLOOR's -1."""
    step = math.copysign(1, number) if isinstance(step, _Omitted) else step
    if number * step < 0 and not any_signs:
        raise ValueError("the signs differ")
    unit = abs(step) * (-way if by_size and number < 0 else way)
    return math.ceil(denoised(number / unit)) * unit if step else 0


def _compared(holds: Callable[[Any, Any], bool], left: Value, right: Value) -> float:
    """Any text is greater than any number, and an empty cell is "" or 0, as the other side needs."""
    if not (isinstance(left, str) or isinstance(right, str)):
        one, other = _number(left), _number(right)
        return holds(0, 0) if math.isclose(one, other, rel_tol=1e-14) else holds(one, other)
    return holds(*((1, (one or "").casefold()) if isinstance(one, str | None) else (0, "") for one in (left, right)))


_COMPARISONS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SIGNS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
}
_OF_NUMBERS: dict[str, Callable[..., float]] = {
    "TRUE": lambda: 1,
    "FALSE": lambda: 0,
    "NOT": operator.not_,
    "ABS": abs,
    "MOD": lambda number, by: number - math.floor(denoised(number / by)) * by,
    "INT": math.floor,
    "TRUNC": partial(_to_places, math.floor),
    "ROUND": partial(_to_places, _nearest),
    "ROUNDUP": partial(_to_places, math.ceil),
    "ROUNDDOWN": partial(_to_places, math.floor),
    "MROUND": lambda number, step: step and _to_places(_nearest, number / step) * step,
    "CEILING": partial(_to_multiple, 1, False),
    "FLOOR": partial(_to_multiple, -1, False),
    "CEILING.MATH": partial(_to_multiple, 1, True),
    "FLOOR.MATH": partial(_to_multiple, -1, True),
}
_OF_LISTS: dict[str, Callable[[list[float]], float]] = {
    "AND": lambda numbers: all([numbers[0], *numbers]),
    "OR": lambda numbers: any([numbers[0], *numbers]),
    "MIN": lambda numbers: min(numbers, default=0),
    "MAX": lambda numbers: max(numbers, default=0),
    "SUM": math.fsum,
    "PRODUCT": lambda numbers: math.prod(numbers or [0]),
}
"""These pass over a cell that is empty or holds words."""
FUNCTIONS = ("IF", "IFS", "IFERROR", "CHOOSE", *_OF_LISTS, *_OF_NUMBERS)
"""And LOOKUP, with two lists of numbers in braces."""


class PlainCalculation:
    """A workbook with other values in some cells. No saved result counts."""

    def __init__(self, book: Workbook, inputs: Mapping[Place, Cell | None]) -> None:
        self._book, self._inputs = book, inputs
        self._known: dict[Place, Value | Exception] = {}

    def result(self, sheet: str, at: str) -> Cell:
        """Raises NotPlain for the cell's formula, or for one that it reads."""
        try:
            value = self._cell(sheet, at)
        except (*_ERRORS, LookupError, RecursionError):  # The last is a circle, which IFERROR does not hide.
            return Cell("error", "an error")
        return Cell("text", value) if isinstance(value, str) else Cell("number", float(f"{_number(value):.15g}"))

    def _cell(self, sheet: str, at: str) -> Value:
        if (place := (sheet, at)) not in self._known:
            cell = self._inputs[place] if place in self._inputs else self._book.sheets[sheet].cells.get(at)
            try:
                self._known[place] = self._value(_tree(cell.formula), sheet) if cell and cell.formula else _held(cell)
            except (*_ERRORS, LookupError) as error:
                self._known[place] = error
        if isinstance(known := self._known[place], Exception):
            raise known
        return known

    def _value(self, node: Node, sheet: str) -> Value:
        match node:
            case {"node_type": "Literal", "value": value}:
                return value if isinstance(value, str) else float(value)
            case {"node_type": "Omitted"}:
                return _Omitted()
            case {"node_type": "Reference", "reference": reference} if cell := _CELL.fullmatch(reference):
                return self._cell(cell[1] or sheet, cell[2] + cell[3])
            case {"node_type": "UnaryOp", "operator": sign, "operand": operand}:
                value = self._value(operand, sheet)
                return value if sign == "+" else _finite(-_number(value) if sign == "-" else _number(value) / 100)
            case {"node_type": "BinaryOp", "operator": sign}:
                left, right = self._value(node["left"], sheet), self._value(node["right"], sheet)
                if sign in _COMPARISONS:
                    return float(_compared(_COMPARISONS[sign], left, right))
                return _finite(_SIGNS[sign](_number(left), _number(right)))
        return self._called(_name(node), node["args"], partial(self._value, sheet=sheet))

    @staticmethod
    def _called(name: str, given: Sequence[Node], value: Callable[[Node], Value]) -> Value:
        match name, given:
            case "IF", [test, *branches] if len(branches) <= 2:
                place = 0 if _number(value(test)) else 1
                return value(branches[place]) if place < len(branches) else 1.0 - place
            case "IFS", _:
                for test, branch in zip(given[::2], given[1::2], strict=True):
                    if _number(value(test)):
                        return value(branch)
                raise LookupError("no test holds")
            case "IFERROR", [tried, otherwise]:
                try:
                    return value(tried)
                except (*_ERRORS, LookupError):
                    return value(otherwise)
            case "CHOOSE", [which, *options]:
                return value(dict(enumerate(options, 1))[int(_number(value(which)))])
            case "LOOKUP", [sought, *lists]:
                limits, results = ([_number(value(one)) for one in _members(listed)] for listed in lists)
                if limits != sorted(set(limits)):
                    raise LookupError("the limits do not rise")
                return dict(enumerate(results, 1))[bisect_right(limits, _number(value(sought)))]
        values = [value(one) for one in given]
        if name in _OF_LISTS:
            kept = [one for one in values if one is not None and not (isinstance(one, str) and one)]
            return _finite(_OF_LISTS[name]([_number(one) for one in kept]))
        return _finite(_OF_NUMBERS[name](*map(_number, values)))


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise OverflowError
    return denoised(float(number))


def _held(cell: Cell | None) -> Value:
    if cell is None or cell.value is None:
        return None
    if cell.type == "text":
        return str(cell.value)
    return float(cell.value)


@lru_cache(maxsize=1024)
def _tree(formula: str) -> Node:
    try:
        tree: Node = formualizer.parse(formula[1:-1] if formula.startswith("{") else formula).to_dict()
    except (formualizer.TokenizerError, formualizer.ParserError):
        raise NotPlain("what cannot be parsed") from None
    if fault := next(_not_plain(tree), None):
        raise NotPlain(fault)
    return tree


def _name(call: Node) -> str:
    return _PREFIX.sub("", call["name"].upper())


def _members(array: Node) -> list[Node]:
    return [one for row in array["rows"] for one in row]


def _is_list(node: Node) -> bool:
    return node["node_type"] == "Array" and 1 in (len(node["rows"]), len(node["rows"][0]))


def _not_plain(node: Node) -> Iterator[str]:
    """Also in a branch that no input takes."""
    parts: Sequence[Node] = ()
    match node:
        case {"node_type": "Omitted"} | {"node_type": "Literal", "value": int() | float() | ""}:
            pass
        case {"node_type": "Literal", "value": value}:
            yield f"the text {value}"
        case {"node_type": "Reference", "reference": reference}:
            yield from () if _CELL.fullmatch(reference) else [f"the range or name {reference}"]
        case {"node_type": "UnaryOp", "operator": "+" | "-" | "%", "operand": operand}:
            parts = [operand]
        case {"node_type": "BinaryOp", "operator": sign} if sign in _SIGNS or sign in _COMPARISONS:
            parts = node["left"], node["right"]
        case {"node_type": "UnaryOp" | "BinaryOp", "operator": sign}:
            yield "a list or an overlap of cells" if sign in ", " else f"the sign {sign}"
        case {"node_type": "Function", "args": [sought, limits, results]} if (
            _name(node) == "LOOKUP" and _is_list(limits) and _is_list(results)
        ):
            parts = sought, *_members(limits), *_members(results)
        case {"node_type": "Function", "args": parts}:
            yield from () if _name(node) in FUNCTIONS else [_name(node)]
        case _:
            yield "a list in braces"
    for part in parts:
        yield from _not_plain(part)
