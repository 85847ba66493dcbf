"""Rows and columns as expressions, and a place whose content is swapped."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QScrollBar,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from deskproof.apps.kit import styles, theme

W = TypeVar("W", bound=QWidget)
_NO_KEY = object()
Margins = int | tuple[int, int, int, int]
Part = QWidget | QLayout | int | None | tuple[QWidget | QLayout, int]
"""A number is a gap, None is free space, and a pair gives its first member that share of the free space."""


def looks(widget: W, look: str) -> W:
    """Chooses one of the variants of styles.py."""
    before = widget.property("look")
    if before != look:
        widget.setProperty("look", look)
        if look in theme.LOOK_FONTS or before in theme.LOOK_FONTS:
            widget.setFont(theme.font(*theme.LOOK_FONTS.get(look, ())))
        if look or before or not isinstance(widget, QFrame):
            styles.dress(widget, look)
    return widget


def row(*parts: Part, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    """A part is a widget, a layout, a gap in pixels, or None for free space."""
    return _filled(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 8, margins: Margins = 0) -> QBoxLayout:
    """Like `row`, from top to bottom."""
    return _filled(QVBoxLayout(), parts, gap, margins)


def with_sidebar(sidebar: QWidget, *rest: Part) -> QBoxLayout:
    """A row with no gaps, which has the sidebar on the look's side."""
    return row(*((sidebar, *rest) if theme.look().arrangement.sidebar == "left" else (*rest, sidebar)), gap=0)


def _filled(box: QBoxLayout, parts: tuple[Part, ...], gap: int, margins: Margins) -> QBoxLayout:
    box.setSpacing(theme.spaced(gap))
    box.setContentsMargins(*map(theme.spaced, (margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        content, share = part if isinstance(part, tuple) else (part, 0)
        if content is None:
            box.addStretch(1)
        elif isinstance(content, int):
            box.addSpacing(content)
        elif isinstance(content, QWidget):
            box.addWidget(content, share)
        else:
            box.addLayout(content, share)
    return box


def frame(layout: QLayout, look: str = "", name: str = "") -> QFrame:
    """A widget that holds the layout. `name` is its accessible name."""
    result = looks(QFrame(), look)
    result.setAccessibleName(name)
    result.setLayout(layout)
    return result


def rule(*, upright: bool = False) -> QFrame:
    line = looks(QFrame(), "rule")
    (line.setFixedWidth if upright else line.setFixedHeight)(1)
    return line


def own_viewport(area: QAbstractScrollArea) -> None:
    """To find the type of a viewport that Qt made, PySide would load every kind of widget, which costs a megabyte."""
    area.setViewport(QWidget())
    area.setFrameShape(QFrame.Shape.NoFrame)
    own_scroll_bar(area)


def own_scroll_bar(area: QAbstractScrollArea) -> None:
    styles.dress_bar(bar := QScrollBar())
    area.setVerticalScrollBar(bar)


def scrolling(content: QWidget, name: str = "") -> QScrollArea:
    area = QScrollArea()
    own_viewport(area)
    area.setAccessibleName(name)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def discard(widget: QWidget) -> None:
    """Takes a widget off the screen and out of the accessibility tree at once. Safe within its own handlers."""
    widget.hide()
    widget.setParent(None)
    widget.deleteLater()


def refocus(widget: QWidget | None) -> None:
    """Gives the keyboard back to a widget that had it, if it is still there."""
    if widget is not None and isValid(widget) and widget.isVisible():
        widget.setFocus()


class Slot(QWidget):
    """Holds one widget or none. Unlike a QStackedWidget, it keeps no hidden page for the accessibility tree."""

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self._box = column()
        self.setLayout(self._box)
        self.content: QWidget | None = None
        self._key: object = _NO_KEY
        self.put(content)

    def keep(self, key: object, build: Callable[[], QWidget | None]) -> None:
        """Builds the content anew only when `key`, which stands for all that it shows, has changed."""
        if key != self._key:
            self._key = key
            self.put(build())

    def put(self, content: QWidget | None) -> None:
        if self.content is not None:
            discard(self.content)
        self.content = content
        if content is not None:
            self._box.addWidget(content)
            content.show()
