"""Where the outside programs are on this machine."""

import os
import shutil
from collections.abc import Mapping
from typing import NamedTuple


class Installation(NamedTuple):
    title: str
    commands: tuple[str, ...]
    setting: str
    """The environment variable that names another executable."""
    packages: str

    def find(self, env: Mapping[str, str] = os.environ) -> str | None:
        names = (env[self.setting],) if env.get(self.setting) else self.commands
        return next(filter(None, (shutil.which(name, path=env.get("PATH")) for name in names)), None)

    def missing(self, env: Mapping[str, str] = os.environ) -> str:
        if env.get(self.setting):
            return f"{self.setting} is {env[self.setting]!r}, which is not a program. Correct or unset it."
        return f"{self.title} is not installed. Run `sudo apt-get install {self.packages}`, or set {self.setting}."


INSTALLATIONS = {
    "calc": Installation("LibreOffice Calc", ("localc", "soffice"), "DESKPROOF_CALC", "libreoffice-calc"),
    "gnucash": Installation("GnuCash", ("gnucash",), "DESKPROOF_GNUCASH", "gnucash libdbd-sqlite3"),
    "chrome": Installation(
        "Chrome",
        ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
        "DESKPROOF_CHROME",
        "chromium",
    ),
}
