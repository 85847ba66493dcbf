"""Findings about the shapes on a slide. Slides are numbered from 1."""

from collections.abc import Iterator

from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.documents import DocumentLog
from deskproof.checkers.formats import impress
from deskproof.checkers.formats.impress import Deck, Shape
from deskproof.checkers.formats.impress.display import described, in_cm
from deskproof.checkers.formats.impress.values import DEGREE, POINT, RECTANGLE, TEXT_BOX, WHITE, vanishes
from deskproof.checkers.impress_changes import differences
from deskproof.checkers.words import listed, shown
from deskproof.core.folder import Folder

__all__ = ["differences"]

TOLERANCE = 100
"""A millimetre."""
THICKEST_OUTLINE = 200
SMALLEST_TEXT, LARGEST_TEXT = 8, 48
"""In points."""
_ROUNDING = 3
"""Impress may save a length that was typed a hundredth of a millimetre or two off."""


def read(folder: Folder, document: str) -> Deck:
    return impress.read(folder.read(document, impress.MOST_BYTES), folder.label(document))


@finding
def has_shape(log: DocumentLog[Deck], slide: int, wanted: Shape, tolerance: int = TOLERANCE) -> Finding:
    """One shape has this kind, box, fill and text, in a group or not. It shows, is opaque and stands upright.

    Its text can be read, and its outline, which is otherwise free, is thin. It has no shadow, animation or other
    effect. A text box counts as a rectangle.
    """
    shapes = _shapes(log, slide)
    if (place := _likest(shapes, wanted, tolerance)) is None:
        hint = ", and the file may not have been saved" if log.saved().left_open and log.start == log.end else ""
        return Finding(False, f"slide {slide} has no {described(wanted)}{hint}", described(wanted), None)
    faults = list(_faults(found := shapes[place], wanted, tolerance))
    words = f"the {described(found)}{': ' + listed(faults, '; ') if faults else ' is right'}"
    return Finding(not faults, words, described(wanted), described(found))


@finding
def in_front(log: DocumentLog[Deck], slide: int, front: Shape, back: Shape, tolerance: int = TOLERANCE) -> Finding:
    """Of two shapes that are each as `has_shape` wants them."""
    shapes, places = _shapes(log, slide), []
    for wanted in (front, back):
        place = _likest(shapes, wanted, tolerance)
        if place is None or any(_faults(shapes[place], wanted, tolerance)):
            return Finding(False, f"{_named(wanted)} is missing or wrong")
        places.append(place)
    holds = places[0] > places[1]
    return Finding(holds, f"{_named(front)} is {'in front of' if holds else 'behind'} {_named(back)}", True, holds)


@finding
def no_more_shapes(log: DocumentLog[Deck], slide: int, most: int) -> Finding:
    """Every object counts, also if it is hidden, transparent or off the slide. A group counts as its members."""
    count = len(shapes := _shapes(log, slide))
    words = f"slide {slide} has {count} objects, where {most} belong"
    return Finding(count <= most, words if count <= most else f"{words}: {listed(map(_named, shapes))}", most, count)


def _shapes(log: DocumentLog[Deck], slide: int) -> tuple[Shape, ...]:
    if slide < 1:
        raise ValueError(f"Slides are numbered from 1, so there is no slide {slide}.")
    return log.end.slides[slide - 1].shapes if slide <= len(log.end.slides) else ()


def _named(shape: Shape) -> str:
    return shown(shape.text) if shape.text else f"the {described(shape)}"


def _words(shape: Shape) -> list[str]:
    return shape.text.split()


def _likest(shapes: tuple[Shape, ...], wanted: Shape, tolerance: int) -> int | None:
    """Among those with its text or its place."""
    near = [
        (len(list(_faults(one, wanted, tolerance))), place)
        for place, one in enumerate(shapes)
        if _words(one) == _words(wanted) or max(abs(one.x - wanted.x), abs(one.y - wanted.y)) <= 5 * tolerance
    ]
    return min(near)[1] if near else None


def _faults(found: Shape, wanted: Shape, tolerance: int) -> Iterator[str]:
    if found.kind != wanted.kind and {found.kind, wanted.kind} != {RECTANGLE, TEXT_BOX}:
        yield f"it is no {wanted.kind}"
    for name, has, due in zip(("x", "y", "width", "height"), found.box, wanted.box, strict=True):
        if abs(has - due) > tolerance + _ROUNDING:
            yield f"its {name} should be {in_cm(due)} cm"
    if found.fill != wanted.fill:
        yield f"its fill should be {wanted.fill or 'none'}"
    if _words(found) != _words(wanted):
        yield f"its text should be {shown(wanted.text)}"
    if found.hidden or found.opacity < 100:
        yield "it is hidden or transparent"
    if found.effects:
        yield f"it should have no {' or '.join(found.effects)}"
    if max(abs(((found.rotation - wanted.rotation) / DEGREE + 180) % 360 - 180), found.slant / DEGREE) > 1:
        yield "it is turned, slanted or upside down"
    if found.outline_width > THICKEST_OUTLINE + _ROUNDING:
        yield f"its outline is over {in_cm(THICKEST_OUTLINE)} cm wide"
    if not all(SMALLEST_TEXT <= size / POINT <= LARGEST_TEXT for size in found.sizes):
        yield f"its text is not of {SMALLEST_TEXT} to {LARGEST_TEXT} pt"
    if any(vanishes(ink, found.fill or WHITE) for ink in found.inks):
        yield "its text does not show against what is behind it"
