"""Finds the files of a profile, and puts what they hold together."""

import re
from contextlib import suppress

from deskproof.checkers.formats import Encrypted, Unreadable, reading
from deskproof.checkers.formats.chrome.cookies import read_cookies
from deskproof.checkers.formats.chrome.history import read_history
from deskproof.checkers.formats.chrome.json_files import read_bookmarks, read_object
from deskproof.checkers.formats.chrome.recovery import DATABASE_LIMIT, rolled_back, with_log
from deskproof.checkers.formats.chrome.sessions import is_encrypted, read_tabs
from deskproof.checkers.formats.chrome.values import ROOTS, BookmarkFolder, Profile
from deskproof.core.folder import MIB, Folder, Missing

FILE_LIMIT = 64 * MIB
_COOKIE_FILES = ("Network/Cookies", "Cookies")
_SESSION = re.compile("Session_[0-9]+")
_ATTEMPTS = 5
_SEALED = (b"v10", b"v11", b"v20")
_MOST_OVERHEAD = 64
"""What encryption adds to a file: a prefix, and padding or a nonce and a tag."""
_TWINS_APART = 10_000_000
"""Microseconds. Chrome begins a session's two files within a millisecond or so."""


def read_profile(folder: Folder) -> Profile:
    """Of the profile's own folder. Chrome makes each file when it first needs it, so one that is absent is empty."""
    bookmarks, preferences = _bookmarks(folder), _file(folder, "Preferences", FILE_LIMIT)
    visits = _committed(folder, "History")
    history, downloads = ((), ()) if visits is None else read_history(visits, folder.label("History"))
    jars = ((name, data) for name in _COOKIE_FILES if (data := _committed(folder, name)) is not None)
    cookies = next((read_cookies(data, folder.label(name)) for name, data in jars), ())
    session = _plain_session(folder)
    log = f"Sessions/{session}"
    return Profile(
        bookmarks=bookmarks,
        history=history,
        downloads=downloads,
        cookies=cookies,
        preferences={} if preferences is None else read_object(preferences, folder.label("Preferences")),
        tabs=() if session is None else read_tabs(_file(folder, log, FILE_LIMIT) or b"", folder.label(log)),
        session=session,
    )


def missing_part(folder: Folder) -> str | None:
    """The first that is absent of the parts of a profile in which everything has been used."""
    for names in (("Bookmarks",), ("Preferences",), ("History",), _COOKIE_FILES):
        if not any(folder.exists(name) for name in names):
            return names[-1]
    return None if _newest_session(folder, "Sessions") else "Sessions"


def _bookmarks(folder: Folder) -> tuple[BookmarkFolder, ...]:
    """A signed-in account has a file of its own. Chrome shows the two as one."""
    roots: dict[str, BookmarkFolder] = {}
    for name in ("AccountBookmarks", "Bookmarks"):
        twin = f"Encrypted{name}2"
        plain, sealed = (_file(folder, one, FILE_LIMIT) for one in (name, twin))
        # Once Chrome writes only the twin, it leaves the plain file as it last was.
        if sealed and sealed.startswith(_SEALED) and not (plain and 0 < len(sealed) - len(plain) <= _MOST_OVERHEAD):
            raise _only_encrypted(folder.label(twin), "bookmarks", "EncryptBookmarks")
        if plain is not None:
            for key, root in read_bookmarks(plain, folder.label(name), of_account=name != "Bookmarks").items():
                roots[key] = BookmarkFolder(root.title, (roots[key].children if key in roots else ()) + root.children)
    return tuple(roots[key] for key in ROOTS if key in roots)


def _plain_session(folder: Folder) -> str | None:
    plain, sealed = (_newest_session(folder, kind) for kind in ("Sessions", "Sessions_Encrypted"))
    if sealed and (plain is None or _begun(sealed) - _begun(plain) > _TWINS_APART):
        twin = f"Sessions_Encrypted/{sealed}"
        if is_encrypted(_file(folder, twin, FILE_LIMIT) or b""):
            raise _only_encrypted(folder.label(twin), "open tabs", "EncryptSessionStorage")
    return plain


def _only_encrypted(label: str, what: str, feature: str) -> Encrypted:
    return Encrypted(
        f"this Chrome keeps its {what} only encrypted, so they cannot be read",
        f"Use a version that still writes them in the clear with --disable-features={feature}.",
        file=label,
    )


def _file(folder: Folder, name: str, limit: int) -> bytes | None:
    with reading(name), suppress(Missing):
        return folder.read(name, limit)
    return None


def _committed(folder: Folder, name: str) -> bytes | None:
    """No lock is taken, so the files belong together only if the database is the same before and after the others."""
    data = _file(folder, name, DATABASE_LIMIT)
    for _ in range(_ATTEMPTS):
        if not data:
            return data
        journal, log = (_file(folder, name + side, FILE_LIMIT) or b"" for side in ("-journal", "-wal"))
        before, data = data, _file(folder, name, DATABASE_LIMIT)
        if data == before:
            label = folder.label(name)
            return with_log(rolled_back(before, journal, f"{label}-journal"), log, f"{label}-wal")
    raise Unreadable("it changes faster than it can be read", "Close Chrome, or try again.", file=folder.label(name))


def _newest_session(folder: Folder, kind: str) -> str | None:
    """By the time in its name, since a copy need not keep the times of files."""
    try:
        names = folder.names(kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}", file=folder.label(kind)) from None
    return max(filter(_SESSION.fullmatch, names), key=_begun, default=None)


def _begun(session: str) -> int:
    return int(session.rpartition("_")[2])
