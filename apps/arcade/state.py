"""The arcade, which has one game in each run."""

from typing import ClassVar, Self

from msgspec.structs import replace

from deskproof.apps.arcade.blocks.rules import Blocks
from deskproof.apps.arcade.fruit.rules import Fruit
from deskproof.apps.arcade.pipes.rules import Pipes
from deskproof.apps.arcade.snake.rules import Snake
from deskproof.core.ticks import LiveState


class Arcade(LiveState, frozen=True, kw_only=True):
    app: ClassVar[str] = "arcade"
    bookkeeping: ClassVar[tuple[str, ...]] = ("tick", "game")

    game: Blocks | Fruit | Pipes | Snake

    @property
    def playing(self) -> bool:
        return self.tick >= self.game.starts and not self.game.ending

    def moved(self, tick: int) -> Self:
        game = self.game
        if game.ending or tick <= game.starts:
            return self
        game = game.moved(max(self.tick, game.starts), min(tick, game.ends))
        return replace(self, game=game if game.ending or tick < game.ends else game.over("time", game.ends))
