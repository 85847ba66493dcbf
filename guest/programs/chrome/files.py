"""Which of Chrome's files are evidence, and their digests."""

import os
import re
from contextlib import suppress
from urllib.parse import quote

from deskproof.core.documents import UNREADABLE, digests_of
from deskproof.core.folder import Folder
from deskproof.core.records import Digests
from deskproof.guest.portal.state import PORTAL_JOURNAL

DOWNLOADS = "downloads"
"""Within the guest folder."""
_DATABASES = ("History", "Cookies", "Network/Cookies")
_PROFILE = (
    *("Preferences", "Bookmarks", "AccountBookmarks", "EncryptedBookmarks2", "EncryptedAccountBookmarks2"),
    *(name + side for name in _DATABASES for side in ("", "-journal", "-wal")),
)
# What Chrome has not finished, and what a file manager or a copy leaves.
_LITTER = re.compile(r".*\.crdownload|\.(?:org\.chromium|com\.google)\..*|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini")
_WHOLE = f"{DOWNLOADS}/"
"""Among Chrome's digests, it says that they cover the files below. Those of release 0.1 do not."""
_ONCE_LEFT_OUT = re.compile(r"downloads/.*|portal/.*|chrome/Default/(?:Account|Encrypted|Sessions_Encrypted).*")


def digests(folder: Folder, document: str, recorded: Digests | None) -> Digests:
    names = {name: name for name in (*_profile_files(folder, document), PORTAL_JOURNAL)}
    try:
        # A journal's keys are ASCII.
        names |= {_WHOLE + quote(os.fsencode(name), " /()"): _WHOLE + name for name in saved_files(folder)}
        listing = "listed"
    except OSError:
        listing = UNREADABLE
    found = digests_of(folder, names) | {_WHOLE: listing}
    if recorded is None or covers_portal(recorded):
        return found
    return {name: digest for name, digest in found.items() if not _ONCE_LEFT_OUT.fullmatch(name)}


def covers_portal(recorded: Digests) -> bool:
    """Whether a release whose portal keeps a journal took these digests of Chrome's files."""
    return _WHOLE in recorded


def saved_files(guest: Folder) -> list[str]:
    """Chrome's downloads, at any depth, by their names within their folder. Raises OSError."""
    found, waiting = [], [DOWNLOADS]
    while waiting:
        with suppress(FileNotFoundError, NotADirectoryError):
            for name in guest.names(folder := waiting.pop()):
                if guest.is_folder(path := f"{folder}/{name}"):
                    waiting.append(path)
                elif not _LITTER.fullmatch(name):
                    found.append(path.removeprefix(_WHOLE))
    return sorted(found)


def _profile_files(folder: Folder, document: str) -> list[str]:
    names = list(_PROFILE)
    for kind in ("Sessions", "Sessions_Encrypted"):
        with suppress(OSError):
            sessions = sorted(folder.names(f"{document}/Default/{kind}"))
            names += [f"{kind}/{name}" for name in sessions if name.startswith("Session_") and name.isascii()]
    return [f"{document}/Default/{name}" for name in names]
