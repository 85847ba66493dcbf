"""What any task in Inkscape is made from."""

from deskproof.checkers.formats.inkscape import Drawing, Shape
from deskproof.checkers.inkscape import Figure
from deskproof.fixtures.inkscape.writer import drawing
from deskproof.tasks.pages.inkscape import DrawingPage

__all__ = ["Drawing", "DrawingPage", "Figure", "Shape", "drawing"]
