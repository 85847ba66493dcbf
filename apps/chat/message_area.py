"""A list of messages with what floats over it: the toolbar of one of them, and the way down to new ones."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget
from shiboken6 import isValid

from deskproof.apps.chat.actions_browsing import SelectMessage
from deskproof.apps.chat.commands import MessageCommands
from deskproof.apps.chat.message_list import MessageList
from deskproof.apps.chat.queries import mentions
from deskproof.apps.chat.state import State
from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import column, discard, frame, row
from deskproof.apps.kit.menu import open_menu, tool_button
from deskproof.apps.kit.store import Store
from deskproof.core.language import ntr, tr

_TOOLBAR_ROOM = 240


class MessageArea(QWidget):
    """The toolbar is the list's sibling, since the accessibility tree gives a list no children but its rows."""

    def __init__(self, store: Store[State], commands: MessageCommands, name: str, *, in_thread: bool) -> None:
        super().__init__()
        self._commands = commands
        self._bar: QFrame | None = None
        self._bar_for: object = None
        self._jump: QPushButton | None = None
        self._menu: QWidget | None = None
        self.list = MessageList(name, lambda text: mentions(store.state, text), store.state.me)
        self.list.on_select = lambda keys: store.dispatch(SelectMessage(keys[0] if keys else None, in_thread))
        self.list.on_open = commands.open
        self.list.on_pill = commands.press_pill
        self.list.on_menu = self._open_menu
        self.list.has_menu = lambda: self._menu is not None and isValid(self._menu) and self._menu.isVisible()
        self.setLayout(column(self.list))

    def place_toolbar(self, key: str | None) -> None:
        """It is removed and not hidden, since a hidden toolbar could still be pressed through AT-SPI."""
        if key is None or key not in self.list.keys or not (body := self.list.body_of(key)).intersects(self.rect()):
            self._drop_toolbar()
            return
        commands = self._commands.for_toolbar(key, lambda: self._open_reactions(key))
        wanted = key, [command.text for command in commands]
        if self._bar is None or self._bar_for != wanted:
            self._drop_toolbar()
            buttons = (tool_button(command, icon_only=True) for command in commands)
            self._bar = frame(row(*buttons, gap=0, margins=1), "popup", tr("Message toolbar"))
            self._bar_for = wanted
            self._bar.setParent(self)
            self._bar.adjustSize()
        rise = max(8, self._bar.height() - 27)  # A tall one would cover the top of the first line.
        top = min(max(body.top() - rise, 0), self.height() - self._bar.height())
        self._bar.move(self.width() - self._bar.width() - 22, top)
        self._bar.show()

    def place_jump(self) -> None:
        """The button that leads down to what arrived out of view."""
        text = ntr("chat::{count} new message", "{count} new messages", self.list.unseen) if self.list.unseen else ""
        if self._jump is not None and self._jump.accessibleName() != text:
            old, self._jump = self._jump, None
            if old.hasFocus():
                self.list.setFocus()
            discard(old)
        if text and self._jump is None:
            self._jump = button(text, self.list.scrollToBottom, "primary", "arrow-down")
            self._jump.setParent(self)
            self._jump.adjustSize()
        if self._jump is not None:
            free = self.width() - self._jump.width()  # To the right where there is room, since most lines end early.
            self._jump.move(max(free // 2, free - _TOOLBAR_ROOM), self.height() - self._jump.height() - 6)
            self._jump.show()

    def open_reactions(self) -> None:
        if self.list.chosen is not None:
            self._open_reactions(self.list.chosen)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """From what floats over the list. The toolbar may slide under the pointer in the middle of a turn."""
        self.list.wheelEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.list.hover(None)

    def _drop_toolbar(self) -> None:
        bar, self._bar = self._bar, None
        if bar is not None:
            if bar.isAncestorOf(self.window().focusWidget() or self):
                self.list.setFocus()
            discard(bar)

    def _open_menu(self, at: QPoint) -> None:
        if (key := self.list.chosen) is not None:
            commands = self._commands.for_menu(lambda: key, self.open_reactions)
            self._menu = open_menu(self, tr("chat::Message actions"), commands, at)

    def _open_reactions(self, key: str) -> None:
        corner = QPoint(self.width() - 200, max(self.list.body_of(key).top(), 0) + 26)
        self._menu = open_menu(self, tr("Reactions"), self._commands.reactions(key), corner)
