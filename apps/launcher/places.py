"""Where the guest folder is."""

import os

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder, StrPath


def guest_of(path: StrPath) -> Folder:
    """Takes a run, or a guest folder alone, which is all that the agent's machine has."""
    if os.path.lexists(os.path.join(path, "launch.json")):
        return Folder(path)
    if not os.path.lexists(os.path.join(path, "guest")):
        raise DeskproofError(f"{os.fspath(path)} is not a run: it has no guest folder. `deskproof setup` makes one.")
    return Folder(path).below("guest")
