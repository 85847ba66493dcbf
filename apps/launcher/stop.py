"""Ends the apps of a run and seals its journals."""

import os
import signal
import time
from collections.abc import Mapping
from contextlib import suppress

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder
from deskproof.apps.launcher.clock import Clock
from deskproof.apps.launcher.deaths import note_closed
from deskproof.apps.launcher.lock import TIMEKEEPER, Busy, app_lock, is_held, last_owner
from deskproof.apps.launcher.logbook import Logbook, running
from deskproof.apps.launcher.platform import patient, process_space
from deskproof.apps.launcher.turns import turn

_SECONDS = patient(90)


def stop(guest: Folder) -> list[str]:
    """Returns the apps that were running."""
    with Logbook(guest) as logbook:
        apps = running(guest, logbook.apps)
        pids = [_pid(guest, app) for app in apps]
        if kept_time := logbook.keeps_time():
            _end_timekeeper(guest)
        for app, pid in zip(apps, pids, strict=True):
            note_closed(guest, app)
            # An app holds nothing back from its journal, and SIGKILL also ends one that is hung or suspended.
            # An outside program's supervisor must close it, and clear up after it.
            _end(pid, gently=app in logbook.documents)
        at = Clock(guest).now() if logbook.timing else None
        _await_end(guest, {app: app_lock(app) for app in apps})
        logbook.seal(was_running=bool(apps) or kept_time, left_open=apps, at=at)
    return apps


def _end(pid: int, *, gently: bool = False) -> None:
    with suppress(ProcessLookupError):
        try:
            os.kill(pid, signal.SIGTERM if gently else getattr(signal, "SIGKILL", signal.SIGTERM))
        except PermissionError:
            raise DeskproofError(f"Process {pid} belongs to another user. Stop the run as that user.") from None


def _end_timekeeper(guest: Folder) -> None:
    owner = last_owner(guest, TIMEKEEPER)
    if owner.space != process_space() or owner.pid <= 0:
        raise Busy("This run's clock is kept on another machine or in another container. Stop it there.")
    with turn(guest):  # So that it is not in the middle of a pickup.
        _end(owner.pid)
        _await_end(guest, {"The timekeeper": TIMEKEEPER})


def _pid(guest: Folder, app: str) -> int:
    owner = last_owner(guest, app_lock(app))
    if owner.space != process_space() or owner.pid <= 0:
        raise Busy(f"{app} runs on another machine or in another container. Stop it there.")
    if owner.window is None:
        raise Busy(f"{app} is in use by process {owner.pid}, which `launch` did not start. Wait for it to finish.")
    return owner.pid


def _await_end(guest: Folder, locks: Mapping[str, str]) -> None:
    deadline = time.monotonic() + _SECONDS
    while left := [name for name, lock in locks.items() if is_held(guest, lock)]:
        if time.monotonic() > deadline:
            raise DeskproofError(f"{', '.join(left)} did not end within {_SECONDS} s. End it, and stop the run again.")
        time.sleep(0.002)
