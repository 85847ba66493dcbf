"""A list of records whose rows are painted, so that its cost does not depend on how many are out of view."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    QStringListModel,
    Qt,
    QTimer,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QListView, QStyleOptionViewItem, QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import own_viewport
from deskproof.apps.kit.office.painted_rows import PaintedRows
from deskproof.apps.kit.office.painting import paint_ground

Paint = Callable[[QPainter, QRect, str], object]
"""Draws the record of that id into its row, over the ground of selection."""
Index = QModelIndex | QPersistentModelIndex


class Delegate(QAbstractItemDelegate):
    """Leaves the size and the look of a view's items to two functions."""

    def __init__(
        self, view: QWidget, size: Callable[[Index], QSize], paint: Callable[[QPainter, QRect, Index], object]
    ) -> None:
        super().__init__(view)
        self._size, self._paint = size, paint

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._size(index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        self._paint(painter, option.rect, index)
        painter.restore()


class RecordList(QListView):
    """Set the `on_…` members that you need. Mouse, keys and AT-SPI all end in `on_select`."""

    def __init__(self, name: str, row_height: int, paint: Paint, *, several: bool = False, empty: str = "") -> None:
        super().__init__()
        own_viewport(self)
        self.on_select: Callable[[tuple[str, ...]], object] = lambda keys: None
        """With the ids in the order of the list."""
        self.on_open: Callable[[str], object] = lambda key: None
        """On a double click or Enter."""
        self.on_menu: Callable[[QPoint], object] = lambda at: None
        """On a right click or the Menu key, with a point of this widget."""
        self.on_press: Callable[[str, QPoint, QRect], bool] = lambda key, at, row: False
        """For a part of a row that acts like a button: return True, and the press selects nothing."""
        self.content_of: Callable[[str], object] | None = None
        """All that `paint` draws a record from. With it, `show_rows` repaints only the rows where that has changed."""
        self.painted = PaintedRows(self, self._content)
        self.empty = empty
        self.keys: list[str] = []
        self.pointer: QPoint | None = None
        self._names: list[str] = []
        self._model = QStringListModel(self)
        self._paint_record, self._quiet = paint, False
        self._several, self._by_hand = several, False
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(Delegate(self, lambda index: QSize(20, row_height), self._paint_row))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListView.SelectionMode["ExtendedSelection" if several else "SingleSelection"])
        self.selectionModel().selectionChanged.connect(self._selected)
        self.doubleClicked.connect(lambda index: self.on_open(self.keys[index.row()]))

    def show_rows(self, rows: Mapping[str, str], selected: Sequence[str] = ()) -> None:
        """`rows` maps each id, in order, to its accessible name, which must say what the row shows and no more."""
        keys, names = list(rows), list(rows.values())
        self._quiet = True
        if keys != self.keys:
            offset = self.verticalScrollBar().value() if not rows.keys().isdisjoint(self.keys) else 0
            self.keys = keys
            self.painted.repaint_all()
            self._model.setStringList(names)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(offset)
        elif names != self._names:
            for row, (old, new) in enumerate(zip(self._names, names, strict=True)):
                if old != new:
                    self._model.setData(self._model.index(row), new)
        self._names = names
        self._show_selection([key for key in selected if key in rows])
        self._quiet = False
        self.painted.repaint_changed() if self.content_of and keys else self.painted.repaint_all()

    def selected(self) -> tuple[str, ...]:
        return tuple(self.keys[row] for row in sorted(index.row() for index in self.selectedIndexes()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        hit = index.isValid() and event.button() == Qt.MouseButton.LeftButton
        if not (hit and self.on_press(self.keys[index.row()], at, self.visualRect(index).adjusted(4, 1, -4, -1))):
            with self._input():
                super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        with self._input():
            super().mouseReleaseEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # Not passed on: a hand that slips during a click would select the next row too.
        self.pointer = event.position().toPoint()
        self.painted.repaint_changed()

    def leaveEvent(self, event: object) -> None:
        self.pointer = None
        self.painted.repaint_changed()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            if not self.selected():
                self.setCurrentIndex(self.currentIndex())
            for key in self.selected()[:1]:
                self.on_open(key)
        else:
            with self._input():
                super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        self.on_menu(self.visualRect(self.currentIndex()).center() if by_key else event.pos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.keys:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.empty)

    def _content(self, row: int) -> object:
        lit = self.pointer is not None and self.visualRect(self._model.index(row)).contains(self.pointer)
        return lit, self.content_of and self.content_of(self.keys[row])

    def _paint_row(self, painter: QPainter, whole: QRect, index: Index) -> None:
        self.painted.note(index.row())
        rect = whole.adjusted(4, 1, -4, -1)
        if self.selectionModel().isSelected(index):
            paint_ground(painter, rect, "accent_soft")
        elif self.pointer is not None and whole.contains(self.pointer):
            paint_ground(painter, rect, "hover")
        self._paint_record(painter, rect, self.keys[index.row()])

    def _show_selection(self, keys: Sequence[str]) -> None:
        if set(keys) == set(self.selected()):
            return
        rows = {key: row for row, key in enumerate(self.keys)}
        selection = QItemSelection()
        for index in (self._model.index(rows[key]) for key in keys):
            selection.select(index, index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if keys:
            self.selectionModel().setCurrentIndex(
                self._model.index(rows[keys[0]]), QItemSelectionModel.SelectionFlag.NoUpdate
            )

    @contextmanager
    def _input(self) -> Iterator[None]:
        self._by_hand = True
        try:
            yield
        finally:
            self._by_hand = False

    def _selected(self) -> None:
        if self._quiet:
            return
        if (keys := self.selected()) or self._several or self._by_hand:
            self.on_select(keys)
        else:
            # AT-SPI clears the selection before it selects a row. An action in between could bring up a prompt or
            # renew the rows, and Qt would go on with a row that it has deleted.
            QTimer.singleShot(0, self, self._cleared)

    def _cleared(self) -> None:
        if not self.selected():
            self.on_select(())
