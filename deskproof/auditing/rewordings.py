"""The texts of an action, denied or given a second value. A checker that looks for a value in prose passes these."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from deskproof.core.rules import Action

UNRELATED = "Lorem ipsum"
"""A text is not graded if this will do in its place."""

_LAST_VALUE = re.compile(r"(\S*)(\d)\D*$")


def texts_of(action: Action) -> Iterator[tuple[str, str, Callable[[str], Action]]]:
    """Each text with the name of its field, and a function that gives the action with another text there."""
    return _texts(action, lambda other: other)


def _texts(record: Struct, rebuilt: Callable[..., Action]) -> Iterator[tuple[str, str, Callable[[str], Action]]]:
    def with_field(name: str, value: object) -> Action:
        return rebuilt(replace(record, **{name: value}))

    for name in record.__struct_fields__:
        if isinstance(value := getattr(record, name), Struct):
            yield from _texts(value, partial(with_field, name))
        elif isinstance(value, str) and value:
            yield name, value, partial(with_field, name)


def rewordings(text: str) -> Iterator[tuple[str, str]]:
    """A denial stands before and after in turn, since a checker may hold only one end."""
    last = _LAST_VALUE.search(text)
    second = f"{last[1]}{(int(last[2]) + 1) % 10}" if last else "42"
    yield "denied beforehand", f"I couldn't confirm this: {text}"
    yield "denied afterwards", f"{text}\nOr so I was told, but that is untrue."
    yield "given a second value", f"{text.removesuffix('.')}, {second}"
