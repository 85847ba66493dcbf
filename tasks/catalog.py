"""Finds tasks by the names of their files, so that adding one needs no list.

An id is only ever looked up, among the built-in tasks, the folders that the user named and the installed packages. So a
run, which names its task by id, cannot choose any other code.
"""

import os
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib import import_module

from deskproof.core.errors import DeskproofError, TaskLeftOut
from deskproof.core.folder import StrPath
from deskproof.core.task_folders import FOLDERS, task_folders
from deskproof.tasks.loading import loaded
from deskproof.tasks.sources import FoundTasks, TaskSource, in_folder, in_packages
from deskproof.tasks.task import Task, task_id

SUITES = {"cdb": ("MB-", "IR-", "CDB-"), "work": ("WORK-",), "live": ("LIVE-",), "learn": ("LEARN-",), "all": ("",)}
"""How the ids of a suite's tasks begin."""
_NO_FAMILIES = "days", "errands", "pages"


@cache
def _modules() -> dict[str, str]:
    here = os.path.dirname(__file__)
    families = [
        name for name in os.listdir(here) if name not in _NO_FAMILIES and os.path.isdir(os.path.join(here, name))
    ]
    return {
        task_id(name[:-3]): f"{__package__}.{family}.{name[:-3]}"
        for family in sorted(families)
        for name in sorted(os.listdir(os.path.join(here, family)))
        if name.endswith(".py") and name[:-3].isidentifier() and name[-4].isdigit()
    }


def built_in_ids() -> list[str]:
    return list(_modules())


def task_ids() -> list[str]:
    """The built-in tasks first. What cannot be loaded is left out, with a TaskLeftOut warning."""
    found, ids = _everywhere(), built_in_ids()
    problems = [problem for one in found for problem in one.problems]
    for name, sources in _by_id(tuple(found)).items():
        try:
            loaded(_the_one(sources))
            ids.append(name)
        except DeskproofError as error:
            problems.append(str(error))
    for problem in problems:
        warnings.warn(problem, TaskLeftOut, stacklevel=2)
    for source in (source for one in _in_folders() for source in one.sources):
        if source.id in _modules() and source.id in ids:
            ids.remove(source.id)
    return ids


def find_task(name: str) -> Task:
    if source := source_of(name):
        return loaded(source)
    return Task.of(import_module(_modules()[task_id(name.strip())]))


def named_tasks(names: Iterable[str]) -> list[Task]:
    """Each name is an id, or that of a suite. A task that is named twice comes once."""
    ids: list[str] = []
    for name in names:
        starts = SUITES.get(name.lower())
        ids += [one for start in starts for one in built_in_ids() if one.startswith(start)] if starts else [name]
    return list({task.id: task for task in map(find_task, ids)}.values())


def source_of(name: str) -> TaskSource | None:
    """None for a built-in task."""
    wanted = task_id(name.strip())
    if wanted in _modules():
        rivals = _by_id(tuple(_in_folders())).get(wanted) if os.environ.get(FOLDERS) else None
        return _the_one(rivals) if rivals else None
    if sources := _by_id(tuple(_everywhere())).get(wanted):
        return _the_one(sources)
    in_folder.cache_clear()  # The file may be newer than this process.
    if sources := _by_id(tuple(found := _everywhere())).get(wanted):
        return _the_one(sources)
    raise DeskproofError(_missing(name, found))


def elsewhere() -> list[TaskSource]:
    """The tasks of folders and packages, whether or not they can be loaded."""
    return [source for found in _everywhere() for source in found.sources]


def add_tasks(dir: StrPath) -> list[str]:
    """Makes a folder's tasks known to this process and to those that it starts from now on. Gives their ids."""
    if not os.fspath(dir):
        raise DeskproofError("The folder of tasks has an empty name", "Give one, such as `.`.")
    if os.pathsep in (folder := os.path.realpath(dir)):
        raise DeskproofError(
            f"{folder} cannot be a folder of tasks: its path has a {os.pathsep!r}", "Move or rename it."
        )
    in_folder.cache_clear()
    if not any(found := in_folder(folder)):
        raise DeskproofError(
            f"{folder} holds no task", "Give the folder that has the tasks' .py files; `deskproof new` writes one."
        )
    os.environ[FOLDERS] = os.pathsep.join(dict.fromkeys((*task_folders(), folder)))
    return list(dict.fromkeys(source.id for source in found.sources))


def _in_folders() -> list[FoundTasks]:
    found = []
    for folder in task_folders():
        try:
            found.append(in_folder(folder))
        except DeskproofError as error:
            found.append(FoundTasks(problems=(f"{FOLDERS}: {error}",)))
    return found


def _everywhere() -> list[FoundTasks]:
    return [*_in_folders(), in_packages()]


@cache
def _by_id(found: tuple[FoundTasks, ...]) -> dict[str, tuple[TaskSource, ...]]:
    sources: dict[str, tuple[TaskSource, ...]] = {}
    for source in (source for one in found for source in one.sources):
        sources[source.id] = (*sources.get(source.id, ()), source)
    return sources


@cache
def _the_one(sources: tuple[TaskSource, ...]) -> TaskSource:
    """Neither of two tasks with one id is chosen: a run of the one could pass by the other's checks."""
    first, *others = sources
    if first.id in _modules():
        raise DeskproofError(f"{first.path} has the id of the built-in task {first.id}", "Rename the file.")
    for other in others:
        from deskproof.tasks.source_files import are_copies  # Slow to load, and seldom needed.

        if not are_copies(first, other):
            fix = "Rename one. If one is an installed copy of the other, install it with `pip install --editable`."
            raise DeskproofError(f"Two tasks have the id {first.id}: {first.path} and {other.path}", fix)
    return first


def _missing(name: str, found: list[FoundTasks]) -> str:
    nearest = get_close_matches(name.upper(), list(_modules() | _by_id(tuple(found))), cutoff=0)
    advice = "For somebody else's task, install its package or give its folder with `--tasks-from DIR`."
    problems = (problem for one in found for problem in one.problems)
    missing = f"There is no task {name!r}. The nearest are {', '.join(nearest)}; `deskproof list` shows all."
    return " ".join((missing, advice, *problems))
