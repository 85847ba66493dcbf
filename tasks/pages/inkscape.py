"""Inkscape's shape tools, the selector's toolbar, and the Fill and Stroke dialog."""

from deskproof.checkers.formats.inkscape import Drawing
from deskproof.checkers.inkscape import Figure
from deskproof.checkers.inkscape_changes import differences
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.pages.inkscape_edits import Draw
from deskproof.tasks.screen import Screen

_SELECTOR, _TOOLS = "F1", {"rectangle": "F4", "ellipse": "F5"}
_TO_X, _TO_RGBA = "Alt+X", "Alt+Shift+;"
_CLICK_AT, _DRAG_FROM = (0.15, 0.7), (0.2, 0.4)
"""On the canvas, in a window of any size."""


class DrawingPage:
    """The steps of a solution in Inkscape. Each leaves the keyboard with the canvas, and nothing selected."""

    def __init__(self, screen: Screen) -> None:
        self._document: OpenDocument[Drawing] = screen.document("inkscape")
        self._window = screen.app("inkscape")
        self._has_dialog = False

    def draw(self, figure: Figure) -> None:
        """On top of all else. It is dragged out anywhere, and then given its place, its size and its colour."""
        self._document.edit(Draw(figure))
        if self._document.real:
            window = self._window
            if not self._has_dialog:
                window.press("Ctrl+Shift+F")
                self._to_canvas()
                self._has_dialog = True
            window.press(_TOOLS[figure.kind])
            window.drag_by(80, 60, _DRAG_FROM)
            window.press(_SELECTOR, _TO_X)
            for length in (figure.x, figure.y, figure.width):
                window.type(str(length))
                window.press("Tab")
            window.type(f"{figure.height}\n")
            window.press(_TO_RGBA)
            window.type(f"{figure.fill[1:]}ff\n")
            self._to_canvas()

    def save(self) -> None:
        if self._document.real:
            self._window.press("Ctrl+S")
            self._window.await_until(lambda: not self._window.name.startswith("*"), "save the drawing")
        self._document.save()
        self._document.await_saved(lambda saved: not any(differences(self._document.value, saved)), "what was drawn")

    def _to_canvas(self) -> None:
        self._window.click(_CLICK_AT)
        self._window.press("Escape")
