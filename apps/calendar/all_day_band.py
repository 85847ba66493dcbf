"""Above the hours of a week: what lasts all day, or for several days."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent

from deskproof.apps.calendar.day_grid import BAR, DayGrid
from deskproof.apps.calendar.hour_grid import GUTTER
from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import Span, State
from deskproof.apps.kit.office.painting import paint_text

_MOST_LANES = 3


class AllDayBand(DayGrid):
    gutter = GUTTER
    headroom = 2

    def show_occurrences(self, state: State, period: Span, occurrences: Sequence[Occurrence]) -> None:
        super().show_occurrences(state, period, occurrences)
        needed = max((lane + 1 for _, lane, _, _ in self.bars(0)), default=1)
        self.setFixedHeight(min(needed, _MOST_LANES) * BAR + 2 * self.headroom)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.columns().paint(painter, self.height())
            paint_text(painter, QRect(0, self.headroom, GUTTER - 7, BAR), "all day", "muted", 11, right=True)
