"""A command is declared once, and appears in the menu bar, the toolbar and context menus, and as a shortcut."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from deskproof.apps.kit.controls import button
from deskproof.apps.kit.menu import Item, Menu


class Command(NamedTuple):
    text: str
    run: Callable[[], object]
    icon: str = ""
    keys: str = ""
    """Such as `Ctrl+N` or `Del`. A field that has the keyboard keeps the keys that it uses itself."""
    enabled: Callable[[], bool] = lambda: True

    def trigger(self) -> None:
        """AT-SPI can press a disabled button, so the condition is asked again."""
        if self.enabled():
            self.run()


def open_menu(anchor: QWidget, name: str, commands: Iterable[Command | None], at: QPoint | None = None) -> Menu | None:
    """None is a separator. `at` is a point of `anchor`, for a context menu."""
    if not anchor.isVisible():  # The click that asked for it brought up a prompt.
        return None
    return Menu(anchor, name, [c and Item(c.text, c.trigger, c.icon, c.enabled(), c.keys) for c in commands], at)


def tool_button(command: Command, look: str = "flat", *, icon_only: bool = False) -> QPushButton:
    """It never takes the keyboard on a click, so the list or field that had it keeps it."""
    result = button(command.text, command.trigger, look, command.icon)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon_only:
        result.setText("")
        result.setToolTip(f"{command.text} ({command.keys})" if command.keys else command.text)
    return result
