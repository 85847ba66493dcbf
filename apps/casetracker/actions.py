"""The rules that change cases, and with those of browsing, all the rules of Harbour Cases."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from deskproof.apps.casetracker.actions_browsing import BROWSING, known_cases, one_of
from deskproof.apps.casetracker.state import INVERSES, NOBODY, PREFIX, PRIORITIES, STATUSES, Case, Link, Note, State
from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.apps.kit.office.state import people_in
from deskproof.apps.kit.rules import Action, Refused, Rules, lookup, next_id, without

RULES = Rules(INTERRUPTIONS, BROWSING)

LONGEST_TITLE = 160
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
        priority=one_of(action.priority, PRIORITIES, "priority"),
        owner=_owner(state, action.owner),
        labels=tuple(sorted(_labels(state, action.labels))),
    )
    state = replace(state, cases={**state.cases, key: case}, next_number=state.next_number + 1)
    return replace(state, form=None, opened=key, selected=(key,), activity="Comments")


@RULES.add
def revise_case(state: State, action: ReviseCase) -> State:
    revised = replace(
        lookup(state.cases, action.case, "case"),
        title=_title(action.title),
        description=action.description.strip(),
        reporter=_reporter(state, action.reporter),
    )
    return _with_cases(state, {action.case: revised})


@RULES.add
def edit_cases(state: State, action: EditCases) -> State:
    if not (keys := known_cases(state, action.cases)):
        raise Refused("Select a case first.")
    fields: dict[str, str] = {}
    if action.status is not None:
        fields["status"] = one_of(action.status, STATUSES, "status")
    if action.priority is not None:
        fields["priority"] = one_of(action.priority, PRIORITIES, "priority")
    if action.owner is not None:
        fields["owner"] = _owner(state, action.owner)
    gained, lost = _labels(state, action.add_labels), _labels(state, action.remove_labels)
    if both := gained & lost:
        raise Refused(f"The label “{min(both)}” cannot be both added and removed.")

    def edited(case: Case) -> Case:
        return replace(case, labels=tuple(sorted(gained.union(case.labels) - lost)), **fields)

    return _with_cases(state, {key: edited(state.cases[key]) for key in keys})


@RULES.add
def pin_case(state: State, action: PinCase) -> State:
    return _with_cases(state, {action.case: replace(lookup(state.cases, action.case, "case"), pinned=action.pinned)})


@RULES.add
def post_comment(state: State, action: PostComment) -> State:
    lookup(state.cases, action.case, "case")
    if not (text := action.text.strip()):
        raise Refused("Write the comment first.")
    comment = Note(action.case, state.me, state.now, text)
    return replace(state, comments={**state.comments, next_id(state.comments, "c"): comment}, activity="Comments")


@RULES.add
def link_cases(state: State, action: LinkCases) -> State:
    lookup(state.cases, action.case, "case")
    if action.relation not in RELATIONS:
        raise Refused("Choose how the two cases are linked.")
    other = _typed_case(state, action.other)
    if other == action.case:
        raise Refused("A case cannot be linked to itself.")
    for link in state.links.values():
        if {link.source, link.target} == {action.case, other}:
            raise Refused(f"These cases are already linked: {link.key}. Remove that link first.")
    kind = next(kind for kind, inverse in INVERSES.items() if action.relation in (kind, inverse))
    source, target = (action.case, other) if action.relation == kind else (other, action.case)
    link = Link.between(source, kind, target)
    state = replace(state, links={**state.links, link.key: link}, form=None)
    return _recorded(state, ((end, f"added the link “{link.key}”") for end in (source, target)))


@RULES.add
def unlink_cases(state: State, action: UnlinkCases) -> State:
    link = lookup(state.links, action.link, "link")
    state = replace(state, links=without(state.links, action.link))
    return _recorded(state, ((end, f"removed the link “{link.key}”") for end in (link.source, link.target)))


def _title(text: str) -> str:
    if not (title := " ".join(text.split())):
        raise Refused("Give the case a title.")
    if len(title) > LONGEST_TITLE:
        raise Refused(f"The title has {len(title)} characters. Shorten it to {LONGEST_TITLE}.")
    return title


def _reporter(state: State, text: str) -> str:
    if len(named := people_in(text, state.people)) != 1:
        raise Refused("A case has just one reporter." if named else "Say who reported the case.")
    return named[0]


def _owner(state: State, owner: str) -> str:
    return one_of(owner, (NOBODY, *state.staff()), "owner")


def _labels(state: State, labels: Iterable[str]) -> set[str]:
    return {one_of(label, state.labels, "label") for label in labels}


def _typed_case(state: State, text: str) -> str:
    digits = text.strip().upper().removeprefix("#").removeprefix("CS").lstrip("- ")
    if not digits.isdecimal():
        raise Refused(f"Give the other case's number, written like {PREFIX}1042.")
    if PREFIX + digits not in state.cases:
        raise Refused(f"There is no case {PREFIX}{digits[:12]}.")
    return PREFIX + digits


def _with_cases(state: State, cases: dict[str, Case]) -> State:
    """Stores those that differ, with their history, and closes the form."""
    differing = {key: case for key, case in cases.items() if case != state.cases[key]}
    if not differing:
        return replace(state, form=None)
    deeds = [(key, deed) for key, case in differing.items() for deed in _deeds(state, state.cases[key], case)]
    return _recorded(replace(state, cases=state.cases | differing, form=None), deeds)


def _deeds(state: State, old: Case, new: Case) -> Iterator[str]:
    for field, before, after in (
        ("title", f"“{old.title}”", f"“{new.title}”"),
        ("reporter", state.people[old.reporter].name, state.people[new.reporter].name),
        ("status", old.status, new.status),
        ("priority", old.priority, new.priority),
        ("owner", state.owner_name(old.owner), state.owner_name(new.owner)),
    ):
        if before != after:
            yield f"changed the {field} from {before} to {after}"
    if old.description != new.description:
        yield "edited the description"
    yield from (f"added the label “{label}”" for label in new.labels if label not in old.labels)
    yield from (f"removed the label “{label}”" for label in old.labels if label not in new.labels)
    if old.pinned != new.pinned:
        yield "pinned the case" if new.pinned else "unpinned the case"


def _recorded(state: State, deeds: Iterable[tuple[str, str]]) -> State:
    """History is never removed, so its length gives the next id."""
    numbered = enumerate(deeds, len(state.history) + 1)
    lines = {f"h{number}": Note(case, state.me, state.now, deed) for number, (case, deed) in numbered}
    return replace(state, history=state.history | lines)
