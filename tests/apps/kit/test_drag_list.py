import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFrame

from deskproof.apps.kit.drag_list import DragList
from deskproof.apps.kit.layout import column, frame

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Rig:
    """Four rows, 50 pixels apart."""

    def __init__(self, in_a_cover):
        self.rows, self.moves = {key: QFrame() for key in "abcd"}, []
        self.list = DragList(
            "Rows",
            self.rows,
            44,
            lambda *move: self.moves.append(("drop", *move)),
            lambda *move: self.moves.append(("key", *move)),
        )
        self.cover = in_a_cover(frame(column(self.list, None)))

    def pull(self, start, end, button=LEFT):
        QTest.mousePress(self.list, button, pos=QPoint(20, start))
        QTest.mouseMove(self.list, QPoint(20, end))

    def release(self, y, button=LEFT):
        QTest.mouseRelease(self.list, button, pos=QPoint(20, y))

    def tops(self):
        return [row.y() for row in self.rows.values()]


@pytest.fixture
def rig(in_a_cover):
    return Rig(in_a_cover)


@pytest.mark.parametrize(
    ("start", "end", "drops"),
    [
        (20, 20, []),
        (20, 44, []),
        (20, 45, [("a", 1)]),
        (1, 26, [("a", 1)]),
        (170, 70, [("d", 1)]),
        (70, 5000, [("b", 3)]),
        (120, -5000, [("c", 0)]),
        (170, 5000, []),
    ],
)
def test_a_row_lands_in_the_place_that_it_covers_most(rig, start, end, drops):
    rig.pull(start, end)
    rig.release(end)
    assert rig.moves == [("drop", *drop) for drop in drops]
    assert rig.tops() == [0, 50, 100, 150], "only `show_order` may change what stays on the screen"


def test_the_others_make_room_and_a_row_brought_back_is_no_move(rig):
    rig.pull(20, 125)
    assert rig.tops() == [105, 0, 50, 150]
    rig.release(20)
    assert rig.moves == []


def test_escape_gives_a_drag_up(rig):
    rig.pull(20, 125)
    QTest.keyClick(rig.list, Qt.Key.Key_Escape)
    rig.release(125)
    assert (rig.moves, rig.tops()) == ([], [0, 50, 100, 150])


def test_a_prompt_in_mid_drag_gives_it_up(rig):
    rig.pull(20, 125)
    rig.cover.lift(rig.cover.lay(column()))
    rig.release(125)
    assert (rig.moves, rig.tops()) == ([], [0, 50, 100, 150])


def test_the_right_button_drags_nothing(rig):
    rig.pull(20, 125, RIGHT)
    rig.release(125, RIGHT)
    assert rig.moves == []


def test_alt_and_an_arrow_move_a_row_but_not_past_an_end(rig):
    rig.rows["a"].setFocus()
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
        QTest.keyClick(rig.rows["a"], key, Qt.KeyboardModifier.AltModifier)
    QTest.keyClick(rig.rows["a"], Qt.Key.Key_Down)
    assert rig.moves == [("key", "a", 1)]
    assert rig.rows["b"].hasFocus()


def test_a_list_may_be_empty(in_a_cover):
    empty = DragList("Rows", {}, 44, print, print)
    in_a_cover(frame(column(empty, None)))
    assert empty.height() == 0
