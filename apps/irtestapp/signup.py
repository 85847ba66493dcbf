"""The parts that the two sign-up forms share."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from deskproof.apps.irtestapp.state import Signup
from deskproof.apps.kit.controls import captioned, label, line_field
from deskproof.apps.kit.layout import Part, column, frame
from deskproof.apps.kit.panel import message


class PersonFields(QFrame):
    def __init__(self, form: Signup, commit: Callable[[str, str], object]) -> None:
        super().__init__()
        self._commit = commit
        self._name = line_field("Full name", form.name)
        self._email = line_field("Email", form.email, "name@example.com")
        for field in (self._name, self._email):
            field.returnPressed.connect(self.commit)
        self.setLayout(column(captioned(self._name), captioned(self._email), gap=16))
        self.setFocusProxy(self._name)

    def commit(self) -> None:
        self._commit(self._name.text(), self._email.text())


def card(*content: Part) -> QFrame:
    return frame(column(*content, gap=16, margins=24), "card")


def receipt(headline: str, form: Signup) -> QFrame:
    top = message("circle-check", "success", headline, f"A confirmation is on its way to {form.email[:120]}.")
    return card(top, label(f"{form.name[:120]}  ·  {form.choice}", "strong", wrap=True))
