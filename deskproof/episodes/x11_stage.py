"""An episode on an isolated desktop of its own, so that nothing that an agent did to one desktop meets the next."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from Xlib import X, error

from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_plan
from deskproof.core.lock import app_lock, last_owner
from deskproof.episodes.actions import HEIGHT, WIDTH, Action
from deskproof.episodes.outline import Shown, outline
from deskproof.episodes.stage import PICTURE_BYTES, TOOLTIP_SECONDS, Observation, Performer
from deskproof.guest.launcher.advance import advance
from deskproof.guest.launcher.deaths import await_causes, deaths
from deskproof.guest.launcher.journal import running
from deskproof.guest.x11.client import NoAnswer, Window, XClient
from deskproof.screens.x11 import X11, shown_on_x11
from deskproof.tasks.backend import Box
from deskproof.tasks.screen import ScreenError

_STILL_SECONDS = 0.05
_MOST_LOOKS = 10
_STRIP = 20
"""Rows in one request. python-xlib is slow with a large reply."""
_GONE = (Damaged, NoAnswer, ScreenError, error.BadWindow, error.BadDrawable)
"""An agent may close any window at any step. If it damages a file, the verdict says so."""


class DesktopEnded(DeskproofError):
    pass


class X11Stage:
    desk: "X11Desk"

    def __init__(self) -> None:
        self._held = ExitStack()

    def open(self, guest: Folder) -> None:
        self.desk = X11Desk(self._held.enter_context(shown_on_x11(guest)), guest)

    def act(self, action: Action) -> None:
        with _desktop_needed():
            self.desk.perform(action)

    def see(self) -> Observation:
        with _desktop_needed():
            return self.desk.see()

    def deaths(self) -> list[str]:
        return self.desk.deaths()

    def stop(self) -> None:
        self._held.close()

    def close(self) -> None:
        self.stop()


@contextmanager
def _desktop_needed() -> Iterator[None]:
    try:
        yield
    except error.ConnectionClosedError:
        raise DesktopEnded("The episode's desktop has ended. A reset starts another.") from None


class _Titled:
    """A window of an outside program, whose own tree is too large or absent."""

    role, text, description, children = "other", "", "", ()

    def __init__(self, xclient: XClient, window: Window) -> None:
        self.name, self.box = window.title, Box(*xclient.geometry(window.id))
        self.marks = False, False, xclient.active() == window.id, False


class X11Desk(Performer, X11):
    def __init__(self, reader: X11, guest: Folder) -> None:
        plan = read_plan(guest).value
        self._guest, self._apps = guest, plan.apps
        self._clock = plan.timing.clock if plan.timing else None
        owners = {app: last_owner(guest, app_lock(app)) for app in self._apps}
        super().__init__(reader.xclient, reader.bus, owners, reader.documents, reader.watch)
        # An outside program's owner is its supervisor, so the window says whose it is.
        pids = {window.id: window.pid for window in self.xclient.windows()}
        self._app_of = {pids.get(owner.window or 0, owner.pid): app for app, owner in owners.items()}
        # The window manager places and stacks windows by the order in which they came, and apps start side by side.
        for window in self.xclient.windows():
            if (app := self._app_of.get(window.pid)) and app not in self.documents:
                self._centre(window.id)
        for app in reversed(self._apps):
            self._switch(app)

    def see(self) -> Observation:
        pixels = self._pixels()
        for _ in range(_MOST_LOOKS):  # An outside program works on after it has taken the input.
            time.sleep(_STILL_SECONDS)
            before, pixels = pixels, self._pixels()
            if pixels == before:
                break
        rgb = bytearray(PICTURE_BYTES)
        for channel in range(3):
            rgb[channel::3] = pixels[2 - channel :: 4]
        return Observation(rgb, self._outline())

    def deaths(self) -> list[str]:
        await_causes(self._guest, self._apps)
        return [str(one) for one in deaths(self._guest, self._apps)]

    def _centre(self, window: int) -> None:
        _, _, width, height = self.xclient.geometry(window)
        x, y = (WIDTH - width) // 2, (HEIGHT - height) // 2
        target = self.xclient.display.create_resource_object("window", window)
        target.configure(x=x, y=y)
        self.xclient.await_manager()
        left, top, _, _ = self.xclient.geometry(window)  # The manager may have put the frame's corner there.
        target.configure(x=2 * x - left, y=2 * y - top)

    def _outline(self) -> str:
        for _ in range(_MOST_LOOKS):  # A window may change while it is read.
            self._settle()
            with suppress(*_GONE):
                return outline(running(self._guest, self._apps), self._front, self._front_windows())
        return outline(running(self._guest, self._apps), self._front, ())

    def _front_windows(self) -> Sequence[Shown]:
        if not running(self._guest, [self._front]):
            return []
        if (
            self.xclient.display.create_resource_object("window", self._window).get_attributes().map_state
            != X.IsViewable
        ):
            return []  # It is minimised, or on another workspace.
        if self._front in self.documents:
            return [
                _Titled(self.xclient, one) for one in self.xclient.windows() if self._app_of.get(one.pid) == self._front
            ]
        return self.root(self._front).children

    def _pixels(self) -> bytes:
        strips = (
            self.xclient.root.get_image(0, top, WIDTH, _STRIP, X.ZPixmap, 0xFFFFFFFF)
            for top in range(0, HEIGHT, _STRIP)
        )
        return b"".join(strip.data for strip in strips)

    def _switch(self, app: str) -> None:
        if app in self._apps and running(self._guest, [app]):
            self.xclient.activate(self._owners[app].window or 0)
            self._front = app
            self._settle()

    def _pass(self, seconds: float) -> None:
        if self._clock == "paused":
            with suppress(Damaged):
                advance(self._guest, seconds)
        # Tooltips and outside programs go by the real clock, also while the run's is paused.
        in_full = self._clock == "realtime" or (self._clock is None and self.documents)
        time.sleep(seconds if in_full else min(seconds, 2 * TOOLTIP_SECONDS))

    def _settle(self) -> None:
        with suppress(*_GONE):
            self.xclient.await_manager()
            active = self.xclient.active()  # A click or Alt+Tab may have brought another app forward.
            pid = next((window.pid for window in self.xclient.windows() if window.id == active), None)
            self._front = self._app_of.get(pid or 0, self._front)
            if running(self._guest, [self._front]):
                super()._settle()
        self._tree = None
