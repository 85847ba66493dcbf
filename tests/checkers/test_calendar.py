from functools import reduce

from msgspec.structs import replace

from deskproof.apps.calendar import actions as do
from deskproof.apps.calendar.actions_form import as_typed
from deskproof.apps.calendar.state import Details, Event, Room, Span, State, Typed
from deskproof.checkers.calendar import Rescheduling, Wanted, alone_changed, created, replied, rescheduled
from deskproof.checkers.evidence import AppLog, Recording
from deskproof.core.errors import Damaged
from deskproof.core.office import Person

SYNC = Details(title="Sync", start="2027-03-01T10:00", end="2027-03-01T11:00", organiser="p1")
START = State(
    now="2027-03-01T09:00",
    me="p1",
    people={key: Person(name, f"{key}@firm.example", "", "") for key, name in (("p1", "Hana"), ("p2", "Omar"))},
    rooms={"r1": Room("Aspen", 4)},
    events={"e1": Event(SYNC, "weekly", 3), "e2": Event(replace(SYNC, title="Talk", organiser="p2", reply="pending"))},
    busy={},
    day="2027-03-01",
)
WHEN = Span(start="2027-03-09T14:00", end="2027-03-09T15:00")
PLAN = Typed(title="Plan", start_day="9 March", start_time="14:00", end_day="9 March", end_time="15:00")
MOVE = Rescheduling("e1", 1, WHEN)


def log(*actions):
    return AppLog("calendar", lambda: Recording(START, reduce(do.RULES.apply, actions, START), ()))


def test_each_wrong_part_of_a_new_event_is_told_in_the_words_of_the_app():
    found = created(log(do.CreateEvent(replace(PLAN, end_time="15:30"))), Wanted("Plans", WHEN, ("p2",), "r1"))
    assert found.holds is False
    assert found.detail.split("; ") == [
        "title: expected “Plans”, found “Plan”",
        "time: expected “Tue 9 Mar 2027, 14:00–15:00”, found “Tue 9 Mar 2027, 14:00–15:30”",
        "attendees: missing Omar",
        "room: expected “Aspen”, found none",
    ]


def test_a_move_to_the_wrong_time_tells_both_times():
    found = rescheduled(log(do.MoveEvent("2027-03-09T13:00", event="e1", number=1)), MOVE)
    assert found.detail == "“Sync”: expected Tue 9 Mar 2027, 14:00–15:00, found Tue 9 Mar 2027, 13:00–14:00"


def test_a_move_with_another_change_names_that_change():
    found = rescheduled(log(do.SaveEvent(replace(PLAN, title="Sync", room="r1"), event="e1", number=1)), MOVE)
    assert (found.holds, found.detail.endswith("found a change of room")) == (False, True)


def test_another_occurrence_put_at_the_new_time_is_not_the_move():
    wrong = log(do.MoveEvent(WHEN.start, event="e1", number=2))
    assert (rescheduled(wrong, MOVE).holds, alone_changed(wrong, MOVE).holds) == (False, False)


def test_a_series_that_was_made_longer_has_changed():
    longer = do.SaveEvent(replace(as_typed(START, START.events["e1"]), times="4"), event="e1", series=True)
    assert "“Sync” (Mon 22 Mar 2027, 10:00–11:00)" in alone_changed(log(longer), MOVE).detail
    assert alone_changed(log(longer), MOVE).holds is False


def test_a_reply_that_is_missing_names_its_invitation():
    assert replied(log(), ["e2"], "declined").detail == "declined: missing “Talk” (Mon 1 Mar 2027, 10:00–11:00)"


def test_damaged_evidence_makes_every_finding_unknown():
    def load():
        raise Damaged("torn")

    torn = AppLog("calendar", load)
    found = created(torn, Wanted("Plan", WHEN, ())), rescheduled(torn, MOVE), alone_changed(torn, MOVE)
    assert [one.holds for one in (*found, replied(torn, ["e2"], "declined"))] == [None] * 4
