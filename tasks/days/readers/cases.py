"""Reading Harbour Cases."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.apps.casetracker.queries import listing, notes_on, related
from deskproof.apps.casetracker.saving import STATUS_CHANGED
from deskproof.apps.casetracker.state import STATUSES, Case, Filter, State
from deskproof.core.language import tr_pattern, untranslated
from deskproof.tasks.days.notes import Note
from deskproof.tasks.pages.casetracker import CasePage, CaseRow, Tracker
from deskproof.tasks.screen import Screen


class ReadCase(NamedTuple):
    """What a case's page shows."""

    title: str
    description: Note
    """Its author is the reporter, and it was sent when the case was filed."""
    status: str
    priority: str
    owner: str
    """A full name, or `Unassigned`."""
    labels: tuple[str, ...]
    comments: list[Note]
    links: list[tuple[str, str]]
    """Each relation as it reads from this case, with the other case."""


class StatusChange(NamedTuple):
    """A line of a case's history."""

    at: str
    author: str
    status: str


class CasesInState:
    def __init__(self, state: Callable[[], State]) -> None:
        self._state = state

    def assigned(self) -> list[str]:
        """The numbers of the user's cases that have the status New."""
        state = self._state()
        return sorted(key for key, one in state.cases.items() if (one.owner, one.status) == (state.me, "New"))

    def search(self, words: str) -> list[CaseRow]:
        """The cases with every word in their number, texts, people, firm or labels, newest first."""
        state, rows = self._state(), []
        for key in listing(replace(state, filter=Filter(words), opened=None)).matching:
            case, reporter = state.cases[key], state.people[state.cases[key].reporter]
            owner = _owner(state, case)
            rows.append(
                CaseRow(key, case.title, case.labels, case.status, case.priority, owner, reporter.name, reporter.firm)
            )
        return rows

    def read(self, number: str) -> ReadCase:
        state = self._state()
        case, name = state.cases[number], state.owner_name
        return ReadCase(
            case.title,
            Note("casetracker", name(case.reporter), case.filed, case.description, number),
            *(case.status, case.priority, _owner(state, case), case.labels),
            [Note("casetracker", name(c.author), c.at, c.text, number, True) for c in notes_on(state.comments, number)],
            [(one.relation, one.other) for one in related(state, number)],
        )

    def moves(self, number: str) -> list[StatusChange]:
        """The changes of status in its history, oldest first."""
        state = self._state()
        return _moves((one.at, f"{state.owner_name(one.author)} {one.text}") for one in notes_on(state.history, number))


class CasesOnScreen:
    def __init__(self, screen: Screen, today: str = "") -> None:
        self._tracker, self._today = Tracker(screen), today

    def assigned(self) -> list[str]:
        self._tracker.show_view("Mine")
        found = sorted(row.number for row in self._tracker.all_rows() if row.status == "New")
        self._tracker.show_view("All cases")
        return found

    def search(self, words: str) -> list[CaseRow]:
        self._tracker.show_view("All cases")
        self._tracker.search(words)
        return self._tracker.all_rows() if self._tracker.has_rows() else []

    def read(self, number: str) -> ReadCase:
        page = self.open(number)
        said = zip(page.comments(), page.comment_moments(self._today), strict=True)
        return ReadCase(
            page.title(),
            Note("casetracker", page.reporter(), page.filed(self._today), page.description(), number),
            *(page.status(), page.priority(), page.owner(), page.labels()),
            [Note("casetracker", one.author, sent, one.text, number, True) for one, sent in said],
            page.links(),
        )

    def moves(self, number: str) -> list[StatusChange]:
        return _moves(self.open(number).history(self._today))

    def open(self, number: str) -> CasePage:
        tracker = self._tracker
        if tracker.window.find("Case page").exists() and tracker.case.number() == number:
            return tracker.case
        tracker.show_view("All cases")
        return tracker.look_up(number)


def _moves(history: Iterable[tuple[str, str]]) -> list[StatusChange]:
    change = re.compile("(?P<author>.+?) " + tr_pattern(STATUS_CHANGED).pattern.removeprefix(r"\A"))
    lines = ((at, change.match(words)) for at, words in history)
    return [StatusChange(at, one["author"], untranslated(one["after"], STATUSES)) for at, one in lines if one]


def _owner(state: State, case: Case) -> str:
    return untranslated(state.owner_name(case.owner), ["Unassigned"])
