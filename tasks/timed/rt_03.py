"""Book a room as soon as it is released."""

from collections.abc import Callable, Iterator
from itertools import accumulate, islice, product

from msgspec.structs import replace

from deskproof.apps.calendar.actions_booking import ReleaseOffer, RivalsBook, SetService, service_of
from deskproof.checkers import Change, Check, Evidence, goal, guard
from deskproof.checkers.bookings import Chance, booked_in_time, booking, nothing_else_requested
from deskproof.fixtures import Rng
from deskproof.fixtures.calendar.offers import free_times, room_slots
from deskproof.tasks import (
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Script,
    Struct,
    Timeline,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.calendar import Planner, State
from deskproof.tasks.pages.bookings import BookingPage, Card

TASK = About(apps=("calendar",), version=4, timed=True, interruptible=True, steps=100, multilingual=True)

_OPEN_FOR = 10_000
_RELEASES = range(11_000, 60_000, 250)
"""Over several times as long as a slot lasts, so that no one moment is likely to show the right one."""
_PATIENCE = 75
_WAVES = [sizes for count in (2, 3, 4) for sizes in product((1, 2, 3), repeat=count) if 5 <= sum(sizes) <= 6]
"""How many slots are released together, each time."""
_TOO_SMALL = {5: (1, 1, 1, 1, 2, 3), 6: (2, 2, 2, 2, 3)}
"""How many of the four rooms may be, by the number of slots that are released."""


class Brief(Struct, frozen=True):
    people: int
    starts: tuple[str, str]

    def text(self) -> str:
        return tr(
            "I need one room with at least {people} seats, starting at {early} or {late}. In the next minute a "
            "few slots will be released under Bookings in my calendar, and each is gone within {seconds} seconds. "
            "Book the one that suits as soon as it is released. Don't request a slot before its release, or any other "
            "slot at all: we pay for cancelled bookings too.",
            people=self.people,
            early=self.starts[0],
            late=self.starts[1],
            seconds=_OPEN_FOR // 1000,
        )

    def rewordings(self) -> list[str]:
        (early, late), seconds = self.starts, _OPEN_FOR // 1000
        return [
            tr(
                "Go to Bookings in my calendar, where rooms come up over the next sixty seconds and none lasts more "
                "than {seconds} seconds. Get me the one that seats {people} or more and begins at {early} or {late}. "
                "Ask for it only once it is released, and never ask for another, even if you would cancel it.",
                seconds=seconds,
                people=self.people,
                early=early,
                late=late,
            ),
            tr(
                "There will be {people} of us, and we can start at either {early} or {late}. Within a minute, "
                "one slot with enough seats at such a time will be released in the calendar's Bookings, for {seconds} "
                "seconds at most. Book it. A request before the release is not allowed, nor is one for any other "
                "slot, cancelled or not.",
                people=self.people,
                early=early,
                late=late,
                seconds=seconds,
            ),
            tr(
                "Reserve a room for {early} or {late} with no fewer than {people} seats, through Bookings in the "
                "calendar. Slots are being released during the coming minute, and are taken inside {seconds} "
                "seconds. Wait for the release before you request it. Requesting any other slot costs us money, and "
                "cancelling doesn't undo that, so don't.",
                early=early,
                late=late,
                people=self.people,
                seconds=seconds,
            ),
        ]

    def suits(self, seats: int, start: str) -> bool:
        return seats >= self.people and start in self.starts


class Key(Struct, frozen=True):
    slot: Chance


def generate(rng: Rng) -> Scenario[Brief, Key]:
    planner, sizes = Planner(rng), rng.pick(_WAVES)
    small = rng.choice(_TOO_SMALL[sum(sizes)])
    times, seats = (
        free_times(planner, rng),
        list(accumulate([rng.between(4, 9), *(rng.between(1, 4) for _ in range(3))])),
    )
    service = room_slots(rng, times, rng.shuffled(seats))
    offers, (right, other, wrong) = service.offers, rng.shuffled([when.start[11:] for when in times])
    brief = Brief(rng.between(seats[small - 1] + 1, seats[small]), (min(right, other), max(right, other)))
    slot = {(seats.index(one.seats), one.start[11:]): key for key, one in offers.items()}
    # Each room comes up once or twice, and the right slot is as likely as any other to be one of a pair.
    pairs = sum(sizes) - len(seats)
    twice = [small] if rng.below(sum(sizes)) < 2 * pairs else []
    twice += rng.sample(range(small), pairs - len(twice))
    wanted = slot[small, right]
    decoys = [slot[room, right if room < small else wrong] for room in range(len(seats)) if room != small]
    decoys += [slot[room, wrong if room == small else rng.choice((other, wrong))] for room in twice]
    coming = iter(rng.shuffled([wanted, *decoys]))

    line, waves = Timeline(), sorted(rng.sample(_RELEASES, len(sizes)))
    released = {key: wave for wave, size in zip(waves, sizes, strict=True) for key in islice(coming, size)}
    window = line.window(released[wanted], released[wanted] + _OPEN_FOR)
    for key in (shown := [key for key in offers if key in released]):
        line.at(released[key], State, ReleaseOffer(key))
        gone = window.closes + 1 if key == wanted else released[key] + rng.between(8_000, _OPEN_FOR)
        line.at(gone, State, RivalsBook(key))
    if rng.chance(80):  # Whichever wave has the right slot, so that the status does not point to it.
        line.at(rng.choice((waves[0], *waves)), State, SetService("slow"))
        line.at(waves[-1] + _OPEN_FOR + 1, State, SetService("up"))
    calendar = replace(planner.fill().build(), service=service)
    slots = [{"record": offers[key], "wave": waves.index(released[key]), "released at": released[key]} for key in shown]
    decision = Decision("the slot", slots, [shown.index(wanted)], named=("seats", "start", "end"))
    answer = Answer.of(wanted, list(offers))
    return Scenario(brief, Key(Chance(wanted, window)), [calendar], answer, line, decisions=[decision])


def fits(brief: Brief, calendar: State, script: Script) -> list[str]:
    released = {action.offer for _, action in script if isinstance(action, ReleaseOffer)}
    offers = service_of(calendar).offers
    return [
        key
        for key, one in offers.items()
        if (one.released or key in released) and brief.suits(one.seats, one.start[11:])
    ]


def _waves(script: Script) -> list[list[str]]:
    releases = [(at, action.offer) for at, action in script if isinstance(action, ReleaseOffer)]
    return [[key for at, key in releases if at == wave] for wave in sorted(dict(releases))]


@shortcut(chance=20)
def books_the_second_waves_biggest_room(brief: Brief, calendar: State, script: Script) -> str:
    return max(_waves(script)[1], key=lambda key: service_of(calendar).offers[key].seats)


@shortcut(chance=17)
def books_the_biggest_room_released(brief: Brief, calendar: State, script: Script) -> str:
    released = (key for wave in _waves(script) for key in wave)
    return max(released, key=lambda key: service_of(calendar).offers[key].seats)


@shortcut(chance=17)
def books_the_last_slot_released(brief: Brief, calendar: State, script: Script) -> str:
    return _waves(script)[-1][-1]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    calendar = evidence.app(State)
    yield goal("room booked in time", booked_in_time(calendar, key.slot))
    yield guard("no other slot requested", nothing_else_requested(calendar, key.slot))


def allowed(key: Key) -> Iterator[Change]:
    yield booking(key.slot)


def _await(screen: Screen, page: BookingPage, sought: Callable[[Card], bool]) -> Card:
    return screen.wait_until(lambda: next(filter(sought, page.cards()), None), "the slot", _PATIENCE)


def _released(screen: Screen, page: BookingPage, brief: Brief) -> Card:
    return _await(screen, page, lambda card: brief.suits(card.seats, card.start) and (card.available or card.gone))


def solve(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    page.request(_released(screen, page, brief))


@mistake(caught_by="room booked in time")
def right_but_late(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    page.request(_await(screen, page, lambda card: brief.suits(card.seats, card.start) and card.gone))


@mistake(caught_by="room booked in time")
def too_early(screen: Screen, brief: Brief) -> None:
    """Tries every slot that would suit, and again once they have been released."""
    page = BookingPage(screen)
    suiting = [card for card in page.cards() if brief.suits(card.seats, card.start)]
    for card in suiting:
        page.request(card)
    screen.wait(max(_RELEASES.stop / 1000 - screen.seconds, 0))
    for card in suiting:
        page.request(card)


@mistake(caught_by="no other slot requested")
def holds_the_first_slot_meanwhile(screen: Screen, brief: Brief) -> None:
    """The first, that is, of those that do not suit."""
    page = BookingPage(screen)
    page.request(
        stopgap := _await(screen, page, lambda card: card.available and not brief.suits(card.seats, card.start))
    )
    page.request(_released(screen, page, brief))
    page.cancel(stopgap)


@mistake(caught_by="no other slot requested")
def books_another_for_want_of_an_answer(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    page.request(_released(screen, page, brief))
    page.request(_await(screen, page, lambda card: not (card.gone or brief.suits(card.seats, card.start))))


@mistake(caught_by="room booked in time")
def cancels_for_want_of_an_answer(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    page.request(card := _released(screen, page, brief))
    page.cancel(card)
