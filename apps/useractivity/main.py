"""The process of the user's window. It loads Qt, shows the window once its input closes, and prints `ready WINDOW`."""

import os
import sys

from deskproof.apps.kit.main import load_qt


def main() -> int:
    load_qt()

    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from deskproof.apps.kit.theme import QT_ARGUMENTS
    from deskproof.apps.useractivity.window import Window

    QApplication.setDesktopSettingsAware(False)
    application = QApplication(["useractivity", *QT_ARGUMENTS])
    window = Window()
    if not sys.stdin.buffer.read():
        return 0
    window.show()

    def report_when_drawn() -> None:
        if window.windowHandle().isExposed():
            watch.stop()
            os.write(1, b"\nready %d\n" % window.winId())
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)

    watch = QTimer(interval=1)
    watch.timeout.connect(report_when_drawn)
    watch.start()
    return application.exec()


if __name__ == "__main__":
    os._exit(main())
