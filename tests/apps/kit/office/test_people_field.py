import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from deskproof.apps.kit.office.people_chip import PersonChip
from deskproof.apps.kit.office.people_field import PeopleField
from deskproof.core.office import OfficeState, Person

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier
PEOPLE = [
    Person("Me Myself", "me@a.example", "Buyer", "A"),
    Person("Ana Müller", "ana@a.example", "Designer", "A"),
    Person("Bo Müller", "bo@a.example", "Recruiter", "A"),
    Person("Cy Ito", "cy@b.example", "Buyer", "B"),
    Person("Di Roy", "di@a.example", "Driver", "A"),
    Person("Di Roy", "roy@a.example", "Driver", "A"),
]
STATE = OfficeState(now="2027-03-03T09:30", me="p0", people={f"p{n}": one for n, one in enumerate(PEOPLE)})


@pytest.fixture
def opened(show):
    def open_field(text=""):
        field = show(PeopleField("To", STATE, text, any_address=True))
        return field, field.findChild(QLineEdit)

    return open_field


def chips(field):
    return [chip.accessibleName() for chip in field.findChildren(PersonChip)]


def test_a_suggestion_is_taken_with_the_keyboard_and_is_not_offered_again(opened, qtbot):
    field, line = opened()
    qtbot.keyClicks(line, "muller")
    qtbot.keyClick(line, Key.Key_Down)
    qtbot.keyClick(line, Key.Key_Return)
    qtbot.keyClicks(line, "muller")
    assert (field.text(), chips(field)) == ("Bo Müller <bo@a.example>, muller", ["Bo Müller · Recruiter"])
    (popup,) = (one for one in field.window().findChildren(QWidget) if one.accessibleName() == "To suggestions")
    offers = [offer.accessibleName() for offer in popup.findChildren(QPushButton)]
    assert offers == ["Ana Müller <ana@a.example>  ·  Designer  ·  A"]


def test_chips_tell_namesakes_outsiders_and_what_will_be_refused(opened):
    field, _ = opened("me myself; cy@b.example, roy@a.example, Di Roy, x@far.example")
    assert chips(field) == [
        "Me Myself",
        "Cy Ito, outside the company",
        "Di Roy · roy@a.example",
        "Di Roy, not recognised",
        "x@far.example, not in the directory",
    ]


def test_leaving_finishes_an_entry_without_changing_the_text_and_typing_starts_the_next(opened, qtbot):
    field, line = opened()
    qtbot.keyClicks(line, "me@a.example")
    assert chips(field) == []
    field.window().setFocus(Qt.FocusReason.MouseFocusReason)
    assert (field.text(), chips(field)) == ("me@a.example", ["Me Myself"])
    line.setFocus(Qt.FocusReason.TabFocusReason)
    qtbot.keyClicks(line, "Cy")
    assert field.text() == "me@a.example, Cy"


def test_backspace_and_the_cross_remove_whole_entries_and_the_caret_stays_out_of_chips(opened, qtbot):
    field, line = opened("me@a.example, Cy Ito, bo@a.example")
    qtbot.keyClick(line, Key.Key_Backspace)
    qtbot.keyClicks(line, "y")
    for key in (Key.Key_Home, Key.Key_Left, Key.Key_X):
        qtbot.keyClick(line, key)
    field.findChild(PersonChip).findChild(QPushButton).click()
    assert field.text() == "Cy Ito, xy"


def test_selecting_all_or_setting_the_text_replaces_everybody(opened, qtbot):
    field, line = opened("b")
    qtbot.keyClick(line, Key.Key_A, CTRL)
    line.insert("bo@a.example, Cy Ito")
    assert field.text() == "bo@a.example, Cy Ito"
    qtbot.keyClick(line, Key.Key_A, CTRL)
    qtbot.keyClicks(line, "me@a.example,")
    assert chips(field) == ["Me Myself"]
    line.setText("")
    assert chips(field) == []


def test_chips_wrap_then_scroll_and_no_cross_lies_in_the_middle(opened, qtbot):
    field, line = opened()
    one_line = field.height()
    line.setText("".join(f"{'x' * (n % 13 + 1)}@far.example, " for n in range(40)) + "me@a.example,")
    assert 3 * one_line < field.height() < 4 * one_line
    assert chips(field)[-1] == "Me Myself"
    middle = field.width() // 2
    assert not any(isinstance(field.childAt(middle, y), QPushButton) for y in range(field.height()))
