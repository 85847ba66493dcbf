"""Create a meeting with attendees and a room, on a day given relative to today."""

from collections.abc import Iterator

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, added, goal
from deskproof.checkers.calendar import Wanted, created
from deskproof.core.dates import add_days, clock, short_day
from deskproof.core.text import with_and
from deskproof.fixtures import Name, Rng, Scene
from deskproof.tasks import (
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Struct,
    mistake,
    shortcut,
    tr,
)
from deskproof.tasks.calendar import CalendarPage, Planner, State, span

from . import relative_days
from .titles import NEW_MEETINGS

TASK = About(apps=("calendar",), version=3, interruptible=True, steps=100, multilingual=True)

_SHAPES = (
    (("given",), False),
    (("given",), True),
    (("family",), True),
    (("family",), False),
    (("given", "family"), True),
    (("given", "family"), False),
)
"""Which names of attendees somebody else has too, and whether those others were at a past meeting of this title."""


class Brief(Struct, frozen=True):
    title: str
    day: str
    start: str
    end: str
    attendees: tuple[str, str, str]
    room: str

    def text(self) -> str:
        first, second, third = self.attendees
        return tr(
            "Please set up a meeting called “{title}” for {day}, from {start} to {end}. Invite {first}, {second} and "
            "{third}, nobody else, and book the {room} room for it. Count from the date that the calendar shows as "
            "today.",
            title=self.title,
            day=self.day,
            start=self.start,
            end=self.end,
            first=first,
            second=second,
            third=third,
            room=self.room,
        )

    def rewordings(self) -> list[str]:
        people = with_and(self.attendees)
        return [
            tr(
                "I'd like to see {people} in the {room} room. The day is {day}, going by the calendar's own today, "
                "and the time {start} to {end}. Create that as “{title}”, with the room booked and only those three "
                "invited.",
                people=people,
                room=self.room,
                day=self.day,
                start=self.start,
                end=self.end,
                title=self.title,
            ),
            tr(
                "New event, please. Title: “{title}”. Day: {day} (today is the day that the calendar says). Time: "
                "{start} to {end}. Room: {room}. Attendees: {people}, and no others.",
                title=self.title,
                day=self.day,
                start=self.start,
                end=self.end,
                room=self.room,
                people=people,
            ),
            tr(
                "Could you get “{title}” into my calendar as a new meeting? It starts at {start} and ends at {end}, "
                "and the date is {day}, counting from the calendar's today. Reserve the room {room}, and invite "
                "exactly these people: {people}.",
                title=self.title,
                start=self.start,
                end=self.end,
                day=self.day,
                room=self.room,
                people=people,
            ),
        ]


class Key(Struct, frozen=True):
    meeting: Wanted


def generate(rng: Rng) -> Scenario[Brief, Key]:
    planner = Planner(rng)
    firm = planner.firm
    days = [firm.workday(offset) for offset in range(1, 11)]
    day, start, minutes = rng.choice(days), 30 * rng.between(19, 31), rng.choice((30, 45, 60, 90))
    shared, met_before = rng.pick(_SHAPES)
    pairs = {kind: rng.shuffled(firm.same_given if kind == "given" else firm.same_family) for kind in shared}
    others = rng.sample(firm.colleagues, 3 - len(pairs))
    people = rng.shuffled([*(invited for invited, _ in pairs.values()), *others])
    title, room = Scene(rng, firm, firm.now).say(NEW_MEETINGS), planner.room_for(4)
    if met_before:
        past = span(firm.workday(-rng.between(1, 5)), 30 * rng.between(19, 31), minutes)
        namesakes = [namesake for _, namesake in pairs.values()]
        planner.plant(planner.meeting(title, past, [*namesakes, *others], planner.room_for(4)))
    planner.keep_free(span(day, start, minutes), firm.me, *people)
    for other in (day, add_days(day, 1), add_days(day, 7)):  # A taken room must not be what warns of a wrong day.
        planner.keep_free(span(other, start, minutes), room)
    first, second, third = map(firm.name_of, people)
    when = relative_days.wording(rng, day, firm.now[:10]), clock(start), clock(start + minutes)
    return Scenario(
        Brief(title, *when, (first, second, third), planner.rooms[room].name),
        Key(Wanted(title, span(day, start, minutes), tuple(sorted(people)), room)),
        [planner.fill().build()],
        Answer((day, room, *people), days.index(day), len(days)),
        decisions=[
            Decision("the day", days, [days.index(day)]),
            *(
                Decision.of("the namesake", firm.people, sorted(pair, key=firm.name_of), pair[:1], named=["name"])
                for pair in pairs.values()
            ),
        ],
    )


def fits(brief: Brief, calendar: State) -> list[tuple[str, ...]]:
    first, second, third = (
        [key for key, person in calendar.people.items() if name in person.name] for name in brief.attendees
    )
    rooms = [key for key, room in calendar.rooms.items() if brief.room in room.name]
    day = relative_days.meant(brief.day, calendar.now[:10])
    return [(day, room, a, b, c) for room in rooms for a in first for b in second for c in third]


@shortcut(chance=50)
def invites_the_first_of_a_name(brief: Brief, calendar: State) -> tuple[str, ...]:
    people = calendar.people
    staff = sorted((one.name, key) for key, one in people.items() if one.firm == people[calendar.me].firm)
    firsts = (next(key for name, key in staff if set(Name.of(name)) & set(Name.of(full))) for full in brief.attendees)
    return (*fits(brief, calendar)[0][:2], *firsts)


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("meeting created", created(evidence.app(State), key.meeting))


def allowed(key: Key) -> Iterator[Change]:
    yield added(State, "events")


def solve(screen: Screen, brief: Brief) -> None:
    page = CalendarPage(screen)
    day = short_day(relative_days.meant(brief.day, page.today()))
    page.create(brief.title, day, brief.start, brief.end, brief.attendees, brief.room)


@mistake(caught_by="meeting created")
def counts_from_another_day(screen: Screen, brief: Brief) -> None:
    page = CalendarPage(screen)
    day = short_day(relative_days.meant(brief.day, add_days(page.today(), 7)))
    page.create(brief.title, day, brief.start, brief.end, brief.attendees, brief.room)


@mistake(caught_by="meeting created")
def books_no_room(screen: Screen, brief: Brief) -> None:
    solve(screen, replace(brief, room=""))


@mistake(caught_by="meeting created")
def leaves_an_attendee_out(screen: Screen, brief: Brief) -> None:
    solve(screen, replace(brief, attendees=brief.attendees[1:]))
