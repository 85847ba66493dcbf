"""Harbour Calendar's window."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QFrame

from deskproof.apps.calendar import SPEC, queries
from deskproof.apps.calendar.actions import Search
from deskproof.apps.calendar.booking_view import BookingView
from deskproof.apps.calendar.commands import Commands
from deskproof.apps.calendar.day_grid import MonthView
from deskproof.apps.calendar.details_pane import DetailsPane
from deskproof.apps.calendar.event_form import EventForm
from deskproof.apps.calendar.event_list import EventList
from deskproof.apps.calendar.mini_month import MiniMonth
from deskproof.apps.calendar.panels import date_form, question_panel
from deskproof.apps.calendar.state import DateForm, State, View
from deskproof.apps.calendar.week_view import WeekView
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import Slot, column, frame, row, rule
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.nav_list import NavList, Place
from deskproof.apps.kit.office.search_box import SearchBox
from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.apps.kit.panel import Panel
from deskproof.apps.kit.segments import Segments
from deskproof.apps.kit.store import Store
from deskproof.core.dates import spoken_day
from deskproof.core.text import counted

_LISTS = {
    "agenda": ("Agenda", "Nothing is planned for these four weeks."),
    "invitations": ("Invitations received", "You have no invitations."),
    "search": ("Events found", "No event matches your search."),
}


class Window(OfficeWindow[State]):
    def __init__(self, store: Store[State]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._commands = commands = Commands(store)
        self._heading = Elided("", "heading")
        self._views = Segments(
            "View", ("Week", "Month", "Agenda"), lambda name: commands.show(cast(View, name.lower()))
        )
        self._search = SearchBox("Search events", lambda query: store.dispatch(Search(query)))
        self._month = MiniMonth(store.state.now[:10], commands.go_to)
        self._inbox = NavList("Inbox", lambda key: commands.show("invitations"), "not answered")
        self._bookings = (
            NavList("Services", lambda key: commands.show("bookings"), "available") if store.state.service else None
        )
        self._details, self._page = Slot(), Slot()
        self._view: WeekView | MonthView | EventList | BookingView
        self._kind = ""
        self._shown: State | None = None
        self._unanswered = 0
        places = column(self._inbox, self._bookings, gap=0) if self._bookings else self._inbox
        side = frame(column(self._month, places, rule(), (self._details, 1), margins=(10, 6, 10, 10)), "side")
        side.setFixedWidth(248)
        find = Command("Find", self._search.begin, "search", "Ctrl+F")
        self.furnish(
            {
                "Calendar": [commands.new, None, *commands.replies, commands.clear_reply],
                "Edit": [commands.undo, None, commands.edit, commands.delete, None, *commands.nudges, None, find],
                "View": commands.views,
                "Go": [commands.today, commands.previous, commands.next, None, commands.ask_date],
            },
            [
                self.tool(commands.new, "primary"),
                self.tool(commands.undo, icon_only=True),
                8,
                self.tool(commands.today._replace(icon=""), ""),
                self.tool(commands.previous, icon_only=True),
                self.tool(commands.next, icon_only=True),
                (self._heading, 1),
                self._views,
                8,
                self._search,
            ],
            row(side, (self._page, 1), gap=0),
        )

    def show_state(self, state: State) -> None:
        kind, before, self._shown = "search" if state.query else state.view, self._shown, state
        if kind != self._kind:
            self._kind, self._view = kind, self._new_view(kind, state)
            keyboard = self.focusWidget()
            takes_keyboard = keyboard is None or self._page.isAncestorOf(keyboard)
            self._page.put(self._view)
            if takes_keyboard:
                self._view.setFocus()
        edited = before is None or before.events is not state.events
        if edited:
            self._unanswered = sum(one.details.reply == "pending" for one in queries.invitations(state))
        one = queries.selected(state)
        if isinstance(view := self._view, BookingView):
            assert state.service
            view.show_service(state.service)
            count = counted(len(state.service.offers), "slot" if state.service.kind == "rooms" else "session")
            self._show_titles(state, count)
        else:
            if edited or before is None or _outlook(before) != _outlook(state):
                self._show_occurrences(view, state)
            view.show_selection(one.key if one else None)
        self._details.keep(one is None, lambda: DetailsPane(self._commands) if one else _no_details())
        if one and isinstance(pane := self._details.content, DetailsPane):
            pane.show_occurrence(state, one)
        self._views.show_value(kind.capitalize())
        self._search.show_query(state.query)
        self._month.show_day(state.day)
        self._inbox.show_places(
            {"invitations": Place("Invitations", "inbox", self._unanswered, self._unanswered > 0)}, kind
        )
        if self._bookings and state.service:
            available = sum(offer.available for offer in state.service.offers.values())
            self._bookings.show_places({"bookings": Place("Bookings", "ticket", available, available > 0)}, kind)
        self.show_form(state.form, partial(self._form, state))
        self.show_question(state.question, lambda: question_panel(state, self.store.dispatch))

    def _show_occurrences(self, view: WeekView | MonthView | EventList, state: State) -> None:
        occurrences = queries.shown(state)
        view.show_occurrences(state, queries.period(state), occurrences)
        self._show_titles(state, counted(len(occurrences), "invitation" if self._kind == "invitations" else "event"))

    def _show_titles(self, state: State, count: str) -> None:
        self._heading.setText(queries.heading(state))
        self.status.setText(f"Today is {spoken_day(state.now)} {state.now[:4]}, {state.now[11:]}  ·  {count}")

    def _new_view(self, kind: str, state: State) -> WeekView | MonthView | EventList | BookingView:
        if kind == "bookings" and state.service:
            return BookingView(state.service, self.store.dispatch)
        if kind == "week":
            return WeekView(self._commands, state)
        if kind == "month":
            return MonthView("Month view", self._commands, state)
        return EventList(*_LISTS[kind], self._commands, state)

    def _form(self, state: State) -> Panel:
        if state.form is None or isinstance(state.form, DateForm):
            return date_form(state, self._commands)
        return EventForm(state, state.form, self.store.dispatch, self.inline)


def _no_details() -> QFrame:
    return frame(column(label("Select an event to see its details.", "small"), None, margins=(8, 4, 0, 0)))


def _outlook(state: State) -> tuple[str, ...]:
    """What a view of events depends on, beside the events."""
    return state.view, state.day, state.query, state.now
