"""Pixels, as a solution gets them."""

from typing import NamedTuple


class Picture(NamedTuple):
    """What a control shows. `rgb` has three bytes a pixel, row by row from the top."""

    width: int
    height: int
    rgb: bytes

    def at(self, across: float, down: float) -> tuple[int, int, int]:
        """The colour at a place, given as shares of the size, which hold at every scale."""
        x, y = min(int(across * self.width), self.width - 1), min(int(down * self.height), self.height - 1)
        red, green, blue = self.rgb[(start := 3 * (y * self.width + x)) : start + 3]
        return red, green, blue
