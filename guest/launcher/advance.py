"""`advance`: lets time pass in a run whose clock is paused."""

import time

from deskproof.core import guest_folder as files
from deskproof.core.catalog import app_spec
from deskproof.core.clock import Clock
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.lock import app_lock, last_owner
from deskproof.core.platform import time_limit
from deskproof.core.schedule import follow
from deskproof.core.stepping import Stepper
from deskproof.guest.launcher.journal import LauncherJournal, running

MOST_SECONDS = 86_400
_SECONDS = time_limit(30)


def advance(guest: Folder, seconds: float) -> float:
    """Returns the clock's new reading in seconds, once the open windows show what fell due."""
    ms = milliseconds(seconds)
    with LauncherJournal(guest) as launcher:
        if launcher.timing is None:
            raise DeskproofError("This run's task is not timed, so it has no clock to advance.")
        if launcher.timing.clock != "paused":
            raise DeskproofError("This run's clock runs in real time", "Set one up with `--set clock=paused`.")
        launcher.go_on()
        now = Stepper(guest).advance(ms)
        await_events(guest)
    return now / 1000


def milliseconds(seconds: float) -> int:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 <= seconds <= MOST_SECONDS:
        raise DeskproofError(f"Time moves on by 0 to {MOST_SECONDS:,} seconds at once, not by {seconds!r}.")
    return round(seconds * 1000)


def await_events(guest: Folder) -> int | None:
    """Returns when each open window has journaled every event that is due, and a live one has painted the moment.

    Gives the time of the next event, if any.
    """
    upcoming = []
    plan, now, deadline = files.read_plan(guest).value, Clock(guest).now(), time.monotonic() + _SECONDS
    for app in plan.journaled:
        world = files.read_world(guest, app)
        while running(guest, [app]) and (owner := last_owner(guest, app_lock(app))).window and not owner.failed:
            if owner.shown >= now or not app_spec(app).live:
                due = follow(world.value.script, files.read_journal(guest, files.journal_file(app), world.digest)).next
                if due is None or due[0] > now:
                    upcoming += [due[0]] if due else []
                    break
            if time.monotonic() > deadline:
                raise DeskproofError(f"The clock has moved, but {app} did not follow within {_SECONDS} s. Is it hung?")
            time.sleep(0.005)
    return min(upcoming, default=None)
