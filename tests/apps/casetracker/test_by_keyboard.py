def test_cases_are_selected_edited_and_stepped_through(page):
    numbers = [row.number for row in page.rows()]
    page.window.press("Down", "Down", "Shift+Down", "Ctrl+I")
    assert [page.state.cases[number].owner for number in numbers[1:3]] == [page.state.me] * 2
    page.window.press("Down", "Enter")
    assert page.case.number() == numbers[3]
    page.window.press("Ctrl+.", "Escape", "Down")
    assert (page.state.opened, page.state.selected) == (None, (numbers[5],))
    page.window.press("Ctrl+PageDown", "Ctrl+A")
    assert set(page.state.selected) == {row.number for row in page.rows()} - set(numbers)


def test_the_list_is_sorted_from_the_menu_and_searched(page):
    page.window.press("Alt+V", "s", "s", "Enter")
    assert (page.state.sort, page.state.descending) == ("Title", False)
    number = page.rows()[4].number
    page.window.press("Ctrl+F")
    page.window.type(f"{number}\n")
    assert [row.number for row in page.rows()] == [number]


def test_a_case_is_filed_renamed_and_commented_on(page):
    me = page.state.people[page.state.me]
    page.window.press("Ctrl+N")
    for text in ("It broke", "Badly.", me.email):
        page.window.type(text)
        page.window.press("Tab")
    page.window.press("Up", "Tab", "Tab", "Space", "Enter")
    number = page.case.number()
    page.window.press("F2")
    page.window.type(" again\n")
    case = page.state.cases[number]
    assert (case.title, case.description, case.priority, case.labels) == (
        "It broke again",
        "Badly.",
        "High",
        ("access",),
    )
    for _ in range(20):
        if page.widget.focusWidget().accessibleName() != "New comment":
            page.window.press("Tab")
    page.window.type("Half a thought")
    page.window.press("Escape", "Ctrl+Enter")
    assert page.case.comments() == [(me.name, "Half a thought")]


def test_a_card_is_moved_and_keeps_the_keyboard(page):
    page.window.press("Ctrl+2", "Down", "Right", "Down")
    number = list(page.board.cards("In progress"))[1]
    page.window.press("Ctrl+Right", "Ctrl+Right", "Enter")
    assert (page.case.number(), page.state.cases[number].status) == (number, "Fixed")
