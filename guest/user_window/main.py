"""The process of the user's window."""

import os

from PySide6.QtCore import QTimer

from deskproof.apps.kit.application import ignore_desktop_settings, new_application
from deskproof.guest.launcher.children import announce_window
from deskproof.guest.user_window.window import Window


def main() -> int:
    ignore_desktop_settings()
    application, window = new_application("useractivity"), Window()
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
