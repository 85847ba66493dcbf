"""Which files of an outside program are evidence, and their digests."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from urllib.parse import quote

from deskproof.apps.errors import Damaged
from deskproof.apps.journal.canonical import BOM
from deskproof.apps.journal.chain import RECOPY, Chain
from deskproof.apps.journal.folder import MIB, Folder, Missing
from deskproof.apps.journal.guest import LAUNCHER_JOURNAL, arguments
from deskproof.apps.journal.records import PickedUp, Stopped, pickup_folder

DOCUMENT_LIMIT = 512 * MIB
DOWNLOADS = "downloads"
PORTAL_JOURNAL = "portal/journal.jsonl"
"""Both within the guest folder."""
_UNREADABLE = "unreadable"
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

Digests = dict[str, str]


def digests(folder: Folder, app: str, document: str) -> Digests:
    """By name within the folder. A file that is not there has no entry."""
    if app != "chrome":
        return _of_files(folder, {document: document})
    names = {name: name for name in (*_profile_files(folder, document), PORTAL_JOURNAL)}
    try:
        # A journal's keys are ASCII.
        names |= {_WHOLE + quote(os.fsencode(name), " /()"): _WHOLE + name for name in saved_files(folder)}
    except OSError:
        return _of_files(folder, names) | {_WHOLE: _UNREADABLE}
    return _of_files(folder, names) | {_WHOLE: "listed"}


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


def _of_files(folder: Folder, names: dict[str, str]) -> Digests:
    found = {}
    for key, name in names.items():
        try:
            found[key] = file_digest(folder.read(name, DOCUMENT_LIMIT))
        except Missing:
            continue
        except Damaged:
            found[key] = _UNREADABLE
    return found


def file_digest(data: bytes) -> str:
    """Text, which is what git takes to be so, is the same with a BOM or with CRLF."""
    is_text = b"\0" not in data[:8000]
    return sha256(data.removeprefix(BOM).replace(b"\r\n", b"\n") if is_text else data).hexdigest()


def first_difference(recorded: Digests, found: Digests) -> str | None:
    if not covers_portal(recorded):
        found = {name: digest for name, digest in found.items() if not _ONCE_LEFT_OUT.fullmatch(name)}
    return next(
        (name for name in sorted(recorded.keys() | found.keys()) if recorded.get(name) != found.get(name)), None
    )


def hold_to_stop(guest: Folder, app: str, found: Digests, launcher: Chain) -> Stopped | None:
    """While `stopped` is the launcher's last entry, the files must be as it recorded them. Gives that entry's args."""
    if not launcher.entries or launcher.entries[-1].action != "stopped":
        return None
    stopped = arguments(launcher, launcher.entries[-1], Stopped)
    recorded = stopped.documents.get(app, {})
    # Earlier releases listed a profile's sessions through a link, and recorded each as unreadable.
    unlisted = (name for name in recorded if name not in found and recorded[name] == _UNREADABLE)
    found = found | {name: _UNREADABLE for name in unlisted if _is_linked(guest, name)}
    if name := first_difference(recorded, found):
        raise Damaged(f"{guest.label(name)}: missing or changed since the run was stopped. {RECOPY}")
    return stopped


def hold_to_pickup(guest: Folder, picked: PickedUp) -> Folder:
    """The copy must be as it was made. Gives the folder that holds it."""
    folder = guest
    for part in pickup_folder(picked.number).split("/"):
        folder = folder.below(part)
    for name, digest in picked.files.items():
        if not name.startswith("documents/") or ".." in name.split("/") or "\\" in name:
            raise Damaged(f"{guest.label(LAUNCHER_JOURNAL)}: a pickup names no document. {RECOPY}")
        if file_digest(folder.read(name, DOCUMENT_LIMIT)) != digest:
            raise Damaged(f"{folder.label(name)}: changed since it was picked up. {RECOPY}")
    return folder


def _is_linked(folder: Folder, name: str) -> bool:
    try:
        folder.below(name)
    except Damaged:
        return True
    return False


def _profile_files(folder: Folder, document: str) -> list[str]:
    names = list(_PROFILE)
    for kind in ("Sessions", "Sessions_Encrypted"):
        with suppress(OSError):
            sessions = sorted(folder.names(f"{document}/Default/{kind}"))
            names += [f"{kind}/{name}" for name in sessions if name.startswith("Session_") and name.isascii()]
    return [f"{document}/Default/{name}" for name in names]
