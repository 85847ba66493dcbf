"""How statuses, priorities and labels look, wherever they are drawn."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from deskproof.apps.kit.office.painting import chip_width, paint_chip

STATUS_TINTS = {"New": "accent", "In progress": "warning", "Waiting": "violet", "Fixed": "success", "Closed": "muted"}
PRIORITY_ICONS = {
    "Urgent": ("chevrons-up", "danger"),
    "High": ("chevron-up", "warning"),
    "Normal": ("equal", "muted"),
    "Low": ("chevron-down", "teal"),
}
_LABEL_TINTS = {"regression": "danger", "security": "danger", "verified": "success", "workaround": "teal"}
_GAP = 4


def label_tint(label: str) -> str:
    return _LABEL_TINTS.get(label, "muted")


def paint_labels(painter: QPainter, rect: QRect, labels: Sequence[str]) -> None:
    """As many as fit, and then a count of the rest."""
    x, middle = rect.x(), rect.center().y()
    for index, label in enumerate(labels):
        left = len(labels) - index
        if x + chip_width(label) + (chip_width(f"+{left}") + _GAP if left > 1 else 0) > rect.right():
            paint_chip(painter, x, middle, f"+{left}", "muted")
            return
        x += paint_chip(painter, x, middle, label, label_tint(label)) + _GAP
