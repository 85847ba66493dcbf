"""A file that cannot be asked for more than the limits allow."""

from io import BufferedIOBase

from deskproof.runs.archives.tree import MOST_BYTES, Tree

_TAIL = 1 << 17
"""zipfile reads to the end only from within its last 64 KiB."""


class Metered:
    """tarfile and zipfile read as much of an index as the archive claims to have, before they give its first name."""

    def __init__(self, file: BufferedIOBase, tree: Tree, at_once: int, in_all: int) -> None:
        self._file, self._tree, self._at_once, self._left = file, tree, at_once, in_all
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
