"""The select, the segments and the switch."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QRadioButton

from deskproof.apps.kit.layout import column, frame
from deskproof.apps.kit.segments import Segments
from deskproof.apps.kit.select import Select
from deskproof.apps.kit.switch import Switch

CHOICES = {"a": "R&D", "b": "<b>Legal</b>", "c": "Sales"}
both_forms = pytest.mark.parametrize("inline", [False, True])


@pytest.fixture
def chosen():
    return []


@pytest.fixture
def select(in_a_cover, chosen):
    def show(inline):
        result = Select("Team", CHOICES, chosen.append, inline=inline)
        in_a_cover(frame(column(result, None)))
        result.setFocus()
        return result

    return show


def press(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"))
        QApplication.processEvents()


@both_forms
def test_walking_through_an_open_menu_chooses_nothing_until_enter(select, chosen, inline):
    team = select(inline)
    press("Space", "Down", "Down", "Escape")
    assert (chosen, team.value) == ([], None)
    press("Space", "S", "Return")
    assert (chosen, team.value) == (["c"], "c")


@both_forms
def test_showing_a_value_is_not_choosing_it(select, chosen, inline):
    team = select(inline)
    for value in ("b", None, "a"):
        team.show_value(value)
    assert (chosen, team.value) == ([], "a")
    assert all(button.shortcut().isEmpty() for button in team.findChildren(QAbstractButton))


def test_the_wheel_does_not_change_a_combo_box(select, chosen):
    team = select(inline=False)
    team.show_value("a")
    buttons, keys, phase = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(5, 5), QPointF(), QPoint(), QPoint(0, -120), buttons, keys, phase, False)
    QApplication.sendEvent(team.findChild(QComboBox), wheel)
    assert (chosen, team.value) == ([], "a")


def test_segments_report_a_click_and_can_fall_back_to_no_choice(in_a_cover, chosen):
    segments = Segments("Team", list(CHOICES.values()), chosen.append)
    window = in_a_cover(frame(column(segments, None)))
    radios = window.findChildren(QRadioButton)
    segments.show_value("Sales")
    QTest.mouseClick(radios[0], Qt.MouseButton.LeftButton, pos=radios[0].rect().bottomRight())
    assert [radio.isChecked() for radio in radios] == [True, False, False]
    assert (radios[0].accessibleName(), radios[0].shortcut().isEmpty()) == ("Team: R&D", True)
    segments.show_value(None)
    assert not any(radio.isChecked() for radio in radios)
    assert chosen == ["R&D"]


def test_a_switch_takes_a_click_anywhere_and_the_space_bar_and_shows_its_state(in_a_cover, chosen):
    switch = Switch("Analytics", True, chosen.append)
    window = in_a_cover(frame(column(switch, None)))
    on = window.grab().toImage()
    QTest.mouseClick(switch, Qt.MouseButton.LeftButton, pos=QPoint(38, 12))
    assert window.grab().toImage() != on
    QTest.keyClick(switch, Qt.Key.Key_Space)
    assert chosen == [False, True]
