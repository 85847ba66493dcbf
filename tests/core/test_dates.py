import pytest
from hypothesis import given, strategies as st

from deskproof.core import dates
from deskproof.core.rules import Refused

TODAY = "2027-02-10"


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-03",
        "2027/3/3",
        "3 March",
        "3 mar 2027",
        "Wed 3 Mar 2027",
        "Wednesday, March 3rd, 2027",
        " 3rd of MARCH ",
    ],
)
def test_a_day_is_read_in_its_usual_spellings(text):
    assert dates.parse_day(text, TODAY) == "2027-03-03"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a date"),
        ("3/4", "not a date"),
        ("30 Feb", "not a date"),
        ("3 Ma", "not a date"),
        ("Tue 3 Mar 2027", "is a Wednesday"),
        ("9999-12-31", "year must be"),
    ],
)
def test_what_is_not_one_day_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        dates.parse_day(text, TODAY)


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("14:30", "14:30"),
        ("2:30 PM", "14:30"),
        ("2pm", "14:00"),
        ("930", "09:30"),
        ("12am", "00:00"),
        ("12 p.m.", "12:00"),
    ],
)
def test_a_time_is_read_in_its_usual_spellings(text, clock):
    assert dates.clock(dates.parse_time(text)) == clock


@pytest.mark.parametrize("text", ["", "24:00", "13pm", "9:60", "0pm", "soon"])
def test_what_is_not_a_time_is_refused(text):
    with pytest.raises(Refused, match="not a time"):
        dates.parse_time(text)


@given(st.integers(0, 3000), st.integers(0, 24 * 60 - 1))
def test_what_the_apps_write_they_read_back(offset, minutes):
    day = dates.add_days(TODAY, offset)
    assert dates.parse_day(dates.full_day(day), TODAY) == day
    assert dates.parse_time(dates.clock(minutes)) == dates.minute_of(dates.at(day, minutes)) == minutes
