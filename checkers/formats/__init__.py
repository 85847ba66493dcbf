"""Readers of other programs' files. They give plain values, start nothing and change no byte."""

from deskproof.core.errors import Damaged

SQLITE_MAGIC = b"SQLite format 3\0"
"""Here, so that telling a format does not load sqlite3."""


class Unreadable(Damaged):
    """Truncated, encrypted, empty, of another format or past a limit. The message names the file and says which."""


class Encrypted(Unreadable):
    """The program, of its own accord, keeps this only in a form that cannot be read. Its user is not to blame."""
