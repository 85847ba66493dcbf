"""What Windows adds to Qt."""

from collections.abc import Iterator
from contextlib import contextmanager

from deskproof.core.platform import time_limit, wait_for
from deskproof.guest.trial.desktops.back_end import BackEnd, Shown
from deskproof.guest.trial.stacking import Box
from deskproof.guest.trial.windows import Seen
from deskproof.guest.win32 import user32

_PAUSE, _CTRL, _WIN, _D, _F4 = 0x13, 0x11, 0x5B, 0x44, 0x73
_DIALOG_CLASS = "#32770"


class Win32(BackEnd):
    present = True

    def __init__(self) -> None:
        user32.use_real_pixels()

    def windows(self) -> list[Shown]:
        found, active, screen = [], user32.foreground(), Box(*user32.all_screens())
        for window in user32.visible_windows():
            box = Box(*user32.box(window))
            if box.width * box.height > 1 and box.overlaps(screen):
                kind, owner, pid = user32.class_name(window), user32.owner(window), user32.pid(window)
                dialog = kind == _DIALOG_CLASS or (bool(owner) and not user32.is_tool(window))
                program = user32.program(pid)
                seen = Seen(window, user32.title(window), (kind, program or kind), pid, program, owner, dialog)
                found.append(Shown(seen, box, window == active))
        return found

    def strike(self) -> None:
        user32.press(_PAUSE)

    def activate(self, window: int) -> None:
        user32.activate(window)

    @contextmanager
    def on_another_workspace(self, user: int) -> Iterator[bool]:
        """Windows has no call for it, but keys that open a new virtual desktop and close it."""
        user32.press(_WIN, _CTRL, _D)
        try:
            yield True
        finally:
            if user32.is_cloaked(user):  # Or it would close one of the user's own.
                user32.press(_WIN, _CTRL, _F4)
                wait_for(lambda: not user32.is_cloaked(user), time_limit(5), 0.02)
