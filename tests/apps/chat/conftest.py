from contextlib import ExitStack

import pytest

from deskproof.apps.chat.state import Channel, Message, State
from deskproof.core.guest_folder import guest_of
from deskproof.core.office import Person
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.pages.chat import ChatPage
from deskproof.tasks.screen import Screen


@pytest.fixture
def small():
    """The user, p1, has started a thread in #general, and #plans is the user's own channel."""
    names = {"p1": "Hana Chen", "p2": "Zoë O'Brien", "p3": "Zoë Kaya"}
    return State(
        now="2027-03-03T09:30",
        me="p1",
        people={key: Person(name, f"{key}@firm.example", "Designer", "Firm") for key, name in names.items()},
        channels={
            "c1": Channel("general", "", False, "p2", ("p1", "p2", "p3")),
            "c2": Channel("plans", "Soon", True, "p1", ("p1", "p2")),
        },
        messages={
            "m8": Message("c1", "p1", "2027-03-01T10:00", "Lunch?", reactions={"done": ("p2",)}),
            "m9": Message("c1", "p2", "2027-03-02T10:05", "Crème brûlée, @Hana Chen", parent="m8"),
            "m10": Message("c1", "p3", "2027-03-03T08:00", "See #plans", pinned=True),
            "m11": Message("c2", "p2", "2027-03-03T08:10", "A secret"),
        },
        last_number=11,
        unread={"c2": 1},
        current="c1",
    )


class Shown(ChatPage):
    def __init__(self, backend):
        super().__init__(Screen(backend))
        self.backend, self.widget = backend, backend.shown["chat"]

    @property
    def state(self):
        return self.widget.store.state

    def row(self, said):
        return self.window.find(said.pane, "list").find(said.name)

    def record(self, said):
        return next(message for message in self.state.messages.values() if message.text == said.text)


@pytest.fixture
def windows(new_run):
    """`windows.close()` closes all that is shown so far."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def show(windows):
    return lambda run: Shown(windows.enter_context(shown_offscreen(guest_of(run))))


@pytest.fixture
def chat(new_run, show):
    return show(new_run("CHAT-04", seed=3))
