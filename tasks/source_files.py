"""The files that take somebody's task to a machine that lacks it."""

import os
import sys
from collections.abc import Iterator
from importlib.metadata import distribution, packages_distributions

from deskproof.core.catalog import APP_GROUP, program_spec, programs
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB
from deskproof.tasks.sources import MODULES, PACKAGES, TaskSource

_DATA = "data"
_MOST_BYTES = 256 * MIB


def source_files(source: TaskSource) -> dict[str, bytes]:
    """A folder for `--tasks-from`, by names within it."""
    if source.entry is None:
        return folder_files(source.folder)
    top = sys.modules[source.entry.partition(".")[0]]
    paths = {
        f"{PACKAGES}/{top.__name__}/{name}": os.path.join(folder, name)
        for folder in getattr(top, "__path__", ())
        for name in _below(folder, "")
    } or {f"{PACKAGES}/{os.path.basename(source.path)}": source.path}
    return (
        _read(paths, top.__name__) | _releases(top.__name__) | {f"{PACKAGES}/{MODULES}": f"{source.entry}\n".encode()}
    )


def are_copies(one: TaskSource, other: TaskSource) -> bool:
    if os.path.realpath(one.path) == os.path.realpath(other.path):
        return True
    same_name = os.path.basename(one.path) == os.path.basename(other.path)
    return same_name and folder_files(one.folder) == folder_files(other.folder)


def folder_files(folder: str) -> dict[str, bytes]:
    """Not every file: a folder of tasks may also hold runs, results and a salt."""
    beside = (".py", *(ending for program in programs() for ending in program_spec(program).endings))
    names: list[str] = []
    for name in _listed(folder):
        path = os.path.join(folder, name)
        if os.path.isdir(path) and (name == _DATA or os.path.isfile(os.path.join(path, "__init__.py"))):
            names += _below(path, f"{name}/")
        elif name.lower().endswith(beside) and os.path.isfile(path):
            names.append(name)
    return _read({name: os.path.join(folder, name) for name in names}, folder)


def _releases(package: str) -> dict[str, bytes]:
    """Many a package asks for its own version as it is imported, and it may bring the task's app too."""
    files: dict[str, bytes] = {}
    for one in map(distribution, packages_distributions().get(package, ())):
        folder = f"{PACKAGES}/{one.name.replace('-', '_')}-{one.version}.dist-info"
        apps = "".join(f"{entry.name} = {entry.value}\n" for entry in one.entry_points.select(group=APP_GROUP))
        files[f"{folder}/METADATA"] = f"Metadata-Version: 2.1\nName: {one.name}\nVersion: {one.version}\n".encode()
        files[f"{folder}/entry_points.txt"] = f"[{APP_GROUP}]\n{apps}".encode()
    return files


def _below(folder: str, prefix: str) -> Iterator[str]:
    for name in _listed(folder):
        if os.path.isdir(path := os.path.join(folder, name)):
            yield from _below(path, f"{prefix}{name}/")
        elif os.path.isfile(path):
            yield prefix + name


def _listed(folder: str) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith((".", "~$", "__pycache__")))
    except OSError as error:
        raise DeskproofError(f"{folder} cannot be read: {error.strerror}.") from None


def _read(paths: dict[str, str], what: str) -> dict[str, bytes]:
    files, left = {}, _MOST_BYTES
    for name, path in paths.items():
        try:
            with open(path, "rb") as file:
                files[name] = file.read(left + 1)
        except OSError as error:
            raise DeskproofError(f"{path} cannot be read: {error.strerror}.") from None
        if (left := left - len(files[name])) < 0:
            raise DeskproofError(
                f"The files of {what} are past the limit of {_MOST_BYTES // MIB} MiB", "Move out what no task needs."
            )
    return files
