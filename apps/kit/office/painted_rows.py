"""Has a view repaint only the rows that would come out differently."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractItemView


class PaintedRows:
    def __init__(self, view: QAbstractItemView, content: Callable[[int], object]) -> None:
        """`content` gives all that a row's picture depends on, but for the selection, which Qt follows itself."""
        self._view, self._content = view, content
        self._painted: dict[int, object] = {}

    def note(self, row: int) -> None:
        """Call it when the row is painted."""
        self._painted[row] = self._content(row)

    def repaint_all(self) -> None:
        """Also for when rows have come, gone or moved."""
        self._painted.clear()
        self._view.viewport().update()

    def repaint_changed(self) -> None:
        view = self._view
        for row in [row for row, content in self._painted.items() if self._content(row) != content]:
            if not view.devicePixelRatioF().is_integer():  # Two rows may then share a line of pixels.
                self.repaint_all()
                return
            del self._painted[row]
            rect = view.visualRect(view.model().index(row, 0))
            view.viewport().update(0, rect.y(), view.viewport().width(), rect.height())
