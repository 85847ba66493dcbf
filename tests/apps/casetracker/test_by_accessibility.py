"""The common actions on the real bus, with no pointer and no keys."""

import re
import time

import pytest

import deskproof
from deskproof.apps.casetracker.actions_browsing import SelectCases
from deskproof.core.folder import Folder
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.pages.casetracker import Tracker
from deskproof.tasks.screen import Screen


def test_cases_are_filtered_edited_moved_and_filed_by_accessibility_actions(new_run, desktop):
    run = new_run("CASE-05", dialogs="inline")
    deskproof.launch(run, env=desktop)
    with shown_on_x11(Folder(run / "guest")) as backend:
        tracker = Tracker(Screen(backend))
        window, table = tracker.window, tracker.window.find("Cases", "table")

        def until(condition):
            deadline = time.monotonic() + 30
            while not condition(deskproof.inspect(run).state):
                assert time.monotonic() < deadline, "the app never got there"
                backend.await_change(0)
            backend.await_change(0)

        def act(control, action="Press"):
            node = control._node()
            names = [name for name, _, _ in backend.bus.ask(node.call("Action", "GetActions"))]
            assert backend.bus.ask(node.call("Action", "DoAction", "i", names.index(action)))

        def press(*names):
            for name in names:
                act(window.find(name, "button"))

        def write(name, text):
            field = window.find(name, "field")._node()
            assert backend.bus.ask(field.call("EditableText", "SetTextContents", "s", text))

        act(window.find("Views").find(re.compile("^New")), "Toggle")
        until(lambda state: state["filter"]["status"] == "New")
        press("View menu", "Sort by title")
        until(lambda state: state["sort"] == "Title")
        first, second = (row.number for row in tracker.rows()[:2])
        for number in (first, second):
            act(table.find(f"Select {number}"), "Toggle")
        until(lambda state: len(state["selected"]) == 2)
        press("Edit fields", "Priority: No change", "Low")
        assert window.find("Priority: Low").name
        press("Apply")
        until(lambda state: {state["cases"][number]["priority"] for number in (first, second)} == {"Low"})
        act(table.find(f"Select {second}"), "Toggle")
        until(lambda state: state["selected"] == [first])
        press("Open")
        write("New comment", "On it.")
        press("Post comment")
        until(lambda state: any(comment["text"] == "On it." for comment in state["comments"].values()))
        act(window.find("Layout: Board"), "Toggle")
        act(tracker.board.card("New", second), "Toggle")
        until(lambda state: state["selected"] == [second])
        press("Case menu", "Move to Waiting")
        until(lambda state: state["cases"][second]["status"] == "Waiting")
        press("New case")
        start = deskproof.inspect(run).state
        write("Title", "It broke")
        write("Reporter", start["people"][start["me"]]["email"])
        act(window.find("api"), "Toggle")
        press("File case")
        until(lambda state: state["opened"])
    state = deskproof.inspect(run).state
    case = state["cases"][f"CS-{start['next_number']}"]
    assert (case["title"], case["labels"]) == ("It broke", ["api"])


@pytest.mark.parametrize("ticked", [(), (0,), (1,), (0, 1)])
def test_a_solution_opens_a_case_though_a_drivers_click_on_its_number_only_toggles_the_row(page, monkeypatch, ticked):
    numbers, click = [row.number for row in page.rows()], page.backend.click
    page.toggle(*(numbers[index] for index in ticked))

    def by_element(node, *how):
        if not node.name.startswith(f"{numbers[0]}, filed"):
            return click(node, *how)
        page.widget.store.dispatch(SelectCases(tuple({numbers[0]} ^ set(page.state.selected))))
        return page.backend._settle()

    monkeypatch.setattr(page.backend, "click", by_element)
    assert page.open(numbers[0]).number() == numbers[0]
