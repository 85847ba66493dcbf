"""Gives an app the keyboard. A window manager need not focus a new window, and apps that start side by side race."""

import time
from collections.abc import Mapping
from contextlib import suppress

from Xlib import X, error

from deskproof.core.errors import DeskproofError
from deskproof.core.platform import time_limit
from deskproof.guest.x11.client import NoAnswer, XClient

_ASKING_SECONDS = time_limit(3)


def give_focus(xclient: XClient, window: int, pid: int, own_windows: Mapping[int, int]) -> None:
    """Returns when the screen shows it. `own_windows` are those of our apps that have just started, with their pids."""
    try:
        for other in own_windows:  # One with a modal dialog asks for the focus itself, and must have done so by now.
            xclient.await_app(other)
        if not xclient.has_manager():
            xclient.activate(window)
        else:
            window = next((one.id for one in reversed(xclient.windows()) if one.pid == pid), window)  # Or its dialog.
            if not _granted(xclient, window):
                xclient.display.set_input_focus(window, X.RevertToPointerRoot, X.CurrentTime)
        xclient.await_manager()
        for other, its_pid in own_windows.items():
            _await_painting(xclient, other, its_pid)
    except (NoAnswer, error.XError, error.ConnectionClosedError) as problem:
        raise DeskproofError(f"No window could be given the keyboard: {problem}.") from None


def _granted(xclient: XClient, window: int) -> bool:
    xclient.show_manager_the_time()
    xclient.activate(window)
    deadline = time.monotonic() + _ASKING_SECONDS
    # The manager's word alone may be from before another window came.
    while not (xclient.active() == window and _holds_focus(xclient, window)):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.001)
    return True


def _await_painting(xclient: XClient, window: int, pid: int) -> None:
    """Qt answers a ping as it reads its events, and then acts on them and paints until it has nothing left to do."""
    xclient.await_app(window)
    deadline = time.monotonic() + _ASKING_SECONDS
    while _is_working(pid) and time.monotonic() < deadline:
        time.sleep(0.001)
    xclient.await_app(window)  # The answer follows the picture to the X server.


def _is_working(pid: int) -> bool:
    with suppress(OSError), open(f"/proc/{pid}/stat", "rb") as stat:
        return stat.read().rpartition(b") ")[2][:1] in (b"R", b"D")
    return False


def _holds_focus(xclient: XClient, window: int) -> bool:
    """GTK keeps the focus in a child of its window."""
    focus = xclient.display.get_input_focus().focus
    while not isinstance(focus, int) and focus.id != window:
        focus = focus.query_tree().parent
    return not isinstance(focus, int)
