from functools import reduce

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from deskproof.apps.calendar import actions as do
from deskproof.apps.calendar.actions_form import as_typed
from deskproof.apps.calendar.state import Notice, State
from deskproof.checkers.changes import added, nothing_else
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.replay import Replay
from deskproof.core.office import FAILURE
from deskproof.tasks.pages.calendar import THE_SERIES, THIS_EVENT


@pytest.fixture
def asking(small):
    return replace(small, asks_to_notify=True)


def test_those_who_are_added_or_taken_off_are_told_but_nobody_of_no_change(asking):
    typed = as_typed(asking, asking.events["e1"])
    same, swap = (
        do.SaveEvent(one, event="e1", series=True, notify=True)
        for one in (typed, replace(typed, title="Catch-up", attendees="Omar Kaya"))
    )
    assert reduce(do.RULES.apply, (same, swap), asking).notices == {"n1": Notice("e1", "Catch-up", ("p2", "p3"))}


def test_a_notice_outlasts_undo_and_counts_as_a_change(asking):
    played = Replay(asking, (), ()).take([(0, do.DeleteEvent(event="e2", notify=True)), (0, do.Undo())], 0)
    evidence = Evidence({"calendar": played.recording}, 1)
    assert nothing_else(evidence, []).status == "fail"
    assert nothing_else(evidence, [added(State, "notices")]).status == "pass"


def test_a_new_event_takes_no_reserved_id(small):
    last = len(small.events)
    steps = do.DeleteEvent(event=f"e{last}", series=True), do.CreateEvent(as_typed(small, small.events[f"e{last}"]))
    after = reduce(do.RULES.apply, steps, replace(small, reserved_ids=last))
    assert after.events.keys() ^ small.events.keys() == {f"e{last}", f"e{last + 1}"}


@pytest.mark.parametrize("dialogs", ["modal", "inline"])
def test_each_kind_of_change_asks_and_a_failed_save_can_be_repeated(asking, run_of, show, dialogs):
    page = show(run_of(replace(asking, failing={"create_event": 0, "save_event": 0}), dialogs=dialogs))
    page.create("Plan", "4 March", "09:00", "10:00")
    form = page.edit("Review", "4 March")
    form.fill("Title", "Last review")
    page.window.find("Save").click()
    page.window.find("Notify attendees", "other").find("Cancel").click()
    assert (page.state.events["e2"].title, page.state.notices) == ("Review", UNSET)
    form.save(notify=True)
    page.drag("Sync", "1 March", "2 March", "11:00", THIS_EVENT)
    page.lengthen("Last review", "4 March", 30, notify=True)
    page.delete("Plan", "4 March", notify=True)
    page.delete("Sync", "2 March", THE_SERIES, notify=True)
    review = Notice("e2", "Last review", ("p2", "p3"))
    assert page.state.notices == {"n1": review, "n2": review, "n3": Notice("e1", "Sync", ("p2",))}
    assert (sorted(page.state.events), page.state.failing) == (["e2", "e3", "e4"], {})


def test_a_failed_save_says_so_and_keeps_the_form(small, run_of, show):
    page = show(run_of(replace(small, failing={"create_event": 0})))
    page.new_event().fill("Title", "Plan")
    page.window.find("Save").click()
    assert page.window.find(FAILURE).exists()
    assert (page.window.find("Title", "field").text, page.state.events) == ("Plan", small.events)


def test_the_page_reads_an_events_details_and_the_rooms(page):
    review = ("Hana Chen", ("Omar Kaya", "Zoë O'Brien"), "Aspen", "Café", "never", "accepted")
    assert page.details("Review", "4 March") == review
    assert page.details("Training", "5 March") == ("Zoë O'Brien", ("Hana Chen",), None, "", "never", "pending")
    assert page.details("Sync", "1 March").repeat == "weekly"
    assert page.new_event().rooms() == {"Aspen": 4, "Birch": 8}
