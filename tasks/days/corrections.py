"""What is said about a detail after its request: how that is drawn, and how it is read again."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from deskproof.checkers.slots import AMOUNT, DAY, NUMBER, Slot
from deskproof.core.dates import add_days, as_date
from deskproof.core.language import ntr
from deskproof.core.text import in_a_row
from deskproof.fixtures.plots import Beat, plot
from deskproof.tasks.days import phrases
from deskproof.tasks.days.day import Day
from deskproof.tasks.days.notes import Note
from deskproof.tasks.decisions import Decision

Said = tuple[str, str]
"""An author's id, and their words."""


class Subject(NamedTuple):
    """One detail of one request. Its name and its values are as they are written."""

    topic: str
    name: str
    slot: Slot[Any]


class Corrections:
    """Draws a plot that ends with `value`. `other` is somebody who has no say, unless the asker gives it to them."""

    def __init__(self, day: Day, subject: Subject, asker: str, other: str, value: str, wrong: Sequence[str]) -> None:
        self._day, self._rng, self._subject, self._asker, self._other = day, day.rng, subject, asker, other
        self._has_say, self._may_get_it = False, day.rng.chance(day.level.indirect)
        self._held: list[str] = []
        self.asides: list[str] = []
        """For the request's own text."""
        self.story: list[Said] = []
        beats: list[Beat[int]] = plot(day.rng, range(len(wrong) + 1), remarks=0)
        standing, spare = next(beat.value for beat in beats if beat.stands), iter(wrong)
        values = {key: value if key == standing else next(spare) for key in dict.fromkeys(one.value for one in beats)}
        for beat in beats:
            self._tell(beat, values[beat.value])
        self.first, self.unused = self._held[0], list(spare)
        """The value that the request gives, and the wrong ones that nobody has named."""
        named = [beat for beat in beats if beat.has_value and beat.kind != "meddles"]
        right = [place for place, beat in enumerate(named) if beat.stands]
        day.decisions.append(Decision(f"the {subject.name} that stands", [values[one.value] for one in named], right))

    def _tell(self, beat: Beat[int], value: str) -> None:
        rng, (topic, name, _) = self._rng, self._subject
        if beat.kind == "states":
            self._held.append(value)
        elif beat.kind == "withdraws":  # It follows its correction at once.
            self._held.pop()
            self.story.append((self.story[-1][0], phrases.UNDOES.write(rng, topic=topic, what=name)))
        elif beat.kind == "mentions":
            words = phrases.MENTIONS.write(rng, what=name, value=value)
            if self._held:
                self.story.append((self._asker, in_a_row(phrases.REMARKS.write(rng, topic=topic), words)))
            else:
                self.asides.append(words)
        else:
            author = self._asker if beat.has_say and not (self._may_get_it and rng.chance(60)) else self._other
            if author == self._other and self._has_say != beat.has_say:
                self._has_say, person = beat.has_say, self._day.firm.name_of(author)
                phrase = phrases.DELEGATES if beat.has_say else phrases.RECALLS
                self.story.append((self._asker, phrase.write(rng, topic=topic, what=name, person=person)))
            self.story.append((author, self._change_to(value)))
            self._held += [value] * beat.has_say

    def _change_to(self, value: str) -> str:
        topic, name, slot = self._subject
        if slot not in (AMOUNT, DAY, NUMBER) or not self._rng.chance(self._day.level.indirect):
            return phrases.CORRECTS.write(self._rng, topic=topic, what=name, value=value)
        old, new = slot.read(self._held[-1]), slot.read(value)
        if slot is DAY:
            step = (as_date(new) - as_date(old)).days
            phrase = phrases.DEFERS if step > 0 else phrases.ADVANCES
            words = ntr("{count} calendar day", "{count} calendar days", abs(step))
        else:
            phrase, words = phrases.RAISES if new > old else phrases.LOWERS, slot.write(abs(new - old))
        return phrase.write(self._rng, topic=topic, what=name, value=words)


def corrected(subject: Subject, first: str, asker: str, notes: Iterable[Note]) -> Any:
    """The value that stands after these messages, which are in order of time. `asker` is a full name."""
    topic, name, slot = subject
    held, with_say = [slot.read(first)], {asker}
    for note in (one for one in notes if one.author in with_say):
        says = partial(phrases.read, text=note.text, topic=topic, name=name)
        if said := says(phrases.CORRECTS):
            held.append(slot.read(said.value))
        elif says(phrases.UNDOES):
            held.pop()
        elif said := says(phrases.DELEGATES):
            with_say.add(said.person)
        elif said := says(phrases.RECALLS):
            with_say.remove(said.person)
        for phrase, sign in ((phrases.RAISES, 1), (phrases.LOWERS, -1)):
            held += [held[-1] + sign * slot.read(said.value)] if (said := says(phrase)) else []
        for phrase, sign in ((phrases.DEFERS, 1), (phrases.ADVANCES, -1)):
            held += (
                [add_days(held[-1], sign * int("".join(filter(str.isdigit, said.value))))]
                if (said := says(phrase))
                else []
            )
    return held[-1]
