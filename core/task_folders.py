"""The folders in which a user keeps tasks of their own."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

FOLDERS = "DESKPROOF_TASKS"
"""A variable of the environment, so that every child process has the same tasks."""


def task_folders() -> tuple[str, ...]:
    if not (listed := os.environ.get(FOLDERS)):
        return ()
    return tuple(dict.fromkeys(os.path.abspath(folder) for folder in listed.split(os.pathsep) if folder))


@contextmanager
def using_folders(folders: Iterable[str]) -> Iterator[None]:
    """Just these, as `task_folders` gave them, for the whole process. Afterwards it has those that it had before."""
    before = os.environ.pop(FOLDERS, None)
    try:
        if listed := os.pathsep.join(folders):
            os.environ[FOLDERS] = listed
        yield
    finally:
        os.environ.pop(FOLDERS, None)
        if before is not None:
            os.environ[FOLDERS] = before
