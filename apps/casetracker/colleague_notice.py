"""One line that says when a colleague is editing a case, or has saved it under an open form."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QSizePolicy

from deskproof.apps.casetracker.queries import changes_since
from deskproof.apps.casetracker.state import State
from deskproof.apps.kit.controls import picture
from deskproof.apps.kit.layout import Slot, frame, row
from deskproof.apps.kit.office.labels import Elided
from deskproof.core.language import tr


class ColleagueNotice(Slot):
    """It takes only room that is free, so nothing moves when it comes or goes."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_cases(self, state: State, cases: Sequence[str]) -> None:
        self.keep(notice := _notice(state, cases), lambda: _line(*notice) if notice else None)


def _notice(state: State, cases: Sequence[str]) -> tuple[str, str] | None:
    for key, base in state.stale().items():
        author = changes_since(state, key, base.number)[-1].author
        return "triangle-alert", tr(
            "{name} saved revision {number} of {case}",
            name=state.people[author].name,
            number=state.revision(key),
            case=key,
        )
    editors = state.editors or {}
    for key in cases:
        if key in editors:
            return "pencil", tr("{name} is editing {case}", name=state.people[editors[key]].name, case=key)
    return None


def _line(icon: str, text: str) -> QFrame:
    return frame(row(picture(icon, "warning"), (Elided(text, "muted"), 1), gap=6), name=tr("Colleague notice"))
