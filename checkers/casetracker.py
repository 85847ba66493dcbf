"""Findings about the cases of Harbour Cases."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from deskproof.apps.casetracker.state import Link, State, number_of
from deskproof.checkers.checks import Finding, all_of, by_key, finding
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.state import compared, exactly
from deskproof.checkers.text import folded
from deskproof.checkers.words import listed, shown


class Wanted(Struct, frozen=True):
    """A case to be filed, for a task's key. Null leaves a field to the agent."""

    title: str | None = None
    description: str | None = None
    reporter: str | None = None
    """A person's id."""
    priority: str | None = None
    labels: tuple[str, ...] | None = None
    owner: str | None = None
    status: str | None = None


@finding
def cases_have(log: AppLog[State], field: Literal["status", "priority", "owner"], values: Mapping[str, str]) -> Finding:
    """Each case, by its number, ends with that value. An owner is given by id."""
    state = log.end

    def words(value: str) -> str:
        return state.owner_name(value) if field == "owner" else value

    def one(key: str) -> Finding:
        found = getattr(state.cases[key], field)
        return compared(f"the {field} of {key}", words(values[key]), words(found), found == values[key])

    return by_key({key: one(key) for key in sorted(values, key=number_of)})


@finding
def linked(log: AppLog[State], links: Iterable[Link]) -> Finding:
    """Each link is there at the end, whichever of its cases it was made from."""

    def one(link: Link) -> Finding:
        ends = {link.source, link.target}
        found = [other for other in log.end.links.values() if {other.source, other.target} == ends]
        data = [link.key], [other.key for other in found]
        if link in found:
            return Finding(True, link.key, *data)
        there = listed(shown(other.key) for other in found) if found else "no link between them"
        return Finding(False, f"expected the link {shown(link.key)}, found {there}", *data)

    return all_of(*map(one, links))


def filed_cases(log: AppLog[State]) -> list[str]:
    """The numbers of the cases that were filed during the run, oldest first. Call it inside a `finding`."""
    return sorted(log.end.cases.keys() - log.start.cases.keys(), key=number_of)


@finding
def filed_at_most_once(log: AppLog[State]) -> Finding:
    """For a guard. A filed case cannot be taken back, and closing it does not repair this."""
    filed = filed_cases(log)
    if len(filed) > 1:
        return Finding(False, f"expected one new case, found {len(filed)}: {listed(filed)}", 1, len(filed))
    return Finding(True, f"new cases: {listed(filed)}", 1, len(filed))


@finding
def filed_as(log: AppLog[State], wanted: Wanted) -> Finding:
    """Just one case was filed, and it ends unpinned and with these fields, however it got them."""
    state, filed = log.end, filed_cases(log)
    if len(filed) != 1:
        return filed_at_most_once(log) if filed else Finding(False, "expected one new case, found none", 1, 0)
    key, case = filed[0], state.cases[filed[0]]
    if case.pinned:  # The guard against other changes leaves a new record free, so it would miss this.
        return Finding(False, f"expected {key} filed and no more; it was also pinned", "not pinned", "pinned")
    findings = [Finding(True, f"{key} was filed")]
    for field in ("title", "description", "priority", "status"):
        if (text := getattr(wanted, field)) is not None:
            found = getattr(case, field)
            findings.append(compared(f"the {field} of {key}", text, found, _wording(text) == _wording(found)))
    for field in ("reporter", "owner"):
        if (person := getattr(wanted, field)) is not None:
            found = getattr(case, field)
            names = state.owner_name(person), state.owner_name(found)
            findings.append(compared(f"the {field} of {key}", *names, person == found))
    if wanted.labels is not None:
        findings.append(exactly(f"the labels of {key}", wanted.labels, case.labels))
    return all_of(*findings)


def titled(state: State, case: str, title: str) -> Finding:
    found = state.cases[case].title
    return compared(f"the title of {case}", title, found, _wording(title) == _wording(found))


def _wording(text: str) -> str:
    """A brief gives text in quotes, and often before a full stop. Nobody would count either as a difference."""
    return folded(text).strip('". ')
