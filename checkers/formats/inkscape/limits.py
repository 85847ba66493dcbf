"""How much of a drawing is read before it is refused."""

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.words import shown
from deskproof.core.folder import MIB

MOST_BYTES = 16 * MIB
MOST_ELEMENTS = 20_000
MOST_LETTERS = 2_000_000
"""Of styles, transforms, path data and text. What a clone repeats counts again, as its elements do."""
MOST_DEPTH = 100
MOST_SELECTORS = 200
LARGEST = 1e9


def invalid(what: str, text: str) -> Unreadable:
    return Unreadable(f"the drawing is damaged: {shown(text)} is not {what}", "Correct it in Inkscape's XML editor.")


def unsupported(what: str) -> Unreadable:
    return Unreadable(f"the drawing has {what}, which is not read", "Remove that, and save it again.")


def too_much(what: str) -> Unreadable:
    return Unreadable(f"the drawing is past the limit of {what}", "Split it into smaller files.")


class Allowance:
    """Clones of clones make much out of little, so each part is paid for before it is read."""

    def __init__(self) -> None:
        self._elements, self._letters = MOST_ELEMENTS, MOST_LETTERS

    def element(self) -> None:
        self._elements -= 1
        if self._elements < 0:
            raise too_much(f"{MOST_ELEMENTS:,} elements")

    def letters(self, text: str) -> str:
        self._letters -= len(text)
        if self._letters < 0:
            raise too_much(f"{MOST_LETTERS:,} characters of styles, paths and text")
        return text
