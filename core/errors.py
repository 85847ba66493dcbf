"""The errors that are not bugs."""

import errno
import sys
from copy import copy
from typing import Self

FULL_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NO_MEMORY = "The input does not fit into the memory that this process may use. Give it more."
GUEST_COMMAND = "deskproof-apps" if getattr(sys, "frozen", False) else "deskproof"
"""What advice calls the command that launches and stops apps here."""


class DeskproofError(Exception):
    """A wrong call or unreadable input. It is a record until it is printed, as `file, line: cause. fix`."""

    def __init__(self, cause: str, fix: str = "", *, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        # Gymnasium raises a worker's error again as `type(error)(error)`.
        self.cause, self.fix, self.file, self.line = str(cause), fix, file, line

    @classmethod
    def like(cls, other: "DeskproofError") -> Self:
        """The same record, as an error of this kind."""
        return cls(other.cause, other.fix, file=other.file, line=other.line)

    def but(self, **fields: object) -> Self:
        """A copy with other values in some fields."""
        vars(other := copy(self)).update(fields)
        return other

    def __str__(self) -> str:
        place = "" if self.file is None else f"{self.file}, line {self.line}: " if self.line else f"{self.file}: "
        stop = "." if (place or self.fix) and not self.cause.endswith((".", "\n")) else ""
        gap = "" if self.cause.endswith("\n") else " "
        return f"{place}{self.cause}{stop}{gap}{self.fix}".rstrip()


class Damaged(DeskproofError):
    """A recorded file is missing, or is not what its writer left."""


class TooNew(DeskproofError):
    """A file from a later release."""

    @classmethod
    def of(cls, file: str, what: str, found: int, known: int) -> Self:
        return cls(f"{what} {found} is newer than this release reads ({known})", "Upgrade Deskproof.", file=file)


class TaskError(DeskproofError):
    """A task's own code raised an exception, or gave something that it must not."""


class TaskLeftOut(UserWarning):
    """All tasks were asked for, and somebody's cannot be loaded. The others go on."""
