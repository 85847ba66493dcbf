"""Who has an app or the launcher open. The system holds the lock, so a killed owner or a copied run has none."""

import os
import sys
import time
from collections.abc import Mapping

import msgspec

from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.flock import lock, unlock
from deskproof.core.folder import Folder
from deskproof.core.platform import process_space
from deskproof.core.records import Confinement

# The file is padded from the start, so that a fault can still be noted in it on a full disk.
_SIZE = 4096
LAUNCHER = "launcher.lock"
TIMEKEEPER = "timekeeper.lock"
TASKBAR_LOCK = "taskbar.lock"
_HELD = ".held.lock" if sys.platform == "win32" else ""
"""Windows lets nobody read a locked file, so there the lock is on another file than the owner's record."""
_DESKTOP = {"display": "DISPLAY", "xauthority": "XAUTHORITY", "bus": "DBUS_SESSION_BUS_ADDRESS"}


class Owner(msgspec.Struct, frozen=True, kw_only=True):
    failed: int = 0
    """1 after a fault. It comes first and keeps its width, so it can be set under a limit on the size of files."""
    pid: int = 0
    space: str = ""
    display: str | None = None
    xauthority: str | None = None
    bus: str | None = None
    window: int | None = None
    """Null while the window is not up, and for an app that runs offscreen inside another program."""
    shown: int = 0
    """The reading of a paused clock that a live window has painted."""
    confinement: Confinement | None = None
    fault: str | None = None
    reached: str | None = None
    """With a fault: the hash of the last entry that the app wrote."""
    file: int | None = None
    """The inode of the lock, which a copy of it does not have."""
    closed: bool = False
    death: str | None = None
    """Why it ended without being closed, if anybody saw."""

    def desktop(self) -> dict[str, str]:
        """The variables by which a program reaches the owner's desktop."""
        return {name: value for field, name in _DESKTOP.items() if (value := getattr(self, field))}


class Busy(DeskproofError):
    pass


def app_lock(app: str) -> str:
    return f"{app}/app.lock"


class Lock:
    def __init__(self, folder: Folder, name: str, busy: str) -> None:
        try:
            self._file = folder.open(name, os.O_RDWR | os.O_CREAT)
            self._held = folder.open(name + _HELD, os.O_RDWR | os.O_CREAT)
        except OSError as error:
            cause = f"{folder.label(name)} cannot be written: {error.strerror}"
            raise DeskproofError(cause, "Apps need a run that they can write to.") from None
        if not try_lock(self._held):
            self.close()
            raise Busy(busy)
        self._owner = Owner(pid=os.getpid(), space=process_space(), file=os.fstat(self._file).st_ino)
        self.note()

    def note(self, **facts: object) -> None:
        self._owner = msgspec.structs.replace(self._owner, **facts)
        self._write(self._owner)

    def note_window(self, window: int, env: Mapping[str, str]) -> None:
        self.note(window=window, **{field: env.get(name) for field, name in _DESKTOP.items()})

    def note_fault(self, fault: str, reached: str) -> None:
        if not self._write(msgspec.structs.replace(self._owner, failed=1, fault=fault, reached=reached)):
            self.note(failed=1)  # This also puts back what the short write spoiled.

    def _write(self, owner: Owner) -> bool:
        record = msgspec.json.encode(owner)
        try:
            os.lseek(self._file, 0, os.SEEK_SET)
            return os.write(self._file, record.ljust(_SIZE)) >= len(record)
        except OSError:
            return False  # The lock itself holds; the journal's own write will report the disk.

    def close(self) -> None:
        os.close(self._file)
        os.close(self._held)


def try_lock(descriptor: int) -> bool:
    """Waits for those who only look, and never for an owner."""
    deadline = time.monotonic() + 2
    while not _locked(descriptor, shared=False):
        if not _is_free(descriptor) or time.monotonic() > deadline:
            return False
        time.sleep(0.001)
    return True


def _is_free(descriptor: int) -> bool:
    """A shared lock, so that two who look at once do not take each other for the owner."""
    if free := _locked(descriptor, shared=True):
        unlock(descriptor)
    return free


def _locked(descriptor: int, *, shared: bool) -> bool:
    try:
        lock(descriptor, shared=shared)
    except BlockingIOError:
        return False
    except OSError as error:  # As on a file system that has no locks.
        raise DeskproofError(f"A file cannot be locked: {error.strerror}", "Use a folder on a local disk.") from None
    return True


def is_held(folder: Folder, name: str) -> bool:
    try:
        descriptor = folder.open(name + _HELD, os.O_RDONLY)
    except (OSError, Damaged):
        return False
    try:
        return not _is_free(descriptor)
    finally:
        os.close(descriptor)


def amend(folder: Folder, name: str, **facts: object) -> None:
    """Adds to what another process noted."""
    record = msgspec.json.encode(msgspec.structs.replace(last_owner(folder, name), **facts))
    with open(folder.open(name, os.O_WRONLY), "wb") as file:
        file.write(record.ljust(_SIZE))


def last_owner(folder: Folder, name: str) -> Owner:
    try:
        return msgspec.json.decode(folder.read(name, 1 << 20), type=Owner)
    except (Damaged, msgspec.DecodeError, UnicodeDecodeError):
        return Owner()
