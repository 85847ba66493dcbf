"""`new`: a first task, to be changed into one's own."""

import os
from importlib.resources import files

from deskproof.apps.catalog import APPS, PROGRAMS
from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import StrPath
from deskproof.apps.journal.whole import write_output
from deskproof.tasks.catalog import built_in_ids, elsewhere
from deskproof.tasks.sources import NAME, NAME_RULE, in_folder, is_task_name
from deskproof.tasks.task import task_id

_TAKEN_BY_PYTEST = "conftest"


def new_task(id: str, app: str, dir: StrPath = ".") -> str:
    """Writes a task that passes the audit into `dir`, which is made if need be. Gives its path."""
    stem = id.strip().lower().replace("-", "_")
    if not (id.isascii() and NAME.fullmatch(stem)):
        raise DeskproofError(f"{id!r} cannot be an id: it must be {NAME_RULE}, such as ACME-01.")
    if not is_task_name(stem) or stem == _TAKEN_BY_PYTEST:
        raise DeskproofError(f"{id!r} cannot be an id: {stem}.py would be taken for a test. Choose one like ACME-01.")
    if (app := app.lower()) not in (*APPS, *PROGRAMS):
        raise DeskproofError(f"There is no app {app!r}. Use one of {', '.join((*APPS, *PROGRAMS))}.")
    _require_free(task_id(stem), os.fspath(dir))
    path = os.path.normpath(os.path.join(dir, f"{stem}.py"))
    source = files("deskproof.authoring.templates").joinpath(f"{app}.py").read_bytes()
    if os.path.lexists(path):
        raise DeskproofError(f"{path} cannot be written: a file is in the way. Choose another id or folder.")
    write_output(path, source)
    return path


def _require_free(id: str, folder: str) -> None:
    if id in built_in_ids():
        raise DeskproofError(f"{id} is a built-in task. Choose an id with a prefix of your own, such as ACME-01.")
    in_folder.cache_clear()
    beside = in_folder(os.path.realpath(folder)).sources if os.path.isdir(folder) else ()
    for source in (*beside, *elsewhere()):
        if source.id == id:
            raise DeskproofError(f"There is a task {id} already, in {source.path}. Choose another id.")
