"""Where windows and the taskbar lie on a screen. Every desktop goes by this, so a click means the same on each.

A scale is in per cent. Windows are laid out in points, which are pixels at a scale of 100.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from deskproof.core.errors import DeskproofError

Point = tuple[int, int]
SCALES = ("100", "125", "150", "200")


def in_pixels(points: int, scale: int) -> int:
    """Rounded as Qt does it."""
    return (points * scale + 50) // 100


def in_points(pixels: int, scale: int) -> int:
    return (200 * pixels + scale) // (2 * scale)


class Size(NamedTuple):
    """In pixels."""

    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    def scaled(self, scale: int) -> "Size":
        return Size(in_pixels(self.width, scale), in_pixels(self.height, scale))

    def unscaled(self, scale: int) -> "Size":
        return Size(in_points(self.width, scale), in_points(self.height, scale))


class Box(NamedTuple):
    """In pixels of the screen."""

    x: int
    y: int
    width: int
    height: int

    def point(self, across: float = 0.5, down: float = 0.5) -> Point:
        return self.x + round((self.width - 1) * across), self.y + round((self.height - 1) * down)

    def scaled(self, scale: int) -> "Box":
        return self if scale == 100 else Box(*(in_pixels(one, scale) for one in self))

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height


USUAL_SCREEN, SMALLEST_SCREEN, LARGEST_SCREEN = Size(1440, 900), Size(1024, 768), Size(2560, 1440)
USUAL_WINDOW = Size(1280, 800)
"""Without its frame."""
BACKDROP = "#3b4657"
TITLE_BAR, BORDER, TASKBAR = 30, 1, 40

_CASCADE_STEP, _CASCADE = 24, 72
"""The whole of it leaves room for the smallest office window on the smallest screen."""
_BUTTON_WIDTH, _GAP = 180, 5


def read_size(given: object) -> Size:
    """From `1440x900`, or a pair of numbers."""
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    if not (sides := re.fullmatch(r"([0-9]{1,6})[x×]([0-9]{1,6})", text.lower())):
        raise DeskproofError(f"{text[:80]!r} is not a size", f"Give a width and a height, such as {USUAL_SCREEN}.")
    return Size(int(sides[1]), int(sides[2]))


def read_scale(options: Mapping[str, str]) -> int:
    if (scale := options.get("scale", SCALES[0])) not in SCALES:
        raise DeskproofError(f"scale cannot be {scale!r}", f"Use one of {', '.join(SCALES)}.")
    return int(scale)


def read_screen(given: object, options: Mapping[str, str] | None = None) -> Size:
    """A size at which every task can be done, multiplied by the scale that a task's options have."""
    size = read_size(given)
    if not all(low <= side <= high for low, side, high in zip(SMALLEST_SCREEN, size, LARGEST_SCREEN, strict=True)):
        raise DeskproofError(f"The screen cannot be {size}", f"Give one from {SMALLEST_SCREEN} to {LARGEST_SCREEN}.")
    return size.scaled(read_scale(options or {}))


def work_area(screen: Size, scale: int = 100) -> Box:
    return Box(0, 0, screen.width, screen.height - in_pixels(TASKBAR, scale))


def window_box(screen: Size, inside: Size, place: int, among: int) -> Box:
    """With its frame. One window is centred. Several are cascaded, with that of `place` 0 lowest, to lie in front."""
    area, spread = work_area(screen), min(_CASCADE_STEP * (among - 1), _CASCADE)
    width = min(inside.width + 2 * BORDER, area.width - spread)
    height = min(inside.height + TITLE_BAR + BORDER, area.height - spread)
    left = (screen.width - width - spread) // 2
    top = max(min((screen.height - height - spread - TITLE_BAR + BORDER) // 2, area.height - height - spread), 0)
    shift = spread - spread * place // max(among - 1, 1)
    return Box(left + shift, top + shift, width, height)


def taskbar_button(screen: Size, place: int, among: int, scale: int = 100) -> Box:
    """It keeps its place when another app is closed."""
    screen = screen.unscaled(scale)
    width = min(_BUTTON_WIDTH, (screen.width - _GAP) // among - _GAP)
    return Box(_GAP + place * (width + _GAP), screen.height - TASKBAR + _GAP, width, TASKBAR - 2 * _GAP).scaled(scale)
