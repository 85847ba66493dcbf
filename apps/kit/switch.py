"""An on-off switch. To keyboards and accessibility it is a check box."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox

from deskproof.apps.kit.theme import colour, look


class Switch(QCheckBox):
    def __init__(self, name: str, on: bool, on_toggle: Callable[[bool], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setChecked(on)
        self.setFixedSize(40, 24)
        # AT-SPI toggles a check box without `clicked`.
        self.toggled.connect(on_toggle)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        roundness = min(look().roundness, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("text") if self.hasFocus() else QColor(0, 0, 0, 0))
            painter.setBrush(colour("accent" if self.isChecked() else "outline"))
            painter.drawRoundedRect(QRectF(1.5, 1.5, 37, 21), 10.5 * roundness, 10.5 * roundness)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("on_accent" if self.isChecked() else "surface"))
            painter.drawRoundedRect(QRectF(20 if self.isChecked() else 4, 4, 16, 16), 8 * roundness, 8 * roundness)
