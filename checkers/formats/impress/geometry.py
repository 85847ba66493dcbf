"""Where a shape lies, however its file gets it there. A point is a complex number, with y downwards."""

from cmath import phase, rect
from collections.abc import Callable
from math import degrees, radians
from typing import NamedTuple

from deskproof.checkers.formats.impress.limits import too_much
from deskproof.checkers.formats.impress.values import DEGREE, Shape

Move = Callable[[complex], complex]
_FARTHEST = 1e9


class Corners(NamedTuple):
    """Where the top left, the top right and the bottom left corner of a shape have got to."""

    origin: complex
    right: complex
    below: complex

    @classmethod
    def of(cls, x: float, y: float, width: float, height: float) -> "Corners":
        return cls(complex(x, y), complex(x + width, y), complex(x, y + height))

    @property
    def centre(self) -> complex:
        return (self.right + self.below) / 2

    def moved(self, move: Move) -> "Corners":
        corners = Corners(*map(move, self))
        if not all(abs(one.real) < _FARTHEST and abs(one.imag) < _FARTHEST for one in corners):
            raise too_much("10 km from the slide")
        return corners

    def shape(self, kind: str) -> Shape:
        """One with no fill and no outline."""
        across, down = self.right - self.origin, self.below - self.origin
        between = degrees(phase(down / across)) if abs(across) > 0.5 and abs(down) > 0.5 else 90
        turn = degrees(phase(down)) - 90 if abs(down) > 0.5 else degrees(phase(across))
        corner = self.centre - complex(abs(across), abs(down)) / 2
        box = round(corner.real), round(corner.imag), round(abs(across)), round(abs(down))
        rotation, slant = round(DEGREE * turn) % (360 * DEGREE), round(DEGREE * abs(abs(between) - 90))
        return Shape(kind, *box, fill="", outline="", rotation=rotation, slant=slant, mirrored=between < 0)


def turning(centre: complex, clockwise: float, *, flip_across: bool = False, flip_down: bool = False) -> Move:
    """It flips first, and then turns by so many degrees."""
    turn = rect(1, radians(clockwise))

    def move(point: complex) -> complex:
        arm = point - centre
        return centre + turn * complex(-arm.real if flip_across else arm.real, -arm.imag if flip_down else arm.imag)

    return move
