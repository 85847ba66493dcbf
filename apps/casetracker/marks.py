"""How statuses, priorities and labels look, wherever they are drawn."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from deskproof.apps.kit.office.painting import chip_width, paint_chip
from deskproof.core.language import mark, untranslated

STATUS_TINTS = {
    mark("New"): "accent",
    mark("In progress"): "warning",
    mark("Waiting"): "violet",
    mark("Fixed"): "success",
    mark("Closed"): "muted",
}
PRIORITY_ICONS = {
    mark("Urgent"): ("chevrons-up", "danger"),
    mark("High"): ("chevron-up", "warning"),
    mark("Normal"): ("equal", "muted"),
    mark("Low"): ("chevron-down", "teal"),
}
_LABEL_TINTS = {"regression": "danger", "security": "danger", "verified": "success", "workaround": "teal"}
_GAP = 4


def label_tint(label: str) -> str:
    return _LABEL_TINTS.get(untranslated(label, _LABEL_TINTS), "muted")


def paint_labels(painter: QPainter, rect: QRect, labels: Sequence[str]) -> None:
    """As many as fit, and then a count of the rest."""
    x, middle = rect.x(), rect.center().y()
    for index, label in enumerate(labels):
        left = len(labels) - index
        if x + chip_width(label) + (chip_width(f"+{left}") + _GAP if left > 1 else 0) > rect.right():
            paint_chip(painter, x, middle, f"+{left}", "muted")
            return
        x += paint_chip(painter, x, middle, label, label_tint(label)) + _GAP
