"""The board of Fruit Slice, read from its pixels. Places are in the rules' hundredths of a cell."""

from typing import NamedTuple

from deskproof.apps.arcade.fruit.colours import SKINS
from deskproof.apps.arcade.fruit.rules import CELL, HEIGHT, RADIUS, WIDTH, Kind, Point
from deskproof.tasks.pages.arcade import ArcadePage
from deskproof.tasks.picture import Picture

_KINDS = {tuple(bytes.fromhex(colour[1:])): kind for kind, colour in SKINS.items()}
_STEP = 40
_GRID = [(x, y) for x in range(_STEP // 2, WIDTH, _STEP) for y in range(_STEP // 2, HEIGHT - RADIUS, _STEP)]


class Flying(NamedTuple):
    kind: Kind
    x: int
    y: int


class FruitPage(ArcadePage):
    span = WIDTH // CELL, HEIGHT // CELL

    def look(self) -> list[Flying]:
        return flying_in(self.board.pixels())

    def stroke(self, start: Point, end: Point) -> None:
        """In a straight line, which is kept within the board."""
        (x, y), (to_x, to_y) = ((min(max(a / WIDTH, 0), 1), min(max(b / HEIGHT, 0), 1)) for a, b in (start, end))
        box = self.board.box
        self.board.drag_by(round((to_x - x) * box.width), round((to_y - y) * box.height), (x, y))


def flying_in(picture: Picture) -> list[Flying]:
    """All that is whole, from the left."""
    patches: list[tuple[Kind, list[Point]]] = []
    for x, y in _GRID:
        if kind := _KINDS.get(picture.at(x / WIDTH, y / HEIGHT)):
            if not patches or x - patches[-1][1][0][0] > 2 * RADIUS:
                patches.append((kind, []))
            patches[-1][1].append((x, y))
    return [Flying(kind, *(sum(one) // len(one) for one in zip(*points, strict=True))) for kind, points in patches]
