"""A text that an errand dictates, as plain data for the answer key."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from deskproof.checkers.checks import Finding
from deskproof.checkers.phrases import Phrase, Says
from deskproof.checkers.slots import AMOUNT, DAY, NUMBER, REFERENCE, TIME, WORDS, Slot, list_of
from deskproof.checkers.wordings import filled
from deskproof.checkers.words import shown

REFERENCES, NAMES, NUMBERS = list_of(REFERENCE), list_of(WORDS), list_of(NUMBER)
"""Lists in any order, for a text that an errand dictates."""

_KINDS: dict[str, Slot[Any]] = {
    "amount": AMOUNT,
    "day": DAY,
    "number": NUMBER,
    "reference": REFERENCE,
    "time": TIME,
    "words": WORDS,
    "references": REFERENCES,
    "names": NAMES,
    "numbers": NUMBERS,
}


class Text(Struct, frozen=True, omit_defaults=True, dict=True):
    """A dictated wording with the values of its slots. `said` makes one."""

    wording: str
    kinds: dict[str, str] = {}
    values: dict[str, Any] = {}

    def __str__(self) -> str:
        return self._written

    def judge(self, text: str) -> Finding:
        if text == (expected := str(self)):  # The usual case, and far quicker.
            return Finding(True, f"the text is {shown(text)}", expected, text)
        return self._says(text)

    @cached_property
    def _written(self) -> str:
        return filled(self.wording, lambda name: _KINDS[self.kinds[name]].write(self.values[name]))

    @cached_property
    def _says(self) -> Says:
        slots = {name: _KINDS[kind] for name, kind in self.kinds.items()}
        return Phrase(self.wording, **slots).as_given().says(**self.values)


def said(phrase: Phrase | str, /, **values: object) -> Text:
    """What the agent must write: a phrase of one wording with these values, or else just these words."""
    if isinstance(phrase, str):
        return Text("<words>", {"words": "words"}, {"words": phrase})
    phrase.says(**values)  # It refuses several wordings, and the wrong slots.
    kinds = {slot.means: kind for kind, slot in _KINDS.items()}
    if odd := next((name for name, slot in phrase.slots.items() if slot.means not in kinds), None):
        raise ValueError(f"the slot {odd} of {phrase} must be one of {', '.join(map(str.upper, _KINDS))}")
    stored = {name: sorted(value) if isinstance(value, list | tuple | set) else value for name, value in values.items()}
    return Text(phrase.wordings[0], {name: kinds[slot.means] for name, slot in phrase.slots.items()}, stored)
