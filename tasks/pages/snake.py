"""The board of Snake, read from its pixels."""

from itertools import product
from typing import NamedTuple

from deskproof.apps.arcade.grid import WAYS, Cell, Way
from deskproof.apps.arcade.snake import colours
from deskproof.apps.arcade.snake.rules import COLUMNS, FLOOR, ROWS, WALL, Maze
from deskproof.tasks.pages.arcade import ArcadePage

_INSIDE = list(product(range(1, COLUMNS - 1), range(1, ROWS - 1)))


class SnakeView(NamedTuple):
    head: Cell
    heading: Way
    body: frozenset[Cell]
    fruit: Cell


class SnakePage(ArcadePage):
    span = COLUMNS, ROWS

    def maze(self) -> Maze:
        picture, kinds = self.board.pixels(), {WALL: colours.WALL, **colours.PORTALS}

        def letter(x: int, y: int) -> str:
            """On a portal's ring, between the snake's ways across it."""
            return next((one for one, ink in kinds.items() if self.shows(picture, x + 0.79, y + 0.79, ink)), FLOOR)

        found = {cell: letter(*cell) for cell in _INSIDE}
        return tuple("".join(found.get((x, y), WALL) for x in range(COLUMNS)) for y in range(ROWS))

    def look(self) -> SnakeView | None:
        """None once the game is over, which dims the board."""
        picture = self.board.pixels()

        def having(colour: str, within: float = 0.5) -> list[Cell]:
            return [(x, y) for x, y in _INSIDE if self.shows(picture, x + within, y + within, colour)]

        if not (framed := having(colours.FRAME, 0.07)):
            return None
        x, y = framed[0]
        arrows = ((way, x + 0.5 + 0.62 * across, y + 0.5 + 0.62 * down) for way, (across, down) in WAYS.items())
        heading = next(way for way, *place in arrows if self.shows(picture, place[0], place[1], colours.FRAME))
        return SnakeView((x, y), heading, frozenset([(x, y), *having(colours.BODY)]), having(colours.FRUIT)[0])

    def steer(self, way: Way) -> None:
        self.press(way.title())
