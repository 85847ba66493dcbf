"""Seven days side by side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from deskproof.apps.calendar.commands import Commands
from deskproof.apps.calendar.day_grid import AllDayBand
from deskproof.apps.calendar.day_heading import DayHeading
from deskproof.apps.calendar.hour_grid import GUTTER, HourGrid
from deskproof.apps.calendar.placement import Columns
from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import Span, State
from deskproof.apps.calendar.tile import is_bar
from deskproof.apps.kit.layout import column, looks, row, rule, scrolling
from deskproof.core.dates import add_days
from deskproof.core.language import tr

_HEADINGS = 50
_SCROLL_BAR = 12
_ABOVE_THE_HOURS = 78
_QUARTERS_IN_VIEW = 44
_FIRST_QUARTER = 30
"""The view opens on 07:30 to 18:30, whatever its size."""


class WeekView(QFrame):
    def __init__(self, commands: Commands, state: State) -> None:
        super().__init__()
        looks(self, "surface").setAccessibleName(tr("Week view"))
        self._headings = [DayHeading(self, state.now[:10], partial(commands.show, "agenda")) for _ in range(7)]
        self._band = AllDayBand(tr("All-day events"), commands, state)
        self._grid = HourGrid(tr("calendar::Hours"), commands, state)
        self._area = scrolling(self._grid)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._quarter = 0
        self._chosen: QRect | None = None
        self.setFocusProxy(self._grid)
        self.setLayout(column(_HEADINGS, row(self._band, _SCROLL_BAR, gap=0), rule(), (self._area, 1), gap=0))

    def show_occurrences(self, state: State, period: Span, occurrences: Sequence[Occurrence]) -> None:
        for number, heading in enumerate(self._headings):
            heading.show_day(add_days(period.day, number))
        self._band.show_occurrences(state, period, [one for one in occurrences if is_bar(one.details)])
        self._grid.show_occurrences(state, period, [one for one in occurrences if not is_bar(one.details)])

    def show_selection(self, key: str | None) -> None:
        self._band.show_selection(key)
        self._grid.show_selection(key)
        rect, before = self._grid.rect_of(key), self._chosen
        self._chosen = rect
        bar = self._area.verticalScrollBar()
        if (
            self._quarter
            and rect
            and rect != before
            and not 0 < rect.bottom() - bar.value() < bar.pageStep() + rect.height()
        ):
            bar.setValue(rect.top() - bar.pageStep() // 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = Columns(GUTTER, self.width() - _SCROLL_BAR)
        for number, heading in enumerate(self._headings):
            heading.setGeometry(columns.edges[number], 0, columns.width(number), _HEADINGS)
        quarter = max((self.height() - _ABOVE_THE_HOURS) // _QUARTERS_IN_VIEW, 10)
        if quarter != self._quarter:
            bar = self._area.verticalScrollBar()
            top = bar.value() * quarter // self._quarter if self._quarter else _FIRST_QUARTER * quarter
            self._quarter = quarter
            self._grid.setFixedHeight(24 * 4 * quarter)
            bar.setMaximum(self._grid.height())  # The area works its range out only later.
            bar.setValue(top)
