"""A list of messages, each as tall as its text."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent

from deskproof.apps.chat.message_painter import DIVIDER, Mentions, MessagePainter
from deskproof.apps.chat.queries import Row, row_names
from deskproof.apps.kit.office.record_list import Delegate, Index, RecordList

_SCROLL_BAR = 12
"""Always left free, so that the bar's coming and going wraps nothing anew."""


class MessageList(RecordList):
    def __init__(self, name: str, mentions: Mentions, me: str) -> None:
        super().__init__(name, 1, lambda painter, rect, key: None)
        self.on_pill: Callable[[str, str | None], object] = lambda key, reaction: None
        """On a click on a reaction, or with None on the count of replies."""
        self.on_move: Callable[[], object] = lambda: None
        """When the rows have moved, or the pointer has come to another."""
        self.has_menu: Callable[[], bool] = lambda: False
        """Whether a menu is open for one of the messages."""
        self.rows: Mapping[str, Row] = {}
        self.chosen: str | None = None
        self.hovered: str | None = None
        self.beside: str | None = None
        """The message whose thread is open, which is kept in view while none is chosen."""
        self.painter: MessagePainter | None = None
        """None until the width is known."""
        self.unseen = 0
        """How many messages have arrived below since the list was last at its end."""
        self._mentions, self._me = mentions, me
        self._subject: object = None
        self._from_end = False
        self._pressed_pill = False
        self.on_press, self.content_of = self._press, self._shown_of
        self.setUniformItemSizes(False)
        self.setItemDelegate(Delegate(self, self._size, self._paint))
        self.verticalScrollBar().setSingleStep(24)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def show_messages(self, subject: object, rows: Mapping[str, Row], chosen: str | None, *, from_end: bool) -> None:
        """With another `subject` the list starts afresh: at its end if `from_end`, or else at its top."""
        chosen = chosen if chosen in rows else None
        fresh = subject != self._subject
        authors = [row.message.author for key, row in rows.items() if key not in self.rows]
        changed, moved = list(rows.items()) != list(self.rows.items()), chosen != self.chosen
        follows = changed and self._at_end() and not (authors and self._in_use(chosen))
        offset, hovered, unseen = self.verticalScrollBar().value(), self.hovered, self.unseen
        self._subject, self._from_end, self.rows, self.chosen = subject, from_end, rows, chosen
        self.hovered = None
        same_keys = list(rows) == self.keys
        self.show_rows(row_names(rows), [chosen] if chosen else [])
        if changed and same_keys:
            self.doItemsLayout()
            self.painted.repaint_all()
        if from_end and (fresh or self._me in authors or follows):
            self.scrollToBottom()
        elif fresh:
            self.scrollToTop()
        if fresh or (moved and chosen):
            self._reveal_anchor()
        if not fresh and hovered in rows and self.verticalScrollBar().value() == offset:
            self.hovered = hovered
            self.painted.repaint_changed()
        self.unseen = 0 if fresh or not from_end or self._at_end() else unseen + len(authors)

    def body_of(self, key: str) -> QRect:
        """The row without its divider."""
        rect = self.visualRect(self.model().index(self.keys.index(key), 0))
        return rect.adjusted(0, DIVIDER if self.rows[key].divider else 0, 0, 0)

    def hover(self, key: str | None) -> None:
        if key != self.hovered:
            self.hovered = key
            self.painted.repaint_changed()
            self.on_move()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self.hover(self.keys[index.row()] if index.isValid() else None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._pressed_pill:  # Qt would take it for another press, which would undo the first.
            super().mouseDoubleClickEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end, anchor = self._at_end(), self._anchor()
        body = self.body_of(anchor) if anchor else None
        in_view = body is not None and body.bottom() > 0 and body.top() < event.oldSize().height()
        first, width = self.painter is None, self.width() - _SCROLL_BAR
        if self.painter is None or self.painter.width != width:
            self.painter = MessagePainter(width, self._mentions)
            self.doItemsLayout()
        super().resizeEvent(event)
        if self._from_end and (at_end or first):
            self.scrollToBottom()
        if in_view or first:
            self._reveal_anchor()
        self.on_move()

    def _size(self, index: Index) -> QSize:
        return QSize(20, self.painter.height(self.rows[self.keys[index.row()]]) if self.painter else 1)

    def _paint(self, painter: QPainter, rect: QRect, index: Index) -> None:
        key = self.keys[index.row()]
        self.painted.note(index.row())
        if self.painter:
            self.painter.paint(painter, rect, self.rows[key], self._ground(key))

    def _shown_of(self, key: str) -> object:
        return (row := self.rows[key]), self._ground(key), list(self._mentions(row.message.text))

    def _ground(self, key: str) -> str | None:
        return "accent_soft" if key == self.chosen else "window" if key == self.hovered else None

    def _at_end(self) -> bool:
        return self.verticalScrollBar().value() == self.verticalScrollBar().maximum()

    def _in_use(self, chosen: str | None) -> bool:
        """The user is at work on a message, and the next click would miss it if the rows moved."""
        in_view = chosen is not None and chosen in self.rows and self.body_of(chosen).intersects(self.rect())
        return in_view or self.hovered is not None or self.has_menu()

    def _anchor(self) -> str | None:
        return next((key for key in (self.chosen, self.beside) if key in self.keys), None)

    def _reveal_anchor(self) -> None:
        if (anchor := self._anchor()) is not None:
            self.scrollTo(self.model().index(self.keys.index(anchor), 0))

    def _scrolled(self) -> None:
        self.painted.repaint_all()
        self.hovered = None
        if self._at_end():
            self.unseen = 0
        self.on_move()

    def _press(self, key: str, at: QPoint, rect: QRect) -> bool:
        pills = self.painter.pills(self.rows[key], rect.y() - 1) if self.painter else ()
        pill = next((pill for pill in pills if pill.rect.contains(at)), None)
        self._pressed_pill = pill is not None
        if pill is not None:
            self.on_pill(key, pill.reaction)
        return pill is not None
