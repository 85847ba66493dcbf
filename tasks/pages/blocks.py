"""The board of Falling Blocks, read from its pixels."""

from typing import NamedTuple

from deskproof.apps.arcade.blocks.colours import CORNER, PIECES, SPAN
from deskproof.apps.arcade.blocks.rules import COLUMNS, EMPTY, ROWS, Move, Well
from deskproof.tasks.pages.arcade import ArcadePage

_LETTERS = {tuple(bytes.fromhex(colour[1:])): letter for letter, colour in PIECES.items()}
_KEYS: dict[Move, str] = {"left": "Left", "right": "Right", "turn": "Up", "lower": "Down", "drop": "Space"}


class BlocksView(NamedTuple):
    well: Well
    letter: str
    """Of the falling piece."""


class BlocksPage(ArcadePage):
    span = SPAN

    def look(self) -> BlocksView | None:
        """The piece must still be above the stack. None once the game is over, which dims the board."""
        picture = self.board.pixels()
        middles = ((CORNER[0] + x + 0.5, CORNER[1] + y + 0.5) for y in range(ROWS) for x in range(COLUMNS))
        cells = [_LETTERS.get(picture.at(x / SPAN[0], y / SPAN[1]), EMPTY) for x, y in middles]
        if not (piece := [at for at, letter in enumerate(cells) if letter != EMPTY][:4]):
            return None
        stack = "".join(cells[piece[-1] + 1 :]).rjust(len(cells), EMPTY)
        return BlocksView(tuple(stack[at : at + COLUMNS] for at in range(0, len(cells), COLUMNS)), cells[piece[0]])

    def make(self, *moves: Move) -> None:
        self.press(*(_KEYS[move] for move in moves))
