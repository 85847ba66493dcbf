"""The kinds of value that fill a phrase's slots. Each is written in one way, and read in any ordinary spelling."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from deskproof.apps.kit.office.text import dollars
from deskproof.checkers.spellings import Kind, mentions
from deskproof.core.dates import MONTHS, WEEKDAYS, clock, parse_time, spoken_day, weekday
from deskproof.core.language import Texts, respelled, tr, tr_pattern
from deskproof.core.text import searchable, with_commas

V = TypeVar("V")

_DASHES = str.maketrans('‐‑‒–—−"', "------'")
_BETWEEN_ITEMS = r" ?[,;&] ?(?:and )?| ?{conjunction} ?| "
# "1 2" is not "12", and "A-" is not "A".
_JOINS = re.compile(r"(?<=[^\W\d])(?: ?[-_] ?| )(?=\w)|(?<=\d)(?: ?[-_] ?| )(?=[^\W\d])| (?=\W)|(?<=\W) ")


class Slot(NamedTuple, Generic[V]):
    """A kind of value for a phrase: how it is written, and which texts mean it."""

    write: Callable[[V], str]
    means: Callable[[str, V], bool]
    """Whether a text, all of it, is that value. It comes in lower case, with single spaces and plain hyphens."""
    pattern: str | Callable[[], str] = r"(?:[^\n.?!。？！]|[.?!](?=\w))+?"
    """A regular expression, with no capturing group, for what `write` gives. By default any words of one sentence.

    Like `example`, it is a function where it depends on the language."""
    read: Callable[[str], Any] = str
    """The value again, from what `write` gave."""
    example: Any = "Lorem ipsum"
    """A value with which the audit tries each wording."""

    def expression(self) -> str:
        return self.pattern() if callable(self.pattern) else self.pattern

    def sample(self) -> Any:
        return self.example() if callable(self.example) else self.example


def _reads_as(text: str, reading: object, *kinds: Kind) -> bool:
    text = respelled(text)
    return any(
        one.kind in kinds and (one.start, one.end) == (0, len(text)) and reading in one.readings
        for one in mentions(text)
    )


def _is_day(text: str, day: str) -> bool:
    """It may have its weekday before or after it."""
    text = re.sub(r"(?<![\d./-])(\d\d?)[.-](\d\d?)\.?(?![\d./-])", r"\1/\2", respelled(text))
    text = re.sub(r"\bsun\b", "sunday", re.sub(r"\bsat\b", "saturday", text))  # In prose they are other words.
    found = mentions(text)
    around = re.sub(r"\bthe\b", "", "".join(c for at, c in enumerate(text) if not any(one.covers(at) for one in found)))
    kinds = sorted(one.kind for one in found)
    return kinds in (["day"], ["day", "weekday"]) and not around.strip(" ,.()") and all(one.is_on(day) for one in found)


def _is_time(text: str, minutes: int) -> bool:
    """Where a time is due, `14.30`, `1430` and `14` are times too."""
    bare = re.fullmatch(r"(\d\d?)(?:\.?([0-5]\d))?", text)
    return _reads_as(f"{bare[1]}:{bare[2] or '00'}" if bare else text, minutes, "time")


def _are_words(text: str, words: str) -> bool:
    return _joined(text) == _joined(words)


def _joined(words: str) -> str:
    return _JOINS.sub("", searchable(words).translate(_DASHES)).removesuffix(".")


def _is_reference(text: str, reference: str) -> bool:
    said = re.sub(r"# ?", "", text)
    return _are_words(said, reference) or said == reference.rpartition("-")[2].casefold()


def _day_named(text: str) -> str:
    """The weekday tells the year, among those around the one in which every company lives."""
    name = tr_pattern("{weekday} {date}", weekday="|".join(WEEKDAYS)).match(text)
    named = name and tr_pattern("{day} {month}", day=r"\d\d?", month="|".join(MONTHS)).match(name["date"])
    if not (name and named):
        raise ValueError(f"{text!r} is no day")
    days = (f"{year}-{MONTHS.index(named['month']) + 1:02}-{int(named['day']):02}" for year in (2027, 2026, 2028))
    return next(one for one in days if WEEKDAYS[weekday(one)] == name["weekday"])


def _day_pattern() -> str:
    named = re.escape(tr("{weekday} {date}", weekday="\2", date=tr("{day} {month}", day="\0", month="\1")))
    return named.replace("\0", r"\d\d?").replace("\1", _any_of(MONTHS)).replace("\2", _any_of(WEEKDAYS))


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


AMOUNT = Slot[int](
    lambda cents: f"-{dollars(-cents)}" if cents < 0 else dollars(cents),
    lambda text, cents: _reads_as(text, cents, "money", "number"),
    r"-?\$[\d,]+\.\d\d",
    lambda text: int(re.sub(r"[$,.]", "", text)),
    123_450,
)
"""Dollars, given in cents."""
NUMBER = Slot[int](str, lambda text, number: _reads_as(text, 100 * number, "number"), r"-?\d+", int, 42)
DAY = Slot[str](spoken_day, _is_day, _day_pattern, _day_named, "2027-03-04")
"""Given as `2027-03-04`. In figures, day and month count in either order."""
TIME = Slot[int](clock, _is_time, r"\d\d:\d\d", parse_time, 870)
"""Given in minutes since midnight."""
WORDS = Slot[str](str, _are_words)
"""A name or a code, with its accents and hyphens or without."""
REFERENCE = Slot[str](str, _is_reference, r"[A-Z]+(?:-[A-Z\d]+)+", example="CS-1042")
"""An id such as `CS-1042`, for which its number alone will do."""


def one_of(values: Iterable[str]) -> Slot[str]:
    """Words from a fixed list. Unlike WORDS, they are read as they were given, also at the start of a sentence."""
    known = values if isinstance(values, Sequence) else tuple(values)

    def read(text: str) -> str:
        return {value.casefold(): value for value in known}[text.casefold()]

    return Slot(str, _are_words, lambda: f"(?i:{_any_of(known)})", read, lambda: max(known, key=len))


def keyed(*keys: str, context: str = "") -> Slot[str]:
    """As `one_of`, for English words that code compares: they are written in the run's language, and read back."""
    shown = one_of(texts := Texts(*keys, context=context))
    return shown._replace(
        write=texts.from_english,
        means=lambda text, key: shown.means(text, texts.from_english(key)),
        read=lambda text: texts.to_english(shown.read(text)),
        example=texts.english[0],
    )


def list_of(item: Slot[V]) -> Slot[Sequence[V]]:
    """Each value once, in any order, between commas, spaces, lines or "and". A list with no item is "none"."""

    def means(text: str, values: Sequence[V]) -> bool:
        if len(values) < 2:
            return item.means(text, values[0]) if values else text == tr("empty list::none").casefold()
        return any(
            item.means(text[: gap.start()], value) and means(text[gap.end() :], [*values[:at], *values[at + 1 :]])
            for gap in re.finditer(_BETWEEN_ITEMS.format(conjunction=tr("pattern between items:: and ")), text)
            for at, value in enumerate(values)
        )

    return Slot(
        lambda values: with_commas(map(item.write, values)) or tr("empty list::none"),
        means,
        lambda: "{0}|(?:{1})(?:{2}(?:{1}))*".format(tr("empty list::none"), item.expression(), with_commas(("", ""))),
        lambda text: [] if text == tr("empty list::none") else list(map(item.read, text.split(with_commas(("", ""))))),
        lambda: [item.sample(), item.sample()],
    )
