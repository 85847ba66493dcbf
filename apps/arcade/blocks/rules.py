"""A piece falls a row at a time until it sets, and each row that it fills is cleared."""

from typing import Literal, Self

from msgspec.structs import replace

from deskproof.apps.arcade.blocks.pieces import shape, side
from deskproof.apps.arcade.game import Game
from deskproof.apps.arcade.grid import Cell
from deskproof.core.rules import Action
from deskproof.core.state import Record

COLUMNS, ROWS = 10, 20
FALL = 10
"""Ticks from a piece's coming, or from its last step down, to its next."""
PREVIEW = 3
EMPTY = "."

Well = tuple[str, ...]
"""Row by row from the top. A filled cell has the letter of the piece that set there."""
Move = Literal["left", "right", "turn", "lower", "drop"]

EMPTY_WELL: Well = (EMPTY * COLUMNS,) * ROWS
_ASIDE = 0, -1, 1, -2, 2
"""The columns by which a piece gives way, if it has no room to turn where it is."""


class MovePiece(Action, frozen=True):
    move: Move


class Piece(Record, frozen=True):
    letter: str
    x: int
    y: int = 0
    """Of its square's top left corner."""
    turns: int = 0

    @classmethod
    def new(cls, letter: str) -> Self:
        return cls(letter, (COLUMNS - side(letter)) // 2)

    @property
    def cells(self) -> list[Cell]:
        return [(self.x + x, self.y + y) for x, y in shape(self.letter, self.turns)]

    def shifted(self, across: int, down: int) -> Self:
        return replace(self, x=self.x + across, y=self.y + down)

    def fits(self, well: Well) -> bool:
        return all(0 <= x < COLUMNS and y < ROWS and well[y][x] == EMPTY for x, y in self.cells)

    def landed(self, well: Well) -> Self:
        piece = self
        while (lower := piece.shifted(0, 1)).fits(well):
            piece = lower
        return piece


class Blocks(Game, frozen=True, kw_only=True, tag="blocks"):
    letters: str
    """Of the pieces, in the order in which they come. There are more than the well and the target can take."""
    placed: int = 0
    well: Well = EMPTY_WELL
    piece: Piece
    falls: int
    """The tick of its next step down."""
    cleared: tuple[int, ...] = ()
    """The rows that went at `cleared_at`."""
    cleared_at: int = 0

    @property
    def coming(self) -> str:
        return self.letters[self.placed + 1 :][:PREVIEW]

    def handled(self, move: Move, tick: int) -> Self:
        piece = self.piece
        if move == "drop":
            return self._set(piece.landed(self.well), tick)
        if move == "lower":
            return self._lowered(tick) or self
        if move == "turn":
            turned = replace(piece, turns=(piece.turns + 1) % 4)
            tries = [turned.shifted(by, 0) for by in _ASIDE if 2 * abs(by) <= side(piece.letter)]
        else:
            tries = [piece.shifted(-1 if move == "left" else 1, 0)]
        return replace(self, piece=next((one for one in tries if one.fits(self.well)), piece))

    def moved(self, since: int, tick: int) -> Self:
        game = self
        while game.falls <= tick and not game.ending:
            game = game._lowered(game.falls) or game._set(game.piece, game.falls)
        return game

    def _lowered(self, tick: int) -> Self | None:
        lower = self.piece.shifted(0, 1)
        return replace(self, piece=lower, falls=tick + FALL) if lower.fits(self.well) else None

    def _set(self, piece: Piece, tick: int) -> Self:
        rows = list(self.well)
        for x, y in piece.cells:
            rows[y] = rows[y][:x] + piece.letter + rows[y][x + 1 :]
        full = tuple(y for y, row in enumerate(rows) if EMPTY not in row)
        well = (*EMPTY_WELL[: len(full)], *(row for row in rows if EMPTY in row))
        game = replace(self, well=well, placed=self.placed + 1, piece=Piece.new(self.coming[0]), falls=tick + FALL)
        if full:
            game = replace(game, points=self.points + len(full), cleared=full, cleared_at=tick)
        if game.points >= game.target:
            return game.over("finished", tick)
        return game if game.piece.fits(well) else game.over("lost", tick)
