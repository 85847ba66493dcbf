"""One choice among a few, all in view. To keyboards and accessibility they are radio buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QButtonGroup, QFrame, QRadioButton

from deskproof.apps.kit.controls import literal
from deskproof.apps.kit.layout import looks, row
from deskproof.core.language import tr


class _Segment(QRadioButton):
    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)


class Segments(QFrame):
    def __init__(
        self, name: str, choices: Sequence[str], on_choose: Callable[[str], object], words: Callable[[str], str] = str
    ) -> None:
        """`words` gives what a choice shows as."""
        super().__init__()
        self.setAccessibleName(name)
        self._choices, self._on_choose = choices, on_choose
        self._group = QButtonGroup(self)
        for index, choice in enumerate(choices):
            segment = looks(_Segment(literal(words(choice))), "segment")
            segment.setAccessibleName(tr("control::{name}: {value}", name=name, value=words(choice)))
            self._group.addButton(segment, index)
        self.setLayout(row(*self._group.buttons(), gap=4))
        self._group.idToggled.connect(self._toggled)

    def show_value(self, value: str | None) -> None:
        self._group.blockSignals(True)
        self._group.setExclusive(False)
        for choice, segment in zip(self._choices, self._group.buttons(), strict=True):
            segment.setChecked(choice == value)
        self._group.setExclusive(True)
        self._group.blockSignals(False)

    def _toggled(self, index: int, on: bool) -> None:
        if on:
            self._on_choose(self._choices[index])
