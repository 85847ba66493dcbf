"""A folder inside an archive. It answers as the unpacked folder would, in the same words."""

import errno
import os
from typing import NoReturn

from deskproof.core.folder import Folder
from deskproof.runs.archives.tree import File, Node, node_at


class PackedFolder(Folder):
    def __init__(self, node: Node | None, root: str, label: str = "") -> None:
        """`root` is the archive's path, for messages."""
        super().__init__(root, label)
        self._node = node

    def path(self, name: str) -> NoReturn:
        raise TypeError(f"{self.label(name)} is inside {self.root}, and has no path.")

    def below(self, name: str) -> Folder:
        return PackedFolder(self._find(name), self.root, f"{self.label(name)}/")

    def read(self, name: str, limit: int) -> bytes:
        if (node := self._find(name)) is None:
            raise self._missing(name)
        if not isinstance(node, File):
            raise self._irregular(name)
        if node.size > limit:
            raise self._too_large(name, node.size, limit)
        return node.read()

    def names(self, name: str) -> list[str]:
        node = self._at(name)
        if isinstance(node, dict):
            return list(node)
        number = errno.ELOOP if node == "link" else errno.ENOENT
        raise OSError(number, os.strerror(number))

    def exists(self, name: str) -> bool:
        return self._at(name) is not None

    def is_folder(self, name: str) -> bool:
        return isinstance(self._at(name), dict)

    def _at(self, name: str) -> Node | None:
        return node_at(self._node, name.split("/"))

    def _find(self, name: str) -> Node | None:
        parts = name.split("/")
        for depth in range(1, len(parts) + 1):
            if self._at(above := "/".join(parts[:depth])) == "link":
                raise self._linked(above)
        return self._at(name)
