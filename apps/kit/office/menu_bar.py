"""A menu bar whose menus stay inside the window. Alt and a menu's first letter opens it, and so does F10 the first."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPushButton

from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import looks, row
from deskproof.apps.kit.menu import Command, open_menu
from deskproof.core.catalogues import split_context
from deskproof.core.language import tr

Menus = Mapping[str, Sequence[Command | None]]
"""By their titles in English, whose first letters are their keys in every language."""


class MenuBar(QFrame):
    """It also holds the commands' shortcuts, which therefore rest while a form or prompt covers the window."""

    def __init__(self, menus: Menus) -> None:
        super().__init__()
        looks(self, "bar").setAccessibleName(tr("Menu bar"))
        self._menus = list(menus.items())
        self._titles: list[QPushButton] = []
        for index, (title, commands) in enumerate(self._menus):
            self._titles.append(opener := button(tr(title), partial(self._open, index), "flat"))
            opener.setAccessibleName(tr("{name} menu", name=tr(title)))
            opener.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            QShortcut(QKeySequence(f"Alt+{split_context(title)[1][0]}"), self).activated.connect(
                partial(self._open, index)
            )
            for command in commands:
                if command and command.keys:
                    QShortcut(QKeySequence(command.keys), self).activated.connect(command.trigger)
        QShortcut(QKeySequence("F10"), self).activated.connect(partial(self._open, 0))
        self.setLayout(row(*self._titles, None, gap=0, margins=(6, 2, 6, 0)))

    def _open(self, index: int) -> None:
        index %= len(self._menus)
        title, commands = self._menus[index]
        if menu := open_menu(self._titles[index], tr("{name} commands", name=tr(title)), commands):
            menu.neighbours = self._titles[index + 1 :] + self._titles[:index]
