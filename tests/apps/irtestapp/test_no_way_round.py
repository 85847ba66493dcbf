"""On the real AT-SPI bus. Each test also shows its route working where it should, so that it can fail."""

import pytest

import deskproof
from deskproof.core.errors import DeskproofError
from deskproof.tasks.pages.irtestapp import DevicesPage, InvoicesPage, NotesPage

both_dialogs = pytest.mark.parametrize("dialogs", ["modal", "inline"])


def test_a_tooltip_is_in_the_tree_only_while_it_is_shown(new_run, on_bus):
    app = on_bus(new_run("MB-11"))
    codes = {device["name"]: device["code"] for device in app.state["devices"].values()}
    wanted = app.facts["device"]

    def readable():
        words = app.words()
        return [name for name, code in codes.items() if code in words]

    assert readable() == []
    assert DevicesPage(app.screen).read_code(wanted) == codes[wanted]
    assert readable() == [wanted]
    app.window.find("Submit").hover()
    assert readable() == []
    assert app.actions == ["show_tooltip"]


def test_a_toolbar_button_can_be_pressed_only_during_the_hover(new_run, on_bus):
    app = on_bus(new_run("MB-10"))
    page = InvoicesPage(app.screen)
    first, second, *_ = page.invoices()
    assert [node for node in app.nodes() if node.role == "button"] == []

    page.buttons(first)
    kept = app.handle("Print")
    app.press("Print")
    page.buttons(second)
    assert app.is_dead(kept)
    assert app.names().count("Print") == 1

    app.window.find("Harbour Office").hover()
    assert "Print" not in app.names()
    assert app.state["presses"] == {"p1": {"invoice": "i1", "button": "Print"}}


def test_what_the_banner_covers_is_out_of_the_tree_and_the_rest_works(new_run, on_bus):
    app = on_bus(new_run("IR-02"))
    app.do(app.handle("{setting}: {value}".format(**app.facts)), "Toggle")
    assert app.actions == ["choose_setting"]
    assert not {"Apply", "Revert"} & set(app.names())
    assert "not applied" not in app.words()

    restart = app.handle("Restart now")
    app.press("Later")
    assert app.is_dead(restart)
    assert "not applied" in app.words()
    app.press("Apply")
    assert app.actions == ["choose_setting", "postpone_update", "apply"]


@both_dialogs
def test_the_form_under_the_permission_sheet_is_out_of_reach(new_run, on_bus, dialogs):
    app = on_bus(new_run("IR-01", dialogs=dialogs))
    kept = [app.handle(name) for name in ("Full name", "Email", "Next")]
    app.write(kept[0], "Ada Byron")
    app.write(kept[1], "ada@example.com")
    app.press("Next")
    app.handle("Allow")
    assert sorted(node.name for node in app.nodes() if node.role not in ("other", "label")) == ["Allow", "Don't allow"]
    assert "Ada Byron" not in app.words()
    assert all(map(app.is_dead, kept))

    app.press("Don't allow")
    assert "Ada Byron" in app.words()
    app.press("Back")
    assert app.actions == ["next", "deny_permission", "back"]


@both_dialogs
def test_handles_read_before_a_prompt_do_not_reach_under_it(new_run, on_bus, dialogs):
    app = on_bus(new_run("IR-03", dialogs=dialogs))
    opened = app.state["notes"][app.state["open"]]["title"]
    other = next(title for title in NotesPage(app.screen).titles() if title != opened)
    kept = [node for node in app.nodes() if node.role in ("field", "button")]
    app.write(app.handle("Note text"), "my edit")
    app.press(other)
    app.handle("Discard")
    assert len(kept) == 7
    assert all(map(app.is_dead, kept))
    assert "my edit" not in app.words()

    app.press("Cancel")
    assert app.handle("Note text").text == "my edit"
    assert app.actions == ["leave_note", "answer_unsaved"]


@both_dialogs
def test_the_page_under_the_cookie_overlay_is_out_of_the_tree(new_run, on_bus, dialogs):
    app = on_bus(new_run("IR-04", dialogs=dialogs))
    page = {"Full name", "Email", "Register", app.state["title"]}
    accept = app.handle("Accept all")
    assert not page & set(app.names())
    app.press("Manage preferences")
    app.handle("Save choices")
    assert not page & set(app.names())
    assert app.is_dead(accept)

    app.press("Save choices")
    assert page <= set(app.names())


@pytest.mark.parametrize(
    ("task", "step", "covering", "covered"),
    [
        ("IR-02", "Later", "Restart now", {"Apply", "Revert"}),
        ("IR-04", "Accept all", "Accept all", {"Email", "Register"}),
    ],
)
def test_what_is_covered_from_the_start_answers_at_no_object_path(new_run, on_bus, task, step, covering, covered):
    """Events on the bus carry paths too, so a client can hold one that the tree never gave it."""
    app = on_bus(new_run(task))
    assert covering in app.names_at_all_paths()
    assert not covered & app.names_at_all_paths()
    app.press(step)
    app.nodes()
    assert covered <= app.names_at_all_paths()


def try_everything(app):
    """Every action of every object, and all else that the bus offers for moving, focusing and selecting one."""
    for node in app.nodes():
        calls = [node.call("Action", "DoAction", "i", index) for index in range(len(node.actions))]
        calls += [
            node.call("Component", "GrabFocus"),
            node.call("Component", "SetPosition", "iiu", 0, 0, 0),
            node.call("Component", "ScrollTo", "u", 0),
            node.call("Selection", "SelectChild", "i", 0),
        ]
        app.backend.bus.ask_all(calls)
    app.until(lambda: not any(node.is_held() for node in app.nodes()))


@pytest.mark.parametrize(
    ("task", "gesture", "only_by_gesture"),
    [("MB-09", "dragging", "drop_row"), ("MB-10", "hovering", "hover"), ("MB-11", "hovering", "show_tooltip")],
)
def test_no_accessibility_action_stands_for_the_gesture_that_a_task_is_about(
    new_run, on_bus, task, gesture, only_by_gesture
):
    app = on_bus(new_run(task))
    with pytest.raises(DeskproofError, match=f"no accessibility action stands for {gesture}"):
        deskproof.solve(app.run, via="atspi")
    try_everything(app)
    assert set(app.actions) <= {"done", "submit_code"}
    words = app.words()
    assert "Actions for" not in words
    assert not any(device["code"] in words for device in app.state.get("devices", {}).values())

    deskproof.solve(app.run, via="x11")
    assert only_by_gesture in app.actions
