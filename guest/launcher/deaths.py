"""Tells an app that died from one that was closed. A killed process says nothing, so it is the closed one that does."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from deskproof.core.chain import Chain
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.lock import Lock, amend, app_lock, is_held, last_owner
from deskproof.core.platform import ended_by, wait_for
from deskproof.core.records import Died
from deskproof.guest.x11.authority import NO_DISPLAY, connect

_REAP_SECONDS = 5
_UNSEEN = "it was killed, or it crashed"


def deaths(guest: Folder, apps: Iterable[str]) -> list[Died]:
    """Those whose window was up, and whose process is gone with no word that it was closed."""
    found = []
    for app in (app for app in apps if not is_held(guest, app_lock(app))):
        owner = last_owner(guest, app_lock(app))
        with suppress(OSError):
            # The copy of a run that is under way has the same words in another file.
            is_own = owner.file == os.stat(guest.path(app_lock(app))).st_ino
            if is_own and owner.window is not None and not owner.closed:
                found.append(Died(app, owner.death or _UNSEEN))
    return found


def unrecorded_deaths(guest: Folder, apps: Iterable[str], launcher: Chain) -> list[Died]:
    open_apps = set()
    for entry in launcher.entries:
        if entry.action == "ready":
            open_apps.add(str(entry.args.get("app")))
        elif entry.action == "stopped":
            open_apps.clear()
    return deaths(guest, (app for app in apps if app in open_apps))


def await_causes(guest: Folder, apps: Sequence[str]) -> None:
    """For the process that launched them, where another thread is about to learn how they ended."""
    wait_for(lambda: all(one.cause != _UNSEEN for one in deaths(guest, apps)), _REAP_SECONDS, 0.005)


def note_closed(guest: Folder, app: str) -> None:
    """For somebody else who ends it on purpose."""
    with suppress(OSError, Damaged):
        amend(guest, app_lock(app), closed=True)


def note_status(guest: Folder, app: str, pid: int, status: int) -> None:
    """For the parent of an app's process, which alone learns how it ended."""
    owner = last_owner(guest, app_lock(app))
    if owner.pid == pid and not owner.closed and owner.death is None:
        with suppress(OSError, Damaged):
            amend(guest, app_lock(app), death=ended_by(status))


def note_exit(lock: Lock, env: Mapping[str, str]) -> None:
    """For a process that ends by itself. While its X server lives, it was closed, or cut off as by `xkill`."""
    try:
        connect(env).close()
    except NO_DISPLAY:
        lock.note(death="its X server went away")
    else:
        lock.note(closed=True)
