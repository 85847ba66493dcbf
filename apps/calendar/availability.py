"""When the people and the rooms are taken on one day, beside the time that the form proposes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from deskproof.apps.calendar import queries
from deskproof.apps.calendar.state import Busy, EditForm, Span, State
from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, looks, row
from deskproof.apps.kit.menu import Command, tool_button
from deskproof.apps.kit.office.painting import paint_ground, paint_text
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.core.dates import add_days, at, clock, minutes_between, spoken_day
from deskproof.core.language import tr
from deskproof.core.text import spelled

_NAMES = 136
_SCALE = 18
_RIGHT = 14
_OPENS, _CLOSES = 8, 18


class _Line(NamedTuple):
    name: str
    busy: Sequence[Span] = ()
    remark: str = ""
    """Stands in for the busy times."""
    clashes: bool = False

    @property
    def spoken(self) -> str:
        times = ", ".join(f"{span.start[11:]}–{span.end[11:]}" for span in self.busy)
        said = self.remark.lower() or (tr("busy {times}", times=times) if times else tr("availability::free"))
        return f"{self.name}: {said}" + ("; " + tr("availability::clashes")) * self.clashes


class Availability(QFrame):
    """A click on a row proposes that time. The event that is being edited does not count against itself."""

    def __init__(self, state: State, on_day: Callable[[str], object], on_time: Callable[[str], object]) -> None:
        super().__init__()
        looks(self, "card")
        self._state, self._on_time = state, on_time
        self._day, self._slot, self._hours = "", queries.days(state.day), (_OPENS, _CLOSES)
        self._people: Sequence[str] = ()
        self._taken: list[Busy] = []
        self._lines: dict[str, _Line] = {}
        self._title = label("", "strong")
        self._rows = RecordList(tr("calendar::Availability"), 28, self._paint)
        self._rows.on_press = self._pressed
        turns = (
            Command(tr("Previous day"), lambda: on_day(add_days(self._day, -1)), "chevron-left"),
            Command(tr("Next day"), lambda: on_day(add_days(self._day, 1)), "chevron-right"),
        )
        top = row(10, self._title, None, *(tool_button(turn, icon_only=True) for turn in turns), gap=0)
        self.setLayout(column(top, _SCALE, self._rows, gap=0, margins=4))

    def show_slot(self, slot: Span, people: Sequence[str]) -> None:
        if self._lines and (slot, people) == (self._slot, self._people):
            return
        state, midnight = self._state, queries.days(slot.day).start
        if slot.day != self._day:
            self._day = slot.day
            self._taken = [busy for one, busy in queries.taken(state, queries.days(slot.day)) if not self._edited(one)]
            self._title.setText(tr("Availability on {day}", day=spoken_day(slot.day)))
        first, last = minutes_between(midnight, slot.start) // 60, -(-minutes_between(midnight, slot.end) // 60)
        self._slot, self._people = slot, people
        self._hours = (
            (_OPENS, _CLOSES) if last >= 24 and not first else (min(first, _OPENS), min(max(last, _CLOSES), 24))
        )
        rooms = sorted(state.rooms, key=lambda key: spelled(state.rooms[key].name))
        self._lines = {key: self._line(key) for key in (state.me, *people, *rooms)}
        self._rows.show_rows({key: line.spoken for key, line in self._lines.items()})
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        track = self._track(QRect(self._rows.x() + 4, self._rows.y() - _SCALE, 1, _SCALE))
        with QPainter(self) as painter:
            for hour in range(self._hours[0], self._hours[1] + 1, 1 if self._hours[1] - self._hours[0] < 16 else 2):
                x = self._x(track, at(self._day, 60 * hour))
                paint_text(painter, QRect(x - 7, track.y(), 20, _SCALE), clock(60 * hour)[:2], "muted", 11)

    def _edited(self, one: queries.Occurrence | None) -> bool:
        form = self._state.form
        if one is None or not isinstance(form, EditForm):
            return False
        return one.event == form.event and (form.series or one.number == form.number)

    def _line(self, key: str) -> _Line:
        state = self._state
        if key in state.rooms:
            name = tr("{room} ({count} seats)", room=state.rooms[key].name, count=state.rooms[key].seats)
        else:
            name = tr("availability::You") if key == state.me else state.people[key].name
            if state.people[key].firm != state.people[state.me].firm:
                return _Line(name, remark=tr("No information"))
        theirs = [busy for busy in self._taken if key in busy.holders]
        if any(busy.away for busy in theirs):
            return _Line(name, remark=tr("Away all day"), clashes=True)
        shown = Span(start=at(self._day, 60 * self._hours[0]), end=at(self._day, 60 * self._hours[1]))
        clashes = self._slot.minutes > 0 and any(busy.overlaps(self._slot) for busy in theirs)
        return _Line(name, queries.merged(theirs, shown), clashes=clashes)

    def _track(self, rect: QRect) -> QRect:
        """The same with a scroll bar and without, so that the hours above the rows stay true."""
        return QRect(rect.x() + _NAMES, rect.y(), self._rows.width() - _NAMES - _RIGHT - 8, rect.height())

    def _x(self, track: QRect, moment: str) -> int:
        whole = 60 * (self._hours[1] - self._hours[0])
        minutes = minutes_between(at(self._day, 60 * self._hours[0]), moment)
        return track.x() + max(0, min(minutes, whole)) * track.width() // whole

    def _part(self, track: QRect, span: Span) -> QRect:
        left = self._x(track, span.start)
        return QRect(left, track.y(), self._x(track, span.end) - left, track.height())

    def _paint(self, painter: QPainter, rect: QRect, key: str) -> None:
        line, track = self._lines[key], self._track(rect.adjusted(0, -1, 0, 1))
        is_room = key in self._state.rooms
        role = "danger" if line.clashes else "muted" if is_room else "text"
        paint_text(painter, QRect(rect.x() + 6, rect.y(), _NAMES - 12, rect.height()), line.name, role, 12)
        painter.fillRect(self._part(track, self._slot), theme.colour("accent_soft"))
        for minute in range(60 * self._hours[0], 60 * self._hours[1] + 1, 30):
            x, role = self._x(track, at(self._day, minute)), "hover" if minute % 60 else "outline"
            painter.fillRect(x, track.y(), 1, track.height(), theme.colour(role))
        for span in line.busy:
            paint_ground(painter, self._part(track, span).adjusted(0, 7, 0, -7), "faint" if is_room else "accent", 3)
        if line.remark:
            paint_ground(painter, track.adjusted(0, 5, 0, -5), "violet_soft" if line.clashes else "hover", 3)
            paint_text(painter, track.adjusted(8, 0, 0, 0), line.remark, "violet" if line.clashes else "muted", 11)

    def _pressed(self, key: str, point: QPoint, rect: QRect) -> bool:
        track = self._track(rect)
        if track.contains(point):
            halves = (point.x() - track.x()) * 2 * (self._hours[1] - self._hours[0]) // track.width()
            self._on_time(clock(60 * self._hours[0] + 30 * halves))
        return True
