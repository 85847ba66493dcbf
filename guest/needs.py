"""`doctor`: what this machine has of what Deskproof needs, and how to get the rest."""

import ctypes
import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from importlib.util import find_spec
from typing import Literal

from msgspec import Struct

from deskproof.core.catalog import is_program, program_spec, programs
from deskproof.core.errors import DeskproofError
from deskproof.core.looks import FONTS
from deskproof.guest.programs import world_time
from deskproof.guest.programs.confinement.choice import choose
from deskproof.guest.programs.installed import Installation

Use = Literal["windows", "x11 windows", "wayland windows", "isolated desktop", "outside programs"]
OPTIONAL: Use = "outside programs"
"""Only some tasks need these."""
FAKETIME, CONFINEMENT = "libfaketime", "bubblewrap or Landlock"

_MODULES = {"PySide6": "PySide6-Essentials", "lucide": "lucide"}
_MODULES |= {package: package.replace("_", "-") for package, *_ in FONTS.values()}
_LIBRARIES: dict[Use, dict[str, str]] = {
    "windows": {
        "libEGL.so.1": "libegl1",
        "libGL.so.1": "libgl1",
        "libglib-2.0.so.0": "libglib2.0-0",
        "libgthread-2.0.so.0": "libglib2.0-0",
        "libfontconfig.so.1": "libfontconfig1",
        "libdbus-1.so.3": "libdbus-1-3",
        "libxkbcommon.so.0": "libxkbcommon0",
    },
    "x11 windows": {
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libX11-xcb.so.1": "libx11-xcb1",
    },
    "wayland windows": {"libwayland-client.so.0": "libwayland-client0", "libwayland-cursor.so.0": "libwayland-cursor0"},
}
_PROGRAMS = {"Xvfb": "xvfb", "xfwm4": "xfwm4", "dbus-daemon": "dbus-x11"}


class Need(Struct, frozen=True):
    """Something that `doctor` looked for, and the package that provides it."""

    name: str
    use: Use
    found: bool
    package: str
    installer: Literal["apt", "pip"] = "apt"


def doctor() -> list[Need]:
    """Looks for the programs and packages that commands need. `check` and `setup` need none of these."""
    return [*_module_needs(), *_library_needs(), *_desktop_needs(), *_program_needs()]


def guest_needs() -> list[Need]:
    """What the bundle needs. It carries the Python packages, and a guest has a desktop of its own."""
    return [*_library_needs(), *_program_needs()]


def remedy(needs: Iterable[Need]) -> str:
    """The commands that install what is missing."""
    missing = [need for need in needs if not need.found]
    installers = {package: need.installer for need in missing for package in need.package.split()}
    pip, apt = (" ".join(package for package in installers if installers[package] == kind) for kind in ("pip", "apt"))
    lines = [f"python -m pip install {pip}"] if pip else []
    if apt and sys.platform != "linux":
        lines.append("The isolated desktop needs Linux. `solve` without `--via x11`, `launch` and `check` work here.")
    elif apt:
        other = "" if shutil.which("apt-get") else "   # on Debian or Ubuntu; here, install the same with your own tool"
        lines.append(f"sudo apt-get install {apt}{other}")
    return "\n".join(lines)


def require(needs: Iterable[Need], purpose: str) -> None:
    if missing := [need for need in needs if not need.found]:
        raise DeskproofError(f"{purpose} needs {', '.join(need.name for need in missing)}", f"Run:\n{remedy(missing)}")


def require_desktop() -> None:
    require(_desktop_needs(), "The isolated desktop")


def require_qt() -> None:
    require((need for need in (*_module_needs(), *_library_needs()) if need.use == "windows"), "Qt")


def installation(app: str) -> Installation:
    found: Installation = program_spec(app).launcher.load().INSTALLATION
    return found


def program_needs(apps: Iterable[str]) -> Iterator[tuple[Need, str, list[str]]]:
    """What the outside programs among the apps need. Each comes with advice, and the programs that need it."""
    if not (outside := list(filter(is_program, apps))):
        return
    for app in outside:
        path = (program := installation(app)).find()
        yield Need(program.title, OPTIONAL, path is not None, program.packages), program.missing(), [app]
        for package, found, advice in program_spec(app).launcher.load().extras(path) if path else ():
            yield Need(package, OPTIONAL, found, package), advice, [app]
    yield Need(FAKETIME, OPTIONAL, world_time.library() is not None, FAKETIME), world_time.MISSING, outside
    refusal = ""
    try:
        choose()
    except DeskproofError as error:
        refusal = str(error)
    yield Need(CONFINEMENT, OPTIONAL, not refusal, "bubblewrap"), refusal, outside


def needs_of(programs: Collection[str]) -> set[str]:
    """The names of the optional needs that these have, on any machine."""
    own = (name for one in map(installation, programs) for name in (one.title, *one.packages.split()))
    return {*own, FAKETIME, CONFINEMENT} if programs else set()


def _module_needs() -> Iterator[Need]:
    return (Need(name, "windows", find_spec(name) is not None, package, "pip") for name, package in _MODULES.items())


def _library_needs() -> Iterator[Need]:
    if sys.platform == "linux":
        for use, libraries in _LIBRARIES.items():
            yield from (Need(name, use, _loads(name), package) for name, package in libraries.items())


def _program_needs() -> Iterator[Need]:
    if sys.platform == "linux":
        yield from dict.fromkeys(need for need, *_ in program_needs(programs()))


def _desktop_needs() -> Iterator[Need]:
    for name, package in _PROGRAMS.items():
        yield Need(name, "isolated desktop", shutil.which(name) is not None, package)
    folders = (os.environ.get("XDG_DATA_DIRS", "") + ":/usr/local/share:/usr/share").split(":")
    service = any(os.path.exists(os.path.join(folder, "dbus-1/services/org.a11y.Bus.service")) for folder in folders)
    yield Need("the AT-SPI bus", "isolated desktop", service, "at-spi2-core")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
