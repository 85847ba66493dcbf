"""The seven pieces, each of which turns within a square."""

from functools import cache

from deskproof.apps.arcade.grid import Cell, cells

_SQUARES = {
    "I": ("....", "####", "....", "...."),
    "J": ("#..", "###", "..."),
    "L": ("..#", "###", "..."),
    "O": ("##", "##"),
    "S": (".##", "##.", "..."),
    "T": (".#.", "###", "..."),
    "Z": ("##.", ".##", "..."),
}
LETTERS = "".join(_SQUARES)


def side(letter: str) -> int:
    return len(_SQUARES[letter])


@cache
def shape(letter: str, turns: int) -> tuple[Cell, ...]:
    """Its cells within its square, after so many quarter turns clockwise."""
    if turns == 0:
        return tuple(cell for cell, drawn in cells(_SQUARES[letter]) if drawn == "#")
    return tuple((side(letter) - 1 - y, x) for x, y in shape(letter, turns - 1))
