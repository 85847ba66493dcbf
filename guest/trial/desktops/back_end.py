"""The little that a system must add to Qt. Whatever a back end lacks, or gets wrong, the self-test finds unmeasured."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from deskproof.guest.trial.stacking import Box
from deskproof.guest.trial.windows import Seen


class Shown(NamedTuple):
    seen: Seen
    box: Box
    active: bool
    """Whether it has the keyboard."""


class BackEnd:
    """As it stands, it is Wayland's, which lets no program list windows, press keys or move the focus."""

    present = False
    """Whether it has `windows` and `strike`."""

    def windows(self) -> list[Shown]:
        """Those that can be seen on the workspace that shows, from the front."""
        return []

    def strike(self) -> None:
        """Presses the user's key, as a keyboard would."""

    def activate(self, window: int) -> None:
        """Gives a window the keyboard, where its own program may not take it. `window` is Qt's id of it."""

    def copies(self) -> int | None:
        """A number that changes with the clipboard, where Qt does not hear of that."""
        return None

    @contextmanager
    def on_another_workspace(self, user: int) -> Iterator[bool]:
        """Gives whether it could ask for that. `user` is Qt's id of a window on this one."""
        yield False
