"""Findings about a drawing. Lengths are in pixels, from the page's top left corner."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.formats import inkscape
from deskproof.checkers.formats.inkscape import Drawing, Shape
from deskproof.checkers.formats.inkscape.views import remarks
from deskproof.checkers.inkscape_changes import named
from deskproof.checkers.words import listed
from deskproof.core.folder import Folder

PIXELS, LEVELS = 2, 2
"""How far a length may be off, and each of a colour's red, green and blue, of 255. A brief must state both."""


class Figure(Struct, frozen=True):
    """An upright rectangle or ellipse in one flat colour, as a brief states it. `fill` is such as `#1a73e8`."""

    kind: Literal["rectangle", "ellipse"]
    x: int
    y: int
    width: int
    height: int
    fill: str

    def shape(self) -> Shape:
        return Shape(self.kind, self.x, self.y, self.width, self.height, self.fill)


def read(folder: Folder, document: str) -> Drawing:
    return inkscape.read(folder.read(document, inkscape.MOST_BYTES), folder.label(document))


@finding
def drawn(log: DocumentLog[Drawing], figure: Figure) -> Finding:
    """One object is this figure, within PIXELS and LEVELS: visible, opaque, and with no stroke and no effect."""
    shapes, wanted = log.end.shapes, named(figure.shape())
    if (at := _place(shapes, figure)) is not None:
        return Finding(True, f"there is {named(shapes[at])}", figure, shapes[at])
    nearest = min(shapes, key=lambda one: _distance(one, figure), default=None)
    found = f"the nearest is {named(nearest)}" if nearest else "the drawing is empty"
    return Finding(False, f"expected {wanted}; {found}", figure, nearest)


@finding
def stacked(log: DocumentLog[Drawing], figures: Sequence[Figure]) -> Finding:
    """Each is `drawn`, and they lie in this order from the bottom up, in whatever groups and layers."""
    found = [_place(log.end.shapes, one) for one in figures]
    if len(places := [at for at in found if at is not None]) < len(figures):
        return Finding(False, f"only {len(places)} of the {len(figures)} shapes are there", len(figures), len(places))
    expected = sorted(places)
    for (below, lower), (above, upper) in pairwise(zip(places, figures, strict=True)):
        if below >= above:
            return Finding(False, f"{named(lower.shape())} should lie below {named(upper.shape())}", expected, places)
    return Finding(True, f"the {len(figures)} shapes are stacked in order", expected, places)


@finding
def no_more_than(log: DocumentLog[Drawing], most: int) -> Finding:
    """It has so many objects at most. Hidden and transparent ones count, and so do those off the page."""
    count = len(shapes := log.end.shapes)
    words = f"there are {count} objects, and {most} may be"
    return Finding(
        count <= most, words if count <= most else f"{words}: {listed(map(named, shapes), '; ')}", most, count
    )


def _place(shapes: Sequence[Shape], figure: Figure) -> int | None:
    return next((at for at, one in enumerate(shapes) if _is(one, figure)), None)


def _is(shape: Shape, figure: Figure) -> bool:
    if shape.kind != figure.kind or remarks(shape) or not (shape.fill and shape.fill.startswith("#")):
        return False
    levels = zip(bytes.fromhex(shape.fill[1:]), bytes.fromhex(figure.fill[1:]), strict=True)
    return _distance(shape, figure) <= PIXELS and all(abs(one - other) <= LEVELS for one, other in levels)


def _distance(shape: Shape, figure: Figure) -> float:
    return max(
        abs(shape.x - figure.x),
        abs(shape.y - figure.y),
        abs(shape.width - figure.width),
        abs(shape.height - figure.height),
    )
