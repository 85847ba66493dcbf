"""An occurrence in the week or the month. Its board places it, and decides what a drag of it means."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import Details
from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.office.painting import inks, paint_ground, paint_text, two_lines
from deskproof.apps.kit.shapes import corner
from deskproof.core.language import tr

_LINE = 14


def tint(one: Occurrence) -> str:
    if not one.mine:
        return {"declined": "muted", "tentative": "warning"}.get(one.details.reply, "teal")
    return "violet" if one.repeats else "success" if is_bar(one.details) else "accent"


def is_bar(details: Details) -> bool:
    """Whether it lies across days, and not along the hours of one."""
    return details.all_day or details.day != details.last_day


class Tile(QAbstractButton):
    def __init__(self, parent: QWidget, one: Occurrence, *, timed: bool) -> None:
        """`timed` is for a board that does not show the time by where the tile lies."""
        super().__init__(parent)
        self.one, self._room, self._chosen, self._timed = one, "", False, timed
        self.preview: Details | None = None
        """Where a drag would put it."""
        self.setMouseTracking(True)

    def show_occurrence(self, one: Occurrence, name: str, room: str) -> None:
        self.one, self._room = one, room
        self.setAccessibleName(name)
        # A tooltip cannot be set to plain text.
        self.setToolTip(f"<span>{one.details.title.replace('&', '&amp;').replace('<', '&lt;')}</span>")
        self.update()

    def show_chosen(self, chosen: bool) -> None:
        self.setAccessibleDescription(tr("tile::selected") if chosen else tr("tile::not selected"))
        if chosen != self._chosen:
            self._chosen = chosen
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        details = self.preview or self.one.details
        (ink, ground), box = inks(tint(self.one)), self.rect().adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            unanswered = details.reply == "pending"
            paint_ground(painter, box, "surface" if unanswered else ground, 4)
            if not unanswered:
                paint_ground(painter, QRect(box.x(), box.y(), 3, box.height()), ink, 1.5)
            if self._chosen or self.preview or self.hasFocus():
                self._outline(painter, QPen(theme.colour(ink), 2 if self._chosen else 1))
            elif unanswered:
                self._outline(painter, QPen(theme.colour(ink), 1, Qt.PenStyle.DashLine))
            self._paint_words(painter, box.adjusted(7, 0, -3, 0), details, ink)

    def _outline(self, painter: QPainter, pen: QPen) -> None:
        inset = 1 + pen.width() / 2
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), corner(4), corner(4))

    def _paint_words(self, painter: QPainter, box: QRect, details: Details, ink: str) -> None:
        rows = (box.height() - 3) // _LINE
        line = QRect(box.x(), box.y() + 2, box.width(), _LINE) if rows > 1 else QRect(box)
        if self.one.repeats and box.width() > 70:
            middle = line.center().y() if rows < 2 else box.bottom() - 8
            painter.drawPixmap(box.right() - 11, middle - 4, icons.pixmap("repeat", ink, 10))
            line.setWidth(line.width() - (14 if rows < 2 else 0))
        if rows < 2 and not details.all_day and (self._timed or self.preview):
            if details.day != details.last_day and line.width() > 150:
                line.setRight(
                    line.right()
                    - paint_text(painter, line, tr("tile::until {time}", time=details.end[11:]), ink, 11, right=True)
                    - 6
                )
            line.setLeft(line.x() + paint_text(painter, line, details.start[11:], ink, 11) + 4)
        titles = list(filter(None, two_lines(details.title, line.width(), 11, 600))) if rows > 2 else [details.title]
        for title in titles:
            width = paint_text(painter, line, title, ink, 11, 600)
            if details.reply == "declined":
                painter.fillRect(line.x(), line.center().y() + 1, width, 1, theme.colour(ink))
            line.translate(0, _LINE)
        for text in (f"{details.start[11:]}–{details.end[11:]}", self._room)[: max(rows - len(titles), 0)]:
            paint_text(painter, line, text, ink, 11)
            line.translate(0, _LINE)
