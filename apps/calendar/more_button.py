"""Says how many events of a day did not fit, and leads to them."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from deskproof.apps.kit.office.painting import paint_ground, paint_text
from deskproof.core.dates import spoken_day


class MoreButton(QAbstractButton):
    def __init__(self, parent: QWidget, day: str, hidden: int, rect: QRect, on_press: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setText(f"+{hidden} more")
        self.setAccessibleName(f"{hidden} more on {spoken_day(day)}")
        self.setGeometry(rect)
        self.clicked.connect(lambda: on_press())
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.hasFocus():
                paint_ground(painter, self.rect(), "hover", 4)
            paint_text(painter, self.rect().adjusted(7, 0, 0, 0), self.text(), "muted", 11, 600)
