"""What the chip of an entry in a field of people says."""

from typing import NamedTuple

from deskproof.core.language import tr
from deskproof.core.office import OfficeState, Person, emails_in, given_and_family
from deskproof.core.rules import Refused
from deskproof.core.text import searchable


class Reading(NamedTuple):
    words: str
    tip: str
    email: str = ""
    tint: str = "accent"
    icon: str = ""
    mark: str = ""
    """What the tint and the icon mean."""


def read_entry(entry: str, state: OfficeState, any_address: bool) -> Reading:
    """As the rules will read it. `any_address` says that they take one that is not in the directory."""
    try:
        (email,) = emails_in(entry, state.people)
    except Refused as refused:
        return Reading(entry, str(refused), "", "danger", "circle-alert", tr("not recognised"))
    person = next((one for one in state.people.values() if one.email == email), None)
    if person is None:
        tint, icon = ("warning", "globe") if any_address else ("danger", "circle-alert")
        return Reading(
            email,
            tr("{address} is not in the directory.", address=email),
            email,
            tint,
            icon,
            tr("not in the directory"),
        )
    reading = Reading(_told_apart(person, state), in_full(person), email)
    if state.is_outsider(person):
        return reading._replace(tint="warning", icon="globe", mark=tr("outside the company"))
    return reading


def in_full(person: Person) -> str:
    return "  ·  ".join(filter(None, (person.address, person.role, person.firm)))


def _told_apart(person: Person, state: OfficeState) -> str:
    def post(one: Person) -> str:
        return one.firm if state.is_outsider(one) else one.role

    names = _names(person)
    namesakes = [one for one in state.people.values() if one != person and names & _names(one)]
    if not namesakes:
        return person.name
    alike = not post(person) or any(post(one) == post(person) for one in namesakes)
    return f"{person.name} · {person.email if alike else post(person)}"


def _names(person: Person) -> set[str]:
    return set(given_and_family(searchable(person.name)))
