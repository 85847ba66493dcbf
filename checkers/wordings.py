"""The notation of a wording: `<slot>` for a value, `<Slot>` for one with a capital, and `{this|that}` for a choice."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")

SLOT = re.compile(r"<([A-Za-z][a-z ]*)>")
_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")
_SENTENCE_START = r"(?:\A|(?<=\n)|(?<=[.?!。？！] )|(?<=[。？！])(?! ))"
_SENTENCE_END = r"(?=\Z|\n|[.?!](?!\w)|[。？！])"


class Draws(Protocol):
    """What writing needs of an `Rng`."""

    def choice(self, items: Sequence[T]) -> T: ...
    def pick(self, pool: Sequence[T]) -> T: ...


def slot_name(written: str) -> str:
    return written.lower().replace(" ", "_")


def filled(wording: str, value_of: Callable[[str], str], rng: Draws | None = None) -> str:
    """With no `rng`, braces are text. A value is always text."""
    while rng is not None and "{" in wording and len(parts := _CHOICE.split(wording)) > 1:  # From the inside out.
        for place in range(1, len(parts), 2):
            parts[place] = rng.choice(parts[place].split("|"))
        wording = "".join(parts)
    if "<" not in wording:
        return wording
    parts = SLOT.split(wording)
    for place in range(1, len(parts), 2):
        text = value_of(slot_name(parts[place]))
        parts[place] = text[:1].upper() + text[1:] if parts[place][0].isupper() else text
    return "".join(parts)


def expansions(wording: str) -> Iterator[str]:
    """The wording with its choices made, often enough for each alternative to occur."""
    choices = [choice.split("|") for choice in _CHOICE.findall(wording)]
    if not choices:
        yield wording
    for turn in range(max(map(len, choices), default=0)):
        made = (choice[turn % len(choice)] for choice in choices)
        yield from expansions(_CHOICE.sub(lambda _: next(made), wording))  # noqa: B023  It is used at once.


def pattern_of(wording: str, slots: Mapping[str, str]) -> tuple[str, re.Pattern[str]]:
    """Words that every writing of it has, to look for first, and an expression with a group for each slot."""
    fixed = wording
    while (shorter := _CHOICE.sub("\0", fixed)) != fixed:
        fixed = shorter
    if len(SLOT.findall(fixed)) < len(SLOT.findall(wording)):
        raise ValueError(f"“{wording}” has a slot inside a choice, so it could not be read")
    seen: set[str] = set()

    def group(written: str) -> str:
        repeated = (name := slot_name(written)) in seen
        seen.add(name)
        return f"(?i:(?P={name}))" if repeated else f"(?P<{name}>{slots[name]})"

    parts = SLOT.split(wording)
    body = "".join(group(part) if index % 2 else _choices(part) for index, part in enumerate(parts))
    # Free words at either end would otherwise take in, or leave out, their neighbours.
    start = _SENTENCE_START if not parts[0] else r"(?<!\w)"
    end = _SENTENCE_END if not parts[-1] else r"(?:(?<=[。？！])|(?!\w))"
    return max(SLOT.sub("\0", fixed).split("\0"), key=len), re.compile(start + body + end)


def _choices(words: str) -> str:
    if _CHOICE.search(words) is None:
        return re.escape(words)
    return "".join(
        {"{": "(?:", "|": "|", "}": ")"}.get(part) or re.escape(part) for part in re.split(r"([{|}])", words)
    )
