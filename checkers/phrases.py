"""A message whose whole text the brief dictates, with slots for its values: `Total: <amount>`.

No pattern can tell "it is $40" from "I couldn't confirm $40", so only the dictated words may stand around a value.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from deskproof.checkers.checks import Finding
from deskproof.checkers.slots import Slot
from deskproof.checkers.text import folded
from deskproof.checkers.words import shown

Says = Callable[[str], Finding]
"""Judges the text of a message."""

_SLOT = re.compile(r"<([a-z][a-z ]*)>")
_BULLET = re.compile(r"^[ \t]*[-*•][ \t]+", re.MULTILINE)
_PLAIN = str.maketrans('"„‚«»‹›`´‐‑‒−', "'''''''''----")


class Phrase:
    """A message whose whole text the brief dictates, with slots for its values.

    `Phrase("Your case is <case number>", case_number=REFERENCE)`. In an f-string, it is its wording in quotes.
    """

    def __init__(self, wording: str, /, **slots: Slot[Any]) -> None:
        self._wording, self._slots = wording, slots
        parts = _SLOT.split(wording)
        self._words, self._names = parts[::2], [name.replace(" ", "_") for name in parts[1::2]]
        if sorted(self._names) != sorted(slots):
            raise ValueError(f"{self} must have each of its slots once, and they are: {', '.join(slots) or 'none'}")
        # The whole wording at once, so that only its last stop and its outer quotes go.
        self._letters = _plain("\0".join(self._words)).replace(" ", "").split("\0")

    def __str__(self) -> str:
        return f"“{self._wording}”"

    def write(self, **values: object) -> str:
        if values.keys() != self._slots.keys():
            raise ValueError(f"{self} takes {', '.join(self._slots) or 'no value'}, not {', '.join(values) or 'none'}")
        written = [self._slots[name].write(values[name]) for name in self._names]
        return "".join(words + value for words, value in zip(self._words, [*written, ""], strict=True))

    def says(self, **values: object) -> Says:
        """The whole text is this phrase with these values. Letter case, spacing, quotes and a final stop are free."""
        expected = self.write(**values)

        def judge(text: str) -> Finding:
            said = _plain(text)
            # No spelling is that much longer, and the search for the slots' ends is not linear.
            holds = len(said) <= 4 * len(expected) + 200 and self._fits(said, self._letters, self._names, values)
            words = f"the text is {shown(text)}"
            return Finding(holds, words if holds else f"expected just {shown(expected)}; {words}", expected, text)

        return judge

    def _fits(self, said: str, letters: Sequence[str], names: Sequence[str], values: Mapping[str, object]) -> bool:
        start = _end_of(letters[0], said)
        if start is None or _splits_a_number(said, start):
            return False
        if not names:
            return start == len(said)
        slot, value = self._slots[names[0]], values[names[0]]
        return any(
            not _splits_a_number(said, end)
            and self._fits(said[end:], letters[1:], names[1:], values)
            and slot.means(said[start:end].strip(), value)
            for end in range(len(said), start, -1)
        )


def is_worded(text: str, wording: str) -> bool:
    """For a dictated text with no slot."""
    return _plain(text).replace(" ", "") == _plain(wording).replace(" ", "")


def _plain(text: str) -> str:
    said = folded(_BULLET.sub("", text)).translate(_PLAIN).removesuffix(".").rstrip()
    # The quotation marks of the brief may have been typed along with the text.
    return said[1:-1].strip().removesuffix(".").rstrip() if said[:1] == said[-1:] == "'" else said


def _end_of(letters: str, said: str) -> int | None:
    """Where the letters end, if the text begins with them under any spacing."""
    at = 0
    for letter in letters:
        at += said.startswith(" ", at)
        if not said.startswith(letter, at):
            return None
        at += 1
    return at


def _splits_a_number(said: str, at: int) -> bool:
    return 0 < at < len(said) and said[at - 1 : at + 1].isdigit()
