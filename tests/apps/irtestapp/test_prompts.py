import pytest
from PySide6.QtWidgets import QDialog

from deskproof.tasks.pages.irtestapp import NotesPage, SignupPage

both_dialogs = pytest.mark.parametrize("dialogs", ["modal", "inline"])


def asked_for_permission(app):
    page = SignupPage(app.screen)
    page.fill("Ada Byron", "ada@example.com")
    page.press("Next")
    return app


def asked_to_save(app):
    """Edits the first note, and leaves it for the second."""
    page = NotesPage(app.screen)
    page.rewrite(page.titles()[0], "my edit")
    page.press(page.titles()[1])
    return app


def close(app, window):
    window.close()
    app.backend.await_change(0)


@both_dialogs
@pytest.mark.parametrize(("key", "allowed"), [("Enter", True), ("Space", True), ("Escape", False)])
def test_allow_is_the_default_and_escape_denies(new_run, offscreen, dialogs, key, allowed):
    app = asked_for_permission(offscreen(new_run("IR-01", dialogs=dialogs)))
    app.window.press(key)
    assert (app.state["interruption"]["status"], app.state["interruption"]["allowed"]) == ("answered", allowed)
    assert not app.window.find("Permission request").exists()


def test_closing_the_permission_dialog_denies(new_run, offscreen):
    app = asked_for_permission(offscreen(new_run("IR-01")))
    close(app, app.widget.findChild(QDialog))
    assert app.actions == ["next", "deny_permission"]


@both_dialogs
def test_escape_leaves_the_cookie_overlay_and_enter_accepts_all(new_run, offscreen, dialogs):
    app = offscreen(new_run("IR-04", dialogs=dialogs))
    app.window.press("Escape")
    assert app.window.find("Cookie consent").exists()
    app.window.press("Enter")
    assert app.actions == ["accept_all_cookies"]


def test_the_cookie_dialog_cannot_be_closed(new_run, offscreen):
    app = offscreen(new_run("IR-04"))
    close(app, app.widget.findChild(QDialog))
    assert app.window.find("Cookie consent").exists()
    assert app.actions == []


def test_enter_and_escape_do_not_answer_the_banner(new_run, offscreen):
    app = offscreen(new_run("IR-02"))
    app.window.press("Enter", "Escape")
    assert app.window.find("Update banner").exists()
    assert app.actions == []


@both_dialogs
@pytest.mark.parametrize(
    ("answer", "saved", "opened"),
    [
        ("Save", True, "n2"),
        ("Enter", True, "n2"),
        ("Discard", False, "n2"),
        ("Cancel", False, "n1"),
        ("Escape", False, "n1"),
    ],
)
def test_each_answer_to_the_unsaved_prompt_does_what_it_says(new_run, offscreen, dialogs, answer, saved, opened):
    app = offscreen(new_run("IR-03", dialogs=dialogs))
    before = app.state["notes"]
    asked_to_save(app)
    if answer in ("Enter", "Escape"):
        app.window.press(answer)
    else:
        app.window.find(answer).click()
    assert app.state["notes"]["n1"]["text"] == ("my edit" if saved else before["n1"]["text"])
    assert app.state["open"] == opened
    assert app.window.find("Note text").text == ("my edit" if opened == "n1" else before["n2"]["text"])


def test_closing_the_unsaved_dialog_cancels(new_run, offscreen):
    app = asked_to_save(offscreen(new_run("IR-03")))
    close(app, app.widget.findChild(QDialog))
    assert app.window.find("Note text").text == app.state["draft"] == "my edit"


@both_dialogs
@pytest.mark.parametrize("answer", ["Save", "Discard", "Cancel"])
def test_closing_the_window_on_an_edited_note_asks_first(new_run, offscreen, dialogs, answer):
    app = offscreen(new_run("IR-03", dialogs=dialogs))
    app.window.find("Note text").fill("my edit")
    close(app, app.widget)
    app.window.find(answer).click()
    assert app.widget.isVisible() == (answer == "Cancel")
    assert (app.state["notes"][app.state["open"]]["text"] == "my edit") == (answer == "Save")


def test_a_draft_that_was_edited_back_does_not_return(new_run, offscreen):
    app = asked_to_save(offscreen(new_run("IR-03")))
    app.window.press("Escape")
    app.window.find("Note text").fill(app.state["notes"]["n1"]["text"])
    close(app, app.widget)
    assert not app.widget.isVisible()
    assert app.state["draft"] is None


@both_dialogs
@pytest.mark.parametrize(("task", "raise_it"), [("IR-01", asked_for_permission), ("IR-03", asked_to_save)])
def test_an_open_prompt_is_there_again_after_a_restart(new_run, offscreen, windows, dialogs, task, raise_it):
    app = raise_it(offscreen(new_run(task, dialogs=dialogs)))
    shown = app.window.names()
    windows.close()
    app = offscreen(app.run)
    assert app.window.names() == shown
    app.window.press("Escape")
    assert app.actions[-1] in ("deny_permission", "answer_unsaved")


def test_a_click_on_what_a_sheet_covers_does_nothing(new_run, offscreen):
    app = offscreen(new_run("IR-03", dialogs="inline"))
    link = app.window.find(NotesPage(app.screen).titles()[0]).box
    before = asked_to_save(app).actions
    x, y = link.point(0.1)
    app.backend._move((x, y))
    app.backend._click("left", 1, "")
    app.window.type("x")
    assert app.actions == before
    app.window.press("Escape")
    assert app.window.find("Note text").text == "my edit"
