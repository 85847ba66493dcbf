"""Moves a clock that does not run by itself: a paused one, or the one that stands in for real time offscreen."""

from deskproof.core import guest_folder as files
from deskproof.core.chain import Chain
from deskproof.core.clock import Clock
from deskproof.core.folder import Folder
from deskproof.core.pickups import Pickups
from deskproof.core.turns import append, turn


class Stepper:
    def __init__(self, guest: Folder) -> None:
        self._guest, self._plan, self._clock = guest, files.read_plan(guest), Clock(guest)
        self._end: Chain | None = None

    def step(self) -> int:
        """Gives the time of an action. That is the time which the window showed; the step comes after it."""
        with turn(self._guest):
            now = self._clock.now()
            self._move(now + self._clock.step)
        return now

    def advance(self, ms: int) -> int:
        """Gives the new reading."""
        with turn(self._guest):
            self._move(now := self._clock.now() + ms)
            self._end = append(self._guest, self._plan.digest, now, [("advance", {"ms": ms})], self._end)
        return now

    def _move(self, to: int) -> None:
        # A save in a pickup's own millisecond still counts.
        Pickups(self._guest, self._plan).pass_over(self._clock.now(), to - 1)
        self._clock.hold(to, self._clock.step)
