"""Lets a forked worker go on in a copy of its run, though its apps hold the run's files open and know its path."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from deskproof.core.folder import Folder
from deskproof.core.lock import amend, try_lock
from deskproof.parallel.worker import CAN_FORK

_OWN = "/proc/self/fd"


@contextmanager
def movable(path: str) -> Iterator[Folder]:
    """Its path leads through a descriptor, which `move_to` can point elsewhere."""
    if not CAN_FORK:
        yield Folder(path)
        return
    descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield Folder(f"{_OWN}/{descriptor}")
    finally:
        os.close(descriptor)


def move_to(folder: Folder, copy: str) -> None:
    """From now on the folder is its copy, and so is each file that is open in it."""
    import fcntl

    before = os.readlink(folder.root)
    for number, target in _open_files().items():
        if target == "anon_inode:[eventfd]":  # Qt wakes itself through one, and would wake the original.
            _replace(number, os.eventfd(1, os.EFD_NONBLOCK))
        elif target == before or target.startswith(f"{before}/"):
            name = target.removeprefix(before).lstrip("/")
            _replace(number, os.open(os.path.join(copy, name), fcntl.fcntl(number, fcntl.F_GETFL)))
            if name.endswith(".lock") and try_lock(number):
                amend(Folder(copy), name, pid=os.getpid(), file=os.fstat(number).st_ino)


def _open_files() -> dict[int, str]:
    found = {}
    for number in os.listdir(_OWN):
        with suppress(FileNotFoundError):  # That of the listing itself.
            found[int(number)] = os.readlink(f"{_OWN}/{number}")
    return found


def _replace(number: int, by: int) -> None:
    os.dup2(by, number, inheritable=False)
    os.close(by)
