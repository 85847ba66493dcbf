"""GnuCash, with no dialog at the start, ISO dates, and the tabs that setup chose."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from deskproof.core.errors import Damaged
from deskproof.core.folder import MIB, Folder, Missing
from deskproof.core.platform import time_limit, wait_for
from deskproof.core.whole import write_whole
from deskproof.guest.programs.installed import Installation
from deskproof.guest.programs.program import Program
from deskproof.guest.x11.client import NoAnswer, Window

_SETTINGS = """\
[org/gnucash/GnuCash/general]
autosave-interval-minutes=0.0
autosave-show-explanation=false
show-splash-screen=false
date-format=3
retain-type-never=true
retain-type-days=false

[org/gnucash/GnuCash/general/register]
future-after-blank-transaction=false

[org/gnucash/GnuCash/dialogs/new-user]
first-startup=false

[org/gnucash/GnuCash/dialogs/tip-of-the-day]
show-at-startup=false

[org/gnucash/GnuCash/dialogs/scheduled-trans/since-last-run]
show-at-file-open=false
"""
_SAVE_SECONDS = time_limit(10)


class GnuCash(Program):
    INSTALLATION = Installation(
        "GnuCash",
        ("gnucash",),
        "DESKPROOF_GNUCASH",
        "gnucash libdbd-sqlite3",
        ("/etc/gnucash",),
        "../share/gnucash",
        ("../*/gnucash", "../*/guile", "../lib*/libgnc*", "../share/glib-2.0"),
    )
    HEARS_RELEASES = False  # A register does not.

    def prepare(self) -> list[str]:
        write_whole(home := Folder(self.home), ".config/glib-2.0/settings/keyfile", _SETTINGS.encode())
        with suppress(Missing):
            tabs = self.guest.read("gnucash/tabs.gcm", MIB)
            write_whole(home, f".local/share/gnucash/books/{self._book.name}.gcm", tabs)
        self.env["GSETTINGS_BACKEND"] = "keyfile"
        return [self.executable, self.share_document()]

    def await_input(self) -> int:
        window = self.until(self._window, "open the book")
        self.xclient.await_app(window.id)
        self.until(lambda: self._is_idle(window), "finish opening the book")
        return window.id

    def close(self) -> None:
        """GnuCash removes the old file before it puts the new one there, so a save that has begun may finish."""
        with suppress(NoAnswer, OSError):
            wait_for(lambda: not self._may_be_saving(), _SAVE_SECONDS, 0.02)
        super().close()

    def tidy(self) -> None:
        # A book that is gone, or is no plain file, is for `check` to report.
        with suppress(Damaged, OSError, sqlite3.Error):
            folder = Path(self.guest.below(os.path.dirname(self.document)).root)
            (folder / f"{self._book.name}.LCK").unlink(missing_ok=True)
            os.close(self.guest.open(self.document, os.O_RDONLY))
            with closing(sqlite3.connect(self._book)) as database, database:
                if database.execute("SELECT 1 FROM gnclock LIMIT 1").fetchall():
                    database.execute("DELETE FROM gnclock")

    @property
    def _book(self) -> Path:
        return Path(self.guest.path(self.document)).absolute()

    def _window(self) -> Window | None:
        return next((one for one in self.windows() if one.title.lstrip("*").startswith(f"{self._book.name} - ")), None)

    def _may_be_saving(self) -> bool:
        window = self._window()
        return window is not None and (not self._is_idle(window) or any(self._book.parent.glob("*.tmp-*")))

    def _is_idle(self, window: Window) -> bool:
        """It answers pings while it loads and saves too. If it sleeps through a round trip, it waits only for input."""
        before = _sleeps(window.pid)
        self.xclient.await_manager()
        return before is not None and before == _sleeps(window.pid)


def _sleeps(pid: int) -> list[str] | None:
    """How often the process has gone to sleep, or None if it is not asleep now."""
    lines = Path(f"/proc/{pid}/status").read_text(errors="replace").splitlines()
    return [line for line in lines if "ctxt_switches" in line] if "State:\tS (sleeping)" in lines else None
