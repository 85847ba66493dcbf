"""Searching text, and writing money."""

from unicodedata import combining, normalize

_PLAIN = str.maketrans("ø‘’“”", "o''\"\"")


def searchable(text: str) -> str:
    """With no letter case, accents or extra spaces, so that `muller` finds Müller."""
    text = " ".join(text.casefold().split())
    return text if text.isascii() else "".join(c for c in normalize("NFD", text.translate(_PLAIN)) if not combining(c))


def matches(query: str, *texts: str) -> bool:
    """Every word of the query is somewhere in the texts."""
    words = searchable(query).replace('"', " ").split()
    whole = searchable(" ".join(texts)) if words else ""
    return all(word in whole for word in words)


def dollars(cents: int) -> str:
    return f"${cents // 100:,}.{cents % 100:02}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
