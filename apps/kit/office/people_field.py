"""A field of names or addresses, with suggestions drawn inside the window. `emails_in` and `people_in` read it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton

from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import column, discard, frame, looks
from deskproof.core.office import Person
from deskproof.core.text import matches, searchable

_MOST = 6


class PeopleField(QLineEdit):
    """Up and Down move through the suggestions, and Enter or Tab takes one. A whole address needs none."""

    def __init__(self, name: str, people: Iterable[Person], text: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setMaxLength(4000)
        self._people = sorted(people, key=lambda person: (searchable(person.name), person.email))
        self._popup: QFrame | None = None
        self._offers: list[QPushButton] = []
        self._current = 0
        self.textChanged.connect(self._suggest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self._offers and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._mark(self._current + (1 if key == Qt.Key.Key_Down else -1))
        elif self._offers and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._offers[self._current].click()
        elif self._offers and key == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self._offers and forward:
            self._offers[self._current].click()
        return super().focusNextPrevChild(forward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._close()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._close()

    def _split(self) -> tuple[str, str]:
        text = self.text()
        cut = max(text.rfind(","), text.rfind(";")) + 1
        return text[:cut], text[cut:].strip()

    def _suggest(self) -> None:
        self._close()
        before, typed = self._split()
        if (
            not typed
            or not self.isVisible()
            or typed.endswith(">")
            or any(typed.lower() == p.email for p in self._people)
        ):
            return
        found = [p for p in self._people if p.email not in before and matches(typed, p.name, p.email)]
        if not found:
            return
        for person in found[:_MOST]:
            offer = button(f"{person.address}  ·  {person.role}", partial(self._take, person), "item")
            offer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._offers.append(offer)
        self._popup = popup = frame(
            column(*self._offers, gap=1, margins=4), "popup", f"{self.accessibleName()} suggestions"
        )
        window = self.window()
        popup.setParent(window)
        self._mark(0)
        size, corner = popup.sizeHint(), self.mapTo(window, QPoint(0, self.height() + 2))
        width = min(max(size.width(), self.width()), window.width() - corner.x() - 4)
        fits = corner.y() + size.height() <= window.height()
        popup.setGeometry(
            corner.x(), corner.y() - (0 if fits else size.height() + self.height() + 4), width, size.height()
        )
        popup.show()

    def _mark(self, index: int) -> None:
        self._current = index % len(self._offers)
        for offer in self._offers:
            looks(offer, "current" if offer is self._offers[self._current] else "item")

    def _take(self, person: Person) -> None:
        self.setText(f"{self._split()[0]} {person.address}, ".lstrip())

    def _close(self) -> None:
        popup, self._popup, self._offers = self._popup, None, []
        if popup is not None:
            discard(popup)
