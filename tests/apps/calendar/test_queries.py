from hypothesis import given, strategies as st
from msgspec.structs import replace

from deskproof.apps.calendar import actions as do, queries
from deskproof.apps.calendar.placement import lanes


def test_a_period_holds_the_occurrences_moved_into_it_and_not_those_moved_out(small):
    state = do.RULES.apply(small, do.MoveEvent("2027-03-16T09:00", event="e1", number=1))
    assert queries.during(state, queries.days("2027-03-08", 7)) == []
    assert [one.number for one in queries.during(state, queries.days("2027-03-15", 7))] == [2, 1]


def test_a_month_is_shown_in_whole_weeks(small):
    period = queries.period(replace(small, view="month", day="2027-08-20"))
    assert (period.day, period.last_day) == ("2027-07-26", "2027-09-05")


def test_search_finds_notes_people_and_rooms_without_their_accents(small):
    for query in ("cafe", "omar", "ASPEN review"):
        assert [one.event for one in queries.shown(replace(small, query=query))] == ["e2"]


def test_a_declined_invitation_frees_only_the_owner_and_an_all_day_event_takes_nobody(small):
    state = do.RULES.apply(small, do.ReplyToEvent("declined", event="e3"))
    holders = {one.event: busy.holders for one, busy in queries.taken(state, queries.days("2027-03-01", 7)) if one}
    assert (holders["e3"], holders["e4"], holders["e1"]) == (("p2",), (), ("p1", "p2"))


def test_twins_get_different_names(small):
    state = replace(small, events={"e1": small.events["e2"], "e2": small.events["e2"]})
    assert len(set(queries.names(queries.shown(state)).values())) == 2


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 6)), max_size=12))
def test_spans_that_overlap_get_different_lanes_of_one_width(drawn):
    spans = sorted((start, start + length) for start, length in drawn)
    placed = list(zip(spans, lanes(spans), strict=True))
    for index, ((_, end), lane) in enumerate(placed):
        assert lane.number < lane.among
        for (start, _), other in placed[index + 1 :]:
            assert start >= end or (lane.number != other.number and lane.among == other.among)
