"""Merge, Overwrite or Cancel, for a save that a colleague's has overtaken."""

from collections.abc import Iterator

from deskproof.apps.casetracker.actions import ResolveConflict
from deskproof.apps.casetracker.merging import merged
from deskproof.apps.casetracker.queries import changes_since
from deskproof.apps.casetracker.saving import DESCRIPTION_EDITED
from deskproof.apps.casetracker.state import State
from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import Slot, column, frame, row, scrolling
from deskproof.apps.kit.office.labels import paragraph
from deskproof.apps.kit.panel import Panel, message
from deskproof.apps.kit.store import Dispatch
from deskproof.core.language import mark, tr

_ADVICE = mark("Merge keeps the changes below as well as yours. Overwrite saves your version, and undoes them.")
_BOTH_LINES = mark("You both changed one line of the description. Merge keeps both versions of it, theirs first.")

_Line = tuple[str, str]
"""Its text and its look."""


class ConflictPrompt(Panel):
    def __init__(self, state: State, dispatch: Dispatch) -> None:
        super().__init__(tr("Edit conflict"), 560)
        assert state.form
        self.on_escape = lambda: dispatch(ResolveConflict("cancel"))
        self.default = button(tr("Merge"), lambda: dispatch(ResolveConflict("merge")), "primary")
        overwrite = button(tr("Overwrite"), lambda: dispatch(ResolveConflict("overwrite")), "danger")
        self._changes = Slot()
        changes = frame(column(scrolling(self._changes), margins=1), "card")
        changes.setFixedHeight(224)  # More may be saved while it shows, and the buttons must stay where they are.
        case, *others = state.form.cases
        headline = (
            tr("A case was changed while you were editing")
            if others
            else tr("{case} was changed while you were editing", case=case)
        )
        top = message("triangle-alert", "warning", headline, tr(_ADVICE))
        buttons = row(overwrite, None, button(tr("Cancel"), self.on_escape), self.default)
        self.setLayout(column(top, changes, buttons, gap=18, margins=24))

    def show_state(self, state: State) -> None:
        lines = list(_lines(state))
        paragraphs = (paragraph(*line) for line in lines)
        self._changes.keep(lines, lambda: frame(column(*paragraphs, None, margins=12), name=tr("conflict::Changes")))


def _lines(state: State) -> Iterator[_Line]:
    assert state.form
    for key, base in state.stale().items():
        theirs, mine = state.cases[key], (state.form.conflict or {}).get(key, base.case)
        yield (
            tr(
                "{case}: you edited revision {number}, and it is now at {latest}",
                case=key,
                number=base.number,
                latest=state.revision(key),
            ),
            "strong",
        )
        for field in merged(base.case, theirs, mine).clashes:
            single = tr(
                "You both changed the {field}. Merge keeps theirs, and drops yours.", field=tr(field.title()).lower()
            )
            yield tr(_BOTH_LINES) if field == "description" else single, "error"
        notes = changes_since(state, key, base.number)
        last_edit = max((at for at, note in enumerate(notes) if note.text == tr(DESCRIPTION_EDITED)), default=None)
        for at, note in enumerate(notes):
            yield f"{state.people[note.author].name} {note.text}", ""
            if at == last_edit:  # The history keeps no text, so only the sum of the edits can be shown.
                yield from _differences(base.case.description, theirs.description)


def _differences(before: str, after: str) -> Iterator[_Line]:
    old, new = before.split("\n"), after.split("\n")
    for sign, lines, others in ((mark("Was: {line}"), old, set(new)), (mark("Now: {line}"), new, set(old))):
        yield from ((tr(sign, line=line), "muted") for line in lines if line.strip() and line not in others)
