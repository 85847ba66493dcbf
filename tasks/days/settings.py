"""A setting of the handbook with its amendments in chat: how they are drawn, and how they are read again."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from deskproof.core.language import Texts, mark, tr
from deskproof.core.sections import Section
from deskproof.tasks.days.day import Day
from deskproof.tasks.days.errand import Setting, just_one
from deskproof.tasks.days.office import Office
from deskproof.tasks.days.phrases import AMENDS, EXCEPTS, REVOKES, read

COLUMNS = Texts("Setting", "Applies to", "Value", "Owner", context="settings")
_EVERYBODY, _CHANNEL = mark("Everybody"), mark("#general")
_STARTS = range(-6, 4)
"""The working days, from today, on which an amendment may take effect. Requests are from the last three."""
_SHAPES = ("a", "aa", "ar", "am", "ma", "ra", "aam", "ara", "raa", "ama", "aar", "aaa", "mr", "rm")
"""The owner amends (a), or amends and revokes that (r), or somebody else claims to amend (m)."""


class Ruling(NamedTuple):
    """A value, from which day on it holds, and for whom."""

    value: Any
    start: str = ""
    party: str | None = None
    """None is everybody."""


def in_force(rulings: Iterable[Ruling], day: str, party: str | None) -> Any:
    begun = [one for one in rulings if one.start <= day[:10] and one.party in (party, None)]
    return max(begun, key=lambda one: (one.party is not None, one.start)).value


class History:
    """One setting on one day. It posts its amendments as it draws them."""

    def __init__(self, day: Day, setting: Setting[Any]) -> None:
        self._day, self._setting, self._rng = day, setting, day.rng.fork(setting.name)
        self.values = self._rng.shuffled(setting.values(day) if callable(setting.values) else setting.values)
        self._owner, *self._others = self._rng.sample(day.firm.colleagues, 3)
        self._starts = [day.firm.workday(offset) for offset in self._rng.shuffled(_STARTS)]
        self._rulings, self._parties = [Ruling(self.values[0])], set[str]()
        self.is_amended = self._rng.chance(day.level.amended)
        if self.is_amended:
            self._amend(self._rng.pick(_SHAPES))

    def value(self, sent: str, party: str | None) -> Any:
        if party is not None and party not in self._parties:
            self._parties.add(party)
            if self._rng.chance(self._day.level.excepted):
                self._except(party)
        return in_force(self._rulings, sent, party)

    def rows(self) -> list[tuple[str, ...]]:
        name, owner = self._setting.shown.capitalize(), self._day.firm.name_of(self._owner)
        printed = (one for one in self._rulings if not one.start)
        return [(name, one.party or tr(_EVERYBODY), self._setting.slot.write(one.value), owner) for one in printed]

    def _amend(self, shape: str) -> None:
        """They are announced in the order in which they take effect, all before the first does."""
        rng, day, name = self._rng, self._day, self._setting.shown
        starts = sorted(self._starts.pop() for _ in shape)
        for step, start, sent, value in zip(
            shape, starts, day.moments(len(shape), 8, 9), self.values[1:], strict=False
        ):
            text = AMENDS.write(rng, day=start, setting=name, value=self._setting.slot.write(value))
            day.post(tr(_CHANNEL), rng.choice(self._others) if step == "m" else self._owner, text, sent)
            if step == "r":
                day.post(tr(_CHANNEL), self._owner, REVOKES.write(rng, day=start, setting=name), day.moment(7, 7))
            elif step == "a":
                self._rulings.append(Ruling(value, start))

    def _except(self, party: str) -> None:
        rng, value = self._rng, self._rng.choice(self.values[1:])
        if rng.chance(30):
            self._rulings.append(Ruling(value, "", party))
            return
        start, author = rng.choice(self._starts), self._owner if rng.chance(75) else rng.choice(self._others)
        written = self._setting.slot.write(value)
        text = EXCEPTS.write(rng, day=start, party=party, setting=self._setting.shown, value=written)
        self._day.post(tr(_CHANNEL), author, text, self._day.moment(7, 9))
        self.is_amended = True
        if author == self._owner:
            self._rulings.append(Ruling(value, start, party))


def read_rulings(office: Office, page: Sequence[Section], setting: Setting[Any]) -> list[Ruling]:
    """Those of the page, and those of its owner in chat that stand."""
    name, tables = setting.shown, (part for part in page if part.columns == tuple(COLUMNS))
    rows = [row for table in tables for row in table.rows if row[0] == name.capitalize()]
    owner = just_one({row[3] for row in rows}, f"the owner of the {setting.name}")
    rulings = [Ruling(setting.slot.read(row[2]), "", None if row[1] == tr(_EVERYBODY) else row[1]) for row in rows]
    for note in (one for one in office.chat.search(f"{name} {tr(_CHANNEL)}") if one.author == owner):
        says = partial(read, text=note.text, name=name)
        if said := says(REVOKES):
            rulings = [one for one in rulings if (one.start, one.party) != (said.day, None)]
        elif said := says(EXCEPTS) or says(AMENDS):
            rulings.append(Ruling(setting.slot.read(said.value), said.day, getattr(said, "party", None)))
    return rulings
