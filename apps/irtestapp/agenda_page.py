"""A meeting's topics, to be dragged into order."""

from PySide6.QtWidgets import QFrame

from deskproof.apps.irtestapp.actions import Done, DropRow, MoveRowByKey
from deskproof.apps.irtestapp.page import Page, heading
from deskproof.apps.irtestapp.state import AgendaState, Topic
from deskproof.apps.kit.controls import button, label, picture
from deskproof.apps.kit.drag_list import DragList
from deskproof.apps.kit.layout import frame, row
from deskproof.core.language import mark, tr


class AgendaPage(Page[AgendaState]):
    section = mark("Agenda")
    icon = "list-ordered"

    def build(self, state: AgendaState) -> None:
        self._list = DragList(
            tr("agenda::Topics"),
            {key: _row(topic) for key, topic in state.topics.items()},
            row_height=48,
            on_drop=lambda key, index: self.dispatch(DropRow(key, index)),
            on_key=lambda key, index: self.dispatch(MoveRowByKey(key, index)),
        )
        done = button(tr("button::Done"), lambda: self.dispatch(Done()), "primary")
        top = heading(state.meeting, tr("Drag the topics into the order in which they will be discussed."))
        self.arrange(top, self._list, None, footer=self.footer(done))

    def show_state(self, state: AgendaState) -> None:
        self._list.show_order(state.order)
        minutes = sum(topic.minutes for topic in state.topics.values())
        progress = tr("Agenda published") if state.published == state.order else tr("This order is not published yet")
        self.status.setText(
            tr(
                "{count} topics  ·  {minutes} minutes  ·  {progress}",
                count=len(state.order),
                minutes=minutes,
                progress=progress,
            )
        )


def _row(topic: Topic) -> QFrame:
    speaker, length = label(topic.speaker, "muted"), label(tr("{minutes} min", minutes=topic.minutes), "muted")
    speaker.setFixedWidth(180)
    length.setFixedWidth(48)
    parts = (picture("grip-vertical", "faint", 18), (label(topic.title, "strong"), 1), picture("user"), speaker)
    return frame(row(*parts, picture("clock"), length, margins=(12, 0, 14, 0)), name=topic.title)
