"""Where the outside programs are on this machine."""

import os
import shutil
from collections.abc import Mapping
from glob import escape
from typing import NamedTuple

from deskproof.apps.programs.confinement.access import existing

_LONGEST_SCRIPT = 1 << 16


class Installation(NamedTuple):
    title: str
    commands: tuple[str, ...]
    setting: str
    """The environment variable that names another executable."""
    packages: str
    usual: tuple[str, ...]
    """Where its packages put files, besides the system's own folders."""
    landmark: str
    parts: tuple[str, ...]
    """Both from the executable's folder. If the landmark is there, the parts are the program's, wherever they lie."""

    def find(self, env: Mapping[str, str] = os.environ) -> str | None:
        return next((path for path in self._candidates(env) if not _is_snap(path)), None)

    def missing(self, env: Mapping[str, str] = os.environ) -> str:
        if snaps := self._candidates(env):
            other = "Google Chrome's .deb" if self.title == "Chrome" else self.packages
            return f"{snaps[0]} only starts a snap, which cannot run confined. Install {other}, or set {self.setting}."
        if env.get(self.setting):
            return f"{self.setting} is {env[self.setting]!r}, which is not a program. Correct or unset it."
        return f"{self.title} is not installed. Run `sudo apt-get install {self.packages}`, or set {self.setting}."

    def files(self, executable: str) -> list[str]:
        """What the program must be able to read. The folder of a mere script may hold anything, and is left out."""
        real = os.path.realpath(executable)
        folder = os.path.dirname(real)
        parts = self.parts if os.path.exists(os.path.join(folder, self.landmark)) else ()
        own = existing(*self.usual, *(os.path.normpath(os.path.join(escape(folder), one)) for one in parts))
        commands = existing(*(f"/usr/bin/{name}" for name in self.commands))  # Such a script may call them.
        return list(dict.fromkeys([*own, real, *map(os.path.realpath, commands), *commands]))

    def _candidates(self, env: Mapping[str, str]) -> list[str]:
        names = (env[self.setting],) if env.get(self.setting) else self.commands
        return list(filter(None, (shutil.which(name, path=env.get("PATH")) for name in names)))


def _is_snap(path: str) -> bool:
    """A snap's command is a link to `snap`. Ubuntu's package of Chromium is a script that runs such a link."""
    if os.path.basename(os.path.realpath(path)) == "snap":
        return True
    try:
        with open(path, "rb") as file:
            text = file.read(_LONGEST_SCRIPT)
    except OSError:  # A program need not be readable.
        return False
    return text.startswith(b"#!") and b"/snap/bin/" in text


def calc_folder(calc: str) -> str:
    """LibreOffice's `program` folder. A script such as `localc` starts the usual one."""
    places = (
        escape(os.path.dirname(os.path.realpath(calc))),
        "/usr/lib*/libreoffice/program",
        "/opt/libreoffice*/program",
    )
    return os.path.dirname(next(iter(existing(*(f"{place}/soffice.bin" for place in places))), calc))


def has_gtk_plugin(calc: str) -> bool:
    """Without it Calc has no accessibility tree, and drops the second of two quick strokes of one key."""
    return os.path.exists(os.path.join(calc_folder(calc), "libvclplug_gtk3lo.so"))


GTK_PLUGIN = "libreoffice-gtk3"
NO_GTK_PLUGIN = f"Calc loses keys without its GTK plug-in. Run `sudo apt-get install {GTK_PLUGIN}`."
INSTALLATIONS = {
    "calc": Installation(
        "LibreOffice Calc",
        ("localc", "soffice"),
        "DESKPROOF_CALC",
        f"libreoffice-calc {GTK_PLUGIN}",
        ("/etc/libreoffice", "/var/lib/libreoffice", "/var/spool/libreoffice", "/opt/libreoffice*"),
        "soffice.bin",
        ("..",),
    ),
    "gnucash": Installation(
        "GnuCash",
        ("gnucash",),
        "DESKPROOF_GNUCASH",
        "gnucash libdbd-sqlite3",
        ("/etc/gnucash",),
        "../share/gnucash",
        ("../*/gnucash", "../*/guile", "../lib*/libgnc*", "../share/glib-2.0"),
    ),
    "chrome": Installation(
        "Chrome",
        ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
        "DESKPROOF_CHROME",
        "chromium",
        ("/etc/chromium.d", "/etc/chromium/*.conf", "/etc/chromium-browser/default", "/opt/google/chrome*"),
        "resources.pak",
        (".",),
    ),
}
