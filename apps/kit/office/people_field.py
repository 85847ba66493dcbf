"""A field of names or addresses, which show as chips. `emails_in` and `people_in` read its text."""

from collections.abc import Collection
from functools import cache, partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QSizePolicy, QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import discard
from deskproof.apps.kit.office.people_chip import HEIGHT, PersonChip, natural_width
from deskproof.apps.kit.office.people_entries import Reading, read_entry
from deskproof.apps.kit.office.people_line import PeopleLine
from deskproof.apps.kit.office.people_suggestions import Suggestions
from deskproof.apps.kit.styles import dress_bar
from deskproof.core.office import OfficeState, Person
from deskproof.core.text import matches, sortable

_GAP = 4
_PITCH = HEIGHT + _GAP
_RIGHT_MARGIN = 24
"""For the caret after a full line, and the scroll bar."""
_MOST_LINES = 4


class PeopleField(QWidget):
    """A comma, a suggestion or leaving the field finishes an entry. A whole address needs no suggestion.

    `leaving_out` has the ids of those who are not suggested, and `any_address` says that the rules take an address
    that is not in the directory.
    """

    def __init__(
        self,
        name: str,
        state: OfficeState,
        text: str = "",
        *,
        hint: str = "",
        leaving_out: Collection[str] = (),
        any_address: bool = False,
    ) -> None:
        super().__init__()
        offered = (person for key, person in state.people.items() if key not in leaving_out)
        self._people = sorted(offered, key=lambda person: (sortable(person.name), person.email))
        self._read = cache(partial(read_entry, state=state, any_address=any_address))
        self._chips: dict[tuple[int, Reading], PersonChip] = {}
        self._lines, self._edge = 1, (theme.look().control - HEIGHT) // 2
        self._line = line = PeopleLine(name, text)
        line.setParent(self)
        line.setPlaceholderText(hint)
        self.text, self.textChanged = line.text, line.textChanged
        self._suggestions = Suggestions(line, self._take)
        self._bar = QScrollBar(Qt.Orientation.Vertical, self)
        dress_bar(self._bar)
        self._bar.hide()
        self.setFocusProxy(line)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        line.entries_changed.connect(self._arrange)
        line.selectionChanged.connect(self._show_selection)
        line.textChanged.connect(self._follow_typing)
        self._bar.valueChanged.connect(self._arrange)

    def accessibleName(self) -> str:
        """For its caption. In the accessibility tree only the editor has the name, so that it finds one control."""
        return self._line.accessibleName()

    def sizeHint(self) -> QSize:
        return QSize(200, min(self._lines, _MOST_LINES) * _PITCH - _GAP + 2 * self._edge)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, HEIGHT + 2 * self._edge)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._line.setGeometry(self.rect())
        self._bar.setGeometry(self.width() - 13, 1, 12, self.height() - 2)
        self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """On a chip."""
        self._line.setFocus(Qt.FocusReason.MouseFocusReason)
        self._line.end(False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._line.selectAll()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta().y()
        self._bar.setValue(self._bar.value() + (turn < 0) - (turn > 0))

    def _arrange(self) -> None:
        """The open entry is placed as the chip that it will be, or leaving would move a button from under a click."""
        readings = [self._read(entry) for entry in self._line.finished_entries()]
        typed = self._line.open_entry().strip()
        places = self._places([*readings, self._read(typed)] if typed else readings)
        if (lines := places[-1].y() // _PITCH + 1 if places else 1) != self._lines:
            self._lines = lines
            self.updateGeometry()
        fitting = max((self.height() - 2 * self._edge + _GAP) // _PITCH, 1)
        self._bar.setRange(0, max(lines - fitting, 0))
        self._bar.setPageStep(fitting)
        self._bar.setVisible(lines > fitting)
        places = [place.translated(0, -self._bar.value() * _PITCH) for place in places]
        showing = {
            (index, reading): place
            for index, (reading, place) in enumerate(zip(readings, places, strict=False))
            if 0 <= place.y() < fitting * _PITCH
        }
        self._show_chips(showing)
        last = places[-1] if places else QRect(self._edge, self._edge, 0, HEIGHT)
        left = last.x() + _GAP + (0 if typed else last.width())
        self._line.room = QRect(left, last.y(), self.width() - left - 14, HEIGHT)
        self._line.update()

    def _places(self, readings: list[Reading]) -> list[QRect]:
        places, x, y = [], self._edge, self._edge
        right, middle = self.width() - _RIGHT_MARGIN, self.width() // 2
        for reading in readings:
            width = min(natural_width(reading), right - self._edge)
            if x + width > right:
                x, y = self._edge, y + _PITCH
            # Programs click a field in its middle, which must not remove anybody.
            if middle - _GAP < x + width < middle + HEIGHT + _GAP:
                width = middle + HEIGHT + _GAP - x
            places.append(QRect(x, y, width, HEIGHT))
            x += width + _GAP
        return places

    def _show_chips(self, places: dict[tuple[int, Reading], QRect]) -> None:
        if list(places) != list(self._chips):
            for chip in self._chips.values():
                discard(chip)
            name = self.accessibleName()
            self._chips = {key: PersonChip(self, name, key[1], partial(self._remove, key[0])) for key in places}
        for key, chip in self._chips.items():
            chip.setGeometry(places[key])
            chip.show()
        self._show_selection()

    def _show_selection(self) -> None:
        for chip in self._chips.values():
            chip.select(self._line.chips_selected())

    def _follow_typing(self) -> None:
        # The suggestions are placed below the field, so it must have its new height first.
        widget = self.parentWidget()
        while widget is not None:
            if layout := widget.layout():
                layout.activate()
            widget = widget.parentWidget()
        self._bar.setValue(self._bar.maximum())
        typed = self._line.open_entry().strip()
        whole = typed.endswith(">") or any(typed.lower() == person.email for person in self._people)
        taken = {self._read(entry).email for entry in self._line.finished_entries()}
        others = (person for person in self._people if person.email not in taken) if typed and not whole else ()
        found = [person for person in others if matches(typed, person.name, person.email)]
        self._suggestions.offer(found)
        if typed and not found and not self._line.hasFocus() and self._read(typed).email:
            self._line.finish()  # Set through accessibility, so nobody will leave the field.

    def _take(self, person: Person) -> None:
        before = self._line.text()[: self._line.open_from()].rstrip()
        self._line.rewrite(f"{before} {person.address}, ".lstrip())

    def _remove(self, index: int) -> None:
        line = self._bar.value()
        self._line.remove(index)
        self._bar.setValue(line)
