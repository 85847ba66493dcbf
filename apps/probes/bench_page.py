"""The bench: whatever widgets the state lists, in the main window, its twin and a modal dialog."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QListWidget, QListWidgetItem, QMenu, QMenuBar, QWidget

from deskproof.apps.kit.controls import label, literal
from deskproof.apps.kit.layout import Part, Slot, column, discard, frame, row
from deskproof.apps.kit.panel import Panel
from deskproof.apps.kit.prompt import Dialog
from deskproof.apps.kit.select import Select
from deskproof.apps.kit.title_bar import frame_window, paint_border
from deskproof.apps.kit.window import AppWindow
from deskproof.apps.probes import SPEC
from deskproof.apps.probes.actions import Gesture, Use
from deskproof.apps.probes.editors import Editor
from deskproof.apps.probes.pointer_widgets import Canvas, Pad
from deskproof.apps.probes.state import Bench, Widget

_PADS = ("button", "hover", "tile")
_KEPT_CLEAR = 220
"""At the right, where the user's window lies on this one."""
_TWIN_WIDTH = 320


class _Twin(QWidget):
    def __init__(self, main: QWidget, content: QBoxLayout) -> None:
        super().__init__()
        self.setWindowTitle(main.windowTitle())
        frame_window(self, content, SPEC.icon)
        self.setGeometry(max(main.x() - _TWIN_WIDTH - 10, 0), main.y(), _TWIN_WIDTH, 240)

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_border(self)


class BenchPage(Slot):
    SIZE = (720, 520)

    def __init__(self, window: AppWindow[Any]) -> None:
        super().__init__()
        self._window, self._heading = window, ""
        self._keys: dict[int, str] = {}
        """The id of what each place shows now."""
        self._relabel: dict[int, Callable[[str, Widget], object]] = {}
        self._twin: _Twin | None = None
        self._dialog: Dialog | None = None

    def show_state(self, state: Bench) -> None:
        self._keys = {widget.place: key for key, widget in state.widgets.items()}
        if state.heading != self._heading:
            self._start_anew(state)
        if state.shown("dialog") and self._dialog is None:
            panel = Panel("Question", 340)
            panel.setLayout(column(label("Choose one", "heading"), *self._parts(state, "dialog"), gap=14, margins=20))
            self._dialog = Dialog(self._window.sheets, panel)
        for place, relabel in self._relabel.items():
            relabel(self._keys[place], state.widgets[self._keys[place]])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._window.store.dispatch(Use("", "press"))

    def _start_anew(self, state: Bench) -> None:
        while popup := QApplication.activePopupWidget():
            popup.close()
        if self._dialog is not None:
            self._dialog.close()
        if self._twin is not None:
            discard(self._twin)
        self._heading, self._relabel, self._dialog, self._twin = state.heading, {}, None, None
        parts = label(state.heading, "heading"), *self._parts(state, "main"), None
        body = column(*parts, gap=14, margins=(24, 18, _KEPT_CLEAR, 24))
        self.put(page := frame(column(*self._menu_bar(state), body, gap=0)))
        (page.findChild(Editor) or page).setFocus()  # So that keys which are aimed at nothing show up.
        if twins := self._parts(state, "twin"):
            self._twin = _Twin(self._window, column(label(state.heading, "heading"), *twins, None, gap=14, margins=20))
            self._twin.show()

    def _parts(self, state: Bench, window: str) -> list[Part]:
        parts: list[Part] = []
        widgets = (state.widgets[key] for key in state.shown(window))
        for kind, run in groupby(widgets, lambda widget: "pad" if widget.kind in _PADS else widget.kind):
            if kind == "pad":
                parts.append(row(*map(self._pad, run), None, gap=16))
            elif kind == "row":
                parts.append(self._rows(list(run)))
            elif kind != "menu_item":
                parts += map(self._single, run)
        return parts

    def _tell(self, place: int, gesture: Gesture, detail: str = "") -> None:
        self._window.store.dispatch(Use(self._keys[place], gesture, detail))

    def _pad(self, widget: Widget) -> Pad:
        pad = Pad(widget.kind, partial(self._tell, widget.place))

        def relabel(key: str, now: Widget) -> None:
            pad.key = key
            pad.setText(literal(now.label))

        self._relabel[widget.place] = relabel
        return pad

    def _rows(self, widgets: list[Widget]) -> QListWidget:
        view = _list("Rows")

        def relabel(item: QListWidgetItem, key: str, now: Widget) -> None:
            item.setText(now.label)

        for widget in widgets:
            self._relabel[widget.place] = partial(relabel, QListWidgetItem(view))

        def selected() -> None:
            for index in view.selectedIndexes():
                self._tell(widgets[index.row()].place, "press")

        view.itemSelectionChanged.connect(selected)
        return view

    def _single(self, widget: Widget) -> Part:
        tell = partial(self._tell, widget.place)
        if widget.kind == "label":
            return label(widget.label, "strong")
        if widget.kind == "canvas":
            return Canvas(widget.label, widget.parts, tell)
        if widget.kind == "select":
            options = {option: option for option in (widget.label, *widget.parts)}
            return Select("", options, partial(tell, "choose"), inline=False, value=widget.label)
        if widget.kind == "list":
            return _scrolling(widget, partial(tell, "scroll"))
        editor = Editor(widget.kind, widget.label, partial(tell, "edit"), partial(tell, "chord"))
        editor.show_text(widget.value)
        editor.setPlaceholderText(widget.label)  # A caption would give two things in the tree one name.
        return editor

    def _menu_bar(self, state: Bench) -> list[QMenuBar]:
        items = [state.widgets[key] for key in state.shown("main") if state.widgets[key].kind == "menu_item"]
        if not items:
            return []
        bar = QMenuBar()
        menus: dict[tuple[str, ...], QMenuBar | QMenu] = {(): bar}
        for item in items:
            for depth, title in enumerate(item.parts):
                if (path := item.parts[: depth + 1]) not in menus:
                    menus[path] = menus[path[:-1]].addMenu(literal(title))
            action = menus[item.parts].addAction(literal(item.label))
            action.setEnabled(item.enabled)
            action.triggered.connect(lambda *_, place=item.place: self._tell(place, "press"))
        return [bar]


def _list(name: str) -> QListWidget:
    view = QListWidget()
    view.setAccessibleName(name)
    view.setSpacing(3)
    view.setFixedHeight(170)
    return view


def _scrolling(widget: Widget, tell: Callable[[str], object]) -> QListWidget:
    """It starts a few rows down, so that a turn the wrong way shows too."""
    view, at = _list(widget.label), len(widget.parts) // 4
    view.addItems(widget.parts)
    view.doItemsLayout()
    view.verticalScrollBar().setValue(at)

    def moved(to: int) -> None:
        nonlocal at
        before, at = at, to
        tell("down" if to > before else "up")

    view.verticalScrollBar().valueChanged.connect(moved)
    return view
