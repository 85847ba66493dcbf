"""The bench's widgets for the pointer. Each tells of every gesture that it gets, asked for or not."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QEnterEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from deskproof.apps.kit import theme
from deskproof.apps.probes.actions import Gesture

Tell = Callable[[Gesture, str], object]


class Pad(QPushButton):
    """`key` is the id of what it shows now."""

    def __init__(self, kind: str, tell: Tell) -> None:
        super().__init__()
        self.key, self._kind, self._tell, self._dragged = "", kind, tell, False
        self.setFixedWidth(140)
        self.clicked.connect(lambda: tell("press", ""))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        event.accept()  # Or the page would take another button's press for a click beside every widget.

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._tell("double_click", "")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._tell("right_click", "")

    def enterEvent(self, event: QEnterEvent) -> None:
        if self._kind == "hover":
            self._tell("hover", "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._dragged |= bool(event.buttons() & Qt.MouseButton.LeftButton)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged = self._dragged, False
        under = self.window().childAt(self.mapTo(self.window(), event.position().toPoint()))
        if self._kind == "tile" and dragged and under is not self:
            self._tell("drop", under.key if isinstance(under, Pad) else "")
        super().mouseReleaseEvent(event)


class Canvas(QWidget):
    """Its shapes are only painted, each in the middle of an equal share of its width."""

    def __init__(self, name: str, shapes: Sequence[str], tell: Tell) -> None:
        super().__init__()
        self._shapes, self._tell = shapes, tell
        self.setAccessibleName(name)
        self.setFixedHeight(90)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme.colour("surface"))
            painter.setPen(theme.colour("accent_text"))
            painter.setBrush(theme.colour("accent_soft"))
            for shape, box in self._boxes().items():
                painter.drawRoundedRect(box, 16, 16)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shape)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        shape = next((shape for shape, box in self._boxes().items() if box.contains(at)), "")
        self._tell("press" if event.button() == Qt.MouseButton.LeftButton else "right_click", shape)

    def _boxes(self) -> dict[str, QRect]:
        share = self.width() // len(self._shapes)
        return {shape: QRect(at * share + 20, 29, share - 40, 32) for at, shape in enumerate(self._shapes)}
