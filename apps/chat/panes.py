"""The middle of the window, with a conversation or the messages that a view gathers, and a thread beside it."""

from PySide6.QtWidgets import QFrame, QWidget

from deskproof.apps.chat import queries
from deskproof.apps.chat.actions import Post, Reply
from deskproof.apps.chat.actions_browsing import ShowForm, ShowView
from deskproof.apps.chat.commands import MessageCommands
from deskproof.apps.chat.composer import Composer
from deskproof.apps.chat.message_area import MessageArea
from deskproof.apps.chat.state import State
from deskproof.apps.kit.controls import button, label
from deskproof.apps.kit.layout import Slot, column, frame, looks, row, rule
from deskproof.apps.kit.menu import Command, tool_button
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.store import Store
from deskproof.core.language import mark, ntr, tr

_EMPTY = {
    "messages": mark("No messages yet. Write the first one below."),
    "pins": mark("Nothing is pinned here."),
    "threads": mark("You have not taken part in a thread yet."),
    "mentions": mark("Nobody has mentioned you yet."),
    "search": mark("No message has all of those words."),
}


class MainPane(QFrame):
    def __init__(self, store: Store[State], commands: MessageCommands) -> None:
        super().__init__()
        self._store = store
        self._drafts: dict[str, str] = {}
        self._title, self._about = Elided("", "heading"), Elided("", "small")
        self._buttons, self._foot = Slot(), Slot()
        self.area = MessageArea(store, commands, tr("chat::Messages"), in_thread=False)
        header = _header(self._title, self._about, self._buttons, tr("pane::Header"))
        looks(self, "surface").setLayout(column(header, (self.area, 1), self._foot, gap=0))

    def show_state(self, state: State, index: queries.Index) -> None:
        rows, talking = queries.main_rows(state, index), state.view == "messages"
        title, about = _heading(state, len(rows))
        self._title.setText(title)
        self._about.setText(about)
        channel = state.channels.get(state.current)
        counts = len(index.pins.get(state.current, ())), len(channel.members) if channel else 0
        self._buttons.keep((talking and counts, state.current), lambda: self._header_buttons(state, *counts))
        names = tr("chat::Message"), tr("Mention someone in the message"), tr("Send message")
        self._foot.keep(talking, lambda: Composer(self._store, names, Post, self._drafts) if talking else None)
        if isinstance(composer := self._foot.content, Composer):
            composer.aim(state.current, tr("Message {conversation}", conversation=title))
        self.area.list.empty, self.area.list.beside = tr(_EMPTY[state.view]), state.thread
        chosen = None if state.selected_in_thread else state.selected
        self.area.list.show_messages((state.view, state.current, state.query), rows, chosen, from_end=talking)

    def begin_message(self) -> None:
        if self._foot.content is not None:
            self._foot.content.setFocus()

    def _header_buttons(self, state: State, pins: int, members: int) -> QFrame:
        do = self._store.dispatch
        buttons: list[QWidget] = []
        if state.view != "messages":
            buttons.append(button(tr("Back to conversation"), lambda: do(ShowView("messages")), "flat", "arrow-left"))
        else:
            buttons.append(button(tr("{count} pinned", count=pins), lambda: do(ShowView("pins")), "flat", "pin"))
            if state.current in state.channels:
                form = ShowForm("members", state.current)
                buttons.append(
                    button(ntr("{count} member", "{count} members", members), lambda: do(form), "flat", "users")
                )
        return frame(row(*buttons, gap=2))


class ThreadPane(QFrame):
    def __init__(self, store: Store[State], commands: MessageCommands, close: Command, drafts: dict[str, str]) -> None:
        super().__init__()
        self._about = Elided("", "small")
        self.area = MessageArea(store, commands, tr("Thread messages"), in_thread=True)
        self._composer = Composer(
            store, (tr("Reply"), tr("Mention someone in the reply"), tr("Send reply")), Reply, drafts
        )
        header = _header(label(tr("Thread"), "heading"), self._about, tool_button(close, icon_only=True))
        content = column(header, (self.area, 1), self._composer, gap=0)
        looks(self, "surface").setLayout(row(rule(upright=True), (content, 1), gap=0))
        self.setAccessibleName(tr("Thread pane"))
        self.setMinimumWidth(350)
        self.setFocusProxy(self._composer)

    def show_thread(self, state: State, index: queries.Index, thread: str) -> None:
        rows = queries.thread_rows(state, index, thread)
        where = state.label_of(state.messages[thread].conversation)
        self._about.setText(f"{where} · {queries.reply_count(len(rows) - 1)}")
        self._composer.aim(thread, tr("Reply in this thread"))
        chosen = state.selected if state.selected_in_thread else None
        self.area.list.show_messages(thread, rows, chosen, from_end=True)


def _header(title: QWidget, about: QWidget, buttons: QWidget, name: str = "") -> QFrame:
    header = frame(row((column(None, title, about, None, gap=1), 1), buttons, margins=(16, 0, 10, 0)), "top", name)
    header.setFixedHeight(56)
    return header


def _heading(state: State, count: int) -> tuple[str, str]:
    here = state.label_of(state.current)
    if state.view == "pins":
        return tr("Pinned: {conversation}", conversation=here), ntr("chat::{count} message", "{count} messages", count)
    if state.view == "search":
        return tr("Results for “{query}”", query=state.query), tr(
            "{messages}, newest first", messages=ntr("chat::{count} message", "{count} messages", count)
        )
    if state.view == "threads":
        return tr("Threads"), tr("Those that you started or replied in, newest first")
    if state.view == "mentions":
        return tr("Mentions"), tr("Messages that mention you, newest first")
    if channel := state.channels.get(state.current):
        return here, " · ".join(
            filter(None, (tr("channel::Private") if channel.private else tr("channel::Public"), channel.topic))
        )
    return here, f"{state.people[state.current].role} · {state.people[state.current].email}"
