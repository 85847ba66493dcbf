"""The baseline of a launch: an empty PySide6 window, which prints a line once it is on the screen."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

application = QApplication([])
window = QWidget()
window.show()
watch = QTimer(interval=1)


def report() -> None:
    if window.windowHandle().isExposed():
        watch.stop()
        print("ready", flush=True)


watch.timeout.connect(report)
watch.start()
application.exec()
