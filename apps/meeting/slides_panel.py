"""The deck, with all its slides in view. They are buttons, so that moving among them with the keys shows none."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy

from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, scrolling
from deskproof.apps.kit.shapes import corner
from deskproof.apps.kit.store import Store
from deskproof.apps.meeting.actions import ShowSlide
from deskproof.apps.meeting.queries import slide_order
from deskproof.apps.meeting.slide_view import paint_slide, slide_name
from deskproof.apps.meeting.state import Meeting, Slide
from deskproof.core.language import tr

_COLUMNS = 3


class _Thumbnail(QPushButton):
    def __init__(self, slide: Slide) -> None:
        super().__init__()
        self._slide, self._on_show = slide, False
        self.setAccessibleName(slide_name(slide))
        self.setAutoDefault(True)
        self.setMinimumSize(120, 100)
        self.setMaximumHeight(150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def mark(self, on_show: bool) -> None:
        if on_show != self._on_show:
            self._on_show = on_show
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_slide(painter, self.rect().adjusted(3, 3, -3, -3), self._slide)
            if self._on_show or self.hasFocus():
                stroke = (4, Qt.PenStyle.SolidLine) if self._on_show else (2, Qt.PenStyle.DotLine)
                painter.setPen(QPen(theme.colour("accent"), *stroke))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), corner(5), corner(5))


class SlidesPanel(QFrame):
    def __init__(self, store: Store[Meeting]) -> None:
        super().__init__()
        self._thumbnails = {key: _Thumbnail(store.state.slides[key]) for key in slide_order(store.state)}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for place, (key, thumbnail) in enumerate(self._thumbnails.items()):
            thumbnail.clicked.connect(partial(self._show, key))
            grid.addWidget(thumbnail, *divmod(place, _COLUMNS))
        self._store = store
        hint = label(
            tr("Click a slide to show it to everyone, or reach it with Tab and press Enter."), "small", wrap=True
        )
        self.setLayout(column((scrolling(frame(grid), tr("Slide deck")), 1), hint))

    def show_state(self, state: Meeting) -> None:
        for key, thumbnail in self._thumbnails.items():
            thumbnail.mark(key == state.on_show)

    def _show(self, key: str, checked: bool = False) -> None:
        self._store.dispatch(ShowSlide(key))
