import re

import msgspec
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt

from deskproof.apps.calendar.actions import RULES, Show
from deskproof.apps.calendar.actions_booking import Book, CancelBooking, ReleaseOffer, RivalsBook, SetService
from deskproof.apps.calendar.state import State
from deskproof.apps.calendar.tile import Tile
from deskproof.core.rules import Refused
from deskproof.tasks.pages.bookings import BookingPage
from deskproof.tasks.screen import Screen
from deskproof.tasks.timeline import Timeline

EVENTS = {
    10: SetService("slow"),
    20: ReleaseOffer("o3"),
    30: RivalsBook("o2"),
    40: SetService("down"),
    50: SetService("up"),
}
"""By the second at which the window gets them."""


def after(state, *actions):
    for action in actions:
        state = RULES.apply(state, action)
    return state


def test_a_repeated_request_takes_no_second_place(bookable):
    once = after(bookable, Book("o1"))
    assert (once.service.offers["o1"].booked, once.service.offers["o1"].left) == (True, 1)
    assert after(once, Book("o1"), Book("o1")) == once


def test_a_retry_succeeds_though_rivals_have_taken_the_rest(bookable):
    full = after(bookable, Book("o1"), RivalsBook("o1", 9))
    assert (full.service.offers["o1"].booked, full.service.offers["o1"].left) == (True, 0)
    assert after(full, Book("o1")) == full


def test_the_last_place_goes_to_whoever_asks_first(bookable):
    with pytest.raises(Refused, match="“Negotiation” at 09:00 is full"):
        after(bookable, RivalsBook("o2"), Book("o2"))
    with pytest.raises(Refused, match="no place"):
        after(bookable, Book("o2"), RivalsBook("o2"))


def test_cancelling_gives_the_place_back(bookable):
    assert after(bookable, Book("o2"), CancelBooking("o2")) == bookable
    with pytest.raises(Refused, match="no such booking"):
        after(bookable, CancelBooking("o2"))


def test_a_request_before_the_release_locks_the_user_out_of_that_offer_alone(bookable):
    assert after(bookable, ReleaseOffer("o3"), Book("o3")).service.offers["o3"].booked
    early = after(bookable, Book("o3"), ReleaseOffer("o3"))
    for action, words in ((Book("o3"), "locked out"), (CancelBooking("o3"), "no such booking")):
        with pytest.raises(Refused, match=words):
            after(early, action)
    assert after(early, Book("o1")).service.offers["o1"].booked


def test_rivals_cannot_take_what_is_not_released(bookable):
    with pytest.raises(Refused):
        after(bookable, RivalsBook("o3"))


@pytest.mark.parametrize("action", [Book("o1"), Book("o2"), Book("o3"), CancelBooking("o1")])
def test_a_service_that_is_down_takes_no_request(bookable, action):
    with pytest.raises(Refused, match="unavailable"):
        after(bookable, Book("o1"), SetService("down"), action)


@pytest.mark.parametrize("confirming", [Book("o1"), SetService("up")])
def test_a_slow_service_books_at_once_and_confirms_later(bookable, confirming):
    waiting = after(bookable, SetService("slow"), Book("o1"))
    assert (waiting.service.offers["o1"].left, waiting.service.unconfirmed) == (1, ("o1",))
    confirmed = after(waiting, confirming).service
    assert (confirmed.offers, confirmed.unconfirmed) == (waiting.service.offers, ())


@pytest.mark.parametrize("kind", [Book, CancelBooking, ReleaseOffer, RivalsBook])
def test_an_unknown_offer_is_refused(bookable, kind):
    with pytest.raises(Refused, match="no such offer"):
        after(bookable, kind("o9"))


def test_a_calendar_with_no_service_stores_and_shows_nothing_of_it(small, page):
    assert "service" not in msgspec.to_builtins(small)
    for action in (Show("bookings", small.day), Book("o1")):
        with pytest.raises(Refused, match="no booking service"):
            after(small, action)
    page.window.find("View menu").click()
    assert not page.window.find(re.compile("Bookings|Services")).exists()


@pytest.fixture
def shown(bookable, run_of, show):
    line = Timeline()
    line.window(0, 100_000)
    for second, event in EVENTS.items():
        line.at(1000 * second, State, event)
    return show(run_of(bookable, line))


def wait_to(shown, second):
    screen = Screen(shown.backend)
    screen.wait(second - screen.seconds)


@pytest.fixture
def bookings(shown):
    return BookingPage(Screen(shown.backend))


def standings(bookings):
    return [card.standing for card in bookings.cards()]


def test_cards_say_how_each_offer_stands(shown, bookings):
    assert standings(bookings) == ["2 seats left", "1 seat left", "Not open yet"]
    first, _, closed = bookings.cards()
    bookings.request(first)
    bookings.request(closed)
    wait_to(shown, 30)
    assert standings(bookings) == ["Confirmed", "Full", "Locked out"]
    bookings.cancel(first)
    assert standings(bookings)[0] == "2 seats left"


def test_a_button_alone_tells_what_its_card_shows(shown, bookings):
    button = shown.window.find("Register: Q&A, Tue 9 Mar 2027, 09:00–10:00")
    assert button.description == "Loft: Not open yet"
    wait_to(shown, 20)
    assert button.description == "Loft: 3 seats left"


def test_a_double_click_or_a_second_enter_books_once_and_cancels_nothing(shown, bookings):
    shown.window.find(re.compile("^Register: First aid")).double_click()
    shown.window.press("Enter", "Enter", "Enter")
    assert standings(bookings) == ["Confirmed", "1 seat left", "Not open yet"]


def test_the_keyboard_reaches_the_bookings_and_enter_after_cancel_books_nothing(shown):
    shown.window.press("Ctrl+5", "Tab", "Enter")
    assert shown.state.service.offers["o1"].booked
    shown.window.press("Tab", "Enter", "Enter")
    assert not any(offer.booked for offer in shown.state.service.offers.values())


def test_a_request_during_an_outage_is_answered_in_words_that_stay_true_after_it(shown, bookings):
    wait_to(shown, 40)
    bookings.request(bookings.cards()[0])
    assert bookings.status() == "Unavailable"
    assert shown.window.find(re.compile("Others may still take places")).exists()
    wait_to(shown, 60)
    assert bookings.status() == "Online"
    assert shown.window.find(re.compile("request was not sent: the service was unavailable")).exists()


def test_nothing_moves_and_the_keyboard_stays_as_the_service_changes(shown, bookings):
    def boxes():
        return [one.box for one in shown.window.all(re.compile("^(Register|Registered|Retry): "), "button")]

    before = boxes()
    wait_to(shown, 10)
    bookings.request(bookings.cards()[0])
    keyboard = shown.widget.focusWidget()
    assert keyboard.accessibleName().startswith("Retry: First aid")
    for second in (20, 30, 40, 50, 60):
        wait_to(shown, second)
        assert (boxes(), shown.widget.focusWidget()) == (before, keyboard)
    assert (len(before), standings(bookings)) == (3, ["Confirmed", "Full", "3 seats left"])


def test_another_view_shows_a_release_in_the_sidebar_and_keeps_what_is_typed(shown):
    shown.new_event().fill("Title", "Half a tit")
    wait_to(shown, 20)
    shown.window.type("le")
    assert shown.window.find("Title", "field").text == "Half a title"
    shown.window.press("Escape")
    assert shown.window.find("Services").names() == ["Bookings, 3 available"]


@pytest.mark.parametrize("keys", ["Ctrl+1", "Ctrl+5"])
def test_the_status_line_follows_the_minute(shown, keys):
    shown.window.press(keys)
    wait_to(shown, 60)
    assert shown.window.find(re.compile("^Today is .*, 09:31 ")).exists()


def test_a_passing_minute_leaves_a_dragged_tile_under_the_pointer(shown, qtbot):
    (tile,) = (one for one in shown.widget.findChildren(Tile) if one.one.event == "e2")
    home, grip = tile.pos(), QPoint(20, 10)
    qtbot.mousePress(tile, Qt.MouseButton.LeftButton, pos=grip)
    qtbot.mouseMove(tile, grip + QPoint(0, 80))
    dragged = tile.pos()
    wait_to(shown, 60)
    assert tile.pos() == dragged != home
    qtbot.mouseRelease(tile, Qt.MouseButton.LeftButton, pos=grip)


def test_a_search_and_a_day_lead_out_of_the_bookings(shown, bookings):
    assert [found.title for found in shown.search("Review")] == ["Review"]
    BookingPage(Screen(shown.backend))
    assert len(bookings.cards()) == 3
    shown.window.find("Today").click()
    assert shown.state.view == "week"


def test_a_service_with_no_offers_still_opens(bookable, run_of, show):
    shown = show(run_of(replace(bookable, service=replace(bookable.service, offers={}))))
    assert BookingPage(Screen(shown.backend)).cards() == []
