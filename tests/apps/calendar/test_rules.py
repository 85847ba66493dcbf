from functools import reduce

import pytest
from msgspec.structs import replace

from deskproof.apps.calendar import actions as do
from deskproof.apps.calendar.actions_form import as_typed
from deskproof.apps.calendar.state import Question, Selection, Typed
from deskproof.core.rules import Refused

LUNCH = Typed(title=" Late  lunch ", start_day="9 March", start_time="2pm", end_day="2027-03-09", end_time="14:45")


def after(state, *actions):
    return reduce(do.RULES.apply, actions, state)


def times(state, event):
    return [f"{one.start[5:]}–{one.end[11:]}" for _, one in state.events[event].occurrences()]


def test_a_new_event_is_read_from_typed_text_and_brought_into_view(small):
    typed = replace(LUNCH, attendees="omar kaya; zoe o'brien, p1@firm.example", room="r2")
    state = after(small, do.CreateEvent(typed))
    details = state.events["e5"].details
    assert (details.title, details.when) == ("Late lunch", "Tue 9 Mar 2027, 14:00–14:45")
    assert (details.attendees, details.room) == (("p2", "p3"), "r2")
    assert (state.day, state.selected) == ("2027-03-09", Selection("e5", 0))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"title": " "}, "Give the event a title"),
        ({"title": "x" * 201}, "longer than 200"),
        ({"start_day": "9/3"}, "is not a date"),
        ({"end_time": "25:00"}, "is not a time"),
        ({"end_time": "14:00"}, "must end after it starts"),
        ({"all_day": True, "end_day": "8 March"}, "must end after it starts"),
        ({"end_day": "9 March 2029"}, "longer than a year"),
        ({"attendees": "nobody@firm.example"}, "not in the directory"),
        ({"room": "r9"}, "no such room"),
        ({"repeat": "weekly", "times": "1"}, "from 2 to 260"),
        ({"repeat": "weekly", "times": "many"}, "from 2 to 260"),
        ({"repeat": "weekdays", "times": "5", "start_day": "6 March"}, "must start on a weekday"),
        ({"room": "r1", "start_day": "4 March"}, "Aspen is already booked on Thu 4 Mar 2027, 15:00–16:00"),
    ],
)
def test_a_bad_form_is_refused_with_the_reason(small, fields, words):
    with pytest.raises(Refused, match=words):
        after(small, do.CreateEvent(replace(LUNCH, **fields)))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (do.MoveEvent("2027-03-05T09:00", event="e3"), "Only Zoë O'Brien"),
        (do.DeleteEvent(event="e3"), "Only Zoë O'Brien"),
        (do.Ask(Question("edit", "e3", 0)), "Only Zoë O'Brien"),
        (do.ReplyToEvent("declined", event="e2"), "no invitation to answer"),
        (do.MoveEvent("2027-03-04T14:15", event="e2"), "Aspen is already booked"),
        (do.ResizeEvent(121, event="e2"), "Aspen is already booked"),
        (do.ResizeEvent(0, event="e2"), "must end after"),
        (do.ResizeEvent(60, event="e4"), "all-day"),
        (do.MoveEvent("soon", event="e2"), "not a date"),
        (do.SelectEvent("e1", 4), "no such event"),
        (do.SelectEvent("e1", -1), "no such event"),
        (do.Show("week", "31 February"), "not a date"),
        (do.Undo(), "nothing to undo"),
    ],
)
def test_an_action_that_cannot_be_taken_is_refused(small, action, words):
    with pytest.raises(Refused, match=words):
        after(small, action)


def test_a_room_can_be_held_right_up_to_its_next_booking(small):
    assert times(after(small, do.ResizeEvent(120, event="e2")), "e2") == ["03-04T13:00–15:00"]


def test_a_series_is_refused_a_room_that_is_taken_in_a_later_week(small):
    typed = replace(
        LUNCH, start_day="25 Feb", end_day="25 Feb", end_time="15:30", room="r1", repeat="weekly", times="2"
    )
    with pytest.raises(Refused, match="Thu 4 Mar"):
        after(small, do.CreateEvent(typed))


@pytest.mark.parametrize("event", ["e1", "e2", "e4"])
def test_saving_a_form_unchanged_changes_nothing(small, event):
    state = after(small, do.MoveEvent("2027-03-09T08:00", event="e1", number=1))
    assert after(state, do.SaveEvent(as_typed(state, state.events[event]), event=event, series=True)) == state


def test_a_weekday_series_skips_weekends(small):
    typed = replace(LUNCH, start_day="11 March", end_day="11 March", repeat="weekdays", times="8")
    days = [time[3:5] for time in times(after(small, do.CreateEvent(typed)), "e5")]
    assert days == ["11", "12", "15", "16", "17", "18", "19", "22"]


def test_a_weekday_series_moves_to_another_time_but_not_to_another_day(small):
    state = after(small, do.CreateEvent(replace(LUNCH, repeat="weekdays", times="2")))
    moved = after(state, do.MoveEvent("2027-03-10T08:00", event="e5", number=1, series=True))
    assert times(moved, "e5") == ["03-09T08:00–08:45", "03-10T08:00–08:45"]
    with pytest.raises(Refused, match="not to another day"):
        after(state, do.MoveEvent("2027-03-11T08:00", event="e5", number=1, series=True))


def test_one_occurrence_moves_alone_and_leaves_no_trace_when_moved_back(small):
    moved = after(small, do.MoveEvent("2027-03-10T14:00", event="e1", number=1))
    assert times(moved, "e1") == ["03-01T10:00–11:00", "03-10T14:00–15:00", "03-15T10:00–11:00", "03-22T10:00–11:00"]
    assert after(moved, do.MoveEvent("2027-03-08T10:00", event="e1", number=1)).events == small.events


def test_a_moved_series_keeps_its_deleted_and_its_moved_occurrences(small):
    state = after(
        small,
        do.DeleteEvent(event="e1", number=1),
        do.MoveEvent("2027-03-18T08:00", event="e1", number=2),
        do.MoveEvent("2027-03-23T12:00", event="e1", number=3, series=True),
    )
    assert times(state, "e1") == ["03-02T12:00–13:00", "03-18T08:00–09:00", "03-23T12:00–13:00"]


def test_a_moved_occurrence_takes_the_new_title_of_its_series(small):
    typed = replace(as_typed(small, small.events["e1"]), title="Huddle")
    state = after(
        small, do.MoveEvent("2027-03-09T08:00", event="e1", number=1), do.SaveEvent(typed, event="e1", series=True)
    )
    moved = state.events["e1"].occurrence(1)
    assert (moved.title, moved.start) == ("Huddle", "2027-03-09T08:00")


def test_an_all_day_event_stays_on_whole_days_when_moved(small):
    state = after(small, do.MoveEvent("2027-03-09T10:00", event="e4"))
    assert state.events["e4"].details.when == "Tue 9 Mar 2027 to Wed 10 Mar 2027, all day"
    assert times(state, "e4") == ["03-09T00:00–00:00"]


def test_a_series_goes_with_its_last_occurrence(small):
    assert "e1" not in after(small, *(do.DeleteEvent(event="e1", number=number) for number in range(4))).events


def test_undo_takes_back_each_kind_of_change_in_turn(small):
    changes = [
        do.CreateEvent(LUNCH),
        do.DeleteEvent(event="e1", series=True),
        do.ReplyToEvent("declined", event="e3"),
        do.ResizeEvent(30, event="e2"),
    ]
    state = after(small, *changes)
    for count in reversed(range(len(changes))):
        state = after(state, do.Undo())
        assert state.events == after(small, *changes[:count]).events
