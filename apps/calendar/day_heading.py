"""The name and number of a day, above its column. Pressing it opens the agenda from that day."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from deskproof.apps.kit.office.painting import paint_centred, paint_ground
from deskproof.core.dates import SHORT_WEEKDAYS, spoken_day, weekday
from deskproof.core.language import tr


def paint_number(painter: QPainter, rect: QRect, text: str, role: str, size: int, weight: int, *, today: bool) -> None:
    """Centred, and on a disc if it is today's."""
    if today:
        paint_ground(painter, rect, "accent", rect.height() / 2)
    paint_centred(painter, rect, text, "on_accent" if today else role, size, 600 if today else weight)


def day_name(day: str, today: str) -> str:
    return tr("{day}, today", day=spoken_day(day)) if day == today else spoken_day(day)


class DayHeading(QAbstractButton):
    def __init__(self, parent: QWidget, today: str, on_press: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._day = self._today = today
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: on_press(self._day))

    def show_day(self, day: str) -> None:
        self._day = day
        self.setAccessibleName(day_name(day, self._today))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        today, middle = self._day == self._today, self.width() // 2
        with QPainter(self) as painter:
            name = SHORT_WEEKDAYS[weekday(self._day)].upper()
            role = "accent_text" if today else "muted"
            paint_centred(painter, QRect(0, 5, self.width(), 14), name, role, 11)
            paint_number(painter, QRect(middle - 13, 20, 26, 26), str(int(self._day[8:])), "text", 15, 600, today=today)
