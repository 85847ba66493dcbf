"""The process of another app, where there is no X11. It disturbs the user for the self-test, and takes screenshots."""

from PySide6.QtCore import QBuffer, QPoint, QRect, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QWidget

from deskproof.apps.kit.application import ignore_desktop_settings, new_application
from deskproof.guest.user_window.answering import answer_for

_POPUP = Qt.WindowType.ToolTip | Qt.WindowType.WindowStaysOnTopHint


class OtherApp:
    def __init__(self) -> None:
        self._windows: list[QWidget] = []
        self._copied: str | None = None
        self._picture = QImage()

    def screen(self) -> tuple[int, int]:
        size = QGuiApplication.primaryScreen().size()
        return size.width(), size.height()

    def screenshot(self) -> str | None:
        """A PNG in base 64, unless the screen is as it was, or the system does not show it."""
        before, self._picture = self._picture, QGuiApplication.primaryScreen().grabWindow(0).toImage()
        if self._picture.isNull() or self._picture == before:
            return None
        self._picture.save(png := QBuffer(), "PNG", 80)  # type: ignore[call-overload]
        return bytes(png.data().toBase64().data()).decode()

    def show_popup(self, box: list[int]) -> int:
        return self._show(QWidget(None, _POPUP), "Self-test", box)

    def show_window(self, box: list[int], title: str = "Self-test") -> int:
        window = self._show(QWidget(), title, box)
        self._windows[-1].raise_()
        self._windows[-1].activateWindow()
        return window

    def show_dialog(self, box: list[int]) -> int:
        self.show_window(box)
        return self._show(QDialog(self._windows[-1], modal=True), "Self-test", [*box[:2], box[2] // 2, box[3] // 2])

    def move_pointer(self) -> None:
        QCursor.setPos(QCursor.pos() - QPoint(1, 0))

    def copy(self) -> None:
        self._copied = QGuiApplication.clipboard().text()
        QGuiApplication.clipboard().setText(f"{self._copied}.")

    def undo(self) -> None:
        while self._windows:
            self._windows.pop().hide()
        if self._copied is not None:
            QGuiApplication.clipboard().setText(self._copied)
            self._copied = None
        QGuiApplication.sync()

    def _show(self, window: QWidget, title: str, box: list[int]) -> int:
        self._windows.append(window)
        window.setWindowTitle(title)
        window.setGeometry(QRect(*box))
        window.show()
        return window.winId()


if __name__ == "__main__":
    ignore_desktop_settings()
    application = new_application("selftest")
    answer_for(OtherApp())
