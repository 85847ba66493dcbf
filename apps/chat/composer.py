"""The box in which a message or a reply is written."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from deskproof.apps.chat.queries import by_name, typing_mark
from deskproof.apps.chat.state import State
from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import TextArea
from deskproof.apps.kit.layout import column, row
from deskproof.apps.kit.menu import Command, open_menu, tool_button
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.store import Store
from deskproof.core.language import tr
from deskproof.core.rules import Action


class MessageField(TextArea):
    """Enter sends, and Shift+Enter starts a new line."""

    def __init__(self, name: str, on_enter: Callable[[], object]) -> None:
        super().__init__(name)
        self._on_enter = on_enter

    def show_text(self, text: str) -> None:
        """With the caret at its end."""
        self.clear()
        self.insertPlainText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._on_enter()
        else:
            super().keyPressEvent(event)


class Composer(QFrame):
    """`drafts` keeps what is not yet sent by where it would go, so that text never follows the user elsewhere."""

    def __init__(
        self,
        store: Store[State],
        names: tuple[str, str, str],
        action: Callable[[str, str], Action],
        drafts: dict[str, str],
    ) -> None:
        """`names` are those of the field, and of the buttons that mention and send."""
        super().__init__()
        self._store, self._action, self._drafts = store, action, drafts
        self._target = ""
        self._field = MessageField(names[0], self._send)
        self._field.setFixedHeight(height := 2 * theme.look().control + 4)
        self._field.textChanged.connect(self._keep_draft)
        mention = tool_button(Command(names[1], self._offer_people, "at-sign"), icon_only=True)
        send = tool_button(Command(names[2], self._send, "send-horizontal"), "primary", icon_only=True)
        self._typing = Elided("", "small")
        self._typing.setFixedHeight(18)  # Its line is always kept free, so that a mark moves nothing.
        writing = row(self._field, column(mention, None, send, gap=0), gap=6)
        self.setLayout(column(writing, self._typing, gap=0, margins=(14, 4, 14, 0)))
        self.setFixedHeight(height + 18 + theme.spaced(4))
        self.setFocusProxy(self._field)

    def aim(self, target: str, hint: str) -> None:
        if hint != (before := self._field.placeholderText()):
            self._field.setPlaceholderText(hint)
            if before:  # Qt does not repaint when one placeholder takes another's place.
                self._field.viewport().update()
        self._typing.setText(typing_mark(self._store.state, target))
        if target != self._target:
            self._target = target
            if (draft := self._drafts.get(target, "")) != self._field.toPlainText():
                self._field.show_text(draft)

    def _keep_draft(self) -> None:
        self._drafts[self._target] = self._field.toPlainText()

    def _send(self) -> None:
        if self._store.dispatch(self._action(self._target, self._field.toPlainText())):
            self._field.clear()

    def _offer_people(self) -> None:
        state = self._store.state
        names = (state.people[key].name for key in by_name(state, list(state.people)) if key != state.me)
        commands = [Command(name, partial(self._mention, name)) for name in names]
        open_menu(self, tr("People to mention"), commands, QPoint(self.width() - 260, 0))

    def _mention(self, name: str) -> None:
        self._field.insertPlainText(f"@{name} ")
        self._field.setFocus()
