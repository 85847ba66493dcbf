"""One case: its text, links, comments and history, with its fields at the side."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from deskproof.apps.casetracker.actions import PostComment
from deskproof.apps.casetracker.actions_browsing import ShowActivity
from deskproof.apps.casetracker.case_fields import CaseFields
from deskproof.apps.casetracker.case_sections import comments_section, history_section, links_section, when
from deskproof.apps.casetracker.colleague_notice import ColleagueNotice
from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.queries import notes_on, related
from deskproof.apps.casetracker.state import ACTIVITIES, Note, State
from deskproof.apps.kit.controls import TextArea, button, label
from deskproof.apps.kit.layout import Slot, column, frame, looks, row, rule, scrolling
from deskproof.apps.kit.menu import tool_button
from deskproof.apps.kit.office.labels import paragraph
from deskproof.apps.kit.segments import Segments
from deskproof.core.language import tr


class CasePage(QFrame):
    def __init__(self, commands: Commands, *, inline: bool) -> None:
        super().__init__()
        looks(self, "surface").setAccessibleName(tr("Case page"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._commands = commands
        self._key = ""
        self._number, self._filed = paragraph("", "heading"), label("", "small")
        self._number.setMinimumWidth(90)
        self._title, self._description = paragraph("", "title"), paragraph()
        self._notice = ColleagueNotice()
        self._links, self._notes = Slot(), Slot()
        self._activity = Segments(
            tr("case::Activity"), ACTIVITIES, lambda name: commands.dispatch(ShowActivity(name)), tr
        )
        self._comment = TextArea(tr("New comment"), hint=tr("Write a comment…"))
        self._comment.setFixedHeight(76)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self._post)
        self._steps = {step: tool_button(step, icon_only=True) for step in (commands.previous_case, commands.next_case)}
        heading = row(
            tool_button(commands.back),
            4,
            frame(row(self._number), name=tr("Case number")),
            8,
            (self._notice, 1),
            tool_button(commands.edit_text),
            *self._steps.values(),
            gap=4,
            margins=(10, 9, 12, 9),
        )
        text = column(
            frame(column(self._title, self._filed, gap=4), name=tr("case::Headline")),
            frame(column(self._description), name=tr("Description")),
            rule(),
            self._links,
            rule(),
            row(self._activity, None),
            self._notes,
            column(self._comment, row(None, button(tr("Post comment"), self._post, icon="message-square"))),
            None,
            gap=14,
            margins=(22, 18, 22, 18),
        )
        self._text = scrolling(frame(text), tr("Case text"))
        self._fields = CaseFields(commands, inline=inline)
        side = scrolling(self._fields)
        side.setFixedWidth(304)
        self.setLayout(column(frame(heading, "top"), (row((self._text, 1), rule(upright=True), side, gap=0), 1), gap=0))

    def show_state(self, state: State) -> None:
        assert state.opened
        key, case = state.opened, state.cases[state.opened]
        if key != self._key:
            self._key = key
            self._comment.clear()
            self._text.verticalScrollBar().setValue(0)
        self._number.setText(key)
        self._title.setText(case.title)
        facts = (
            tr("Filed {moment}", moment=when(case.filed)),
            tr("Revision {number}", number=state.revision(key)),
            tr("Pinned") if case.pinned else "",
        )
        self._filed.setText("  ·  ".join(filter(None, facts)))
        self._notice.show_cases(state, (key,))
        self._description.setText(case.description or tr("No description."))
        self._fields.show_case(case)
        self._activity.show_value(state.activity)
        links = related(state, key)
        others = [state.cases[one.other] for one in links]
        self._links.keep((links, others), lambda: links_section(self._commands, links))
        if state.activity == "Comments":
            comments = notes_on(state.comments, key)
            self._notes.keep(comments, lambda: comments_section(state, comments))
        else:
            history = [Note(key, case.reporter, case.filed, tr("reported the case")), *notes_on(state.history, key)]
            self._notes.keep(history, lambda: history_section(state, history))
        for command, step in self._steps.items():
            step.setEnabled(command.enabled())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not self._comment.toPlainText():
            self._commands.back.trigger()
        else:
            event.ignore()

    def _post(self) -> None:
        if self._commands.dispatch(PostComment(self._key, self._comment.toPlainText())):
            self._comment.clear()
