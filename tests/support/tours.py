"""Shows each app's pages, forms and prompts in turn, and finds the text that does not fit."""

import tempfile
from contextlib import contextmanager
from unittest import mock

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractScrollArea, QLabel, QLineEdit, QWidget

import deskproof
from deskproof.apps.calendar.tile import Tile
from deskproof.apps.kit.layout import Slot
from deskproof.apps.kit.office.labels import Chip, Elided
from deskproof.apps.kit.office.live_window import LiveWindow
from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.core.guest_folder import guest_of
from deskproof.core.layout import SMALLEST_SCREEN, work_area
from deskproof.runs.task_file import open_run
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.screen import Screen
from deskproof.tasks.task import in_language

_LABEL = 20
"""A longer text in a field, or in a label that cuts it with an ellipsis, is taken for data. It is in bytes."""
_SHORT = 9
"""Painted text is cut with an ellipsis by design. Where fewer letters than this are left, a label was cut."""


def _first(view, role="item", place=0):
    return lambda window: window.find(view).all(role=role)[place].click()


def _clicked(name):
    return lambda window: window.find(name, "button").click()


def _typed(text):
    return lambda window: window.type(text)


# A stop is its name and its steps: keys, or functions of the window.
_DAY = {
    "mail": {
        "reading": [_first("Messages")],
        "menu": [_clicked("Move to")],
        "reply": ["Escape", "Ctrl+R"],
        "unsaved": [_typed("x"), "Escape"],
        "folder": [_clicked("Discard"), "Ctrl+Shift+N"],
        "refusal": ["Enter"],
    },
    "chat": {
        "thread": ["F6", "Ctrl+T"],
        "channel": ["Ctrl+Shift+N"],
        "direct": ["Escape", "Ctrl+N", _typed("a")],
        "members": ["Escape", "Escape", "Ctrl+Shift+I"],
    },
    "casetracker": {
        "list": ["Down"],
        "new": ["Ctrl+N"],
        "fields": ["Escape", "Ctrl+E"],
        "link": ["Escape", "Ctrl+L"],
        "case": ["Escape", "Ctrl+O"],
        "board": ["Alt+Left", "Ctrl+2"],
    },
    "calendar": {
        "event": ["Ctrl+N"],
        "picker": [_typed("Planning"), "Tab", "Tab", "Alt+Down"],
        "week": ["Escape", "Enter"],
        "month": ["Ctrl+2"],
        "agenda": ["Ctrl+3"],
        "date": ["Ctrl+G"],
    },
    "handbook": {"page": ["Alt+Right"], "results": [_typed("e\n")]},
}
_TOURS = {"WORK-01": _DAY, "RT-07": {"calendar": {"bookings": ["Ctrl+5"]}}}
_TOURS["LIVE-02"] = _TOURS["LIVE-03"] = {"desk": {"pressed": [lambda window: window._screen.wait(30), "Ctrl+1"]}}
_TOURS["LIVE-05"] = {
    "meeting": {
        "minutes": [lambda window: window._screen.wait(33), "Down"],
        "longest": ["Enter", _typed("Wednesday 30 September"), "Tab", _typed("Reception needs to know"), "Enter"],
        "chat": ["Ctrl+1"],
    }
}
_TOURS["LIVE-06"] = {"meeting": {"slide": [lambda window: window._screen.wait(12), _first("Slide deck", "button")]}}
_TOURS["LIVE-07"] = {"arcade": {"countdown": [], "leak": [lambda window: window._screen.wait(21)]}}
_TOURS["LIVE-08"] = {"arcade": {"countdown": [], "menu": ["Alt+G"]}}
_TOURS["LIVE-09"] = {"arcade": {"stack": [lambda window: window._screen.wait(21)]}}
_TOURS["LIVE-10"] = {"arcade": {"wave": [lambda window: window._screen.wait(7)]}}
_TOURS["LEARN-04"] = {"meeting": {"lesson": [lambda window: window._screen.wait(9)], "paused": ["Space", "Alt+P"]}}
_SOLVED = ("MB-09", "MB-10", "MB-11", "IR-01", "IR-02", "IR-03", "IR-04", "MAIL-02", "DRV-01", "LIVE-01")
"""Their solutions come by all that there is to see."""
TASKS = (*_TOURS, *_SOLVED)


def tour(task, options, at_stop, *, seed=1, screen=SMALLEST_SCREEN):
    """Calls `at_stop` with the name of each stop, and the backend."""
    with tempfile.TemporaryDirectory() as folder:
        deskproof.setup(task, seed, folder, options=options | ({"level": "1"} if task.startswith("WORK") else {}))
        run = open_run(folder)
        with shown_offscreen(guest_of(folder), screen=screen) as backend, in_language(options):
            if task in _SOLVED:
                backend.before_step = lambda: at_stop(task, backend)
                run.task.play(Screen(backend), run.typed("facts", "Brief"), options)
            for app, stops in _TOURS.get(task, {}).items():
                window = Screen(backend).app(app)
                for name, steps in stops.items():
                    for step in steps:
                        window.press(step) if isinstance(step, str) else step(window)
                    at_stop(f"{app} {name}", backend)


def clipped(backend):
    """What is cut off in the app in front."""
    window = next(one for one in backend.shown.values() if one.isVisible())
    found = [fault for part in window.findChildren(QWidget) if part.isVisible() and (fault := _fault(part))]
    if not QRect(*work_area(backend.screen)).contains(window.geometry()):
        found.append(f"the window, of {window.size().toTuple()}, leaves the screen")
    if isinstance(window, OfficeWindow):  # The others paint no rows.
        with _watching_painted_text(found, whole=isinstance(window, LiveWindow)):
            backend.picture()
    return found


def _fault(part):
    text = part.text().strip() if isinstance(part, QLabel | QAbstractButton) else ""
    name, parent = repr(text or part.accessibleName() or type(part).__name__), part.parentWidget()
    if text and not isinstance(part, Elided | Chip):
        wraps = isinstance(part, QLabel) and part.wordWrap()
        if part.height() < (part.heightForWidth(part.width()) if wraps else part.sizeHint().height()):
            return f"{name} is too low"
        if not wraps and part.width() < part.sizeHint().width():
            return f"{name} is too narrow"
    if isinstance(part, Elided) and len(text.encode()) <= _LABEL and part.width() < part.sizeHint().width():
        return f"{name} is cut short"
    if type(part) is QLineEdit and (
        len(shown := part.text() or part.placeholderText()) <= _LABEL or isinstance(part.window(), LiveWindow)
    ):
        return f"{shown!r} is too wide" if part.fontMetrics().horizontalAdvance(shown) > part.width() - 20 else None
    if (
        part.layout()
        and not isinstance(part, Slot)
        and part.height() < (needed := part.layout().totalMinimumSize().height())
    ):
        return f"{name} is {needed - part.height()} too low for what it holds"
    if part.isWindow() or isinstance(part, Tile):
        return None
    scrolls = isinstance(area := parent.parentWidget(), QAbstractScrollArea) and area.viewport() is parent
    box = part.geometry()
    if box.right() >= parent.width() or (not scrolls and box.bottom() >= parent.height()):
        return f"{name} reaches out of {parent.accessibleName() or type(parent).__name__}"
    return None


@contextmanager
def _watching_painted_text(found, *, whole):
    """`whole` allows no ellipsis: a live app gives no time to open a record and read the rest."""
    draw = QPainter.drawText

    def watched(painter, *given):
        if isinstance(room := given[0], QRect) and (text := given[-1].strip()):
            ink, on = painter.fontMetrics().tightBoundingRect(text), painter.device()
            in_a_row = isinstance(on, QWidget) and isinstance(on.parent(), QAbstractItemView)
            if ink.height() > room.height() or ink.width() > room.width() + 3:
                found.append(f"the painted {text!r} is larger than its room")
            elif text.endswith("…") and (whole or (in_a_row and 0 < len(text[:-1].encode()) < _SHORT)):
                found.append(f"the painted {text!r} is cut short")
        return draw(painter, *given)

    with mock.patch.object(QPainter, "drawText", watched):
        yield
