"""The accessibility tree of widgets in this process."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import cast

from PySide6.QtGui import QAccessible, QAccessibleInterface

from deskproof.apps.kit.application import screen_scale
from deskproof.core.layout import Box
from deskproof.tasks.backend import LEAVES, VIEWS
from deskproof.tasks.screen import ScreenError

_Role, _Text = QAccessible.Role, QAccessible.Text
_NAME, _DESCRIPTION = _Text.Name, _Text.Description  # Looking a member up is slow, and a tree has many nodes.
_ROLES = {
    _Role.Button: "button",
    _Role.ButtonMenu: "button",
    _Role.CheckBox: "check",
    _Role.RadioButton: "radio",
    _Role.ComboBox: "combo",
    _Role.EditableText: "field",
    _Role.StaticText: "label",
    _Role.Graphic: "label",
    _Role.List: "list",
    _Role.Table: "table",
    _Role.Tree: "tree",
    _Role.ListItem: "item",
    _Role.TreeItem: "cell",
    _Role.Cell: "cell",
    _Role.ColumnHeader: "header",
    _Role.MenuItem: "menu item",
    _Role.PageTab: "tab",
}


class QtNode:
    """Keeps an id and never the interface. PySide is not told when Qt deletes one, and would take whatever is next
    allocated at that address for it, which corrupts the heap.
    """

    __slots__ = ("_children", "_id", "name", "parent", "role")

    def __init__(self, interface: QAccessibleInterface, parent: "QtNode | None" = None) -> None:
        self._id, self.parent = QAccessible.uniqueId(interface), parent
        self.name = interface.text(_NAME)
        self.role = _ROLES.get(interface.role(), "other")
        self._children: list[QtNode] | None = [] if self.role in LEAVES else None

    @property
    def _interface(self) -> QAccessibleInterface:
        if not (interface := QAccessible.accessibleInterface(self._id)):
            raise ScreenError(f"{self.name[:80]!r} went from the screen in the middle of a step")
        return interface

    @property
    def text(self) -> str:
        interface = self._interface
        if self.role == "field" and (text := interface.textInterface()):
            return text.text(0, text.characterCount())
        return self.name

    @property
    def description(self) -> str:
        return self._interface.text(_DESCRIPTION)

    @property
    def checked(self) -> bool:
        return bool(self._interface.state().checked)

    @property
    def enabled(self) -> bool:
        return not self._interface.state().disabled

    @property
    def marks(self) -> tuple[bool, bool, bool, bool]:
        state = self._interface.state()
        return bool(state.checked), bool(state.selected), bool(state.focused), bool(state.disabled)

    @property
    def box(self) -> Box:
        return Box(*cast(Box, self._interface.rect().getRect())).scaled(screen_scale())

    @property
    def children(self) -> "list[QtNode]":
        if self._children is None:
            if self.role in VIEWS:
                found = self._rows()
            else:
                found = (one for one in _children_of(self._interface) if not one.state().invisible)
            self._children = [type(self)(one, self) for one in found]
        return self._children

    def _rows(self) -> Iterable[QAccessibleInterface]:
        return _children_of(self._interface)


class InView(QtNode):
    """Leaves out the rows that are scrolled out of their view, of which a list may have thousands.

    It is for one walk, in which Qt deletes nothing, so it may keep its interface. It knows no parent, so that no cycle
    keeps it afterwards.
    """

    __slots__ = ("_interface",)

    def __init__(self, interface: QAccessibleInterface, parent: QtNode | None = None) -> None:
        self._interface, self.parent = interface, None  # type: ignore[misc]
        self.name, self.role = interface.text(_NAME), _ROLES.get(interface.role(), "other")
        self._children = [] if self.role in LEAVES else None

    @staticmethod
    def of(window: QtNode) -> "InView":
        return InView(window._interface)

    def _rows(self) -> Iterable[QAccessibleInterface]:
        view = self._interface
        opening, rows = view.rect(), range(view.childCount())
        if self.role == "list":
            probed = []

            def edges(row: int) -> tuple[int, int]:
                probed.append(rect := view.child(row).rect())
                return rect.top(), rect.bottom()

            first = bisect_left(rows, opening.top(), key=lambda row: edges(row)[1])
            end = bisect_left(rows, opening.bottom() + 1, first, key=lambda row: edges(row)[0])
            if not any(rect.isEmpty() for rect in probed):  # A hidden row has no place to go by.
                return map(view.child, rows[first:end])
        return (one for one in _children_of(view) if one.rect().intersects(opening))


def _children_of(interface: QAccessibleInterface) -> Iterable[QAccessibleInterface]:
    return filter(None, map(interface.child, range(interface.childCount())))
