"""The process of the user's window: a page of notes that grows by one letter for each of the user's keystrokes."""

import os

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.application import ignore_desktop_settings, new_application
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, rule
from deskproof.guest.launcher.children import announce_window, assignment
from deskproof.guest.user_window import KEY, SIZE, TITLE

_WRITTEN = "Saturday: train at nine, lunch by the river. "
_TO_TYPE = (
    "Ask whether the museum opens early, and book the small room for the evening. Bring the map, two umbrellas and "
    "something to read on the way back. "
)


class Window(QWidget):
    def __init__(self) -> None:
        theme.use("light")
        super().__init__()
        self._typed = 0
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
            self._typed += 1
            self._show()

    def _show(self) -> None:
        self._page.setText(f"{_WRITTEN}{_TO_TYPE[: self._typed % len(_TO_TYPE)]}|")
        self._status.setText(f"Keystrokes: {self._typed}")


def main() -> int:
    ignore_desktop_settings()
    application, window = new_application("useractivity"), Window()
    assignment()  # The task's windows must be there first.
    window.show()

    def report_when_drawn() -> None:
        if window.windowHandle().isExposed():
            watch.stop()
            announce_window(window.winId())

    watch = QTimer(interval=1)
    watch.timeout.connect(report_when_drawn)
    watch.start()
    return application.exec()


if __name__ == "__main__":
    os._exit(main())
