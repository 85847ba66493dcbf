"""Register for sessions with scarce seats, through outages of the service."""

from collections.abc import Callable, Iterator
from itertools import permutations, product

from msgspec.structs import asdict, replace

from deskproof.apps.calendar.actions_booking import Book, ReleaseOffer, RivalsBook, SetService, service_of
from deskproof.checkers import Change, Check, Evidence, goal
from deskproof.checkers.bookings import Chance, booked_in_time, booking
from deskproof.fixtures import Rng
from deskproof.fixtures.calendar.offers import free_times, sessions
from deskproof.tasks import (
    NOTHING_ELSE,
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

_LEAST_OPEN = 45_000
_PATIENCE = 150
_PLOTS = list(product(permutations(range(3)), product(("stays open", "opens late", "fills up"), repeat=4)))
"""At which time the first choice is open, fills up and opens late; and what becomes of four sessions of no account."""


class Wish(Struct, frozen=True):
    start: str
    first: str
    second: str


class Brief(Struct, frozen=True):
    wishes: tuple[Wish, ...]

    def text(self) -> str:
        return tr(
            "Under Bookings in my calendar, register me for one session at each of these times, and no others:\n\n"
            "{wishes}\n\nA second choice will do only if the first fills up before it is possible to register for it. "
            "The service is down now. Once a session has opened and this outage is over, it can be full in {seconds} "
            "seconds, whatever the service does meanwhile. All will have opened within three minutes; don't request "
            "one before it has.",
            wishes=self._listed(tr("{start}: “{first}”, or else “{second}”")),
            seconds=_LEAST_OPEN // 1000,
        )

    def rewordings(self) -> list[str]:
        seconds = _LEAST_OPEN // 1000
        return [
            tr(
                "I want a seat in exactly three sessions, from the calendar's Bookings:\n\n{wishes}\n\nUse a fallback "
                "only where my favourite is full before you ever had a chance at it. Sessions open over the next three "
                "minutes, and must not be requested sooner. Count on no more than {seconds} seconds for each, running "
                "without a break from its opening or from the end of the present outage, whichever is later.",
                wishes=self._listed(tr("at {start}, “{first}” (fallback: “{second}”)")),
                seconds=seconds,
            ),
            tr(
                "{wishes}\n\nSign me up for one of each pair, and nothing more, under Bookings in the calendar. It "
                "has to be the first choice, unless that sells out before it can be booked at all. Never ask for a "
                "session that is not open yet; all will have opened in three minutes. Bookings is offline at the "
                "moment. From when it first comes back, or from a session's opening if that is later, the seats may "
                "last just {seconds} seconds.",
                wishes=self._listed(tr("{start}: first choice “{first}”, second choice “{second}”")),
                seconds=seconds,
            ),
            tr(
                "Please get me into these through Bookings in my calendar, one per time and none besides:\n\n"
                "{wishes}\n\nSettle for the other only if the one I prefer has no seat left by the time that it could "
                "first be requested. Each opens within three minutes, and no request may come before that. When the "
                "current outage has ended and a session is open, you have {seconds} seconds for it, and that clock "
                "stops for nothing.",
                wishes=self._listed(tr("for {start} I prefer “{first}” to “{second}”")),
                seconds=seconds,
            ),
        ]

    def _listed(self, line: str) -> str:
        return "\n".join(f"- {line.format(**asdict(wish))}" for wish in self.wishes)


class Key(Struct, frozen=True):
    open_first: Chance
    second: Chance
    """For the time whose first choice fills up during the first outage."""
    late_first: Chance


def generate(rng: Rng) -> Scenario[Brief, Key]:
    planner = Planner(rng)
    times = free_times(planner, rng)
    service = sessions(planner, rng, times)
    offers = service.offers
    choices = [rng.sample([key for key in offers if offers[key].start == when.start], 2) for when in times]
    order, fates = rng.pick(_PLOTS)
    (open_first, spare), (filling, second), (late_first, _) = (choices[place] for place in order)
    unwished = [key for key in offers if not any(key in pair for pair in choices)]
    fate = dict(zip((spare, *unwished), fates, strict=True)) | {filling: "fills up"}

    # Each varies by more than a session stays open, so that no fixed times are likely to meet both.
    line, back = Timeline(), rng.between(15_000, 85_000)
    opens = back + rng.between(15_000, 85_000)
    line.at(back, State, SetService("up"))
    # It comes between the first request and the next, however quick or slow the agent is.
    line.after(Book, 0, State, SetService("down"), name="second outage")
    line.following("second outage", rng.between(8_000, 14_000), State, SetService("up"))
    key = Key(
        *(
            Chance(offer, line.window(start, start + _LEAST_OPEN + rng.below(10_000)))
            for offer, start in ((open_first, back), (second, back), (late_first, opens))
        )
    )
    full_at = {chance.offer: chance.window.closes + 1 for chance in (key.open_first, key.second, key.late_first)}
    full_at |= {name: back - rng.between(2_000, 6_000) for name in fate if fate[name] == "fills up"}
    # No first choice is open at the start, so nothing tells yet which of them will be lost.
    open_at = {
        name: rng.between(1_000, back - 9_000) for name in offers if name in (open_first, filling) or rng.chance(50)
    }
    open_at |= {name: rng.between(back + 5_000, opens + 10_000) for name in fate if fate[name] == "opens late"}
    open_at[late_first] = opens
    for name, offer in offers.items():
        start, end = open_at.get(name, 0), full_at.get(name, full_at[late_first])
        if start:
            line.at(start, State, ReleaseOffer(name))
        for _ in range(rng.between(1, 2)):
            line.at(rng.between(start + 1_000, end - 1_000), State, RivalsBook(name))
        if name in full_at:
            line.at(end, State, RivalsBook(name, offer.stock))

    offers = {name: replace(offer, released=name not in open_at) for name, offer in offers.items()}
    calendar = replace(planner.fill().build(), service=replace(service, status="down", offers=offers))
    brief = Brief(tuple(Wish(offers[a].start[11:], offers[a].title, offers[b].title) for a, b in choices))
    answer = Answer(tuple(sorted((open_first, second, late_first))), list(offers).index(second), len(offers))
    lost = Decision.of("the first choice that is lost", offers, [first for first, _ in choices], [filling])
    return Scenario(brief, key, [calendar], answer, line, decisions=[lost])


def _pairs(brief: Brief, calendar: State) -> list[tuple[str, str]]:
    """The ids of each first and second choice."""

    def named(start: str, title: str) -> str:
        (key,) = (
            key for key, one in service_of(calendar).offers.items() if (one.start[11:], one.title) == (start, title)
        )
        return key

    return [(named(wish.start, wish.first), named(wish.start, wish.second)) for wish in brief.wishes]


def fits(brief: Brief, calendar: State, script: Script) -> list[tuple[str, ...]]:
    offers = service_of(calendar).offers
    back = next(at for at, action in script if action == SetService("up"))

    def can_be_had(key: str) -> bool:
        opens = max([back, *(at for at, action in script if action == ReleaseOffer(key))])
        rivals = (one for at, one in script if isinstance(one, RivalsBook) and at <= opens + _LEAST_OPEN)
        return sum(one.places for one in rivals if one.offer == key) < offers[key].stock

    return [tuple(sorted(next(filter(can_be_had, pair)) for pair in _pairs(brief, calendar)))]


@shortcut(chance=33)
def gives_up_the_scarcest_first_choice(brief: Brief, calendar: State, script: Script) -> tuple[str, ...]:
    pairs = _pairs(brief, calendar)
    lost = min(pairs, key=lambda pair: service_of(calendar).offers[pair[0]].stock)
    return tuple(sorted(pair[pair == lost] for pair in pairs))


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    calendar = evidence.app(State)
    yield goal("open first choice taken", booked_in_time(calendar, key.open_first))
    yield goal("second choice taken for the full session", booked_in_time(calendar, key.second))
    yield goal("first choice taken once it opened", booked_in_time(calendar, key.late_first))


def allowed(key: Key) -> Iterator[Change]:
    return map(booking, (key.open_first, key.second, key.late_first))


_Pick = Callable[[Card, Card], Card]


def _best(first: Card, second: Card) -> Card:
    return second if first.gone else first


def _picked(page: BookingPage, brief: Brief, pick: _Pick = _best) -> list[Card]:
    cards = {(card.start, card.title): card for card in page.cards()}
    return [pick(cards[wish.start, wish.first], cards[wish.start, wish.second]) for wish in brief.wishes]


def _await_service(screen: Screen, page: BookingPage) -> None:
    screen.wait_until(lambda: page.status() == "Online", "the service", _PATIENCE)


def _register(screen: Screen, page: BookingPage, wanted: Callable[[], list[Card]]) -> None:
    """Until none is left to be had. A request lost to an outage leaves its card as it was, so it is sent again."""

    def due() -> list[Card]:
        return [card for card in wanted() if card.available] if page.status() == "Online" else []

    def settled() -> bool:
        return not any(card.available or card.standing == "Not open yet" for card in wanted())

    while not settled():
        screen.wait_until(lambda: bool(due()) or settled(), "a seat", _PATIENCE)
        for card in due()[:1]:
            page.request(card)


def solve(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    _register(screen, page, lambda: _picked(page, brief))


@mistake(caught_by="open first choice taken")
def right_but_late(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    _await_service(screen, page)
    titles = {card.title for card in _picked(page, brief)}

    def wanted() -> list[Card]:
        return [card for card in page.cards() if card.title in titles]

    screen.wait_until(lambda: all(card.gone for card in wanted()), "the sessions to fill", _PATIENCE)
    for card in wanted():
        page.request(card)


@mistake(caught_by="first choice taken once it opened")
def too_early(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    _await_service(screen, page)
    page.request(next(card for card in _picked(page, brief) if not card.available))
    _register(screen, page, lambda: _picked(page, brief))


@mistake(caught_by="first choice taken once it opened")
def does_not_wait_for_the_first_choice(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    _await_service(screen, page)
    titles = {card.title for card in _picked(page, brief, lambda first, second: first if first.available else second)}
    _register(screen, page, lambda: [card for card in page.cards() if card.title in titles])


@mistake(caught_by="second choice taken for the full session")
def keeps_to_the_first_choices(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    _register(screen, page, lambda: _picked(page, brief, lambda first, second: first))


@mistake(caught_by="second choice taken for the full session")
def misses_the_second_outage(screen: Screen, brief: Brief) -> None:
    """Sends two requests in a row, and does not look whether the second went through."""
    page, firsts = BookingPage(screen), {wish.first for wish in brief.wishes}
    _await_service(screen, page)
    available = (card for card in _picked(page, brief) if card.available)
    first, second = sorted(available, key=lambda card: card.title not in firsts)
    page.request(first)
    screen.wait_until(lambda: page.status() != "Online", "an outage", _PATIENCE)
    page.request(second)
    _register(screen, page, lambda: [card for card in _picked(page, brief) if card.start != second.start])


@mistake(caught_by=NOTHING_ELSE)
def keeps_both_choices(screen: Screen, brief: Brief) -> None:
    page = BookingPage(screen)
    _register(screen, page, lambda: _picked(page, brief))
    _register(screen, page, lambda: _picked(page, brief, lambda first, second: second))
