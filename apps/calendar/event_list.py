"""Occurrences as rows: the agenda, the invitations and the results of a search."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from deskproof.apps.calendar.commands import Commands
from deskproof.apps.calendar.queries import Occurrence, names
from deskproof.apps.calendar.state import REPLIES, Span, State
from deskproof.apps.calendar.tile import tint
from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import column, looks
from deskproof.apps.kit.office.painting import chip_width, inks, paint_chip, paint_ground, paint_icon, paint_text
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.core.dates import SHORT_WEEKDAYS, full_day, short_day, weekday
from deskproof.core.language import tr
from deskproof.core.text import with_commas

_CHIPS = {"pending": "accent", "accepted": "success", "tentative": "warning", "declined": "muted"}


class EventList(QFrame):
    def __init__(self, name: str, empty: str, commands: Commands, state: State) -> None:
        super().__init__()
        self._state = state
        self._ones: dict[str, Occurrence] = {}
        self._names: dict[str, str] = {}
        self._list = rows = RecordList(name, theme.row_height(48), self._paint, empty=empty)
        rows.on_select = lambda keys: commands.select(self._ones[keys[0]] if keys else None)
        rows.on_open = lambda key: commands.open(self._ones[key])
        rows.on_menu = lambda point: commands.menu(rows, point)
        looks(self, "surface").setLayout(column(rows, margins=6))
        self.setFocusProxy(rows)

    def show_occurrences(self, state: State, period: Span, occurrences: Sequence[Occurrence]) -> None:
        self._state, self._ones, self._names = state, {one.key: one for one in occurrences}, names(occurrences)

    def show_selection(self, key: str | None) -> None:
        self._list.show_rows(self._names, [key] if key else [])

    def _paint(self, painter: QPainter, rect: QRect, key: str) -> None:
        one, state = self._ones[key], self._state
        details, middle = one.details, rect.center().y() + 1
        upper, lower = QRect(rect.x() + 12, middle - 18, 150, 18), QRect(rect.x() + 12, middle, 150, 18)
        is_today = details.day == state.now[:10]
        paint_text(painter, upper, full_day(details.day), "accent_text" if is_today else "text")
        paint_text(painter, lower, _hours(one), "muted", 12)
        paint_ground(painter, QRect(rect.x() + 168, middle - 16, 3, 32), inks(tint(one))[0], 1.5)
        right = rect.right() - 10
        if not one.mine:
            reply = tr(REPLIES[details.reply]).capitalize()
            right -= chip_width(reply)
            paint_chip(painter, right, middle, reply, _CHIPS[details.reply])
        if one.repeats:
            right -= 24
            paint_icon(painter, right, middle, "repeat")
        for line in (upper, lower):
            line.setRect(rect.x() + 182, line.y(), right - rect.x() - 190, line.height())
        paint_text(painter, upper, details.title, "muted" if details.reply == "declined" else "text", weight=600)
        people = [state.people[key].name for key in details.attendees] if one.mine else []
        parts = (
            state.rooms[details.room].name if details.room else "",
            with_commas(people)
            if one.mine
            else tr("event::From {organiser}", organiser=state.people[details.organiser].name),
        )
        paint_text(painter, lower, " · ".join(filter(None, parts)), "muted", 12)


def _without_year(day: str) -> str:
    return tr("{weekday} {date}", weekday=SHORT_WEEKDAYS[weekday(day)], date=short_day(day))


def _hours(one: Occurrence) -> str:
    details = one.details
    last = "" if details.day == details.last_day else _without_year(details.last_day)
    if details.all_day:
        return tr("All day, to {day}", day=last) if last else tr("All day")
    return f"{details.start[11:]}–{last} {details.end[11:]}".replace("– ", "–")
