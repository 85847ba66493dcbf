import re
import time

import deskproof
from deskproof.core.guest_folder import guest_of
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.screen import Gone


class Client:
    """Uses accessibility actions alone: no pointer and no keys."""

    def __init__(self, run, backend):
        self._run, self._backend = run, backend

    @property
    def state(self):
        return deskproof.inspect(self._run).state

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not (result := condition()):
            assert time.monotonic() < deadline, "the app never got there"
            self._backend.await_change(0)
        return result

    def node(self, pattern, role):
        def look():
            nodes = [self._backend.root("chat")]
            for node in nodes:
                if node.role != "list" or role == "item":
                    nodes.extend(node.children)
            return next((node for node in nodes if node.role == role and re.fullmatch(pattern, node.name)), None)

        return self.until(look)

    def do(self, pattern, role="button", action="Press"):
        node, ask = self.node(pattern, role), self._backend.bus.ask
        names = [name for name, _, _ in ask(node.call("Action", "GetActions"))]
        assert ask(node.call("Action", "DoAction", "i", names.index(action)))

    def write(self, name, text):
        assert self._backend.bus.ask(self.node(name, "field").call("EditableText", "SetTextContents", "s", text))


def test_the_common_actions_work_through_the_accessibility_bus(new_run, desktop):
    run = new_run("CHAT-05")
    deskproof.launch(run, env=desktop)
    with shown_on_x11(guest_of(run)) as backend:
        app = Client(run, backend)
        start = app.state
        key, person = next(pair for pair in start["people"].items() if pair[0] != start["me"])
        app.do("sales.*", "item", "Toggle")
        app.write("Message", "First")
        app.do("Send message")
        app.do(".*: First", "item", "Toggle")
        app.do("Pin")
        app.node("Unpin", "button")
        app.do("Edit message")
        app.write("Message text", "Second")
        app.do("Save")
        app.do("Add reaction")
        app.do("Heart")
        app.node(".*Heart 1 with yours: Second", "item")
        app.do("Reply in thread")
        app.write("Reply", "Third")
        app.do("Send reply")
        app.node(".*: Third", "item")
        app.write("Search messages", "Third")
        app.do("Search")
        app.node(".*in a thread in #sales: Third", "item")
        app.do("New channel")
        app.write("Name", "ours")
        app.write("People", person["email"])
        app.do("Private", "check", "Toggle")
        app.do("Create")
        app.node("ours", "item")
        end = app.state
    post, reply = (end["messages"][f"m{start['last_number'] + offset}"] for offset in (1, 2))
    assert (end["channels"][post["conversation"]]["name"], post["text"], post["pinned"]) == ("sales", "Second", True)
    assert (end["messages"][reply["parent"]], reply["text"]) == (post, "Third")
    channel = end["channels"][end["current"]]
    assert (channel["private"], channel["members"]) == (True, sorted([start["me"], key]))


def test_choosing_another_row_is_one_action_and_an_overlay_that_it_brings_up_shuts_the_list(new_run, desktop):
    run = new_run("CHAT-01", seed=0, interrupt="cookies", dialogs="inline")  # It comes after two actions.
    deskproof.launch(run, env=desktop)
    with shown_on_x11(guest_of(run)) as backend:
        app = Client(run, backend)
        messages = app.node("Messages", "list")
        *_, other, first, second = messages.children
        for row in (first, second):
            assert backend.bus.ask(row.call("Action", "DoAction", "i", 0))
        app.node("Accept all", "button")
        late = other.call("Action", "DoAction", "i", 0), messages.call("Selection", "ClearSelection")
        assert all(isinstance(answer, Gone) for answer in backend.bus.ask_all(late))
    chosen = [entry.args["message"] for entry in deskproof.inspect(run).entries if entry.actor == "input"]
    assert len(chosen) == 2
    assert None not in chosen
