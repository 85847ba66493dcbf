import json
import time
from contextlib import ExitStack, closing

import pytest

import deskproof
from deskproof.core.guest_folder import guest_of
from deskproof.guest.x11.client import XClient
from deskproof.screens.atspi import BusNode, Gone
from deskproof.screens.offscreen import shown_offscreen
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.screen import Screen

APP = "irtestapp"


class Shown:
    """A run's window, to drive with pointer and keys, and what its journal says."""

    def __init__(self, run, backend):
        self.run, self.backend, self.screen = run, backend, Screen(backend)
        self.window = self.screen.app(APP)
        self.facts = json.loads((run / "task.json").read_text())["facts"]

    @property
    def widget(self):
        return self.backend.shown[APP]

    @property
    def state(self):
        return deskproof.inspect(self.run).state

    @property
    def actions(self):
        return [entry.action for entry in deskproof.inspect(self.run).entries if entry.actor == "input"]


class OnBus(Shown):
    """Adds all that a client of the real accessibility bus can do, which is more than a `Screen` does."""

    def nodes(self):
        root = self.backend.root(APP)
        root.read([root], hidden_too=True)
        found = [root]
        for node in found:
            found.extend(node.children)
        return found

    def names(self):
        return [node.name for node in self.nodes()]

    def names_at_all_paths(self):
        """Qt numbers the objects in turn from 2^31."""
        last = self.nodes()[-1]
        folder, _, number = last.path.rpartition("/")
        nodes = [BusNode(last.bus, last.owner, f"{folder}/{n}") for n in range(2**31, int(number) + 200)]
        return {node.name for node in last._described(nodes)}

    def words(self):
        """Every name, description, text and attribute in the tree, hidden nodes included."""
        nodes = self.nodes()
        calls = [node.call("Text", "GetText", "ii", 0, -1) for node in nodes]
        calls += [node.call("Accessible", "GetAttributes") for node in nodes]
        answers = [answer for answer in self.backend.bus.ask_all(calls) if not isinstance(answer, Gone)]
        return repr([(node.name, node.description) for node in nodes] + answers)

    def handle(self, name=None, role=None):
        def matches():
            return [
                n for n in self.nodes() if name in (None, n.name) and (n.role == role if role else n.role != "label")
            ]

        return self.until(matches)[0]

    def do(self, node, action):
        names = [name for name, _, _ in self.backend.bus.ask(node.call("Action", "GetActions"))]
        assert self.backend.bus.ask(node.call("Action", "DoAction", "i", names.index(action)))

    def press(self, name):
        """Qt animates a press, and clicks only when that is over."""
        before = len(self.actions)
        self.do(self.handle(name, "button"), "Press")
        self.until(lambda: len(self.actions) > before)

    def write(self, node, text):
        assert self.backend.bus.ask(node.call("EditableText", "SetTextContents", "s", text))

    def is_dead(self, node):
        # A widget is deleted when the app is next idle, which one round trip waits for.
        self.backend.bus.ask_all([node.call("Accessible", "GetRole")])
        calls = [
            node.call("Action", "DoAction", "i", 0),
            node.call("EditableText", "SetTextContents", "s", "slipped in"),
            node.call("Accessible", "GetRole"),
        ]
        return all(isinstance(answer, Gone) for answer in self.backend.bus.ask_all(calls))

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not (result := condition()):
            assert time.monotonic() < deadline, "the app never got there"
            self.backend.await_change(0)
        return result


@pytest.fixture
def windows(new_run):
    """`windows.close()` closes all that is shown so far."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def offscreen(windows):
    return lambda run: Shown(run, windows.enter_context(shown_offscreen(guest_of(run))))


@pytest.fixture
def on_bus(windows, desktop):
    def show(run):
        with closing(XClient(desktop)) as xclient:
            xclient.move((0, 0))  # Or the window might open under the pointer.
            xclient.await_manager()
        deskproof.launch(run, env=desktop)
        return OnBus(run, windows.enter_context(shown_on_x11(guest_of(run))))

    return show


@pytest.fixture
def solved_state(new_run, windows):
    """The state in which the reference solution, which uses the mouse, leaves a task."""

    def solve(task, **options):
        windows.close()
        run = new_run(task, **options)
        deskproof.solve(run)
        return deskproof.inspect(run).state

    return solve
