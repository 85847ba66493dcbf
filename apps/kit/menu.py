"""Commands, and the menus and buttons that offer them.

A menu is drawn inside the window. Unlike a QMenu it takes no keyboard grab, and its items are in the tree.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton, QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import button, label, show_face
from deskproof.apps.kit.layout import column, frame, row, rule, scrolling
from deskproof.apps.kit.popup import Popup
from deskproof.core.synonyms import shown_for

_TALLEST = 480


class Command(NamedTuple):
    """A command is declared once, and appears in the menu bar, the toolbar and context menus, and as a shortcut."""

    text: str
    run: Callable[[], object]
    icon: str = ""
    keys: str = ""
    """Such as `Ctrl+N` or `Del`. A field that has the keyboard keeps the keys that it uses itself."""
    enabled: Callable[[], bool] = lambda: True

    @property
    def label(self) -> str:
        """What shows for it. One that has no keys may be named after data, such as a folder, and keeps its text."""
        return shown_for(self.text, theme.look().arrangement.synonyms) if self.keys else self.text

    def trigger(self) -> None:
        """AT-SPI can press a disabled button, so the condition is asked again."""
        if self.enabled():
            self.run()


class Menu(Popup):
    """Opens when made, below `anchor` or at a point of it."""

    def __init__(self, anchor: QWidget, name: str, items: Iterable[Command | None], at: QPoint | None = None) -> None:
        super().__init__(anchor)
        self._buttons: list[QPushButton] = []
        self._typed = ""
        self.neighbours: Sequence[QPushButton] = ()
        """The other titles of a menu bar, from the next one round: a click on one, or Left or Right, goes there."""
        content = frame(column(*(self._button(item) if item else rule() for item in items), gap=1))
        self._area = scrolling(content)
        box = frame(column(self._area, margins=4), "popup", name)
        wanted = content.sizeHint()
        width = max(wanted.width() + 24, 160 if at else anchor.width())
        self.open(box, width, min(wanted.height() + 10, _TALLEST), at)
        self._focus(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self._anchor and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.text() == " " and self._typed and self._seek(f"{self._typed} "):
                return True
            return self._steer(event.key())  # An item would keep the arrows to itself, and let them leave the menu.
        return super().eventFilter(watched, event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self.childAt(at) is None:
            self.dismiss()
            for title in self.neighbours:
                if title.rect().contains(title.mapFrom(title.window(), at)):
                    title.click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif (letter := event.text().casefold()).strip() and not self._seek(self._typed + letter):
            self._seek(letter)

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._focus(self._current() + (1 if forward else -1))
        return True

    def _button(self, item: Command) -> QPushButton:
        result = button(item.label, partial(self._choose, item), "item", _beside_words(item.icon))
        result.setEnabled(item.enabled())
        result.installEventFilter(self)
        if item.keys:
            result.setLayout(row(None, label(item.keys, "small"), margins=(0, 0, 10, 0)))
            result.setMinimumWidth(result.sizeHint().width() + result.fontMetrics().horizontalAdvance(item.keys) + 34)
        if item.enabled():
            self._buttons.append(result)
        return result

    def _seek(self, start: str) -> bool:
        """Goes to an item that begins so. A first letter goes on to the next such item."""
        first, count = self._current() + (len(start) == 1), len(self._buttons)
        for index in range(first, first + count):
            if self._buttons[index % count].accessibleName().casefold().startswith(start):
                self._focus(index)
                self._typed = start
                return True
        return False

    def _steer(self, key: int) -> bool:
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return self.focusNextPrevChild(key == Qt.Key.Key_Down)
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            if self.neighbours:
                self.dismiss()
                self.neighbours[0 if key == Qt.Key.Key_Right else -1].click()
            return True
        return False

    def _current(self) -> int:
        return next((index for index, item in enumerate(self._buttons) if item is self.focusWidget()), 0)

    def _focus(self, index: int) -> None:
        if not self._buttons:
            self.setFocus()
            return
        item = self._buttons[index % len(self._buttons)]
        item.setFocus()
        self._area.ensureWidgetVisible(item, 0, 0)

    def _choose(self, item: Command) -> None:
        self.dismiss()
        item.trigger()


def open_menu(anchor: QWidget, name: str, commands: Iterable[Command | None], at: QPoint | None = None) -> Menu | None:
    """None is a separator. `at` is a point of `anchor`, for a context menu."""
    if not anchor.isVisible():  # The click that asked for it brought up a prompt.
        return None
    return Menu(anchor, name, commands, at)


def tool_button(command: Command, look: str = "flat", *, icon_only: bool = False) -> QPushButton:
    """It never takes the keyboard on a click, so the list or field that had it keeps it."""
    result = button(command.label, command.trigger, look)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    show_tool(result, command, icon_only=icon_only or (bool(command.icon) and theme.look().tools == "icons"))
    return result


def show_tool(tool: QPushButton, command: Command, *, icon_only: bool) -> None:
    """With no words, it has a tooltip."""
    if icon_only:
        show_face(tool, "", command.icon)
        tool.setToolTip(f"{command.label} ({command.keys})" if command.keys else command.label)
    else:
        show_face(tool, command.label, _beside_words(command.icon))
        tool.setToolTip("")


def _beside_words(icon: str) -> str:
    return "" if theme.look().tools == "words" else icon
