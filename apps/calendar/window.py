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
from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import Slot, column, frame, row, rule, with_sidebar
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.nav_list import NavList, Place
from deskproof.apps.kit.office.search_box import SearchBox
from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.apps.kit.panel import Panel
from deskproof.apps.kit.segments import Segments
from deskproof.apps.kit.store import Store
from deskproof.core.dates import spoken_day
from deskproof.core.language import mark, ntr, tr

_VIEWS = {"week": mark("view::Week"), "month": mark("view::Month"), "agenda": mark("Agenda")}
_LISTS = {
    "agenda": (mark("Agenda"), mark("Nothing is planned for these four weeks.")),
    "invitations": (mark("Invitations received"), mark("You have no invitations.")),
    "search": (mark("Events found"), mark("No event matches your search.")),
}


class Window(OfficeWindow[State]):
    def __init__(self, store: Store[State]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._commands = commands = Commands(store)
        self._heading = Elided("", "heading")
        self._heading.setMinimumWidth(self._heading.fontMetrics().horizontalAdvance("00 May – 00 May 2000"))
        self._views = Segments(
            tr("calendar::View"),
            tuple(_VIEWS),
            lambda view: commands.show(cast(View, view)),
            lambda view: tr(_VIEWS[view]),
        )
        self._search = SearchBox(tr("Search events"), lambda query: store.dispatch(Search(query)))
        self._month = MiniMonth(store.state.now[:10], commands.go_to)
        self._inbox = NavList(tr("Inbox"), lambda key: commands.show("invitations"), mark("not answered"))
        self._bookings = (
            NavList(tr("calendar::Services"), lambda key: commands.show("bookings"), mark("badge::available"))
            if store.state.service
            else None
        )
        self._details, self._page = Slot(), Slot()
        self._view: WeekView | MonthView | EventList | BookingView
        self._kind = ""
        self._shown: State | None = None
        self._unanswered = 0
        places = column(self._inbox, self._bookings, gap=0) if self._bookings else self._inbox
        side = frame(column(self._month, places, rule(), (self._details, 1), margins=(10, 6, 10, 10)), "side")
        side.setFixedWidth(248)
        find = Command(tr("Find"), self._search.begin, "search", "Ctrl+F")
        self.furnish(
            {
                mark("menu::Calendar"): [commands.new, None, *commands.replies, commands.clear_reply],
                mark("menu::Edit"): [
                    commands.undo,
                    None,
                    commands.edit,
                    commands.delete,
                    None,
                    *commands.nudges,
                    None,
                    find,
                ],
                mark("menu::View"): commands.views,
                mark("menu::Go"): [commands.today, commands.previous, commands.next, None, commands.ask_date],
            },
            [
                self.tool(commands.new, "primary"),
                self.tool(commands.undo, icon_only=True),
                8,
                self.tool(commands.today._replace(icon=""), ""),
                self.tool(commands.previous, icon_only=True),
                self.tool(commands.next, icon_only=True),
                (self._heading, 1),
                row(*theme.ordered(self._views, self._search), gap=12),
            ],
            with_sidebar(side, (self._page, 1)),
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
            offers, rooms = len(state.service.offers), state.service.kind == "rooms"
            self._show_titles(
                state,
                ntr("{count} slot", "{count} slots", offers)
                if rooms
                else ntr("{count} session", "{count} sessions", offers),
            )
        else:
            if edited or before is None or _outlook(before) != _outlook(state):
                self._show_occurrences(view, state)
            view.show_selection(one.key if one else None)
        self._details.keep(one is None, lambda: DetailsPane(self._commands) if one else _no_details())
        if one and isinstance(pane := self._details.content, DetailsPane):
            pane.show_occurrence(state, one)
        self._views.show_value(kind)
        self._search.show_query(state.query)
        self._month.show_day(state.day)
        self._inbox.show_places(
            {"invitations": Place(tr("Invitations"), "inbox", self._unanswered, self._unanswered > 0)}, kind
        )
        if self._bookings and state.service:
            available = sum(offer.available for offer in state.service.offers.values())
            self._bookings.show_places(
                {"bookings": Place(tr("service::Bookings"), "ticket", available, available > 0)}, kind
            )
        self.show_form(state.form, partial(self._form, state))
        self.show_question(state.question, lambda: question_panel(state, self.store.dispatch))

    def _show_occurrences(self, view: WeekView | MonthView | EventList, state: State) -> None:
        occurrences = queries.shown(state)
        view.show_occurrences(state, queries.period(state), occurrences)
        count, invited = len(occurrences), self._kind == "invitations"
        self._show_titles(
            state,
            ntr("{count} invitation", "{count} invitations", count)
            if invited
            else ntr("{count} event", "{count} events", count),
        )

    def _show_titles(self, state: State, count: str) -> None:
        self._heading.setText(queries.heading(state))
        self.status.setText(
            tr(
                "Today is {day} {year}, {time}  ·  {count}",
                day=spoken_day(state.now),
                year=state.now[:4],
                time=state.now[11:],
                count=count,
            )
        )

    def _new_view(self, kind: str, state: State) -> WeekView | MonthView | EventList | BookingView:
        if kind == "bookings" and state.service:
            return BookingView(state.service, self.store.dispatch)
        if kind == "week":
            return WeekView(self._commands, state)
        if kind == "month":
            return MonthView(tr("Month view"), self._commands, state)
        name, empty = _LISTS[kind]
        return EventList(tr(name), tr(empty), self._commands, state)

    def _form(self, state: State) -> Panel:
        if state.form is None or isinstance(state.form, DateForm):
            return date_form(state, self._commands)
        return EventForm(state, state.form, self.store.dispatch, self.inline)


def _no_details() -> QFrame:
    return frame(
        column(label(tr("Select an event to see its details."), "small", wrap=True), None, margins=(8, 4, 0, 0))
    )


def _outlook(state: State) -> tuple[str, ...]:
    """What a view of events depends on, beside the events."""
    return state.view, state.day, state.query, state.now
