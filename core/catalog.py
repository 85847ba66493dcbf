"""Where apps are found. A run gives only their names, so it never chooses the code that is loaded."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from deskproof.core.errors import DeskproofError
from deskproof.core.installed import entry_points
from deskproof.core.specs import AppSpec, ProgramSpec

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

APP_GROUP = "deskproof.apps"


def is_built_in(entry: "EntryPoint") -> bool:
    return entry.value.startswith("deskproof.")


def app_names() -> list[str]:
    """Of the apps and the outside programs."""
    return sorted({one.name for one in entry_points(APP_GROUP)})


@cache
def spec_of(name: str) -> AppSpec | ProgramSpec:
    """A package cannot replace a built-in app, and neither of two others with one name is chosen."""
    if own := _own_app(name):
        return own
    named = [one for one in entry_points(APP_GROUP) if one.name == name]
    if not (named := [one for one in named if is_built_in(one)] or named):
        fix = "Install its package, or upgrade Deskproof."
        raise DeskproofError(f"There is no app {name!r} here, only {', '.join(app_names())}", fix)
    if len(named) > 1:
        raise DeskproofError(f"Two apps are named {name}: {named[0].value} and {named[1].value}", "Uninstall one.")
    try:
        spec = named[0].load()
        if not (isinstance(spec, AppSpec | ProgramSpec) and spec.name == name):
            raise TypeError(f"it is not an AppSpec or a ProgramSpec with the name {name!r}")
    except Exception as error:  # noqa: BLE001  It is somebody's code, which may raise anything.
        cause = f"The app {name} cannot be loaded from {named[0].value}: {type(error).__name__}: {error}"
        raise DeskproofError(cause, "Mend or uninstall its package.") from None
    return spec


@cache
def _own_app(name: str) -> AppSpec | None:
    """What its entry point would give, without the search of every package that each app's start would pay for."""
    is_there = name.isascii() and name.isalnum() and find_spec(module := f"deskproof.apps.{name}")
    spec = getattr(import_module(module), "SPEC", None) if is_there else None
    return spec if spec and spec.name == name else None


def is_program(name: str) -> bool:
    if _own_app(name):
        return False
    return any(one.name == name for one in entry_points(APP_GROUP)) and isinstance(spec_of(name), ProgramSpec)


def app_spec(name: str) -> AppSpec:
    if not isinstance(spec := spec_of(name), AppSpec):
        raise DeskproofError(f"{name} is an outside program, which keeps no journal.")
    return spec


def program_spec(name: str) -> ProgramSpec:
    if not isinstance(spec := spec_of(name), ProgramSpec):
        raise DeskproofError(f"{name} is not an outside program, and has no document.")
    return spec


def journaled_apps() -> list[str]:
    return [name for name in app_names() if not is_program(name)]


def programs() -> list[str]:
    return [name for name in app_names() if is_program(name)]
