"""The tooltip and the hover toolbar."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QEnterEvent, QHelpEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QPushButton

from deskproof.apps.kit.controls import button
from deskproof.apps.kit.hover_toolbar import HoverToolbar
from deskproof.apps.kit.layout import column, frame
from deskproof.apps.kit.tooltip import Tooltip


@pytest.fixture
def target(in_a_cover):
    """The bottom strip of a window."""
    target = QFrame()
    target.setFixedHeight(48)
    in_a_cover(frame(column(None, target)))
    return target


def enter(widget):
    QApplication.sendEvent(widget, QEnterEvent(QPointF(), QPointF(), QPointF()))


def rest(widget):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, QPoint(), QPoint()))


def leave(widget):
    QApplication.sendEvent(widget, QEvent(QEvent.Type.Leave))


@pytest.mark.parametrize("text", ['<b>R&D</b> "x"', "a long tooltip " * 20], ids=["markup", "long"])
def test_a_tooltip_is_plain_text_inside_the_window_until_the_pointer_leaves(target, text):
    Tooltip(target, lambda: text)
    rest(target)
    rest(target)
    [bubble] = target.window().findChildren(QLabel)
    assert (bubble.text(), bubble.textFormat()) == (text, Qt.TextFormat.PlainText)
    assert target.window().rect().contains(bubble.geometry())
    leave(target)
    assert target.window().findChildren(QLabel) == []


def test_a_tooltip_with_no_text_shows_nothing(target):
    Tooltip(target, lambda: None)
    rest(target)
    assert target.window().findChildren(QLabel) == []


def test_a_prompt_takes_a_tooltip_and_a_toolbar_away(target):
    cover = target.window()
    Tooltip(target, lambda: "secret")
    HoverToolbar(target, "Actions", lambda: [button("Print", print)])
    enter(target)
    rest(target)
    assert cover.findChildren(QLabel)
    assert cover.findChildren(QPushButton)
    cover.lay(column())
    assert cover.findChildren(QLabel) == cover.findChildren(QPushButton) == []


def test_a_tooltip_whose_showing_raises_a_prompt_is_not_made(target):
    cover = target.window()
    Tooltip(target, lambda: cover.lay(column()) and "secret")
    rest(target)
    assert cover.covered
    assert cover.findChildren(QLabel) == []


def test_a_hover_that_raises_a_prompt_leaves_no_toolbar_behind(target):
    cover, layers = target.window(), []

    def on_hover(inside):
        if inside:
            layers.append(cover.lay(column()))
        return True

    HoverToolbar(target, "Actions", lambda: [button("Print", print)], on_hover)
    enter(target)
    cover.lift(*layers)
    assert cover.findChildren(QPushButton) == []


@pytest.mark.parametrize("allowed", [True, False])
def test_each_arrival_and_departure_is_told_once(target, allowed):
    told = []
    HoverToolbar(target, "Actions", lambda: [button("Print", print)], lambda inside: told.append(inside) or allowed)
    enter(target)
    enter(target)
    assert len(target.findChildren(QPushButton)) == allowed
    leave(target)
    leave(target)
    assert (told, target.findChildren(QPushButton)) == ([True, False], [])
