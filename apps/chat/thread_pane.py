"""One thread, beside the conversation."""

from PySide6.QtWidgets import QFrame

from deskproof.apps.chat import queries
from deskproof.apps.chat.actions import Reply
from deskproof.apps.chat.commands import MessageCommands
from deskproof.apps.chat.composer import Composer
from deskproof.apps.chat.main_pane import HEADER
from deskproof.apps.chat.message_area import MessageArea
from deskproof.apps.chat.state import State
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, looks, row, rule
from deskproof.apps.kit.office.commands import Command, tool_button
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.store import Store


class ThreadPane(QFrame):
    def __init__(self, store: Store[State], commands: MessageCommands, close: Command, drafts: dict[str, str]) -> None:
        super().__init__()
        self._about = Elided("", "small")
        self.area = MessageArea(store, commands, "Thread messages", in_thread=True)
        self._composer = Composer(store, "reply", Reply, drafts)
        words = column(None, label("Thread", "heading"), self._about, None, gap=1)
        header = frame(row((words, 1), tool_button(close, icon_only=True), margins=(16, 0, 10, 0)), "top")
        header.setFixedHeight(HEADER)
        content = column(header, (self.area, 1), self._composer, gap=0)
        looks(self, "surface").setLayout(row(rule(upright=True), (content, 1), gap=0))
        self.setAccessibleName("Thread pane")
        self.setMinimumWidth(350)
        self.setFocusProxy(self._composer)

    def show_thread(self, state: State, index: queries.Index, thread: str) -> None:
        rows = queries.thread_rows(state, index, thread)
        where = state.label_of(state.messages[thread].conversation)
        self._about.setText(f"{where} · {queries.reply_count(len(rows) - 1)}")
        self._composer.aim(thread, "Reply in this thread")
        chosen = state.selected if state.selected_in_thread else None
        self.area.list.show_messages(thread, rows, chosen, from_end=True)
