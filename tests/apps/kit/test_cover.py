import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QLabel

from deskproof.apps.kit.controls import button, label, line_field
from deskproof.apps.kit.layout import Slot, column, frame, scrolling
from deskproof.apps.kit.panel import UnsavedPrompt
from deskproof.apps.kit.prompt import Dialog, Sheet
from deskproof.screens.qt_tree import QtNode


def names_in_tree(window):
    nodes = [QtNode(QAccessible.queryAccessibleInterface(window))]
    for node in nodes:
        nodes.extend(node.children)
    return [node.name for node in nodes if node.name]


@pytest.mark.parametrize(("first", "showing"), [(0, ["Upper"]), (1, ["Lower"])])
def test_layers_are_lifted_in_either_order_and_the_keyboard_goes_back(in_a_cover, first, showing):
    fields = line_field("One"), line_field("Two")
    cover = in_a_cover(frame(column(*fields)))
    fields[1].setFocus()
    layers = [cover.lay(column(button(name, print))) for name in ("Lower", "Upper")]
    QApplication.processEvents()
    assert names_in_tree(cover) == ["Upper"]
    cover.lift(layers.pop(first))
    assert names_in_tree(cover) == showing
    cover.lift(layers.pop())
    assert names_in_tree(cover) == ["One", "Two"]
    assert fields[1].hasFocus()


@pytest.mark.parametrize("kind", [Sheet, Dialog])
@pytest.mark.parametrize("title", ['<b>R&D</b> "x"', "word " * 400, "W" * 2000], ids=["markup", "long", "unbroken"])
def test_a_prompt_never_resizes_the_window_and_gives_the_keyboard_back(in_a_cover, qtbot, kind, title):
    field = line_field("One")
    cover = in_a_cover(frame(column(field, None)))
    size = cover.size()
    prompt = kind(cover, UnsavedPrompt(title, print))
    qtbot.waitUntil(prompt.panel.default.hasFocus)
    QApplication.processEvents()
    assert any(f"Save changes to “{title[:100]}" in one.text() for one in prompt.panel.findChildren(QLabel))
    assert cover.size() == size
    prompt.close()
    qtbot.waitUntil(field.hasFocus)
    assert cover.size() == size


@pytest.mark.parametrize("kind", [Sheet, Dialog])
def test_a_very_long_title_leaves_the_answers_in_view(in_a_cover, qtbot, kind):
    cover = in_a_cover(frame(column(line_field("One"), None)))
    cover.resize(880, 660)
    save = kind(cover, UnsavedPrompt("word " * 2000, print)).panel.default
    qtbot.waitUntil(save.isVisible)
    QApplication.processEvents()
    assert save.visibleRegion().boundingRect().size() == save.sizeHint()
    assert save.mapTo(save.window(), save.rect().bottomRight()).y() < 660


def test_a_page_that_is_covered_as_it_grows_is_pictured_as_it_will_be_laid_out(in_a_cover):
    cover = in_a_cover(frame(column(scrolling(slot := Slot()))))
    slot.put(frame(column(*(label("long words " * 30, wrap=True) for _ in range(8)))))
    cover.lay(column())
    first = cover.grab().toImage()
    for _ in range(3):
        QApplication.processEvents()
        cover.redraw()
        assert cover.grab().toImage() == first
