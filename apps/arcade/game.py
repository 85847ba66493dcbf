"""What the record of every game has. Its times are ticks of the run's clock."""

from typing import Literal, Self

from msgspec.structs import replace

from deskproof.core.state import Record

Ending = Literal["finished", "lost", "time"]
"""There is nothing left to play, the player has made a fatal move, or the time is up."""


class Game(Record, frozen=True, kw_only=True, tag_field="kind"):
    """A subclass has a `tag`, implements `moved`, and has a method for each of its inputs."""

    rules: Literal[1] = 1
    starts: int
    """Input counts from this tick on."""
    ends: int
    """The time is up at this tick, once its move has been made."""
    target: int
    """The points that win."""
    points: int = 0
    ending: Ending | None = None
    ended: int | None = None

    def moved(self, since: int, tick: int) -> Self:
        """Plays the ticks after `since`, up to and with `tick`. Both lie within the game, which is not over."""
        raise NotImplementedError

    def over(self, ending: Ending, tick: int) -> Self:
        return replace(self, ending=ending, ended=tick)
