"""Finds the desktop that this process is on."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from Xlib import error

from deskproof.core.errors import DeskproofError
from deskproof.guest.launcher.launch import require_display
from deskproof.guest.trial.desktops.back_end import BackEnd
from deskproof.guest.trial.desktops.desktop import TrialDesktop
from deskproof.guest.trial.desktops.portable import PortableDesktop
from deskproof.guest.trial.desktops.x11 import X11Desktop
from deskproof.guest.trial.user import start_app


@contextmanager
def this_desktop(*, with_user: bool) -> Iterator[TrialDesktop]:
    require_display(os.environ)
    with ExitStack() as held:
        if user := start_app() if with_user else None:
            held.callback(user.end)
        # Under Wayland, an X server shows only some of the windows, and would find a disturbed user in peace.
        on_x11 = sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY")
        try:
            yield held.enter_context(closing(X11Desktop(user) if on_x11 else PortableDesktop(user, _back_end())))
        except (error.DisplayError, error.ConnectionClosedError) as problem:
            raise DeskproofError(f"The X display cannot be used: {problem}", "Run this on an X11 desktop.") from None


def _back_end() -> BackEnd:
    if sys.platform == "win32":
        from deskproof.guest.trial.desktops.win32 import Win32

        return Win32()
    if sys.platform == "darwin":
        from deskproof.guest.trial.desktops.macos import MacOS

        return MacOS()
    return BackEnd()
