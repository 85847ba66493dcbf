"""`task.json`, and opening a run folder by it."""

import os
from typing import Any, NamedTuple

import msgspec

from deskproof.core.canonical import digest
from deskproof.core.chain import RECOPY
from deskproof.core.errors import Damaged, DeskproofError, TooNew
from deskproof.core.folder import Folder, Missing, StrPath
from deskproof.core.guest_folder import read_value
from deskproof.core.records import Count
from deskproof.tasks.catalog import find_task
from deskproof.tasks.task import Task

TASK_FILE = "task.json"
_RECOPY = "The file was edited or damaged after it was written; copy it from where setup wrote it."
SIGNS = (TASK_FILE, *(f"{side}/{name}" for side in ("guest", "start") for name in ("launch.json", "brief.md")))
"""A folder with any of these is a run, though it has lost the rest: leaving it out would flatter a pass rate."""
LITTER = ("__MACOSX", ".git")
ARCHIVES = (".tar", ".tar.gz", ".tgz", ".zip")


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
        stored, version = getattr(self.file, part), self.file.version
        older = version < self.task.about.version
        if older and part == "key":
            stored = self.task.migrated_key(stored, version)
        try:
            return msgspec.convert(stored, getattr(self.task.parts, record))
        except msgspec.ValidationError as error:
            other = ", or write `migrate_key`" if part == "key" else ""
            fix = f"The run is of version {version}: give {record}'s new fields defaults{other}." if older else ""
            raise DeskproofError(f"`{part}` does not fit {self.task.id}: {error}", fix, file=TASK_FILE) from None


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVES)


def read_task_file(path: StrPath | Folder) -> TaskFile:
    run = path if isinstance(path, Folder) else Folder(path)
    try:
        if not run.root:
            raise Missing("")  # Or it would be taken for the working folder.
        return read_value(run, TASK_FILE, TaskFile)
    except Missing:
        if type(run) is Folder and not os.path.isdir(run.root):
            problem = "is not a folder" if os.path.exists(run.root) else "does not exist"
        else:
            problem = f"is not a run: it has no {TASK_FILE}"
        raise DeskproofError(f"{run.root} {problem}", "Give the folder that `deskproof setup` made.") from None
    except Damaged as damage:  # It is not evidence, so it was never in the agent's hands.
        raise DeskproofError.like(damage.but(fix=_RECOPY) if damage.fix == RECOPY else damage) from None


def open_run(path: StrPath | Folder, file: TaskFile | None = None, task: Task | None = None) -> Opened:
    """`task` stands in for the catalogue's, for one that is being written."""
    file = file or read_task_file(path)
    task = task or find_task(file.task)
    if file.version > task.about.version:
        raise TooNew.of(TASK_FILE, f"{task.id} version", file.version, task.about.version)
    task.require_stored_options(file.options)
    if file.digest != file.own_digest():
        raise DeskproofError("edited or damaged after setup", "Restore it from a copy of the run.", file=TASK_FILE)
    return Opened(path if isinstance(path, Folder) else Folder(path), file, task)
