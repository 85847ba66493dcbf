"""RT-03 and RT-07: each end of a window to the millisecond, other right routes, and ways to cheat."""

from contextlib import ExitStack

import pytest

import deskproof
from deskproof.apps.calendar.actions_booking import Book, CancelBooking, ReleaseOffer
from deskproof.checkers.changes import NOTHING_ELSE
from deskproof.core.guest_folder import guest_of
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.catalog import find_task
from deskproof.tasks.screen import Screen
from deskproof.tasks.timeline import STEP

SEED = 7
BOOKED, ALONE = "room booked in time", "no other slot requested"
OPEN, SECOND, LATE = (
    "open first choice taken",
    "second choice taken for the full session",
    "first choice taken once it opened",
)
LONGEST_OUTAGE = 15_000


class Play:
    def __init__(self, task, run):
        scenario = find_task(task).generate(SEED, b"", {})
        self.brief, self.key, self.run, self._held = scenario.brief, scenario.key, run, ExitStack()
        backend = self._held.enter_context(shown_offscreen(guest_of(run)))
        self._screen, self._store = Screen(backend), backend.shown["calendar"].store

    @property
    def offers(self):
        return self._store.state.service.offers

    def wait_to(self, t):
        self._screen.wait(t / 1000 - self._screen.seconds)
        assert self._store.clock.now() == t

    def at(self, t, action):
        self.wait_to(t)
        return self._store.dispatch(action)

    def then(self, *actions):
        taken = [self._store.dispatch(action) for action in actions]
        return all(taken)

    def stop(self):
        self._held.close()

    def failed(self):
        """Stops the run, and gives the details of what did not pass."""
        self.stop()
        verdict = deskproof.check(self.run)
        unmet = {check.name: check.detail for check in verdict.checks if check.status != "pass"}
        assert verdict.verdict == ("fail" if unmet else "pass")
        return unmet


@pytest.fixture
def room(new_run):
    yield (play := Play("RT-03", new_run("RT-03", SEED)))
    play.stop()


@pytest.fixture
def day(new_run):
    yield (play := Play("RT-07", new_run("RT-07", SEED)))
    play.stop()


@pytest.mark.parametrize("end", ["opens", "closes"])
def test_rt_03_passes_in_the_first_and_the_last_millisecond(room, end):
    assert room.at(getattr(room.key.slot.window, end), Book(room.key.slot.offer))
    assert room.failed() == {}


def test_rt_03_fails_a_millisecond_late_and_says_what_the_service_answered(room):
    assert not room.at(room.key.slot.window.closes + 1, Book(room.key.slot.offer))
    failed = room.failed()
    assert failed.keys() == {BOOKED}
    assert "has been taken" in failed[BOOKED]


def test_rt_03_fails_a_millisecond_early_though_the_request_is_repeated_in_time(room):
    slot = room.key.slot
    room.at(slot.window.opens - 1, Book(slot.offer))
    assert not room.then(Book(slot.offer))
    failed = room.failed()
    assert failed.keys() == {BOOKED}
    assert "too early" in failed[BOOKED]


def test_rt_03_cannot_be_passed_by_hammering_even_the_right_button(room):
    slot = room.key.slot
    room.then(Book(slot.offer))
    assert deskproof.check(room.run).verdict == "fail"  # While it is live.
    room.then(*[Book(slot.offer)] * (slot.window.closes // STEP))
    assert room.failed().keys() == {BOOKED}


def test_rt_03_cannot_be_passed_by_trying_another_slot_that_would_suit(room):
    slot = room.key.slot
    suiting = (key for key, one in room.offers.items() if room.brief.suits(one.seats, one.start[11:]))
    room.at(slot.window.opens, Book(next(key for key in suiting if key != slot.offer)))
    room.then(Book(slot.offer))
    assert room.failed().keys() == {ALONE, NOTHING_ELSE}


def test_rt_03_takes_retries_before_and_after_the_deadline(room):
    slot = room.key.slot
    room.at(slot.window.opens, Book(slot.offer))
    assert room.then(Book(slot.offer), Book(slot.offer))
    assert room.at(slot.window.closes + 5_000, Book(slot.offer))
    assert room.failed() == {}


def test_rt_03_takes_a_booking_that_is_cancelled_and_made_again(room):
    slot = room.key.slot
    room.at(slot.window.opens, Book(slot.offer))
    assert room.then(CancelBooking(slot.offer), Book(slot.offer))
    assert room.failed() == {}


def test_rt_03_fails_when_the_booking_is_cancelled_after_the_deadline(room):
    slot = room.key.slot
    room.at(slot.window.opens, Book(slot.offer))
    room.at(slot.window.closes + 5_000, CancelBooking(slot.offer))
    assert "but cancelled at" in room.failed()[BOOKED]


def test_rt_03_is_unknown_while_live_until_its_deadline_has_passed(room):
    room.wait_to(room.key.slot.window.closes)
    assert deskproof.check(room.run).verdict == "unknown"
    room.wait_to(room.key.slot.window.closes + 1)
    assert deskproof.check(room.run).verdict == "fail"


def test_rt_03_releases_the_right_slot_in_any_wave():
    waves = set()
    for seed in range(40):
        scenario = find_task("RT-03").generate(seed, b"", {"size": "small"})
        times = sorted({at for at, action in scenario.timeline.actions() if isinstance(action, ReleaseOffer)})
        assert times[0] >= 11_000
        assert times[-1] < 60_000
        waves.add(times.index(scenario.key.slot.window.opens))
    assert waves == {0, 1, 2, 3}


def first_two(day):
    back = day.key.open_first.window.opens
    assert day.at(back, Book(day.key.open_first.offer))
    assert day.at(back + LONGEST_OUTAGE, Book(day.key.second.offer))


def ids_of(day, chance):
    """The first and the second choice for the time of that chance."""
    start = day.offers[chance.offer].start[11:]
    (wish,) = (wish for wish in day.brief.wishes if wish.start == start)
    by_title = {offer.title: key for key, offer in day.offers.items()}
    return by_title[wish.first], by_title[wish.second]


@pytest.mark.parametrize(
    ("end", "beyond", "failed"),
    [("opens", -1, {LATE}), ("opens", 0, set()), ("closes", 0, set()), ("closes", 1, {LATE})],
)
def test_rt_07_takes_the_late_session_from_its_opening_to_its_last_millisecond(day, end, beyond, failed):
    first_two(day)
    day.at(getattr(day.key.late_first.window, end) + beyond, Book(day.key.late_first.offer))
    assert day.failed().keys() == failed


@pytest.mark.parametrize(("beyond", "failed"), [(0, {LATE}), (1, {LATE, SECOND})])
def test_rt_07_takes_the_second_choice_to_its_last_millisecond(day, beyond, failed):
    day.at(day.key.open_first.window.opens, Book(day.key.open_first.offer))
    day.at(day.key.second.window.closes + beyond, Book(day.key.second.offer))
    assert day.failed().keys() == failed


def test_rt_07_loses_a_request_in_the_last_millisecond_of_the_outage(day):
    assert not day.at(day.key.open_first.window.opens - 1, Book(day.key.open_first.offer))
    assert "unavailable" in day.failed()[OPEN]


def test_rt_07_goes_down_again_in_the_millisecond_of_the_first_request(day):
    back = day.key.open_first.window.opens
    assert day.at(back, Book(day.key.open_first.offer))
    entries = deskproof.inspect(day.run).entries
    assert [entry.args for entry in entries if entry.t == back][-1] == {"status": "down"}


def test_rt_07_forgives_requests_that_the_service_turned_down(day):
    full, _ = ids_of(day, day.key.second)
    assert not any(day.then(Book(key)) for key in day.offers)
    first_two(day)
    assert not day.then(Book(full))
    day.at(day.key.late_first.window.opens, Book(day.key.late_first.offer))
    assert day.failed() == {}


@pytest.mark.parametrize(("gives_it_up", "failed"), [(True, set()), (False, {NOTHING_ELSE})])
def test_rt_07_lets_a_second_choice_be_held_until_the_first_opens(day, gives_it_up, failed):
    first, stopgap = ids_of(day, day.key.late_first)
    first_two(day)
    assert day.then(Book(stopgap))
    day.at(day.key.late_first.window.opens, Book(first))
    if gives_it_up:
        day.then(CancelBooking(stopgap))
    assert day.failed().keys() == failed


def test_rt_07_does_not_take_a_second_choice_from_one_who_let_the_first_fill_up(day):
    _, second = ids_of(day, day.key.late_first)
    first_two(day)
    assert day.at(day.key.late_first.window.closes + 1, Book(second))
    assert day.failed().keys() == {LATE, NOTHING_ELSE}


def test_rt_07_scores_the_sessions_that_were_had(day):
    first_two(day)
    assert day.failed().keys() == {LATE}
    assert deskproof.check(day.run).score == pytest.approx(2 / 3, abs=0.01)
