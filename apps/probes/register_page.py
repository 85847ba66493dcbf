"""The register: a code for each person, which a row or a form changes, beside the notes that ask for changes."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QPushButton, QWidget

from deskproof.apps.kit.controls import button, captioned, label
from deskproof.apps.kit.layout import column, frame, row, rule
from deskproof.apps.kit.panel import Form, Panel, message
from deskproof.apps.kit.prompt import Dialog, Sheet
from deskproof.apps.kit.window import AppWindow
from deskproof.apps.probes import actions as do
from deskproof.apps.probes.editors import Editor
from deskproof.apps.probes.state import Note, Register
from deskproof.core.language import tr


def _editor(state: Register, name: str) -> Editor:
    editor = Editor("paste_only" if state.fault == "paste_only" else "field", name)
    editor.setMaxLength(do.LONGEST_CODE)
    return editor


class _Row:
    """It keeps its place, and shows whoever is there."""

    def __init__(self, window: AppWindow[Any], state: Register) -> None:
        self._key, dispatch = "", window.store.dispatch
        self._name, self._editor, self._on_record = label(), _editor(state, ""), label(look="muted")
        self._save = button(tr("Save"), lambda: dispatch(do.SaveRow(self._key, self._editor.text())))
        self._edit = button(tr("register::Edit…"), lambda: dispatch(do.OpenForm(self._key)))
        self._editor.returnPressed.connect(self._save.click)
        self.cells: list[QWidget] = [self._name, self._editor, self._save, self._edit]
        self.cells += [self._on_record] if state.fault == "uncommitted" else []

    def fill(self, state: Register, key: str) -> None:
        self._key, holder = key, state.holders[key]
        self._name.setText(holder.name)
        self._on_record.setText(holder.code)
        self._editor.show_text(state.unsaved.get(key, holder.code))
        self._editor.setAccessibleName(holder.name)
        self._save.setAccessibleName(tr("Save {person}", person=holder.name))
        self._edit.setAccessibleName(tr("Edit {person}", person=holder.name))


class RegisterPage(QFrame):
    SIZE = (960, 560)

    def __init__(self, window: AppWindow[Any]) -> None:
        super().__init__()
        state: Register = window.store.state
        self._window, self._loads = window, -1
        self._rows, self._status = [_Row(window, state) for _ in state.order], label(look="strong")
        self._form: Sheet | None = None
        self._notice: Sheet | Dialog | None = None
        grid = QGridLayout()
        grid.setSpacing(8)
        grid.setColumnMinimumWidth(0, 190)
        grid.setColumnStretch(1, 1)
        for at, heading in enumerate((tr("register::Name"), state.subject.capitalize(), "", "", tr("On record"))):
            if heading and at < len(self._rows[0].cells):
                grid.addWidget(label(heading, "small"), 0, at)
        for down, one in enumerate(self._rows, 1):
            for across, cell in enumerate(one.cells):
                grid.addWidget(cell, down, across)
        reload = button(tr("register::Reload"), lambda: window.store.dispatch(do.Reload()), icon="refresh-cw")
        top = row(
            label(tr("{subject}s", subject=state.subject.capitalize()), "title"), None, self._status, reload, gap=14
        )
        table = frame(column(top, rule(), grid, None, gap=14, margins=24), "surface", tr("register::Register"))
        cards = (_card(state, note) for _, note in sorted(state.notes.items()))
        notes = frame(
            column(label(tr("register::Notes"), "heading"), *cards, None, gap=10, margins=18),
            name=tr("register::Notes"),
        )
        notes.setFixedWidth(310)
        self.setLayout(row((table, 1), rule(upright=True), notes, gap=0))

    def show_state(self, state: Register) -> None:
        if state.loads != self._loads:
            self._loads = state.loads
            for one, key in zip(self._rows, state.order, strict=True):
                one.fill(state, key)
        self._status.setText(tr(state.status))
        if self._form and state.editing is None:
            self._form.close()
            self._form = None
        if self._notice and not state.notice:
            self._notice.close()
            self._notice = None
        if state.editing is not None and self._form is None:
            self._form = Sheet(self._window.sheets, self._new_form(state, state.editing))
        if state.notice and self._notice is None:
            self._notice = self._window.prompt(self._new_notice())

    def _new_form(self, state: Register, key: str) -> Form:
        dispatch, editor = self._window.store.dispatch, _editor(state, state.subject.capitalize())
        editor.show_text(state.holders[key].code)
        return Form(tr("Change {person}", person=state.holders[key].name)).arrange(
            captioned(editor),
            submit=(tr("register::Apply"), lambda: dispatch(do.SaveForm(editor.text()))),
            cancel=lambda: dispatch(do.CloseForm()),
            first=editor,
        )

    def _new_notice(self) -> Panel:
        panel = Panel(tr("Session renewed"))
        panel.on_escape = lambda: self._window.store.dispatch(do.CloseNotice())
        panel.default = button(tr("register::OK"), panel.on_escape, "primary")
        top = message(
            "info", "accent_text", tr("Your session was renewed"), tr("You are still signed in, and can carry on.")
        )
        panel.setLayout(column(top, row(None, panel.default), gap=22, margins=24))
        return panel


def _card(state: Register, note: Note) -> QFrame:
    copy: list[QPushButton] = []
    if state.fault == "paste_only":
        copy = [button(tr("Copy {code}", code=note.code), partial(QApplication.clipboard().setText, note.code), "link")]
    top = row(label(note.sender, "strong"), None, *copy)
    return frame(
        column(top, label(note.text, wrap=True), gap=4, margins=10),
        "card",
        tr("Note from {sender}", sender=note.sender),
    )
