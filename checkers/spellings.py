"""Finds the amounts, numbers, days and times in a text, in every ordinary spelling."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import Literal, NamedTuple

from deskproof.core.dates import WEEKDAYS, as_date, month_number

Kind = Literal["day", "weekday", "time", "money", "number", "other"]


class Mention(NamedTuple):
    kind: Kind
    start: int
    end: int
    readings: tuple[object, ...]
    """What it can mean: (year or None, month, day), a weekday from 0, minutes since midnight, or hundredths."""

    def within(self, text: str) -> str:
        return text[self.start : self.end]

    def covers(self, at: int) -> bool:
        return self.start <= at < self.end

    def is_on(self, day: str) -> bool:
        """For a day or a weekday."""
        when = as_date(day)
        if self.kind == "weekday":
            return when.weekday() in self.readings
        return any((year, when.month, when.day) in self.readings for year in (None, when.year))


_MONTH = (
    r"(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:\.?,?[ -](20\d\d)(?!\d|[.,:]\d))?"
_HALF = r"(?: ?([ap])(?:\.m\.?|m))"
# 1,200.50, 1.200,50, 1 200 and 1200.5
_FIGURE = (
    r"(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,3}(?:\.\d{3})+,\d\d?|\d{1,3}(?:[ ']\d{3})+(?:[.,]\d\d?)?"
    r"|\d+(?:\.\d+|,\d\d?)?)"
)
_SCALE = r"(?: ?(k|thousand|m|million|bn|billion)\b)?"
_SCALES = {None: 1, "k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "bn": 10**9, "billion": 10**9}
# fmt: off
_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)
# fmt: on
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate(_WORDS)} | {word: 20 + 10 * at for at, word in enumerate(_TENS)}
_UNIT = "|".join(_WORDS[1:10])
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{_UNIT}))?|{'|'.join(_WORDS)})"
_IN_WORDS = rf"(?:(?:a|{_BELOW_100}) hundred(?:(?: and)? {_BELOW_100})?|{_BELOW_100})"
_Read = Callable[[re.Match[str]], tuple[object, ...]]


def _days(year: str | None, *pairs: tuple[str | int | None, str]) -> tuple[object, ...]:
    found = []
    for month, day in pairs:
        try:
            date(2028, int(month or 0), int(day))
        except ValueError:
            continue
        found.append(
            (int(year) % 100 + 2000 if year and len(year) == 2 else year and int(year), int(month or 0), int(day))
        )
    return tuple(found)


def _minutes(hour: str, minute: str | None, half: str | None) -> tuple[object, ...]:
    if int(hour) > (12 if half else 23):
        return ()
    if half:
        return ((int(hour) % 12 + 12 * (half == "p")) * 60 + int(minute or 0),)
    afternoon = len(hour) == 1 and 1 <= int(hour) <= 6  # In an office, 2:30 is not at night.
    return ((int(hour) + 12 * afternoon) * 60 + int(minute or 0),)


def _hundredths(sign: str | None, figure: str, scale: str | None) -> tuple[object, ...]:
    figure = re.sub("[ ']", "", figure)
    decimal_comma = re.search(r",\d\d?$", figure)
    whole, _, part = (
        figure.replace(".", "").replace(",", ".") if decimal_comma else figure.replace(",", "")
    ).partition(".")
    if len(whole + part) > 30:
        return (None,)
    value, rest = divmod(int(whole + part) * 100 * _SCALES[scale], 10 ** len(part))
    return (None if rest else -value if sign else value,)


def _in_words(words: str) -> int:
    value = 0
    for word in re.split("[ -]", words):
        value = 100 * max(value, 1) if word == "hundred" else value + _VALUES.get(word, 0)
    return value


def _whole(pattern: str) -> str:
    """Not a part of a longer word or number."""
    return rf"(?<![^\W_])(?<!\d[.,:])(?:{pattern})(?![^\W_]|[.:]\d|,\d{{3}})"


_SIGN = r"(?:(?<!\S)(-|minus ))?"
# The first to match a stretch of the text takes it. What reads as nothing is left to those after it.
_SPELLINGS: tuple[tuple[Kind, str, _Read], ...] = (
    ("other", r"(?<!\S)(?:[^\s@]{1,200}@\S+|https?://\S+)", lambda m: (None,)),
    (
        "day",
        r"(?<![\w-])(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t(?=\d)|(?!\w))",
        lambda m: _days(m[1], (m[2], m[3])),
    ),
    ("day", _whole(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)"), lambda m: _days(m[3], (m[2], m[1]), (m[1], m[2]))),
    ("day", _whole(rf"{_DAY}\.?[ -]?(?:of )?{_MONTH}{_YEAR}"), lambda m: _days(m[3], (month_number(m[2]), m[1]))),
    ("day", _whole(rf"{_MONTH}\.? (?:the )?{_DAY}{_YEAR}"), lambda m: _days(m[3], (month_number(m[1]), m[2]))),
    ("day", _whole(r"(\d\d?)/(\d\d?)"), lambda m: _days(None, (m[2], m[1]), (m[1], m[2]))),
    # With its second dot and more to come, 14.06. is no time and no decimal.
    ("day", _whole(r"(\d\d?)\.(0?[1-9]|1[0-2])\.(?=,| at | \d)"), lambda m: _days(None, (m[2], m[1]))),
    (
        "weekday",
        _whole(r"(mon|tue|wed|thu|fri)(?:s|r|rs|day|sday|nesday|rsday)?|(sat|sun)(?:urday|day)"),
        lambda m: ([name[:3].lower() for name in WEEKDAYS.english].index(m[1] or m[2]),),
    ),
    (
        "other",
        _whole(rf"(?:[€£¥]|eur ?|gbp ?){_FIGURE}|{_FIGURE} ?(?:[€£¥%]|euros?|eur|gbp|pounds|cents|per ?cent)"),
        lambda m: (None,),
    ),
    (
        "money",
        _whole(rf"{_SIGN}(?:(?:us ?)?\$|usd) ?(-)?{_FIGURE}{_SCALE}(?: ?(?:usd|(?:us )?dollars))?"),
        lambda m: _hundredths(m[1] or m[2], m[3], m[4]),
    ),
    (
        "money",
        _whole(rf"{_SIGN}{_FIGURE}{_SCALE} ?(?:\$|usd|(?:us )?dollars?)"),
        lambda m: _hundredths(m[1], m[2], m[3]),
    ),
    ("money", _whole(rf"({_IN_WORDS}){_SCALE} dollars?"), lambda m: (100 * _in_words(m[1]) * _SCALES[m[2]],)),
    (
        "time",
        _whole(rf"(half|quarter) past (\d\d?|{'|'.join(_WORDS[1:13])}){_HALF}?"),
        lambda m: _minutes(m[2] if m[2].isdigit() else str(_WORDS.index(m[2])), "30" if m[1] == "half" else "15", m[3]),
    ),
    (
        "time",
        _whole(r"(\d\d?)(?:[:.]([0-5]\d))?(?= ?(?:-|to|until|or|/) ?\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b)"),
        lambda m: _minutes(m[1], m[2], None),
    ),
    ("time", _whole(rf"(\d\d?)(?:[:.]([0-5]\d))?{_HALF}"), lambda m: _minutes(m[1], m[2], m[3])),
    ("other", _whole(r"[1-4] ?h(?:[0-5]\d)?(?: ?min)?"), lambda m: (None,)),  # A length, and no hour of the day.
    ("time", _whole(r"(\d\d?)[:h]([0-5]\d)(?::00)?(?: ?(?:h|hrs))?"), lambda m: _minutes(m[1], m[2], None)),
    ("time", _whole(r"(\d\d?)(?: o'clock|h)"), lambda m: _minutes(m[1], None, None)),
    ("time", _whole("(?:12 )?(?:noon|midday)"), lambda m: (12 * 60,)),
    (
        "other",
        _whole(rf"[a-z]{{1,20}}-\d+|#\d+|\d+ hundred|(?:\d+|{_BELOW_100}) dozen"),
        lambda m: (None,),
    ),
    ("number", _whole(rf"{_SIGN}{_FIGURE}{_SCALE}"), lambda m: _hundredths(m[1], m[2], m[3])),
    ("number", _whole(rf"({_IN_WORDS}){_SCALE}"), lambda m: (100 * _in_words(m[1]) * _SCALES[m[2]],)),
)


def mentions(text: str) -> list[Mention]:
    """`text` has been through `folded`. In the order of the text."""
    return sorted(_mentions(text), key=lambda mention: mention.start)


def _mentions(text: str) -> Iterator[Mention]:
    for kind, source, read in _SPELLINGS:
        if not text.strip("\0"):  # Compiling them all is a fifteenth of the time of `deskproof check`.
            return
        if not (first := (pattern := re.compile(source)).search(text)):
            continue
        left = list(text)
        for match in pattern.finditer(text, first.start()):
            if readings := read(match):
                yield Mention(kind, match.start(), match.end(), readings)
                left[match.start() : match.end()] = "\0" * len(match[0])
        text = "".join(left)
