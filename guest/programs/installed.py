"""Where an outside program is on this machine."""

import os
import shutil
from collections.abc import Mapping
from glob import escape
from typing import NamedTuple

from deskproof.guest.programs.confinement.access import existing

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
    unsnapped: str = ""
    """What to install where `packages` only give a snap."""

    def find(self, env: Mapping[str, str] = os.environ) -> str | None:
        return next((path for path in self._candidates(env) if not _is_snap(path)), None)

    def missing(self, env: Mapping[str, str] = os.environ) -> str:
        if snaps := self._candidates(env):
            other = self.unsnapped or self.packages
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
