"""What colleagues do to cases in a timed run."""

from msgspec import UNSET
from msgspec.structs import replace

from deskproof.apps.casetracker.actions_browsing import chosen_from
from deskproof.apps.casetracker.merging import merged_text
from deskproof.apps.casetracker.saving import FieldEdit, stored
from deskproof.apps.casetracker.state import Revision, State
from deskproof.core.rules import Rules, Scripted, lookup
from deskproof.core.state import Record

SCRIPT = Rules()


class ColleagueEdits(Scripted, frozen=True):
    case: str
    person: str | None
    """Null takes the mark away."""


class Rewrite(Record, frozen=True):
    """A description as a colleague found it, and as they leave it."""

    old: str
    new: str


class ColleagueSaves(Scripted, frozen=True):
    """Null leaves a field as it is. The description is merged with whatever the user has saved meanwhile."""

    case: str
    person: str
    title: str | None = None
    description: Rewrite | None = None
    status: str | None = None
    priority: str | None = None
    owner: str | None = None
    add_labels: tuple[str, ...] = ()
    remove_labels: tuple[str, ...] = ()


@SCRIPT.add
def colleague_edits(state: State, action: ColleagueEdits) -> State:
    lookup(state.cases, action.case, "case")
    editors = {key: person for key, person in (state.editors or {}).items() if key != action.case}
    if action.person is not None:
        editors[action.case] = _colleague(state, action.person)
    return replace(state, editors=editors or UNSET)


@SCRIPT.add
def colleague_saves(state: State, action: ColleagueSaves) -> State:
    key, old = action.case, lookup(state.cases, action.case, "case")
    edit = FieldEdit(action.status, action.priority, action.owner, action.add_labels, action.remove_labels)
    new = replace(edit.applied(state, old), title=action.title or old.title)
    if (text := action.description) is not None:
        new = replace(new, description=merged_text(text.old, old.description, text.new)[0])
    if (form := state.form) and form.kind != "link" and key in form.cases and key not in (form.bases or {}):
        bases = {**(form.bases or {}), key: Revision(state.revision(key), old)}
        state = replace(state, form=replace(form, bases=bases))
    return stored(state, {key: new}, _colleague(state, action.person))


def _colleague(state: State, person: str) -> str:
    return chosen_from(person, state.staff().keys() - {state.me}, "colleague")
