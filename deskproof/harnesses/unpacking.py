"""A .tar.gz as the files that it holds. It may come from the agent's machine, so nothing in it is trusted."""

import io

from deskproof.core.folder import MIB
from deskproof.runs.archives import from_tar
from deskproof.runs.archives.tree import BadArchive, File, Node, Tree
from deskproof.trials.transfer import MOST_BYTES, MOST_NAMES, Files

LIMITS = f"{MOST_BYTES // MIB} MiB or {MOST_NAMES:,} names"
_LONGEST_NAME = 700
"""In bytes. With the folder that it goes into, it must fit macOS's 1,024."""


class TooLarge(BadArchive):
    pass


class _Names(Tree):
    """A name that would leave the folder is dropped. Refusing it would let an agent void its episode."""

    def __init__(self, label: str) -> None:
        super().__init__(label, MOST_BYTES)
        self.nodes: dict[str, Node] = {}

    def add(self, name: str, node: Node) -> None:
        self._names, self._bytes = self._names + 1, self._bytes + (node.size if isinstance(node, File) else 0)
        if self._names > MOST_NAMES or self._bytes > MOST_BYTES:
            raise self.too_large()
        if _stays_inside(name):
            self.nodes[name] = node

    def find(self, name: str) -> Node:
        return "link"

    def too_large(self) -> BadArchive:
        return TooLarge(f"{self._label} is past the limit of {LIMITS}.")

    def index_too_large(self) -> BadArchive:
        return self.too_large()


def files_in(archive: bytes, label: str) -> Files:
    """For `transfer.unpack`."""
    from_tar.index(io.BytesIO(archive), names := _Names(label), zipped=True)
    return {
        name: node.read() if isinstance(node, File) else "folder" if isinstance(node, dict) else "left out"
        for name, node in names.nodes.items()
    }


def _stays_inside(name: str) -> bool:
    odd = {"", ".", ".."} & set(name.split("/")) or "\\" in name or "\0" in name
    return not odd and len(name.encode(errors="surrogateescape")) <= _LONGEST_NAME
