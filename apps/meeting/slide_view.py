"""A slide, drawn alike on the stage and as a thumbnail."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit import theme
from deskproof.apps.kit.office.painting import paint_centred, paint_text
from deskproof.apps.kit.shapes import Shape, paint_shape
from deskproof.apps.meeting.state import Slide
from deskproof.core.language import Texts, tr
from deskproof.core.text import with_commas

_CHARTS = Texts("bar chart", "line chart")


def slide_name(slide: Slide) -> str:
    figures = with_commas(f"Q{quarter} {value}" for quarter, value in enumerate(slide.values, 1))
    return f"{slide.number} · {slide.title} · {_CHARTS.from_english(slide.chart)} · {figures}"


def paint_slide(painter: QPainter, rect: QRect, slide: Slide) -> None:
    paint_shape(painter, rect, Shape("surface", "outline", 4))
    large, small = max(rect.width() // 24, 12), max(rect.width() // 46, 10, 10 - theme.look().text)
    margin, line = max(rect.width() // 22, 6), small * 3 // 2 + 1
    heading = QRect(rect.x() + margin, rect.y() + margin // 2, rect.width() - 2 * margin, large * 3 // 2 + 2)
    taken = paint_text(painter, heading, str(slide.number), "muted", small, right=True)
    paint_text(painter, heading.adjusted(0, 0, -taken - 2, 0), slide.title, "text", large, 600)
    base, step = rect.bottom() - margin // 2 - line, heading.width() / len(slide.values)
    room = base - heading.bottom() - line
    tops = [
        QPointF(heading.x() + step * (at + 0.5), base - room * value / 100) for at, value in enumerate(slide.values)
    ]
    painter.fillRect(heading.x(), base, heading.width(), 1, theme.colour("outline"))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    ink, stroke = theme.colour("accent"), max(rect.width() / 180, 1.5)
    dot = 1.8 * stroke
    if slide.chart == "bar chart":
        for top in tops:
            painter.fillRect(QRectF(top.x() - step * 0.3, top.y(), step * 0.6, base - top.y()), ink)
    else:
        painter.setPen(QPen(ink, stroke))
        painter.drawPolyline(tops)
    for quarter, (top, value) in enumerate(zip(tops, slide.values, strict=True), 1):
        place = QRect(round(top.x() - step / 2), base + 1, round(step), line)
        paint_centred(painter, place, f"Q{quarter}", "text", small, 400)
        place.moveBottom(round(top.y() - dot - 1))
        if slide.chart == "line chart":
            digits = painter.fontMetrics().boundingRect(place, Qt.AlignmentFlag.AlignCenter, str(value))
            painter.fillRect(digits & place, theme.colour("surface"))  # The line may run behind them.
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawEllipse(top, dot, dot)
        paint_centred(painter, place, str(value), "text", small)


class SlideView(QWidget):
    """As large as a slide of 16:10 can be in its room."""

    def __init__(self, slide: Slide) -> None:
        super().__init__()
        self._slide = slide
        self.setAccessibleName(tr("On show: {slide}", slide=slide_name(slide)))

    def paintEvent(self, event: QPaintEvent) -> None:
        width = min(self.width(), self.height() * 16 // 10)
        rect = QRect(0, 0, width, width * 10 // 16)
        rect.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            paint_slide(painter, rect, self._slide)
