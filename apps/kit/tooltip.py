"""A tooltip whose text exists only while it is shown."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QLabel, QWidget

from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import discard

_ENDS = frozenset((QEvent.Type.Leave, QEvent.Type.Hide, QEvent.Type.MouseButtonPress))


class Tooltip(QObject):
    """Asks for the text when the pointer has rested on `target`; None shows nothing.

    setToolTip would publish the text as the accessible description, and QToolTip would read it as HTML.
    """

    def __init__(self, target: QWidget, text: Callable[[], str | None]) -> None:
        super().__init__(target)
        self._target, self._text = target, text
        self._bubble: QLabel | None = None
        target.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ToolTip:
            # Asking for the text may bring up a prompt, which takes the target away.
            if self._bubble is None and (text := self._text()) is not None and self._target.isVisible():
                self._show(text)
            return True
        if kind in _ENDS and self._bubble is not None:
            bubble, self._bubble = self._bubble, None
            discard(bubble)
        return False

    def _show(self, text: str) -> None:
        window = self._target.window()
        self._bubble = bubble = label(text, "tooltip")
        bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        bubble.setParent(window)
        bubble.adjustSize()
        if bubble.width() > (widest := window.width() - 12):
            bubble.setWordWrap(True)
            bubble.resize(widest, bubble.heightForWidth(widest))
        below = self._target.mapTo(window, QPoint(self._target.width() // 2, self._target.height() + 6))
        x = max(min(below.x() - bubble.width() // 2, window.width() - bubble.width() - 6), 6)
        fits = below.y() + bubble.height() <= window.height()
        bubble.move(x, below.y() if fits else below.y() - self._target.height() - bubble.height() - 12)
        bubble.show()
