"""The family of rules by which LEARN-04's cases are triaged, and which of them fit some examples."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

Trait = Literal["area", "customer"]
TRAITS: tuple[Trait, ...] = "area", "customer"


class Traits(NamedTuple):
    """Of a case, as they show."""

    area: str
    customer: str
    extra: str = ""
    """A further label."""


class Triage(NamedTuple):
    priority: str
    """In English."""
    owner: str
    """A full name."""


class Rule(NamedTuple):
    """The priority goes by one trait, and the owner by one. One extra label gives a fixed priority instead."""

    priority_by: Trait
    priorities: dict[str, str]
    owner_by: Trait
    owners: dict[str, str]
    overriding: str
    fixed: str

    def of(self, case: Traits) -> Triage:
        """What the rule leaves open is empty."""
        usual = self.priorities.get(getattr(case, self.priority_by), "")
        owner = self.owners.get(getattr(case, self.owner_by), "")
        return Triage(self.fixed if case.extra == self.overriding else usual, owner)


def fitting(examples: Sequence[tuple[Traits, Triage]], extras: Iterable[str]) -> Iterator[Rule]:
    for priority_by, owner_by, label in product(TRAITS, TRAITS, extras):
        priorities = {getattr(case, priority_by): given.priority for case, given in examples if case.extra != label}
        owners = {getattr(case, owner_by): given.owner for case, given in examples}
        fixed = next((given.priority for case, given in examples if case.extra == label), "")
        rule = Rule(priority_by, priorities, owner_by, owners, label, fixed)
        if all(rule.of(case) == given for case, given in examples):
            yield rule
