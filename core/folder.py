"""Access to a folder that was in the hands of the agent under test."""

import errno
import os
import stat

from deskproof.core.errors import Damaged

MIB = 1 << 20
StrPath = str | os.PathLike[str]

_NO_LINK = getattr(os, "O_NOFOLLOW", 0)
# Without O_NONBLOCK, opening a FIFO waits for its other end for ever.
_CAREFUL = _NO_LINK | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


def partial_name(mark: str) -> str:
    return f".deskproof-{mark}.partial"


def is_partial(name: str) -> bool:
    """Whether it is being written, or was left by a writer that was killed."""
    return name.startswith(".deskproof-") and name.endswith(".partial")


class Missing(Damaged):
    """The file is not there at all."""


class Folder:
    """Gives only regular files that lie inside `root`. Names use `/` on every system.

    Checkers use all but `path` and `open`, so that a folder in an archive can stand in for this one.
    """

    def __init__(self, root: StrPath, label: str = "") -> None:
        self.root = root = os.fspath(root)
        self._label = label
        self._prefix = (f"{root}/" if root and root[-1] != "/" else root) if os.sep == "/" else None

    def path(self, name: str) -> str:
        if self._prefix is None or name.startswith("/"):
            return os.path.join(self.root, *name.split("/"))
        return self._prefix + name

    def label(self, name: str) -> str:
        """What messages call the file."""
        return self._label + name

    def below(self, name: str) -> "Folder":
        self._refuse_links(name)
        return Folder(self.path(name), f"{self._label}{name}/")

    def open(self, name: str, flags: int) -> int:
        """A descriptor of a regular file. Raises OSError where the system refuses, and Damaged where we do."""
        return self._open(name, flags)[0]

    def read(self, name: str, limit: int) -> bytes:
        try:
            descriptor, size = self._open(name, os.O_RDONLY)
            try:
                if size > limit:
                    raise self._too_large(name, size, limit)
                data = os.read(descriptor, size)
                while len(data) < size and (more := os.read(descriptor, size - len(data))):
                    data += more
                return data
            finally:
                os.close(descriptor)
        except (FileNotFoundError, NotADirectoryError):
            raise self._missing(name) from None
        except OSError as error:
            raise Damaged(f"cannot be read: {error.strerror}", file=self.label(name)) from None

    def names(self, name: str) -> list[str]:
        """What a folder inside holds, in any order. Raises OSError, for a link on the way too."""
        try:
            self._refuse_links(name)
        except Damaged:
            raise OSError(errno.ELOOP, os.strerror(errno.ELOOP)) from None
        return os.listdir(self.path(name))

    def exists(self, name: str) -> bool:
        return os.path.lexists(self.path(name))

    def is_folder(self, name: str) -> bool:
        return os.path.isdir(self.path(name)) and not os.path.islink(self.path(name))

    def _open(self, name: str, flags: int) -> tuple[int, int]:
        if above := name.rpartition("/")[0] if _NO_LINK else name:
            self._refuse_links(above)
        try:
            descriptor = os.open(self.path(name), flags | _CAREFUL, 0o666)
        except OSError:
            self._refuse_links(name)  # Systems differ on the error that O_NOFOLLOW gives.
            raise
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            os.close(descriptor)
            raise self._irregular(name)
        return descriptor, status.st_size

    def _refuse_links(self, name: str) -> None:
        if "/" in name:
            self._refuse_links(name.rpartition("/")[0])
        try:
            mode = os.lstat(self.path(name)).st_mode
        except (OSError, ValueError):  # Opening it will say what is wrong.
            return
        if stat.S_ISLNK(mode):
            raise self._linked(name)

    def _missing(self, name: str) -> Missing:
        return Missing("the file is missing", file=self.label(name))

    def _irregular(self, name: str) -> Damaged:
        return Damaged("not a regular file", "Put the file itself there.", file=self.label(name))

    def _too_large(self, name: str, size: int, limit: int) -> Damaged:
        return Damaged(f"{size:,} bytes is past the limit of {limit // MIB} MiB", file=self.label(name))

    def _linked(self, name: str) -> Damaged:
        return Damaged(
            "a symbolic link, which could lead out of the run", "Put the real thing there.", file=self.label(name)
        )
