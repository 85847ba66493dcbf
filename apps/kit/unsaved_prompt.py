"""Save, Discard or Cancel."""

from collections.abc import Callable
from typing import Literal

from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import column, row
from deskproof.apps.kit.panel import Panel, message

_LONGEST = 100
"""Characters of a title. Many more would push the buttons off the screen."""


class UnsavedPrompt(Panel):
    def __init__(self, title: str, answer: Callable[[Literal["save", "discard", "cancel"]], object]) -> None:
        super().__init__("Unsaved changes")
        self.on_escape = lambda: answer("cancel")
        discard = button("Discard", lambda: answer("discard"), "danger")
        cancel = button("Cancel", self.on_escape)
        self.default = button("Save", lambda: answer("save"), "primary")
        title = title if len(title) <= _LONGEST else f"{title[:_LONGEST]}…"
        top = message("triangle-alert", "warning", f"Save changes to “{title}”?", "If you discard them, they are lost.")
        self.setLayout(column(top, row(discard, None, cancel, self.default), gap=22, margins=24))
