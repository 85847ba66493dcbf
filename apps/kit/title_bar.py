"""A window's frame. Ours draw their own, so that it is the same under any window manager, and with none."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from deskproof.apps.kit import icons, theme
from deskproof.core.layout import BORDER, TITLE_BAR

_BUTTON_WIDTH = 40
_CLOSE, _MAXIMISE, _MINIMISE = _BUTTONS = "x", "square", "minus"
"""By their icons, from the right."""


def frame_window(window: QWidget, content: QLayout, icon: str) -> "TitleBar":
    window.setWindowFlag(Qt.WindowType.FramelessWindowHint)
    window.setContentsMargins(BORDER, BORDER, BORDER, BORDER)
    window.setLayout(content)
    content.setMenuBar(bar := TitleBar(window, icon))
    return bar


def paint_border(window: QWidget) -> None:
    with QPainter(window) as painter:
        painter.setPen(theme.colour("faint"))
        painter.drawRect(window.rect().adjusted(0, 0, -1, -1))


def _on_wayland() -> bool:
    """There only the compositor can move a window."""
    return QGuiApplication.platformName().startswith("wayland")


class TitleBar(QWidget):
    """It is only painted, so it has no part in the accessibility tree, as a window manager's frame has none."""

    def __init__(self, window: QWidget, icon: str) -> None:
        super().__init__(window)
        self.work_area = QGuiApplication.primaryScreen().availableGeometry()
        self._icon, self._buttons = icon, _BUTTONS[:1] if isinstance(window, QDialog) else _BUTTONS
        self._pressed: str | None = None
        self._grip: QPoint | None = None
        self._restored: QRect | None = None
        self.setFixedHeight(TITLE_BAR - BORDER)
        window.windowTitleChanged.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(_BUTTON_WIDTH * (len(self._buttons) + 1), TITLE_BAR - BORDER)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The same with the keyboard and without: on X, Qt hears of its loss only after a delay."""
        ground, ink = "title_bar", "on_title_bar"
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(ground))
            painter.drawPixmap(10, 6, icons.pixmap(self._icon, ink))
            for place, name in enumerate(self._buttons):
                painter.drawPixmap(self.width() - _BUTTON_WIDTH * place - 27, 7, icons.pixmap(name, ink, 14))
            room = self.rect().adjusted(34, 0, -_BUTTON_WIDTH * len(self._buttons), -2)
            painter.setFont(theme.font(13, 600))
            painter.setPen(theme.colour(ink))
            title = self.window().windowTitle()
            title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = self._button_at(event)
            if self._pressed is None and self._restored is None:
                self._grip = event.globalPosition().toPoint() - self.window().geometry().topLeft()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None and _on_wayland():
            self._grip = None
            self.window().windowHandle().startSystemMove()
        elif self._grip is not None:
            to, area = event.globalPosition().toPoint() - self._grip, self.work_area
            self.window().move(to.x(), max(min(to.y(), area.bottom() - TITLE_BAR), area.top()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, self._grip = self._pressed, None, None
        if pressed is not None and pressed == self._button_at(event):
            window = self.window()
            {_CLOSE: window.close, _MAXIMISE: self._maximise, _MINIMISE: window.showMinimized}[pressed]()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and _MAXIMISE in self._buttons and not self._button_at(event):
            self._maximise()

    def _button_at(self, event: QMouseEvent) -> str | None:
        at = event.position().toPoint()
        place = (self.width() - 1 - at.x()) // _BUTTON_WIDTH
        return self._buttons[place] if self.rect().contains(at) and place < len(self._buttons) else None

    def _maximise(self) -> None:
        """Or back. The window manager is not asked, since each has its own idea of it."""
        window, self._grip = self.window(), None
        if _on_wayland():
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowMaximized)
            return
        to, self._restored = (self._restored, None) if self._restored else (self.work_area, window.geometry())
        window.setGeometry(to)
