"""Text and small marks that never widen their window, whatever they hold."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import label, picture
from deskproof.apps.kit.layout import column, frame, looks, row
from deskproof.apps.kit.office.painting import CHIP_HEIGHT, chip_width, paint_avatar, paint_chip


class Elided(QLabel):
    """One line, cut with an ellipsis."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        looks(self, look).setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().elidedText(
            " ".join(self.text()[:400].split()), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), line)


class _Paragraph(QLabel):
    """Layouts ask for its size dozens of times while a page is built, and a QLabel lays its text out for each."""

    def heightForWidth(self, width: int) -> int:
        return int(self._measured(super().heightForWidth, width))

    def sizeHint(self) -> QSize:
        return QSize(self._measured(super().sizeHint))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._measured(super().minimumSizeHint))

    def _measured(self, measure: Callable[..., Any], *width: int) -> Any:
        known, question = _measures(self.text(), self.property("look")), (measure.__name__, *width)
        if question not in known:
            known[question] = measure(*width)
        return known[question]


@theme.kept
def _measures(text: str, look: str) -> dict[object, Any]:
    """Shared by the paragraphs that look alike."""
    return {}


def paragraph(text: str = "", look: str = "") -> QLabel:
    """Wraps, and can be selected and copied. Its size must follow from its text and look alone."""
    result = looks(_Paragraph(), look)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setWordWrap(True)
    result.setText(text)
    policy = result.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    result.setSizePolicy(policy)
    result.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    result.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
    return result


class Avatar(QWidget):
    def __init__(self, name: str, size: int = 32) -> None:
        super().__init__()
        self._name = name
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_avatar(painter, self.rect(), self._name)


class Chip(QLabel):
    def __init__(self, text: str, tint: str = "muted") -> None:
        super().__init__()
        self._tint = tint
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text[:60])
        self.setFixedSize(chip_width(self.text()), CHIP_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_chip(painter, 0, CHIP_HEIGHT // 2, self.text(), self._tint)


def empty_state(icon: str, headline: str, advice: str = "") -> QFrame:
    parts = picture(icon, "faint", 40), label(headline, "heading"), label(advice, "muted")
    return frame(column(None, *(row(None, part, None) for part in parts), None))
