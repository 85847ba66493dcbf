"""The hours of a week's days. Dragging over free time, or a double click on it, starts a new event."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from deskproof.apps.calendar.actions import OpenNewEvent
from deskproof.apps.calendar.board import Board, More, Placed
from deskproof.apps.calendar.commands import SNAP
from deskproof.apps.calendar.placement import Columns, lanes
from deskproof.apps.calendar.state import Details
from deskproof.apps.kit import theme
from deskproof.apps.kit.office.painting import paint_ground, paint_text
from deskproof.core.dates import add_days, at, clock, minute_of, weekday

GUTTER = 50
_DAY = 24 * 60
_SHORTEST = 20
"""Minutes that a tile covers at least, so that its title can be read."""
_MOST_LANES = 4
_MARGIN = 6
"""Free pixels beside the tiles, so that a new event can be started at any time."""


class HourGrid(Board):
    shows_hours = True
    _sweep: tuple[QPoint, QPoint] | None = None

    def lay_out(self) -> Iterator[Placed | More]:
        columns = self._columns()
        for day, group in groupby(self.occurrences, lambda one: one.details.day):
            ones = list(group)
            spans = [(start := minute_of(o.details.start), start + max(o.details.minutes, _SHORTEST)) for o in ones]
            left, width = columns.edges[weekday(day)] + 1, columns.width(weekday(day)) - _MARGIN
            hidden = []
            for one, (start, end), lane in zip(ones, spans, lanes(spans), strict=True):
                share = width // min(lane.among, _MOST_LANES)
                if lane.number < _MOST_LANES:
                    yield Placed(one, self._rect(left + lane.number * share, share, start, end))
                else:
                    hidden.append(start)
            if hidden:
                yield More(
                    day, len(hidden), QRect(left, self._y(min(minute_of(ones[0].details.start), 480)) - 18, width, 18)
                )

    def dragged(self, details: Details, rect: QRect, start: QPoint, now: QPoint) -> tuple[Details, QRect]:
        minute = minute_of(details.start) + self._snapped(now.y() - start.y())
        column = self._columns().at(now.x())
        minute = max(0, min(minute, _DAY - details.minutes))
        moved = details.starting(at(add_days(self.period.day, column), minute))
        return moved, self._slot(column, minute, minute + details.minutes)

    def stretched(self, details: Details, rect: QRect, start: QPoint, now: QPoint) -> tuple[Details, QRect]:
        first = minute_of(details.start)
        minutes = min(max(details.minutes + self._snapped(now.y() - start.y()), SNAP), _DAY - first)
        return details.lasting(minutes), self._rect(rect.x(), rect.width(), first, first + minutes)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._sweep = (event.position().toPoint(),) * 2

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._sweep and event.buttons() & Qt.MouseButton.LeftButton:
            self._sweep = self._sweep[0], event.position().toPoint()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._sweep:
            if swept := self._swept():
                self._begin(*swept)
            else:
                self.commands.select(None)
            self._sweep = None
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point, self._sweep = event.position().toPoint(), None
        if event.button() == Qt.MouseButton.LeftButton:
            minute = min(point.y() * _DAY // self.height() // 30 * 30, _DAY - 60)
            self._begin(self._columns().at(point.x()), minute, minute + 60)

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, now = self._columns(), self.state.now
        with QPainter(self) as painter:
            columns.paint(painter, self.height())
            for minute in range(60, _DAY, 60):
                y = self._y(minute)
                if event.rect().top() - 8 <= y <= event.rect().bottom() + 8:
                    painter.fillRect(GUTTER - 4, y, self.width(), 1, theme.colour("border"))
                    paint_text(painter, QRect(0, y - 8, GUTTER - 9, 16), clock(minute), "muted", 11, right=True)
            if self.period.start <= now < self.period.end:
                x, y = columns.edges[weekday(now)], self._y(minute_of(now))
                painter.fillRect(x, y - 1, columns.width(weekday(now)), 2, theme.colour("danger"))
                paint_ground(painter, QRect(x - 4, y - 4, 8, 8), "danger", 4)
            if swept := self._swept():
                paint_ground(painter, rect := self._slot(*swept), "accent_soft", 4)
                words = QRect(rect.x() + 6, rect.y(), rect.width() - 6, 16)
                paint_text(painter, words, f"{clock(swept[1])}–{clock(swept[2])}", "accent_text", 11, 600)

    def _swept(self) -> tuple[int, int, int] | None:
        """The column and the two minutes that a drag over free time covers."""
        if self._sweep is None:
            return None
        first, last = sorted(max(0, min(self._snapped(point.y()), _DAY)) for point in self._sweep)
        is_drag = first < last and abs(self._sweep[0].y() - self._sweep[1].y()) > _MARGIN
        return (self._columns().at(self._sweep[0].x()), first, last) if is_drag else None

    def _begin(self, column: int, start: int, end: int) -> None:
        self.commands.dispatch(OpenNewEvent(at(add_days(self.period.day, column), start), end - start))

    def _columns(self) -> Columns:
        return Columns(GUTTER, self.width())

    def _y(self, minute: int) -> int:
        return minute * self.height() // _DAY

    def _snapped(self, pixels: int) -> int:
        return round(pixels * _DAY / self.height() / SNAP) * SNAP

    def _rect(self, x: int, width: int, start: int, end: int) -> QRect:
        return QRect(x, self._y(start), width, self._y(max(end, start + _SHORTEST)) - self._y(start))

    def _slot(self, column: int, start: int, end: int) -> QRect:
        columns = self._columns()
        return self._rect(columns.edges[column] + 1, columns.width(column) - _MARGIN, start, end)
