"""What a strict tracker refuses. A case that was amiss before can still be changed in other ways."""

from collections.abc import Mapping

from deskproof.apps.casetracker.state import NOBODY, Case, State, number_of
from deskproof.core.language import tr
from deskproof.core.rules import Refused


def require_workflow(state: State, cases: Mapping[str, Case]) -> None:
    """`cases` are as the user's save would leave them. They are judged together, so a blocker can close with them."""
    if not state.strict:
        return
    after = {**state.cases, **cases}
    for key, new in cases.items():
        old = state.cases.get(key)
        if new.owner == NOBODY:
            _require_no_need_of_owner(key, old, new)
        if old and old.status != "Closed" and new.status == "Closed":
            blockers = (link.source for link in state.links.values() if (link.kind, link.target) == ("blocks", key))
            if still_open := sorted((one for one in blockers if after[one].status != "Closed"), key=number_of):
                named = tr("between cases:: and ").join(still_open)
                raise Refused(
                    tr(
                        "{case} cannot be closed while it is blocked by an open case. Close {blockers} first.",
                        case=key,
                        blockers=named,
                    )
                )


def _require_no_need_of_owner(key: str, old: Case | None, new: Case) -> None:
    for value, before, needs_owner in (
        (new.status, old and old.status, new.status not in ("New", "Closed")),
        (new.priority, old and old.priority, new.priority == "Urgent"),
    ):
        if not needs_owner:
            continue
        if old is None:
            raise Refused(tr("A case that is {value} needs an owner. Choose one, then file it.", value=tr(value)))
        if old.owner != NOBODY:
            raise Refused(
                tr(
                    "{case} needs an owner while it is {value}. Choose another owner instead.",
                    case=key,
                    value=tr(value),
                )
            )
        if value != before:
            raise Refused(
                tr("{case} has no owner, so it cannot be {value}. Choose an owner first.", case=key, value=tr(value))
            )
