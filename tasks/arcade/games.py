"""The brief, the key and the world that the tasks of all games share."""

from typing import Any, TypeVar

from msgspec import Struct

from deskproof.apps.arcade.state import Arcade
from deskproof.core.language import Texts
from deskproof.core.ticks import TICK
from deskproof.fixtures import Rng, company, in_a_row
from deskproof.tasks.protocol import Answer, Scenario
from deskproof.tasks.timeline import Timeline

_CLOCK = Texts(
    "The game starts by itself when the app's clock has run for {start} seconds, and lasts {seconds} seconds at most. "
    "Input before the start does nothing. You have one try, and cannot pause or restart it.",
    "Play begins on its own after a countdown of {start} seconds, during which input is ignored, and ends no more than "
    "{seconds} seconds later. There is no pause button and no second try.",
    "After {start} seconds of countdown on the app's clock, in which nothing that you do counts, the game runs for up "
    "to {seconds} seconds. It cannot be paused or played again.",
    "You get a single game of at most {seconds} seconds, with no way to pause it. It opens unprompted once the app has "
    "counted down {start} seconds, and takes no input until then.",
)


class GameBrief(Struct, frozen=True):
    """A subclass implements `rules`."""

    start: int
    seconds: int
    target: int

    def rules(self) -> list[str]:
        """Four wordings, the plain one first. Each gives the game's rules, its points and the `target`."""
        raise NotImplementedError

    def text(self) -> str:
        return self._wordings()[0]

    def rewordings(self) -> list[str]:
        return self._wordings()[1:]

    @property
    def ticks(self) -> tuple[int, int]:
        """A game's `starts` and `ends`."""
        return self.start * 1000 // TICK, (self.start + self.seconds) * 1000 // TICK

    def _wordings(self) -> list[str]:
        clocks = (clock.format(start=self.start, seconds=self.seconds) for clock in _CLOCK)
        return [in_a_row(*parts) for parts in zip(self.rules(), clocks, strict=True)]


class GameKey(Struct, frozen=True):
    mark: int
    most: int


B = TypeVar("B", bound=GameBrief)


def game_scenario(rng: Rng, brief: B, game: Any, answer: Answer, *, most: int = 0) -> Scenario[B, GameKey]:
    """`most` is what earns the full score, if that is more than the target."""
    firm, line = company(rng), Timeline()
    line.window(game.starts * TICK, game.ends * TICK)
    world = Arcade(now=firm.now, me=firm.me, people={firm.me: firm.people[firm.me]}, game=game)
    return Scenario(brief, GameKey(brief.target, max(most, brief.target)), [world], answer, line)
