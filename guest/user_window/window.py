"""The process of the user's window: a page of notes that grows by one letter for each of the user's keystrokes."""

import os

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.application import ignore_desktop_settings, new_application
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, rule
from deskproof.guest.user_window import KEY, MARGIN, SIZE, TITLE
from deskproof.guest.user_window.answering import answer_for
from deskproof.guest.user_window.senses import Senses

_WRITTEN = "Saturday: train at nine, lunch by the river. "
_TO_TYPE = (
    "Ask whether the museum opens early, and book the small room for the evening. Bring the map, two umbrellas and "
    "something to read on the way back. "
)


class Window(QWidget):
    def __init__(self) -> None:
        theme.use("light")
        super().__init__()
        self.typed = 0
        self._page, self._status = label(wrap=True), label(look="small")
        self._page.setAlignment(Qt.AlignmentFlag.AlignTop)
        page = frame(column(label("Weekend plans", "heading"), (self._page, 1), margins=16), "card")
        self.setLayout(column((page, 1), rule(), self._status, margins=12))
        self.setWindowTitle(TITLE)
        self.setWindowIcon(icons.icon("pencil", "accent", 32))
        self.setFixedSize(*SIZE)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key[f"Key_{KEY}"]:
            self.typed += 1
            self._show()

    def _show(self) -> None:
        self._page.setText(f"{_WRITTEN}{_TO_TYPE[: self.typed % len(_TO_TYPE)]}|")
        self._status.setText(f"Keystrokes: {self.typed}")


class User:
    """What the recorder calls."""

    def __init__(self) -> None:
        self._window = Window()
        self._senses: Senses | None = None

    def pid(self) -> int:
        return os.getpid()

    def show(self) -> int:
        """Gives the window's id once it is drawn, and until then 0."""
        self._window.show()
        return self._window.winId() if self._window.windowHandle().isExposed() else 0

    def sit(self, x: int, y: int) -> None:
        if QGuiApplication.platformName().startswith("wayland") and not self._window.isActiveWindow():
            self._window.hide()  # A compositor gives the keyboard only to a new window.
        self._window.move(x, y)
        self._window.showNormal()
        self._window.raise_()
        self._window.activateWindow()
        QGuiApplication.sync()
        QCursor.setPos(self._window.mapToGlobal(QPoint(SIZE[0] - MARGIN, SIZE[1] // 2)))

    def is_seated(self) -> bool:
        QGuiApplication.sync()
        return self._window.isActiveWindow() and self._window.windowHandle().isExposed()

    def begin(self) -> bool:
        """Starts to tell of disturbances, if the user has the keyboard."""
        if seated := self.is_seated():
            self._senses = Senses(self._window.windowHandle())
        return seated

    def typed(self) -> int:
        return self._window.typed

    def finish(self) -> bool:
        """Whether the window was there to the end."""
        assert self._senses
        QGuiApplication.sync()
        self._senses.look()
        delete(self._senses)
        return self._window.isVisible()


if __name__ == "__main__":
    ignore_desktop_settings()
    application = new_application("useractivity")
    answer_for(User())
