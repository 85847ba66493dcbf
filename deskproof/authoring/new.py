"""`new` and `new-app`: a first task or app, to be changed into one's own."""

import inspect
import os
import re
from collections.abc import Sequence
from importlib.resources import files
from types import ModuleType

from jinja2 import Template

from deskproof.checkers.changes import NOTHING_ELSE
from deskproof.core.catalog import app_names, spec_of
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.core.whole import whole_folder, write_output, write_whole
from deskproof.tasks.catalog import built_in_ids, elsewhere
from deskproof.tasks.loading import task_of
from deskproof.tasks.sources import NAME, NAME_RULE, in_folder, is_task_name
from deskproof.tasks.task import task_id

_TAKEN_BY_PYTEST = "conftest"
_TEMPLATE = "deskproof.authoring.app_template"
_APP_NAME = re.compile(r"[a-z][a-z0-9_-]{0,29}")
_OF_THE_GUEST_FOLDER = ("documents", "downloads", "pickups", "portal", "trial")


def new_task(id: str, app: str | Sequence[str], dir: StrPath = ".") -> str:
    """Writes a task that passes the audit into `dir`, which is made if need be. Gives its path.

    With several apps, the example of each is written beside the task as its part, such as `_acme_01_mail.py`.
    """
    stem = id.strip().lower().replace("-", "_")
    if not (id.isascii() and NAME.fullmatch(stem)):
        raise DeskproofError(f"{id!r} cannot be an id: it must be {NAME_RULE}, such as ACME-01.")
    if not is_task_name(stem) or stem == _TAKEN_BY_PYTEST:
        raise DeskproofError(f"{id!r} cannot be an id: {stem}.py would be taken for a test", "Choose one like ACME-01.")
    apps = dict.fromkeys(name.lower() for name in ([app] if isinstance(app, str) else app))
    sources = _sources(stem, {name: _example(name) for name in apps})
    _require_free(task_id(stem), os.fspath(dir))
    paths = [os.path.normpath(os.path.join(dir, f"{name}.py")) for name in sources]
    for path in filter(os.path.lexists, paths):
        raise DeskproofError(f"{path} cannot be written: a file is in the way", "Choose another id or folder.")
    for path, source in zip(paths, sources.values(), strict=True):
        write_output(path, source.encode())
    return paths[-1]


def _example(app: str) -> ModuleType:
    if (example := spec_of(app).example) is None:
        fix = f"Start from the app in which the work is done, then add {app} to the task's apps and worlds."
        raise DeskproofError(f"{app} is only read, so it has no example of a task", fix)
    return example.load()


def _sources(stem: str, examples: dict[str, ModuleType]) -> dict[str, str]:
    """By the name of a module, and the task itself last."""
    if not examples:
        raise DeskproofError("A task needs an app", f"Name one or more of {', '.join(app_names())}.")
    if len(examples) == 1:
        return {stem: inspect.getsource(*examples.values())}
    parts = {re.sub(r"\W", "_", app): task_of(example) for app, example in examples.items()}
    for app, part in zip(examples, parts.values(), strict=True):
        if part.about.apps != (app,) or part.about.timed or part.about.base:
            cause = f"The example of {app} is timed, is a variant or opens other apps, so it cannot be a part of a task"
            raise DeskproofError(cause, f"Give {app} alone.")
    template = files("deskproof.authoring.templates").joinpath("several_apps.py.j2").read_text("utf-8")
    whole = Template(template, trim_blocks=True).render(stem=stem, parts=parts, nothing_else=NOTHING_ELSE)
    return {f"_{stem}_{name}": inspect.getsource(part.module) for name, part in parts.items()} | {stem: whole}


def new_app(name: str, dir: StrPath) -> str:
    """Writes a package with a small app into `dir`, which must be new or empty. Gives the id of its first task."""
    stem = (name := name.lower()).replace("-", "_")
    if not (_APP_NAME.fullmatch(name) and is_task_name(f"{stem}_01")) or name in _OF_THE_GUEST_FOLDER:
        fix = "Give up to 30 ASCII letters, digits and hyphens, starting with a letter, such as `tickets`."
        raise DeskproofError(f"{name!r} cannot be the name of an app", fix)
    if name in app_names():
        raise DeskproofError(f"There is an app {name} already", "Choose another name.")
    _require_free(task := task_id(f"{stem}_01"), "")
    words = {_TEMPLATE: f"deskproof_{stem}", "checklist_01": f"{stem}_01", "checklist": name, "Checklist": name.title()}
    with whole_folder(dir) as folder:
        for file in (file for file in files(_TEMPLATE).iterdir() if file.name.endswith((".py", ".toml"))):
            path = f"{_TEMPLATE}/{file.name}" if file.name.endswith(".py") else file.name
            path, text = (
                re.sub("|".join(words), lambda it: words[it[0]], one) for one in (path, file.read_text("utf-8"))
            )
            write_whole(folder, path, text.encode())
    return task


def _require_free(id: str, folder: str) -> None:
    if id in built_in_ids():
        raise DeskproofError(f"{id} is a built-in task", "Choose an id with a prefix of your own, such as ACME-01.")
    in_folder.cache_clear()
    beside = in_folder(os.path.realpath(folder)).sources if os.path.isdir(folder) else ()
    for source in (*beside, *elsewhere()):
        if source.id == id:
            raise DeskproofError(f"There is a task {id} already, in {source.path}", "Choose another id.")
