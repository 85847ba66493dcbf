"""Labels, buttons and fields that always show text as text, and always have an accessible name."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QBoxLayout, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.layout import column, looks, own_scroll_bar
from deskproof.apps.kit.store import TEXT_LIMIT


def literal(text: str) -> str:
    """For buttons and menus, where Qt would take `&` for a mnemonic."""
    return text.replace("&", "&&")


def label(text: str = "", look: str = "", *, wrap: bool = False) -> QLabel:
    """`look` is a style, such as `title`, `heading`, `strong`, `muted` or `error`."""
    result = looks(QLabel(), look)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setWordWrap(wrap)
    result.setText(text)
    return result


def picture(icon: str, role: str = "muted", size: int = 16) -> QLabel:
    result = QLabel()
    result.setPixmap(icons.pixmap(icon, role, size))
    result.setFixedSize(size, size)
    return result


def button(text: str, on_press: Callable[[], object], look: str = "", icon: str = "") -> QPushButton:
    """`look` is a style, such as `primary`, `danger` or `flat`. `icon` is the name of a Lucide icon."""
    result = looks(QPushButton(), look)
    result.setAccessibleName(text)
    result.setAutoDefault(True)  # Enter presses the focused button, outside dialogs too.
    show_face(result, text, icon)
    result.clicked.connect(lambda: on_press())
    return result


def show_face(on: QPushButton, text: str, icon: str) -> None:
    on.setText(f" {literal(text)}" if text and icon else literal(text))  # Qt has no setting for the gap after an icon.
    ink = "on_accent" if on.property("look") == "primary" else "muted"
    on.setIcon(icons.icon(icon, ink, theme.look().button_icon) if icon else QIcon())


def line_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    """A one-line text field with this accessible name."""
    result = looks(QLineEdit(text), "field")
    result.setAccessibleName(name)
    result.setPlaceholderText(hint)
    return result


class TextArea(QPlainTextEdit):
    def __init__(self, name: str, text: str = "", hint: str = "") -> None:
        super().__init__()
        own_scroll_bar(looks(self, "field"))
        self.setAccessibleName(name)
        self.setPlainText(text)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)

    def prefer_height(self, height: int) -> None:
        """It gives way where its form would not fit the window."""
        self.setMinimumHeight(theme.look().control)
        self.setMaximumHeight(height)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Pasting could double a text until memory ran out. One that is cut is still too long to be saved."""
        cursor = self.textCursor()
        kept = len(self.toPlainText()) - len(cursor.selectedText())
        self.insertPlainText(source.text()[: max(2 * TEXT_LIMIT - kept, 0)])
        self.ensureCursorVisible()


def captioned(control: QWidget) -> QBoxLayout:
    """A form field below its name."""
    return column(label(control.accessibleName(), "strong"), control, gap=5)
