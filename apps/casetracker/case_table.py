"""One page of cases as a table. A click on the box ticks a row, on the number opens it, and elsewhere selects it."""

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QRect, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from deskproof.apps.casetracker.case_cells import HEADINGS, ROW_HEIGHT, cell_names, paint_cell
from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.state import State
from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.layout import own_viewport
from deskproof.apps.kit.menu import open_menu
from deskproof.apps.kit.office.painted_rows import PaintedRows
from deskproof.apps.kit.office.record_list import Delegate, Index
from deskproof.apps.kit.styles import dress_header
from deskproof.core.language import tr

_BOX, _NUMBER, _TITLE = range(3)


class CaseTable(QTableView):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        own_viewport(self)
        self.keys: list[str] = []
        self._hovered = -1
        self._commands = commands
        self._painted = PaintedRows(self, self._content)
        self._names: list[tuple[str, ...]] = []
        self._marks: tuple[str, bool, bool] | None = None
        self._view: object = None
        self._quiet = False
        self._model = QStandardItemModel(0, len(HEADINGS), self)
        self._model.setHorizontalHeaderLabels(["", *map(tr, HEADINGS[1:])])
        self._set_heading(_BOX, tr(HEADINGS[_BOX]), Qt.ItemDataRole.AccessibleTextRole)
        self.setAccessibleName(tr("table::Cases"))
        self.setModel(self._model)
        self.setItemDelegate(Delegate(self, lambda index: QSize(20, theme.row_height(ROW_HEIGHT)), self._paint))
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.row_height(ROW_HEIGHT))
        dress_header(header := self.horizontalHeader())
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setHighlightSections(False)
        for place, column in enumerate(theme.ordered(*range(_TITLE + 1, len(HEADINGS))), _TITLE + 1):
            header.moveSection(header.visualIndex(column), place)
        header.sectionPressed.disconnect()  # Qt would select the whole column, and so every row.
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(self._heading_clicked)
        self.selectionModel().selectionChanged.connect(self._selected)

    def show_cases(self, state: State, keys: list[str]) -> None:
        self._quiet = True
        names = [cell_names(state, key) for key in keys]
        # A colleague's save can change the first row too, and must not take the user's place in the list.
        view = state.filter, state.sort, state.descending, self._commands.listing.page
        if view != self._view and keys[:1] != self.keys[:1]:
            self.scrollToTop()
        self._view = view
        if keys != self.keys:
            self.selectionModel().clear()
            self.keys = keys
            self._painted.repaint_all()
            self._model.setRowCount(len(keys))
        for row, cells in enumerate(names):
            if self._names[row : row + 1] != [cells]:
                for column, name in enumerate(cells):
                    self._model.setData(self._model.index(row, column), name)
        self._names = names
        self._show_selection([row for row, key in enumerate(keys) if key in state.selected])
        self._mark_headings(state)
        self._quiet = False
        self._painted.repaint_changed()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = event.size().width()
        person = min(max(width * 16 // 100, 120), 220)
        widths = [34, 76, 0, 96, 82, person, person]
        widths[_TITLE] = width - sum(widths)
        for column, wide in enumerate(widths):
            self.setColumnWidth(column, wide)
        super().resizeEvent(event)
        if len(self._selected_rows()) == 1:  # On the way back from a case's page, its row should be in view.
            self.scrollTo(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        left = event.button() == Qt.MouseButton.LeftButton
        if left and index.column() == _BOX:
            self._commands.toggle(self.keys[index.row()])
        elif left and index.column() == _NUMBER and not event.modifiers():
            self._commands.show_case(self.keys[index.row()])
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index.column() > _BOX:
            self._commands.show_case(self.keys[index.row()])
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # Not passed on: a hand that slips during a click would select the next row too.
        index = self.indexAt(event.position().toPoint())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if index.column() == _NUMBER else Qt.CursorShape.ArrowCursor
        )
        self._hover(index.row())

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._commands.open.trigger()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.selectionModel().hasSelection():
            self._commands.select(tuple(self.keys[:1]))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        at = self.visualRect(self.currentIndex()).center() if by_key else event.pos()
        open_menu(self.viewport(), tr("Case actions"), [self._commands.open, *self._commands.on_cases], at)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.keys:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, tr("No cases match these filters.")
                )

    def _content(self, row: int) -> object:
        return self._commands.state.cases.get(self.keys[row]), self._names[row], row == self._hovered

    def _paint(self, painter: QPainter, rect: QRect, index: Index) -> None:
        self._painted.note(row := index.row())
        if (selected := self.selectionModel().isSelected(index)) or row == self._hovered:
            painter.fillRect(rect, theme.colour("accent_soft" if selected else "window"))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, theme.colour("border"))
        key, heading = self.keys[row], HEADINGS[index.column()]
        paint_cell(painter, rect.adjusted(6, 0, -4, 0), self._commands.state, key, heading, selected=selected)

    def _set_heading(self, column: int, value: object, role: Qt.ItemDataRole) -> None:
        self._model.setHeaderData(column, Qt.Orientation.Horizontal, value, role)

    def _mark_headings(self, state: State) -> None:
        if (marks := (state.sort, state.descending, self._all_selected())) == self._marks:
            return
        self._marks = marks
        box = icons.pixmap("square-check", "accent_text") if self._all_selected() else icons.pixmap("square", "faint")
        arrow = icons.pixmap("arrow-down" if state.descending else "arrow-up", "accent_text", 12)
        for column, heading in enumerate(HEADINGS):
            mark = box if column == _BOX else arrow if heading == state.sort else None
            self._set_heading(column, mark, Qt.ItemDataRole.DecorationRole)

    def _hover(self, row: int) -> None:
        if row != self._hovered:
            self._hovered = row
            self._painted.repaint_changed()

    def _selected_rows(self) -> list[int]:
        return [row for row in range(len(self.keys)) if self.selectionModel().rowIntersectsSelection(row)]

    def _all_selected(self) -> bool:
        return bool(self.keys) and len(self._selected_rows()) == len(self.keys)

    def _show_selection(self, rows: list[int]) -> None:
        if rows == self._selected_rows():
            return
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for row in rows:
            selection.select(self._model.index(row, 0), self._model.index(row, len(HEADINGS) - 1))
        self.selectionModel().select(selection, flags.ClearAndSelect)
        if len(rows) == 1:
            self.selectionModel().setCurrentIndex(self._model.index(rows[0], _TITLE), flags.NoUpdate)

    def _selected(self) -> None:
        if not self._quiet:
            self._commands.select(tuple(self.keys[row] for row in self._selected_rows()))

    def _heading_clicked(self, column: int) -> None:
        if column != _BOX:
            self._commands.sort(HEADINGS[column])
        elif self._all_selected():
            self._commands.select(())
        else:
            self._commands.select_page()
