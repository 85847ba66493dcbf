"""A small month to choose a day in: in the sidebar, and in a date picker."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QListView

from deskproof.apps.calendar.day_heading import day_name, paint_number
from deskproof.apps.calendar.queries import month_name, month_start
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, row
from deskproof.apps.kit.menu import Command, tool_button
from deskproof.apps.kit.office.painting import paint_centred, paint_ground
from deskproof.apps.kit.office.record_list import Delegate, Index, RecordList
from deskproof.core.dates import add_days, monday_of
from deskproof.core.language import Texts, tr

_CELL = QSize(32, 24)
_INITIALS = 20
_LETTERS = Texts("monday::M", "tuesday::T", "wednesday::W", "thursday::T", "friday::F", "saturday::S", "sunday::S")


class MiniMonth(QFrame):
    """`on_day` gets the day that is selected, or the first of the month that is turned to."""

    def __init__(self, today: str, on_day: Callable[[str], object]) -> None:
        super().__init__()
        self._today, self.day = today, ""
        self._title = label("", "strong")
        self.days = days = RecordList(tr("Days of the month"), _CELL.height(), lambda painter, rect, day: None)
        days.setItemDelegate(Delegate(days, lambda index: _CELL, self._paint_day))  # A row would take the list's width.
        days.setFlow(QListView.Flow.LeftToRight)
        days.setWrapping(True)
        days.setResizeMode(QListView.ResizeMode.Adjust)
        days.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        days.setFixedSize(7 * _CELL.width() + 4, 6 * _CELL.height())
        days.on_select = lambda keys: on_day(keys[0]) if keys else None
        turns = (
            Command(tr("Previous month"), lambda: on_day(month_start(self.day, -1)), "chevron-left"),
            Command(tr("Next month"), lambda: on_day(month_start(self.day, 1)), "chevron-right"),
        )
        top = row(8, self._title, None, *(tool_button(turn, icon_only=True) for turn in turns), gap=0)
        self.setLayout(column(top, _INITIALS, days, gap=0))

    def show_day(self, day: str) -> None:
        if day != self.day or self.days.selected() != (day,):
            self.day, first = day, monday_of(month_start(day))
            self._title.setText(month_name(day))
            shown = (add_days(first, number) for number in range(42))
            self.days.show_rows({one: day_name(one, self._today) for one in shown}, [day])

    def _paint_day(self, painter: QPainter, cell: QRect, index: Index) -> None:
        day, disc = self.days.keys[index.row()], QRect(cell.center().x() - 10, cell.y() + 1, 22, 22)
        if day == self.day:
            paint_ground(painter, disc, "accent_soft", 11)
        role = "accent_text" if day == self.day else "text" if day[:7] == self.day[:7] else "faint"
        paint_number(painter, disc, str(int(day[8:])), role, 11, 400, today=day == self._today)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for number, name in enumerate(_LETTERS):
                cell = QRect(
                    self.days.x() + number * _CELL.width(), self.days.y() - _INITIALS, _CELL.width(), _INITIALS
                )
                paint_centred(painter, cell, name, "muted", 11)
