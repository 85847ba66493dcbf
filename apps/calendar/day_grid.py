"""Rows of weeks with events as bars across their days. One such row lies above the hours of the week view."""

from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent

from deskproof.apps.calendar.board import Board, More, Placed
from deskproof.apps.calendar.columns import Columns
from deskproof.apps.calendar.lanes import lanes
from deskproof.apps.calendar.queries import Occurrence, days
from deskproof.apps.calendar.state import Details
from deskproof.core.dates import add_days, weekday

BAR = 21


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
