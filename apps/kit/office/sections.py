"""A document's sections: headings, paragraphs, bullets and tables."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import column, frame
from deskproof.apps.kit.office.labels import paragraph
from deskproof.apps.kit.office.text_table import TextTable
from deskproof.core.language import tr
from deskproof.core.sections import Section

_BULLET = "- "


def sections_view(sections: Sequence[Section]) -> QFrame:
    """As tall as its text needs, so it belongs in something that scrolls."""
    return frame(column(*map(_section, sections), gap=22), name=tr("document::Sections"))


def _section(section: Section) -> QFrame:
    parts: list[QWidget] = []
    if section.heading:
        parts.append(frame(column(paragraph(section.heading, "heading")), name=tr("document::Heading")))
    parts += [_Bullet(text) if text.startswith(_BULLET) else paragraph(text) for text in section.paragraphs]
    if section.columns or section.rows:
        parts.append(TextTable(section.heading or tr("document::Table"), section.columns, section.rows))
    return frame(column(*parts, gap=9), name=tr("document::Section"))


class _Bullet(QWidget):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setAccessibleName(tr("document::Bullet"))
        self.setLayout(column(paragraph(text.removeprefix(_BULLET)), margins=(22, 0, 0, 0)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("muted"))
            painter.drawEllipse(QPointF(9, self.fontMetrics().height() / 2 + 0.5), 2.2, 2.2)
