"""The board of Pipes, read from its pixels."""

from itertools import count, takewhile
from typing import NamedTuple

from deskproof.apps.arcade.grid import WAYS, Cell, Way, cells
from deskproof.apps.arcade.pipes import colours
from deskproof.apps.arcade.pipes.colours import SLOT_SIZE, TRAY_ROWS, slot
from deskproof.apps.arcade.pipes.rules import COLUMNS, DRAIN, EMPTY, PIECES, ROCK, ROWS, TANK, Tiles
from deskproof.core.language import tr_pattern
from deskproof.tasks.pages.arcade import ArcadePage

_MARKS = {ROCK: (colours.ROCK, 0.5, 0.5), TANK: (colours.TANK, 0.5, 0.28), DRAIN: (colours.DRAIN, 0.12, 0.5)}
"""A colour, and where in its cell it is."""
_PIECE_OF = {frozenset(sides): piece for piece, sides in PIECES.items()}


class PipesView(NamedTuple):
    tiles: Tiles
    tank: Cell
    spout: Way
    queue: str


class PipesPage(ArcadePage):
    span = COLUMNS, TRAY_ROWS + ROWS

    def await_level(self, number: int) -> float:
        """Gives the clock's reading at which its water comes."""
        waiting = tr_pattern("Level {number}: the water comes in {seconds} s", number=str(number))

        def shown() -> str | None:
            return next(
                (found["seconds"] for name in self.window.names("label") if (found := waiting.match(name))), None
            )

        return float(self.screen.wait_until(shown, f"level {number}", 60, every=0.5)) + self.screen.seconds

    def look(self) -> PipesView:
        """Before the water comes."""
        picture = self.board.pixels()

        def sides(x: float, y: float, size: float) -> frozenset[Way]:
            ends = ((way, x + 0.43 * size * across, y + 0.43 * size * down) for way, (across, down) in WAYS.items())
            return frozenset(way for way, across, down in ends if self.shows(picture, across, down, colours.BORE))

        def tile(x: int, y: int) -> str:
            marked = (
                one for one, (ink, across, down) in _MARKS.items() if self.shows(picture, x + across, y + down, ink)
            )
            return next(marked, None) or _PIECE_OF.get(sides(x + 0.5, y + 0.5, 1), EMPTY)

        tiles = tuple("".join(tile(x, TRAY_ROWS + y) for x in range(COLUMNS)) for y in range(ROWS))
        x, y = next(cell for cell, one in cells(tiles) if one == TANK)
        (spout,) = sides(x + 0.5, TRAY_ROWS + y + 0.5, 1)
        queue = takewhile(bool, (_PIECE_OF.get(sides(*slot(place), SLOT_SIZE), "") for place in count()))
        return PipesView(tiles, (x, y), spout, "".join(queue))

    def use(self, cell: Cell) -> None:
        self.click(cell[0] + 0.5, TRAY_ROWS + cell[1] + 0.5)
