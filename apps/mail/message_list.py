"""The list of messages. A row's picture ticks it, its star stars it, and the selection can be dragged."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from deskproof.apps.kit import theme
from deskproof.apps.kit.office import painting as paint
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.apps.mail.queries import Row
from deskproof.core.language import tr

_HEIGHT = 72
_DRAG_REACH = 16


def _picture(row: QRect) -> QRect:
    return QRect(row.x() + 16, row.y() + (row.height() - 50) // 2, 32, 32)


def _star(row: QRect) -> QRect:
    return QRect(row.right() - 30, row.center().y() - 10, 28, 24)


def _name(row: Row) -> str:
    message = row.message
    marks = {
        tr("unread"): not message.read,
        tr("starred"): message.starred,
        tr("mark::attachment"): message.files,
        tr("mail::in {folder}", folder=row.folder): row.folder,
        tr("answered"): row.answered,
    }
    return " · ".join((row.who[:200], message.subject, row.when, *(mark for mark, shown in marks.items() if shown)))


class MessageList(RecordList):
    def __init__(self, on_star: Callable[[str], object]) -> None:
        self._height = theme.row_height(_HEIGHT)
        super().__init__(tr("mail::Messages"), self._height, self._paint, several=True)
        self.on_drag: Callable[[QPoint | None], object] = lambda at: None
        """With a point of the screen, and with None when the drag ends."""
        self.on_drop: Callable[[QPoint], object] = lambda at: None
        self.on_press = self._pressed
        self.content_of = lambda key: (self._rows[key], key in self._ticked)
        self._on_star = on_star
        self._rows: Mapping[str, Row] = {}
        self._row_names: dict[str, str] = {}
        self._ticked: Sequence[str] = ()
        self._grip: QPoint | None = None
        self._dragging = False

    def show_messages(self, rows: Mapping[str, Row], selected: Sequence[str], arrived: Sequence[str]) -> None:
        """A list that was scrolled keeps its rows where they are, though some have `arrived` above them."""
        bar = self.verticalScrollBar()
        offset = bar.value()
        top = self.keys[offset // self._height] if arrived and offset else None
        if rows is not self._rows:
            self._rows, self._row_names, seen = rows, {}, Counter[str]()
            for key, row in rows.items():
                seen[name := _name(row)] += 1
                self._row_names[key] = name if seen[name] == 1 else f"{name} · {seen[name]}"
        self._ticked = selected if len(selected) > 1 else ()
        self.show_rows(self._row_names, selected)
        if top is not None and top in rows:
            bar.setValue(self.keys.index(top) * self._height + offset % self._height)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._grip is not None and event.buttons() & Qt.MouseButton.LeftButton:
            self._dragging |= (event.position().toPoint() - self._grip).manhattanLength() > _DRAG_REACH
            if self._dragging:
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                self.on_drag(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragging, self._grip = self._dragging, False, None
        if dragged:
            self.viewport().unsetCursor()
            self.on_drag(None)
            self.on_drop(event.globalPosition().toPoint())
        else:
            super().mouseReleaseEvent(event)

    def _pressed(self, key: str, at: QPoint, row: QRect) -> bool:
        if _star(row).contains(at) and self._rows[key].message.folder != "drafts":
            self._on_star(key)
        elif _picture(row).contains(at):
            ticked = set(self.selected()) ^ {key}
            self.on_select(tuple(one for one in self.keys if one in ticked))
        else:
            self._grip = at
            return False
        return True

    def _paint(self, painter: QPainter, rect: QRect, key: str) -> None:
        row = self._rows[key]
        message, picture, star = row.message, _picture(rect), _star(rect)
        weight = 400 if message.read else 600
        if not message.read:
            paint.paint_ground(painter, QRect(rect.x() + 5, picture.y() + 13, 7, 7), "accent", 3.5)
        if row.answered:
            paint.paint_icon(painter, picture.x() + 8, min(picture.bottom() + 15, rect.bottom() - 7), "reply")
        if key in self._ticked:
            paint.paint_ground(painter, picture, "accent", 16)
            paint.paint_icon(painter, picture.x() + 8, picture.y() + 16, "check", "on_accent")
        else:
            paint.paint_avatar(painter, picture, row.who.removeprefix(tr("To: {names}", names="")))
        pitch = theme.row_height(20)
        line = QRect(rect.x() + 58, rect.y() + (rect.height() - 3 * pitch) // 2 + 1, rect.width() - 66, pitch)
        taken = paint.paint_text(painter, line, row.when, "muted", 12, right=True)
        paint.paint_text(painter, line.adjusted(0, 0, -taken - 8, 0), row.who, weight=max(weight, 500))
        line.translate(0, pitch)
        if message.folder != "drafts":
            ink = "warning" if message.starred else "faint"
            paint.paint_icon(painter, star.x() + 6, line.y() + pitch // 2, "star", ink, filled=message.starred)
        if message.files:
            paint.paint_icon(painter, star.x() - 14, line.y() + pitch // 2, "paperclip")
        subject = line.adjusted(0, 0, -42 if message.files else -22, 0)
        paint.paint_text(painter, subject, message.subject, "text" if message.read else "accent_text", weight=weight)
        line.translate(0, pitch)
        if row.folder:
            chip = row.folder if len(row.folder) <= 20 else f"{row.folder[:19]}…"
            width = paint.paint_chip(
                painter, line.right() - paint.chip_width(chip), line.y() + pitch // 2 + 1, chip, "muted"
            )
            line.adjust(0, 0, -width - 6, 0)
        paint.paint_text(painter, line, message.body, "muted", 12)
