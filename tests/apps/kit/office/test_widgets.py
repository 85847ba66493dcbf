import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QPushButton

from deskproof.apps.kit.menu import Command, open_menu
from deskproof.apps.kit.office.labels import Elided, paragraph
from deskproof.apps.kit.office.menu_bar import MenuBar
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.apps.kit.office.search_box import SearchBox

Key = Qt.Key


def rows(prefix, count=50):
    return {f"{prefix}{n}": f"Row {n}" for n in range(count)}


def test_a_list_reports_the_users_selection_but_not_its_own(show, qtbot):
    heard = []
    view = show(RecordList("Rows", 30, lambda *_: None, several=True))
    view.on_select = heard.append
    view.show_rows(rows("a"), ["a1"])
    qtbot.keyClick(view, Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert heard == [("a1", "a2")]


def test_a_selection_that_is_cleared_by_hand_is_reported_at_once_and_otherwise_if_it_stays_so(show, qtbot):
    heard = []
    view = show(RecordList("Rows", 30, lambda *_: None))
    view.on_select = heard.append
    view.show_rows(rows("a"), ["a0"])
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, QPoint(20, 10))
    assert heard == [()]
    view.show_rows(rows("a"), ["a0"])
    view.clearSelection()
    assert heard == [()]
    qtbot.waitUntil(lambda: heard == [(), ()])


def test_a_list_keeps_its_place_when_a_row_goes_and_starts_at_the_top_of_other_rows(show):
    view = show(RecordList("Rows", 30, lambda *_: None))
    view.show_rows(rows("a"))
    view.verticalScrollBar().setValue(300)
    view.show_rows(rows("a", 49))
    assert view.verticalScrollBar().value() == 300
    view.show_rows(rows("b"))
    assert view.verticalScrollBar().value() == 0


def test_a_search_is_made_on_enter_and_ended_by_escape(show, qtbot):
    heard = []
    box = show(SearchBox("Search", lambda query: (heard.append(query), box.show_query(query))))
    qtbot.keyClicks(box.focusProxy(), "atlas ")
    assert heard == []
    qtbot.keyClick(box.focusProxy(), Key.Key_Return)
    qtbot.keyClick(box.focusProxy(), Key.Key_Escape)
    assert heard == ["atlas", ""]


def test_the_menu_bar_works_by_keyboard_and_passes_over_a_disabled_command(show, qtbot):
    ran = []
    never, undo, redo = (lambda name=name: ran.append(name) for name in ("never", "undo", "redo"))
    edit = [Command("Undo", undo), Command("Cut", never, keys="Ctrl+X", enabled=lambda: False), Command("Redo", redo)]
    window = show(MenuBar({"File": [Command("New", never)], "Edit": edit})).window()
    qtbot.keyClick(window, Key.Key_X, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(window, Key.Key_F10)
    for key in (Key.Key_Right, Key.Key_Down, Key.Key_Return):
        qtbot.keyClick(QApplication.focusWidget(), key)
    assert ran == ["redo"]


def test_typing_a_name_goes_to_its_item_in_a_menu(show, qtbot):
    ran = []
    names = ("Any owner", "Deepa Chen", "Deepa Rossi", "Elif Kaya")
    open_menu(show(QPushButton()), "Owners", [Command(name, lambda name=name: ran.append(name)) for name in names])
    for letter in "deepa r":
        qtbot.keyClicks(QApplication.focusWidget(), letter)
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return)
    assert ran == ["Deepa Rossi"]


@pytest.mark.parametrize("make", [Elided, paragraph])
def test_long_text_does_not_widen_its_window(show, make):
    assert show(make("x" * 5000)).window().width() == 500
