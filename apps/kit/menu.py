"""A menu drawn inside the window. Unlike a QMenu it takes no keyboard grab, and its items are in the tree."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton, QWidget

from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import column, discard, frame, refocus, rule, scrolling

_TALLEST = 380


class Item(NamedTuple):
    text: str
    run: Callable[[], object]
    icon: str = ""
    enabled: bool = True


class Menu(QWidget):
    """Opens when made, below `anchor` or at a point of it. It spans the window, to catch a dismissing click."""

    def __init__(self, anchor: QWidget, name: str, items: Sequence[Item | None], at: QPoint | None = None) -> None:
        window = anchor.window()
        super().__init__(window)
        self._anchor, self._focus_before = anchor, window.focusWidget()
        self._buttons: list[QPushButton] = []
        content = frame(column(*(self._button(item) if item else rule() for item in items), gap=1))
        self._area = scrolling(content)
        box = frame(column(self._area, margins=4), "popup", name)
        box.setParent(self)
        self.setGeometry(window.rect())
        wanted = content.sizeHint()
        width = min(max(wanted.width() + 24, 160 if at else anchor.width()), window.width() - 8)
        height = min(wanted.height() + 10, _TALLEST, window.height() - 8)
        corner = anchor.mapTo(window, QPoint(0, anchor.height() + 2) if at is None else at)
        x, y = min(corner.x(), window.width() - width - 4), min(corner.y(), window.height() - height - 4)
        box.setGeometry(x, y, width, height)
        self.show()
        self._focus(0)
        anchor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._dismiss()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # The window's shortcuts rest while the menu is open.
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.childAt(event.position().toPoint()) is None:
            self._dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = event.text().casefold()
        if event.key() == Qt.Key.Key_Escape:
            self._dismiss()
        elif letter.strip():
            now, count = self._current(), len(self._buttons)
            for index in range(now + 1, now + 1 + count):
                if self._buttons[index % count].accessibleName().casefold().startswith(letter):
                    self._focus(index)
                    break

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._focus(self._current() + (1 if forward else -1))
        return True

    def _button(self, item: Item) -> QPushButton:
        result = button(item.text, partial(self._choose, item), "item", item.icon)
        result.setEnabled(item.enabled)
        if item.enabled:
            self._buttons.append(result)
        return result

    def _current(self) -> int:
        return next((index for index, item in enumerate(self._buttons) if item is self.focusWidget()), 0)

    def _focus(self, index: int) -> None:
        if not self._buttons:
            self.setFocus()
            return
        item = self._buttons[index % len(self._buttons)]
        item.setFocus()
        self._area.ensureWidgetVisible(item, 0, 0)

    def _choose(self, item: Item) -> None:
        self._dismiss()
        item.run()

    def _dismiss(self) -> None:
        self._anchor.removeEventFilter(self)
        refocus(self._focus_before)
        discard(self)
