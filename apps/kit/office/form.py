"""A form with a title, and buttons to cancel and to submit."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from deskproof.apps.kit.controls import button, label
from deskproof.apps.kit.layout import Part, column, row
from deskproof.apps.kit.panel import Panel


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
        buttons = row(*aside, None, button("Cancel", cancel), self.default)
        self.setLayout(column(label(self.accessibleName(), "heading"), *fields, 4, buttons, gap=12, margins=20))
        return self
