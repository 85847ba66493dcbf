"""What a save does to cases and their history, whether it is the user's or a colleague's."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.apps.casetracker.actions_browsing import chosen_from
from deskproof.apps.casetracker.state import NOBODY, PRIORITIES, STATUSES, Case, Note, State
from deskproof.core.language import mark, tr
from deskproof.core.rules import Refused

STATUS_CHANGED = mark("changed the status from {before} to {after}")
DESCRIPTION_EDITED = mark("edited the description")


class FieldEdit(NamedTuple):
    """None leaves a field as it is."""

    status: str | None
    priority: str | None
    owner: str | None
    add_labels: tuple[str, ...]
    remove_labels: tuple[str, ...]

    def applied(self, state: State, case: Case) -> Case:
        fields: dict[str, str] = {}
        if self.status is not None:
            fields["status"] = chosen_from(self.status, STATUSES, "status")
        if self.priority is not None:
            fields["priority"] = chosen_from(self.priority, PRIORITIES, "priority")
        if self.owner is not None:
            fields["owner"] = known_owner(state, self.owner)
        gained, lost = known_labels(state, self.add_labels), known_labels(state, self.remove_labels)
        if both := gained & lost:
            raise Refused(tr("The label “{label}” cannot be both added and removed.", label=min(both)))
        return replace(case, labels=tuple(sorted(gained.union(case.labels) - lost)), **fields)


def known_owner(state: State, owner: str) -> str:
    return chosen_from(owner, (NOBODY, *state.staff()), "owner")


def known_labels(state: State, labels: Iterable[str]) -> set[str]:
    return {chosen_from(label, state.labels, "label") for label in labels}


def stored(state: State, cases: dict[str, Case], author: str) -> State:
    """Stores those that differ, with their history."""
    differing = {key: case for key, case in cases.items() if case != state.cases[key]}
    if not differing:
        return state
    deeds = [(key, deed) for key, case in differing.items() for deed in _deeds(state, state.cases[key], case)]
    return recorded(replace(state, cases=state.cases | differing), author, deeds)


def _deeds(state: State, old: Case, new: Case) -> Iterator[str]:
    for deed, before, after in (
        (mark("changed the title from “{before}” to “{after}”"), old.title, new.title),
        (
            mark("changed the reporter from {before} to {after}"),
            state.people[old.reporter].name,
            state.people[new.reporter].name,
        ),
        (STATUS_CHANGED, tr(old.status), tr(new.status)),
        (mark("changed the priority from {before} to {after}"), tr(old.priority), tr(new.priority)),
        (mark("changed the owner from {before} to {after}"), state.owner_name(old.owner), state.owner_name(new.owner)),
    ):
        if before != after:
            yield tr(deed, before=before, after=after)
    if old.description != new.description:
        yield tr(DESCRIPTION_EDITED)
    yield from (tr("added the label “{label}”", label=label) for label in new.labels if label not in old.labels)
    yield from (tr("removed the label “{label}”", label=label) for label in old.labels if label not in new.labels)
    if old.pinned != new.pinned:
        yield tr("pinned the case") if new.pinned else tr("unpinned the case")


def recorded(state: State, author: str, deeds: Iterable[tuple[str, str]]) -> State:
    """History is never removed, so its length gives the next id."""
    numbered = enumerate(deeds, len(state.history) + 1)
    lines = {f"h{number}": Note(case, author, state.now, deed) for number, (case, deed) in numbered}
    return replace(state, history=state.history | lines)
