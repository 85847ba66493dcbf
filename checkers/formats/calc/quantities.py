"""Numbers, dates and durations, from the ways that files spell them. Each raises ValueError at another spelling."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
from math import isfinite

from deskproof.checkers.formats.calc.values import Cell, Kind

DAY = 86_400
EPOCH = datetime(1899, 12, 30)
"""Day 0, unless the workbook names another."""
_EXACT = float(1 << 53)
_REMEMBERED = 4096
"""A long column of dates has few different ones."""
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?(?:Z|[+-]\d\d:?\d\d)?")
_PERIOD = re.compile(r"(-)?P(?=.)(?:0+Y)?(?:0+M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d*[.,]?\d+)S)?)?")


class NotFinite(ValueError):
    """NaN or an infinity, which some writers put into a cell."""


def not_a_number(formula: str | None) -> Cell:
    return Cell("error", "#NUM!", formula)


def number(spelt: str | float) -> int | float:
    """The nearest double, as a spreadsheet holds it; an int if it is whole."""
    value = float(spelt)
    if value.is_integer():
        return int(value) if abs(value) < _EXACT else value
    if not isfinite(value):
        raise NotFinite(f"{spelt!r} is not a finite number")
    return value


def duration(seconds: float, formula: str | None = None) -> Cell:
    return Cell("duration", number(round(seconds, 6)), formula)


@lru_cache(_REMEMBERED)
def from_serial(days: float, epoch: datetime, formula: str | None = None) -> Cell:
    """To the millisecond, since the 15 digits that Calc saves hold no more. A day beyond year 9999 stays a number."""
    try:
        moment = epoch + timedelta(milliseconds=round(days * DAY * 1000))
    except OverflowError:
        return Cell("number", number(days), formula)
    if moment.hour or moment.minute or moment.second or moment.microsecond:
        return Cell("datetime", moment.isoformat(timespec="milliseconds" if moment.microsecond else "seconds"), formula)
    return Cell("date", moment.isoformat()[:10], formula)


def formatted(value: float, shown_as: Kind, epoch: datetime, formula: str | None) -> Cell:
    """Only its format makes a number a date, a duration or a truth."""
    if shown_as in ("date", "datetime"):
        return from_serial(value, epoch, formula)
    if shown_as == "duration":
        return duration(value * DAY, formula)
    return (
        Cell("bool", bool(value), formula) if shown_as == "bool" and value in (0, 1) else Cell("number", value, formula)
    )


@lru_cache(_REMEMBERED)
def from_iso(spelt: str, formula: str | None = None) -> Cell:
    """A zone is ignored, as Calc ignores it."""
    if not (parts := _MOMENT.fullmatch(spelt)):
        raise ValueError(f"{spelt!r} is not a date")
    day = datetime.fromisoformat(parts[1])
    if parts[2] is None:
        return Cell("date", parts[1], formula)
    return from_serial((int(parts[2]) * 3600 + int(parts[3]) * 60 + float(parts[4] or 0)) / DAY, day, formula)


def from_period(spelt: str, formula: str | None = None) -> Cell:
    """ISO 8601, such as `-PT36H30M00S`."""
    if not (parts := _PERIOD.fullmatch(spelt)):
        raise ValueError(f"{spelt!r} is not a duration")
    days, hours, minutes, seconds = (float((part or "0").replace(",", ".")) for part in parts.groups()[1:])
    return duration((days * DAY + hours * 3600 + minutes * 60 + seconds) * (-1 if parts[1] else 1), formula)


def serial(iso: str) -> float:
    """The days from EPOCH to a date's or a datetime's value."""
    return (datetime.fromisoformat(iso) - EPOCH) / timedelta(days=1)
