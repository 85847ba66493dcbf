"""The process that keeps a real-time run going while its apps are closed, and takes its pickups. `stop` ends it."""

import sys
import time
from contextlib import closing

from deskproof.core import guest_folder as files
from deskproof.core.clock import Clock
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.lock import LAUNCHER, TIMEKEEPER, Lock, is_held
from deskproof.core.pickups import Pickups
from deskproof.core.turns import append, turn
from deskproof.guest.launcher.children import announce_window, assignment
from deskproof.guest.launcher.journal import running

_IDLE, _WATCHFUL = 0.25, 0.01


def _keep(guest: Folder) -> None:
    plan, clock = files.read_plan(guest), Clock(guest)
    assert plan.value.timing is not None
    while is_held(guest, LAUNCHER) and not clock.runs:
        time.sleep(_WATCHFUL)
    with turn(guest):
        pickups = Pickups(guest, plan)
    last_open = clock.now()
    # Its own lock is free only if the file is gone, which is to say that the run was deleted or moved.
    while clock.runs and is_held(guest, TIMEKEEPER):
        now = clock.now()
        if pickups.next is not None and pickups.next < now:
            with turn(guest):
                now = clock.now()
                pickups.take(now - 1, now)
        pickups.watch(now)
        if running(guest, plan.value.apps) or is_held(guest, LAUNCHER):
            last_open = now
        elif now - last_open > plan.value.timing.length:
            # Nothing more can fall due, so a run that nobody stops leaves no process behind.
            with turn(guest):
                append(guest, plan.digest, now, [("ran_out", {})])
            return
        time.sleep(_WATCHFUL if pickups.next is not None and clock.real_ms(pickups.next - now) < 1000 else _IDLE)


def main() -> int:
    _, guest = assignment()
    try:
        with closing(Lock(guest, TIMEKEEPER, "This run has a timekeeper already.")):
            announce_window(0)
            _keep(guest)
    except (DeskproofError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
