"""A date field's button, and the month that it opens."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QPushButton

from deskproof.apps.calendar.mini_month import MiniMonth
from deskproof.apps.calendar.queries import month_start
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, row
from deskproof.apps.kit.menu import Command, tool_button
from deskproof.apps.kit.popup import Popup
from deskproof.core.dates import add_days, full_day, parse_day
from deskproof.core.language import tr
from deskproof.core.rules import Refused

_DAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -7, Qt.Key.Key_Down: 7}
_MONTHS: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class DatePicker(Popup):
    """Opens when made, at the day that the field holds, and writes the chosen day into it."""

    def __init__(self, field: QLineEdit, today: str) -> None:
        super().__init__(field)
        self._field = field
        self._month = month = MiniMonth(today, lambda day: self._month.show_day(day))
        try:
            month.show_day(parse_day(field.text(), today))
        except Refused:
            month.show_day(today)
        month.days.on_press = lambda day, at, cell: self._pick(day)
        # AT-SPI toggles a day, so choosing the one that is marked leaves none selected.
        month.days.on_select = lambda days: self._pick(days[0] if days else month.day)
        month.days.installEventFilter(self)
        box = frame(column(month, margins=8), "popup", tr("Date picker"))
        self.open(box, box.sizeHint().width(), box.sizeHint().height())
        month.days.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The list would select with every key, and to select is to choose."""
        if watched is self._field or not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return super().eventFilter(watched, event)
        key, month = event.key(), self._month
        if key in _DAYS:
            month.show_day(add_days(month.day, _DAYS[key]))
        elif key in _MONTHS:
            month.show_day(month_start(month.day, _MONTHS[key]))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._pick(month.day)
        return key not in (Qt.Key.Key_Escape, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)

    def focusNextPrevChild(self, forward: bool) -> bool:
        stops = [*self.findChildren(QPushButton), self._month.days]
        current = next((index for index, stop in enumerate(stops) if stop is self.focusWidget()), 0)
        stops[(current + (1 if forward else -1)) % len(stops)].setFocus()
        return True

    def _pick(self, day: str) -> bool:
        self.dismiss()
        self._field.setText(full_day(day))
        self._field.setFocus()
        return True


def with_picker(field: QLineEdit, today: str) -> QBoxLayout:
    """The field below its name, with the button beside it."""
    name = field.accessibleName()
    field.setMinimumWidth(field.fontMetrics().horizontalAdvance(full_day("2027-12-22")) + 24)
    pick = Command(tr("Pick {field}", field=name.lower()), partial(DatePicker, field, today), "calendar", "Alt+Down")
    opener = tool_button(pick, icon_only=True)
    opener.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes from a date straight to its time.
    QShortcut(QKeySequence(pick.keys), field, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(pick.trigger)
    return column(label(name, "strong"), row((field, 1), opener, gap=2), gap=5)
