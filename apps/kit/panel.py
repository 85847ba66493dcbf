"""The content of a prompt or a form, apart from how it is put on the screen."""

from collections.abc import Callable
from typing import Any, Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from deskproof.apps.kit.controls import button, label, picture
from deskproof.apps.kit.layout import Part, column, row
from deskproof.core.language import tr

_LONGEST = 100
"""Characters of a title. Many more would push the buttons off the screen."""


class Panel(QFrame):
    def __init__(self, name: str, width: int = 460) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedWidth(width)
        self.default: QPushButton | None = None
        """What Enter presses."""
        self.first: QWidget | None = None
        """What has the keyboard at first; the default button if None."""
        self.on_escape: Callable[[], object] = lambda: None
        """Also what closing its dialog does."""

    def show_state(self, state: Any) -> None:
        """For one that has to follow the state while it is open. The window calls it after every action."""

    def take_focus(self) -> None:
        (self.first or self.default or self).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.on_escape()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.default is not None:
            self.default.click()


def message(icon: str, role: str, headline: str, text: str) -> QBoxLayout:
    """The usual top of a prompt."""
    words = column(label(headline, "heading", wrap=True), label(text, "muted", wrap=True), gap=6)
    return row(column(picture(icon, role, 28), None), (words, 1), gap=16)


class Form(Panel):
    """Enter submits it and Escape cancels it. The window shows why a rule refused it, and what was typed stays."""

    def arrange(
        self,
        *fields: Part,
        submit: tuple[str, Callable[[], object]],
        cancel: Callable[[], object],
        first: QWidget | None = None,
        aside: tuple[Part, ...] = (),
    ) -> "Form":
        """`aside` stands at the left of the buttons."""
        self.first, self.on_escape = first, cancel
        self.default = button(*submit, "primary")
        buttons = row(*aside, None, button(tr("Cancel"), cancel), self.default)
        self.setLayout(column(label(self.accessibleName(), "heading"), *fields, 4, buttons, gap=12, margins=20))
        return self


class UnsavedPrompt(Panel):
    """Save, Discard or Cancel."""

    def __init__(self, title: str, answer: Callable[[Literal["save", "discard", "cancel"]], object]) -> None:
        super().__init__(tr("Unsaved changes"))
        self.on_escape = lambda: answer("cancel")
        discard = button(tr("Discard"), lambda: answer("discard"), "danger")
        cancel = button(tr("Cancel"), self.on_escape)
        self.default = button(tr("Save"), lambda: answer("save"), "primary")
        title = title if len(title) <= _LONGEST else f"{title[:_LONGEST]}…"
        top = message(
            "triangle-alert",
            "warning",
            tr("Save changes to “{title}”?", title=title),
            tr("If you discard them, they are lost."),
        )
        self.setLayout(column(top, row(discard, None, cancel, self.default), gap=22, margins=24))
