"""Ends the apps of a run and seals its journals."""

import os
import signal
from collections.abc import Mapping
from contextlib import suppress

from deskproof.core.clock import Clock
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.lock import TASKBAR_LOCK, TIMEKEEPER, Busy, app_lock, is_held, last_owner
from deskproof.core.platform import FINISH, KILL, process_space, time_limit, wait_for
from deskproof.core.turns import turn
from deskproof.guest.launcher.deaths import note_closed
from deskproof.guest.launcher.journal import LauncherJournal, running

_SECONDS = time_limit(90)
_INPUT_SECONDS = time_limit(20)


def stop(guest: Folder) -> list[str]:
    """Returns the apps that were running."""
    with LauncherJournal(guest) as launcher:
        apps = running(guest, launcher.apps)
        pids = {app: _pid(guest, app) for app in apps}
        _end_own(guest, {app: pid for app, pid in pids.items() if app not in launcher.documents})
        if kept_time := launcher.keeps_time():
            _end_timekeeper(guest)
        for app in (app for app in apps if app in launcher.documents):
            note_closed(guest, app)
            _send(pids[app], signal.SIGTERM)  # Its supervisor must close it, and clear up after it.
        at = Clock(guest).now() if launcher.timing else None
        _await_end(guest, {app: app_lock(app) for app in apps})
        _end_taskbar(guest)
        launcher.seal(was_running=bool(apps) or kept_time, left_open=apps, at=at)
    return apps


def _end_own(guest: Folder, pids: Mapping[str, int]) -> None:
    """An app holds nothing back from its journal, but input may be waiting for it. One that hangs is killed."""
    for app, pid in pids.items():
        note_closed(guest, app)  # With no signal for it, the app looks out for this.
        for number in (FINISH, signal.SIGCONT) if FINISH else ():
            _send(pid, number)
    wait_for(lambda: not running(guest, pids), _INPUT_SECONDS)
    for app in running(guest, pids):
        _send(pids[app], KILL)


def _send(pid: int, number: int) -> None:
    with suppress(ProcessLookupError):
        try:
            os.kill(pid, number)
        except PermissionError:
            raise DeskproofError(f"Process {pid} belongs to another user", "Stop the run as that user.") from None


def _end_timekeeper(guest: Folder) -> None:
    owner = last_owner(guest, TIMEKEEPER)
    if owner.space != process_space() or owner.pid <= 0:
        raise Busy("This run's clock is kept on another machine or in another container", "Stop it there.")
    with turn(guest):  # So that it is not in the middle of a pickup.
        _send(owner.pid, KILL)
        _await_end(guest, {"The timekeeper": TIMEKEEPER})


def _end_taskbar(guest: Folder) -> None:
    """It has no part in the evidence, so nothing that an agent did to it may keep the run from being sealed."""
    owner = last_owner(guest, TASKBAR_LOCK)
    if is_held(guest, TASKBAR_LOCK) and owner.space == process_space() and owner.pid > 0:
        with suppress(OSError):
            os.kill(owner.pid, KILL)
            wait_for(lambda: not is_held(guest, TASKBAR_LOCK), _INPUT_SECONDS)


def _pid(guest: Folder, app: str) -> int:
    owner = last_owner(guest, app_lock(app))
    if owner.space != process_space() or owner.pid <= 0:
        raise Busy(f"{app} runs on another machine or in another container", "Stop it there.")
    if owner.window is None:
        raise Busy(f"{app} is in use by process {owner.pid}, which `launch` did not start", "Wait for it to finish.")
    return owner.pid


def _await_end(guest: Folder, locks: Mapping[str, str]) -> None:
    def left() -> list[str]:
        return [name for name, lock in locks.items() if is_held(guest, lock)]

    if not wait_for(lambda: not left(), _SECONDS):
        raise DeskproofError(f"{', '.join(left())} did not end within {_SECONDS} s", "End it, and stop the run again.")
