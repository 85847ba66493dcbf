"""A presentation as plain values, all in whole numbers: hundredths of a millimetre, of a point and of a degree."""

from typing import ClassVar

from msgspec import Struct

CM, POINT, DEGREE = 1000, 100, 100
WHITE = "#ffffff"
RECTANGLE, ELLIPSE, TEXT_BOX, PICTURE = "rectangle", "ellipse", "text box", "picture"
ANIMATION, GLOW, SHADOW, SOFT_EDGES = "animation", "glow", "shadow", "soft edges"
CLEAR = "transparent"
"""The ink of text that is less than half opaque, or that is highlighted in its own colour."""
_LEAST_CONTRAST = 24
"""Of 255, in the channel that differs most."""


class Shape(Struct, frozen=True):
    """Any object on a slide. The defaults are those of one that was just drawn in Impress."""

    kind: str
    x: int
    y: int
    width: int
    height: int
    """These four are its box on the slide, before it is turned about its centre."""
    fill: str = "#729fcf"
    """A colour, `gradient`, `pattern` or `picture`. Empty for none."""
    text: str = ""
    """Each paragraph and each line break starts a line."""
    opacity: int = 100
    """Of the fill, in per cent. One that varies counts as 0."""
    outline: str = "#3465a4"
    outline_width: int = 0
    """0 is a hairline."""
    sizes: tuple[int, ...] = ()
    """Each that its text has, from the smallest."""
    inks: tuple[str, ...] = ()
    """Each colour that its text has. An empty one is automatic, which shows on any fill."""
    rotation: int = 0
    """Clockwise, from 0 to just under a whole turn."""
    slant: int = 0
    mirrored: bool = False
    """Left to right. A flip from top to bottom is that and half a turn."""
    hidden: bool = False
    name: str = ""
    groups: tuple[int, ...] = ()
    """Those that it is in, from the outermost. A slide's groups are numbered from 1."""
    effects: tuple[str, ...] = ()
    """Any of `animation`, `glow`, `shadow` and `soft edges`. Its text's and its groups' animations count as its own."""

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.width, self.height


class Slide(Struct, frozen=True):
    shapes: tuple[Shape, ...] = ()
    """From the back to the front, without the placeholders that are still empty."""
    background: str = WHITE
    """As a shape's `fill`."""
    hidden: bool = False
    notes: str = ""
    master: tuple[Shape, ...] = ()
    """What its master slide and its layout put behind it, other than placeholders."""


class Deck(Struct, frozen=True):
    """A presentation."""

    app: ClassVar[str] = "impress"
    slides: tuple[Slide, ...]
    width: int = 28_000
    height: int = 15_750


def vanishes(ink: str, ground: str) -> bool:
    if not (ink.startswith("#") and ground.startswith("#")):
        return ink == CLEAR
    pairs = zip(bytes.fromhex(ink[1:]), bytes.fromhex(ground[1:]), strict=True)
    return max(abs(one - other) for one, other in pairs) < _LEAST_CONTRAST
