"""The keyboard alone leaves the state that the mouse leaves."""

import pytest
from PySide6.QtWidgets import QApplication

from deskproof.tasks.pages.irtestapp import AgendaPage, DevicesPage

both_dialogs = pytest.mark.parametrize("dialogs", ["modal", "inline"])


def reach(app, name, key="Tab"):
    """Presses a key until a control whose name starts so has the keyboard."""
    passed = []
    for _ in range(40):
        passed.append(focus.accessibleName() if (focus := QApplication.focusWidget()) else "")
        if passed[-1].startswith(name):
            return
        app.window.press(key)
    pytest.fail(f"{key} never reaches {name!r}, only {set(passed)}")


def use(app, name, key="Space"):
    reach(app, name)
    app.window.press(key)


def choose_segment(app, name, value):
    use(app, f"{name}: ")
    reach(app, f"{name}: {value}", "Right")


def type_person(app):
    reach(app, "Full name")
    app.window.type(app.facts["name"])
    app.window.press("Tab")
    app.window.type(app.facts["email"])


@both_dialogs
def test_a_colleague_is_added(new_run, offscreen, solved_state, dialogs):
    app = offscreen(new_run("IR-01", dialogs=dialogs))
    type_person(app)
    app.window.press("Enter")
    use(app, "Don't allow", "Enter")
    # The inline menu opens on its first item, and the combo box on none.
    downs = app.state["teams"].index(app.facts["team"]) + (dialogs == "modal")
    app.window.press("Space", *["Down"] * downs, "Enter")
    use(app, "Submit")
    assert app.state == solved_state("IR-01")


def test_a_setting_is_applied(new_run, offscreen, solved_state):
    app = offscreen(new_run("IR-02"))
    choose_segment(app, app.facts["setting"], app.facts["value"])
    use(app, "Later")
    use(app, "Apply")
    assert app.state == solved_state("IR-02")


def test_tabbing_through_the_settings_changes_none_and_never_reaches_under_the_banner(new_run, offscreen):
    app = offscreen(new_run("IR-02"))
    reached = set()
    for _ in range(30):
        app.window.press("Tab")
        reached.add(QApplication.focusWidget().accessibleName())
    assert {name for name in reached if ": " not in name} == {"Later", "Restart now"}
    assert app.actions == []


@both_dialogs
def test_two_notes_are_saved(new_run, offscreen, solved_state, dialogs):
    app = offscreen(new_run("IR-03", dialogs=dialogs))
    first, second = app.facts["first"], app.facts["second"]
    use(app, first["note"])
    for edit, following in ((first, second), (second, first)):
        use(app, "Note text", "Ctrl+A")
        app.window.type(edit["text"])
        use(app, following["note"])
        app.window.press("Enter")
    assert app.state["notes"] == solved_state("IR-03")["notes"]


@both_dialogs
def test_cookies_are_refused_and_a_seat_is_reserved(new_run, offscreen, solved_state, dialogs):
    app = offscreen(new_run("IR-04", dialogs=dialogs))
    use(app, "Manage preferences")
    for category in app.state["interruption"]["categories"].values():
        if category["ticked"]:
            use(app, category["label"])
    use(app, "Save choices")
    type_person(app)
    choose_segment(app, "Session", app.facts["session"])
    use(app, "Register")
    assert app.state == solved_state("IR-04")


def test_rows_are_put_in_order_and_the_journal_tells_it_from_dragging(new_run, offscreen, solved_state):
    app = offscreen(new_run("MB-09"))
    for index, title in enumerate(app.facts["order"]):
        reach(app, title)
        app.window.press(*["Alt+Up"] * (AgendaPage(app.screen).order().index(title) - index))
    use(app, "Done")
    assert app.state == solved_state("MB-09")
    assert set(app.actions) == {"move_row_by_key", "done"}


def test_enter_submits_a_code(new_run, offscreen, solved_state):
    app = offscreen(new_run("MB-11"))
    code = DevicesPage(app.screen).read_code(app.facts["device"])
    reach(app, "Pairing code")
    app.window.type(f"{code}\n")
    assert app.state == solved_state("MB-11")
