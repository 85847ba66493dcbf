"""The rules of looking around. None of them changes a case."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from deskproof.apps.casetracker.state import (
    ACTIVITIES,
    COLUMNS,
    FORM_KINDS,
    LAYOUTS,
    NOBODY,
    OPEN,
    PRIORITIES,
    STATUSES,
    Filter,
    OpenForm,
    State,
    number_of,
)
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, lookup

T = TypeVar("T", bound=str)

BROWSING = Rules()


class FilterCases(Action, frozen=True):
    """It replaces the whole filter."""

    query: str = ""
    status: str | None = None
    priority: str | None = None
    owner: str | None = None
    label: str | None = None


class SortCases(Action, frozen=True):
    column: str
    descending: bool


class TurnPage(Action, frozen=True):
    page: int


class ShowLayout(Action, frozen=True):
    layout: str


class SelectCases(Action, frozen=True):
    cases: tuple[str, ...]


class ShowCase(Action, frozen=True):
    case: str | None
    """Null goes back to the list or the board."""


class ShowActivity(Action, frozen=True):
    activity: str


class ShowForm(Action, frozen=True):
    kind: str | None
    """Null closes the form."""
    cases: tuple[str, ...] = ()


def chosen_from(value: str, choices: Iterable[T], noun: str) -> T:
    for choice in choices:
        if choice == value:
            return choice
    raise Refused(tr(f"There is no such {noun}."))


def known_cases(state: State, keys: Iterable[str]) -> tuple[str, ...]:
    """Each once, oldest first."""
    return tuple(sorted({key: lookup(state.cases, key, "case") for key in keys}, key=number_of))


@BROWSING.add
def filter_cases(state: State, action: FilterCases) -> State:
    for value, choices, noun in (
        (action.status, (OPEN, *STATUSES), "status"),
        (action.priority, PRIORITIES, "priority"),
        (action.owner, (NOBODY, *state.staff()), "owner"),
        (action.label, state.labels, "label"),
    ):
        if value is not None:
            chosen_from(value, choices, noun)
    wanted = Filter(action.query.strip(), action.status, action.priority, action.owner, action.label)
    return replace(state, filter=wanted, page=0, selected=(), opened=None)


@BROWSING.add
def sort_cases(state: State, action: SortCases) -> State:
    column = chosen_from(action.column, COLUMNS, "column")
    return replace(state, sort=column, descending=action.descending, page=0, selected=())


@BROWSING.add
def turn_page(state: State, action: TurnPage) -> State:
    """An edit can shorten the list at any time, so a page past its end is allowed, and shows the last."""
    if not 0 <= action.page <= len(state.cases):
        raise Refused(tr("There is no such page."))
    return replace(state, page=action.page, selected=())


@BROWSING.add
def show_layout(state: State, action: ShowLayout) -> State:
    return replace(state, layout=chosen_from(action.layout, LAYOUTS, "layout"), selected=(), opened=None)


@BROWSING.add
def select_cases(state: State, action: SelectCases) -> State:
    return replace(state, selected=known_cases(state, action.cases))


@BROWSING.add
def show_case(state: State, action: ShowCase) -> State:
    if action.case is None:
        return replace(state, opened=None)
    return replace(state, selected=known_cases(state, [action.case]), opened=action.case, activity="Comments")


@BROWSING.add
def show_activity(state: State, action: ShowActivity) -> State:
    return replace(state, activity=chosen_from(action.activity, ACTIVITIES, "kind of activity"))


@BROWSING.add
def show_form(state: State, action: ShowForm) -> State:
    if action.kind is None:
        return replace(state, form=None)
    kind, cases = chosen_from(action.kind, FORM_KINDS, "form"), known_cases(state, action.cases)
    if kind == "fields" and not cases:
        raise Refused(tr("Select a case first."))
    if kind in ("text", "link") and len(cases) != 1:
        raise Refused(tr("Select just one case first."))
    return replace(state, form=OpenForm(kind, () if kind == "new" else cases))
