import re


def test_an_event_is_created_moved_lengthened_and_undone_with_keys(page):
    window = page.window
    window.press("Ctrl+N")
    window.type("Plan")
    window.press("Tab")
    window.type("omar")
    for text in ("9 March", "14:00"):
        window.press("Tab")
        window.type(text)
    window.press("Enter")
    assert (page.when("e5"), page.state.events["e5"].details.attendees) == ("Tue 9 Mar 2027, 14:00–15:00", ("p3",))
    window.press("Alt+Right", "Alt+Down", "Alt+Shift+Down", "Alt+Shift+Down", "Ctrl+Z")
    assert page.when("e5") == "Wed 10 Mar 2027, 14:15–15:30"
    window.press("Del", "Enter")
    assert "e5" not in page.state.events


def test_tab_reaches_the_tiles_in_order_and_enter_opens_one(page):
    reached = []
    for _ in range(30):
        page.window.press("Tab")
        reached.append(page.widget.focusWidget().accessibleName().partition(",")[0])
        if reached[-1] == "Review":
            break
    assert reached[-2:] == ["Sync", "Review"]
    page.window.press("Enter")
    assert page.window.find("Title", "field").text == "Review"


def test_an_invitation_is_answered_from_its_list_through_the_menu(page):
    page.window.press("Ctrl+4", "Home", "Alt+C", "m", "Enter")
    assert page.state.events["e3"].details.reply == "tentative"


def test_keys_go_to_a_date_turn_the_pages_and_search(page):
    window = page.window
    window.press("Ctrl+G")
    window.type("31 Dec\n")
    window.press("Ctrl+2", "Ctrl+Right")
    assert (page.state.view, page.state.day) == ("month", "2028-01-01")
    window.press("Ctrl+T", "Ctrl+F")
    window.type("aspen\n")
    assert window.find("Events found").names() == ["Review, Thu 4 Mar 2027, 13:00–14:00"]
    window.press("Escape")
    assert window.find("Month view").find(re.compile("^Review")).exists()


def test_the_availability_follows_the_attendees_while_the_date_cannot_be_read(page):
    form = page.edit("Review", "4 March")
    assert len(form.availability()) > 1
    before = set(form.availability())
    form.fill("Start date", "4/3")
    form.fill("Attendees", "")
    assert set(form.availability()) < before
