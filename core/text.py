"""Searching text, and counting in words."""

import re
from functools import lru_cache
from unicodedata import normalize

_PLAIN = dict(zip("ø‘’“”", "o''\"\"", strict=True))
_UNPLAIN = "[\u0300-\u036fø‘’“”]"
"""Accents, once they are split from their letters, and what `_PLAIN` replaces."""


@lru_cache(maxsize=8192)
def searchable(text: str) -> str:
    """With no letter case, accents or extra spaces, so that `muller` finds Müller."""
    text = " ".join(text.casefold().split())
    return text if text.isascii() else re.sub(_UNPLAIN, _plain, normalize("NFD", text))


def _plain(found: re.Match[str]) -> str:
    return _PLAIN.get(found[0], "")


def matches(query: str, *texts: str) -> bool:
    """Every word of the query is somewhere in the texts."""
    words = searchable(query).replace('"', " ").split()
    return not words or all(map(searchable(" ".join(texts)).__contains__, words))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
