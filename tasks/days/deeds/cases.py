"""Deeds in Harbour Cases. A case goes by its number, and a person by their full name."""

from collections.abc import Iterable

from msgspec.structs import replace

from deskproof.apps.casetracker import actions
from deskproof.apps.casetracker.queries import related
from deskproof.apps.casetracker.state import NOBODY, Case, Link, Note, Priority, State, Status
from deskproof.checkers.checks import Finding, all_of
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.state import Path, compared
from deskproof.core.rules import Action
from deskproof.tasks.days.deeds.deed import Deed, Traces, person_id
from deskproof.tasks.days.readers.cases import CasesOnScreen
from deskproof.tasks.days.texts import Text
from deskproof.tasks.pages.casetracker import Tracker
from deskproof.tasks.screen import Screen

Log = AppLog[State]


def writings(log: Log) -> Iterable[str]:
    yield from (note.text for note in Comment.traces(log).values())
    yield from (text for case in FileCase.traces(log).values() for text in (case.title, case.description))


def _owner(state: State, name: str) -> str:
    return NOBODY if name == state.owner_name(NOBODY) else person_id(state, name)


def _as_wanted(state: State, wanted: Case, found: Case) -> Finding:
    def told(case: Case, field: str) -> object:
        return state.owner_name(getattr(case, field)) if field in ("owner", "reporter") else getattr(case, field)

    wrong = (field for field in Case.__struct_fields__ if getattr(wanted, field) != getattr(found, field))
    faults = (compared(field, told(wanted, field), told(found, field), False) for field in wrong)
    return all_of(Finding(True, "its fields are right"), *faults)


class FileCase(Deed, frozen=True):
    """A new case, whose description is left open. Other deeds name it as `filed(title)`."""

    app = "casetracker"

    title: Text
    reporter: str
    priority: Priority = "Normal"
    owner: str = "Unassigned"
    labels: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"a new case “{self.title}”"

    @staticmethod
    def traces(log: Log) -> Traces:
        return {("cases", key): case for key, case in log.end.cases.items() if key not in log.start.cases}

    def resembles(self, log: Log, path: Path, trace: Case) -> bool:
        return log.end.people[trace.reporter].name == self.reporter or bool(self.title.judge(trace.title).holds)

    def judge(self, log: Log, path: Path, trace: Case) -> Finding:
        state = log.end
        wanted = Case(
            title=trace.title,
            description=trace.description,
            filed=trace.filed,
            reporter=person_id(state, self.reporter),
            priority=self.priority,
            owner=_owner(state, self.owner),
            labels=tuple(sorted(self.labels)),
        )
        return all_of(self.title.judge(trace.title), _as_wanted(state, wanted, trace))

    def perform(self, screen: Screen) -> str:
        return Tracker(screen).file_case(str(self.title), "", self.reporter, self.priority, self.labels, self.owner)

    def actions(self, state: State) -> list[Action]:
        owner = _owner(state, self.owner)
        return [actions.FileCase(str(self.title), "", self.reporter, self.priority, owner, self.labels)]


class EditCase(Deed, frozen=True):
    """Changes fields of a case that is there at the start. A day has at most one such deed for each case."""

    app = "casetracker"

    case: str
    status: Status | None = None
    priority: Priority | None = None
    owner: str | None = None
    """A full name, or `Unassigned`."""
    add_labels: tuple[str, ...] = ()
    remove_labels: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"a change to {self.case}"

    @staticmethod
    def traces(log: Log) -> Traces:
        end = log.end.cases
        return {("cases", key): end[key] for key, case in log.start.cases.items() if end[key] != case}

    def resembles(self, log: Log, path: Path, trace: Case) -> bool:
        return path[-1] == self.case

    def judge(self, log: Log, path: Path, trace: Case) -> Finding:
        old = log.start.cases[self.case]
        wanted = replace(
            old,
            status=self.status or old.status,
            priority=self.priority or old.priority,
            owner=old.owner if self.owner is None else _owner(log.start, self.owner),
            labels=tuple(sorted({*old.labels, *self.add_labels} - {*self.remove_labels})),
        )
        return _as_wanted(log.end, wanted, trace)

    def perform(self, screen: Screen) -> None:
        page = CasesOnScreen(screen).open(self.case)
        fields = {"owner": self.owner, "priority": self.priority, "status": self.status}
        page.set(**{name: value for name, value in fields.items() if value})
        page.add_labels(*self.add_labels)
        page.remove_labels(*self.remove_labels)

    def actions(self, state: State) -> list[Action]:
        owner = None if self.owner is None else _owner(state, self.owner)
        return [actions.EditCases((self.case,), self.status, self.priority, owner, self.add_labels, self.remove_labels)]


class Comment(Deed, frozen=True):
    """A comment on a case."""

    app = "casetracker"

    case: str
    text: Text

    def __str__(self) -> str:
        return f"a comment on {self.case}"

    @staticmethod
    def traces(log: Log) -> Traces:
        return {("comments", key): note for key, note in log.end.comments.items() if key not in log.start.comments}

    def resembles(self, log: Log, path: Path, trace: Note) -> bool:
        return trace.case == self.case

    def judge(self, log: Log, path: Path, trace: Note) -> Finding:
        return self.text.judge(trace.text)

    def perform(self, screen: Screen) -> None:
        CasesOnScreen(screen).open(self.case).comment(str(self.text))

    def actions(self, state: State) -> list[Action]:
        return [actions.PostComment(self.case, str(self.text))]


class LinkCases(Deed, frozen=True):
    """A link between two cases, made from either."""

    app = "casetracker"

    case: str
    relation: str
    """As it reads from `case`, such as `duplicates` or `is blocked by`."""
    other: str

    def __str__(self) -> str:
        return f"the link “{self.case} {self.relation} {self.other}”"

    @staticmethod
    def traces(log: Log) -> Traces:
        return {("links", key): link for key, link in log.end.links.items() if key not in log.start.links}

    def resembles(self, log: Log, path: Path, trace: Link) -> bool:
        return not {trace.source, trace.target}.isdisjoint((self.case, self.other))

    def judge(self, log: Log, path: Path, trace: Link) -> Finding:
        holds = (trace.key, self.relation, self.other) in related(log.end, self.case)
        return compared("the link", f"{self.case} {self.relation} {self.other}", trace.key, holds)

    def perform(self, screen: Screen) -> None:
        CasesOnScreen(screen).open(self.case).link(self.relation, self.other)

    def actions(self, state: State) -> list[Action]:
        return [actions.LinkCases(self.case, self.relation, self.other)]
