"""Lays something over a part of the window so that the part is truly out of reach.

Disabling is not enough: AT-SPI still reads and operates disabled and hidden controls. So the covered part leaves the
window and the accessibility tree, and only its picture stays.
"""

from PySide6.QtCore import QCoreApplication, QEvent, QRect, Qt
from PySide6.QtGui import QAccessible, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from deskproof.apps.kit.layout import column, discard, refocus
from deskproof.apps.kit.theme import colour


class Layer(QWidget):
    def __init__(self, content: QLayout, under: QWidget) -> None:
        super().__init__()
        self.setLayout(content)
        self.under = under
        self.focus_before: QWidget | None = None
        self._picture: QPixmap | None = None

    def redraw(self) -> None:
        self._picture = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None or self.under.size() != self.size():
            self.under.resize(self.size())
            _lay_out(self.under)
            self._picture = self.under.grab()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.fillRect(self.rect(), colour("scrim"))


class Cover(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._box = column()
        self.setLayout(self._box)
        # A window that is never shown is in no accessibility tree, and still dies with this widget.
        self._wings = QWidget(self, Qt.WindowType.Window)
        self._layers: list[Layer] = []

    @property
    def covered(self) -> bool:
        return bool(self._layers)

    def hold(self, body: QWidget) -> "Cover":
        self._body = body
        self._box.addWidget(body)
        return self

    def lay(self, content: QLayout) -> Layer:
        under = self._layers[-1] if self._layers else self._body
        layer = Layer(content, under)
        layer.focus_before = self.window().focusWidget()
        layer.setMinimumSize(under.minimumSizeHint().expandedTo(under.minimumSize()))
        self._layers.append(layer)
        self._box.removeWidget(under)  # With both in the layout, even for a moment, the window would grow.
        self._box.addWidget(layer)
        layer.show()
        if layer.focus_before is not None and under.isAncestorOf(layer.focus_before):
            layer.setFocus()  # Or Qt would pass the keyboard down the tab order, into whatever comes next.
        under.setParent(self._wings)
        _revoke_handles(under)
        return layer

    def lift(self, layer: Layer) -> None:
        index = self._layers.index(layer)
        del self._layers[index]
        if index < len(self._layers):
            self._layers[index].under, self._layers[index].focus_before = layer.under, layer.focus_before
        else:
            self._box.removeWidget(layer)
            self._box.addWidget(layer.under)
            layer.under.show()
            focus = self.window().focusWidget()
            if focus is None or layer.isAncestorOf(focus):
                refocus(layer.focus_before)
        discard(layer)

    def redraw(self) -> None:
        """Call it when what lies under the layers has changed."""
        for layer in self._layers:
            layer.redraw()
            _revoke_handles(layer.under)


def _lay_out(hidden: QWidget) -> None:
    """A grab runs the layouts of a hidden widget, but its scroll areas would follow them only after the picture."""
    areas = hidden.findChildren(QScrollArea)
    for _ in range(2 if areas else 0):  # A scroll bar that appears narrows the content, whose text then wraps anew.
        hidden.grab(QRect(0, 0, 1, 1))
        for area in areas:
            QCoreApplication.sendEvent(area, QEvent(QEvent.Type.LayoutRequest))


def _revoke_handles(widget: QWidget) -> None:
    """A client that read the tree earlier holds object paths, which would work for as long as the widgets live."""
    if QAccessible.isActive():
        for part in (widget, *widget.findChildren(QWidget)):
            # Only the id is kept: a wrapper that outlived its interface would be taken for the next one made there.
            QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(QAccessible.queryAccessibleInterface(part)))
