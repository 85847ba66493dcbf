"""The meeting's chat."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from deskproof.apps.kit.controls import button, label, line_field
from deskproof.apps.kit.layout import column, frame, row, scrolling
from deskproof.apps.kit.office.labels import Avatar, Elided, paragraph
from deskproof.apps.kit.store import Store
from deskproof.apps.meeting.actions import LONGEST, SendMessage
from deskproof.apps.meeting.state import Meeting
from deskproof.core.language import tr


class ChatPanel(QFrame):
    def __init__(self, store: Store[Meeting]) -> None:
        super().__init__()
        self._store, self._shown = store, 0
        self._lines = column(gap=12)
        area = scrolling(frame(column(self._lines, None)), tr("Meeting chat"))
        bar = area.verticalScrollBar()
        bar.rangeChanged.connect(lambda least, most: bar.setValue(most))
        self._field = line_field(tr("Message to everyone"), hint=tr("Message to everyone"))
        self._field.setMaxLength(LONGEST)
        self._field.returnPressed.connect(self._send)
        self.setFocusProxy(self._field)
        hint = label(tr("Enter sends. A message cannot be taken back."), "small", wrap=True)
        self.setLayout(column((area, 1), row((self._field, 1), button(tr("Send"), self._send, "primary")), hint))

    def show_state(self, state: Meeting) -> None:
        for key in sorted(state.messages, key=lambda key: (len(key), key))[self._shown :]:
            name = state.people[state.messages[key].author].name
            line = row(
                avatar := Avatar(name), (column(Elided(name, "strong"), paragraph(state.messages[key].text), gap=2), 1)
            )
            line.setAlignment(avatar, Qt.AlignmentFlag.AlignTop)
            self._lines.addWidget(frame(line))
        self._shown = len(state.messages)

    def _send(self) -> None:
        if self._store.dispatch(SendMessage(self._field.text())):
            self._field.clear()
        self._field.setFocus()
