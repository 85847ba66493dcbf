"""Where apps are found. A run gives only their names, so it never chooses the code that is loaded."""

import os
from functools import cache
from importlib import import_module

from deskproof.core.errors import DeskproofError
from deskproof.core.installed import entry_points
from deskproof.core.specs import AppSpec, ProgramSpec

APP_GROUP = "deskproof.apps"
"""The entry points of other people's apps and programs."""
_HOMES = "deskproof.apps", "deskproof.guest.programs"
"""A built-in app or program is a package in one of these that has a `SPEC`."""


def built_in() -> dict[str, str]:
    """The package of each built-in app and program, by its name."""
    return {name: f"{home}.{name}" for home in _HOMES for name in _folders(home) if _built_in(name)}


def app_names() -> list[str]:
    """Of the apps and the outside programs."""
    return sorted({*built_in(), *(one.name for one in entry_points(APP_GROUP))})


@cache
def spec_of(name: str) -> AppSpec | ProgramSpec:
    """A package cannot replace a built-in app, and neither of two others with one name is chosen."""
    if own := _built_in(name):
        return own
    if not (named := [one for one in entry_points(APP_GROUP) if one.name == name]):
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
def _folders(home: str) -> list[str]:
    with os.scandir(import_module(home).__path__[0]) as entries:
        return sorted(one.name for one in entries if one.is_dir() and one.name.isidentifier() and one.name[0] != "_")


@cache
def _built_in(name: str) -> AppSpec | ProgramSpec | None:
    """It loads no other app and searches no installed package, which each app's start would pay for."""
    home = next((home for home in _HOMES if name in _folders(home)), None)
    spec: AppSpec | ProgramSpec | None = getattr(import_module(f"{home}.{name}"), "SPEC", None) if home else None
    if spec and spec.name != name:
        raise DeskproofError(f"The SPEC of {home}.{name} has the name {spec.name!r}", "Name it as its folder.")
    return spec


def is_program(name: str) -> bool:
    is_known = _built_in(name) or any(one.name == name for one in entry_points(APP_GROUP))
    return bool(is_known) and isinstance(spec_of(name), ProgramSpec)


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
