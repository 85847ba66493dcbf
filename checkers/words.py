"""Values as checks give them: in words, and as data."""

from collections.abc import Iterable, Mapping
from itertools import islice

import msgspec

_LONGEST = 160
_MOST = 8
_LONGEST_AS_DATA = 2000
_MOST_AS_DATA = 200


def as_data(value: object) -> object:
    """Plain JSON, with long texts and lists cut, whatever was typed."""
    if isinstance(value, str):
        return value if len(value) <= _LONGEST_AS_DATA else value[:_LONGEST_AS_DATA] + "…"
    if isinstance(value, (set, frozenset)):
        value = sorted(value, key=str)
    if isinstance(value, (tuple, list)):
        return list(map(as_data, value[:_MOST_AS_DATA]))
    if value is None or isinstance(value, (int, float)):
        return value
    if isinstance(value, Mapping):
        return {str(name): as_data(one) for name, one in islice(value.items(), _MOST_AS_DATA)}
    return as_data(msgspec.to_builtins(value, enc_hook=str))


def shown(value: object) -> str:
    """One line of bounded length, whatever was typed."""
    if isinstance(value, str):
        text = value if len(value) <= _LONGEST else value[:_LONGEST] + "…"
        return f"“{printable(text)}”" if text else "empty"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return listed(map(shown, value))
    if value is None:
        return "none"
    return str(value) if isinstance(value, int) else title(value) or "a record"


def printable(text: str) -> str:
    """Spells out control characters, which would otherwise steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def listed(items: Iterable[str], between: str = ", ") -> str:
    """The items as one text, cut short if there are many."""
    texts = list(items)
    more = f" and {len(texts) - _MOST} more" if len(texts) > _MOST else ""
    return between.join(texts[:_MOST]) + more if texts else "none"


def title(record: object) -> str | None:
    """What a record is called on the screen."""
    for name in ("label", "title", "name", "subject", "text", "code", "button"):
        if isinstance(value := getattr(record, name, None), str) and value:
            return shown(value)
    return None
