"""The people and the present moment, which the apps of one run have in common."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from deskproof.core.rules import Refused, is_email
from deskproof.core.state import AppState, Record
from deskproof.core.text import searchable

S = TypeVar("S", bound="OfficeState")

FAILURE = "The server did not answer, so nothing was saved. Try again."
_ENTRY = re.compile(r'(?:"[^"]*"|[^,;\n])+')


class Person(Record, frozen=True):
    name: str
    email: str
    role: str
    firm: str

    @property
    def address(self) -> str:
        return f"{self.name} <{self.email}>"


class OfficeState(AppState, frozen=True, kw_only=True):
    now: str
    """Such as `2027-03-03T09:30`. It stands still, unless the task is timed."""
    me: str
    people: dict[str, Person]
    failing: dict[str, int] | UnsetType = UNSET
    """By an action's journal name, how many more of them go through before one fails. With 0 the next one does."""
    failure: str | UnsetType = UNSET
    """What the window says of an action that failed, until the user's next one."""

    def failed(self: S, action: str) -> S | None:
        if not self.failing or self.failing.get(action) != 0:
            return None
        # The table stays even when it is empty, since `Entry.failed` knows a failure by the removal of its row.
        return replace(self, failing={name: n for name, n in self.failing.items() if name != action}, failure=FAILURE)

    def went_through(self: S, action: str) -> S:
        if self.failing and action in self.failing:
            return replace(self, failing={**self.failing, action: self.failing[action] - 1}, failure=UNSET)
        return self if self.failure is UNSET else replace(self, failure=UNSET)

    def is_outsider(self, person: Person) -> bool:
        return person.firm != self.people[self.me].firm


def entries_in(text: str) -> list[re.Match[str]]:
    """The entries of a field of people, each with the spaces around it."""
    return [entry for entry in _ENTRY.finditer(text) if entry[0].strip()]


def emails_in(text: str, people: Mapping[str, Person]) -> tuple[str, ...]:
    """Reads a field of addresses, `Name <address>` or known full names. Each comes once, in lower case."""
    return tuple(dict.fromkeys(_email(entry[0].strip(), people) for entry in entries_in(text)))


def people_in(text: str, people: Mapping[str, Person]) -> tuple[str, ...]:
    """As `emails_in`, where only those in the directory will do. Gives their ids."""
    known = {person.email: key for key, person in people.items()}
    emails = emails_in(text, people)
    if stranger := next((email for email in emails if email not in known), None):
        raise Refused(f"{stranger[:80]} is not in the directory.")
    return tuple(known[email] for email in emails)


def _email(entry: str, people: Mapping[str, Person]) -> str:
    name, bracket, rest = entry.partition("<")
    email = (rest.removesuffix(">") if bracket and rest.endswith(">") and "@" not in name else entry).strip().lower()
    if is_email(email):
        return email
    wanted = searchable(entry)
    named = [person.email for person in people.values() if searchable(person.name) == wanted]
    if len(named) == 1:
        return named[0]
    problem = (
        "is the name of several people" if named else "is neither an email address nor a full name in the directory"
    )
    raise Refused(f"“{entry[:80]}” {problem}.")
