"""The form for a new message, a reply, a forward or a draft."""

from functools import partial

from msgspec import UNSET
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QBoxLayout, QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import TextArea, button, label, line_field
from deskproof.apps.kit.layout import Part, Slot, column, frame, row, scrolling
from deskproof.apps.kit.menu import Command, open_menu
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.people_field import PeopleField
from deskproof.apps.kit.panel import Form
from deskproof.apps.kit.store import Dispatch
from deskproof.apps.mail import actions as do, queries
from deskproof.apps.mail.actions_writing import LONGEST_SUBJECT
from deskproof.apps.mail.reading_pane import quotation
from deskproof.apps.mail.state import Composing, Letter, Mailbox
from deskproof.apps.mail.viewer import tile
from deskproof.core.language import mark, tr

_TITLES = {"new": mark("New message"), "reply": mark("Reply"), "forward": mark("Forward")}
_MOST_TILES = 2


def _labelled(field: QWidget) -> QBoxLayout:
    caption = label(field.accessibleName(), "muted")
    caption.setFixedWidth(52)
    return row(caption, (field, 1))


class ComposeForm(Form):
    def __init__(self, state: Mailbox, form: Composing, dispatch: Dispatch) -> None:
        super().__init__(tr("Draft") if form.draft else tr(_TITLES[form.letter.kind]), 720)
        self._start = letter = form.typed or form.letter
        self._table, self._files = state.files, letter.files
        self._to = PeopleField(tr("mail::To"), state, letter.to, any_address=True)
        self._cc = PeopleField(tr("Cc"), state, letter.cc, any_address=True)
        self._bcc = PeopleField(tr("Bcc"), state, letter.bcc or "", any_address=True)
        self._subject = line_field(tr("Subject"), letter.subject)
        self._subject.setMaxLength(LONGEST_SUBJECT)
        self._body = TextArea(tr("mail::Message"), letter.body, tr("Write your message"))
        self._body.moveCursor(QTextCursor.MoveOperation.End)
        self._body.setMinimumHeight(70)
        self._tiles = Slot()
        self._opened_on, self._notice = state, Elided("", "strong")
        self._attach = button(tr("Attach"), self._offer_files, "flat", "paperclip")
        fields = column(*map(_labelled, (self._to, self._cc, self._bcc, self._subject)), gap=6)
        parts: list[Part] = [fields, (self._body, 1), self._tiles]
        if origin := state.messages.get(letter.origin or ""):
            quoted = scrolling(frame(column(quotation(origin.quotation(letter.kind)), None)))
            quoted.setMinimumHeight(40)
            quoted.setMaximumHeight(100)
            parts.append((quoted, 1))

        def send() -> None:
            dispatch(do.sending(state, self.letter(), form.draft)[0])

        save = button(tr("Save draft"), lambda: dispatch(do.SaveDraft(self.letter(), form.draft)), "flat", "save")
        self.arrange(
            *parts,
            submit=(tr("Send"), send),
            cancel=lambda: dispatch(do.LeaveLetter(self.letter())),
            first=self._body if letter.to else self._to,
            aside=(self._attach, save, (self._notice, 50)),
        )
        self.setFixedHeight(590)
        self._show_files(letter.files)
        for keys, run in (("Ctrl+Return", send), ("Ctrl+Enter", send), ("Ctrl+S", save.click)):
            QShortcut(QKeySequence(keys), self).activated.connect(run)

    def show_state(self, state: Mailbox) -> None:
        """The form hides the list, so it tells of what comes in meanwhile."""
        self._notice.setText(queries.arrival_notice(state, queries.arrivals(state, self._opened_on)))

    def letter(self) -> Letter:
        return replace(
            self._start,
            to=self._to.text(),
            cc=self._cc.text(),
            bcc=self._bcc.text() or UNSET,
            subject=self._subject.text(),
            body=self._body.toPlainText(),
            files=self._files,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()  # Sending cannot be undone, so Enter in a field must not send.
        else:
            super().keyPressEvent(event)

    def _offer_files(self) -> None:
        own = sorted((file.name, key) for key, file in self._table.items() if file.own)
        offers = [
            Command(name, partial(self._show_files, (*self._files, key)), "file-text")
            for name, key in own
            if key not in self._files
        ]
        nothing = Command(tr("No more documents"), lambda: None, enabled=lambda: False)
        open_menu(self._attach, tr("My documents"), offers or [nothing])

    def _remove(self, key: str) -> None:
        self._body.setFocus()
        self._show_files(tuple(other for other in self._files if other != key))

    def _show_files(self, files: tuple[str, ...]) -> None:
        self._files = files
        tiles = (
            tile(
                self._table[key],
                tr("Remove"),
                tr("Remove {name}", name=self._table[key].name),
                partial(self._remove, key),
            )
            for key in files
        )
        self._tiles.put(scrolling(frame(column(*tiles, None, gap=4)), tr("Attached files")) if files else None)
        each = theme.look().control + 8
        self._tiles.setFixedHeight(each * min(len(files), _MOST_TILES) + each // 2 * (len(files) > _MOST_TILES))
        self._tiles.setHidden(not files)
