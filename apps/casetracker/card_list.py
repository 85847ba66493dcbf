"""The cards of one column of the board.

A drag is made of press, move and release, since Qt's own drag and drop does nothing offscreen. Only the release is an
action: one at the press could bring up a prompt in the middle of the drag.
"""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QLabel

from deskproof.apps.casetracker.commands import Commands
from deskproof.apps.casetracker.marks import PRIORITY_ICONS, paint_labels
from deskproof.apps.casetracker.state import NOBODY, State
from deskproof.apps.kit.layout import discard
from deskproof.apps.kit.menu import open_menu
from deskproof.apps.kit.office.painting import paint_avatar, paint_ground, paint_icon, paint_text, two_lines
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.core.language import tr
from deskproof.core.text import with_commas

_CARD_HEIGHT = 108
_SLACK = 8


class CardList(RecordList):
    def __init__(self, status: str, commands: Commands) -> None:
        super().__init__(
            tr("{status} cards", status=tr(status)), _CARD_HEIGHT, self._paint, several=True, empty=tr("No cases")
        )
        self.on_drag: Callable[[QPoint | None], object] = lambda at: None
        """With a point of the screen, and with None when the drag is over."""
        self.on_drop: Callable[[tuple[str, ...], QPoint], object] = lambda cases, at: None
        self.on_select, self.on_open, self.on_press = commands.select, commands.show_case, self._hold
        self.on_menu = lambda at: open_menu(self, tr("Case actions"), [commands.open, *commands.on_cases], at)
        self._commands = commands
        self._held: str | None = None
        self._pressed_at, self._card = QPoint(), QRect()
        self._twice = False
        self._ghost: QLabel | None = None

    def show_cases(self, state: State, keys: Sequence[str]) -> None:
        self.show_rows({key: _name(state, key) for key in keys}, state.selected)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = event.position().toPoint() - self._pressed_at
        if self._held is None or (self._ghost is None and moved.manhattanLength() < _SLACK):
            super().mouseMoveEvent(event)
            return
        if self._ghost is None:
            self._ghost = QLabel(self.window())
            self._ghost.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._ghost.setPixmap(self.viewport().grab(self._card))
            self._ghost.resize(self._card.size())
            self._ghost.show()
        self._ghost.move(self.viewport().mapTo(self.window(), self._card.topLeft() + moved))
        self.on_drag(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (held := self._held) is None or event.button() != Qt.MouseButton.LeftButton:
            return
        dragged = (event.position().toPoint() - self._pressed_at).manhattanLength() >= _SLACK
        self._let_go()
        if dragged:
            self.on_drop(self.selected() if held in self.selected() else (held,), event.globalPosition().toPoint())
        elif self._twice:
            self._commands.show_case(held)
        elif event.modifiers():
            self._commands.toggle(held)
        else:
            self._commands.select((held,))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second press may also start a drag, of a card that was selected a moment ago."""
        self.mousePressEvent(event)
        self._twice = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._held is not None:
            self._let_go()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()  # The board takes these, to go from column to column.
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.selected():
            self._commands.select(tuple(self.keys[:1]))
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._let_go()  # Under a prompt, the release would never arrive.

    def _hold(self, key: str, at: QPoint, card: QRect) -> bool:
        self._held, self._pressed_at, self._card, self._twice = key, at, card, False
        return True

    def _let_go(self) -> None:
        ghost, self._ghost, self._held = self._ghost, None, None
        if ghost is not None:
            discard(ghost)
            self.on_drag(None)

    def _paint(self, painter: QPainter, rect: QRect, key: str) -> None:
        state = self._commands.state
        case, card, selected = state.cases[key], rect.adjusted(0, 2, 0, -2), key in state.selected
        paint_ground(painter, card, "accent" if selected else "border", 7)
        paint_ground(painter, card.adjusted(1, 1, -1, -1), "accent_soft" if selected else "raised")
        x, y, width = card.x() + 10, card.y() + 6, card.width() - 20
        paint_icon(painter, x - 2, y + 12, *PRIORITY_ICONS[case.priority])
        paint_text(painter, QRect(x + 18, y + 2, width - 44, 20), key, "muted", 12)
        if case.owner != NOBODY:
            paint_avatar(painter, QRect(x + width - 22, y, 24, 24), state.owner_name(case.owner))
        for index, line in enumerate(two_lines(case.title, width - 1)):
            paint_text(painter, QRect(x, y + 26 + 18 * index, width, 18), line)
        paint_labels(painter, QRect(x, y + 68, width + 6, 20), case.labels)


def _name(state: State, key: str) -> str:
    case = state.cases[key]
    labels = [tr("Labels: {labels}", labels=with_commas(case.labels))] if case.labels else []
    return " · ".join(
        [
            key,
            case.title,
            tr("case::{priority} priority", priority=tr(case.priority)),
            state.owner_name(case.owner),
            *labels,
        ]
    )
