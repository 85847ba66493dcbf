"""One meaning, with slots for its values and one wording or many: `Total: <amount>`.

A task writes what it plants with a phrase, and reads it again with the same one. A message that is graded has a single
wording, which the brief dictates. No pattern can tell "it is $40" from "I couldn't confirm $40", so there only the
dictated words may stand around a value.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from deskproof.checkers.checks import Finding
from deskproof.checkers.slots import Slot
from deskproof.checkers.text import folded
from deskproof.checkers.wordings import SLOT, Draws, filled, pattern_of, slot_name
from deskproof.checkers.words import shown
from deskproof.core.catalogues import ENGLISH
from deskproof.core.language import Texts, language, tr

Says = Callable[[str], Finding]
"""Judges the text of a message."""

_BULLET = re.compile(r"^[ \t]*[-*•][ \t]+", re.MULTILINE)
_PLAIN = str.maketrans('"„‚«»‹›`´‐‑‒−', "'''''''''----")


class Reading(SimpleNamespace):
    """A phrase as it was found in a text. Each slot is an attribute, and `span` says where it stands."""

    span: tuple[int, int]


class Phrase:
    """One meaning, with slots for its values, and one wording or many.

    `Phrase("Your case is <case number>", case_number=REFERENCE)`. In an f-string, it is its first wording in quotes.
    Among several wordings, the first, third and so on belong to the train split, and the others to the test split.
    In them `{this|that}` is a choice, and `<Goods>` writes the slot `goods` with a capital.
    """

    def __init__(self, wording: str, /, *more: str, **slots: Slot[Any]) -> None:
        self.wordings: Sequence[str] = Texts(wording, *more)
        self.slots = slots
        self._by_language: dict[str, list[tuple[str, re.Pattern[str]]]] = {}
        if "span" in slots:
            raise ValueError(f"“{wording}” cannot have a slot named span")
        for one in (wording, *more):
            names = [slot_name(name) for name in SLOT.findall(one)]
            if sorted(set(names) if more else names) != sorted(slots):
                times = "" if more else " once"
                raise ValueError(
                    f"“{one}” must have each of its slots{times}, and they are: {', '.join(slots) or 'none'}"
                )

    def __str__(self) -> str:
        wording = self.wordings[0]
        if language() != ENGLISH and len(self.wordings) == 1:
            wording = SLOT.sub(lambda slot: f"<{tr(f'slot::{slot[1].lower()}')}>", wording)
        return f"“{wording}”"

    def as_given(self) -> "Phrase":
        """It is no longer translated, since its wordings are in the run's language already."""
        assert isinstance(self.wordings, Texts)
        self.wordings = self.wordings.english
        return self

    def write(self, rng: Draws | None = None, /, **values: object) -> str:
        """`rng` chooses among the wordings of its split. A phrase with just one needs none."""
        if values.keys() != self.slots.keys():
            raise ValueError(f"{self} takes {', '.join(self.slots) or 'no value'}, not {', '.join(values) or 'none'}")
        written = {name: self.slots[name].write(value) for name, value in values.items()}
        if len(self.wordings) == 1:
            return filled(self.wordings[0], written.__getitem__)
        if rng is None:
            raise ValueError(f"{self} has several wordings, so `write` needs the rng first")
        return filled(rng.pick(self.wordings), written.__getitem__, rng)

    def read(self, text: str, /, **known: object) -> Reading | None:
        """The first place where the text has this phrase as `write` gives it, with the `known` values in its slots."""
        return next(self.read_all(text, **known), None)

    def read_all(self, text: str, /, **known: object) -> Iterator[Reading]:
        wanted = {name: self.slots[name].write(value).casefold() for name, value in known.items()}
        found = (match for words, pattern in self._patterns if words in text for match in pattern.finditer(text))
        end = 0
        for match in sorted(found, key=lambda match: (match.start(), -match.end())):
            if match.start() >= end and all(match[name].casefold() == value for name, value in wanted.items()):
                end = match.end()
                yield Reading(span=match.span(), **{name: slot.read(match[name]) for name, slot in self.slots.items()})

    def says(self, **values: object) -> Says:
        """The whole text is this phrase with these values. Letter case, spacing, quotes and a final stop are free."""
        if len(self.wordings) > 1:
            raise ValueError(f"{self} has several wordings, and a message that is graded has one")
        expected, parts = self.write(**values), SLOT.split(self.wordings[0])
        names = [slot_name(name) for name in parts[1::2]]
        # The whole wording at once, so that only its last stop and its outer quotes go.
        letters = _plain("\0".join(parts[::2])).replace(" ", "").split("\0")

        def judge(text: str) -> Finding:
            said = _plain(text)
            # No spelling is that much longer, and the search for the slots' ends is not linear.
            holds = len(said) <= 4 * len(expected) + 200 and self._fits(said, letters, names, values)
            words = f"the text is {shown(text)}"
            return Finding(holds, words if holds else f"expected just {shown(expected)}; {words}", expected, text)

        return judge

    @property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        if (spoken := language()) not in self._by_language:
            patterns = {name: slot.expression() for name, slot in self.slots.items()}
            self._by_language[spoken] = [pattern_of(wording, patterns) for wording in self.wordings]
        return self._by_language[spoken]

    def _fits(self, said: str, letters: Sequence[str], names: Sequence[str], values: Mapping[str, object]) -> bool:
        start = _end_of(letters[0], said)
        if start is None or _splits_a_number(said, start):
            return False
        if not names:
            return start == len(said)
        slot, value = self.slots[names[0]], values[names[0]]
        return any(
            not _splits_a_number(said, end)
            and self._fits(said[end:], letters[1:], names[1:], values)
            and slot.means(said[start:end].strip(), value)
            for end in range(len(said), start, -1)
        )


def is_worded(text: str, wording: str) -> bool:
    """For a dictated text with no slot."""
    return text == wording or _plain(text).replace(" ", "") == _plain(wording).replace(" ", "")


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
