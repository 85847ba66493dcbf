"""Searching text, and counting in words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib import import_module
from unicodedata import normalize

from deskproof.core.language import tr

NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("。、「」『』", ".,“”“”")
"""For `str.translate`: full-width letters, digits and punctuation as the usual ones."""
_WIDE_STOPS = tuple("。？！：；，")
UNSPACED = "\u2e80-\u2fdf\u3040-\u9fff\uf900-\ufaff"
"""For a character class: the scripts that put no space between words."""
_WORD = rf"(?:[{UNSPACED}]{{1,2}}[\u3000-\u303f\uff00-\uff65]*|[^ {UNSPACED}]+) ?"
_PLAIN = dict(zip("ø‘’“”", "o''\"\"", strict=True))
_UNPLAIN = "[\u0300-\u036fø‘’“”]"
"""Accents, once they are split from their letters, and what `_PLAIN` replaces."""


@lru_cache(maxsize=8192)
def searchable(text: str) -> str:
    """With no letter case, accents or extra spaces, so that `muller` finds Müller."""
    text = " ".join(text.casefold().split())
    return text if text.isascii() else re.sub(_UNPLAIN, _plain, normalize("NFD", text.translate(NARROW)))


def _plain(found: re.Match[str]) -> str:
    return _PLAIN.get(found[0], "")


def sortable(text: str) -> str:
    return spelled(searchable(text))


@lru_cache(maxsize=8192)
def spelled(text: str) -> str:
    """With ideographs spelled as they sound, which is how a dictionary orders them."""
    if text.isascii():
        return text
    return re.sub(f"[{UNSPACED}]", lambda found: f"{import_module('anyascii').anyascii(found[0]).lower()} ", text)


def words_in(text: str) -> list[str]:
    """Each with the one space that follows it. In a script that has none, two letters count as a word."""
    return re.findall(_WORD, " ".join(text.split()))


def matches(query: str, *texts: str) -> bool:
    """Every word of the query is somewhere in the texts."""
    words = searchable(query).replace('"', " ").split()
    return not words or all(map(searchable(" ".join(texts)).__contains__, words))


def has_word(text: str, word: str) -> bool:
    """In any letter case, and not within a longer word of Latin letters. Chinese has no spaces to go by."""
    return re.search(rf"(?<![a-z'-]){re.escape(word.lower())}(?![a-z'-])", text.lower()) is not None


def in_a_row(*sentences: str) -> str:
    """As one text. A full-width stop needs no space after it."""
    return "".join(one if one.endswith(_WIDE_STOPS) else f"{one} " for one in sentences[:-1]) + "".join(sentences[-1:])


def with_commas(items: Iterable[str]) -> str:
    return tr("between items::, ").join(items)


def with_and(items: Sequence[str]) -> str:
    """Two or more, as in `a, b and c`."""
    return tr("{others} and {last}", others=with_commas(items[:-1]), last=items[-1])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
