"""A row of tools, which give up their words where the window is too narrow for them."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton

from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import Part, looks, row
from deskproof.apps.kit.menu import Command, show_tool


class Toolbar(QFrame):
    def __init__(self, parts: Sequence[Part], tools: Sequence[tuple[QPushButton, Command]]) -> None:
        super().__init__()
        self._box = row(*parts, gap=4, margins=(12, 4, 12, 8))
        looks(self, "top").setLayout(self._box)
        self.setFixedHeight(theme.look().control + theme.spaced(14))
        self._worded = [
            (tool, command)
            for tool, command in tools
            if tool.parent() is self and tool.text() and command.icon and tool.property("look") == "flat"
        ]
        self._needed = 0
        """The width that it needs with the words, while they are gone."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        needed = self._needed or self._box.minimumSize().width()
        if (narrow := self.width() < needed) != bool(self._needed):
            self._needed = needed if narrow else 0
            for tool, command in self._worded:
                show_tool(tool, command, icon_only=narrow)
