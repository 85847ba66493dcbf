"""A drawing as plain values. Lengths are in pixels, of which 96 make an inch, from the page's top left corner."""

from typing import ClassVar, Literal

from msgspec import Struct

Kind = Literal["rectangle", "ellipse", "path", "text", "image"]


class Shape(Struct, frozen=True):
    """One object. Its kind goes by what it looks like: a path round an upright rectangle is a `rectangle`."""

    kind: Kind
    x: float
    y: float
    width: float
    height: float
    """The box around it, without its stroke. Text has only the point that it is anchored at, and no size."""
    fill: str | None
    """`#rrggbb`, `gradient`, `pattern`, or None for no paint."""
    opacity: float = 1
    """Of its fill, with that of the object and of each group around it."""
    stroke: str | None = None
    stroke_width: float = 0
    hidden: bool = False
    effects: tuple[str, ...] = ()
    """Any of `blend`, `clip`, `filter`, `marker` and `mask`, on it or on a group around it."""
    outline: str = ""
    """Of a `path`, as SVG's path data."""
    text: str = ""
    font_size: float = 0
    id: str = ""
    layers: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    """Those that it is in, by label or else by id, the outermost first. In plain SVG, a layer is a group."""


class Drawing(Struct, frozen=True):
    """An SVG file: the size of its page, and its objects from the bottom of the stack to the top."""

    app: ClassVar[str] = "inkscape"

    width: float
    height: float
    shapes: tuple[Shape, ...] = ()
    layers: tuple[str, ...] = ()
    """The outermost ones, from the bottom up, with the empty ones too."""


def rounded(length: float) -> float:
    """To a hundredth, which hides how many digits a file kept. There is no negative zero."""
    return round(length, 2) + 0.0
