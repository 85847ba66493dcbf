"""The types of a CSV's fields. A file spells its numbers and its dates one way, which its clear cases show."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.calc import quantities
from deskproof.checkers.formats.calc.values import Cell
from deskproof.core.dates import month_number

_Readings = dict[str, Cell]
"""What a field would be under each convention that allows it."""

_POINT, _COMMA = "a decimal point", "a decimal comma"
_DAY_FIRST, _MONTH_FIRST = "the day first", "the month first"
_LONGEST = 40
_DIGITS = 15
"""A longer whole number is an identifier, which a double would spoil."""
_GAPS = " \xa0\u202f'’"
_FIGURES = {
    convention: re.compile(
        rf"(?=.*\d)(0|[1-9]\d*|[1-9]\d{{0,2}}([{group}{_GAPS}])\d{{3}}(?:\2\d{{3}})*|)(?:[{point}](\d+))?([eE][+-]?\d+)?",
        re.ASCII,
    )
    for convention, point, group in ((_POINT, ".", ","), (_COMMA, ",", "."))
}
_AMOUNT = re.compile(r"([-+−]?)(?:[$€£¥]\s?)?(-?)(.+?)(-?)\s?([%$€£¥]?)")
_CLOCK = r"(\d+):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?(?:\s?([AaPp])[Mm])?"
_TIME = re.compile(f"(-?){_CLOCK}")
_DAY = re.compile(rf"(\d{{4}}|\d\d?)([-/.])(\d\d?)\2(\d{{4}}|\d\d?)(?:[T ]{_CLOCK}Z?)?", re.ASCII)
_NAMED_DAY = re.compile(r"(?:(\d\d?)[ -]([A-Za-z]{3,9})|([A-Za-z]{3,9}) (\d\d?),?)[ -](\d{4})")
_ERRORS = ("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A")


def typed(spelt: Mapping[str, str], separator: str) -> dict[str, Cell]:
    places = {text: at for at, text in reversed(list(spelt.items()))}
    short = {text: text.strip() for text in reversed(places) if len(text) <= _LONGEST}
    numbers = {text: found for text, bare in short.items() if (found := _numbers(bare))}
    days = {text: found for text, bare in short.items() if (found := _days(bare))}
    # Where commas separate the columns, a point is the decimal sign unless the file shows otherwise.
    cells = _settled(numbers, places, _POINT if separator == "," else None, "Write it without a thousands separator")
    cells |= _settled(days, places, None, "Write dates as YYYY-MM-DD")
    for text in places.keys() - cells.keys():
        cells[text] = (_other(short[text]) if text in short else None) or Cell("text", text)
    return {at: cells[text] for at, text in spelt.items()}


def _settled(fields: dict[str, _Readings], places: dict[str, str], usual: str | None, fix: str) -> dict[str, Cell]:
    def named(text: str) -> str:
        return f"{text!r} in {places[text]}"

    shown: dict[str, str] = {}
    for text, readings in fields.items():
        if len(readings) == 1:
            shown.setdefault(next(iter(readings)), text)
    if usual and (usual in shown or not shown):
        shown = {usual: ""}
    if len(shown) > 1:
        cases = " and ".join(f"{named(text)} has {convention}" for convention, text in shown.items())
        raise Unreadable(f"the CSV is ambiguous: {cases}", "Write them all one way.")
    cells = {}
    for text, readings in fields.items():
        if not shown and len(set(readings.values())) > 1:
            either = " or ".join(f"{cell.value} with {convention}" for convention, cell in readings.items())
            raise Unreadable(f"the CSV is ambiguous: {named(text)} is {either}", f"{fix}, or save the file as .ods.")
        if cell := readings.get(next(iter(shown or readings))):
            cells[text] = cell
    return cells


def _numbers(text: str) -> _Readings:
    bracketed = text[:1] == "(" and text[-1:] == ")"
    if not (amount := _AMOUNT.fullmatch(text[1:-1] if bracketed else text)):
        return {}
    sign = "-" if bracketed or amount[2] or amount[4] or amount[1] in ("-", "−") else ""
    readings = {}
    for convention, pattern in _FIGURES.items():
        if figure := pattern.fullmatch(amount[3]):
            whole, power = re.sub(r"\D", "", figure[1]), int((figure[4] or "e0")[1:]) - 2 * (amount[5] == "%")
            if (whole or figure[3]) and (figure[3] or len(whole) <= _DIGITS):
                with suppress(ValueError):
                    readings[convention] = Cell("number", quantities.number(f"{sign}0{whole}.{figure[3] or 0}e{power}"))
    return readings


def _days(text: str) -> _Readings:
    if (named := _NAMED_DAY.fullmatch(text)) and (month := month_number(named[2] or named[3])):
        text = f"{named[5]}-{month}-{named[1] or named[4]}"
    if not (parts := _DAY.fullmatch(text)):
        return {}
    first, between, second, third = parts.groups()[:4]
    if len(first) == 4:
        orders = dict.fromkeys((_DAY_FIRST, _MONTH_FIRST), (int(first), int(second), int(third)))
    elif len(third) == 4 or (len(third) == 2 and (between == "/" or len(first + second) == 4)):
        # Calc takes two digits as a year from 1930 to 2029.
        year = int(third) if len(third) == 4 else 1930 + (int(third) - 30) % 100
        day_first = year, int(second), int(first)
        orders = {_DAY_FIRST: day_first, _MONTH_FIRST: day_first if between == "." else (year, int(first), int(second))}
    else:
        return {}
    readings = {}
    for convention, order in orders.items():
        with suppress(ValueError):
            day = quantities.serial(date(*order).isoformat())
            days = day + (_seconds(parts.groups()[4:]) / quantities.DAY if parts[5] else 0)
            readings[convention] = quantities.from_serial(days, quantities.EPOCH)
    return readings


def _other(text: str) -> Cell | None:
    if text.upper() in ("TRUE", "FALSE"):
        return Cell("bool", text.upper() == "TRUE")
    if clock := _TIME.fullmatch(text):
        return quantities.duration(_seconds(clock.groups()[1:]) * (-1 if clock[1] else 1))
    return Cell("error", text) if text in _ERRORS else None


def _seconds(clock: Iterable[str | None]) -> float:
    hours, minutes, seconds, half = clock
    hour = int(hours or 0) % 12 + 12 * (half in "Pp") if half else int(hours or 0)
    return hour * 3600 + int(minutes or 0) * 60 + float((seconds or "0").replace(",", "."))
