"""A long list costs only its rows in view, and of those only the ones that change."""

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from deskproof.apps.kit.office.record_list import RecordList
from deskproof.screens.qt_tree import InView, QtNode

ROWS = {str(number): f"Row {number}" for number in range(200)}


def test_a_list_repaints_the_row_whose_content_changed_and_no_other(show):
    painted, content = [], dict.fromkeys(ROWS, "old")
    view = RecordList("Rows", 20, lambda painter, rect, key: painted.append(key))
    view.content_of = content.get
    view.show_rows(ROWS)
    show(view)
    QApplication.processEvents()
    assert "3" in painted
    painted.clear()
    content["3"] = content["150"] = "new"
    view.show_rows(ROWS)
    QApplication.processEvents()
    assert painted == ["3"]


@pytest.mark.parametrize(("offset", "hidden"), [(0, None), (1010, None), (1020, 100), (9999, None)])
def test_the_tree_has_just_the_rows_that_show(show, offset, hidden):
    view = show(RecordList("Rows", 20, lambda painter, rect, key: None))
    view.show_rows(ROWS)
    if hidden:
        view.setRowHidden(hidden, True)
    view.verticalScrollBar().setValue(offset)
    whole = QtNode(QAccessible.queryAccessibleInterface(view))
    top, bottom = whole.box.y, whole.box.y + whole.box.height
    showing = [row.name for row in whole.children if max(row.box.y, top) < min(row.box.y + row.box.height, bottom)]
    assert 0 < len(showing) < 30
    assert [row.name for row in InView.of(whole).children] == showing
