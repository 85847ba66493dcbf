"""The window of Harbour Mail: folders, the list of messages and the reading pane."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QSizePolicy, QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import Slot, column, frame, row, rule, with_sidebar
from deskproof.apps.kit.menu import Command, open_menu
from deskproof.apps.kit.office.labels import Elided, empty_state
from deskproof.apps.kit.office.search_box import SearchBox
from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.apps.kit.store import Store
from deskproof.apps.mail import SPEC, actions as do, queries
from deskproof.apps.mail.commands import Commands
from deskproof.apps.mail.message_list import MessageList
from deskproof.apps.mail.panels import form_panel, question_panel
from deskproof.apps.mail.reading_pane import reading_pane
from deskproof.apps.mail.sidebar import Sidebar
from deskproof.apps.mail.state import Mailbox
from deskproof.core.language import mark, ntr, tr


class Window(OfficeWindow[Mailbox]):
    def __init__(self, store: Store[Mailbox]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._can = can = Commands(store, lambda: open_menu(self._move, tr("Destinations"), can.destinations()))
        self._listed: object = None
        self._reading: object = None
        self._rows: dict[str, queries.Row] = {}
        self._shown = store.state
        self._search = SearchBox(tr("Search mail"), lambda query: store.dispatch(do.Search(query)))
        self._move = self.tool(can.move, icon_only=True)
        self._sidebar = self._make_sidebar()
        self._list = self._make_list()
        self._title, self._order = Elided("", "heading"), Elided("", "small")
        self._pane = Slot()
        sorting = Command(tr("Sort"), lambda: open_menu(sort, tr("sorting::Orders"), can.orders), "arrow-down-up")
        sort: QWidget = self.tool(sorting, icon_only=True)
        heading = row((self._title, 1), self._order, sort, gap=2, margins=(16, 6, 8, 2))
        messages = frame(column(heading, self._list, gap=0), "surface")
        find = Command(tr("Search mail"), self._search.begin, "search", "Ctrl+F")
        select_all = Command(tr("Select all"), self._list.selectAll, "list-checks", "Ctrl+A")
        self.furnish(
            {
                mark("menu::File"): [can.compose, None, *can.for_folder()],
                mark("menu::Edit"): [select_all, find],
                mark("menu::View"): [*can.places, None, *can.orders],
                mark("mail menu::Message"): can.for_selection(),
            },
            [
                self.tool(can.compose, "primary"),
                10,
                *map(self.tool, theme.ordered(can.reply, can.reply_all, can.forward)),
                rule(upright=True),
                *theme.ordered(
                    *(self.tool(command, icon_only=True) for command in (can.archive, can.delete)),
                    self._move,
                    *(self.tool(command, icon_only=True) for command in (can.star, can.unread, can.report)),
                ),
                None,
                (self._search, 8),
            ],
            with_sidebar(self._sidebar, (_list_and_pane(messages, self._pane), 1)),
        )
        self._list.setFocus()

    def show_state(self, state: Mailbox) -> None:
        listed = state.messages, state.drafts, state.folders, state.folder, state.query, state.order
        if listed != self._listed:
            self._listed, self._rows = listed, queries.rows(state)
        self._sidebar.show_folders(state)
        self._search.show_query(state.query)
        self._title.setText(tr("Search results") if state.query else state.folder_name(state.folder))
        self._order.setText(self._can.order_name())
        self._list.empty = tr("No message fits your search.") if state.query else tr("There is nothing in this folder.")
        self._list.show_messages(self._rows, state.selected, queries.arrivals(state, self._shown))
        if (state.folder, state.query, state.order) != (self._shown.folder, self._shown.query, self._shown.order):
            self._list.scrollToTop()
        self._show_pane(state)
        self._show_status(state, self._shown)
        self._shown = state
        # One form closes before the next opens, so its kind is key enough, and what was typed stays.
        self.show_form(state.form and type(state.form), lambda: form_panel(state, self.store.dispatch))
        self.show_question(state.question, lambda: question_panel(state, self.store.dispatch))

    def _make_sidebar(self) -> Sidebar:
        add = self.tool(self._can.new_folder, icon_only=True)
        sidebar = Sidebar(lambda folder: self.store.dispatch(do.OpenFolder(folder)), add)
        sidebar.own.on_menu = lambda at: open_menu(sidebar.own, tr("Folder actions"), self._can.for_folder(), at)
        sidebar.standard.on_menu = lambda at: open_menu(
            sidebar.standard, tr("Folder actions"), [self._can.new_folder], at
        )
        return sidebar

    def _make_list(self) -> MessageList:
        store = self.store
        view = MessageList(lambda key: store.dispatch(do.Star((key,), not store.state.messages[key].starred)))
        view.on_select = lambda keys: store.dispatch(do.Select(keys))
        view.on_open = lambda key: self._can.edit.trigger()
        view.on_menu = lambda at: open_menu(view, tr("mail::Message actions"), self._can.for_selection(), at)
        view.on_drag, view.on_drop = self._sidebar.aim, self._dropped
        return view

    def _dropped(self, at: QPoint) -> None:
        folder, keys = self._sidebar.folder_at(at), self.store.state.selected
        if folder is not None and self._can.move.enabled():
            self.store.dispatch(do.Star(keys, True) if folder == "starred" else do.Move(keys, folder))

    def _show_pane(self, state: Mailbox) -> None:
        count = len(state.selected)
        if count == 1:
            key = state.selected[0]
            reading: object = key, state.drafts.get(key), queries.conversation(state, key), state.folders
        else:
            reading = count
        if reading == self._reading:
            return
        self._reading = reading
        if count == 1:
            old, pane = self._pane.content, reading_pane(state, key, self.store.dispatch)
            same = state.selected == self._shown.selected
            offset = old.verticalScrollBar().value() if same and isinstance(old, QScrollArea) else 0
            self._pane.put(pane)
            if offset:  # Its conversation has grown while it was being read.
                pane.resize(self._pane.size())
                pane.verticalScrollBar().setValue(offset)
        elif count:
            self._pane.put(
                empty_state(
                    "mails", tr("{count} messages selected", count=count), tr("The toolbar acts on all of them.")
                )
            )
        else:
            self._pane.put(
                empty_state("mail-open", tr("No message selected"), tr("Choose one from the list to read it."))
            )

    def _show_status(self, state: Mailbox, before: Mailbox) -> None:
        unread = sum(not one.message.read for one in self._rows.values())
        listed = ntr("mail::{count} message", "{count} messages", len(self._rows))
        parts = [tr("{messages} found in all folders", messages=listed) if state.query else listed]
        parts += [tr("mail::{count} unread", count=unread)] if unread else []
        parts += [tr("{count} selected", count=len(state.selected))] if state.selected else []
        news = queries.arrival_notice(state, queries.arrivals(state, before))
        self.status.setText(
            " · ".join(filter(None, (_outcome(state, before), news, tr("between clauses::, ").join(parts))))
        )


def _list_and_pane(messages: QWidget, pane: QWidget) -> QBoxLayout:
    if theme.look().arrangement.reading == "below":
        for part in (messages, pane):  # Or the line between them would move with what they hold.
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        return column((messages, 1), rule(), (pane, 1), gap=0)
    messages.setMinimumWidth(350)
    messages.setMaximumWidth(560)
    return row((messages, 2), rule(upright=True), (pane, 3), gap=0)


def _outcome(state: Mailbox, before: Mailbox) -> str:
    """Sending, saving and discarding all close the form, and would look alike without it."""
    if before.form is None:
        return ""
    if any(state.messages[key].folder == "sent" for key in state.messages.keys() - before.messages.keys()):
        return tr("Message sent")
    return tr("Draft saved") if state.drafts != before.drafts else ""
