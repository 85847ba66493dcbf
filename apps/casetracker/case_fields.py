"""The fields at the side of a case's page. A choice is saved at once."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLabel

from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.marks import label_tint
from deskproof.apps.casetracker.queries import choices
from deskproof.apps.casetracker.state import Case
from deskproof.apps.kit.controls import button, captioned, label
from deskproof.apps.kit.layout import Slot, column, frame, row
from deskproof.apps.kit.menu import Command, open_menu
from deskproof.apps.kit.office.labels import Chip, paragraph
from deskproof.apps.kit.select import Select
from deskproof.core.language import tr

_CHIPS_IN_A_ROW = 2


class CaseFields(QFrame):
    def __init__(self, commands: Commands, *, inline: bool) -> None:
        super().__init__()
        self.setAccessibleName(tr("case::Fields"))
        self._commands, offered = commands, choices(commands.state)
        self._labels: tuple[str, ...] = ()
        self._selects = {
            field: Select(tr(field.title()), offered[field], partial(self._choose, field), inline=inline)
            for field in ("status", "priority", "owner")
        }
        self._chips = Slot()
        self._change = button(tr("Change labels"), self._offer_labels, "link")
        self._reporter = paragraph(), paragraph("", "small"), paragraph("", "small")
        self.setLayout(
            column(
                *map(captioned, self._selects.values()),
                column(row(label(tr("Labels"), "strong"), None, self._change), self._chips, gap=2),
                frame(column(label(tr("Reporter"), "strong"), *self._reporter, gap=3), name=tr("Reporter")),
                None,
                gap=14,
                margins=16,
            )
        )

    def show_case(self, case: Case) -> None:
        for field, select in self._selects.items():
            select.show_value(getattr(case, field))
        self._labels = case.labels
        self._chips.keep(case.labels, self._label_chips)
        person = self._commands.state.people[case.reporter]
        for line, text in zip(
            self._reporter,
            (person.name, tr("between clauses::, ").join((person.role, person.firm)), person.email),
            strict=True,
        ):
            line.setText(text)

    def _label_chips(self) -> QFrame:
        chips: list[QLabel] = [Chip(name, label_tint(name)) for name in self._labels] or [
            label(tr("labels::None"), "muted")
        ]
        rows = (row(*chips[at : at + _CHIPS_IN_A_ROW], None, gap=4) for at in range(0, len(chips), _CHIPS_IN_A_ROW))
        return frame(column(*rows, gap=4), name=tr("Labels"))

    def _choose(self, field: str, value: str) -> None:
        self._commands.edit(**{field: value})

    def _offer_labels(self) -> None:
        edit, worn = self._commands.edit, self._labels
        offers = (
            Command(tr("Remove {name}", name=name), partial(edit, remove_labels=(name,)), "square-check")
            if name in worn
            else Command(tr("Add {name}", name=name), partial(edit, add_labels=(name,)), "square")
            for name in self._commands.state.labels
        )
        open_menu(self._change, tr("Label choices"), offers)
