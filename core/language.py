"""The language in force, and text that follows it. The source is in English, and catalogues hold every other language.

A text may begin with a context, as in `status::Open`, where one English word has two meanings. English drops it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from string import Formatter
from typing import Any, Generic, TypeVar, overload

from deskproof.core.catalogues import ENGLISH, catalogue, spellings, split_context

T = TypeVar("T")
S = TypeVar("S", bound=str)

_LANGUAGE = ContextVar("language", default=ENGLISH)


def language() -> str:
    return _LANGUAGE.get()


def set_language(name: str) -> None:
    """For a process that shows one run."""
    _LANGUAGE.set(name)


@contextmanager
def speaking(name: str) -> Iterator[None]:
    before = _LANGUAGE.set(name)
    try:
        yield
    finally:
        _LANGUAGE.reset(before)


def tr(text: str, /, **values: object) -> str:
    """The text in the language in force, with any `{name}` filled in. Call it when the text is used, not at import."""
    if (name := _LANGUAGE.get()) != ENGLISH:
        text = catalogue(name).text(text)
    elif "::" in text:
        text = split_context(text)[1]
    return text.format(**values) if values else text


def ntr(one: str, many: str, count: int, /, **values: object) -> str:
    """As `tr`, in the form that suits the count, which is `{count}`."""
    if (name := _LANGUAGE.get()) == ENGLISH:
        return tr(one if count == 1 else many, count=count, **values)
    return catalogue(name).counted(one, many, count).format(count=count, **values)


def mark(text: S) -> S:
    """Leaves the text in English, and has it put in the catalogues, for a `tr` that comes later."""
    return text


def renderings(text: str) -> frozenset[str]:
    """All that an English text may show as, such as `Reply` or `Preview Budget.xlsx`. The text itself is among them."""
    return frozenset((text,)) if (name := _LANGUAGE.get()) == ENGLISH else _renderings(name, text)


@lru_cache(maxsize=4096)
def _renderings(name: str, text: str) -> frozenset[str]:
    return frozenset((text, *catalogue(name).renderings(text)))


def untranslated(shown: str, among: Iterable[str]) -> str:
    """The English text that shows so. Anything else is data, and comes back as it is."""
    return next((text for text in among if shown in renderings(text)), shown)


def tr_pattern(text: str, /, **patterns: str) -> re.Pattern[str]:
    """Matches the whole of what `tr` gives for the text, with a group for each `{name}`: by default, any text."""
    return _pattern(tr(text), tuple(patterns.items()))


def fields_of(text: str, shown: str, /, **patterns: str) -> dict[str, str]:
    """The values from which `tr` made what shows. It is empty if they came from another text."""
    found = tr_pattern(text, **patterns).match(shown)
    return found.groupdict() if found else {}


@cache
def _pattern(template: str, patterns: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    parts = (
        re.escape(words) + (f"(?P<{name}>{dict(patterns).get(name, '.*?')})" if name else "")
        for words, name, _, _ in Formatter().parse(template)
    )
    return re.compile(rf"\A{''.join(parts)}\Z", re.DOTALL)


class LazyText:
    """A `tr` that is put off until `str` is called, for a constant. Its values may be lazy too, or phrases.

    One that is a plain text is translated as well.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self._values = text, values

    def __str__(self) -> str:
        return tr(self.text, **{name: _translated(value, "") for name, value in self._values.items()})


class Texts(Sequence[T], Generic[T]):
    """A constant list, which reads in the language in force. An item is a text, or a tuple or a record with texts.

    A `context` is that of all its texts.
    """

    def __init__(self, *items: T, context: str = "") -> None:
        self._given, self._lead = items, f"{context}::" if context else ""
        self._by_language: dict[str, tuple[T, ...]] = {}

    @property
    def english(self) -> tuple[T, ...]:
        with speaking(ENGLISH):
            return self._items()

    def __len__(self) -> int:
        return len(self._given)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        return self._items()[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items())

    def __contains__(self, item: object) -> bool:
        return item in self._items()

    def to_english(self, item: T) -> T:
        """The item that reads so."""
        return self.english[self._items().index(item)]

    def from_english(self, item: T) -> T:
        return self._items()[self.english.index(item)]

    def _items(self) -> tuple[T, ...]:
        if (name := _LANGUAGE.get()) not in self._by_language:
            self._by_language[name] = tuple(_translated(one, self._lead) for one in self._given)
        return self._by_language[name]


def _translated(value: Any, lead: str) -> Any:
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(_translated(one, lead) for one in value)
    return tr(lead + value) if isinstance(value, str) else value


def spoken(text: str | LazyText) -> str:
    return tr(text) if isinstance(text, str) else str(text)


def respelled(text: str) -> str:
    """With its days, times and amounts spelled as in English, for the readers of those."""
    for pattern, replacement in spellings(name) if (name := _LANGUAGE.get()) != ENGLISH else ():
        text = pattern.sub(replacement, text)
    return text
