"""What Inkscape does to a drawing for each step, as pure functions. An object goes by its id."""

from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.formats.inkscape import Drawing
from deskproof.checkers.inkscape import Figure
from deskproof.core.rules import Refused


class Draw(Struct, frozen=True):
    """On top, in the top layer."""

    figure: Figure

    def __call__(self, drawing: Drawing) -> Drawing:
        shape = replace(self.figure.shape(), id=self.id_in(drawing), layers=drawing.layers[-1:])
        return replace(drawing, shapes=(*drawing.shapes, shape))

    def id_in(self, drawing: Drawing) -> str:
        """The id that it gets."""
        taken = {one.id for one in drawing.shapes}
        return next(name for number in count(1) if (name := f"drawn{number}") not in taken)


class Amend(Struct, frozen=True):
    id: str
    fields: dict[str, object]

    def __call__(self, drawing: Drawing) -> Drawing:
        at, shapes = _place(drawing, self.id), drawing.shapes
        return replace(drawing, shapes=(*shapes[:at], replace(shapes[at], **self.fields), *shapes[at + 1 :]))


class Delete(Struct, frozen=True):
    id: str

    def __call__(self, drawing: Drawing) -> Drawing:
        at, shapes = _place(drawing, self.id), drawing.shapes
        return replace(drawing, shapes=(*shapes[:at], *shapes[at + 1 :]))


class LowerToBottom(Struct, frozen=True):
    id: str

    def __call__(self, drawing: Drawing) -> Drawing:
        at, shapes = _place(drawing, self.id), drawing.shapes
        return replace(drawing, shapes=(shapes[at], *shapes[:at], *shapes[at + 1 :]))


class ResizePage(Struct, frozen=True):
    width: float
    height: float

    def __call__(self, drawing: Drawing) -> Drawing:
        return replace(drawing, width=self.width, height=self.height)


def _place(drawing: Drawing, name: str) -> int:
    if (at := next((at for at, one in enumerate(drawing.shapes) if one.id == name), None)) is None:
        raise Refused(f"there is no object {name!r}")
    return at
