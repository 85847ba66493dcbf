"""What the views show, worked out from the state."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from deskproof.apps.casetracker.state import (
    INVERSES,
    NOBODY,
    OPEN,
    PRIORITIES,
    STATUSES,
    Case,
    Column,
    Note,
    State,
    number_of,
)
from deskproof.core.language import mark, tr
from deskproof.core.text import matches, searchable, sortable

PAGE_SIZE = 15


class Listing(NamedTuple):
    matching: list[str]
    """All that the filter lets through, in the order of the list, or of the board column by column."""
    shown: list[str]
    """Those on this page. The board has one page."""
    page: int
    pages: int
    before: str | None
    after: str | None
    """The neighbours of the opened case, even if an edit has just taken it out of the filter."""


class Related(NamedTuple):
    link: str
    relation: str
    other: str


def listing(state: State) -> Listing:
    """The cases as the list shows them, under the state's filter and order."""
    passes = _test(state)
    passing = {key for key, case in state.cases.items() if passes(key, case)}
    order = sorted(passing.union([state.opened] if state.opened else []), key=number_of, reverse=state.descending)
    rank = _rank(state, state.sort)
    order.sort(key=lambda key: rank(state.cases[key]), reverse=state.descending)
    if state.layout == "Board":
        order.sort(key=lambda key: STATUSES.index(state.cases[key].status))
    before = after = None
    if state.opened:
        padded, index = [None, *order, None], order.index(state.opened)
        before, after = padded[index], padded[index + 2]
    matching = [key for key in order if key in passing]
    if state.layout == "Board":
        return Listing(matching, matching, 0, 1, before, after)
    pages = max(-(-len(matching) // PAGE_SIZE), 1)
    page = min(state.page, pages - 1)
    return Listing(matching, matching[page * PAGE_SIZE :][:PAGE_SIZE], page, pages, before, after)


def listing_inputs(state: State) -> tuple[object, ...]:
    """All that `listing` reads and an action can change."""
    view = state.layout, state.filter, state.sort, state.descending, state.page, state.opened
    return *view, state.cases, state.comments


def has_status(case: Case, status: str | None) -> bool:
    return case.status != "Closed" if status == OPEN else status in (None, case.status)


def notes_on(table: Mapping[str, Note], case: str) -> list[Note]:
    """Oldest first."""
    keys = (key for key, note in table.items() if note.case == case)
    return [table[key] for key in sorted(keys, key=lambda key: int(key[1:]))]


def changes_since(state: State, case: str, revision: int) -> list[Note]:
    return notes_on(state.history, case)[revision - 1 :]


def related(state: State, case: str) -> list[Related]:
    """Each link as it reads from this case."""
    found = [Related(key, link.kind, link.target) for key, link in state.links.items() if link.source == case]
    found += [
        Related(key, INVERSES[link.kind], link.source) for key, link in state.links.items() if link.target == case
    ]
    return sorted(found, key=lambda one: (one.relation, number_of(one.other)))


def owners(state: State) -> dict[str, str]:
    """Names by id, in alphabetical order."""
    return dict(sorted(state.staff().items(), key=lambda item: sortable(item[1])))


def choices(state: State) -> dict[str, dict[str, str]]:
    """For each field of a case, the words of each value that it can have."""
    return {
        "status": {status: tr(status) for status in STATUSES},
        "priority": {priority: tr(priority) for priority in PRIORITIES},
        "owner": {NOBODY: state.owner_name(NOBODY)} | owners(state),
        "label": {label: label for label in state.labels},
    }


def _test(state: State) -> Callable[[str, Case], bool]:
    wanted = state.filter
    status = wanted.status if state.layout == "List" else None
    said: dict[str, list[str]] = {}
    if wanted.query:
        for comment in state.comments.values():
            said.setdefault(comment.case, []).append(comment.text)

    def words(key: str, case: Case) -> tuple[str, ...]:
        reporter = state.people[case.reporter]
        people = reporter.name, reporter.email, reporter.firm, state.owner_name(case.owner)
        return key, case.title, case.description, *people, *case.labels, *said.get(key, ())

    # Piece by piece, since one accent would send a case's whole text down the slow path of `searchable`.
    return lambda key, case: (
        has_status(case, status)
        and wanted.priority in (None, case.priority)
        and wanted.owner in (None, case.owner)
        and wanted.label in (None, *case.labels)
        and (not wanted.query or matches(wanted.query, *map(searchable, words(key, case))))
    )


def _rank(state: State, column: Column) -> Callable[[Case], str | int]:
    ranks: dict[Column, Callable[[Case], str | int]] = {
        mark("Case"): lambda case: 0,
        "Title": lambda case: sortable(case.title),
        "Status": lambda case: STATUSES.index(case.status),
        "Priority": lambda case: PRIORITIES.index(case.priority),
        "Owner": lambda case: sortable(state.owner_name(case.owner)),
        "Reporter": lambda case: sortable(state.people[case.reporter].name),
    }
    return ranks[column]
