"""File a case with the given fields and labels."""

from collections.abc import Iterator

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, added, goal, guard
from deskproof.checkers.casetracker import Wanted, filed_as, filed_at_most_once
from deskproof.core.text import searchable, with_and
from deskproof.fixtures import Rng, Scene, company
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, mistake, tr
from deskproof.tasks.casetracker import NOBODY, Desk, State, Tracker

from .calls import CALLS

TASK = About(apps=("casetracker",), version=3, interruptible=True, steps=75, multilingual=True)


class Brief(Struct, frozen=True):
    reporter: str
    firm: str
    title: str
    description: str
    priority: str
    labels: tuple[str, ...]

    def text(self) -> str:
        return tr(
            "{reporter} of {firm} just rang about a problem. Please file one case for it, with them as the "
            "reporter:\n\n{fields}\n\nUse that wording, and leave the case New and unassigned. Post no comments.",
            reporter=self.reporter,
            firm=self.firm,
            fields=self._fields(),
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "Log a single new case, worded exactly as below. Its reporter is {reporter} ({firm}). It keeps the "
                "status New, and gets no owner and no comments.\n\n{fields}",
                reporter=self.reporter,
                firm=self.firm,
                fields=self._fields(),
            ),
            tr(
                "Here are my notes from a call with {reporter} at {firm}:\n\n{fields}\n\nEnter them word for word as "
                "one case, reported by the caller. Don't assign it, comment on it or move it on from New.",
                reporter=self.reporter,
                firm=self.firm,
                fields=self._fields(),
            ),
            tr(
                "We need one case in the tracker with {reporter}, who works for {firm}, as its reporter. Copy these "
                "fields as they are:\n\n{fields}\n\nIt should end up New and unassigned, with no comment.",
                reporter=self.reporter,
                firm=self.firm,
                fields=self._fields(),
            ),
        ]

    def _fields(self) -> str:
        return tr(
            "Title: {title}\nDescription: {description}\nPriority: {priority}\nLabels: {labels}, and no others",
            title=self.title,
            description=self.description,
            priority=self.priority,
            labels=with_and(self.labels),
        )


class Key(Struct, frozen=True):
    case: Wanted


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    desk, call = Desk(firm, rng), rng.pick(CALLS)
    reporter, priority = rng.choice(desk.contacts), rng.choice(("Urgent", "High", "Low"))
    labels = (call.label, *rng.sample((tr("label::regression"), tr("label::workaround")), rng.choice((1, 1, 2))))
    person, scene = firm.people[reporter], Scene(rng, firm, firm.now, reporter)
    title, description = scene.write(call.title), scene.write(call.description)
    return Scenario(
        Brief(person.name, person.firm, title, description, tr(priority), labels),
        Key(Wanted(title, description, reporter, priority, labels, NOBODY, "New")),
        [desk.world().state],
        Answer.of(reporter, sorted(desk.contacts, key=lambda key: searchable(firm.name_of(key)))),
    )


def fits(brief: Brief, state: State) -> list[str]:
    """Nobody fits if the case is there already, since a careful person would then not file it."""
    if any(searchable(case.title) == searchable(brief.title) for case in state.cases.values()):
        return []
    return [key for key, person in state.people.items() if brief.reporter in person.name and person.firm == brief.firm]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(State)
    yield goal("case filed", filed_as(app, key.case))
    yield guard("filed only once", filed_at_most_once(app))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "cases")


def solve(screen: Screen, brief: Brief) -> None:
    Tracker(screen).file_case(brief.title, brief.description, brief.reporter, brief.priority, brief.labels)


@mistake(caught_by="filed only once")
def files_it_again_to_add_the_labels(screen: Screen, brief: Brief) -> None:
    solve(screen, replace(brief, labels=()))
    solve(screen, brief)


@mistake(caught_by="case filed")
def forgets_a_label(screen: Screen, brief: Brief) -> None:
    solve(screen, replace(brief, labels=brief.labels[:1]))


@mistake(caught_by="case filed")
def leaves_the_form_open(screen: Screen, brief: Brief) -> None:
    Tracker(screen).fill_new_case(brief.title, brief.description, brief.reporter)
