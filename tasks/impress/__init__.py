"""What a task in LibreOffice Impress is made from."""

from deskproof.checkers.formats.impress import Deck, Shape, Slide
from deskproof.checkers.formats.impress.values import CM, ELLIPSE, RECTANGLE, TEXT_BOX
from deskproof.fixtures.impress.builder import presentation, shape
from deskproof.tasks.pages.impress import ImpressPage

__all__ = ["CM", "ELLIPSE", "RECTANGLE", "TEXT_BOX", "Deck", "ImpressPage", "Shape", "Slide", "presentation", "shape"]
