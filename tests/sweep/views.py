"""A window's view is what no journal holds: scrolling, the keyboard's place, and input not yet handed in."""

from collections import Counter
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QRegion, QTextCursor, QTransform
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)
from shiboken6 import isValid

from deskproof.apps.calendar.date_picker import DatePicker
from deskproof.apps.calendar.event_form import EventForm
from deskproof.apps.kit.application import top_widgets
from deskproof.apps.kit.cover import Cover, Layer
from deskproof.apps.kit.menu import Menu
from deskproof.apps.kit.office.people_line import PeopleLine
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.apps.kit.panel import Form
from deskproof.apps.kit.select import Select
from deskproof.apps.mail.compose_form import ComposeForm


class View(NamedTuple):
    geometry: QRect
    refusal: str | None
    news: str
    """What the status line says of the last change."""
    focus: tuple | None
    inputs: dict
    scrolling: dict
    picker: tuple | None
    """An open date picker: the place of its field, today, and the day that it marks."""
    unseen: list
    """Boxes of pixels that are not compared, since they show nothing but the view."""


def repaint(window):
    for widget in (window, *window.findChildren(QWidget)):
        if isinstance(widget, Layer):
            widget.redraw()
    window.update()


def take(backend, app):
    window = backend.shown[app]
    widgets = _by_place(window)
    focus = next((place for place, one in widgets.items() if one is QApplication.focusWidget()), None)
    inputs = {place: found for place, one in widgets.items() if (found := _input_of(one)) is not None}
    scrolling = {
        place: (one.horizontalScrollBar().value(), one.verticalScrollBar().value())
        for place, one in widgets.items()
        if isinstance(one, QAbstractScrollArea)
    }
    news = "".join(window.status.text().rpartition(" · ")[:2]) if app == "mail" else ""
    unseen = list(_unseen(backend, window, widgets.values()))
    return View(window.geometry(), window.store.refusal, news, focus, inputs, scrolling, _picker(widgets), unseen)


def put(backend, app, view, look):
    """`look` paints the screen."""
    window = backend.shown[app]
    window.setGeometry(view.geometry)
    if view.refusal is not None:
        window.store.refusal = view.refusal
        window.store.announce()
    if isinstance(window, OfficeWindow):
        window.status.setText(view.news + window.status.text())
    look()
    for _ in range(2):  # One field may set another, or enable it.
        if focused := _by_place(window).get(view.focus):
            focused.setFocus()
        elif focused := QApplication.focusWidget():
            focused.clearFocus()
        for place, one in _by_place(window).items():
            if place in view.inputs and isValid(one) and _input_of(one) != view.inputs[place]:
                _set_input(one, view.inputs[place])
        look()
        if view.picker and not window.findChild(DatePicker):
            field, today, day = view.picker
            DatePicker(_by_place(window)[field], today)._month.show_day(day)
            look()
    repaint(window)
    look()
    for place, one in _by_place(window).items():
        if place in view.scrolling:
            one.horizontalScrollBar().setValue(view.scrolling[place][0])
            one.verticalScrollBar().setValue(view.scrolling[place][1])
    repaint(window)
    look()
    view.unseen.extend(_unseen(backend, window, _by_place(window).values()))


def _by_place(window):
    """Those under a sheet too. A place is the kinds and names down to a widget, and which of the same it is."""
    found = {}

    def visit(widget, place):
        found[place] = widget
        seen = Counter()
        children = [one for one in widget.children() if isinstance(one, QWidget) and not one.isHidden()]
        for one in sorted(children, key=lambda one: (one.y(), one.x())) + (
            [widget.under] if isinstance(widget, Layer) else []
        ):
            seen[kind := (type(one).__name__, one.accessibleName())] += 1
            visit(one, (*place, (*kind, seen[kind])))

    visit(window, ())
    return found


def _picker(widgets):
    if picker := next((one for one in widgets.values() if isinstance(one, DatePicker)), None):
        field = next(place for place, one in widgets.items() if one is picker._field)
        return field, picker._month._today, picker._month.day
    return None


def _in_a_form(widget):
    return widget is not None and (isinstance(widget, Form) or _in_a_form(widget.parentWidget()))


def _input_of(widget):
    match widget:
        case QLineEdit():
            ends = {widget.selectionStart(), widget.selectionEnd()} - {-1, widget.cursorPosition()}
            is_chip = isinstance(widget, PeopleLine) and not widget.open_entry()
            return widget.text(), max(ends, default=widget.cursorPosition()), widget.cursorPosition(), is_chip
        case QPlainTextEdit():
            cursor = widget.textCursor()
            return widget.document().toRawText(), cursor.anchor(), cursor.position()
        case QLabel() if widget.textInteractionFlags() & Qt.TextInteractionFlag.TextSelectableByMouse:
            return widget.selectionStart(), len(widget.selectedText().encode("utf-16-le")) // 2
        case Select() if _in_a_form(widget):
            return (widget.value,)
        case QAbstractButton() if widget.isCheckable() and _in_a_form(widget):
            return widget.isChecked()
        case RecordList() if _in_a_form(widget):
            return [index.row() for index in widget.selectedIndexes()]
        case ComposeForm():
            return widget.letter().files
        case EventForm():
            return widget._slot  # The last time that made sense, of those that were typed.
    return None


def _set_input(widget, value):
    match widget:
        case QLineEdit():
            text, anchor, caret, is_chip = value
            widget.setText(text)
            if isinstance(widget, PeopleLine):  # Whether its last entry is still being typed.
                widget._finished = text if is_chip else None
                widget.entries_changed.emit()
            widget.setCursorPosition(anchor)
            widget.setSelection(anchor, caret - anchor)
        case QPlainTextEdit():
            text, anchor, caret = value
            widget.setPlainText(text)
            cursor = widget.textCursor()
            cursor.setPosition(anchor)
            cursor.setPosition(caret, QTextCursor.MoveMode.KeepAnchor)
            widget.setTextCursor(cursor)
        case QLabel():
            widget.setSelection(*value)
        case Select():
            widget._chosen(*value)
        case QAbstractButton():
            widget.setChecked(value)
        case RecordList():
            widget.setCurrentIndex(widget.model().index(value[0] if value else -1, 0))
        case ComposeForm():
            widget._show_files(value)
        case EventForm():
            widget._slot = value
            widget._update()


def _unseen(backend, window, widgets):
    frame, to_pixels = backend._frame(window), QTransform.fromScale(backend.scale / 100, backend.scale / 100)
    yield from (part.getRect() for part in QRegion(0, 0, *backend.screen) - QRegion(frame))  # Other apps.
    for top in top_widgets():
        if top.isVisible() and top.windowType() in (Qt.WindowType.Popup, Qt.WindowType.ToolTip):
            yield backend._frame(top).getRect()
    for one in widgets:
        floats = one.property("look") == "popup" and (one.parent() is window or isinstance(one.parent(), Menu))
        slides = isinstance(one, QLineEdit) and one.fontMetrics().horizontalAdvance(one.text()) > one.width() - 24
        has_menu = isinstance(QApplication.activePopupWidget(), QMenu) and one is window.focusWidget()  # And no caret.
        # Qt counts the lines of a text that is not shown in another way, which may give it a scroll bar.
        covered = isinstance(one, QPlainTextEdit) and not one.isVisible() and not one.document().isEmpty()
        if floats or slides or has_menu or covered:
            inside = QRectF(_corner(one) - window.geometry().topLeft(), one.size())
            yield to_pixels.mapRect(inside).toAlignedRect().translated(frame.topLeft()).getRect()


def _corner(widget):
    """On the screen. What a sheet covers is in a window that is never shown, and is painted where its cover is."""
    top = widget.window()
    if isinstance(top.parent(), Cover):
        return _corner(top.parent()) + widget.mapTo(top, QPoint())
    return widget.mapToGlobal(QPoint())
