"""What the user can ask for, wherever they ask: in a menu, on a tile or in the details."""

from collections.abc import Callable
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from deskproof.apps.calendar import actions as do, queries
from deskproof.apps.calendar.actions_notices import concerned
from deskproof.apps.calendar.queries import Occurrence
from deskproof.apps.calendar.state import Question, Reply, State, View
from deskproof.apps.kit.menu import Command, open_menu
from deskproof.apps.kit.store import Store
from deskproof.core.dates import add_days, add_minutes, at, minute_of
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused

SNAP = 15
"""Minutes: the step of a drag or a nudge."""
_DAY = 24 * 60


def settled(question: Question, *, series: bool, notify: bool = False) -> Action:
    """The action that a question stands for."""
    event, number = question.event, question.number
    match question.about:
        case "edit":
            return do.OpenEvent(event=event, number=number, series=series)
        case "save":
            assert question.typed
            return do.SaveEvent(question.typed, event=event, number=number, series=series, notify=notify)
        case "move":
            return do.MoveEvent(question.start, event=event, number=number, series=series, notify=notify)
        case "resize":
            return do.ResizeEvent(question.minutes, event=event, number=number, series=series, notify=notify)
        case "delete":
            return do.DeleteEvent(event=event, number=number, series=series, notify=notify)
        case "reply":
            return do.ReplyToEvent(question.reply, event=event, number=number, series=series)


def to_notify(state: State, question: Question, *, series: bool) -> tuple[str, ...]:
    """Those who would be told of the change. Nobody, if the rules would refuse it."""
    if not state.asks_to_notify or question.about in ("edit", "reply"):
        return ()
    try:
        after = do.RULES.apply(replace(state, failing=UNSET, interruption=None), settled(question, series=series))
    except Refused:
        return ()
    return concerned(state, after, question.event)


def next_step(state: State, question: Question, *, series: bool) -> Action:
    """The change itself, unless the user is first to be asked whether to notify."""
    asks = to_notify(state, question, series=series)
    return do.Ask(replace(question, series=series)) if asks else settled(question, series=series)


def _is_mine(one: Occurrence) -> bool:
    return one.mine


def _is_timed(one: Occurrence) -> bool:
    return one.mine and not one.details.all_day


class Commands:
    def __init__(self, store: Store[State]) -> None:
        self._store, self.dispatch = store, store.dispatch
        self.new = Command(tr("New event"), lambda: self.new_on(store.state.day), "plus", "Ctrl+N")
        self.undo = Command(
            tr("Undo"), lambda: self.dispatch(do.Undo()), "undo-2", "Ctrl+Z", lambda: bool(store.state.history)
        )
        self.edit = self._on_selected(tr("Edit event"), self.open, "pencil", "Ctrl+E", _is_mine)
        self.delete = self._on_selected(tr("Delete event"), self._delete, "trash-2", "Del", _is_mine)
        self.replies = [
            self._replying(tr("Accept"), "accepted", "check"),
            self._replying(tr("Maybe"), "tentative", "circle-question-mark"),
            self._replying(tr("Decline"), "declined", "x"),
        ]
        self.clear_reply = self._replying(tr("Clear reply"), "pending", "eraser")
        self.nudges = [
            self._on_selected(tr("Move earlier"), partial(self._shift, -SNAP), "arrow-up", "Alt+Up", _is_timed),
            self._on_selected(tr("Move later"), partial(self._shift, SNAP), "arrow-down", "Alt+Down", _is_timed),
            self._on_selected(tr("Move a day back"), partial(self._shift, -_DAY), "arrow-left", "Alt+Left", _is_mine),
            self._on_selected(tr("Move a day on"), partial(self._shift, _DAY), "arrow-right", "Alt+Right", _is_mine),
            self._on_selected(tr("Shorten"), partial(self._stretch, -SNAP), "fold-vertical", "Alt+Shift+Up", _is_timed),
            self._on_selected(
                tr("Lengthen"), partial(self._stretch, SNAP), "unfold-vertical", "Alt+Shift+Down", _is_timed
            ),
        ]
        self.today = Command(tr("Today"), lambda: self.go_to(store.state.now[:10]), "calendar-check", "Ctrl+T")
        self.previous = Command(
            tr("dates::Previous"), partial(self._turn, -1), "chevron-left", "Ctrl+Left", self._dated
        )
        self.next = Command(tr("dates::Next"), partial(self._turn, 1), "chevron-right", "Ctrl+Right", self._dated)
        self.ask_date = Command(tr("Go to date"), lambda: self.dispatch(do.OpenDateForm()), "calendar-search", "Ctrl+G")
        self.views = [
            Command(tr("view::Week"), partial(self.show, "week"), "columns-3", "Ctrl+1"),
            Command(tr("view::Month"), partial(self.show, "month"), "calendar-days", "Ctrl+2"),
            Command(tr("Agenda"), partial(self.show, "agenda"), "list", "Ctrl+3"),
            Command(tr("Invitations"), partial(self.show, "invitations"), "inbox", "Ctrl+4"),
        ]
        if store.state.service:
            self.views.append(Command(tr("service::Bookings"), partial(self.show, "bookings"), "ticket", "Ctrl+5"))

    def show(self, view: View, day: str | None = None) -> None:
        self.dispatch(do.Show(view, self._store.state.day if day is None else day))

    def go_to(self, day: str) -> None:
        view = self._store.state.view
        self.show(view if queries.is_dated(view) else "week", day)

    def new_on(self, day: str) -> None:
        now = self._store.state.now
        self.dispatch(do.OpenNewEvent(at(day, minute_of(now) // 60 * 60 + 60 if day == now[:10] else 9 * 60), 60))

    def select(self, one: Occurrence | None) -> None:
        if one != self._selected():
            self.dispatch(do.SelectEvent(one.event, one.number) if one else do.SelectEvent(None))

    def open(self, one: Occurrence) -> None:
        """An invitation has no form, so it is only selected."""
        if one.mine:
            self._request(one, Question("edit", one.event, one.number))
        else:
            self.select(one)

    def move(self, one: Occurrence, start: str) -> None:
        self._request(one, Question("move", one.event, one.number, start=start))

    def resize(self, one: Occurrence, minutes: int) -> None:
        self._request(one, Question("resize", one.event, one.number, minutes=minutes))

    def menu(self, anchor: QWidget, point: QPoint) -> None:
        if one := self._selected():
            commands = [self.edit, self.delete] if one.mine else [*self.replies, None, self.clear_reply]
            open_menu(anchor, tr("Event actions"), commands, point)

    def _request(self, one: Occurrence, question: Question) -> None:
        asks = one.repeats or question.about == "delete"
        self.dispatch(do.Ask(question) if asks else next_step(self._store.state, question, series=False))

    def _selected(self) -> Occurrence | None:
        return queries.selected(self._store.state)

    def _on_selected(
        self, text: str, run: Callable[[Occurrence], object], icon: str, keys: str, fits: Callable[[Occurrence], bool]
    ) -> Command:
        def enabled() -> bool:
            return (one := self._selected()) is not None and fits(one)

        return Command(text, lambda: (one := self._selected()) and run(one), icon, keys, enabled)

    def _dated(self) -> bool:
        return queries.is_dated(self._store.state.view) and not self._store.state.query

    def _delete(self, one: Occurrence) -> None:
        self._request(one, Question("delete", one.event, one.number))

    def _shift(self, minutes: int, one: Occurrence) -> None:
        self.move(one, add_minutes(one.details.start, minutes))

    def _stretch(self, minutes: int, one: Occurrence) -> None:
        self.resize(one, one.details.minutes + minutes)

    def _replying(self, text: str, reply: Reply, icon: str) -> Command:
        def run(one: Occurrence) -> None:
            self._request(one, Question("reply", one.event, one.number, reply=reply))

        return self._on_selected(text, run, icon, "", lambda one: not one.mine)

    def _turn(self, pages: int) -> None:
        state = self._store.state
        if state.view == "month":
            self.go_to(queries.month_start(state.day, pages))
        else:
            self.go_to(add_days(state.day, pages * (7 if state.view == "week" else queries.AGENDA_DAYS)))
