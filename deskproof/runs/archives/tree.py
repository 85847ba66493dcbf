"""The names in an archive, as the folders that unpacking it would make, and the limits on them."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB

MOST_BYTES = 2048 * MIB
"""Of the archive, and of all that it unpacks to."""
MOST_NAMES = 100_000
LONGEST_NAME = 1024
MOST_INDEX_BYTES = 128 * MIB
"""Of a tar's headers, or a zip's directory."""


class BadArchive(DeskproofError):
    """Not Damaged: a fault of the wrapping says nothing about what the agent did to the evidence."""


class File(NamedTuple):
    size: int
    read: Callable[[], bytes]


Entries = dict[str, "Node"]
Node = File | Entries | Literal["link", "special"]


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
        node: Node | None = self.top
        for part in self._parts(name):
            node = node.get(part) if isinstance(node, dict) else None
        return node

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
