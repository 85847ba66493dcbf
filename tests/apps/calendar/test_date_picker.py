def test_a_click_on_a_day_fills_the_field_and_the_end_follows(page):
    form, picker = page.edit("Review", "4 March"), page.window.find("Date picker")
    page.window.find("Pick start date").click()
    picker.find("Next month").click()
    assert page.window.find("Start date", "field").text == "Thu 4 Mar 2027"
    picker.find("Days of the month").find("Thursday 1 April").click()
    assert not picker.exists()
    form.save()
    assert page.when("e2") == "Thu 1 Apr 2027, 13:00–14:00"


def test_keys_choose_a_day_and_escape_closes_only_the_picker(page):
    page.tile("Review", "4 March").click()
    window, events = page.window, page.state.events
    window.press("Ctrl+G")
    window.type("no date")
    window.press("Alt+Down", "Right", "Escape")
    assert (window.find("Date", "field").text, window.find("Date picker").exists()) == ("no date", False)
    window.press("Alt+Down", "PgDown", "Tab", "Tab", "Enter", "Tab", "Down", "Right", "x", "Enter", "Enter")
    assert (page.state.day, page.state.form, page.state.events) == ("2027-05-09", None, events)
