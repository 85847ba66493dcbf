"""The errors that are not bugs. Each message names the cause and the fix."""

import errno

FULL_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NO_MEMORY = "The input does not fit into the memory that this process may use. Give it more."


class DeskproofError(Exception):
    """A wrong call or unreadable input."""


class Damaged(DeskproofError):
    """A recorded file is missing, or is not what its writer left."""


class TooNew(DeskproofError):
    """A file from a later release."""

    def __init__(self, name: str, what: str, found: int, known: int) -> None:
        super().__init__(f"{name}: {what} {found} is newer than this release reads ({known}). Upgrade Deskproof.")


class TaskLeftOut(UserWarning):
    """All tasks were asked for, and somebody's cannot be loaded. The others go on."""
