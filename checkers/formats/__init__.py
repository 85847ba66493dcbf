"""Readers of other programs' files. They give plain values, start nothing and change no byte."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder, StrPath

SQLITE_MAGIC = b"SQLite format 3\0"


class Unreadable(Damaged):
    """Truncated, encrypted, empty, of another format or past a limit."""


class Encrypted(Unreadable):
    """The program, of its own accord, keeps this only in a form that cannot be read. Its user is not to blame."""


class FileKind(NamedTuple):
    """The refusals that readers share, in the words of one."""

    noun: str
    program: str

    def damaged(self, what: str) -> Unreadable:
        fix = f"Copy it again, or open it in {self.program} and save it."
        return Unreadable(f"the {self.noun} is damaged: {what}", fix)

    def too_much(self, what: str) -> Unreadable:
        return Unreadable(f"the {self.noun} is past the limit of {what}", "Split it into smaller files.")

    def encrypted(self) -> Unreadable:
        return Unreadable(f"the {self.noun} is encrypted with a password", "Save a copy without one.")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Damage within the block becomes Unreadable, and is of this file unless it names another."""
    try:
        yield
    except Damaged as damage:
        raise Unreadable.like(damage).but(file=damage.file or name) from None


def read_file(path: StrPath, limit: int) -> bytes:
    """Of a path that the user gave, which may therefore be a link."""
    folder, name = os.path.split(os.path.realpath(path))
    with reading(name):
        return Folder(folder, os.path.join(os.path.dirname(path), "")).read(name, limit)
