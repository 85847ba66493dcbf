"""The readers of outside programs' files, for anyone who grades agents on those programs."""

import os

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder, StrPath
from deskproof.checkers.formats import SQLITE_MAGIC, calc, chrome, gnucash
from deskproof.checkers.formats.calc import Workbook
from deskproof.checkers.formats.chrome import Profile
from deskproof.checkers.formats.gnucash import Book

_CONTAINERS_OF_BOOKS = (b"\x1f\x8b", SQLITE_MAGIC.rstrip(b"\0"))


def read_workbook(path: StrPath) -> Workbook:
    """An .ods, .fods, .xlsx or .csv file, told by its content."""
    return calc.read_path(path)


def read_book(path: StrPath) -> Book:
    """A GnuCash book: XML, gzip XML or SQLite."""
    return gnucash.read_path(path)


def read_profile(path: StrPath) -> Profile:
    """A Chrome user-data-dir or one profile in it, closed or in use."""
    return chrome.read_path(path)


def read_any(path: str) -> Workbook | Book | Profile:
    if os.path.isdir(path):
        if not chrome.recognises(Folder(path)):
            raise DeskproofError(f"{path} is not a run, the folder of an app or a Chrome profile.")
        return read_profile(path)
    folder, name = os.path.split(os.path.realpath(path))
    data = Folder(folder, os.path.join(os.path.dirname(path), "")).read(name, max(calc.MOST_BYTES, gnucash.MOST_BYTES))
    # A book that is cut short may not be recognised, and only its reader can say what is wrong with it.
    if gnucash.recognises(data) or data.startswith(_CONTAINERS_OF_BOOKS):
        return read_book(path)
    if calc.recognises(data, name):
        return calc.read(data, path)
    if not data:
        raise DeskproofError(f"{path} is empty. Save or copy it again.")
    raise DeskproofError(
        f"{path} is not a journal, a workbook or a GnuCash book. "
        "Give one of those, or the folder of a run or of a Chrome profile."
    )
