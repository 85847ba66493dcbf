"""How a solution waits beside apps that run in their own processes."""

import time

from deskproof.core.clock import Clock
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_plan
from deskproof.guest.launcher.advance import advance, await_events

_GLANCE = 100


class Watch:
    def __init__(self, guest: Folder) -> None:
        timing = read_plan(guest).value.timing
        self._guest, self.now = guest, Clock(guest).now
        self._paused = timing is not None and timing.clock == "paused"

    def let_pass(self, most: int) -> None:
        if self._paused:
            due = await_events(self._guest)
            advance(self._guest, (most if due is None else min(most, due - self.now())) / 1000)
        else:
            time.sleep(min(most, _GLANCE) / 1000)

    def settle(self) -> None:
        """An action in one app moves a paused clock for all. What is read next must not depend on who noticed."""
        if self._paused:
            await_events(self._guest)
