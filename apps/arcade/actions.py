"""The rules of the arcade, which hand each input to its game."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from deskproof.apps.arcade.blocks.rules import Blocks, MovePiece
from deskproof.apps.arcade.fruit.rules import Fruit, Slice
from deskproof.apps.arcade.game import Game
from deskproof.apps.arcade.pipes.rules import Pipes, UseCell
from deskproof.apps.arcade.snake.rules import Snake, Steer
from deskproof.apps.arcade.state import Arcade
from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.core.language import tr
from deskproof.core.rules import Refused, Rules

G = TypeVar("G", bound=Game)

RULES = Rules(INTERRUPTIONS)


def _played(state: Arcade, kind: type[G], move: Callable[[G], G]) -> Arcade:
    """Before the start and after the end, input does nothing. A refusal's message would lie over the board."""
    if not isinstance(state.game, kind):
        raise Refused(tr("That is not possible here."))
    return replace(state, game=move(state.game)) if state.playing else state


@RULES.add
def use_cell(state: Arcade, action: UseCell) -> Arcade:
    return _played(state, Pipes, lambda game: game.used(action.cell))


@RULES.add
def steer(state: Arcade, action: Steer) -> Arcade:
    return _played(state, Snake, lambda game: game.steered(action.way))


@RULES.add
def move_piece(state: Arcade, action: MovePiece) -> Arcade:
    return _played(state, Blocks, lambda game: game.handled(action.move, state.tick))


@RULES.add
def slice_through(state: Arcade, action: Slice) -> Arcade:
    return _played(state, Fruit, lambda game: game.sliced(action, state.tick))
