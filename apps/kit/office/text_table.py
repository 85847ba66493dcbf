"""A table within a document. Its cells wrap, and it is as tall as all of its rows."""

import re
from collections.abc import Callable, Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QResizeEvent,
    QStandardItem,
    QStandardItemModel,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from deskproof.apps.kit import theme
from deskproof.apps.kit.layout import own_viewport
from deskproof.apps.kit.office.record_list import Delegate
from deskproof.core.text import words_in

_ACROSS, _DOWN = 9, 7
"""A cell's padding."""
_FIGURE = re.compile(r"[-−+(]?[$€£]?\d[\d,]*(\.\d+)?[%)]?")
_Paint = Callable[[QPainter, QRect, int], object]


class TextTable(QTableView):
    """Cells are painted, since hundreds of labels would be slow to make and to lay out."""

    def __init__(self, name: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        super().__init__()
        own_viewport(self)
        count = max(map(len, (columns, *rows)))
        self._lines = [(*cells, *[""] * (count - len(cells))) for cells in (columns, *rows)]
        """The header is line 0."""
        self._headed = bool(columns)
        self._figures = [all(_FIGURE.fullmatch(text) for text in texts[1:] if text) for texts in self._columns()]
        self._measures: dict[int, tuple[list[int], list[int]]] = {}
        model = QStandardItemModel(0, count, self)
        model.setHorizontalHeaderLabels(self._lines[0])
        for cells in self._lines[1:]:
            model.appendRow([QStandardItem(text) for text in cells])
        self.setHorizontalHeader(_Header(self, lambda painter, rect, at: self._paint(painter, rect, 0, at)))
        self.setModel(model)
        self.setItemDelegate(
            Delegate(self, lambda at: QSize(), lambda it, rect, at: self._paint(it, rect, at.row() + 1, at.column()))
        )
        self.verticalHeader().hide()
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return sum(self._measured(width)[1])

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        widths, (header, *heights) = self._measured(self.width())
        self.horizontalHeader().setFixedHeight(header)
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width)
        for at, height in enumerate(heights):
            self.setRowHeight(at, height)
        super().resizeEvent(event)

    def _columns(self) -> list[tuple[str, ...]]:
        return list(zip(*self._lines, strict=True))

    def _measured(self, width: int) -> tuple[list[int], list[int]]:
        """The widths of the columns, and the heights of the lines."""
        if width not in self._measures:
            widths = _widths(self._columns(), width)
            heights = [
                max((_height(text, not line, room) for text, room in zip(cells, widths, strict=True)), default=0)
                for line, cells in enumerate(self._lines)
            ]
            self._measures[width] = widths, heights if self._headed else [0, *heights[1:]]
        return self._measures[width]

    def _paint(self, painter: QPainter, rect: QRect, line: int, at: int) -> None:
        if not line:
            painter.fillRect(rect, theme.colour("hover"))
        painter.setPen(theme.colour("border"))
        opens = at == 0, line == (0 if self._headed else 1)
        painter.drawRect(rect.adjusted(0 if opens[0] else -1, 0 if opens[1] else -1, -1, -1))
        painter.setPen(theme.colour("text"))
        layout = _laid_out(self._lines[line][at], not line, rect.width(), right=self._figures[at])
        layout.draw(painter, rect.adjusted(_ACROSS, _DOWN, 0, 0).topLeft())


class _Header(QHeaderView):
    def __init__(self, table: QTableView, paint: _Paint) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._paint = paint
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        self._paint(painter, rect, index)


def _widths(columns: Sequence[Sequence[str]], whole: int) -> list[int]:
    """Each column first gets room for its longest word. The rest goes to those that would wrap, up to a fair share."""
    words = [
        max(_width(w.rstrip(), not at) for at, text in enumerate(one) for w in words_in(text) or [""])
        for one in columns
    ]
    texts = [max(_width(text, not at) for at, text in enumerate(one)) for one in columns]
    if sum(texts) <= whole:
        widths = [text * whole // sum(texts) for text in texts]
    else:
        least, most = (words, texts) if sum(words) <= whole else ([0] * len(words), words)
        widths, spare = list(least), whole - sum(least)
        for done, at in enumerate(sorted(range(len(widths)), key=lambda at: most[at] - least[at])):
            share = min(most[at] - least[at], spare // (len(widths) - done))
            widths[at] += share
            spare -= share
    return [*widths[:-1], whole - sum(widths[:-1])][: len(widths)]


def _font(header: bool) -> QFont:
    return theme.font(12, 600) if header else theme.font()


@theme.kept
def _width(text: str, header: bool) -> int:
    return ceil(QFontMetricsF(_font(header)).horizontalAdvance(text)) + 2 * _ACROSS + 1


@theme.kept
def _height(text: str, header: bool, width: int) -> int:
    return ceil(_laid_out(text, header, width).boundingRect().height()) + 2 * _DOWN


def _laid_out(text: str, header: bool, width: int, *, right: bool = False) -> QTextLayout:
    layout = QTextLayout(text.replace("\n", "\N{LINE SEPARATOR}"), _font(header))
    option = QTextOption(Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    top = 0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width - 2 * _ACROSS, 1))
        line.setPosition(QPointF(0, top))
        top += ceil(line.height())
    layout.endLayout()
    return layout
