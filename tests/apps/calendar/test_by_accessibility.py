import re
import time
from contextlib import ExitStack
from functools import partial

import deskproof
from deskproof.core.guest_folder import guest_of
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.screen import Screen


def act(backend, control, action="Press"):
    backend.await_change(0)
    node = control._node()
    names = [name for name, _, _ in backend.bus.ask(node.call("Action", "GetActions"))]
    assert backend.bus.ask(node.call("Action", "DoAction", "i", names.index(action)))


def test_the_common_actions_work_with_accessibility_actions_alone(small, run_of, desktop):
    run = run_of(small, dialogs="inline")
    with ExitStack() as held:
        held.callback(deskproof.stop, run)
        deskproof.launch(run, env=desktop)
        backend = held.enter_context(shown_on_x11(guest_of(run)))
        window = Screen(backend).app("calendar")

        do = partial(act, backend)

        def write(name, text):
            assert backend.bus.ask(
                window.find(name, "field")._node().call("EditableText", "SetTextContents", "s", text)
            )

        def until(condition):
            deadline = time.monotonic() + 30
            while not condition(state := deskproof.inspect(run).state):
                assert time.monotonic() < deadline, f"the app stayed at {state}"
                backend.await_change(0)
            return state

        do(window.find("Days of the month").find("Monday 8 March"), "Toggle")
        do(window.find(re.compile("^Sync, Mon 8")))
        do(window.find("Event details").find("Edit"))
        do(window.find("This event"))
        write("Start time", "12:00")
        do(window.find("Save"))
        until(lambda state: state["form"] is None)

        do(window.find("New event", "button"))
        for name, text in (("Title", "Plan"), ("Attendees", "p3@firm.example"), ("Start date", "9 March")):
            write(name, text)
        do(window.find("Pick start date"))
        do(window.find("Date picker").find("Days of the month").find("Wednesday 10 March"), "Toggle")
        do(window.find("Room: No room"))
        do(window.find("Room menu").find("Birch"))
        window.find("Room: Birch")._node()
        do(window.find("Save"))

        do(window.find("Inbox").find("Invitations, 1 not answered"), "Toggle")
        do(window.find("Invitations received").find(re.compile("^Training")), "Toggle")
        do(window.find("Event details").find("Accept"))
        until(lambda state: state["events"]["e3"]["details"]["reply"] == "accepted")
        do(window.find("View: Month"), "Toggle")
        events = until(lambda state: state["view"] == "month")["events"]
    moved, new = events["e1"]["exceptions"]["1"], events["e5"]["details"]
    assert (moved["start"], moved["end"]) == ("2027-03-08T12:00", "2027-03-08T13:00")
    assert (new["title"], new["start"], new["attendees"], new["room"]) == ("Plan", "2027-03-10T09:00", ["p3"], "r2")


def test_bookings_work_with_accessibility_actions_alone(bookable, run_of, desktop):
    run = run_of(bookable)
    with ExitStack() as held:
        held.callback(deskproof.stop, run)
        deskproof.launch(run, env=desktop)
        backend = held.enter_context(shown_on_x11(guest_of(run)))
        window = Screen(backend).app("calendar")
        act(backend, window.find("Services").find("Bookings, 2 available"), "Toggle")
        for verb, title in (("Register", "First aid"), ("Register", "Negotiation"), ("Cancel", "First aid")):
            act(backend, window.find(re.compile(f"^{verb}: {title}")))
        window.find(re.compile("^Cancel: First aid")).await_gone()
        window.find(re.compile("^Registered: Negotiation"))._node()
    offers = deskproof.inspect(run).state["service"]["offers"]
    assert [key for key, offer in offers.items() if offer["booked"]] == ["o2"]
