"""Ends the apps of a run and seals its journals."""

import os
import signal
import time
from collections.abc import Sequence
from contextlib import suppress

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder
from deskproof.apps.launcher.lock import Busy, app_lock, last_owner
from deskproof.apps.launcher.logbook import Logbook, running
from deskproof.apps.launcher.platform import patient, process_space

_SECONDS = patient(40)


def stop(guest: Folder) -> list[str]:
    """Returns the apps that were running."""
    with Logbook(guest) as logbook:
        apps = running(guest, logbook.apps)
        pids = [_pid(guest, app) for app in apps]
        for app, pid in zip(apps, pids, strict=True):
            # An app holds nothing back from its journal, and SIGKILL also ends one that is hung or suspended.
            # An outside program's supervisor must close it, and clear up after it.
            gently = app in logbook.documents or not hasattr(signal, "SIGKILL")
            with suppress(ProcessLookupError):
                try:
                    os.kill(pid, signal.SIGTERM if gently else signal.SIGKILL)
                except PermissionError:
                    raise DeskproofError(f"Process {pid} belongs to another user. Stop the run as that user.") from None
        _await_end(guest, apps)
        logbook.seal(was_running=bool(apps), left_open=apps)
    return apps


def _pid(guest: Folder, app: str) -> int:
    owner = last_owner(guest, app_lock(app))
    if owner.space != process_space() or owner.pid <= 0:
        raise Busy(f"{app} runs on another machine or in another container. Stop it there.")
    if owner.window is None:
        raise Busy(f"{app} is in use by process {owner.pid}, which `launch` did not start. Wait for it to finish.")
    return owner.pid


def _await_end(guest: Folder, apps: Sequence[str]) -> None:
    deadline = time.monotonic() + _SECONDS
    while left := running(guest, apps):
        if time.monotonic() > deadline:
            raise DeskproofError(f"{', '.join(left)} did not end within {_SECONDS} s. End it, and stop the run again.")
        time.sleep(0.002)
