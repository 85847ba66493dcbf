"""A finished entry of a field of people."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.office import painting as paint
from deskproof.apps.kit.office.people_entries import Reading
from deskproof.apps.kit.tooltip import Tooltip
from deskproof.core.language import tr

HEIGHT = 22
"""Also the width of the button at its right end."""
_FONT = 12, 500
_LONGEST = 120


def natural_width(reading: Reading) -> int:
    words = QFontMetrics(theme.font(*_FONT)).horizontalAdvance(reading.words[:_LONGEST])
    return _indent(reading) + words + 2 + HEIGHT


def _indent(reading: Reading) -> int:
    return 23 if reading.icon else 9


class PersonChip(QWidget):
    def __init__(self, field: QWidget, name: str, reading: Reading, remove: Callable[[], object]) -> None:
        super().__init__(field)
        self._reading, self._selected = reading, False
        words = reading.words[:_LONGEST]
        self.setAccessibleName(", ".join(filter(None, (words, reading.mark))))
        self._cross = _Cross(self)
        self._cross.setAccessibleName(tr("Remove {person} from {field}", person=words, field=name))
        self._cross.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._cross.clicked.connect(lambda: remove())
        Tooltip(self, lambda: reading.tip)

    def select(self, selected: bool) -> None:
        self._selected = selected
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._cross.setGeometry(self.width() - HEIGHT, 0, HEIGHT, HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        reading = self._reading
        ink, ground = ("on_accent", "accent") if self._selected else paint.inks(reading.tint)
        with QPainter(self) as painter:
            paint.paint_ground(painter, self.rect(), ground, HEIGHT / 2)
            if reading.icon:
                painter.drawPixmap(7, 5, icons.pixmap(reading.icon, ink, 12))
            paint.paint_text(painter, self.rect().adjusted(_indent(reading), 0, -HEIGHT, 0), reading.words, ink, *_FONT)
            painter.drawPixmap(self.width() - HEIGHT + 4, 5, icons.pixmap("x", ink, 12))


class _Cross(QPushButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        """The chip draws it, in its own ink."""
