"""A search field. Enter or its button searches, and Escape or emptying it ends the search."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from deskproof.apps.kit.controls import line_field
from deskproof.apps.kit.layout import row
from deskproof.apps.kit.menu import Command, tool_button
from deskproof.core.language import tr


class SearchBox(QFrame):
    def __init__(self, name: str, on_search: Callable[[str], object]) -> None:
        super().__init__()
        self._on_search, self._query = on_search, ""
        self._field = line_field(name, hint=name)
        self._field.setMaxLength(200)
        self._field.setMinimumWidth(110)
        self._field.returnPressed.connect(self._search)
        self._field.textChanged.connect(lambda text: self._search() if self._query and not text else None)
        self.setLayout(
            row(self._field, tool_button(Command(tr("Search"), self._search, "search"), icon_only=True), gap=2)
        )
        self.setFocusProxy(self._field)
        self.setMaximumWidth(280)

    def begin(self) -> None:
        self._field.setFocus()
        self._field.selectAll()

    def show_query(self, query: str) -> None:
        """What is being typed stays, unless the state's query has changed."""
        if query != self._query:
            self._query = query
            self._field.setText(query)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._field.clear()

    def _search(self) -> None:
        """Also for the same words again, since a record that is open may have taken the results' place."""
        if (query := self._field.text().strip()) or self._query:
            self._on_search(query)
