"""The rules that change cases, and with those of browsing and of a script, all the rules of Harbour Cases."""

from msgspec import UNSET
from msgspec.structs import replace

from deskproof.apps.casetracker.actions_browsing import BROWSING, chosen_from, known_cases
from deskproof.apps.casetracker.actions_script import SCRIPT
from deskproof.apps.casetracker.merging import merged
from deskproof.apps.casetracker.saving import FieldEdit, known_labels, known_owner, recorded, stored
from deskproof.apps.casetracker.state import INVERSES, NOBODY, PREFIX, PRIORITIES, Case, Link, Note, State
from deskproof.apps.casetracker.workflow import require_workflow
from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.core.language import tr
from deskproof.core.office import people_in
from deskproof.core.rules import Action, Refused, Rules, lookup, next_id, without
from deskproof.core.text import NARROW

RULES = Rules(INTERRUPTIONS, BROWSING, SCRIPT)

LONGEST_TITLE = 160
RESOLUTIONS = ("merge", "overwrite", "cancel")
RELATIONS = tuple(dict.fromkeys(words for pair in INVERSES.items() for words in pair))


class FileCase(Action, frozen=True):
    title: str
    description: str
    reporter: str
    """As typed: a full name or an address."""
    priority: str = "Normal"
    owner: str = NOBODY
    labels: tuple[str, ...] = ()


class ReviseCase(Action, frozen=True):
    case: str
    title: str
    description: str
    reporter: str
    """As typed."""


class EditCases(Action, frozen=True):
    """Null leaves a field as it is."""

    cases: tuple[str, ...]
    status: str | None = None
    priority: str | None = None
    owner: str | None = None
    add_labels: tuple[str, ...] = ()
    remove_labels: tuple[str, ...] = ()


class ResolveConflict(Action, frozen=True):
    choice: str
    """One of RESOLUTIONS."""


class PinCase(Action, frozen=True):
    case: str
    pinned: bool


class PostComment(Action, frozen=True):
    case: str
    text: str


class LinkCases(Action, frozen=True):
    case: str
    relation: str
    """One of RELATIONS, read from `case`."""
    other: str
    """As typed: `CS-1042`, `cs 1042`, `#1042` or `1042`."""


class UnlinkCases(Action, frozen=True):
    link: str


@RULES.add
def file_case(state: State, action: FileCase) -> State:
    key = f"{PREFIX}{state.next_number}"
    case = Case(
        title=_title(action.title),
        description=action.description.strip(),
        reporter=_reporter(state, action.reporter),
        filed=state.now,
        priority=chosen_from(action.priority, PRIORITIES, "priority"),
        owner=known_owner(state, action.owner),
        labels=tuple(sorted(known_labels(state, action.labels))),
    )
    require_workflow(state, {key: case})
    state = replace(state, cases={**state.cases, key: case}, next_number=state.next_number + 1)
    return replace(state, form=None, opened=key, selected=(key,), activity="Comments")


@RULES.add
def revise_case(state: State, action: ReviseCase) -> State:
    lookup(state.cases, action.case, "case")
    revised = replace(
        state.base(action.case),
        title=_title(action.title),
        description=action.description.strip(),
        reporter=_reporter(state, action.reporter),
    )
    return _saved(state, {action.case: revised})


@RULES.add
def edit_cases(state: State, action: EditCases) -> State:
    if not (keys := known_cases(state, action.cases)):
        raise Refused(tr("Select a case first."))
    edit = FieldEdit(action.status, action.priority, action.owner, action.add_labels, action.remove_labels)
    return _saved(state, {key: edit.applied(state, state.base(key)) for key in keys})


@RULES.add
def resolve_conflict(state: State, action: ResolveConflict) -> State:
    if state.form is None or not (mine := state.form.conflict):
        raise Refused(tr("That prompt is not showing."))
    choice = chosen_from(action.choice, RESOLUTIONS, "choice")
    if choice == "cancel":
        return replace(state, form=replace(state.form, conflict=UNSET))
    if choice == "merge":
        mine = {key: merged(state.base(key), state.cases[key], case).case for key, case in mine.items()}
    return _with_cases(state, mine)


@RULES.add
def pin_case(state: State, action: PinCase) -> State:
    return _with_cases(state, {action.case: replace(lookup(state.cases, action.case, "case"), pinned=action.pinned)})


@RULES.add
def post_comment(state: State, action: PostComment) -> State:
    lookup(state.cases, action.case, "case")
    if not (text := action.text.strip()):
        raise Refused(tr("Write the comment first."))
    comment = Note(action.case, state.me, state.now, text)
    return replace(state, comments={**state.comments, next_id(state.comments, "c"): comment}, activity="Comments")


@RULES.add
def link_cases(state: State, action: LinkCases) -> State:
    lookup(state.cases, action.case, "case")
    if action.relation not in RELATIONS:
        raise Refused(tr("Choose how the two cases are linked."))
    other = _typed_case(state, action.other)
    if other == action.case:
        raise Refused(tr("A case cannot be linked to itself."))
    for link in state.links.values():
        if {link.source, link.target} == {action.case, other}:
            raise Refused(tr("These cases are already linked: {link}. Remove that link first.", link=link.words))
    kind = next(kind for kind, inverse in INVERSES.items() if action.relation in (kind, inverse))
    source, target = (action.case, other) if action.relation == kind else (other, action.case)
    link = Link.between(source, kind, target)
    state = replace(state, links={**state.links, link.key: link}, form=None)
    return recorded(
        state, state.me, ((end, tr("added the link “{link}”", link=link.words)) for end in (source, target))
    )


@RULES.add
def unlink_cases(state: State, action: UnlinkCases) -> State:
    link = lookup(state.links, action.link, "link")
    state = replace(state, links=without(state.links, action.link))
    return recorded(
        state, state.me, ((end, tr("removed the link “{link}”", link=link.words)) for end in (link.source, link.target))
    )


def _title(text: str) -> str:
    if not (title := " ".join(text.split())):
        raise Refused(tr("Give the case a title."))
    if len(title) > LONGEST_TITLE:
        raise Refused(
            tr("The title has {count} characters. Shorten it to {limit}.", count=len(title), limit=LONGEST_TITLE)
        )
    return title


def _reporter(state: State, text: str) -> str:
    if len(named := people_in(text, state.people)) != 1:
        raise Refused(tr("A case has just one reporter.") if named else tr("Say who reported the case."))
    return named[0]


def _typed_case(state: State, text: str) -> str:
    digits = text.translate(NARROW).strip().upper().removeprefix("#").removeprefix("CS").lstrip("- ")
    if not digits.isdecimal():
        raise Refused(tr("Give the other case's number, written like {prefix}1042.", prefix=PREFIX))
    if PREFIX + digits not in state.cases:
        raise Refused(tr("There is no case {prefix}{number}.", prefix=PREFIX, number=digits[:12]))
    return PREFIX + digits


def _saved(state: State, cases: dict[str, Case]) -> State:
    """A save from a form that a colleague has overtaken is held back until the user says what to do."""
    if state.form and cases.keys() & state.stale().keys():
        return replace(state, form=replace(state.form, conflict=cases))
    return _with_cases(state, cases)


def _with_cases(state: State, cases: dict[str, Case]) -> State:
    require_workflow(state, cases)
    return replace(stored(state, cases, state.me), form=None)
