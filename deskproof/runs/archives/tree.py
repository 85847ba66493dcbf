"""The names in an archive, as the folders that unpacking it would make, and the limits on them."""

import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from tarfile import TarError
from typing import Literal, NamedTuple
from zipfile import BadZipFile

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB

MOST_BYTES = 2048 * MIB
"""Of the archive, and of all that it unpacks to."""
MOST_NAMES = 100_000
LONGEST_NAME = 1024
MOST_INDEX_BYTES = 128 * MIB
"""Of a tar's headers, or a zip's directory."""
_TAIL = 1 << 17
"""zipfile reads to the end only from within its last 64 KiB."""
_DAMAGE = (TarError, BadZipFile, zlib.error, struct.error, OSError, EOFError, NotImplementedError)
_LET_THROUGH = (ValueError, OverflowError, IndexError, RecursionError)
"""By the libraries, from headers that are wrong in numbers, or that chain without end."""


class BadArchive(DeskproofError):
    """Not Damaged: a fault of the wrapping says nothing about what the agent did to the evidence."""


class File(NamedTuple):
    size: int
    read: Callable[[], bytes]


Entries = dict[str, "Node"]
Node = File | Entries | Literal["link", "special"]


def node_at(node: Node | None, parts: Iterable[str]) -> Node | None:
    for part in parts:
        node = node.get(part) if isinstance(node, dict) else None
    return node


class Tree:
    def __init__(self, label: str, most_bytes: int = MOST_BYTES) -> None:
        self.most_bytes = most_bytes
        self.top: Entries = {}
        self._label, self._names, self._bytes = label, 0, 0

    def bad(
        self, cause: str, fix: str = "Pack the run's folder again, or unpack it and check the folder."
    ) -> BadArchive:
        return BadArchive(cause, fix, file=self._label)

    def damaged(self, cause: object) -> BadArchive:
        return self.bad(f"the archive is truncated or damaged ({cause})", "Copy it again.")

    def too_large(self) -> BadArchive:
        return self.bad(f"it is past the limit of {self.most_bytes // MIB:,} MiB unpacked")

    def index_too_large(self) -> BadArchive:
        return self.bad("its index of names is too large for a run")

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE + _LET_THROUGH as error:
            raise self.damaged(error) from None

    def add(self, name: str, node: Node) -> None:
        """Tools differ on which of two files of one name they keep, so neither can be the evidence."""
        self._count(node.size if isinstance(node, File) else 0)
        parts, folder = self._parts(name), self.top
        if not parts and isinstance(node, dict):
            return
        for part in parts[:-1]:
            if part not in folder:
                self._count(0)
            if not isinstance(inner := folder.setdefault(part, {}), dict):
                raise self.bad(f"{name!r} lies below a file or a link")
            folder = inner
        taken = not parts or parts[-1] in folder
        there = folder.setdefault(parts[-1], node) if parts else self.top
        if taken and not (isinstance(there, dict) and isinstance(node, dict)):
            raise self.bad(f"it holds {name!r} twice")

    def find(self, name: str) -> Node | None:
        return node_at(self.top, self._parts(name))

    def _count(self, size: int) -> None:
        self._names, self._bytes = self._names + 1, self._bytes + size
        if size < 0:
            raise self.damaged("a size is negative")
        if self._bytes > self.most_bytes:
            raise self.too_large()
        if self._names > MOST_NAMES:
            raise self.bad(f"it is past the limit of {MOST_NAMES:,} files and folders")

    def _parts(self, name: str) -> list[str]:
        if len(name) > LONGEST_NAME:
            raise self.bad(f"the name {name[:40]!r}… is past the limit of {LONGEST_NAME:,} characters")
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if name.startswith("/") or name[1:3] == ":/" or ".." in parts:
            raise self.bad(f"the name {name!r} leads out of the archive")
        return parts


class Metered:
    """tarfile and zipfile read as much of an index as the archive claims to have, before they give its first name."""

    def __init__(self, file: BufferedIOBase, tree: Tree, at_once: int) -> None:
        self._file, self._tree, self._at_once, self._left = file, tree, at_once, MOST_INDEX_BYTES
        self.metering = True
        """False while the files themselves are read, whose sizes are known and checked."""
        self.last = b""
        """What the last metered read gave."""

    def read(self, size: int = -1) -> bytes:
        if not self.metering:
            return self._file.read(size)
        self.last = self._file.read(min(_TAIL if size < 0 else size, self._at_once + 1))
        self._left -= len(self.last)
        if len(self.last) > self._at_once or self._left < 0:
            raise self._tree.index_too_large()
        return self.last

    def seek(self, offset: int, whence: int = 0) -> int:
        if offset > MOST_BYTES:  # In a gzip, seeking is unpacking.
            raise self._tree.too_large()
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return True
