"""Where apps are found. A run gives only their names, so it never chooses the code that is loaded."""

from functools import cache
from importlib.metadata import EntryPoint

from deskproof.core.errors import DeskproofError
from deskproof.core.installed import entry_points
from deskproof.core.specs import AppSpec, ProgramSpec

APP_GROUP = "deskproof.apps"


def is_built_in(entry: EntryPoint) -> bool:
    return entry.value.startswith("deskproof.")


def app_names() -> list[str]:
    """Of the apps and the outside programs."""
    return sorted({one.name for one in entry_points(APP_GROUP)})


@cache
def spec_of(name: str) -> AppSpec | ProgramSpec:
    """A package cannot replace a built-in app, and neither of two others with one name is chosen."""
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


def is_program(name: str) -> bool:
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
