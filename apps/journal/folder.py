"""Access to a folder that was in the hands of the agent under test."""

import os
import stat

from deskproof.apps.errors import Damaged

MIB = 1 << 20
StrPath = str | os.PathLike[str]

# Without O_NONBLOCK, opening a FIFO waits for its other end for ever.
_CAREFUL = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Missing(Damaged):
    """The file is not there at all."""


class Folder:
    """Gives only regular files that lie inside `root`. Names use `/` on every system."""

    def __init__(self, root: StrPath, label: str = "") -> None:
        self.root = os.fspath(root)
        self._label = label

    def path(self, name: str) -> str:
        return os.path.join(self.root, *name.split("/"))

    def label(self, name: str) -> str:
        """What messages call the file."""
        return self._label + name

    def below(self, name: str) -> "Folder":
        self._refuse_link(name)
        return Folder(self.path(name), f"{self.label(name)}/")

    def open(self, name: str, flags: int) -> int:
        """A descriptor of a regular file. Raises OSError where the system refuses, and Damaged where we do."""
        parts = name.split("/")
        for depth in range(1, len(parts) + 1):
            self._refuse_link("/".join(parts[:depth]))
        descriptor = os.open(self.path(name), flags | _CAREFUL, 0o666)
        if not stat.S_ISREG(os.fstat(descriptor).st_mode):
            os.close(descriptor)
            raise Damaged(f"{self.label(name)}: not a regular file. Put the file itself there.")
        return descriptor

    def read(self, name: str, limit: int) -> bytes:
        try:
            with open(self.open(name, os.O_RDONLY), "rb") as file:
                size = os.fstat(file.fileno()).st_size
                if size > limit:
                    raise Damaged(f"{self.label(name)}: {size:,} bytes is past the limit of {limit // MIB} MiB.")
                return file.read(size)
        except (FileNotFoundError, NotADirectoryError):
            raise Missing(f"{self.label(name)}: the file is missing.") from None
        except OSError as error:
            raise Damaged(f"{self.label(name)}: cannot be read: {error.strerror}.") from None

    def _refuse_link(self, name: str) -> None:
        if os.path.islink(self.path(name)):
            raise Damaged(
                f"{self.label(name)}: a symbolic link, which could lead out of the run. Put the real thing there."
            )
