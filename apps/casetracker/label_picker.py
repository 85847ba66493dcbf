"""A tick box for each label."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton

from deskproof.apps.kit import icons
from deskproof.apps.kit.controls import button

_ACROSS = 4


class LabelPicker(QFrame):
    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName("Labels")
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
    box.setIcon(icons.icon("square-check", "accent_text") if ticked else icons.icon("square"))
