"""One choice from a pop-up menu: a real combo box, or with `inline` a button whose menu stays in the window."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QItemSelection, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFrame, QPushButton, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.controls import literal
from deskproof.apps.kit.layout import column, looks, own_scroll_bar
from deskproof.apps.kit.menu import Command, Menu
from deskproof.apps.kit.shapes import Shape, paint_shape
from deskproof.apps.kit.styles import dress_combo
from deskproof.core.language import mark, tr

_HINT = mark("Choose…")


def _paint_chevron(widget: QWidget) -> None:
    with QPainter(widget) as painter:
        painter.drawPixmap(widget.width() - 24, widget.height() // 2 - 8, icons.pixmap("chevron-down"))


class _Entry(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(option.fontMetrics.horizontalAdvance(index.data()) + 24, theme.look().control - 4)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            paint_shape(painter, option.rect.adjusted(3, 1, -3, -1), Shape("accent_soft", radius=4))
        painter.setPen(theme.colour("text"))
        painter.drawText(option.rect.adjusted(9, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, index.data())


class _Combo(QComboBox):
    def __init__(self, choices: Mapping[str, str], on_choose: Callable[[str], object]) -> None:
        super().__init__()
        keys = list(choices)
        dress_combo(self)
        self.setItemDelegate(_Entry(self))
        self.setPlaceholderText(tr(_HINT))
        self.setMaxVisibleItems(12)
        self.addItems(list(choices.values()))
        self.setCurrentIndex(-1)
        self.currentIndexChanged.connect(lambda index: index >= 0 and on_choose(keys[index]))
        own_scroll_bar(self.view())
        self.view().selectionModel().selectionChanged.connect(self._selected)

    def show_choice(self, index: int, text: str) -> None:
        self.blockSignals(True)
        self.setCurrentIndex(index)
        self.blockSignals(False)

    def showPopup(self) -> None:
        super().showPopup()
        if self.currentIndex() < 0:
            # Qt makes the first row current unseen, and choosing it through AT-SPI would then pass for a hover.
            self.view().selectionModel().clearCurrentIndex()

    def _selected(self, selection: QItemSelection) -> None:
        # The pointer and the keys move the list's current row too. AT-SPI only selects, and means "choose this".
        for index in selection.indexes():
            if index != self.view().currentIndex():
                self.hidePopup()
                self.setCurrentIndex(index.row())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past a field must not change it.

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _paint_chevron(self)


class _MenuButton(QPushButton):
    def __init__(self, name: str, choices: Mapping[str, str], on_choose: Callable[[str], object]) -> None:
        super().__init__()
        looks(self, "select")
        self._name = name
        items = [Command(text, partial(on_choose, key)) for key, text in choices.items()]
        self.clicked.connect(lambda: Menu(self, tr("{name} menu", name=name), items))

    def show_choice(self, index: int, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleName(tr("control::{name}: {value}", name=self._name, value=text))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        _paint_chevron(self)


class Select(QFrame):
    """`choices` maps each value to its text. The frame carries the name, since a combo box's name is its value."""

    def __init__(
        self,
        name: str,
        choices: Mapping[str, str],
        on_choose: Callable[[str], object] = lambda value: None,
        *,
        inline: bool,
        value: str | None = None,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._choices, self._on_choose = choices, on_choose
        self._control = _MenuButton(name, choices, self._chosen) if inline else _Combo(choices, self._chosen)
        self.setLayout(column(self._control))
        self.setFocusProxy(self._control)
        self.show_value(value)

    def show_value(self, value: str | None) -> None:
        self.value = value
        if value is None:
            self._control.show_choice(-1, tr(_HINT))
        else:
            self._control.show_choice(list(self._choices).index(value), self._choices[value])

    def _chosen(self, value: str) -> None:
        self.show_value(value)
        self._on_choose(value)
