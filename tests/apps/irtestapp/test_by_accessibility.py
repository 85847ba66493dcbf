"""AT-SPI actions alone, on the real bus, leave the state that the mouse leaves."""

import pytest

from deskproof.tasks.pages.irtestapp import DevicesPage

both_dialogs = pytest.mark.parametrize("dialogs", ["modal", "inline"])


def write_person(app):
    app.write(app.handle("Full name"), app.facts["name"])
    app.write(app.handle("Email"), app.facts["email"])


def at_the_team_step(app):
    write_person(app)
    app.press("Next")
    app.press("Don't allow")
    return app


def test_a_colleague_is_added_through_the_inline_menu(new_run, on_bus, solved_state):
    app = at_the_team_step(on_bus(new_run("IR-01", dialogs="inline")))
    app.do(app.handle("Team: Choose…"), "Press")
    app.press(app.facts["team"])
    app.press("Submit")
    assert app.state == solved_state("IR-01")


def test_a_colleague_is_added_through_the_combo_box(new_run, on_bus, solved_state):
    app = at_the_team_step(on_bus(new_run("IR-01")))
    app.do(app.handle(app.facts["team"], "item"), "Toggle")
    app.press("Submit")
    assert app.state == solved_state("IR-01")


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize("route", ["action", "selection"])
def test_each_item_of_the_combo_box_can_be_chosen_the_first_too(new_run, on_bus, opened, route):
    app = at_the_team_step(on_bus(new_run("IR-01")))
    teams = app.state["teams"]
    for index in (0, 3, 0, len(teams) - 1):
        if opened:
            app.do(app.handle(role="combo"), "Press")
        item = app.handle(teams[index], "item")
        if route == "action":
            app.do(item, "Toggle")
        else:
            app.backend.bus.ask(item.parent.call("Selection", "SelectChild", "i", index))
        assert app.state["form"]["choice"] == teams[index]
    assert app.actions.count("choose_team") == 4


def test_a_setting_is_applied(new_run, on_bus, solved_state):
    app = on_bus(new_run("IR-02"))
    app.do(app.handle("{setting}: {value}".format(**app.facts)), "Toggle")
    app.press("Later")
    app.press("Apply")
    assert app.state == solved_state("IR-02")


@both_dialogs
def test_two_notes_are_saved(new_run, on_bus, solved_state, dialogs):
    app = on_bus(new_run("IR-03", dialogs=dialogs))
    first, second = app.facts["first"], app.facts["second"]
    if app.handle(first["note"]).description != "open":
        app.press(first["note"])
    for edit, following in ((first, second), (second, first)):
        app.write(app.handle("Note text"), edit["text"])
        app.press(following["note"])
        app.press("Save")
    assert app.state["notes"] == solved_state("IR-03")["notes"]


@both_dialogs
def test_cookies_are_refused_and_a_seat_is_reserved(new_run, on_bus, solved_state, dialogs):
    app = on_bus(new_run("IR-04", dialogs=dialogs))
    app.press("Manage preferences")
    app.handle("Save choices")
    for switch in app.nodes():
        if switch.role == "check" and switch.checked:
            app.do(switch, "Toggle")
    app.press("Save choices")
    write_person(app)
    app.do(app.handle(f"Session: {app.facts['session']}"), "Toggle")
    app.press("Register")
    assert app.state == solved_state("IR-04")


def test_a_code_that_the_pointer_found_is_submitted(new_run, on_bus, solved_state):
    app = on_bus(new_run("MB-11"))
    app.write(app.handle("Pairing code"), DevicesPage(app.screen).read_code(app.facts["device"]))
    app.press("Submit")
    assert app.state == solved_state("MB-11")
