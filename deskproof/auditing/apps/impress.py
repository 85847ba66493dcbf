"""Edits of a presentation for the audit's variations."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.formats.impress import Deck, Shape, Slide
from deskproof.checkers.formats.impress.values import CM, DEGREE, ELLIPSE
from deskproof.fixtures.impress.builder import shape
from deskproof.fixtures.rng import Rng
from deskproof.tasks.documents import Edit
from deskproof.tasks.pages.impress_edits import Delete, Draw, Fill, Place, ShapeEdit, Write

Edits = list[Edit[Deck]]

_DOT = shape(ELLIPSE, (0.2, 0.2, 0.5, 0.5))


class AddSlide(Struct, frozen=True):
    def __call__(self, deck: Deck) -> Deck:
        return replace(deck, slides=(*deck.slides, Slide()))


class HideSlide(Struct, frozen=True):
    def __call__(self, deck: Deck) -> Deck:
        """The first, which this shows if it is hidden."""
        first, *others = deck.slides
        return replace(deck, slides=(replace(first, hidden=not first.hidden), *others))


class Hide(ShapeEdit, frozen=True):
    def changed(self, shape: Shape) -> Shape:
        return replace(shape, hidden=not shape.hidden)


class Turn(ShapeEdit, frozen=True):
    def changed(self, shape: Shape) -> Shape:
        return replace(shape, rotation=(shape.rotation + 180 * DEGREE) % (360 * DEGREE))


def browsing(deck: Deck, rng: Rng) -> Edits:
    """Looking leaves nothing in the value. What is left is to open Position and Size, and confirm it as it is."""
    return [Place(slide, number, one.box) for slide, number, one in _one_of(deck, rng)]


def detours(deck: Deck, rng: Rng) -> Iterator[Edits]:
    yield [Draw(1, _DOT), Delete(1, len(deck.slides[0].shapes) + 1)]
    for slide, number, one in _one_of(deck, rng):
        yield [Place(slide, number, _DOT.box), Place(slide, number, one.box)]


def strays(deck: Deck, touched: frozenset[tuple[str, ...]], rng: Rng) -> Iterator[Edits]:
    """Shapes that the solution changed are fair game too: spoiling one must fail a goal."""
    yield [Draw(1, _DOT)]
    yield [Draw(1, replace(_DOT, x=-5 * CM))]
    yield [AddSlide()]
    yield [HideSlide()]
    for slide, number, one in _one_of(deck, rng):
        yield [Place(slide, number, (one.x + CM, *one.box[1:]))]
        yield [Fill(slide, number, "#123456" if one.fill != "#123456" else "#654321")]
        yield [Write(slide, number, f"{one.text} x")]
        for edit in (Delete, Hide, Turn):
            yield [edit(slide, number)]


def _one_of(deck: Deck, rng: Rng) -> list[tuple[int, int, Shape]]:
    """A shape with its numbers, if there is any."""
    slides = enumerate(deck.slides, 1)
    shapes = [(at, number, one) for at, slide in slides for number, one in enumerate(slide.shapes, 1)]
    return [rng.choice(shapes)] if shapes else []
