"""Rows that are put in order by dragging, or with Alt+Up and Alt+Down.

The drag is made of press, move and release, since Qt's own drag and drop does nothing offscreen.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from deskproof.apps.kit.layout import looks

_GAP = 6
_SLACK = 4
Move = Callable[[str, int], object]
"""Gets a row's id and the index at which it should end up."""


class DragList(QWidget):
    def __init__(self, name: str, rows: Mapping[str, QFrame], row_height: int, on_drop: Move, on_key: Move) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._rows, self._pitch, self._on_drop, self._on_key = rows, row_height + _GAP, on_drop, on_key
        self._order: Sequence[str] = list(rows)
        self._held: str | None = None
        self._pressed_at = 0
        self._lifted = False
        for widget in rows.values():
            looks(widget, "card").setParent(self)
            widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            widget.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFixedHeight(max(len(rows) * self._pitch - _GAP, 0))

    def show_order(self, order: Sequence[str]) -> None:
        self._order = order
        for key in order:
            self._rows[key].raise_()  # The stacking order is the order in the accessibility tree.
        for first, second in pairwise(order):
            self.setTabOrder(self._rows[first], self._rows[second])
        self._arrange(order)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self._order)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._held is not None:
            self._let_go()  # Under a prompt, the release would never arrive.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint().y()
            self._held = self._order[min(self._pressed_at // self._pitch, len(self._order) - 1)]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None or not (self._lifted or abs(event.position().y() - self._pressed_at) > _SLACK):
            return
        self._lifted = True
        top = self._top(self._held, event)
        preview = [key for key in self._order if key != self._held]
        preview.insert(self._index_at(top), self._held)
        self._arrange(preview)
        widget = looks(self._rows[self._held], "lifted")
        widget.move(0, top)
        widget.raise_()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (held := self._held) is not None:
            index = self._index_at(self._top(held, event))
            self._let_go()
            if index != self._order.index(held):
                self._on_drop(held, index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        focused = next((key for key in self._order if self._rows[key] is self.focusWidget()), None)
        if event.key() == Qt.Key.Key_Escape and self._held is not None:
            self._let_go()
        elif step is None or focused is None or self._held is not None:
            event.ignore()
        elif 0 <= (index := self._order.index(focused) + step) < len(self._order):
            if event.modifiers() & Qt.KeyboardModifier.AltModifier:
                self._on_key(focused, index)
            else:
                self._rows[self._order[index]].setFocus()

    def _top(self, held: str, event: QMouseEvent) -> int:
        top = self._order.index(held) * self._pitch + event.position().toPoint().y() - self._pressed_at
        return max(0, min(top, (len(self._order) - 1) * self._pitch))

    def _index_at(self, top: int) -> int:
        return (top + self._pitch // 2) // self._pitch

    def _let_go(self) -> None:
        if self._held is not None:
            looks(self._rows[self._held], "card")
        self._held, self._lifted = None, False
        self.show_order(self._order)

    def _arrange(self, order: Sequence[str]) -> None:
        for index, key in enumerate(order):
            self._rows[key].setGeometry(0, index * self._pitch, self.width(), self._pitch - _GAP)
