"""The people that a field suggests, drawn inside the window."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import column, discard, frame, looks
from deskproof.apps.kit.office.people_entries import in_full
from deskproof.core.language import tr
from deskproof.core.office import Person

_MOST = 6


class Suggestions(QObject):
    """Up and Down move through them, Enter or Tab takes one, and Escape closes them."""

    def __init__(self, field: QWidget, take: Callable[[Person], object]) -> None:
        super().__init__(field)
        self._field, self._take = field, take
        self._popup: QFrame | None = None
        self._people: Sequence[Person] = ()
        self._offers: list[QPushButton] = []
        self._current = 0

    def offer(self, people: Sequence[Person]) -> None:
        field, window = self._field, self._field.window()
        people = people[:_MOST] if field.isVisible() else ()
        if people != self._people:
            self._close()
        if not people:
            return
        self._people, popup = people, self._popup or self._open(people)
        self._mark(0)
        size, corner = popup.sizeHint(), field.mapTo(window, QPoint(0, field.height() + 2))
        width = min(max(size.width(), field.width()), window.width() - 8)
        fits = corner.y() + size.height() <= window.height()
        top = corner.y() - (0 if fits else size.height() + field.height() + 4)
        popup.setGeometry(min(corner.x(), window.width() - width - 4), top, width, size.height())
        popup.show()
        field.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._close()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._pressed(event.key())
        return False

    def _open(self, people: Sequence[Person]) -> QFrame:
        for person in people:
            offer = button(in_full(person), partial(self._take, person), "item")
            offer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._offers.append(offer)
        name = tr("{field} suggestions", field=self._field.accessibleName())
        self._popup = frame(column(*self._offers, gap=1, margins=4), "popup", name)
        self._popup.setParent(self._field.window())
        return self._popup

    def _pressed(self, key: int) -> bool:
        """Whether the key is used up. Tab goes on to the next field."""
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._mark(self._current + (1 if key == Qt.Key.Key_Down else -1))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            self._offers[self._current].click()
        elif key == Qt.Key.Key_Escape:
            self._close()
        else:
            return False
        return key != Qt.Key.Key_Tab

    def _mark(self, index: int) -> None:
        self._current = index % len(self._offers)
        for offer in self._offers:
            looks(offer, "current" if offer is self._offers[self._current] else "item")

    def _close(self) -> None:
        popup, self._popup, self._offers = self._popup, None, []
        if popup is not None:
            self._field.removeEventFilter(self)
            discard(popup)
