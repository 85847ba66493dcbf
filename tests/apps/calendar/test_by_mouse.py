import re

import pytest

from deskproof.apps.calendar.state import NewForm, Selection
from deskproof.tasks.pages.calendar import THE_SERIES, THIS_EVENT, BusyTimes


@pytest.mark.parametrize("size", [(940, 620), (1008, 720), (1904, 1032)])
def test_an_event_is_dragged_and_lengthened_across_the_working_day_at_any_size(page, size):
    page.widget.resize(*size)
    page.backend.await_change(0)
    page.drag("Review", "4 March", "1 March", "08:00")
    page.drag("Review", "1 March", "2 March", "16:15")
    page.lengthen("Review", "2 March", 45)
    assert page.when("e2") == "Tue 2 Mar 2027, 16:15–18:00"


def test_a_slip_of_the_hand_only_selects(page, small):
    page.tile("Review", "4 March").drag_by(2, 5)
    assert (page.state.events, page.state.selected) == (small.events, Selection("e2", 0))


def test_a_refused_drop_puts_the_tile_back_and_says_why(page):
    box = page.tile("Review", "4 March").box
    page.drag("Review", "4 March", "4 March", "15:00")
    assert page.window.find(re.compile("^Aspen is already booked")).exists()
    assert page.tile("Review", "4 March").box == box


def test_an_invitation_cannot_be_dragged(page, small):
    page.drag("Training", "5 March", "5 March", "09:00")
    assert page.window.find(re.compile("^Only Zoë O'Brien")).exists()
    assert page.state.events == small.events


@pytest.mark.parametrize("dialogs", ["modal", "inline"])
@pytest.mark.parametrize(
    ("answer", "first", "second"),
    [(THIS_EVENT, "Mon 1", "Wed 10"), (THE_SERIES, "Wed 3", "Wed 10"), ("Cancel", "Mon 1", "Mon 8")],
)
def test_dragging_a_repeating_event_asks_what_to_move(small, run_of, show, dialogs, answer, first, second):
    page = show(run_of(small, dialogs=dialogs))
    page.drag("Sync", "8 March", "10 March", "10:00", answer)
    assert [page.when("e1", number).partition(" Mar")[0] for number in (0, 1)] == [first, second]
    assert not page.window.find("Repeating event").exists()


def test_dragging_in_the_month_changes_the_day_and_keeps_the_time(page):
    page.window.find("View: Month").click()
    page.window.find(re.compile("^Review, ")).drag_to(page.window.find(re.compile("^Sync, Mon 15")))
    assert page.when("e2") == "Mon 15 Mar 2027, 13:00–14:00"


def test_dragging_over_free_time_opens_a_form_for_that_time(page):
    tile, hours = page.tile("Review", "4 March").box, page.window.find("Hours")
    x, y, width, height = hours.box
    hours.drag_by(0, tile.height * 3 // 2, ((tile.point()[0] - x) / width, (tile.y - 3 * tile.height - y) / height))
    assert page.state.form == NewForm("2027-03-04T10:00", 90)


def test_a_double_click_opens_the_form_and_a_new_start_keeps_the_length(page):
    page.tile("Review", "4 March").double_click()
    page.window.find("Start date", "field").fill("9 March")
    page.window.find("Start time", "field").fill("23:30")
    page.window.find("Save").click()
    assert page.when("e2") == "Tue 9 Mar 2027, 23:30 to Wed 10 Mar 2027, 00:30"


def test_an_end_that_was_typed_first_stays(page):
    form = page.edit("Review", "4 March")
    for field, text in (("End time", "11:30"), ("Start time", "9:00"), ("Start date", "9 March")):
        form.fill(field, text)
    form.save()
    assert page.when("e2") == "Tue 9 Mar 2027, 09:00–11:30"


def test_the_context_menu_answers_an_invitation_and_deletes_after_asking(page):
    page.tile("Training", "5 March").right_click()
    page.window.find("Event actions").find("Decline").click()
    page.tile("Review", "4 March").right_click()
    page.window.find("Event actions").find("Delete event").click()
    assert "e2" in page.state.events
    page.window.find("Confirm deletion").find("Delete").click()
    assert ("e2" in page.state.events, page.state.events["e3"].details.reply) == (False, "declined")


def test_the_form_shows_who_and_which_room_is_taken_apart_from_the_event_itself(page):
    form = page.edit("Review", "4 March")
    form.invite(["Greta Quinn"])
    rows, taken = form.availability(), BusyTimes([(15 * 60, 16 * 60)], False)
    assert (rows["Zoë O'Brien"], rows["Aspen"], rows["You"], rows["Birch"]) == (taken, taken, ([], False), ([], False))
    form.next_day()
    said = page.window.find("Availability").names()
    assert {"Omar Kaya: away all day; clashes", "Greta Quinn: no information", "You: busy 15:00–16:00"} <= set(said)


def test_a_click_in_the_availability_proposes_that_time(page):
    page.edit("Review", "4 March")
    page.window.find("Availability").find("You: free").click((0.26, 0.5))
    assert [page.window.find(name, "field").text for name in ("Start time", "End time")] == ["08:00", "09:00"]


def test_the_small_month_has_seven_columns_and_goes_to_a_day(page):
    days = page.window.find("Days of the month")
    assert days.find("Monday 1 March").box.y == days.find("Sunday 7 March").box.y < days.find("Monday 8 March").box.y
    days.find("Tuesday 16 March").click()
    assert page.window.find("Hours").names("button") == ["Sync, Mon 15 Mar 2027, 10:00–11:00, repeats"]
