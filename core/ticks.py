"""A world that moves by itself, a tick at a time. Where it stands follows from its inputs and their times alone."""

from typing import Self

from msgspec.structs import replace

from deskproof.core.office import OfficeState

TICK = 50
"""In milliseconds of the run's clock."""


class LiveState(OfficeState, frozen=True, kw_only=True):
    """Each journal entry first brings it to the entry's time, so the entry holds its tick and what came about by then.

    A subclass declares `tick`, and all that `moved` changes, as `bookkeeping`.
    """

    tick: int = 0

    def at(self, t: int) -> Self:
        return self if (tick := t // TICK) <= self.tick else replace(self.moved(tick), tick=tick)

    def moved(self, tick: int) -> Self:
        """With no input from `self.tick` to that later one. In one step or in several, the result must be the same.

        It uses integers alone, and takes no longer for an hour than until the world comes to rest.
        """
        return self
