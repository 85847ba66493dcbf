"""The editor within a field of people."""

from typing import cast

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTextLayout
from PySide6.QtWidgets import QLineEdit, QStyle, QStyleOptionFrame

from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import looks
from deskproof.apps.kit.office.painting import paint_text
from deskproof.core.office import SEPARATORS, entries_in

_LEAVING = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.MouseFocusReason
"""A prompt or another window that takes the keyboard must not cut a name in two."""


class PeopleLine(QLineEdit):
    """Holds the whole list as typed, so selecting all, pasting, undoing and accessibility work as in any field.

    It draws only the open entry, the one that is being typed, and keeps the caret there. The others are chips.
    """

    entries_changed = Signal()

    def __init__(self, name: str, text: str) -> None:
        super().__init__()
        looks(self, "field").setAccessibleName(name)
        self.setMaxLength(4000)
        self.setText(text)
        self.room = QRect()
        """Where the open entry is drawn."""
        self._finished: str | None = text
        """The text when its last entry was finished without a comma, for as long as it stays so."""
        self._was_selected = False
        self._composing = ""
        """What an input method has not committed yet."""
        self.textEdited.connect(self._begin_next)
        self.textChanged.connect(self._changed)
        self.cursorPositionChanged.connect(self._keep_to_open_entry)
        self.selectionChanged.connect(self._keep_to_open_entry)

    def open_from(self) -> int:
        """Where the open entry starts: at the end of the text, if there is none."""
        text, entries = self.text(), entries_in(self.text())
        if text == self._finished or not entries or entries[-1].end() < len(text):
            return len(text)
        return len(text) - len(entries[-1][0].lstrip())

    def open_entry(self) -> str:
        return self.text()[self.open_from() :]

    def finished_entries(self) -> list[str]:
        entries = [entry[0].strip() for entry in entries_in(self.text())]
        return entries[:-1] if self.open_entry() else entries

    def chips_selected(self) -> bool:
        return self.selectionStart() == 0

    def finish(self) -> None:
        self._finished = self.text()
        self.end(False)
        self.entries_changed.emit()

    def remove(self, index: int) -> None:
        kept = [entry for at, entry in enumerate(self.finished_entries()) if at != index]
        self.rewrite("".join(f"{entry}, " for entry in kept) + self.open_entry())

    def rewrite(self, text: str) -> None:
        """Unlike `setText`, it can be undone."""
        self.selectAll()
        self.insert(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at_start = not self.hasSelectedText() and self.cursorPosition() <= self._caret_at(self.open_from())
        if event.key() == Qt.Key.Key_Backspace and at_start:
            self.remove(len(self.finished_entries()) - 1)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = event.preeditString()
        super().inputMethodEvent(event)
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _LEAVING:
            self.end(False)  # Tab would select all, and the next letter would wipe out the list.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in _LEAVING:
            self.finish()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setCursorPosition(self._under(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.cursorForward(True, self._under(event) - self.cursorPosition())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """It selects the open entry, or else everything, so that a triple click and typing replace the list."""
        start = self._caret_at(self.open_from()) if self.open_entry() else 0
        self.setSelection(start, self.maxLength())

    def paintEvent(self, event: QPaintEvent) -> None:
        option, start = QStyleOptionFrame(), self._caret_at(self.open_from())
        self.initStyleOption(option)
        layout, corner = self._laid_out()
        selection = QTextLayout.FormatRange()
        if self.hasSelectedText():
            selection.start = max(self.selectionStart() - start, 0)
            selection.length = self.selectionEnd() - start - selection.start
            selection.format.setBackground(theme.colour("accent"))
            selection.format.setForeground(theme.colour("on_accent"))
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            painter.setClipRect(self.room)
            if not self.text() and not self._composing:
                paint_text(painter, self.room, self.placeholderText(), "faint")
            painter.setPen(theme.colour("text"))
            layout.draw(painter, corner, [selection])
            if self.hasFocus() and not self.hasSelectedText():
                layout.drawCursor(painter, corner, self.cursorPosition() - start + len(self._composing))

    def _caret_at(self, index: int) -> int:
        """Qt counts a letter beyond the basic plane as two."""
        return len(self.text()[:index].encode("utf-16-le", "surrogatepass")) // 2

    def _laid_out(self) -> tuple[QTextLayout, QPointF]:
        """The open entry, and where it starts: further left than its room, if the caret would not show otherwise."""
        layout = QTextLayout(self.open_entry(), self.font())
        within = max(self.cursorPosition() - self._caret_at(self.open_from()), 0)
        layout.setPreeditArea(within, self._composing)
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()
        caret, _ = cast(tuple[float, int], line.cursorToX(within + len(self._composing)))
        left = self.room.x() - max(caret + 2 - self.room.width(), 0)
        return layout, QPointF(left, self.room.y() + (self.room.height() - line.height()) // 2)

    def _under(self, event: QMouseEvent) -> int:
        layout, corner = self._laid_out()
        return self._caret_at(self.open_from()) + layout.lineAt(0).xToCursor(event.position().x() - corner.x())

    def _begin_next(self, text: str) -> None:
        """What is typed after a chip is the next entry, and gets the comma that the user never had to type."""
        before = self._finished
        if before and not self._was_selected and text.startswith(before):
            joined = len(entries_in(f"{before}x")) == len(entries_in(before))
            if joined and not (added := text[len(before) :]).startswith(tuple(SEPARATORS)):
                self.setText(f"{before}, {added}")

    def _changed(self) -> None:
        self._finished = None
        self.entries_changed.emit()

    def _keep_to_open_entry(self) -> None:
        """The chips are selected all together or not at all."""
        start, self._was_selected = self._caret_at(self.open_from()), self.hasSelectedText()
        if not self.hasSelectedText():
            if self.cursorPosition() < start:
                self.setCursorPosition(start)
        elif 0 < self.selectionStart() < start or self.selectionEnd() < start:
            end = max(self.selectionEnd(), start)
            self.setCursorPosition(end)
            self.cursorBackward(True, end - start)
        self.update()
