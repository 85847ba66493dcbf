from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from deskproof.apps.calendar.state import Busy, Details, Event, Offer, Room, Service, State
from deskproof.core.guest_folder import guest_of
from deskproof.core.office import Person
from deskproof.runs.seeding import Salt, instance, write_run
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.catalog import find_task
from deskproof.tasks.pages.calendar import CalendarPage
from deskproof.tasks.screen import Screen


def _details(title, day, start, end, organiser="p1", **more):
    return Details(title=title, start=f"2027-03-{day}T{start}", end=f"2027-03-{day}T{end}", organiser=organiser, **more)


@pytest.fixture
def small():
    """It is Wednesday 3 March. The calendar is p1's."""
    names = {"p1": "Hana Chen", "p2": "Zoë O'Brien", "p3": "Omar Kaya"}
    people = {key: Person(name, f"{key}@firm.example", "Designer", "Firm") for key, name in names.items()}
    return State(
        now="2027-03-03T09:30",
        me="p1",
        people=people | {"p4": Person("Greta Quinn", "greta@other.example", "Buyer", "Other")},
        rooms={"r1": Room("Aspen", 4), "r2": Room("Birch", 8)},
        events={
            "e1": Event(_details("Sync", "01", "10:00", "11:00", attendees=("p2",)), "weekly", 4),
            "e2": Event(_details("Review", "04", "13:00", "14:00", attendees=("p2", "p3"), room="r1", notes="Café")),
            "e3": Event(_details("Training", "05", "15:00", "16:00", "p2", attendees=("p1",), reply="pending")),
            "e4": Event(replace(_details("Freeze", "02", "00:00", "00:00", all_day=True), end="2027-03-04T00:00")),
        },
        busy={
            "b1": Busy(start="2027-03-04T15:00", end="2027-03-04T16:00", holders=("p2", "r1")),
            "b2": Busy(start="2027-03-05T00:00", end="2027-03-06T00:00", holders=("p3",), away=True),
        },
        day="2027-03-03",
    )


@pytest.fixture
def bookable(small):
    def session(title, stock, **more):
        when = {"start": "2027-03-09T09:00", "end": "2027-03-09T10:00"}
        return Offer(title=title, place="Loft", seats=12, stock=stock, **when, **more)

    offers = {"o1": session("First aid", 2), "o2": session("Negotiation", 1), "o3": session("Q&A", 3, released=False)}
    return replace(small, service=Service(title="Learning Day", kind="sessions", offers=offers))


class Shown(CalendarPage):
    def __init__(self, run, backend):
        super().__init__(Screen(backend))
        self.run, self.backend, self.widget = run, backend, backend.shown["calendar"]

    @property
    def state(self):
        return self.widget.store.state

    def when(self, event, number=0):
        return self.state.events[event].occurrence(number).when


@pytest.fixture
def run_of(tmp_path_factory, monkeypatch):
    """A run whose calendar is the given state."""

    def make(state, timeline=None, **options):
        task = find_task("RT-03" if timeline else "CAL-01")
        scenario = task.generate(0, b"", {})._replace(worlds=[state], timeline=timeline)
        monkeypatch.setattr(task, "generate", lambda *arguments: scenario)
        write_run(instance(task, 0, Salt(), options), folder := tmp_path_factory.mktemp("run"))
        return folder

    return make


@pytest.fixture
def windows():
    """`windows.close()` closes all that is shown so far."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def show(windows):
    return lambda run: Shown(run, windows.enter_context(shown_offscreen(guest_of(run))))


@pytest.fixture
def page(small, run_of, show):
    return show(run_of(small))
