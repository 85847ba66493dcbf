"""`task.json`, and opening a run folder by it."""

import os
from typing import Any, NamedTuple

import msgspec

from deskproof.apps.errors import Damaged, DeskproofError, TooNew
from deskproof.apps.journal.canonical import digest
from deskproof.apps.journal.folder import Folder, Missing, StrPath
from deskproof.apps.journal.guest import read_stored
from deskproof.apps.journal.records import Count
from deskproof.tasks.catalog import find_task
from deskproof.tasks.task import Task

TASK_FILE = "task.json"


class TaskFile(msgspec.Struct, frozen=True):
    """What a run is an instance of. It stays with the grader: it holds the seed and the key."""

    format: int
    task: str
    version: int
    seed: Count
    salt_id: str | None
    options: dict[str, str]
    brief: str
    facts: dict[str, Any]
    key: dict[str, Any]
    start: dict[str, str]
    """The digest of each file that setup wrote as evidence, by its name within `start/`."""
    digest: str = ""
    """Of the fields that decide a verdict, so that damage to them cannot pass for a grade."""

    def own_digest(self) -> str:
        return digest([self.task, self.version, self.options, self.key, self.start])


class Run(msgspec.Struct, frozen=True):
    """What `setup` made. It can stand wherever the path of a run is wanted."""

    path: str
    task: str
    seed: int
    brief: str

    def __fspath__(self) -> str:
        return self.path


class Opened(NamedTuple):
    folder: Folder
    file: TaskFile
    task: Task

    def typed(self, part: str, record: str) -> Any:
        """`facts` as the task's Brief, or `key` as its Key."""
        try:
            return msgspec.convert(getattr(self.file, part), getattr(self.task.module, record))
        except msgspec.ValidationError as error:
            raise DeskproofError(f"{TASK_FILE}: `{part}` does not fit {self.task.id}: {error}.") from None


def read_task_file(path: StrPath) -> TaskFile:
    if not os.path.isdir(path):
        problem = "is not a folder" if os.path.exists(path) else "does not exist"
        raise DeskproofError(f"{os.fspath(path)} {problem}. Give the folder that `deskproof setup` made.")
    try:
        return read_stored(Folder(path), TASK_FILE, TaskFile).value
    except Missing:
        raise DeskproofError(
            f"{os.fspath(path)} is not a run: it has no {TASK_FILE}. Give the folder that `deskproof setup` made."
        ) from None
    except Damaged as damage:
        raise DeskproofError(str(damage).replace("from the guest again", "from where setup wrote it")) from None


def open_run(path: StrPath, file: TaskFile | None = None, task: Task | None = None) -> Opened:
    """`task` stands in for the catalogue's, for one that is being written."""
    file = file or read_task_file(path)
    task = task or find_task(file.task)
    if file.version > task.about.version:
        raise TooNew(TASK_FILE, f"{task.id} version", file.version, task.about.version)
    task.require_options(file.options)
    if file.digest != file.own_digest():
        raise DeskproofError(f"{TASK_FILE}: edited or damaged after setup. Restore it from a copy of the run.")
    return Opened(Folder(path), file, task)
