"""The four forms. They hand over what was typed as it is, and the rules judge it."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtWidgets import QWidget

from deskproof.apps.casetracker.actions import RELATIONS, EditCases, FileCase, LinkCases, ReviseCase
from deskproof.apps.casetracker.actions_browsing import ShowForm
from deskproof.apps.casetracker.colleague_notice import ColleagueNotice
from deskproof.apps.casetracker.label_picker import LabelPicker
from deskproof.apps.casetracker.queries import owners
from deskproof.apps.casetracker.state import NOBODY, PRIORITIES, STATUSES, State
from deskproof.apps.kit.controls import captioned, line_field, text_area
from deskproof.apps.kit.layout import Part, row
from deskproof.apps.kit.office.form import Form
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.people_field import PeopleField
from deskproof.apps.kit.select import Select
from deskproof.apps.kit.store import Store
from deskproof.core.rules import Action
from deskproof.core.text import counted

_KEEP = "*"


class Forms:
    def __init__(self, store: Store[State], *, inline: bool) -> None:
        self._dispatch, self._state, self._inline = store.dispatch, store.state, inline
        self._owners = {NOBODY: store.state.owner_name(NOBODY)} | owners(store.state)
        self.notice = ColleagueNotice()
        """It stands beside the buttons of the form."""

    def current(self) -> Form:
        form = self._state.form
        assert form
        match form.kind:
            case "new":
                return self._new()
            case "text":
                return self._text(form.cases[0])
            case "fields":
                return self._fields(form.cases)
            case "link":
                return self._link(form.cases[0])

    def _new(self) -> Form:
        title = line_field("Title", hint="What went wrong, in one line")
        description = text_area("Description", hint="What happened, and how to make it happen again")
        description.setFixedHeight(96)
        reporter = PeopleField("Reporter", self._state.people.values())
        reporter.setPlaceholderText("Name or email address")
        priority = self._select("Priority", _plain(PRIORITIES), "Normal")
        owner = self._select("Owner", self._owners, NOBODY)
        labels = LabelPicker(self._state.labels)

        def filed() -> Action:
            typed = title.text(), description.toPlainText(), reporter.text()
            return FileCase(*typed, priority.value or "", owner.value or NOBODY, labels.ticked())

        fields = *map(captioned, (title, description, reporter)), _pair(priority, owner), captioned(labels)
        return self._form("New case", 600, fields, title, "File case", filed)

    def _text(self, key: str) -> Form:
        # After a relaunch in the middle of a conflict, Cancel must still lead back to what was typed.
        held = (self._state.form and self._state.form.conflict) or {}
        case = held.get(key) or self._state.base(key)
        title, description = line_field("Title", case.title), text_area("Description", case.description)
        description.setFixedHeight(200)
        reporter = PeopleField("Reporter", self._state.people.values(), self._state.people[case.reporter].address)

        def revised() -> Action:
            return ReviseCase(key, title.text(), description.toPlainText(), reporter.text())

        return self._form(f"Edit {key}", 600, map(captioned, (title, description, reporter)), title, "Save", revised)

    def _fields(self, cases: tuple[str, ...]) -> Form:
        selects = [
            self._select(name, {_KEEP: "No change", **choices}, _KEEP)
            for name, choices in (
                ("Status", _plain(STATUSES)),
                ("Priority", _plain(PRIORITIES)),
                ("Owner", self._owners),
                ("Add label", _plain(self._state.labels)),
                ("Remove label", _plain(self._state.labels)),
            )
        ]

        def edited() -> Action:
            status, priority, owner, gained, lost = (None if one.value == _KEEP else one.value for one in selects)
            return EditCases(cases, status, priority, owner, (gained,) if gained else (), (lost,) if lost else ())

        fields = Elided(", ".join(cases), "muted"), _pair(*selects[:2]), captioned(selects[2]), _pair(*selects[3:])
        return self._form(f"Edit {counted(len(cases), 'case')}", 480, fields, selects[0], "Apply", edited)

    def _link(self, key: str) -> Form:
        relation = self._select("Relation", {words: f"{key} {words}" for words in RELATIONS}, None)
        other = line_field("Other case", hint="Its number")
        fields = (
            Elided(self._state.cases[key].title, "muted"),
            row((captioned(relation), 3), (captioned(other), 2), gap=12),
        )

        def linked() -> Action:
            return LinkCases(key, relation.value or "", other.text())

        return self._form(f"Link {key}", 480, fields, relation, "Link", linked)

    def _select(self, name: str, choices: Mapping[str, str], value: str | None) -> Select:
        select = Select(name, choices, inline=self._inline)
        select.show_value(value)
        return select

    def _form(
        self, name: str, width: int, fields: Iterable[Part], first: QWidget, verb: str, action: Callable[[], Action]
    ) -> Form:
        return Form(name, width).arrange(
            *fields,
            submit=(verb, lambda: self._dispatch(action())),
            cancel=lambda: self._dispatch(ShowForm(None)),
            first=first,
            aside=((self.notice, 100),),
        )


def _plain(values: Iterable[str]) -> dict[str, str]:
    return {value: value for value in values}


def _pair(*controls: QWidget) -> Part:
    return row(*((captioned(control), 1) for control in controls), gap=12)
