"""The people and the present moment, which the apps of one run have in common."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from deskproof.core.language import mark, tr, tr_pattern
from deskproof.core.rules import Refused, is_email
from deskproof.core.state import AppState, Record
from deskproof.core.text import NARROW, searchable

S = TypeVar("S", bound="OfficeState")

FAILURE = mark("The server did not answer, so nothing was saved. Try again.")
SEPARATORS = ",;\N{FULLWIDTH COMMA}\N{FULLWIDTH SEMICOLON}\N{IDEOGRAPHIC COMMA}"
"""What ends an entry in a field of people."""
_ENTRY = re.compile(rf'(?:"[^"]*"|[^{SEPARATORS}\n])+')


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


def given_and_family(name: str) -> tuple[str, str]:
    """A name of one part is both."""
    if len(words := name.split()) > 1:
        return words[0], words[-1]
    found = tr_pattern("{given} {family}", given=".+?", family=".+?").match(name)
    return (found["given"], found["family"]) if found else (name, name)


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
        raise Refused(tr("{address} is not in the directory.", address=stranger[:80]))
    return tuple(known[email] for email in emails)


def _email(entry: str, people: Mapping[str, Person]) -> str:
    name, bracket, rest = entry.translate(NARROW).partition("<")
    email = rest.removesuffix(">") if bracket and rest.endswith(">") and "@" not in name else name + bracket + rest
    email = email.strip().lower()
    if is_email(email):
        return email
    wanted = searchable(entry)
    named = [person.email for person in people.values() if searchable(person.name) == wanted]
    if len(named) == 1:
        return named[0]
    if named:
        raise Refused(tr("“{entry}” is the name of several people.", entry=entry[:80]))
    raise Refused(tr("“{entry}” is neither an email address nor a full name in the directory.", entry=entry[:80]))
