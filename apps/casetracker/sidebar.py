"""The saved views, and the pinned cases."""

from msgspec.structs import astuple
from PySide6.QtWidgets import QFrame

from deskproof.apps.casetracker.actions_browsing import FilterCases
from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.queries import has_status
from deskproof.apps.casetracker.state import NOBODY, OPEN, Case, Filter, State, number_of
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, looks, row, scrolling
from deskproof.apps.kit.office.nav_list import NavList, Place
from deskproof.core.language import mark, tr


class Sidebar(QFrame):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        looks(self, "side").setAccessibleName(tr("Sidebar"))
        self.setFixedWidth(196)
        self._saved = {
            tr("All cases"): ("layers", Filter()),
            tr("status::Open"): ("circle-dot", Filter(status=OPEN)),
            tr("New"): ("inbox", Filter(status="New")),
            tr("view::Mine"): ("user", Filter(status=OPEN, owner=commands.state.me)),
            tr("Unassigned"): ("user-x", Filter(status=OPEN, owner=NOBODY)),
            tr("Closed"): ("circle-check", Filter(status="Closed")),
        }
        self._views = NavList(
            tr("Views"),
            lambda name: commands.dispatch(FilterCases(*astuple(self._saved[name][1]))),
            mark("badge::cases"),
        )
        self._pinned = NavList(tr("Pinned cases"), commands.show_case)
        self._counted: dict[str, Case] | None = None
        self._pins_heading = label(tr("PINNED"), "section")
        headings = [row(one, margins=(12, 12, 0, 2)) for one in (label(tr("VIEWS"), "section"), self._pins_heading)]
        sections = column(headings[0], self._views, headings[1], self._pinned, None, gap=2, margins=4)
        self.setLayout(column(scrolling(frame(sections))))

    def show_state(self, state: State) -> None:
        if state.cases is not self._counted:
            self._counted = state.cases
            self._places = {name: Place(name, icon, _count(state, view)) for name, (icon, view) in self._saved.items()}
            pinned = sorted((key for key, case in state.cases.items() if case.pinned), key=number_of)
            self._pins = {key: Place(state.cases[key].title, "pin") for key in pinned}
        # No view is current while a case is open, so that a click on any of them leads back to the list.
        current = (name for name, (_, view) in self._saved.items() if view == state.filter and not state.opened)
        self._views.show_places(self._places, next(current, None))
        self._pinned.show_places(self._pins, state.opened)
        self._pins_heading.setVisible(bool(self._pins))


def _count(state: State, view: Filter) -> int:
    return sum(has_status(case, view.status) and view.owner in (None, case.owner) for case in state.cases.values())
