"""The weeks of a month."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent

from deskproof.apps.calendar.day_grid import DayGrid
from deskproof.apps.calendar.day_heading import paint_number
from deskproof.apps.kit import theme
from deskproof.apps.kit.office.painting import paint_text
from deskproof.core.dates import WEEKDAYS, add_days


class MonthView(DayGrid):
    headroom = 27

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, month = self.columns(), add_days(self.period.day, 7)[:7]
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("surface"))
            columns.paint(painter, self.height())
            for row in range(1, self.weeks):
                painter.fillRect(0, self.top(row), self.width(), 1, theme.colour("border"))
            for column, name in enumerate(WEEKDAYS):
                cell = QRect(columns.edges[column], 4, columns.width(column) - 6, 22)
                paint_text(painter, cell, name[:3].upper(), "muted", 11, 600, right=True)
            for number in range(7 * self.weeks):
                day = add_days(self.period.day, number)
                disc = QRect(columns.edges[number % 7] + 4, self.top(number // 7) + 4, 22, 22)
                role = "text" if day.startswith(month) else "faint"
                paint_number(painter, disc, str(int(day[8:])), role, 12, 600, today=day == self.state.now[:10])
