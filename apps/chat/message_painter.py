"""Measures and draws one message: divider, author, wrapped text, reactions and the count of replies."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QFontMetrics, QPainter, QTextLayout, QTextOption

from deskproof.apps.chat.queries import Row, reply_count
from deskproof.apps.chat.state import REACTIONS
from deskproof.apps.kit import theme
from deskproof.apps.kit.office.painting import chip_width, inks, paint_avatar, paint_ground, paint_icon, paint_text
from deskproof.apps.kit.shapes import Shape, paint_shape
from deskproof.core.language import tr

REACTION_ICONS = {
    "thumbs_up": "thumbs-up",
    "done": "check",
    "looking": "eye",
    "heart": "heart",
    "celebrate": "party-popper",
    "smile": "smile",
}
DIVIDER = 30
_INDENT, _RIGHT, _HEAD, _FOOT, _PILL = 58, 16, 26, 28, 22

Mentions = Callable[[str], Iterable[tuple[int, int, bool]]]


class Pill(NamedTuple):
    rect: QRect
    reaction: str | None
    """None for the count of replies."""


class MessagePainter:
    """For one width, since wrapped text is kept: wrapping is most of the cost of a list."""

    def __init__(self, width: int, mentions: Mentions) -> None:
        self.width, self._mentions = width, mentions
        self._wrapped: dict[str, QTextLayout] = {}

    def height(self, row: Row) -> int:
        return max((pill.rect.bottom() for pill in self.pills(row, 0)), default=self._text_end(row)) + theme.spaced(7)

    def pills(self, row: Row, top: int) -> Iterator[Pill]:
        """What can be clicked below the text."""
        given = row.message.reactions
        widths: list[tuple[str | None, int]] = [(None, _link_width(row.replies))] if row.replies else []
        widths += [(one, 19 + chip_width(str(len(given[one])))) for one in REACTIONS if one in given]
        x, y = _INDENT, top + self._text_end(row) + 4
        for reaction, width in widths:
            if x + width > self.width - _RIGHT:
                x, y = _INDENT, y + _FOOT
            yield Pill(QRect(x, y, width, _PILL), reaction)
            x += width + 5

    def paint(self, painter: QPainter, rect: QRect, row: Row, ground: str | None) -> None:
        body = rect.adjusted(4, DIVIDER if row.divider else 0, -4, 0)
        if row.divider:
            _paint_divider(painter, QRect(rect.x() + 14, rect.y(), rect.width() - 28, DIVIDER), row.divider)
        if ground:
            paint_ground(painter, body, ground)
        paint_avatar(painter, QRect(14, body.y() + 8, 34, 34), row.author)
        _paint_head(painter, QRect(_INDENT, body.y() + 6, self.width - _INDENT - _RIGHT, 20), row)
        self._paint_words(painter, QPointF(_INDENT, body.y() + _HEAD), row.message.text)
        for pill in self.pills(row, rect.y()):
            _paint_pill(painter, pill, row)

    def _paint_words(self, painter: QPainter, corner: QPointF, text: str) -> None:
        """Mentions are drawn again over the text, each on a rounded ground."""
        layout = self._layout(text)
        painter.setPen(theme.colour("text"))
        layout.draw(painter, corner)
        for start, end, calls_me in self._mentions(text):
            ink, ground = inks("warning" if calls_me else "accent")
            for box in _boxes(layout, text, start, end):
                painter.setClipRect(box.translated(corner.toPoint()))
                paint_ground(painter, box.translated(corner.toPoint()), ground, 3)
                painter.setPen(theme.colour(ink))
                layout.draw(painter, corner)
        painter.setClipping(False)

    def _text_end(self, row: Row) -> int:
        return (DIVIDER if row.divider else 0) + _HEAD + _line() * self._layout(row.message.text).lineCount()

    def _layout(self, text: str) -> QTextLayout:
        if text not in self._wrapped:
            self._wrapped[text] = layout = QTextLayout(text.replace("\n", "\u2028"), theme.font(14))
            option = QTextOption()
            option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
            layout.setTextOption(option)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(self.width - _INDENT - _RIGHT)
                line.setPosition(QPointF(0, 1 + _line() * line.lineNumber()))
            layout.endLayout()
        return self._wrapped[text]


def _line() -> int:
    return theme.row_height(20)


def _link_width(replies: int) -> int:
    return 30 + QFontMetrics(theme.font(13, 600)).horizontalAdvance(reply_count(replies))


def _boxes(layout: QTextLayout, text: str, start: int, end: int) -> Iterator[QRect]:
    """Round a stretch of the text, one for each line that it is on."""
    start, end = (len(text[:place].encode("utf-16-le")) // 2 for place in (start, end))  # To Qt, an emoji is two.
    for number in range(layout.lineForTextPosition(start).lineNumber(), layout.lineCount()):
        line = layout.lineAt(number)
        if line.textStart() >= end:
            return
        places = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
        left, right = sorted(round(cast("tuple[float, int]", line.cursorToX(place))[0]) for place in places)
        yield QRect(left - 1, _line() * number, right - left + 2, _line() - 1)


def _paint_divider(painter: QPainter, rect: QRect, day: str) -> None:
    left = paint_text(painter, rect, day, "muted", 12, 600) + 10
    paint_ground(painter, QRect(rect.x() + left, rect.center().y() + 1, rect.width() - left, 1), "border", 0)


def _paint_head(painter: QPainter, rect: QRect, row: Row) -> None:
    message = row.message
    rect.setLeft(rect.left() + paint_text(painter, rect, row.author, size=14, weight=600) + 8)
    for words in filter(None, (message.sent[11:], row.place, tr("(edited)") * message.edited)):
        rect.setLeft(rect.left() + paint_text(painter, rect, words, "muted", 12) + 8)
    if message.pinned:
        paint_icon(painter, min(rect.left(), rect.right() - 8), rect.center().y() + 1, "pin", "warning", filled=True)
        paint_text(painter, rect.adjusted(18, 0, 0, 0), tr("Pinned"), "warning", 12, 600)


def _paint_pill(painter: QPainter, pill: Pill, row: Row) -> None:
    rect, middle = pill.rect, pill.rect.center().y() + 1
    if pill.reaction is None:
        paint_icon(painter, rect.x(), middle, "message-square-text", "accent_text")
        paint_text(painter, rect.adjusted(22, 0, 0, 0), reply_count(row.replies), "accent_text", 13, 600)
        return
    mine = pill.reaction in row.mine
    ink = "accent_text" if mine else "muted"
    paint_shape(painter, rect, Shape(*(("accent_soft", "accent") if mine else ("window", "border")), _PILL / 2))
    paint_icon(painter, rect.x() + 7, middle, REACTION_ICONS[pill.reaction], ink)
    paint_text(painter, rect.adjusted(27, 0, 0, 0), str(len(row.message.reactions[pill.reaction])), ink, 11, 600)
