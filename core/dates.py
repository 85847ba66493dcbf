"""Days (`2027-03-03`) and moments (`2027-03-03T14:30`) as text that sorts, with no zone and no locale.

Whatever takes a day also takes a moment.
"""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache

from deskproof.core.language import Texts, fields_of, respelled, tr
from deskproof.core.rules import Refused
from deskproof.core.text import NARROW

WEEKDAYS = Texts("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
SHORT_WEEKDAYS = Texts("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
# fmt: off
MONTHS = Texts(
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
)
SHORT_MONTHS = Texts(
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec", context="short month"
)
# fmt: on
_YEARS = range(2000, 2100)


def as_date(day: str) -> date:
    return date.fromisoformat(day[:10])


@lru_cache(maxsize=4096)
def add_days(day: str, days: int) -> str:
    """A moment keeps its time."""
    return (as_date(day) + timedelta(days)).isoformat() + day[10:]


@lru_cache(maxsize=4096)
def add_minutes(moment: str, minutes: int) -> str:
    return (datetime.fromisoformat(moment) + timedelta(minutes=minutes)).isoformat(timespec="minutes")


def minutes_between(start: str, end: str) -> int:
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)) // timedelta(minutes=1)


@lru_cache(maxsize=4096)
def weekday(day: str) -> int:
    """Monday is 0."""
    return as_date(day).weekday()


def monday_of(day: str) -> str:
    return add_days(day[:10], -weekday(day))


@lru_cache(maxsize=4096)
def clock(minutes: int) -> str:
    """`14:30`, from the minutes since midnight."""
    return f"{minutes // 60:02}:{minutes % 60:02}"


def at(day: str, minutes: int) -> str:
    """The moment of a day that lies so many minutes after its midnight."""
    days, minutes = divmod(minutes, 24 * 60)
    return f"{add_days(day[:10], days)}T{clock(minutes)}"


def minute_of(moment: str) -> int:
    """The minutes since midnight of a moment."""
    return int(moment[11:13]) * 60 + int(moment[14:16])


def time_after(moment: str, ms: int) -> str:
    """`14:30:42`: what the status line of a timed run shows, so long after the world's moment."""
    seconds = minute_of(moment) * 60 + ms // 1000
    return f"{clock(seconds // 60 % (24 * 60))}:{seconds % 60:02}"


def short_day(day: str) -> str:
    """`3 Mar`"""
    return tr("{day} {month}", day=int(day[8:10]), month=SHORT_MONTHS[int(day[5:7]) - 1])


def dated_day(day: str) -> str:
    """`3 Mar 2027`"""
    return tr("{date} {year}", date=short_day(day), year=day[:4])


def full_day(day: str) -> str:
    """`Wed 3 Mar 2027`"""
    return tr("{weekday} {date}", weekday=SHORT_WEEKDAYS[weekday(day)], date=dated_day(day))


def full_day_pattern() -> str:
    """Matches what `full_day` gives."""
    day = tr("{day} {month}", day=r"\d\d?", month=f"(?:{'|'.join(SHORT_MONTHS)})")
    dated = tr("{date} {year}", date=day, year=r"\d{4}")
    return tr("{weekday} {date}", weekday=f"(?:{'|'.join(SHORT_WEEKDAYS)})", date=dated)


def spoken_day(day: str) -> str:
    """`Wednesday 3 March`"""
    named = tr("{day} {month}", day=int(day[8:10]), month=MONTHS[int(day[5:7]) - 1])
    return tr("{weekday} {date}", weekday=WEEKDAYS[weekday(day)], date=named)


def with_time(day: str, moment: str) -> str:
    """`3 Mar, 14:30`, from a day that is already in words."""
    return tr("moment::{day}, {time}", day=day, time=moment[11:])


def month_number(word: str) -> int | None:
    """From 1, for a month's name or its first three letters or more."""
    word, names = word.lower(), MONTHS.english
    return next((n for n, name in enumerate(names, 1) if len(word) >= 3 and name.lower().startswith(word)), None)


def parse_day(text: str, today: str) -> str:
    """Takes `2027-03-03`, `3 March`, `Wed 3 Mar 2027` or `March 3rd`. `3/4` is refused: it has two readings."""
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b|,|\bof\b", " ", _as_in_english(text)).split()
    names = WEEKDAYS.english
    named = next((n for n, name in enumerate(names) if words and name.lower().startswith(words[0].ljust(3))), None)
    rest = " ".join(words if named is None else words[1:])
    parts: tuple[str | int | None, ...] = ()
    if found := re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)", rest):
        parts = found.groups()
    elif found := re.fullmatch(r"(\d\d?) ([a-z]+)(?: (\d{4}))?", rest):
        parts = found[3] or today[:4], month_number(found[2]), found[1]
    elif found := re.fullmatch(r"([a-z]+) (\d\d?)(?: (\d{4}))?", rest):
        parts = found[3] or today[:4], month_number(found[1]), found[2]
    try:
        year, month, number = (int(part or 0) for part in parts)
        day = date(year, month, number)
    except ValueError:
        cause = tr("“{text}” is not a date. Write it like {example}.", text=text[:40], example=dated_day(today))
        raise Refused(cause) from None
    if day.year not in _YEARS:
        raise Refused(tr("The year must be from {first} to {last}.", first=_YEARS[0], last=_YEARS[-1]))
    if named not in (None, day.weekday()):
        raise Refused(tr("{date} is a {weekday}.", date=dated_day(day.isoformat()), weekday=WEEKDAYS[day.weekday()]))
    return day.isoformat()


def parse_time(text: str) -> int:
    """Minutes since midnight, from `14:30`, `1430`, `2:30 pm` or `2pm`."""
    if found := re.fullmatch(r"(\d\d?)(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m?\.?)?", _as_in_english(text)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if 1 <= hour <= 12 if half else hour < 24:
            return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + minute
    raise Refused(tr("“{text}” is not a time. Write it like 14:30.", text=text[:40]))


def parse_moment(text: str, today: str) -> str:
    """Reads what `with_time` gives."""
    found = fields_of("moment::{day}, {time}", text, time=r"\d\d:\d\d")
    return at(parse_day(found.get("day", text), today), parse_time(found.get("time", text)))


def _as_in_english(text: str) -> str:
    return respelled(text.translate(NARROW).lower().strip()).strip()
