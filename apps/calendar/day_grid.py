"""Rows of weeks with events as bars across their days: a month, and the one row above the hours of a week."""

from collections import Counter
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from deskproof.apps.calendar.board import Board, More, Placed
from deskproof.apps.calendar.day_heading import paint_number
from deskproof.apps.calendar.hour_grid import GUTTER
from deskproof.apps.calendar.placement import Columns, lanes
from deskproof.apps.calendar.queries import Occurrence, days
from deskproof.apps.calendar.state import Details, Span, State
from deskproof.apps.kit import theme
from deskproof.apps.kit.office.painting import paint_text
from deskproof.core.dates import SHORT_WEEKDAYS, add_days, weekday
from deskproof.core.language import tr

BAR = 21
_MOST_LANES = 3


class DayGrid(Board):
    gutter = 0
    headroom = 0
    """Pixels above the bars of each row."""

    @property
    def weeks(self) -> int:
        return max(self.period.minutes // (7 * 24 * 60), 1)

    def columns(self) -> Columns:
        return Columns(self.gutter, self.width())

    def top(self, row: int) -> int:
        return row * self.height() // self.weeks

    def bars(self, row: int) -> list[tuple[Occurrence, int, int, int]]:
        """Each with its lane, and its first and last column."""
        week = days(add_days(self.period.day, 7 * row), 7)
        found = [
            (one, weekday(max(one.details.day, week.day)), weekday(min(one.details.last_day, week.last_day)))
            for one in self.occurrences
            if one.details.overlaps(week)
        ]
        found.sort(key=lambda bar: (bar[1], -bar[2]))
        placed = lanes([(first, last + 1) for _, first, last in found])
        return [(one, lane.number, first, last) for (one, first, last), lane in zip(found, placed, strict=True)]

    def lay_out(self) -> Iterator[Placed | More]:
        room = max((self.height() // self.weeks - self.headroom) // BAR, 1)
        for row in range(self.weeks):
            bars = self.bars(row)
            full = {column for _, lane, first, last in bars if lane >= room for column in range(first, last + 1)}
            hidden: Counter[int] = Counter()
            for one, lane, first, last in bars:
                if lane < room - 1 or (lane < room and full.isdisjoint(range(first, last + 1))):
                    yield Placed(one, self._rect(row, lane, first, last), row)
                else:
                    hidden.update(range(first, last + 1))
            for column, count in sorted(hidden.items()):
                yield More(
                    add_days(self.period.day, 7 * row + column), count, self._rect(row, room - 1, column, column)
                )

    def dragged(self, details: Details, rect: QRect, start: QPoint, now: QPoint) -> tuple[Details, QRect]:
        (from_row, from_column), (row, column), edges = self._cell(start), self._cell(now), self.columns().edges
        moved = details.starting(add_days(details.start, 7 * (row - from_row) + column - from_column))
        return moved, rect.translated(edges[column] - edges[from_column], self.top(row) - self.top(from_row))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()  # Or the release would go elsewhere.

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.isVisible():
            self.commands.select(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            row, column = self._cell(event.position().toPoint())
            self.commands.new_on(add_days(self.period.day, 7 * row + column))

    def _cell(self, point: QPoint) -> tuple[int, int]:
        return max(0, min(point.y() * self.weeks // self.height(), self.weeks - 1)), self.columns().at(point.x())

    def _rect(self, row: int, lane: int, first: int, last: int) -> QRect:
        columns = self.columns()
        y = self.top(row) + self.headroom + lane * BAR
        return QRect(columns.edges[first] + 2, y, columns.width(first, last) - 4, BAR)


class AllDayBand(DayGrid):
    """Above the hours of a week: what lasts all day, or for several days."""

    gutter = GUTTER
    headroom = 2

    def show_occurrences(self, state: State, period: Span, occurrences: Sequence[Occurrence]) -> None:
        super().show_occurrences(state, period, occurrences)
        needed = max((lane + 1 for _, lane, _, _ in self.bars(0)), default=1)
        self.setFixedHeight(min(needed, _MOST_LANES) * BAR + 2 * self.headroom)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.columns().paint(painter, self.height())
            paint_text(painter, QRect(0, self.headroom, GUTTER - 7, BAR), tr("all day"), "muted", 11, right=True)


class MonthView(DayGrid):
    headroom = 27

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, month = self.columns(), add_days(self.period.day, 7)[:7]
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("surface"))
            columns.paint(painter, self.height())
            for row in range(1, self.weeks):
                painter.fillRect(0, self.top(row), self.width(), 1, theme.colour("border"))
            for column, name in enumerate(SHORT_WEEKDAYS):
                cell = QRect(columns.edges[column], 4, columns.width(column) - 6, 22)
                paint_text(painter, cell, name.upper(), "muted", 11, 600, right=True)
            for number in range(7 * self.weeks):
                day = add_days(self.period.day, number)
                disc = QRect(columns.edges[number % 7] + 4, self.top(number // 7) + 4, 22, 22)
                role = "text" if day.startswith(month) else "faint"
                paint_number(painter, disc, str(int(day[8:])), role, 12, 600, today=day == self.state.now[:10])
