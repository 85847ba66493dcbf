"""The four forms. They hand over what was typed as it is, and the rules judge it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QWidget

from deskproof.apps.casetracker.actions import RELATIONS, EditCases, FileCase, LinkCases, ReviseCase
from deskproof.apps.casetracker.actions_browsing import ShowForm
from deskproof.apps.casetracker.colleague_notice import ColleagueNotice
from deskproof.apps.casetracker.queries import choices
from deskproof.apps.casetracker.state import NOBODY, RELATION_WORDS, State
from deskproof.apps.kit import icons
from deskproof.apps.kit.controls import TextArea, button, captioned, line_field
from deskproof.apps.kit.layout import Part, row
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.people_field import PeopleField
from deskproof.apps.kit.panel import Form
from deskproof.apps.kit.select import Select
from deskproof.apps.kit.store import Dispatch
from deskproof.core.language import ntr, tr
from deskproof.core.rules import Action
from deskproof.core.text import with_commas

_ACROSS = 4
_KEEP = "*"


class LabelPicker(QFrame):
    """A tick box for each label."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Labels"))
        self._boxes = {name: button(name, lambda: None, "item", "square") for name in labels}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for index, box in enumerate(self._boxes.values()):
            box.setCheckable(True)
            box.setAutoDefault(False)  # Enter is for the form.
            box.toggled.connect(partial(_show_tick, box))
            grid.addWidget(box, *divmod(index, _ACROSS))

    def ticked(self) -> tuple[str, ...]:
        return tuple(name for name, box in self._boxes.items() if box.isChecked())


def _show_tick(box: QPushButton, ticked: bool) -> None:
    box.setIcon(
        icons.icon(*(("square-check", "accent_text") if ticked else ("square", "muted")), box.iconSize().width())
    )


class CaseForm(Form):
    """The one that the state has open. It stays as it is when a colleague saves, so that what was typed is kept."""

    def __init__(self, state: State, dispatch: Dispatch, *, inline: bool) -> None:
        super().__init__("")
        assert state.form
        self._dispatch, self._state, self._inline = dispatch, state, inline
        self._choices, self._cases, self._notice = choices(state), state.form.cases, ColleagueNotice()
        {"new": self._new, "text": self._text, "fields": self._fields, "link": self._link}[state.form.kind]()

    def show_state(self, state: State) -> None:
        self._notice.show_cases(state, self._cases)

    def _new(self) -> None:
        title = line_field(tr("Title"), hint=tr("What went wrong, in one line"))
        description = TextArea(tr("Description"), hint=tr("What happened, and how to make it happen again"))
        description.prefer_height(96)
        reporter = PeopleField(tr("Reporter"), self._state, hint=tr("Name or email address"))
        priority = Select(tr("Priority"), self._choices["priority"], inline=self._inline, value="Normal")
        owner = Select(tr("Owner"), self._choices["owner"], inline=self._inline, value=NOBODY)
        labels = LabelPicker(self._state.labels)

        def filed() -> Action:
            typed = title.text(), description.toPlainText(), reporter.text()
            return FileCase(*typed, priority.value or "", owner.value or NOBODY, labels.ticked())

        fields = *map(captioned, (title, description, reporter)), _pair(priority, owner), captioned(labels)
        self._arrange(tr("New case"), 600, fields, title, tr("File case"), filed)

    def _text(self) -> None:
        (key,) = self._cases
        # After a relaunch in the middle of a conflict, Cancel must still lead back to what was typed.
        held = (self._state.form and self._state.form.conflict) or {}
        case = held.get(key) or self._state.base(key)
        title, description = line_field(tr("Title"), case.title), TextArea(tr("Description"), case.description)
        description.setFixedHeight(200)
        reporter = PeopleField(tr("Reporter"), self._state, self._state.people[case.reporter].address)

        def revised() -> Action:
            return ReviseCase(key, title.text(), description.toPlainText(), reporter.text())

        self._arrange(
            tr("Edit {cases}", cases=key),
            600,
            map(captioned, (title, description, reporter)),
            title,
            tr("Save"),
            revised,
        )

    def _fields(self) -> None:
        cases, names = self._cases, (tr("Status"), tr("Priority"), tr("Owner"), tr("Add label"), tr("Remove label"))
        offered = (
            {_KEEP: tr("No change")} | self._choices[part] for part in ("status", "priority", "owner", "label", "label")
        )
        selects = [Select(*pair, inline=self._inline, value=_KEEP) for pair in zip(names, offered, strict=True)]

        def edited() -> Action:
            status, priority, owner, gained, lost = (None if one.value == _KEEP else one.value for one in selects)
            return EditCases(cases, status, priority, owner, (gained,) if gained else (), (lost,) if lost else ())

        fields = Elided(with_commas(cases), "muted"), _pair(*selects[:2]), captioned(selects[2]), _pair(*selects[3:])
        self._arrange(
            tr("Edit {cases}", cases=ntr("{count} case", "{count} cases", len(cases))),
            480,
            fields,
            selects[0],
            tr("button::Apply"),
            edited,
        )

    def _link(self) -> None:
        (key,) = self._cases
        readings = {
            one: tr("link::{case} {relation}", case=key, relation=RELATION_WORDS.from_english(one)) for one in RELATIONS
        }
        relation = Select(tr("link::Relation"), readings, inline=self._inline)
        other = line_field(tr("Other case"), hint=tr("Its number"))
        fields = (
            Elided(self._state.cases[key].title, "muted"),
            row((captioned(relation), 3), (captioned(other), 2), gap=12),
        )

        def linked() -> Action:
            return LinkCases(key, relation.value or "", other.text())

        self._arrange(tr("Link {case}", case=key), 480, fields, relation, tr("button::Link"), linked)

    def _arrange(
        self, name: str, width: int, fields: Iterable[Part], first: QWidget, verb: str, action: Callable[[], Action]
    ) -> None:
        self.setAccessibleName(name)
        self.setFixedWidth(width)
        self.arrange(
            *fields,
            submit=(verb, lambda: self._dispatch(action())),
            cancel=lambda: self._dispatch(ShowForm(None)),
            first=first,
            aside=((self._notice, 100),),
        )


def _pair(*controls: QWidget) -> Part:
    return row(*((captioned(control), 1) for control in controls), gap=12)
