"""The records of Harbour Cases."""

from typing import ClassVar, Literal, get_args

from msgspec import UNSET, UnsetType

from deskproof.core.language import Texts, tr
from deskproof.core.office import OfficeState
from deskproof.core.state import Record

Status = Literal["New", "In progress", "Waiting", "Fixed", "Closed"]
Priority = Literal["Urgent", "High", "Normal", "Low"]
LinkKind = Literal["duplicates", "blocks", "relates to"]
Layout = Literal["List", "Board"]
Column = Literal["Case", "Title", "Status", "Priority", "Owner", "Reporter"]
Activity = Literal["Comments", "History"]
FormKind = Literal["new", "text", "fields", "link"]

STATUSES: tuple[Status, ...] = get_args(Status)
PRIORITIES: tuple[Priority, ...] = get_args(Priority)
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
COLUMNS: tuple[Column, ...] = get_args(Column)
ACTIVITIES: tuple[Activity, ...] = get_args(Activity)
FORM_KINDS: tuple[FormKind, ...] = get_args(FormKind)
INVERSES: dict[LinkKind, str] = {
    "duplicates": "is duplicated by",
    "blocks": "is blocked by",
    "relates to": "relates to",
}
"""How a link reads from its target."""
RELATION_WORDS = Texts("duplicates", "is duplicated by", "blocks", "is blocked by", "relates to", context="link")

PREFIX = "CS-"
"""What a case's number starts with."""
NOBODY = ""
"""The owner of an unassigned case."""
OPEN = "Open"
"""In a filter, every status but Closed."""


def number_of(case: str) -> int:
    """The figures of a case's number, by which cases sort."""
    return int(case.removeprefix(PREFIX))


class Case(Record, frozen=True, kw_only=True):
    """Its id is its number, such as `CS-1042`. A later case has a higher one."""

    title: str
    description: str
    reporter: str
    filed: str
    status: Status = "New"
    priority: Priority = "Normal"
    owner: str = NOBODY
    labels: tuple[str, ...] = ()
    """Sorted."""
    pinned: bool = False


class Note(Record, frozen=True):
    """A comment, or a line of history."""

    case: str
    author: str
    at: str
    text: str


class Link(Record, frozen=True):
    source: str
    kind: LinkKind
    target: str

    @classmethod
    def between(cls, source: str, kind: LinkKind, target: str) -> "Link":
        """A link that reads the same from both ends is stored from the older case."""
        if INVERSES[kind] == kind:
            source, target = sorted((source, target), key=number_of)
        return cls(source, kind, target)

    @property
    def key(self) -> str:
        """Its id, so that a link that is removed and made again is the same record."""
        return f"{self.source} {self.kind} {self.target}"

    @property
    def words(self) -> str:
        return f"{self.source} {RELATION_WORDS.from_english(self.kind)} {self.target}"


class Filter(Record, frozen=True):
    """Null lets any value through."""

    query: str = ""
    status: str | None = None
    priority: str | None = None
    owner: str | None = None
    label: str | None = None


class Revision(Record, frozen=True):
    """A case as it once stood. It is filed as revision 1, and each line of its history makes the next."""

    number: int
    case: Case


class OpenForm(Record, frozen=True):
    kind: FormKind
    cases: tuple[str, ...]
    bases: dict[str, Revision] | UnsetType = UNSET
    """For those of its cases that a colleague has saved since, the revision that the form was opened on."""
    conflict: dict[str, Case] | UnsetType = UNSET
    """While the user is asked about a stale save: the cases as that save would leave them."""


class State(OfficeState, frozen=True, kw_only=True):
    app: ClassVar[str] = "casetracker"
    browsing: ClassVar[tuple[str, ...]] = (
        "layout",
        "filter",
        "sort",
        "descending",
        "page",
        "selected",
        "opened",
        "activity",
        "form",
    )
    bookkeeping: ClassVar[tuple[str, ...]] = ("history", "next_number", "editors")
    lasting: ClassVar[tuple[str, ...]] = ("cases", "comments")

    cases: dict[str, Case]
    comments: dict[str, Note]
    """`c1`, `c2`, … in the order of posting."""
    history: dict[str, Note]
    """`h1`, `h2`, … in the order of happening."""
    links: dict[str, Link]
    labels: tuple[str, ...]
    next_number: int
    editors: dict[str, str] | UnsetType = UNSET
    """By case, the colleague who is editing it."""
    strict: bool | UnsetType = UNSET
    """Whether the user's saves must keep to the workflow of `workflow.py`."""

    layout: Layout = "List"
    filter: Filter = Filter()
    sort: Column = "Case"
    descending: bool = True
    page: int = 0
    selected: tuple[str, ...] = ()
    opened: str | None = None
    activity: Activity = "Comments"
    form: OpenForm | None = None

    def staff(self) -> dict[str, str]:
        """The names of those who can own a case, by id."""
        firm = self.people[self.me].firm
        return {key: person.name for key, person in self.people.items() if person.firm == firm}

    def revision(self, case: str) -> int:
        return 1 + sum(note.case == case for note in self.history.values())

    def base(self, case: str) -> Case:
        """The case as the open form knows it. With no form, that is as it stands."""
        bases = (self.form and self.form.bases) or {}
        return bases[case].case if case in bases else self.cases[case]

    def stale(self) -> dict[str, Revision]:
        """The open form's revisions that differ from what is saved now."""
        bases = (self.form and self.form.bases) or {}
        return {key: base for key, base in sorted(bases.items()) if base.case != self.cases[key]}

    def owner_name(self, owner: str) -> str:
        return tr("Unassigned") if owner == NOBODY else self.people[owner].name
