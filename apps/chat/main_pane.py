"""The middle of the window: a conversation with its composer, or the messages that a view gathers."""

from PySide6.QtWidgets import QFrame, QWidget

from deskproof.apps.chat import queries
from deskproof.apps.chat.actions import Post
from deskproof.apps.chat.actions_browsing import ShowForm, ShowView
from deskproof.apps.chat.commands import MessageCommands
from deskproof.apps.chat.composer import Composer
from deskproof.apps.chat.message_area import MessageArea
from deskproof.apps.chat.state import State
from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import Slot, column, frame, looks, row
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.store import Store
from deskproof.core.text import counted

HEADER = 56
_EMPTY = {
    "messages": "No messages yet. Write the first one below.",
    "pins": "Nothing is pinned here.",
    "threads": "You have not taken part in a thread yet.",
    "mentions": "Nobody has mentioned you yet.",
    "search": "No message has all of those words.",
}


class MainPane(QFrame):
    def __init__(self, store: Store[State], commands: MessageCommands) -> None:
        super().__init__()
        self._store = store
        self._drafts: dict[str, str] = {}
        self._title, self._about = Elided("", "heading"), Elided("", "small")
        self._buttons, self._foot = Slot(), Slot()
        self._buttons_for: object = None
        self.area = MessageArea(store, commands, "Messages", in_thread=False)
        words = column(None, self._title, self._about, None, gap=1)
        header = frame(row((words, 1), self._buttons, margins=(16, 0, 10, 0)), "top", "Header")
        header.setFixedHeight(HEADER)
        looks(self, "surface").setLayout(column(header, (self.area, 1), self._foot, gap=0))

    def show_state(self, state: State, index: queries.Index) -> None:
        rows, talking = queries.main_rows(state, index), state.view == "messages"
        title, about = _heading(state, len(rows))
        self._title.setText(title)
        self._about.setText(about)
        self._show_buttons(state, len(index.pins.get(state.current, ())))
        if talking != (self._foot.content is not None):
            self._foot.put(Composer(self._store, "message", Post, self._drafts) if talking else None)
        if isinstance(composer := self._foot.content, Composer):
            composer.aim(state.current, f"Message {title}")
        self.area.list.empty, self.area.list.beside = _EMPTY[state.view], state.thread
        chosen = None if state.selected_in_thread else state.selected
        self.area.list.show_messages((state.view, state.current, state.query), rows, chosen, from_end=talking)

    def begin_message(self) -> None:
        if self._foot.content is not None:
            self._foot.content.setFocus()

    def _show_buttons(self, state: State, pins: int) -> None:
        channel, do = state.channels.get(state.current), self._store.dispatch
        members = len(channel.members) if channel else 0
        if (wanted := (state.view == "messages" and (pins, members), state.current)) == self._buttons_for:
            return
        self._buttons_for = wanted
        buttons: list[QWidget] = []
        if state.view != "messages":
            buttons.append(button("Back to conversation", lambda: do(ShowView("messages")), "flat", "arrow-left"))
        else:
            buttons.append(button(f"{pins} pinned", lambda: do(ShowView("pins")), "flat", "pin"))
            if channel:
                form = ShowForm("members", state.current)
                buttons.append(button(counted(members, "member"), lambda: do(form), "flat", "users"))
        self._buttons.put(frame(row(*buttons, gap=2)))


def _heading(state: State, count: int) -> tuple[str, str]:
    here = state.label_of(state.current)
    if state.view == "pins":
        return f"Pinned: {here}", counted(count, "message")
    if state.view == "search":
        return f"Results for “{state.query}”", f"{counted(count, 'message')}, newest first"
    if state.view == "threads":
        return "Threads", "Those that you started or replied in, newest first"
    if state.view == "mentions":
        return "Mentions", "Messages that mention you, newest first"
    if channel := state.channels.get(state.current):
        return here, " · ".join(filter(None, ("Private" if channel.private else "Public", channel.topic)))
    return here, f"{state.people[state.current].role} · {state.people[state.current].email}"
