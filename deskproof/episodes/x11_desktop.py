"""An episode on an isolated desktop of its own, so that nothing that an agent did to one desktop meets the next."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from Xlib import X, error

from deskproof.core.actions import Action
from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.lock import TASKBAR_LOCK, last_owner
from deskproof.episodes.backend import ActionBackend
from deskproof.episodes.observation import WHOLE, Observation, Parts
from deskproof.episodes.outline import outline
from deskproof.guest.launcher.advance import advance
from deskproof.guest.launcher.deaths import await_causes, deaths
from deskproof.guest.launcher.journal import running
from deskproof.guest.x11.client import NoAnswer
from deskproof.guest.x11.screenshot import as_rgb, grab
from deskproof.screens.pointer import TOOLTIP_SECONDS
from deskproof.screens.window_tree import WindowNode
from deskproof.screens.x11 import X11
from deskproof.tasks.backend import Node
from deskproof.tasks.screen import ScreenError

_STILL_SECONDS = 0.05
_MOST_LOOKS = 10
_GONE = (Damaged, NoAnswer, ScreenError, error.BadWindow, error.BadDrawable)
"""An agent may close any window at any step. If it damages a file, the verdict says so."""


class DesktopEnded(DeskproofError):
    pass


@contextmanager
def _desktop_needed() -> Iterator[None]:
    try:
        yield
    except error.ConnectionClosedError:
        raise DesktopEnded("The episode's desktop has ended. A reset starts another.") from None


class X11Desktop(ActionBackend, X11):
    def __init__(self, guest: Folder, reader: X11) -> None:
        super().__init__(guest, reader.xclient, reader.bus)
        self.screen, self.apps = self.xclient.screen(), tuple(self.owners)
        # An outside program's owner is its supervisor, so the window says whose it is.
        pids = {window.id: window.pid for window in self.xclient.windows()}
        self._app_of = {pids.get(owner.window or 0, owner.pid): app for app, owner in self.owners.items()}
        self._taskbar = last_owner(guest, TASKBAR_LOCK).window
        self._front = self.apps[0]
        self._settle()

    @property
    def front(self) -> str:
        return self._front if self._is_shown() else ""

    @_desktop_needed()
    def perform(self, action: Action) -> None:
        super().perform(action)

    @_desktop_needed()
    def see(self, parts: Parts = WHOLE) -> Observation:
        """It always takes the pixels, which tell when the screen is still."""
        pixels = grab(self.xclient.root, *self.screen)
        for _ in range(_MOST_LOOKS):  # An outside program works on after it has taken the input.
            time.sleep(_STILL_SECONDS)
            before, pixels = pixels, grab(self.xclient.root, *self.screen)
            if pixels == before:
                break
        return Observation(as_rgb(pixels), self.screen, self._outline() if parts.tree else "")

    def deaths(self) -> list[str]:
        """Each app that has ended without being closed, with the cause."""
        await_causes(self._guest, self.apps)
        return [str(one) for one in deaths(self._guest, self.apps)]

    def _outline(self) -> str:
        for _ in range(_MOST_LOOKS):  # A window may change while it is read.
            self._settle()
            with suppress(*_GONE):
                up = running(self._guest, self.apps)
                return outline(self.screen, self.apps, up, self.front, self._front_windows(), self.scale)
        return outline(self.screen, self.apps, running(self._guest, self.apps), self._front, (), self.scale)

    def _is_shown(self) -> bool:
        """The app that was last in front may be closed, minimised, or on another workspace."""
        main = self.xclient.display.create_resource_object("window", self._window)
        with suppress(*_GONE):
            return bool(running(self._guest, [self._front]) and main.get_attributes().map_state == X.IsViewable)
        return False

    def _front_windows(self) -> Sequence[Node]:
        if not self._is_shown():
            return []
        if self._front in self.documents:
            own = (one for one in self.xclient.windows() if self._app_of.get(one.pid) == self._front)
            return [WindowNode(self.xclient, self.bus, one) for one in own]
        return self.root(self._front).children

    def _switch(self, app: str) -> None:
        if app in self.apps and running(self._guest, [app]):
            self.xclient.activate(self.owners[app].window or 0)
            self._front = app
            self._settle()

    def _key(self, name: str, down: bool) -> None:
        self.xclient.key(name, down)

    def _pass(self, seconds: float) -> None:
        if self._clock_mode == "paused":
            with suppress(Damaged):
                advance(self._guest, seconds)
        # Tooltips and outside programs go by the real clock, also while the run's is paused.
        in_full = self._clock_mode == "realtime" or (self._clock_mode is None and self.documents)
        time.sleep(seconds if in_full else min(seconds, 2 * TOOLTIP_SECONDS))

    def _settle(self) -> None:
        with suppress(*_GONE):
            for _ in range(2 if self._taskbar else 0):  # Qt answers a ping before it acts on the click before it.
                self.xclient.await_manager()
                self.xclient.await_app(self._taskbar or 0)
        with suppress(*_GONE):
            self.xclient.await_manager()
            active = self.xclient.active()  # A click or Alt+Tab may have brought another app forward.
            pid = next((window.pid for window in self.xclient.windows() if window.id == active), None)
            self._front = self._app_of.get(pid or 0, self._front)
            if running(self._guest, [self._front]):
                super()._settle()
        self._tree = None
