"""Loads somebody's task, and says what its file lacks before any command trips over that."""

import os
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from msgspec import Struct

from deskproof.core.catalog import app_names, is_program
from deskproof.core.errors import DeskproofError
from deskproof.tasks.faults import task_error
from deskproof.tasks.protocol import About, parts_of
from deskproof.tasks.sources import TaskSource
from deskproof.tasks.task import Task

_FUNCTIONS = {
    "generate": "rng",
    "fits": "brief, *worlds",
    "check": "key, evidence",
    "allowed": "key",
    "solve": "screen, brief",
}


@cache
def loaded(source: TaskSource) -> Task:
    try:
        module = source.imported()
    except (Exception, SystemExit) as error:  # noqa: BLE001  Whatever the file raises must leave the other tasks alone.
        raise _not_loaded(error, source) from None
    task = task_of(module)
    task.family = os.path.basename(source.folder) if source.entry is None else task.family
    return task


def task_of(module: ModuleType) -> Task:
    if faults := list(_faults(module)):
        where = getattr(module, "__file__", None) or module.__name__
        raise DeskproofError(f"{where} is not a whole task: {'; '.join(faults)}", "`deskproof new` writes an example.")
    return Task.of(module)


def _faults(module: ModuleType) -> Iterator[str]:
    if isinstance(about := getattr(module, "TASK", None), About):
        yield from _of_about(about)
        if about.kind:
            return
    else:
        yield "it lacks `TASK = About(apps=(…))`"
    module = parts_of(module)
    for name in ("Brief", "Key"):
        record = getattr(module, name, None)
        if not (isinstance(record, type) and issubclass(record, Struct)):
            yield f"it lacks `class {name}(Struct, frozen=True)`"
        elif name == "Brief" and not callable(getattr(record, "text", None)):
            yield "its Brief lacks `def text(self)`"
    for name, parameters in _FUNCTIONS.items():
        if not callable(getattr(module, name, None)):
            yield f"it lacks `def {name}({parameters})`"


def _of_about(about: About) -> Iterator[str]:
    known = app_names()
    if not (isinstance(about.apps, tuple) and about.apps):
        yield f'TASK\'s apps must be a tuple of names, such as ("mail",) with its comma, and not {about.apps!r}'
    elif unknown := [app for app in about.apps if app not in known]:
        yield f"TASK names the app {unknown[0]!r}, and there are only {', '.join(known)}"
    elif len(set(about.apps)) < len(about.apps):
        yield "TASK names an app twice"
    elif about.interruptible and is_program(about.apps[0]):
        yield f"TASK is interruptible, but its first app, {about.apps[0]}, is an outside program and shows no prompt"
    if type(about.version) is not int or about.version < 1:
        yield f"TASK's version must be a whole number from 1, and not {about.version!r}"


def _not_loaded(error: BaseException, source: TaskSource) -> DeskproofError:
    lead = f"{source.id} cannot be loaded:"
    told = DeskproofError.like(task_error(error, lead, [source.folder], (source.path, None)))
    if isinstance(error, SyntaxError):
        fix = "Save it as UTF-8." if "null bytes" in error.msg or "codec" in error.msg else ""
        cause = f"{lead} {type(error).__name__}: {error.msg}"
        return DeskproofError(cause, fix, file=error.filename or source.path, line=error.lineno)
    if isinstance(error, DeskproofError):
        return told.but(cause=f"{lead} {error}")
    if isinstance(error, ModuleNotFoundError) and os.path.exists(os.path.join(source.folder, f"{error.name}.py")):
        return told.but(fix=f"For a file beside the task, write `from . import {error.name}`.")
    return told
