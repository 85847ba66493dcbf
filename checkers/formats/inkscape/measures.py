"""Lengths, transforms and viewports. svgelements reads nonsense as 0 or skips it, so each is checked first."""

import re
from typing import NamedTuple

from svgelements import Length, Matrix, Viewbox

from deskproof.checkers.formats.inkscape.limits import invalid

_NUMBER = r"[-+]?(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?"
_LENGTH = re.compile(rf"{_NUMBER}(?:px|pt|pc|mm|cm|in|em|ex|%)?")
_NUMBERS = re.compile(rf"[\s,]*+(?:{_NUMBER}[\s,]*+)*+")
_STEP = re.compile(r"[\s,]*+(\w++)\s*+\(([^()]*+)\)[\s,]*+")
_ARGUMENTS = {"matrix": (6,), "translate": (1, 2), "scale": (1, 2), "rotate": (1, 3), "skewX": (1,), "skewY": (1,)}
_PIXELS_AN_INCH = 96


class Viewport(NamedTuple):
    """What a percentage is a share of."""

    width: float
    height: float

    @property
    def diagonal(self) -> float:
        return abs(complex(self.width, self.height)) / abs(1 + 1j)


def length(text: str, whole: float, font_size: float) -> float:
    if not _LENGTH.fullmatch(text := text.strip()):
        raise invalid("a length", text)
    sizes = {"relative_length": whole, "font_size": font_size, "font_height": font_size / 2}
    return float(Length(text).value(ppi=_PIXELS_AN_INCH, **sizes))


def numbers(text: str) -> list[float]:
    if not _NUMBERS.fullmatch(text):
        raise invalid("a list of numbers", text)
    return [float(one) for one in re.findall(_NUMBER, text)]


def transform(text: str) -> Matrix:
    at, text = 0, text.strip()
    while at < len(text):
        if not (step := _STEP.match(text, at)) or len(numbers(step[2])) not in _ARGUMENTS.get(step[1], ()):
            raise invalid("a transform", text)
        at = step.end()
    return Matrix(text)


def view_box(text: str | None) -> list[float] | None:
    if text is None:
        return None
    if len(box := numbers(text)) != 4 or min(box[2:]) <= 0:
        raise invalid("a viewBox", text)
    return box


def fitted(box: list[float] | None, into: Viewport, aspect: str | None) -> tuple[Matrix, Viewport]:
    """The transform that a viewBox stands for, and the viewport within it."""
    if box is None:
        return Matrix(), into
    return Matrix(Viewbox.viewbox_transform(0, 0, *into, *box, aspect and " ".join(aspect.split()))), Viewport(*box[2:])
