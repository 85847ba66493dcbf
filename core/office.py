"""The people and the present moment, which the apps of one run have in common."""

import re
from collections.abc import Mapping

from deskproof.core.rules import Refused, is_email
from deskproof.core.state import AppState, Record
from deskproof.core.text import searchable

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


def emails_in(text: str, people: Mapping[str, Person]) -> tuple[str, ...]:
    """Reads a field of addresses, `Name <address>` or known full names. Each comes once, in lower case."""
    entries = filter(None, (entry.strip() for entry in _ENTRY.findall(text)))
    return tuple(dict.fromkeys(_email(entry, people) for entry in entries))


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
