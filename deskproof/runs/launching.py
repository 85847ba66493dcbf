"""`launch`, `stop` and `play`."""

import os
import secrets
import tempfile
import time
from collections.abc import Callable, Mapping

from deskproof.checkers.verdict import Verdict
from deskproof.core.folder import StrPath
from deskproof.core.guest_folder import guest_of
from deskproof.guest.launcher.advance import advance as advance_guest
from deskproof.guest.launcher.journal import running
from deskproof.guest.launcher.launch import Launched, launch as launch_guest, require_display
from deskproof.guest.launcher.stop import stop as stop_guest
from deskproof.runs.grading import check
from deskproof.runs.seeding import instance, read_salt, write_run
from deskproof.runs.task_file import Run
from deskproof.tasks.catalog import find_task


def launch(run: StrPath, *, env: Mapping[str, str] | None = None) -> list[Launched]:
    """Opens the apps.

    Returns once every window takes input. `env` replaces this process's environment, to choose a desktop.
    """
    return launch_guest(guest_of(run), env)


def stop(run: StrPath) -> list[str]:
    """Ends the apps and seals the journals. Returns the apps that were running."""
    return stop_guest(guest_of(run))


def advance(run: StrPath, seconds: float) -> float:
    """Moves a paused clock on. Returns its new reading in seconds, once the windows show what fell due."""
    return advance_guest(guest_of(run), seconds)


def play(
    task: str,
    seed: int | None = None,
    dir: StrPath | None = None,
    *,
    options: Mapping[str, str] | None = None,
    salt_file: StrPath | None = None,
    on_ready: Callable[[Run], object] = lambda run: print(run.brief),
) -> Verdict:
    """Shows a task, and grades it when a person closes a window. The run is kept, by default in a temporary folder.

    Once the windows are open, `on_ready` gets the run. For a timed task it gets it before they open.
    """
    made = instance(
        find_task(task), secrets.randbelow(10**6) if seed is None else seed, read_salt(salt_file), options or {}
    )
    require_display(os.environ)
    run = write_run(made, tempfile.mkdtemp(prefix="deskproof-play-") if dir is None else dir)
    guest = guest_of(run)
    try:
        if timed := made.scenario.timeline is not None:
            on_ready(run)  # Reading the brief must not use up the time.
        apps = [app.app for app in launch_guest(guest)]
        if not timed:
            on_ready(run)
        while running(guest, apps) == apps:
            time.sleep(0.1)
    finally:
        stop_guest(guest)
    return check(run)
