"""The fields at the side of a case's page. A choice is saved at once."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLabel

from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.marks import label_tint
from deskproof.apps.casetracker.queries import owners
from deskproof.apps.casetracker.state import NOBODY, PRIORITIES, STATUSES, Case
from deskproof.apps.kit.controls import button, captioned, label
from deskproof.apps.kit.layout import Slot, column, frame, row
from deskproof.apps.kit.office.commands import Command, open_menu
from deskproof.apps.kit.office.labels import Chip, paragraph
from deskproof.apps.kit.select import Select

_CHIPS_IN_A_ROW = 2


class CaseFields(QFrame):
    def __init__(self, commands: Commands, *, inline: bool) -> None:
        super().__init__()
        self.setAccessibleName("Fields")
        self._commands, state = commands, commands.state
        self._case: Case | None = None
        choices: dict[str, dict[str, str]] = {
            "status": {status: status for status in STATUSES},
            "priority": {priority: priority for priority in PRIORITIES},
            "owner": {NOBODY: state.owner_name(NOBODY)} | owners(state),
        }
        self._selects = {
            field: Select(field.title(), values, partial(self._choose, field), inline=inline)
            for field, values in choices.items()
        }
        self._chips = Slot()
        self._change = button("Change labels", self._offer_labels, "link")
        self._reporter = paragraph(), paragraph("", "small"), paragraph("", "small")
        self.setLayout(
            column(
                *map(captioned, self._selects.values()),
                column(row(label("Labels", "strong"), None, self._change), self._chips, gap=2),
                frame(column(label("Reporter", "strong"), *self._reporter, gap=3), name="Reporter"),
                None,
                gap=14,
                margins=16,
            )
        )

    def show_case(self, case: Case) -> None:
        for field, select in self._selects.items():
            select.show_value(getattr(case, field))
        if self._case is None or case.labels != self._case.labels:
            chips: list[QLabel] = [Chip(name, label_tint(name)) for name in case.labels]
            chips = chips or [label("None", "muted")]
            rows = (row(*chips[at : at + _CHIPS_IN_A_ROW], None, gap=4) for at in range(0, len(chips), _CHIPS_IN_A_ROW))
            self._chips.put(frame(column(*rows, gap=4), name="Labels"))
        person = self._commands.state.people[case.reporter]
        for line, text in zip(
            self._reporter, (person.name, f"{person.role}, {person.firm}", person.email), strict=True
        ):
            line.setText(text)
        self._case = case

    def _choose(self, field: str, value: str) -> None:
        self._commands.edit(**{field: value})

    def _offer_labels(self) -> None:
        edit, worn = self._commands.edit, self._case.labels if self._case else ()
        offers = (
            Command(f"Remove {name}", partial(edit, remove_labels=(name,)), "square-check")
            if name in worn
            else Command(f"Add {name}", partial(edit, add_labels=(name,)), "square")
            for name in self._commands.state.labels
        )
        open_menu(self._change, "Label choices", offers)
