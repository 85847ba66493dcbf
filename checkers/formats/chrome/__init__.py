"""Reads a profile of Chrome or Chromium, closed or in use."""

import os
from contextlib import suppress

from deskproof.checkers.formats import Unreadable, reading
from deskproof.checkers.formats.chrome.profile import read_profile
from deskproof.checkers.formats.chrome.values import Bookmark, BookmarkFolder, Cookie, Download, Profile, Tab, Visited
from deskproof.checkers.formats.chrome.views import as_json, as_lines
from deskproof.core.folder import Folder, StrPath

__all__ = ["Bookmark", "BookmarkFolder", "Cookie", "Download", "Profile", "Tab", "Visited", "as_json", "as_lines"]

_TELLING = ("Preferences", "History", "Bookmarks", "Cookies")


def read_path(path: StrPath) -> Profile:
    """Takes a profile's own folder, or a user-data-dir, of which it reads `Default` or else the only profile."""
    folder = Folder(path, os.path.join(path, ""))
    name = folder.label("").rstrip("/" + os.sep) or folder.root
    match _profiles(folder):
        case [""]:
            return read_profile(folder)
        case [only]:
            with reading(name):
                below = folder.below(only)
            return read_profile(below)
        case []:
            cause = "not a Chrome profile" if os.path.exists(folder.root) else "it does not exist"
            raise Unreadable(cause, "Give the folder that holds Default/Preferences, or Default itself.", file=name)
        case several:
            raise Unreadable("it has several profiles", f"Give the folder of one: {', '.join(several)}.", file=name)


def may_be(path: str, head: bytes) -> bool:
    return bool(_profiles(Folder(path)))


def _profiles(folder: Folder) -> list[str]:
    def holds_one(name: str) -> bool:
        return any(os.path.isfile(os.path.join(folder.root, name, file)) for file in _TELLING)

    for name in ("Default", ""):
        if holds_one(name):
            return [name]
    with suppress(OSError):
        return [name for name in sorted(os.listdir(folder.root)) if name.startswith("Profile ") and holds_one(name)]
    return []
