"""What each step of `ImpressPage` does. Slides and shapes are numbered from 1, and shapes from the back."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.formats.impress import Deck, Shape
from deskproof.core.rules import Refused
from deskproof.fixtures.impress.builder import TEXT_SIZE


def shapes_on(deck: Deck, slide: int) -> tuple[Shape, ...]:
    if not 1 <= slide <= len(deck.slides):
        raise Refused(f"there is no slide {slide}")
    return deck.slides[slide - 1].shapes


def _with_shapes(deck: Deck, slide: int, shapes: Iterable[Shape]) -> Deck:
    changed = replace(deck.slides[slide - 1], shapes=tuple(shapes))
    return replace(deck, slides=(*deck.slides[: slide - 1], changed, *deck.slides[slide:]))


class Draw(Struct, frozen=True):
    slide: int
    shape: Shape

    def __call__(self, deck: Deck) -> Deck:
        return _with_shapes(deck, self.slide, (*shapes_on(deck, self.slide), self.shape))


class ShapeEdit(Struct, frozen=True):
    slide: int
    number: int

    def __call__(self, deck: Deck) -> Deck:
        if not 1 <= self.number <= len(shapes := shapes_on(deck, self.slide)):
            raise Refused(f"slide {self.slide} has no shape {self.number}")
        behind, (shape, *before) = shapes[: self.number - 1], shapes[self.number - 1 :]
        return _with_shapes(deck, self.slide, self.arranged(list(behind), shape, before))

    def arranged(self, behind: list[Shape], shape: Shape, before: list[Shape]) -> list[Shape]:
        return [*behind, self.changed(shape), *before]

    def changed(self, shape: Shape) -> Shape:
        return shape


class Place(ShapeEdit, frozen=True):
    box: tuple[int, int, int, int]

    def changed(self, shape: Shape) -> Shape:
        x, y, width, height = self.box
        return replace(shape, x=x, y=y, width=width, height=height)


class Fill(ShapeEdit, frozen=True):
    colour: str

    def changed(self, shape: Shape) -> Shape:
        return replace(shape, fill=self.colour)


class Write(ShapeEdit, frozen=True):
    text: str

    def changed(self, shape: Shape) -> Shape:
        if not self.text.strip():
            return replace(shape, text=self.text, sizes=(), inks=())
        return replace(shape, text=self.text, sizes=shape.sizes[:1] or (TEXT_SIZE,), inks=shape.inks[:1] or ("",))


class Delete(ShapeEdit, frozen=True):
    def arranged(self, behind: list[Shape], shape: Shape, before: list[Shape]) -> list[Shape]:
        return [*behind, *before]


class BringToFront(ShapeEdit, frozen=True):
    def arranged(self, behind: list[Shape], shape: Shape, before: list[Shape]) -> list[Shape]:
        return [*behind, *before, shape]
