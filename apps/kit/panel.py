"""The content of a prompt or a form, apart from how it is put on the screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from deskproof.apps.kit.controls import label, picture
from deskproof.apps.kit.layout import column, row


class Panel(QFrame):
    def __init__(self, name: str, width: int = 460) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedWidth(width)
        self.default: QPushButton | None = None
        """What Enter presses."""
        self.first: QWidget | None = None
        """What has the keyboard at first; the default button if None."""
        self.on_escape: Callable[[], object] = lambda: None
        """Also what closing its dialog does."""

    def take_focus(self) -> None:
        (self.first or self.default or self).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.on_escape()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.default is not None:
            self.default.click()


def message(icon: str, role: str, headline: str, text: str) -> QBoxLayout:
    """The usual top of a prompt."""
    words = column(label(headline, "heading", wrap=True), label(text, "muted", wrap=True), gap=6)
    return row(column(picture(icon, role, 28), None), (words, 1), gap=16)
