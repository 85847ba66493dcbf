"""An attachment: its tile, and the viewer that shows it."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from deskproof.apps.kit.controls import TextArea, button, label, picture
from deskproof.apps.kit.layout import column, frame, row
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.panel import Panel
from deskproof.apps.mail.queries import file_size
from deskproof.apps.mail.state import File


def _heading(file: File, look: str) -> tuple[QFrame, ...]:
    icon = ("file-spreadsheet", "success") if file.name.endswith((".xlsx", ".csv")) else ("file-text", "accent_text")
    return picture(*icon, 20), Elided(file.name, look), label(file_size(file.size), "small")


def tile(file: File, verb: str, on_press: Callable[[], object]) -> QFrame:
    """Its one button is called `Preview Budget.xlsx`, or whatever the verb is."""
    act = button(verb, on_press, "link")
    act.setAccessibleName(f"{verb} {file.name}")
    return frame(row(*_heading(file, ""), None, act, margins=(10, 3, 4, 3)), "card")


class PreviewPanel(Panel):
    def __init__(self, file: File, close: Callable[[], object]) -> None:
        super().__init__("Attachment preview", 620)
        self.on_escape, self.default = close, button("Close", close, "primary")
        contents = TextArea("Contents", file.text)
        contents.setReadOnly(True)
        contents.setFixedHeight(340)
        self.setLayout(
            column(row(*_heading(file, "heading"), None), contents, row(None, self.default), gap=12, margins=20)
        )
