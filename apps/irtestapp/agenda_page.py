"""A meeting's topics, to be dragged into order."""

from PySide6.QtWidgets import QFrame

from deskproof.apps.irtestapp.actions import Done, DropRow, MoveRowByKey
from deskproof.apps.irtestapp.page import Page, heading
from deskproof.apps.irtestapp.state import AgendaState, Topic
from deskproof.apps.kit.controls import button, label, picture
from deskproof.apps.kit.drag_list import DragList
from deskproof.apps.kit.layout import frame, row


class AgendaPage(Page[AgendaState]):
    section = "Agenda"
    icon = "list-ordered"

    def build(self, state: AgendaState) -> None:
        self._list = DragList(
            "Topics",
            {key: _row(topic) for key, topic in state.topics.items()},
            row_height=48,
            on_drop=lambda key, index: self.dispatch(DropRow(key, index)),
            on_key=lambda key, index: self.dispatch(MoveRowByKey(key, index)),
        )
        done = button("Done", lambda: self.dispatch(Done()), "primary")
        top = heading(state.meeting, "Drag the topics into the order in which they will be discussed.")
        self.arrange(top, self._list, None, footer=self.footer(done))

    def show_state(self, state: AgendaState) -> None:
        self._list.show_order(state.order)
        minutes = sum(topic.minutes for topic in state.topics.values())
        progress = "Agenda published" if state.published == state.order else "This order is not published yet"
        self.status.setText(f"{len(state.order)} topics  ·  {minutes} minutes  ·  {progress}")


def _row(topic: Topic) -> QFrame:
    speaker, length = label(topic.speaker, "muted"), label(f"{topic.minutes} min", "muted")
    speaker.setFixedWidth(180)
    length.setFixedWidth(48)
    parts = (picture("grip-vertical", "faint", 18), (label(topic.title, "strong"), 1), picture("user"), speaker)
    return frame(row(*parts, picture("clock"), length, margins=(12, 0, 14, 0)), name=topic.title)
