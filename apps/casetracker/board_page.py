"""The board: a column of cards for each status."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from deskproof.apps.casetracker.actions import EditCases
from deskproof.apps.casetracker.card_list import CardList
from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.filter_bar import FilterBar
from deskproof.apps.casetracker.marks import STATUS_TINTS
from deskproof.apps.casetracker.state import STATUSES, State
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, looks, row
from deskproof.apps.kit.office.labels import Chip
from deskproof.core.language import tr


class BoardPage(QFrame):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setAccessibleName(tr("Case board"))
        self._commands = commands
        self._filters = FilterBar(commands, ("priority", "owner", "label"))
        self._lists = {status: CardList(status, commands) for status in STATUSES}
        self._counts = {status: label("", "small") for status in STATUSES}
        self._columns: dict[str, QFrame] = {}
        for status, cards in self._lists.items():
            cards.on_drag, cards.on_drop = self._aim, self._drop
            heading = row(Chip(tr(status), STATUS_TINTS[status]), self._counts[status], None, margins=(8, 8, 8, 0))
            self._columns[status] = frame(
                column(heading, (cards, 1), gap=4, margins=2), "card", tr("{status} column", status=tr(status))
            )
        columns = row(*((one, 1) for one in self._columns.values()), margins=10)
        self.setLayout(column(self._filters, (columns, 1), gap=0))
        self.setFocusProxy(self._lists[STATUSES[0]])

    def show_state(self, state: State) -> None:
        self._filters.show_state(state)
        shown, had_keyboard = self._commands.listing.shown, isinstance(self.window().focusWidget(), CardList)
        for status, cards in self._lists.items():
            cards.show_cases(state, [key for key in shown if state.cases[key].status == status])
            self._counts[status].setText(str(len(cards.keys)))
        if targets := self._commands.targets():
            self.setFocusProxy(self._lists[state.cases[targets[0]].status])
            if had_keyboard:
                self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        lists = list(self._lists.values())[:: step or 1]
        focused = self.window().focusWidget()
        if step is None or not isinstance(focused, CardList):
            event.ignore()
        elif beside := next((cards for cards in lists[lists.index(focused) + 1 :] if cards.keys), None):
            self._commands.select((beside.keys[0],))

    def _status_at(self, point: QPoint) -> str | None:
        return next(
            (status for status, one in self._columns.items() if one.rect().contains(one.mapFromGlobal(point))), None
        )

    def _aim(self, point: QPoint | None) -> None:
        aimed = None if point is None else self._status_at(point)
        for status, one in self._columns.items():
            looks(one, "lifted" if status == aimed else "card")

    def _drop(self, cases: tuple[str, ...], point: QPoint) -> None:
        status = self._status_at(point)
        if status not in (None, self._commands.state.cases[cases[0]].status):
            self._commands.dispatch(EditCases(cases, status=status))
