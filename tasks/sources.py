"""Where other people's tasks are: in folders, and in packages with an entry point. Finding one does not run it."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import NamedTuple

from deskproof.core.errors import DeskproofError
from deskproof.core.installed import entry_points
from deskproof.tasks.task import task_id

GROUP = "deskproof.tasks"
PACKAGES = "_deskproof_packages"
"""Within a folder that an export wrote: copies of installed packages, beside MODULES."""
MODULES = "modules.txt"
"""What their entry points named, one a line."""
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
NAME_RULE = "up to 40 ASCII letters, digits, hyphens and underscores, starting with a letter"
_OF_A_FOLDER = "_deskproof_folder_"
_DECLARES = re.compile(rb"^(?:\xef\xbb\xbf)?TASK\s*[:=]", re.MULTILINE)
_READ = 1 << 20


class TaskSource(NamedTuple):
    path: str
    module: str
    entry: str | None = None
    """What the entry point named, for a task of a package."""

    @property
    def id(self) -> str:
        return task_id(self.module.rpartition(".")[2])

    @property
    def folder(self) -> str:
        return os.path.dirname(self.path)

    def imported(self) -> ModuleType:
        """A folder is a package of its own and not on `sys.path`, where its `calendar.py` would hide Python's."""
        package = self.module.partition(".")[0]
        if self.entry is None and package not in sys.modules:
            spec = ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = [self.folder]
            sys.modules[package] = module_from_spec(spec)
        invalidate_caches()
        return import_module(self.module)


class FoundTasks(NamedTuple):
    sources: tuple[TaskSource, ...] = ()
    problems: tuple[str, ...] = ()


def is_task_name(stem: str) -> bool:
    return bool(stem) and not stem.startswith(("_", ".", "test_")) and not stem.endswith("_test")


@cache
def in_folder(folder: str) -> FoundTasks:
    package = _OF_A_FOLDER + sha256(os.fsencode(folder)).hexdigest()[:16]
    found = [_task_files(folder, package, None)]
    if os.path.isfile(listing := os.path.join(folder, PACKAGES, MODULES)):
        if (copies := os.path.dirname(listing)) not in sys.path:
            sys.path.append(copies)
        with open(listing, encoding="utf-8", errors="replace") as file:
            found += [_of_entry(module, listing) for module in file.read().split()]
    return _joined(found)


def in_packages() -> FoundTasks:
    return _in_packages(tuple(sys.path))


@cache
def _in_packages(search_path: tuple[str, ...]) -> FoundTasks:
    return _joined([_of_entry(one.value, f"The entry point {one.name!r} in {GROUP}") for one in entry_points(GROUP)])


def _of_entry(module: str, who: str) -> FoundTasks:
    if ":" in module:
        return FoundTasks(problems=(f"{who} names {module}. It must name a module or a package, with no colon.",))
    try:
        spec = find_spec(module)
    except (Exception, SystemExit) as error:  # noqa: BLE001  It imports the packages above, which may raise anything.
        return FoundTasks(problems=(f"{who} cannot be loaded: {type(error).__name__}: {error}. Mend or uninstall it.",))
    if spec is None or not (spec.submodule_search_locations or spec.origin):
        return FoundTasks(problems=(f"{who} names {module}, which is not there. Mend or uninstall it.",))
    if not spec.submodule_search_locations:
        return FoundTasks((TaskSource(str(spec.origin), module, module),))
    try:
        found = _joined([_task_files(folder, module, module) for folder in spec.submodule_search_locations])
    except DeskproofError as error:
        return FoundTasks(problems=(f"{who}: {error}",))
    return found if any(found) else FoundTasks(problems=(f"{who} names {module}, which holds no task.",))


def _task_files(folder: str, package: str, entry: str | None) -> FoundTasks:
    try:
        names = list(_task_names(folder))
    except OSError as error:
        raise DeskproofError(
            f"The tasks of {folder} cannot be read: {error.strerror}", "Give a folder that holds their .py files."
        ) from None
    paths = {stem: os.path.join(folder, f"{stem}.py") for stem in names}
    return FoundTasks(
        tuple(TaskSource(path, f"{package}.{stem}", entry) for stem, path in paths.items() if NAME.fullmatch(stem)),
        tuple(
            f"{path}: its name is a task's id, so it must be {NAME_RULE}. Rename it."
            for stem, path in paths.items()
            if not NAME.fullmatch(stem)
        ),
    )


def _task_names(folder: str) -> Iterator[str]:
    """A name that ends in a digit is enough, so that a task that lacks its TASK is reported and not passed over."""
    for name in sorted(os.listdir(folder)):
        stem, path = name.removesuffix(".py"), os.path.join(folder, name)
        is_module = name.endswith(".py") and is_task_name(stem) and os.path.isfile(path)
        if is_module and (stem[-1].isdigit() or _declares_a_task(path)):
            yield stem


def _declares_a_task(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return bool(_DECLARES.search(file.read(_READ).replace(b"\0", b"").replace(b"\r", b"\n")))
    except OSError:
        return True  # Loading it says what is wrong.


def _joined(found: list[FoundTasks]) -> FoundTasks:
    return FoundTasks(
        tuple(source for one in found for source in one.sources),
        tuple(problem for one in found for problem in one.problems),
    )
