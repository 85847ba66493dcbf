"""A toolbar that exists only while the pointer is on its row. A hidden one could still be pressed through AT-SPI."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from deskproof.apps.kit.layout import discard, frame, row


class HoverToolbar(QObject):
    """`on_hover` hears of each arrival and departure first, and can keep the toolbar away by returning False."""

    def __init__(
        self,
        host: QWidget,
        name: str,
        buttons: Callable[[], Sequence[QWidget]],
        on_hover: Callable[[bool], bool] = lambda hovering: True,
    ) -> None:
        super().__init__(host)
        self._host, self._name, self._buttons, self._on_hover = host, name, buttons, on_hover
        self._bar: QFrame | None = None
        self._inside = False
        host.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Enter:
            self.reveal()
        elif kind in (QEvent.Type.Leave, QEvent.Type.Hide):
            self.conceal()
        elif kind == QEvent.Type.Resize:
            self._place()
        return False

    def reveal(self) -> None:
        # Showing a widget under the pointer makes Qt send Enter again, so the flag is set first.
        if self._inside:
            return
        self._inside = True
        # The hover itself may bring up a prompt, which takes the row away.
        if self._on_hover(True) and self._inside:
            self._bar = frame(row(*self._buttons(), gap=0, margins=2), "popup", self._name)
            self._bar.setParent(self._host)
            self._place()
            self._bar.show()

    def conceal(self) -> None:
        if not self._inside:
            return
        self._inside = False
        self._on_hover(False)
        if self._bar is not None:
            bar, self._bar = self._bar, None
            discard(bar)

    def _place(self) -> None:
        if self._bar is not None:
            self._bar.adjustSize()
            top = min(max(self._host.height() - self._bar.height(), 0) // 2, 10)
            self._bar.move(self._host.width() - self._bar.width() - 8, top)
