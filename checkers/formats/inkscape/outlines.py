"""The outline of an object on the page: the box around it, and whether it is a rectangle or an ellipse."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from svgelements import Arc, CubicBezier, Matrix, Move, Path, QuadraticBezier

from deskproof.checkers.formats.inkscape.limits import LARGEST, invalid, too_much
from deskproof.checkers.formats.inkscape.values import Kind, rounded

Curve = tuple[complex, complex, complex, complex]
"""A cubic Bézier curve. A straight line has its handles on its ends."""

_PATH_DATA = re.compile(r"\s*+(?:[mM][-+.,\deE\smMzZlLhHvVcCsSqQtTaA]*+)?")
_DRAWS_ON = re.compile(r"[zZ](?!\s*+(?:[mM]|$))")
_SAMPLES = 8
_SLACK = 0.25
"""In pixels: how far a rectangle's or an ellipse's outline may stray."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def placed(point: complex, matrix: Matrix) -> complex:
    x, y = point.real, point.imag
    point = complex(matrix.a * x + matrix.c * y + matrix.e, matrix.b * x + matrix.d * y + matrix.f)
    if not (abs(point.real) < LARGEST and abs(point.imag) < LARGEST):
        raise too_much(f"{LARGEST:,.0f} pixels from the page")
    return point


class Outline:
    """Arcs become curves before they are transformed, since svgelements gets the box of a skewed arc wrong."""

    def __init__(self, data: str, matrix: Matrix, *, dots: bool) -> None:
        """With `dots`, a path of no length keeps its points."""
        self.parts: list[list[Curve]] = []
        starts: list[complex] = []
        if not _PATH_DATA.fullmatch(data):
            raise invalid("path data", data)
        try:
            # At each `z`, svgelements searches back to the last move, which would take quadratic time.
            for segment in Path(_DRAWS_ON.sub("z m0 0", data)):
                if isinstance(segment, Move):
                    self.parts.append([])
                    starts.append(placed(complex(segment.end.x, segment.end.y), matrix))
                else:
                    for a, b, c, d in _curves(segment):
                        self.parts[-1].append(
                            (placed(a, matrix), placed(b, matrix), placed(c, matrix), placed(d, matrix))
                        )
        except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError):  # Its ways to miss a number.
            raise invalid("path data", data) from None
        self.parts = [part for part in self.parts if any(len(set(curve)) > 1 for curve in part)]
        if dots and not self.parts:
            self.parts = [[_line(start, start)] for start in starts]

    def box(self) -> Box:
        points = [_at(curve, t) for part in self.parts for curve in part for t in _turns(curve)]
        xs, ys = [one.real for one in points], [one.imag for one in points]
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def kind(self, box: Box) -> Kind:
        """A rectangle or an ellipse keeps to that figure's edge, and goes round it just once."""
        across, down = box.width / 2, box.height / 2
        if len(self.parts) != 1 or min(across, down) <= _SLACK:
            return "path"
        (part,), centre = self.parts, complex(box.x + across, box.y + down)
        curves = [*part, _line(part[-1][3], part[0][0])]
        points = [_at(curve, step / _SAMPLES) - centre for curve in curves for step in range(_SAMPLES)]
        unit = [complex(one.real / across, one.imag / down) for one in points]
        turned = sum(math.atan2((step := b * a.conjugate()).imag, step.real) for a, b in pairwise([*unit, unit[0]]))
        if round(abs(turned) / math.tau) != 1:
            return "path"
        if all(min(across - abs(one.real), down - abs(one.imag)) <= _SLACK for one in points) and all(
            min(abs(one - complex(x, y)) for one in points) <= 2 * _SLACK
            for x in (-across, across)
            for y in (-down, down)
        ):
            return "rectangle"
        # The usual four curves miss a true ellipse by 0.03% of its radius.
        slack = max(_SLACK / max(across, down), 0.001)
        return "ellipse" if all(abs(abs(one) - 1) <= slack for one in unit) else "path"

    def data(self) -> str:
        def spelt(*points: complex) -> str:
            return " ".join(f"{rounded(one.real):.10g},{rounded(one.imag):.10g}" for one in points)

        words = []
        for part in self.parts:
            words.append(f"M {spelt(part[0][0])}")
            words += (f"L {spelt(d)}" if (a, c) == (b, d) else f"C {spelt(b, c, d)}" for a, b, c, d in part)
        return " ".join(words)


def _line(start: complex, end: complex) -> Curve:
    return start, start, end, end


def _curves(segment: Any) -> Iterator[Curve]:
    def point(one: Any) -> complex:
        return complex(one.x, one.y)

    start, end = point(segment.start), point(segment.end)
    if isinstance(segment, CubicBezier):
        yield start, point(segment.control1), point(segment.control2), end
    elif isinstance(segment, QuadraticBezier):
        yield start, (start + 2 * point(segment.control)) / 3, (end + 2 * point(segment.control)) / 3, end
    elif isinstance(segment, Arc) and segment.sweep:
        for curve in segment.as_cubic_curves():
            yield from _curves(curve)
    elif start != end:
        yield _line(start, end)


def _at(curve: Curve, t: float) -> complex:
    (a, b, c, d), s = curve, 1 - t
    return s**3 * a + 3 * s * t * (s * b + t * c) + t**3 * d


def _turns(curve: Curve) -> Iterator[float]:
    """Its ends, and where it turns back along either axis."""
    yield from (0, 1)
    for p, q, r, s in ([one.real for one in curve], [one.imag for one in curve]):
        a, b, c = s - p + 3 * (q - r), 2 * (p - 2 * q + r), q - p
        if (square := b * b - 4 * a * c) >= 0 and (half := -(b + math.copysign(math.sqrt(square), b)) / 2):
            yield from (t for t in (c / half, half / a if a else 0) if 0 < t < 1)
