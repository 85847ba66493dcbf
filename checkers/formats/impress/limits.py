"""How much of a presentation is read before it is refused."""

from math import isfinite

from deskproof.checkers.formats import FileKind
from deskproof.checkers.formats.impress.values import Shape
from deskproof.core.folder import MIB

MOST_BYTES = 256 * MIB
MOST_SLIDES = 5_000
MOST_SHAPES = 200_000
MOST_LETTERS = 20_000_000
MOST_NESTING = 32
"""Of groups, and of styles that inherit from each other."""
_LARGEST = 1e12

PRESENTATION = FileKind("presentation", "Impress")
damaged, too_much = PRESENTATION.damaged, PRESENTATION.too_much


def number(text: str) -> float:
    try:
        if isfinite(value := float(text)) and abs(value) < _LARGEST:
            return value
    except ValueError:
        pass
    raise damaged(f"{text[:40]!r} stands where a number of a usable size belongs")


def require_nesting(depth: int, of: str) -> None:
    if depth > MOST_NESTING:
        raise too_much(f"{MOST_NESTING} levels of {of}")


class Allowance:
    """A count of spaces, or a master that many slides share, makes much out of little. So each use is paid for."""

    def __init__(self) -> None:
        self._slides, self._shapes, self._letters = MOST_SLIDES, MOST_SHAPES, MOST_LETTERS

    def slide(self, master: tuple[Shape, ...]) -> None:
        self._slides -= 1
        if self._slides < 0:
            raise too_much(f"{MOST_SLIDES:,} slides")
        self.shapes(len(master))
        self.letters(sum(len(shape.text) + len(shape.name) for shape in master))

    def shapes(self, count: int = 1) -> None:
        self._shapes -= count
        if self._shapes < 0:
            raise too_much(f"{MOST_SHAPES:,} shapes")

    def letters(self, count: int) -> None:
        self._letters -= count
        if self._letters < 0:
            raise too_much(f"{MOST_LETTERS:,} characters of text")
