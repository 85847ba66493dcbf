"""A field for the text of a message. Enter sends, and Shift+Enter starts a new line."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from deskproof.apps.kit.controls import TextArea


class MessageField(TextArea):
    def __init__(self, name: str, on_enter: Callable[[], object]) -> None:
        super().__init__(name)
        self._on_enter = on_enter

    def show_text(self, text: str) -> None:
        """With the caret at its end."""
        self.clear()
        self.insertPlainText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._on_enter()
        else:
            super().keyPressEvent(event)
