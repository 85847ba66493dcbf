"""The shared minutes: each item of the agenda with its decision and note, and a form for one of them."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import button, captioned, label, line_field
from deskproof.apps.kit.layout import column, row, rule
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.painting import paint_text
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.apps.kit.store import Store
from deskproof.apps.meeting.actions import LONGEST, OpenItem, WriteDecision, WriteNote
from deskproof.apps.meeting.queries import agenda
from deskproof.apps.meeting.state import AgendaItem, Meeting
from deskproof.core.language import tr
from deskproof.core.office import given_and_family


class MinutesPanel(QFrame):
    def __init__(self, store: Store[Meeting]) -> None:
        super().__init__()
        self._store = store
        self._open: str | None = None
        self._list = RecordList(tr("Agenda items"), 44 + 2 * max(theme.look().text, 0), self._paint)
        self._list.on_select = lambda keys: store.dispatch(OpenItem(keys[0])) if keys else self.show_state(store.state)
        self._list.on_press, self._list.on_open = self._pressed, lambda key: self._begin()
        self._title = Elided("", "strong")
        self._fields = [line_field(name) for name in (tr("minutes::Decision"), tr("minutes::Note"))]
        self._filled_with = ["", ""]
        for field in self._fields:
            field.setMaxLength(LONGEST)
            field.returnPressed.connect(self._save)
        self._button = button(tr("Save"), self._save, "primary")
        self.setFocusProxy(self._list)
        hint = label(tr("Enter saves. To clear a decision, empty its field and save."), "small", wrap=True)
        form = row(*((captioned(field), 1) for field in self._fields))
        self.setLayout(column((self._list, 1), rule(), self._title, form, row((hint, 1), self._button), gap=6))

    def show_state(self, state: Meeting) -> None:
        names = {key: " · ".join(filter(None, self._texts(state.minutes[key]))) for key in agenda(state)}
        self._list.show_rows(names, [state.item] if state.item else [])
        item = state.minutes.get(state.item or "")
        self._title.setText(item.title if item else tr("Click an item to edit it"))
        saved = [item.decision.text, item.note.text] if item else ["", ""]
        for field, before, now in zip(self._fields, self._filled_with, saved, strict=True):
            # A field follows the colleague, so that saving never puts an old text back. What was typed stays.
            if state.item != self._open or (now != before and field.text() == before):
                field.setText(now)
        self._open, self._filled_with = state.item, saved
        for control in (*self._fields, self._button):
            control.setEnabled(item is not None)

    def _texts(self, item: AgendaItem) -> tuple[str, str, str, str]:
        """The title, the decision, who wrote that, and the note."""
        people, decision, note = self._store.state.people, item.decision, item.note
        return (
            item.title,
            decision.text or tr("Not decided"),
            decision.author and people[decision.author].name,
            note.author
            and tr("Note from {name}: {text}", name=given_and_family(people[note.author].name)[0], text=note.text),
        )

    def _paint(self, painter: QPainter, rect: QRect, key: str) -> None:
        title, decision, author, note = self._texts(self._store.state.minutes[key])
        if key != self._open:
            painter.fillRect(rect.x() + 10, rect.bottom() + 1, rect.width() - 20, 1, theme.colour("border"))
        upper = QRect(rect.x() + 10, rect.center().y() - 19, rect.width() - 20, 21)
        lower = upper.translated(0, 19)
        taken = paint_text(painter, upper, title, weight=600) + 12
        ink, weight = ("accent_text", 600) if author else ("muted", 400)
        paint_text(painter, upper.adjusted(taken, 0, 0, 0), decision, ink, weight=weight, right=True)
        taken = paint_text(painter, lower, author, "muted", 11, right=True) + 12
        paint_text(painter, lower.adjusted(0, 0, -taken, 0), note, "muted", 12)

    def _pressed(self, key: str, at: QPoint, place: QRect) -> bool:
        self._store.dispatch(OpenItem(key))
        self._begin()
        return True

    def _begin(self) -> None:
        self._fields[0].setFocus()
        self._fields[0].selectAll()

    def _save(self) -> None:
        for place, kind in enumerate((WriteDecision, WriteNote)):
            field = self._fields[place]
            if self._open and field.text() != self._filled_with[place]:
                if not self._store.dispatch(kind(self._open, field.text())):
                    return
                field.setText(self._filled_with[place])
