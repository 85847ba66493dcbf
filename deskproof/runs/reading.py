"""The readers of outside programs' files, for anyone who grades agents on those programs."""

from deskproof.checkers.formats import calc, chrome, gnucash
from deskproof.checkers.formats.calc import Workbook
from deskproof.checkers.formats.chrome import Profile
from deskproof.checkers.formats.gnucash import Book
from deskproof.core.folder import StrPath


def read_workbook(path: StrPath) -> Workbook:
    """An .ods, .fods, .xlsx or .csv file, told by its content."""
    return calc.read_path(path)


def read_book(path: StrPath) -> Book:
    """A GnuCash book: XML, gzip XML or SQLite."""
    return gnucash.read_path(path)


def read_profile(path: StrPath) -> Profile:
    """A Chrome user-data-dir or one profile in it, closed or in use."""
    return chrome.read_path(path)
