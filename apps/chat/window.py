"""The window of Harbour Chat."""

from collections.abc import Callable
from functools import partial

from deskproof.apps.chat import SPEC, actions_browsing as browse, forms
from deskproof.apps.chat.commands import MessageCommands
from deskproof.apps.chat.message_area import MessageArea
from deskproof.apps.chat.panes import MainPane, ThreadPane
from deskproof.apps.chat.queries import Index
from deskproof.apps.chat.sidebar import Sidebar
from deskproof.apps.chat.state import FormKind, OpenForm, State
from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import discard, with_sidebar
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.menu_bar import Menus
from deskproof.apps.kit.office.search_box import SearchBox
from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.apps.kit.store import Store
from deskproof.core.dates import full_day, with_time
from deskproof.core.language import mark, ntr, tr
from deskproof.core.rules import Action

_QUESTIONS = ("delete_message", "delete_channel")


class Window(OfficeWindow[State]):
    def __init__(self, store: Store[State]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._index = Index(store.state.messages)
        self._shown = store.state
        self._reply_drafts: dict[str, str] = {}
        self._commands = MessageCommands(store, self._begin_reply, lambda: self._main.begin_message())
        self._sidebar = Sidebar(store)
        self._main: MainPane = MainPane(store, self._commands)
        self._thread: ThreadPane | None = None
        self._main.area.list.on_move = self._place_floating
        self._search = SearchBox(tr("Search messages"), lambda query: store.dispatch(browse.Search(query)))
        self._panes = with_sidebar(self._sidebar, (self._main, 3))
        self._close_thread = self._command(
            tr("Close thread"), browse.CloseThread(), "x", "Ctrl+W", lambda: store.state.thread is not None
        )
        direct = self._command(tr("New direct message"), browse.ShowForm("new_direct"), "square-pen", "Ctrl+N")
        channel = self._command(tr("New channel"), browse.ShowForm("new_channel"), "plus", "Ctrl+Shift+N")
        read = self._command(
            tr("Mark all as read"), browse.MarkAllRead(), "check-check", enabled=lambda: bool(store.state.unread)
        )
        settings = self._channel_form(tr("Channel settings"), "edit_channel", "settings", "Ctrl+I")
        others = map(self.tool, theme.ordered(channel, settings, read))
        tools = self.tool(direct, "primary"), 4, *others, None, (self._search, 4)
        self.furnish({mark("menu::File"): [direct, channel, None, read], **self._menus(settings)}, tools, self._panes)

    def start(self) -> None:
        super().start()
        if self.store.state.form is None and self.store.state.showing() is None:
            self._main.begin_message()

    def show_state(self, state: State) -> None:
        if state.messages is not self._index.messages:
            self._index = Index(state.messages)
        before, self._shown = self._shown, state
        self._show_form(state, state.form)
        self._sidebar.show_state(state, self._index)
        self._main.show_state(state, self._index)
        self._show_thread(state)
        if state.selected != before.selected:
            for area in self._areas():
                area.list.hover(None)  # Or a pointer at rest would keep the toolbar from what keys or AT-SPI select.
        self._place_floating()
        self._search.show_query(state.query)
        unread = (
            ntr("{count} unread message", "{count} unread messages", sum(state.unread.values()))
            if state.unread
            else tr("All caught up")
        )
        self.status.setText(f"{with_time(full_day(state.now), state.now)} · {unread}")
        closed = before.form if state.form is None else None
        if closed is not None and (closed.kind == "new_direct" or state.current != before.current):
            self._main.begin_message()

    def _menus(self, settings: Command) -> Menus:
        return {
            mark("menu::View"): [
                Command(tr("Search messages"), self._search.begin, "search", "Ctrl+F"),
                self._command(tr("Threads"), browse.ShowView("threads"), "messages-square", "Ctrl+Shift+T"),
                self._command(tr("Mentions"), browse.ShowView("mentions"), "at-sign", "Ctrl+Shift+M"),
                self._command(tr("Pinned messages"), browse.ShowView("pins"), "pin"),
                None,
                Command(tr("Previous conversation"), lambda: self._sidebar.step(-1), "arrow-up", "Alt+Up"),
                Command(tr("Next conversation"), lambda: self._sidebar.step(1), "arrow-down", "Alt+Down"),
                Command(tr("Go to the messages"), self._go_to_messages, "list", "F6"),
                Command(tr("Go to the message box"), self._main.begin_message, "text-cursor", "Ctrl+M"),
                self._close_thread,
            ],
            mark("menu::Channel"): [
                self._channel_form(tr("Members"), "members", "users", "Ctrl+Shift+I"),
                settings,
                None,
                self._channel_form(tr("Delete channel"), "delete_channel", "trash-2"),
            ],
            mark("chat menu::Message"): self._commands.for_menu(self._selected, self._choose_reaction),
        }

    def _command(
        self, text: str, action: Action, icon: str, keys: str = "", enabled: Callable[[], bool] = lambda: True
    ) -> Command:
        return Command(text, lambda: self.store.dispatch(action), icon, keys, enabled)

    def _channel_form(self, text: str, kind: FormKind, icon: str, keys: str = "") -> Command:
        store = self.store

        def in_channel() -> bool:
            return store.state.current in store.state.channels and store.state.view in ("messages", "pins")

        return Command(text, lambda: store.dispatch(browse.ShowForm(kind, store.state.current)), icon, keys, in_channel)

    def _areas(self) -> list[MessageArea]:
        return [self._main.area, self._thread.area] if self._thread else [self._main.area]

    def _place_floating(self) -> None:
        """There is one toolbar: on the message under the pointer, or else on the selected one."""
        hovering = any(area.list.hovered for area in self._areas())
        for area in self._areas():
            area.place_toolbar(area.list.hovered if hovering else area.list.chosen)
            area.place_jump()

    def _selected(self) -> str | None:
        """Not the state's, which may have left the list: a message that is unpinned among the pins."""
        return next((area.list.chosen for area in self._areas() if area.list.chosen), None)

    def _choose_reaction(self) -> None:
        for area in self._areas():
            area.open_reactions()

    def _go_to_messages(self) -> None:
        """From one pane's list, it goes on to the other's."""
        lists = [area.list for area in self._areas()]
        target = lists[-1] if self.focusWidget() is lists[0] else lists[0]
        target.setFocus()
        if target.keys and target.chosen is None:
            target.on_select((max(target.keys, key=self._index.ordered.index),))

    def _begin_reply(self) -> None:
        if self._thread is not None:
            self._thread.setFocus()

    def _show_thread(self, state: State) -> None:
        if state.thread is None:
            if self._thread is not None:
                pane, self._thread = self._thread, None
                if pane.isAncestorOf(self.focusWidget() or self):
                    self._main.area.list.setFocus()
                discard(pane)
            return
        if self._thread is None:
            self._thread = ThreadPane(self.store, self._commands, self._close_thread, self._reply_drafts)
            self._thread.area.list.on_move = self._place_floating
            self._panes.insertWidget(self._panes.indexOf(self._main) + 1, self._thread, 2)
            self._thread.show()
        self._thread.show_thread(state, self._index, state.thread)

    def _show_form(self, state: State, form: OpenForm | None) -> None:
        build = partial(forms.build, state, self.store.dispatch)
        asking = form is not None and form.kind in _QUESTIONS
        # The list of members is made anew whenever they change.
        self.show_form(None if form is None or asking else (form, state.channels.get(form.subject)), build)
        self.show_question(form if asking else None, build)
