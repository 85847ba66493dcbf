"""Notes with no Save button: the prompt on leaving is the only way to save."""

from functools import partial
from typing import Literal

from PySide6.QtGui import QTextCursor

from deskproof.apps.irtestapp.actions import AnswerUnsaved, LeaveNote
from deskproof.apps.irtestapp.page import Page
from deskproof.apps.irtestapp.state import NotesState
from deskproof.apps.kit.controls import TextArea, button, label
from deskproof.apps.kit.layout import column, frame, looks, scrolling, with_sidebar
from deskproof.apps.kit.panel import UnsavedPrompt
from deskproof.apps.kit.prompt import Dialog, Sheet
from deskproof.core.language import mark, tr


class NotesPage(Page[NotesState]):
    section = mark("section::Notes")
    icon = "notebook-pen"

    def build(self, state: NotesState) -> None:
        self._state = state
        self._prompt: Sheet | Dialog | None = None
        self._title = label("", "title")
        self._editor = looks(TextArea(tr("Note text")), "page")
        self._editor.textChanged.connect(self._show_status)
        self._links = {
            key: button(note.title, partial(self._open, key), "item", "file-text")
            for key, note in sorted(state.notes.items(), key=lambda item: (len(item[0]), item[0]))  # n9 before n10
        }
        links = column(label(tr("  ALL NOTES"), "section"), 6, *self._links.values(), None, gap=2, margins=14)
        side = frame(column(scrolling(frame(links))), "side")
        side.setAccessibleName(tr("All notes"))
        side.setFixedWidth(240)
        sheet = frame(column(self._title, self._editor, gap=12, margins=(32, 22, 32, 14)), "surface")
        self.setLayout(column((with_sidebar(side, (sheet, 1)), 1), self.footer(), gap=0))
        self._load(state)

    def show_state(self, state: NotesState) -> None:
        before, self._state = self._state, state
        if self._prompt is not None and state.leaving is None:
            self._prompt.close()
            self._prompt = None
        if state.open != before.open or (before.leaving and not state.leaving):
            self._load(state)
        if self._prompt is None and state.leaving is not None:
            self._prompt = self.host.prompt(UnsavedPrompt(state.notes[state.open].title, self._answer))

    def may_close(self) -> bool:
        # A draft that was edited back to the saved text must not return at the next launch.
        if (self._edited() or self._state.draft is not None) and self._state.leaving is None:
            self.dispatch(LeaveNote(self._editor.toPlainText(), None))
        return not self._edited()

    def _load(self, state: NotesState) -> None:
        note = state.notes[state.open]
        unsaved = state.leaving.text if state.leaving else state.draft
        self._title.setText(note.title)
        self._editor.setPlainText(note.text if unsaved is None else unsaved)
        self._editor.moveCursor(QTextCursor.MoveOperation.End)
        self._editor.setFocus()
        for key, link in self._links.items():
            looks(link, "current" if key == state.open else "item")
            link.setAccessibleDescription(tr("note::open") if key == state.open else "")

    def _edited(self) -> bool:
        return self._editor.toPlainText() != self._state.notes[self._state.open].text

    def _show_status(self) -> None:
        self.status.setText(tr("Edited, not saved") if self._edited() else tr("note::Saved"))

    def _open(self, key: str) -> None:
        if key != self._state.open:
            self.dispatch(LeaveNote(self._editor.toPlainText(), key))

    def _answer(self, answer: Literal["save", "discard", "cancel"]) -> None:
        closing = self._state.leaving is not None and self._state.leaving.to is None
        if self.dispatch(AnswerUnsaved(answer)) and closing and answer != "cancel":
            self.host.close()
